//! Which games make a match, and who gets the hearts.

use serde_json::json;
use stackcast::tournament::{Awarding, EventRules, PlayerId, Verdict};

use super::Paper;

/// A final that has been called.
fn called(awarding: Awarding) -> Paper {
    let mut paper = Paper::new(2, EventRules { awarding, final_best_of: 3, ..EventRules::default() });
    paper.draw();
    paper.act(json!({"do": "call", "match": 1}));
    paper
}

fn last_verdict(paper: &Paper) -> Option<Verdict> {
    paper.event().verdict(paper.event().matches[0].match_games.last()?)
}

#[test]
fn hearts_come_by_themselves_once_both_games_are_over() {
    let mut paper = called(Awarding::Automatic);
    let games = [1, 2].map(|station| paper.begin(station));
    paper.end(games[0], 500, true);
    assert_eq!(paper.hearts(1), [0, 0]);
    paper.end(games[1], 501, false);
    assert_eq!(paper.hearts(1), [0, 1]);
    paper.play([(2, 9), (1, 8)]);
    assert_eq!(paper.event().champion(), Some(PlayerId(2)));
}

#[test]
fn a_heart_waits_for_confirmation_even_through_the_next_game() {
    let mut paper = called(Awarding::Confirmed);
    let [first, _] = paper.play([(1, 9), (2, 8)]);
    paper.play([(1, 1), (2, 8)]);
    assert_eq!((paper.hearts(1), paper.event().matches[0].match_games.len()), ([0, 0], 2));
    paper.act(json!({"do": "award", "match": 1, "winner": 1, "game": first}));
    assert_eq!(paper.hearts(1), [1, 0]);
}

#[test]
fn a_tie_a_lost_source_and_an_estimate_go_to_the_organizer() {
    let mut paper = called(Awarding::Automatic);
    paper.play([(1, 7), (2, 7)]);
    assert_eq!(last_verdict(&paper), Some(Verdict::Tie));
    let games = [1, 2].map(|station| paper.begin(station));
    paper.end(games[0], 5, false);
    paper.end(games[1], 9, true);
    assert_eq!(last_verdict(&paper), Some(Verdict::Doubtful));
    let figures = json!({"score": 1_200_000, "shown": 999_999, "is_partial": true, "is_whole": true});
    paper.act(json!({"do": "game_ended", "game": games[0], "figures": figures}));
    assert_eq!(paper.hearts(1), [0, 0]);
    paper.act(json!({"do": "correct", "game": games[0], "score": 1_210_000}));
    assert_eq!(paper.hearts(1), [1, 0]);
}

#[test]
fn an_automatic_heart_that_is_undone_does_not_come_back() {
    let mut paper = called(Awarding::Automatic);
    paper.play([(1, 9), (2, 8)]);
    paper.undo();
    assert_eq!((paper.hearts(1), paper.event().due_award()), ([0, 0], None));
}

#[test]
fn a_correction_or_swapped_stations_move_the_heart() {
    let mut paper = called(Awarding::Automatic);
    let [left, _] = paper.play([(1, 9), (2, 8)]);
    paper.act(json!({"do": "correct", "game": left, "score": 10}));
    assert_eq!(paper.hearts(1), [1, 0]);
    paper.act(json!({"do": "correct", "game": left, "score": 7}));
    assert_eq!(paper.hearts(1), [0, 1]);
    paper.act(json!({"do": "reassign", "game": left, "player": 2}));
    assert_eq!(paper.hearts(1), [1, 0]);
}

#[test]
fn warm_ups_false_starts_and_games_played_while_waiting_count_for_nothing() {
    let mut paper = called(Awarding::Automatic);
    let warm_up = paper.begin(1);
    paper.seconds += 100;
    paper.end(warm_up, 900, false);
    let [right, false_start] = [2, 1].map(|station| paper.begin(station));
    paper.seconds += 5;
    paper.end(false_start, 0, false);
    let left = paper.begin(1);
    paper.seconds += 200;
    paper.end(left, 400, true);
    let waiting = paper.begin(1);
    paper.end(waiting, 800, true);
    paper.end(right, 500, true);
    assert_eq!((paper.hearts(1), paper.event().matches[0].match_games.len()), ([0, 1], 1));
}

#[test]
fn a_game_that_both_give_up_is_replaced_and_games_begun_apart_can_be_paired() {
    let mut paper = called(Awarding::Automatic);
    let given_up = [1, 2].map(|station| paper.begin(station));
    paper.seconds += 60;
    paper.end(given_up[0], 1, false);
    paper.end(given_up[1], 2, false);
    let left = paper.begin(1);
    paper.seconds += 60;
    let right = paper.begin(2);
    paper.end(left, 9, true);
    paper.end(right, 8, true);
    assert_eq!(paper.hearts(1), [0, 0]);
    paper.act(json!({"do": "pair", "match": 1}));
    assert_eq!((paper.hearts(1), paper.event().matches[0].match_games.len()), ([1, 0], 1));
}

#[test]
fn a_qualifying_game_never_becomes_half_of_a_match() {
    let mut paper = Paper::new(2, EventRules::default());
    paper.act(json!({"do": "start_clock"}));
    let game = paper.begin(1);
    paper.end(game, 500, true);
    paper.draw();
    paper.act(json!({"do": "call", "match": 1}));
    paper.begin(2);
    assert!(paper.event().matches[0].match_games.is_empty());
    assert_eq!(paper.event().results().standings[0].scores.len(), 1);
}
