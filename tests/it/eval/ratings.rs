//! What the engine says of placements that players would agree on, and of real games.

use rayon::prelude::*;
use serde_json::Value;
use stackcast::eval::{
    Bot, Decision, Effort, ErrorKind, Hands, Profile, RatedMove, Rating, SelfPlay, Speed, describe, explain,
};
use stackcast::game::Region;
use stackcast::game::tetris::{Console, Level, Lines, Placement, Rules, Scenario, Setup};
use stackcast::source::file::load;
use stackcast::stats::Analysis;
use stackcast::timeline::{Header, Origin, Recording};

use super::{review, scenario};
use crate::support::outside_data;

const ROLLER: Profile = Profile::instant(Hands::Hz(30));
const READY: &str = "1111111110/1111111110/1111111110/1111111110";

/// `name` is as players write it. Of two placements with that name, the higher one is taken.
fn rate(scenario: &Scenario, profile: Profile, name: &str) -> (RatedMove, String) {
    let decision = Decision::of(scenario, profile);
    let places = decision.resting_places().into_iter().filter(|&place| describe(place) == name);
    let rated = decision.rate(places.min_by_key(|place| place.y).expect(name));
    let reason = explain(&decision, &rated);
    (rated, reason)
}

#[test]
fn a_tetris_is_best_and_covering_the_well_is_a_mistake() {
    let tall = format!("{READY}/{READY}");
    let (tetris, reason) = rate(&scenario(19, &tall, "IO"), ROLLER, "I 0000");
    assert_eq!((tetris.rating, tetris.loss, tetris.error, &*reason), (Rating::Best, 0.0, None, "Nothing was better."));

    let (covered, reason) = rate(&scenario(18, READY, "OI"), ROLLER, "O 9900");
    assert!(covered.rating >= Rating::Mistake);
    assert!(reason.starts_with("Covers the well: about ") && reason.contains("more burn"), "{reason}");
    let follow_up = covered.better().unwrap().follow_up.unwrap();
    assert_eq!(follow_up.map(|(column, _)| column), [9; 4]);
}

#[test]
fn a_slip_a_missed_adjustment_and_a_bad_plan_are_told_apart() {
    let kind = |board, pieces, name| rate(&scenario(18, board, pieces), ROLLER, name).0.error;
    // The O goes one tap past its slot, and the I is spent on a double.
    assert_eq!(kind("1100111100/1111111110/1111111110", "OT", "O 2233"), Some(ErrorKind::Misdrop));
    assert_eq!(kind("1111111110/1111111110", "IT", "I 0000"), Some(ErrorKind::BadPlan));

    // A bot that cannot see the next box makes the errors that a look at it would have saved.
    let mut blind = Bot::new(Profile { sees_next: false, ..ROLLER }, Effort::Full, None);
    let console =
        Console::new(Region::Ntsc, Rules { start_level: Level(18), ..Rules::default() }, Setup::after_menus(5));
    let header = Header { source: Origin::Bot, ..Header::default() };
    let game = Recording::played(header, console, |console| (console.frames() < 14_000).then(|| blind.pad(console)));
    let seen = review(&game, Some(ROLLER));
    let [misdrops, missed, bad_plans] = ErrorKind::ALL.map(|kind| seen.errors(kind).0);
    assert!(missed >= 5 && missed > 3 * (misdrops + bad_plans), "{misdrops}, {missed}, {bad_plans}");
    let unseen = review(&game, Some(Profile { sees_next: false, ..ROLLER }));
    assert_eq!(unseen.errors(ErrorKind::MissedAdjustment).0, 0);
    assert!(unseen.accuracy() > seen.accuracy());
}

#[test]
fn a_burn_that_is_wasteful_on_a_low_stack_is_right_on_a_high_one() {
    let slow = Profile::instant(Hands::Hz(12));
    let burn = |rows: usize| rate(&scenario(19, &"1111111110/".repeat(rows), "LO"), slow, "L 9000").0.rating;
    assert!(burn(2) >= Rating::Inaccuracy, "{:?}", burn(2));
    assert!(burn(11) <= Rating::Good, "{:?}", burn(11));
}

#[test]
fn a_move_is_judged_by_what_the_hands_can_reach_and_is_rated_even_beyond_that() {
    let left_well = scenario(19, &"0111111111/".repeat(10), "IO");
    let best = |profile| describe(Decision::of(&left_well, profile).best_placement().unwrap());
    assert_eq!(best(ROLLER), "I 1111");
    assert_ne!(best(Profile::instant(Hands::Das)), "I 1111");

    let (lucky, reason) = rate(&left_well, Profile::instant(Hands::Hz(10)), "I 1111");
    assert_eq!((lucky.is_reachable, lucky.rating), (false, Rating::Best));
    assert_eq!(reason, "Better than anything within this profile's reach.");
    assert!(lucky.best.iter().all(|choice| describe(choice.placement) != "I 1111"));
}

#[test]
fn any_board_at_any_speed_gets_a_rating() {
    let mut rng = fastrand::Rng::with_seed(15);
    for case in 0..60 {
        let mut row = |_| {
            let gap = rng.usize(..10);
            (0..10).map(|column| if column == gap || rng.u8(..3) == 0 { '0' } else { '1' }).collect::<String>()
        };
        let board = (0..case / 3 + 1).map(&mut row).collect::<Vec<_>>().join("/");
        let position = Scenario {
            region: rng.choice(Region::ALL).unwrap(),
            lines: Lines(rng.choice([0, 129, 229, 2000, u16::MAX]).unwrap()),
            double_speed_level: rng.bool().then_some(Level(39)),
            ..scenario(rng.choice([0, 18, 19, 29, 39, 255]).unwrap(), &board, rng.choice(["IT", "SZ", "LO"]).unwrap())
        };
        let hands = if rng.bool() { Hands::Das } else { Hands::Hz(rng.u8(Hands::RATES)) };
        let profile = Profile { hands, reaction: rng.u8(..=Profile::MAX_REACTION), sees_next: rng.u8(..4) > 0 };
        let decision = Decision::of(&position, profile);
        let rated = decision.rate(rng.choice(decision.resting_places()).unwrap_or(position.piece.spawn()));
        assert!(rated.loss.is_finite() && (0.0..=1.001).contains(&rated.played.value.risk), "case {case}: {rated:?}");
        assert!(explain(&decision, &rated).ends_with('.'));
    }
}

/// The weights are integers, and the search uses only operations that IEEE 754 defines exactly.
#[test]
fn the_engine_plays_the_same_game_on_every_machine() {
    let profile = Profile::instant(Hands::Hz(20));
    let series = SelfPlay { region: Region::Ntsc, level: Level(18), profile, effort: Effort::Fast, lines: Lines(230) };
    let game = series.play(SelfPlay::seed(1));
    assert_eq!((game.console.totals().0.0, game.pieces), (1_393_380, 607));
}

#[test]
fn every_placement_of_the_real_games_is_rated_by_a_profile_that_fits() {
    let Some(folder) = outside_data("ngf") else { return };
    let cases = [
        ("jounce_1.6M", Hands::Hz(20)),
        ("gamescout_941k", Hands::Hz(10)),
        ("dastrainer_131k", Hands::Das),
        ("dastrainer_lv0", Hands::Hz(10)),
    ];
    for (name, hands) in cases {
        let loaded = load(&folder.join(format!("{name}.ngf")), Region::Ntsc).unwrap();
        let game = loaded.games[0].tetris().unwrap();
        let (review, pieces) = (review(game, None), Analysis::of(game).stats().pieces.total() as usize);
        assert_eq!(review.profile.hands, hands, "{name}");
        assert!(review.moves.len() + 2 >= pieces, "{name}: {} of {pieces}", review.moves.len());
        assert!(review.moves.iter().enumerate().all(|(index, it)| it.played.index == index), "{name}");
        if pieces > 500 {
            assert!((0.8..0.97).contains(&review.accuracy().unwrap()) && review.accuracy_at(Speed::From19).is_some());
            assert!(review.count(Rating::Blunder) * 25 < pieces, "{name}");
        }
    }
}

fn is_among_top_three(line: &str) -> bool {
    let case: Value = serde_json::from_str(line).unwrap();
    let text = |key: &str| case[key].as_str().unwrap();
    let rows: Vec<String> = serde_json::from_value(case["board"].clone()).unwrap();
    let board = rows.join("/").replace('.', "0").replace('#', "1");
    let (level, lines) = (case["level"].as_u64().unwrap() as u8, Lines(case["lines"].as_u64().unwrap() as u16));
    let position = Scenario { lines, ..scenario(level, &board, &[text("current"), text("next")].concat()) };
    let best: Placement = Decision::of(&position, ROLLER).best_placement().unwrap();
    let cells = serde_json::json!(best.cells().map(|(column, row)| [row, column]));
    case["oracle"]["top"].as_array().unwrap().iter().take(3).any(|theirs| theirs["cells"] == cells)
}

#[test]
fn the_best_move_is_among_an_outside_engines_top_three() {
    let Some(folder) = outside_data("positions") else { return };
    let text = std::fs::read_to_string(folder.join("positions.jsonl")).unwrap();
    let (agreed, all) = (text.par_lines().filter(|line| is_among_top_three(line)).count(), text.lines().count());
    println!("The best move is in the top three for {agreed} of {all} positions");
    assert!(agreed * 100 >= all * 85, "{agreed} of {all}");
}
