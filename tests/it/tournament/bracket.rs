//! The draw, the byes and the way to a champion; and the journal under any actions.

use proptest::prelude::*;
use serde_json::{Value, json};
use stackcast::format::event::journal;
use stackcast::tournament::{Awarding, Elimination, EventRules, Journal, PlayerId, seed_order};

use super::Paper;
use crate::support::seeded;

#[test]
fn the_best_seeds_meet_last() {
    assert_eq!(seed_order(8), [1, 8, 4, 5, 2, 7, 3, 6]);
}

#[test]
fn every_size_gives_the_byes_to_the_best_and_ends_in_one_champion() {
    for players in 2..=64_usize {
        let mut paper = Paper::new(players, EventRules { best_of: 1, final_best_of: 1, ..EventRules::default() });
        paper.draw();
        let byes = paper.event().matches.iter().filter(|known| known.is_bye());
        let mut byes: Vec<u32> = byes.map(|known| known.winner().unwrap().0).collect();
        byes.sort_unstable();
        assert_eq!(byes, (1..=(players.next_power_of_two() - players) as u32).collect::<Vec<_>>());
        let mut played = 0;
        while let Some(next) = paper.event().matches.iter().find(|known| known.is_ready()).cloned() {
            let seeds = next.players.map(|player| player.unwrap().0);
            assert_eq!(seeds[0] + seeds[1], u32::from(next.round.places()) + 1, "{players} players");
            paper.act(json!({"do": "award", "match": next.id, "winner": seeds[0].min(seeds[1])}));
            played += 1;
        }
        assert_eq!((played, paper.event().champion()), (players - 1, Some(PlayerId(1))));
    }
}

#[test]
fn a_result_is_taken_back_only_while_nothing_rests_on_it() {
    let mut paper = Paper::new(4, EventRules { best_of: 1, ..EventRules::default() });
    paper.draw();
    paper.act(json!({"do": "award", "match": 1, "winner": 4}));
    paper.act(json!({"do": "walkover", "match": 2, "winner": 2}));
    paper.act(json!({"do": "award", "match": 3, "winner": 4}));
    let revoke = json!({"do": "revoke", "match": 1, "player": 4});
    assert!(paper.attempt(revoke.clone()).unwrap_err().to_string().contains("next match has begun"));
    paper.undo();
    paper.act(revoke);
    assert_eq!(paper.event().matches[2].players, [None, Some(PlayerId(2))]);
}

fn any_action() -> impl Strategy<Value = Value> {
    let kinds = "game_began game_began game_began game_ended game_ended game_ended correct reassign count seat call call \
        award revoke void pair walkover suspend set_best_of exhibition enter_score undo redo start_clock pause_clock withdraw \
        arm arm disarm no_show substitute";
    let kinds = prop::sample::select(kinds.split_whitespace().collect::<Vec<_>>());
    (kinds, 0..6_u32, 1..4_u32, 1..12_u32, 1..60_u32).prop_map(|(kind, player, fixture, game, entry)| {
        json!({
            "do": kind, "player": player, "winner": player, "station": (player + fixture) % 5, "match": fixture, "game": game,
            "entry": entry, "score": entry % 4, "games": fixture, "ago_ms": 0, "counts": entry > 30, "out": entry > 30,
            "absent": entry > 30, "by": fixture, "swap": entry > 30,
            "players": [player, fixture], "figures": {"score": entry % 4, "lines": 9, "is_whole": entry > 10},
        })
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_refusal_changes_nothing_and_the_file_gives_the_same_event(actions in prop::collection::vec(any_action(), 0..90), arming: bool, is_double: bool) {
        let elimination = if is_double { Elimination::Double } else { Elimination::Single };
        let rules = EventRules { best_of: 1, awarding: Awarding::Automatic, arming, elimination, ..EventRules::default() };
        let mut paper = Paper::new(4, rules);
        paper.draw();
        for action in actions {
            let before = paper.journal.clone();
            if paper.attempt(action).is_err() {
                prop_assert_eq!(&paper.journal, &before);
            }
            paper.seconds += 7;
        }
        let text: String = paper.journal.lines().iter().map(|line| journal::encode(&line.entry)).collect();
        let reopened = Journal::replay(journal::decode((journal::header() + &text).as_bytes()).unwrap().entries);
        prop_assert_eq!(reopened, paper.journal);
    }
}
