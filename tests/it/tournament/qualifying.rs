//! The clock, the standings and their corrections.

use serde_json::json;
use stackcast::format::event::{rules, tables};
use stackcast::game::Millis;
use stackcast::tournament::{ClockState, EventRules, Force, Format, Level39};

use super::Paper;

fn timed(players: usize) -> Paper {
    Paper::new(players, EventRules { minutes: Some(10), ..EventRules::default() })
}

/// Each player's rank, name, result and tie-break.
fn standings(paper: &Paper) -> Vec<String> {
    let lines = paper.event().results().standings.into_iter();
    lines.map(|line| format!("{} {} {} {}", line.rank, line.name, line.result, line.tie_break.0)).collect()
}

#[test]
fn a_game_begun_in_time_counts_however_late_it_ends() {
    let mut paper = timed(3);
    let early = paper.begin(1);
    paper.seconds += 1;
    paper.act(json!({"do": "start_clock"}));
    paper.seconds += 599;
    let just = paper.begin(2);
    paper.seconds += 1;
    let late = paper.begin(3);
    paper.seconds += 900;
    [early, just, late].into_iter().for_each(|game| paper.end(game, 500_000, true));
    assert_eq!(standings(&paper), ["1 Bot 2 0 500000", "2 Bot 1 0 0", "2 Bot 3 0 0"]);
    paper.act(json!({"do": "count", "game": late, "counts": true}));
    assert_eq!(standings(&paper)[1], "1 Bot 3 0 500000");
}

#[test]
fn a_stations_delay_does_not_make_its_game_late() {
    let mut paper = timed(2);
    paper.act(json!({"do": "start_clock"}));
    paper.seconds += 605;
    paper.act(json!({"do": "game_began", "station": 2, "ago_ms": 10_000}));
    paper.end(1, 7, true);
    assert_eq!(standings(&paper)[0], "1 Bot 2 0 7");
}

#[test]
fn a_break_stops_the_clock_and_no_game_begun_in_it_counts() {
    let mut paper = timed(2);
    paper.act(json!({"do": "start_clock"}));
    paper.seconds += 60;
    paper.act(json!({"do": "pause_clock"}));
    let game = paper.begin(1);
    paper.end(game, 9, true);
    paper.seconds += 3600;
    paper.act(json!({"do": "add_time", "minutes": 2}));
    paper.act(json!({"do": "start_clock"}));
    assert_eq!(paper.event().clock.state(paper.now()), ClockState::Running(Some(Millis(660_000))));
    assert!(paper.event().results().standings.iter().all(|line| line.scores.is_empty()));
}

#[test]
fn a_player_keeps_their_games_across_stations_and_a_game_can_be_given_to_another() {
    let mut paper = timed(2);
    paper.act(json!({"do": "start_clock"}));
    let [first, _] = paper.play([(1, 1_000_000), (2, 300_000)]);
    paper.act(json!({"do": "seat", "station": 2, "player": 1}));
    assert_eq!(paper.event().stations[0].player, None);
    let game = paper.begin(2);
    paper.end(game, 800_000, false);
    assert_eq!(standings(&paper), ["1 Bot 1 1 800000", "2 Bot 2 0 300000"]);
    paper.act(json!({"do": "reassign", "game": first, "player": 2}));
    assert_eq!(standings(&paper), ["1 Bot 2 1 300000", "2 Bot 1 0 800000"]);
}

#[test]
fn an_undo_passes_over_the_stations_games_and_a_redo_restores_what_rested_on_it() {
    let mut paper = timed(2);
    paper.act(json!({"do": "start_clock"}));
    paper.act(json!({"do": "enter_score", "player": 1, "score": 999_999}));
    let entered = paper.journal.lines().last().unwrap().id;
    paper.play([(1, 10), (2, 20)]);
    paper.undo();
    assert_eq!(standings(&paper), ["1 Bot 2 0 20", "2 Bot 1 0 10"]);
    assert_eq!(paper.journal.redoable().unwrap().id, entered);
    paper.act(json!({"do": "redo", "entry": entered}));
    paper.act(json!({"do": "correct", "game": 1, "score": 5}));
    let whole = paper.event().clone();

    paper.act(json!({"do": "undo", "entry": entered}));
    assert_eq!(paper.journal.lines().iter().filter(|line| line.force == Force::Lapsed).count(), 1);
    paper.act(json!({"do": "redo", "entry": entered}));
    assert_eq!(paper.event(), &whole);
}

#[test]
fn shown_true_and_counted_scores_stay_apart() {
    for (level_39, counted) in [(Level39::DoubleSpeed, 1_627_720), (Level39::StopPlaying, 1_549_500)] {
        let mut paper = Paper::new(
            2,
            EventRules { level_39, qualifying: Format::MeanOfBest { games: 1 }, ..EventRules::default() },
        );
        paper.act(json!({"do": "start_clock"}));
        let figures =
            json!({"shown": 999_999, "score": 1_627_720, "level_39": 1_549_500, "level": 41, "is_whole": true});
        let game = paper.begin(1);
        paper.act(json!({"do": "game_ended", "game": game, "figures": figures}));
        assert_eq!(paper.event().results().standings[0].result, counted);
        let csv = String::from_utf8(tables::games(paper.event())).unwrap();
        assert!(csv.contains(&format!("Qualifying,999999,1627720,{counted},")), "{csv}");
    }
}

#[test]
fn a_name_is_text_in_every_table() {
    let mut paper = Paper::named(vec!["=SUM(A1)".to_owned(), "ボット, \"B\"".to_owned()], EventRules::default());
    paper.act(json!({"do": "enter_score", "player": 1, "score": 5}));
    paper.draw();
    let (event, results) = (paper.event(), paper.event().results());
    for csv in [tables::standings(&results), tables::bracket(&results), tables::records(&results), tables::games(event)]
    {
        let csv = String::from_utf8(csv).unwrap();
        assert!(csv.contains(",'=SUM(A1)") && !csv.contains(",=") && !csv.contains("not-a-secret"), "{csv}");
    }
    assert!(String::from_utf8(tables::standings(&results)).unwrap().contains("2,\"ボット, \"\"B\"\"\",0,0,0"));
    assert!(!String::from_utf8(tables::log(&paper.journal)).unwrap().contains("not-a-secret"));
}

#[test]
fn the_presets_are_the_four_formats_and_bad_rules_say_why() {
    let presets = rules::PRESETS.map(|(name, _)| rules::preset(name).unwrap());
    let formats = [
        Format::MaxOuts { mark: 999_999 },
        Format::MaxOuts { mark: 1_300_000 },
        Format::MeanOfBest { games: 2 },
        Format::Points { from: 1_000_000, points: 2, step: 100_000 },
    ];
    assert_eq!(presets.each_ref().map(|rules| rules.qualifying), formats);
    assert!(presets.iter().all(|rules| rules::decode(rules::encode(rules).as_bytes()).as_ref() == Ok(rules)));
    assert_eq!(rules::decode(b"(version: 2, new: 1)"), Err(rules::RulesFileError::Newer(2)));
    for (text, why) in [("(version: 1, best_of: 4)", "best of 1, 3"), ("(version: 1,\n bestof: 3)", "line 2")] {
        assert!(rules::decode(text.as_bytes()).unwrap_err().to_string().contains(why), "{text}");
    }
}
