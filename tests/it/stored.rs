//! What users stored with a release must open in every later one. These fixtures never change.

use serde_json::json;
use stackcast::config::SettingsFile;
use stackcast::game::tetris::Level;
use stackcast::game::{Region, mob4};
use stackcast::library::players::Players;
use stackcast::overlay::Layout;
use stackcast::source::file::load;

use crate::support::{assert_has, fixture, read_json, stats_json};

#[test]
fn a_version_1_replay_opens_whole() {
    let loaded = load(&fixture("replay-v1.stackcast"), Region::Ntsc).unwrap();
    let header = &loaded.games[0].tetris().unwrap().header;
    assert_eq!((loaded.warning.as_ref(), header.rules.unwrap().start_level), (None, Level(18)));
    assert_eq!((header.rules.unwrap().seed, header.date.is_some()), ("87AB12".parse().ok(), true));
    let game = &stats_json(&fixture("replay-v1.stackcast"))[0];
    assert_has(game, &read_json(&fixture("replay-v1.expected.json")));
    assert_has(game, &json!({"name": "Stackcast bot", "source": "bot", "region": "pal"}));
}

#[test]
fn a_version_1_replay_with_a_pad_opens_whole() {
    let path = fixture("replay-v1-pad.stackcast");
    let loaded = load(&path, Region::Ntsc).unwrap();
    let frames = &loaded.games[0].tetris().unwrap().frames;
    assert!(loaded.warning.is_none() && frames.iter().all(|frame| frame.pad.is_some() == frame.is_in_game()));
    let game = &stats_json(&path)[0];
    assert_has(game, &json!({"source": "emulator", "region": "pal", "score": 3040, "lines": 4}));
    assert_eq!(game["tapping"]["mean"].as_f64().map(f64::round), Some(20.0));
}

#[test]
fn version_1_settings_open_whole_however_they_are_saved() {
    let text = std::fs::read_to_string(fixture("settings-v1.ron")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        std::fs::write(file.path(), text).unwrap();
        let settings = SettingsFile::open(file.path()).unwrap().settings().clone();
        assert_eq!(
            (settings.name.as_str(), settings.region, settings.layout.as_str()),
            ("Station 7", Region::Pal, "compact")
        );
    }
}

#[test]
fn version_1_settings_keep_the_rng_safe_optimum() {
    let is_on = |name| SettingsFile::open(&fixture(name)).unwrap().settings().rng_safe_optimum;
    assert!(is_on("settings-v1-rng-safe.ron") && !is_on("settings-v1.ron"));
}

#[test]
fn a_version_1_layout_with_every_panel_opens() {
    assert_eq!(
        Layout::decode(&std::fs::read(fixture("layout-v1.ron")).unwrap()).unwrap().size(),
        egui::vec2(1920.0, 1080.0)
    );
}

#[test]
fn version_2_replays_of_mob4_open_whole() {
    for name in ["mob4-v2", "mob4-cards-v2"] {
        let path = fixture(name).with_extension("stackcast");
        assert_eq!(load(&path, Region::Ntsc).unwrap().warning, None);
        assert_has(&stats_json(&path)[0], &read_json(&path.with_extension("expected.json")));
    }
}

#[test]
fn version_1_player_files_of_mob4_open_whole_however_they_are_saved() {
    let text = std::fs::read_to_string(fixture("mob4-v1.ron")).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        std::fs::write(file.path(), text).unwrap();
        let save = Players::read(file.path()).unwrap();
        let (options, player) = (&save.options, save.file("Player 1").unwrap());
        assert_eq!((options.sonic, options.opens_all), ([true, false, false], true));
        let standing = |mode, difficulty| {
            let conditions = mob4::Conditions { difficulty, ..Default::default() };
            player.progress(mode, conditions).record(mob4::System::SrsX).clone()
        };
        assert_eq!(standing(mob4::Mode::Heaven, mob4::Difficulty::Standard).exam.series, [mob4::Class(0)]);
        assert_eq!(standing(mob4::Mode::Pandemonium, mob4::Difficulty::Life).pandemonium, mob4::Level(11));
        let switches = vec![mob4::Switch::PrintedTables].into();
        assert_eq!(save.table(mob4::Mode::Hell, mob4::System::Drs, switches).entries[0].level, mob4::Level(512));
        assert_eq!(save.best_sections("Player 1", &mob4::Rules::default())[0], Some(mob4::Ticks(3100)));
    }
}
