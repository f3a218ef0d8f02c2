//! The engine's placements against the core: every route's inputs must land where the route says.

use fastrand::Rng;
use stackcast::eval::{Conditions, Hands, Landing, Position, Routes, Stack};
use stackcast::game::tetris::{Console, Field, Level, Lines, Phase, Piece, Placement, Scenario, Score, Setup, Style};
use stackcast::game::{Pad, Region};

/// A rough stack with holes and overhangs.
fn random_field(rng: &mut Rng) -> Field {
    let (mut field, base) = (Field::default(), rng.usize(..13));
    for column in 0..10 {
        for height in 0..base + rng.usize(..5) {
            field.set(column, 19 - height, (rng.u8(..4) > 0 && column != height % 10).then_some(Style::Framed));
        }
    }
    field
}

/// A console in the last frame of an entry delay, after which `piece` spawns on `field` with this DAS charge.
fn before_spawn(conditions: Conditions, field: &Field, piece: Piece, charge: u8) -> Console {
    let Conditions { region, level, lines, double_speed_level, .. } = conditions;
    let scenario = Scenario {
        region,
        level,
        lines,
        score: Score(0),
        double_speed_level,
        field: Field::default(),
        piece: Piece::O,
        next: piece,
        later: Vec::new(),
    };
    let mut console = Console::from_scenario(&scenario, Setup { das: charge, ..Setup::after_menus(0) });
    while console.phase() != Phase::Idle {
        console.step(if console.phase() == Phase::Control { Pad::DOWN } else { Pad::NONE });
    }
    console.preset(field, Score(0), lines, level);
    console
}

/// Where the landing's inputs put the piece, and the charge that they leave.
fn replay(mut console: Console, routes: &Routes, landing: &Landing, hands: Hands) -> (Placement, u8) {
    let inputs = routes.inputs(landing);
    while console.phase() != Phase::Control {
        console.step(inputs.before_spawn);
    }
    if let Hands::Hz(rate) = hands {
        let taps: Vec<usize> = (0..inputs.frames.len()).filter(|&frame| inputs.frames[frame] != Pad::NONE).collect();
        let period = if console.region() == Region::Pal { 50.0 } else { 60.0 } / f32::from(rate);
        assert!(taps.windows(2).all(|pair| (pair[1] - pair[0]) as f32 >= period.floor()), "{taps:?} at {rate} Hz");
    }
    let mut pads = inputs.frames.into_iter();
    while console.phase() == Phase::Control {
        console.step(pads.next().unwrap_or_default());
    }
    (console.piece(), console.das())
}

#[test]
fn every_reachable_placement_is_reached_on_the_core_by_its_inputs() {
    let (mut rng, mut placements, mut tucks, mut spins) = (Rng::with_seed(1989), 0, 0, 0);
    for case in 0..600 {
        let (field, piece) = (random_field(&mut rng), rng.choice(Piece::ALL).unwrap());
        let conditions = Conditions {
            region: rng.choice(Region::ALL).unwrap(),
            level: Level(rng.choice([5, 9, 13, 18, 18, 19, 19, 29, 39]).unwrap()),
            lines: Lines(1),
            double_speed_level: rng.bool().then_some(Level(39)),
            ..Conditions::default()
        };
        let hands = if rng.u8(..3) == 0 { Hands::Das } else { Hands::Hz(rng.u8(Hands::RATES)) };
        let charge = rng.u8(..=if conditions.region == Region::Pal { 12 } else { 16 });
        let position = Position { stack: Stack::from(&field.shape()), piece, conditions, charge: Some(charge) };
        let (console, from_spawn) = (before_spawn(conditions, &field, piece, charge), Routes::new(&position, hands));
        let adjusted = rng.choice(from_spawn.landings()).map(|plan| {
            let adjusted = from_spawn.changing_at(plan, rng.u32(..30));
            assert!(adjusted.landing(plan.placement).is_some(), "case {case}: the plan itself stays open");
            adjusted
        });
        for routes in std::iter::once(&from_spawn).chain(&adjusted) {
            for landing in routes.landings() {
                let (placement, left) = replay(console.clone(), routes, landing, hands);
                assert_eq!(placement, landing.placement, "case {case}, {hands}: {:?}", routes.inputs(landing));
                assert!(hands != Hands::Das || left == landing.charge, "case {case}: {left} left by {landing:?}");
                placements += 1;
                tucks += usize::from(landing.tuck.is_some());
                spins += usize::from(landing.tuck.is_some_and(|tuck| tuck.is_spin));
            }
        }
    }
    assert!(placements > 10_000 && tucks > 500 && spins > 100, "{placements}, {tucks}, {spins}");
}

fn position(board: &str, piece: Piece, level: u8, charge: u8) -> Position {
    let stack = Stack::from(&Field::from_text(board).unwrap().shape());
    Position {
        stack,
        piece,
        conditions: Conditions { level: Level(level), ..Conditions::default() },
        charge: Some(charge),
    }
}

/// The tallest stack over which an upright I gets to the left wall.
fn tallest_cleared(level: u8, hands: Hands, charge: u8) -> Option<usize> {
    (1..=18).rev().find(|&height| {
        let routes = Routes::new(&position(&".1111111../".repeat(height), Piece::I, level, charge), hands);
        routes.landings().iter().any(|it| it.placement.cells().iter().all(|&(column, _)| column == 0))
    })
}

#[test]
fn the_left_wall_is_reached_over_the_heights_that_players_know() {
    let row = |level| [10, 12, 20, 30].map(|rate| tallest_cleared(level, Hands::Hz(rate), 0));
    assert_eq!(row(18), [10, 12, 14, 16].map(Some));
    assert_eq!(row(19), [6, 8, 12, 14].map(Some));
    assert_eq!(row(29), [None, None, Some(6), Some(10)]);
    // A full charge shifts like 10 Hz, and with none, five slow taps are the quickest way.
    assert_eq!([16, 0].map(|charge| tallest_cleared(18, Hands::Das, charge)), [Some(10), Some(8)]);
}

#[test]
fn a_tucks_window_is_the_frames_that_the_piece_spends_beside_the_gap() {
    let windows = [18, 19, 29].map(|level| {
        let routes = Routes::new(&position("1111....../111.......", Piece::I, level, 0), Hands::Hz(30));
        let under = routes.landings().iter().find(|it| it.placement.cells()[0] == (3, 19)).unwrap();
        under.tuck.unwrap().window
    });
    assert_eq!(windows, [3, 2, 1]);
}
