//! Double elimination, third place, divisions, substitutes and no-shows, and the places that they lead to.

use std::collections::HashMap;

use proptest::prelude::*;
use serde_json::json;
use stackcast::format::event::rules as rules_file;
use stackcast::tournament::{BracketPage, MatchId, PlayerId, Round};

use super::{Paper, rules};
use crate::support::seeded;

const DOUBLE: &str = "elimination: Double, best_of: 1, final_best_of: 1";

fn drawn(players: usize, fields: &str) -> Paper {
    let mut paper = Paper::new(players, rules(fields));
    paper.draw();
    paper
}

fn better(_: &stackcast::tournament::Match, players: [u32; 2]) -> u32 {
    players[0].min(players[1])
}

fn players_of(paper: &Paper, id: u32) -> [Option<u32>; 2] {
    paper.event().find_match(MatchId(id)).unwrap().players.map(|player| player.map(|player| player.0))
}

/// Plays one format out with random winners, and checks what every format promises.
fn check_format(players: usize, format: &str, coin: &mut fastrand::Rng) {
    let mut paper = drawn(players, &format!("best_of: 1, final_best_of: 1, {format}"));
    let case = format!("{players} players, {format}");
    let (is_double, has_reset) = (format.contains("Double"), !format.contains("reset: false"));
    let (mut losses, mut last_loss) = (HashMap::<u32, usize>::new(), HashMap::new());
    paper.finish(|played, pair| {
        let allowed = 1 + usize::from(is_double || played.round == Round::ThirdPlace);
        assert!(pair.iter().all(|player| losses.get(player).copied().unwrap_or(0) < allowed), "{case}");
        let side = usize::from(coin.bool());
        *losses.entry(pair[1 - side]).or_default() += 1;
        last_loss.insert(pair[1 - side], played.round);
        pair[side]
    });
    let results = paper.event().results();
    assert!(results.over && results.divisions.iter().all(|it| it.champion.is_some()), "{case}");
    let mut placed: Vec<PlayerId> = results.placements.iter().map(|it| it.player).collect();
    placed.sort();
    assert_eq!(placed, paper.event().seeds, "{case}");
    for (index, placement) in results.placements.iter().enumerate() {
        let (player, (_, place)) = (placement.player.0, placement.in_division.unwrap());
        let lost = losses.get(&player).copied().unwrap_or(0);
        let expected = match last_loss.get(&player) {
            _ if place == 1 => 0..=usize::from(is_double),
            Some(Round::GrandFinal) if !has_reset => 1..=2,
            Some(Round::ThirdPlace) => 2..=2,
            _ => 1 + usize::from(is_double)..=1 + usize::from(is_double),
        };
        assert!(expected.contains(&lost), "{case}: place {place} has lost {lost} times");
        let ahead = results.placements[..index].iter().filter(|other| other.place < placement.place).count();
        assert_eq!(placement.place, ahead + 1, "{case}");
    }
    let on_pages = results.bracket_pages().into_iter().flat_map(|page| results.diagrams(page));
    let shown: Vec<MatchId> = on_pages.flat_map(|diagram| diagram.boxes).map(|it| it.result.id).collect();
    assert!(results.bracket().all(|it| it.bye || shown.contains(&it.id)), "{case}");
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn every_format_finishes_with_nobody_out_before_their_last_allowed_loss(seed: u64) {
        let divisions = r#"divisions: [(name: "Gold", players: 5), (name: "Silver", players: 64)]"#;
        let formats = [
            "elimination: Single",
            "third_place: true",
            "elimination: Double",
            "elimination: Double, grand_final_reset: false",
            &format!("third_place: true, {divisions}"),
            &format!("elimination: Double, {divisions}"),
        ];
        let mut coin = fastrand::Rng::with_seed(seed);
        for players in 2..=64 {
            formats.iter().for_each(|format| check_format(players, format, &mut coin));
        }
    }
}

#[test]
fn places_are_shared_by_those_who_go_out_in_one_round() {
    for (players, format, expected) in [
        (12, DOUBLE, &[1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9][..]),
        (6, "best_of: 1", &[1, 2, 3, 3, 5, 5]),
        (6, "third_place: true", &[1, 2, 3, 4, 5, 5]),
        (3, "third_place: true", &[1, 2, 3]),
    ] {
        let mut paper = drawn(players, format);
        assert_eq!(paper.places(), []);
        paper.finish(better);
        assert_eq!(paper.places(), expected.iter().copied().zip(1..).collect::<Vec<_>>(), "{format}");
    }
}

#[test]
fn players_who_missed_the_cut_are_placed_by_their_qualifying() {
    let mut paper = Paper::new(6, rules("bracket: 2"));
    for (player, score) in [(1, 900), (2, 800), (3, 500), (4, 700), (5, 700)] {
        paper.act(json!({"do": "enter_score", "player": player, "score": score}));
    }
    paper.draw();
    paper.finish(|_, _| 2);
    assert_eq!(paper.places(), [(1, 2), (2, 1), (3, 4), (3, 5), (5, 3)]);
}

#[test]
fn the_grand_final_is_played_again_only_if_the_unbeaten_player_loses_it() {
    for (fields, grand_final_winner, rounds) in [("", 1, 2), ("", 2, 3), (", grand_final_reset: false", 2, 2)] {
        let mut paper = drawn(2, &format!("{DOUBLE}{fields}"));
        paper.finish(|played, _| if played.round == Round::GrandFinal { grand_final_winner } else { 1 });
        let results = paper.event().results();
        assert_eq!(results.matches.len(), rounds);
        assert_eq!(
            results.champion.unwrap(),
            if rounds == 3 { "Bot 1".into() } else { format!("Bot {grand_final_winner}") }
        );
    }
}

#[test]
fn a_loser_does_not_meet_the_player_again_in_their_first_match_below() {
    for players in [8, 16, 32, 64] {
        let (mut paper, mut met, mut coin) = (drawn(players, DOUBLE), Vec::new(), fastrand::Rng::with_seed(7));
        paper.finish(|played, mut pair| {
            let winner = pair[usize::from(coin.bool())];
            pair.sort_unstable();
            assert!(!met.contains(&pair) || !matches!(played.round, Round::Losers { number: ..=2, .. }));
            met.push(pair);
            winner
        });
    }
}

#[test]
fn matches_and_exhibitions_never_share_a_number() {
    let mut paper = drawn(64, DOUBLE);
    paper.act(json!({"do": "exhibition", "players": [1, 2]}));
    let ids: Vec<u32> = paper.event().matches.iter().map(|known| known.id.0).collect();
    assert_eq!((ids.len(), &ids[99..101], ids[127]), (128, &[100, 1001][..], 101));
    assert_eq!(paper.event().results().current_pages(None).len(), 4);
    paper.finish(better);
    let results = paper.event().results();
    let titles = |pages: Vec<BracketPage>| pages.into_iter().map(|page| results.page_title(page)).collect::<Vec<_>>();
    assert_eq!(titles(results.current_pages(None)), ["Top 8"]);
    assert_eq!(titles(results.bracket_pages())[5], "Losers bracket · Part 2 of 2");
}

#[test]
fn a_round_can_have_a_length_of_its_own() {
    let by_round = r#"best_of_by_round: {"losers round 1": 1, "Winners final": 5, "Grand final": 7}"#;
    let paper = drawn(8, &format!("elimination: Double, best_of: 3, {by_round}"));
    let mut lengths: Vec<String> =
        paper.event().bracket().map(|it| format!("{} {}", it.round.name(), it.best_of)).collect();
    lengths.dedup();
    let expected = "Winners quarter-final 3, Losers round 1 1, Winners semi-final 3, Losers round 2 3, Losers semi-final 3, \
        Winners final 5, Losers final 3, Grand final 7, Grand final reset 7";
    assert_eq!(lengths.join(", "), expected);
    for (wrong, why) in [
        (r#"best_of_by_round: {"Semis": 3}"#, "as the bracket names them"),
        (r#"divisions: [(name: "A", players: 4), (name: "a", players: 4)]"#, "a name of its own"),
        (r#"divisions: [(name: "A", players: 1)]"#, "2 to 64 players"),
    ] {
        let error = rules_file::decode(format!("(version: 1, {wrong})").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn a_substitute_takes_the_place_of_a_player_who_has_not_played() {
    let mut paper = drawn(5, "bracket: 4, best_of: 1");
    paper.act(json!({"do": "award", "match": 1, "winner": 1}));
    for (player, by) in [(1, 5), (4, 5), (2, 1)] {
        let refusal = paper.attempt(json!({"do": "substitute", "player": player, "by": by})).unwrap_err();
        assert!(refusal.to_string().contains("has played"));
    }
    paper.act(json!({"do": "substitute", "player": 3, "by": 5}));
    assert_eq!((players_of(&paper, 2), paper.event().seed_of(PlayerId(5))), ([Some(2), Some(5)], Some(3)));
    paper.undo();
    assert_eq!(players_of(&paper, 2), [Some(2), Some(3)]);
}

#[test]
fn a_no_show_forfeits_both_matches_and_can_return_until_another_rests_on_that() {
    let mut paper = drawn(4, DOUBLE);
    paper.act(json!({"do": "no_show", "player": 4, "absent": true}));
    paper.act(json!({"do": "no_show", "player": 4, "absent": false}));
    assert!(paper.event().matches[0].is_ready());
    paper.act(json!({"do": "no_show", "player": 4, "absent": true}));
    paper.act(json!({"do": "award", "match": 2, "winner": 2}));
    assert_eq!(paper.places(), [(4, 4)]);
    paper.act(json!({"do": "award", "match": 4, "winner": 1}));
    assert!(paper.attempt(json!({"do": "no_show", "player": 4, "absent": false})).is_err());
    paper.finish(better);
    assert!(paper.attempt(json!({"do": "revoke", "match": 2, "player": 2})).is_err());
    assert_eq!(paper.places(), [(1, 1), (2, 2), (3, 3), (4, 4)]);
}

#[test]
fn a_draw_warns_of_the_clock_and_of_players_with_no_game() {
    let mut paper = Paper::new(3, rules("minutes: 60"));
    paper.act(json!({"do": "start_clock"}));
    paper.play([(1, 500), (2, 400)]);
    paper.begin(2);
    let expected = [
        "Qualifying has 55:00 left on the clock. Drawing ends it.",
        "A game is still without a score: Bot 2.",
        "Seeded with no game: Bot 3.",
    ];
    assert_eq!(paper.event().draw_warnings(&paper.event().usual_seeds(), paper.now()), expected);
}
