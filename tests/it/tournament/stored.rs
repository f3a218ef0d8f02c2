//! The event's file, and the commands that make and read it.

use std::fs;

use serde_json::{Value, json};
use stackcast::format::event::rules;
use stackcast::fs::Unsaved;
use stackcast::library::{EventWriter, event_file};
use stackcast::tournament::{Action, Author, Force, JournalEntry, Level39};
use tempfile::TempDir;

use crate::support::desktop::needs_adapter;
use crate::support::{fixture, read_json, run};

const FIXTURE: &str = "event-v1.stackevent";

/// `actual` without the keys that have been added since `released`.
fn with_keys_of(released: &Value, actual: &Value) -> Value {
    match (released, actual) {
        (Value::Object(keys), _) => keys.iter().map(|(key, value)| (key, with_keys_of(value, &actual[key]))).collect(),
        (Value::Array(_), Value::Array(items)) => {
            items.iter().enumerate().map(|(index, item)| with_keys_of(&released[index], item)).collect()
        }
        _ => actual.clone(),
    }
}

#[test]
fn a_version_1_event_and_version_1_rules_open_whole() {
    let journal = event_file::read(&fixture(FIXTURE)).unwrap().journal;
    let expected = read_json(&fixture("event-v1.expected.json"));
    assert_eq!(with_keys_of(&expected, &json!(journal.event().results())), expected);
    let export = |table| run("event export", &[&fixture(FIXTURE), &table]).out.replace(['\u{feff}', '\r'], "");
    let tables = ["standings", "bracket", "records", "games", "log"].map(export).concat();
    assert_eq!(tables, fs::read_to_string(fixture("event-v1.expected.txt")).unwrap());
    let rules = rules::decode(&fs::read(fixture("rules-v1.ron")).unwrap()).unwrap();
    assert_eq!((rules.minutes, rules.level_39, rules.start_seconds), (Some(45), Level39::Halt, 20));
    assert!(!rules.arming && !journal.event().rules.arming);
}

#[test]
fn an_event_and_rules_with_divisions_arming_and_a_scorekeeper_open_whole() {
    let journal = event_file::read(&fixture("event-v1-regional.stackevent")).unwrap().journal;
    let event = journal.event();
    assert_eq!(event.rules, rules::decode(&fs::read(fixture("rules-v1-regional.ron")).unwrap()).unwrap());
    assert_eq!(rules::decode(rules::encode(&event.rules).as_bytes()).unwrap(), event.rules);
    assert!(journal.lines().iter().all(|line| line.force == Force::Applied));
    let places: Vec<u32> = event.results().placements.iter().map(|it| it.player.0).collect();
    assert_eq!((places, &*event.players[1].details.country), (vec![4, 1, 2, 3, 7, 5], "Japan"));
    assert_eq!(event.flags(&event.games[2], &Default::default())[0].text, "Bot 1 paused the game.");
    assert_eq!(
        (event.games[2].replay_dates.len(), journal.lines()[8].entry.author_text()),
        (2, "scorekeeper Door".into())
    );
}

#[test]
fn a_torn_or_damaged_end_loses_nothing_before_it_and_the_event_goes_on() {
    let (folder, whole) = (TempDir::new().unwrap(), fs::read(fixture(FIXTURE)).unwrap());
    let (path, entries) =
        (folder.path().join(FIXTURE), event_file::read(&fixture(FIXTURE)).unwrap().journal.lines().len());
    let mut flipped = whole.clone();
    flipped[whole.len() - 5] ^= 1;
    for bytes in [&whole[..whole.len() - 1], &whole[..whole.len() - 30], &flipped] {
        fs::write(&path, bytes).unwrap();
        let (warn, warnings) = std::sync::mpsc::channel();
        let unsaved = Unsaved::new(move |text| warn.send(text).unwrap());
        let (writer, journal) = EventWriter::open(&path, &unsaved).unwrap();
        assert_eq!(journal.lines().len(), entries - 1);
        assert_eq!(fs::read(warnings.try_recv().unwrap().split("as it was is ").nth(1).unwrap()).unwrap(), bytes);
        let action = Action::Rename { name: "Goes on".to_owned() };
        writer.append(&JournalEntry::new(jiff::Timestamp::now(), Author::Desk, action));
        writer.file().save().unwrap();
        assert_eq!(event_file::read(&path).unwrap().journal.event().name, "Goes on");
    }
}

#[test]
fn a_newer_foreign_or_open_event_is_refused_and_left_as_it_is() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(FIXTURE);
    for (bytes, why) in [(&b"Stackcast event 2\nanything"[..], "version 2"), (b"name,score\n", "not a Stackcast event")]
    {
        fs::write(&path, bytes).unwrap();
        let error = EventWriter::open(&path, &Unsaved::new(drop)).unwrap_err().to_string();
        assert!(error.contains(why) && error.contains(FIXTURE), "{error}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    fs::write(&path, fs::read(fixture(FIXTURE)).unwrap()).unwrap();
    let _open = EventWriter::open(&path, &Unsaved::new(drop)).unwrap();
    assert!(EventWriter::open(&path, &Unsaved::new(drop)).unwrap_err().to_string().contains("another Stackcast"));
}

#[test]
fn an_event_is_made_from_a_roster_and_never_made_twice() {
    let folder = TempDir::new().unwrap();
    let roster = folder.path().join("roster.csv");
    fs::write(&roster, "\u{feff}Country;Player\r\nJP;ボット\r\nFI;Bot Ääni\r\n").unwrap();
    let new = || run("event new Cup --rules mean --stations 2 --roster", &[&roster, &"--data-dir", &folder.path()]);
    assert_eq!((new().status, new().status), (Some(0), Some(1)));
    let table = |name: &str| run(&format!("event export Cup {name} --data-dir"), &[&folder.path()]).out;
    assert!(table("standings").contains("Rank,Player,Mean,Best,Games,Scores\r\n1,ボット,0,0,0,\r\n1,Bot Ääni"));
    let secrets: Vec<String> =
        table("stations").lines().skip(1).map(|line| line.split(',').nth(1).unwrap().to_owned()).collect();
    assert!(secrets.len() == 2 && secrets[0] != secrets[1] && !table("log").contains(&secrets[0]));
    assert!(table("players").ends_with("ボット,JP,no\r\nBot Ääni,FI,no\r\n"));
    assert!(run("event list --data-dir", &[&folder.path()]).out.contains("Cup"));
}

#[test]
fn each_board_exports_as_a_picture_of_its_own() {
    let Some(()) = needs_adapter() else { return };
    let folder = TempDir::new().unwrap();
    let [standings, bracket, records] = ["standings", "bracket", "records"].map(|board| {
        let path = folder.path().join(board).with_extension("png");
        let ran = run("event export --size 640x360", &[&fixture(FIXTURE), &board, &"--out", &path]);
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        image::open(path).unwrap().into_rgba8()
    });
    assert!(standings.dimensions() == (640, 360) && standings != bracket && bracket != records);
}
