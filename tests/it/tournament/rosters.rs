//! Who `event new` enters from a roster, and what it says of that.

use std::path::Path;

use stackcast::tournament::{Action, Author, Journal, JournalEntry, PlayerId, Refusal};
use tempfile::TempDir;

use crate::support::{Ran, outside_data, run};

fn new_event(roster: &Path, flags: &str) -> Ran {
    let folder = TempDir::new().unwrap();
    run(&format!("event new Cup {flags} --roster"), &[&roster, &"--data-dir", &folder.path()])
}

#[track_caller]
fn entered(ran: &Ran) -> Vec<&str> {
    assert_eq!((ran.status, ran.out.lines().count()), (Some(0), 1), "{}", ran.err);
    ran.err.lines().filter_map(|line| line.strip_prefix("entered: ")).collect()
}

#[test]
fn the_sample_rosters_give_their_players() {
    let Some(folder) = outside_data("faults/rosters") else { return };
    let cases: [(&str, &[&str]); 6] = [
        ("nick.csv", &["1. Al", "2. bobo"]),
        ("seed.csv", &["1. Bo", "2. Al"]),
        ("title.csv", &["1. Al", "2. Bo"]),
        ("first-last.csv", &["1. Al Smith", "2. Al Jones"]),
        ("country.csv", &["1. al (SE)", "2. bo (FR)"]),
        ("startgg.csv", &["1. P1 (Japan)", "2. P2 (United States)", "3. P3 (Germany)"]),
    ];
    for (name, expected) in cases {
        assert_eq!(entered(&new_event(&folder.join(name), "")), expected, "{name}");
    }
}

#[test]
fn an_ambiguous_roster_makes_no_event_until_a_column_is_chosen() {
    let folder = TempDir::new().unwrap();
    let roster = folder.path().join("roster.csv");
    std::fs::write(&roster, "Seed,Who,Club\n2,Zo\u{eb},Reds\n1,Bot A,Blues\n3,Zoe\u{308},Reds").unwrap();
    let ran = new_event(&roster, "");
    assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains("roster.csv: line 1: “Who” and “Club”"));
    let ran = new_event(&roster, "--column Who=name");
    assert_eq!(entered(&ran), ["1. Bot A", "2. Zo\u{eb}"]);
    assert!(ran.err.contains("line 1: left out “Club”") && ran.err.contains("on the roster twice"), "{}", ran.err);
}

#[test]
fn a_stored_event_keeps_both_forms_of_a_name_and_a_new_one_takes_one() {
    let entry = |action| JournalEntry::new(jiff::Timestamp::UNIX_EPOCH, Author::Desk, action);
    let add = |name: &str| entry(Action::AddPlayers { names: vec![name.to_owned()], details: Vec::new() });
    let (composed, decomposed) = ("Zo\u{eb}", "Zoe\u{308}");
    assert_eq!(Journal::replay([add(composed), add(decomposed)]).event().players.len(), 2);

    let mut journal = Journal::replay([add(composed), add("Bot A")]);
    let rename = entry(Action::RenamePlayer { player: PlayerId(2), name: decomposed.to_owned() });
    for refused in [add(decomposed), rename] {
        assert!(matches!(journal.record(refused), Err(Refusal::Namesake(_))));
    }
}

#[test]
fn an_event_is_found_by_its_name_in_either_unicode_form() {
    let folder = TempDir::new().unwrap();
    assert_eq!(run("event new Caf\u{e9} --data-dir", &[&folder.path()]).status, Some(0));
    assert_eq!(run("event export CAFE\u{301} standings --data-dir", &[&folder.path()]).status, Some(0));
}
