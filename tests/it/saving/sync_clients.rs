//! Another program deletes or replaces the file of an open event.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use stackcast::engine::Engine;
use stackcast::fs::Unsaved;
use stackcast::library::{EventWriter, event_file};
use stackcast::tournament::EventRules;

use crate::support::{files_in, fixture, wait_for};
use crate::tournament::stations::{order, two_stations};

fn path_of(engine: &Engine) -> PathBuf {
    engine.status().event.unwrap().path.unwrap()
}

#[track_caller]
fn assert_is_on_disk(engine: &Engine) {
    assert_eq!(event_file::read(&path_of(engine)).unwrap().journal, *engine.status().event.unwrap().journal);
}

/// Puts a new file in the place of the old one, as sync clients do.
fn replace(path: &Path, bytes: &[u8]) {
    fs::write(path.with_extension("part"), bytes).unwrap();
    fs::rename(path.with_extension("part"), path).unwrap();
}

#[test]
fn a_deleted_event_is_written_again_without_any_order() {
    let (engine, data) = two_stations(EventRules::default());
    let (path, bytes) = (path_of(&engine), fs::read(path_of(&engine)).unwrap());
    fs::remove_file(&path).unwrap();
    assert_eq!(wait_for("the file", || fs::read(&path).ok()), bytes);
    wait_for("the notice", || engine.status().notices.into_iter().find(|it| it.text.contains("written again")));

    fs::rename(path.parent().unwrap(), data.path().join("moved")).unwrap();
    assert_eq!(wait_for("the folder", || fs::read(&path).ok()), bytes);
    let second = EventWriter::open(&path, &Unsaved::new(drop)).unwrap_err();
    assert!(second.to_string().contains("another Stackcast"), "{second}");
}

#[test]
fn orders_reach_a_file_that_was_replaced_by_a_copy_or_an_older_version() {
    let (engine, _data) = two_stations(EventRules::default());
    let (path, copy) = (path_of(&engine), fs::read(path_of(&engine)).unwrap());
    for name in ["Bot C", "Bot D"] {
        replace(&path, &copy);
        order(&engine, json!({"do": "add_players", "names": [name]}));
        assert_is_on_disk(&engine);
    }
    let names = files_in(path.parent().unwrap(), "");
    assert!(names.iter().all(|path| path.extension().unwrap() != "replaced"), "{names:?}");
}

#[test]
fn a_replacement_that_differs_is_kept_beside_the_event() {
    let (engine, _data) = two_stations(EventRules::default());
    let (path, other) = (path_of(&engine), fs::read(fixture("event-v1.stackevent")).unwrap());
    replace(&path, &other);
    order(&engine, json!({"do": "add_players", "names": ["Bot C"]}));
    assert_is_on_disk(&engine);
    let kept = files_in(path.parent().unwrap(), ".replaced").remove(0);
    assert_eq!(fs::read(&kept).unwrap(), other);
    assert!(engine.status().notices[0].text.contains(kept.file_name().unwrap().to_str().unwrap()));
}
