//! The qualifying queue, check-in, and moving players between stations.

use serde_json::json;
use stackcast::format::event::{roster, tables};
use stackcast::format::flags::Flag;
use stackcast::tournament::EventRules;

use super::stations::{event_of, order, two_stations};

fn seated(engine: &stackcast::engine::Engine) -> Vec<Option<u32>> {
    event_of(engine).stations.iter().map(|station| station.player.map(|player| player.0)).collect()
}

#[test]
fn the_next_group_is_those_who_are_checked_in_and_have_not_had_their_turn() {
    let (engine, _data) = two_stations(EventRules::default());
    let details = [true, false, true, true].map(|checked_in| json!({"checked_in": checked_in}));
    order(&engine, json!({"do": "add_players", "names": ["Bot C", "Bot D", "Bot E", "Bot F"], "details": details}));
    order(&engine, json!({"do": "check_in", "player": 2, "present": true}));
    order(&engine, json!({"do": "enter_score", "player": 1, "score": 500}));
    order(&engine, json!({"do": "seat_next_group"}));
    assert_eq!(seated(&engine), [Some(3), Some(5)]);
    // Bot B played no game, and waits behind Bot F.
    order(&engine, json!({"do": "seat_next_group"}));
    assert_eq!(seated(&engine), [Some(6), Some(2)]);
    for player in [2, 3, 6] {
        order(&engine, json!({"do": "enter_score", "player": player, "score": 500}));
    }
    order(&engine, json!({"do": "seat_next_group"}));
    assert_eq!(seated(&engine), [Some(5), None]);
}

#[test]
fn seating_a_player_at_a_taken_station_swaps_the_two_only_if_asked() {
    let (engine, _data) = two_stations(EventRules::default());
    order(&engine, json!({"do": "seat", "station": 2, "player": 1, "swap": true}));
    assert_eq!(seated(&engine), [Some(2), Some(1)]);
    order(&engine, json!({"do": "seat", "station": 1, "player": 1}));
    assert_eq!(seated(&engine), [Some(1), None]);
}

#[test]
fn a_roster_keeps_countries_and_check_ins_and_its_flags_go_on_air() {
    let sheet = "Name,Country,Checked in\nBot C,USA,yes\nBot D,fi,2026-05-02 10:15\nBot E,Atlantis,maybe\nBot A,JP,\n";
    let read = roster::from_sheet(sheet.as_bytes(), &[]).unwrap();
    assert!(read.notes.last().unwrap().to_string().starts_with("line 4: “maybe” is neither yes nor no"));
    let (engine, _data) = two_stations(EventRules::default());
    order(&engine, json!({"do": "add_players", "names": read.names(), "details": read.details()}));
    let exported = tables::players(&event_of(&engine));
    assert!(
        String::from_utf8_lossy(&exported)
            .ends_with("Bot B,,no\r\nBot C,USA,yes\r\nBot D,fi,yes\r\nBot E,Atlantis,no\r\n")
    );
    assert_eq!(roster::from_sheet(&exported, &[]).unwrap().details()[2..], read.details()[..3]);
    let presentation = engine.snapshot().presentation;
    let flags = ["Bot C", "Bot D", "Bot E"].map(|name| presentation.flag(name).map(|flag: &Flag| flag.code));
    assert_eq!(flags, [Some("us"), Some("fi"), None]);
}
