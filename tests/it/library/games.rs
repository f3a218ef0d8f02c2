//! Importing, correcting, deleting and rebuilding games.

use serde_json::json;
use stackcast::format::replay;
use stackcast::game::Region;
use stackcast::source::file::load;
use stackcast::timeline::Origin;

use super::{Home, game, score};
use crate::support::{DEMO, assert_has, fixture, gzip, ngf, outside_data, stats_json};

#[test]
fn an_imported_game_has_the_figures_of_stats_and_outlives_its_file() {
    let home = Home::new();
    let path = home.save("demo", &DEMO);
    let stats = &stats_json(&path)[0];
    assert_eq!(home.import(&path), "Added 1 entry");
    std::fs::remove_file(path).unwrap();
    let entry = &home.list("")[0];
    for key in ["score", "lines", "level", "maxout", "maxout_lines", "start_level", "region"] {
        assert_eq!(entry[key], stats[key], "{key}");
    }
    assert_has(entry, &json!({"player": "Stackcast bot", "bot": true, "source": "imported", "outcome": "over"}));
    let copy = load(entry["replay"].as_str().unwrap().as_ref(), Region::Ntsc).unwrap();
    assert_eq!(copy.games[0].tetris().unwrap().frames, DEMO.frames);
}

#[test]
fn a_folder_of_real_games_is_imported_once() {
    let Some(folder) = outside_data("ngf") else { return };
    let home = Home::new();
    home.import(&folder);
    let entries = home.list("");
    let jounce = entries.iter().find(|entry| entry["player"] == "jounce_1.6M").unwrap();
    let stats = &stats_json(&folder.join("jounce_1.6M.ngf"))[0];
    assert_has(jounce, &json!({"score": stats["score"], "maxout": stats["maxout"], "bot": false}));
    assert!(home.import(&folder).starts_with("Nothing added; "));
    assert_eq!(home.list(""), entries);
}

#[test]
fn the_same_game_adds_nothing_under_another_name_or_format_or_after_a_correction() {
    let (home, played) = (Home::new(), game("Player 1", "2026-03-01T20:00Z", 1));
    home.save("games/a", &played);
    let folder = home.save("games/deeper/b", &played).ancestors().nth(2).unwrap().to_owned();
    home.write("games/notes.json", "{}");
    assert_eq!(home.import(&folder), "Added 1 entry; 1 already in the library");
    home.records("correct 1 --player Station --region pal --date 2020-01-01", &[]);
    home.write("games/export.ngf", gzip(&ngf(7, &played.frames)));
    assert_eq!(home.import(&folder), "Nothing added; 3 already in the library");
    assert_eq!(home.import(&home.folders().data), "Nothing added; 1 already in the library");
    assert_eq!(home.table("", "player region"), ["Station pal"]);

    // The same moves on another day are another game.
    assert_eq!(home.import(&home.save("again", &game("Player 1", "2026-03-02T20:00Z", 1))), "Added 1 entry");
}

#[test]
fn a_rebuild_mends_the_figures_and_keeps_corrections_and_deletions() {
    let (home, played) = (Home::new(), game("Player 1", "2026-03-01T20:00Z", 2));
    home.import(&home.save("a", &played));
    home.import(&home.save("b", &game("Player 2", "2026-03-01T21:00Z", 1)));
    let name = "'); DROP TABLE entries; --";
    home.records("correct 1 --region pal --note warm-up --date 2025-12-31 --player", &[&name]);
    home.records("delete 2", &[]);
    rusqlite::Connection::open(home.database()).unwrap().execute("UPDATE entries SET score = 1", []).unwrap();
    assert_eq!(home.records("rebuild", &[]).out, "Rebuilt 2 entries\n");
    let expected = format!("{name} pal warm-up 2025-12-31T00:00:00Z {}", score(&played));
    assert_eq!(home.table("", "player region note date score"), [expected]);
    assert_eq!(home.table("--deleted", "player"), ["Player 2"]);
    home.records("restore 2", &[]);
    assert_eq!(home.list("").len(), 2);
    assert!(home.try_records("delete 1 99", &[]).err.contains("no entry 99"));
    assert_eq!(home.list("").len(), 2);
}

#[test]
fn a_lost_database_is_filed_afresh_from_the_replays() {
    let home = Home::new();
    home.records("import --region pal", &[&home.write("Station 7.ngf", ngf(2, &game("", "", 1).frames))]);
    let before = home.table("", "player region date score source");
    std::fs::remove_file(home.database()).unwrap();
    assert_eq!(home.table("", "player region date score source"), before);
    assert!(before[0].starts_with("Station 7 pal "), "{before:?}");
}

#[test]
fn regions_start_levels_and_bots_never_share_a_table() {
    let home = Home::new();
    let mut games: Vec<_> = (0..5).map(|length| game("Player 1", "2026-03-01T20:00Z", length)).collect();
    games[2].header.region = Region::Pal;
    games[3].header.source = Origin::Bot;
    games[4].header.rules.as_mut().unwrap().start_level.0 = 19;
    games.iter().for_each(|game| drop(home.import(&home.save("game", game))));
    let best = score(&games[0]).max(score(&games[1]));
    let expected = [
        format!("NTSC · 18 start 1 {best}"),
        format!("NTSC · 19 start 1 {}", score(&games[4])),
        format!("PAL · 18 start 1 {}", score(&games[2])),
        format!("NTSC · 18 start · bot 1 {}", score(&games[3])),
    ];
    assert_eq!(home.table("--table score", "category rank score"), expected);
    assert_eq!(home.table("--table score --region ntsc --start-level 18 --no-bots", "score"), [best.to_string()]);
    assert_eq!(home.table("--search pal", "id"), ["3"]);
}

#[test]
fn a_flipull_run_gives_its_stages_frames() {
    let home = Home::new();
    home.import(&fixture("flipull-v1.stackcast"));
    let stats = &stats_json(&fixture("flipull-v1.stackcast"))[0];
    let cleared =
        stats["stages"].as_array().unwrap().iter().filter(|it| it["frames"].is_u64() && it["result"] != "failed");
    let expected: Vec<String> = cleared.map(|stage| format!("{} {}", stage["stage"], stage["frames"])).collect();
    assert!(!expected.is_empty());
    assert_eq!(home.table("--table frames", "stage frames"), expected);
    assert_eq!(home.table("--table stage", "stage frames"), expected[expected.len() - 1..]);
}

#[test]
fn a_bad_file_is_named_and_the_others_are_still_imported() {
    let home = Home::new();
    let bytes = replay::encode(&game("Player 1", "2026-03-01T20:00Z", 3));
    let (torn, junk) = (home.write("torn.stackcast", &bytes[..bytes.len() / 2]), home.write("junk.ngf", [0; 500]));
    let ran = home.try_records("import", &[&junk, &torn, &"missing.ngf", &fixture("trace.json")]);
    assert_eq!(ran.status, Some(1));
    for part in ["junk.ngf: this is not a game", "torn.stackcast: the file is truncated", "error: missing.ngf"] {
        assert!(ran.err.contains(part), "{}", ran.err);
    }
    assert_eq!(home.table("", "player bot"), ["Player 1 false", "trace true"]);
}

#[test]
fn a_version_1_library_opens_whole() {
    let home = Home::new();
    home.write("data/library.sqlite", std::fs::read(fixture("library-v1.sqlite")).unwrap());
    let expected = std::fs::read_to_string(fixture("library-v1.expected.json")).unwrap();
    let entries = [home.list(""), home.list("--deleted")].concat();
    assert_eq!(entries.len(), expected.lines().count());
    for (entry, line) in entries.iter().zip(expected.lines()) {
        assert_has(entry, &serde_json::from_str(line).unwrap());
    }
    assert_eq!(home.import(&fixture("replay-v1.stackcast")), "Nothing added; 1 already in the library");
    assert_eq!(home.import(&fixture("flipull-v1.stackcast")), "Nothing added; 1 already in the library");
}

#[test]
fn a_stored_review_opens_whole_and_outlasts_a_rebuild_but_not_another_region() {
    let home = Home::new();
    home.import(&home.save("a", &game("A", "2026-03-01T20:00Z", 1)));
    home.import(&home.save("b", &game("B", "2026-03-01T20:10Z", 2)));
    let stored = std::fs::read_to_string(fixture("library-v1-review.json")).unwrap();
    let update = "UPDATE entries SET details = json_set(details, '$.review', json(?1)) WHERE id = 2";
    rusqlite::Connection::open(home.database()).unwrap().execute(update, [stored]).unwrap();
    home.records("rebuild", &[]);
    home.records("correct 2 --note checked", &[]);
    assert_eq!(home.table("--sort accuracy", "id accuracy"), ["2 0.875", "1 null"]);
    let catalogue = stackcast::library::Library::open(&home.folders()).unwrap().catalogue().unwrap();
    let review = catalogue.newest().next().unwrap().review.clone().unwrap();
    assert_eq!((review.profile.to_string(), review.puzzles), ("12 Hz, 18-frame reaction".to_owned(), vec![9, 4]));

    home.records("correct 2 --region pal", &[]);
    assert_eq!(home.table("", "accuracy"), ["null", "null"]);
}
