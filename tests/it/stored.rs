//! What users stored with a release must open in every later one. These fixtures never change.

use serde_json::json;
use stackcast::game::Region;
use stackcast::game::tetris::Level;
use stackcast::overlay::Layout;
use stackcast::records::SettingsFile;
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
fn a_version_1_layout_with_every_panel_opens() {
    assert_eq!(
        Layout::decode(&std::fs::read(fixture("layout-v1.ron")).unwrap()).unwrap().size(),
        egui::vec2(1920.0, 1080.0)
    );
}
