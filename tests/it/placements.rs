//! The event that says where each piece was put.

use stackcast::game::tetris::{Level, Shape};
use stackcast::stats::Analysis;
use stackcast::timeline::{Event, Origin, PlacedPiece, Tracker};

use crate::support::DEMO;

/// The placements, and the number of spawns.
fn placements(origin: Origin) -> (Vec<PlacedPiece>, usize) {
    let (mut tracker, mut events) = (Tracker::new(origin), Vec::new());
    for frame in &DEMO.frames {
        tracker.push(frame, &mut events);
    }
    let placed = events.iter().filter_map(|event| if let Event::Placement(it) = event { Some(*it) } else { None });
    (placed.collect(), events.iter().filter(|event| matches!(event, Event::Spawn { .. })).count())
}

#[test]
fn playing_the_placements_again_clears_the_games_lines() {
    let (placed, spawns) = placements(Origin::Bot);
    assert!(spawns - placed.len() <= 2, "{} placements of {spawns} spawns", placed.len());
    let (mut stack, mut lines) = (Shape::default(), 0);
    for (index, placement) in placed.iter().enumerate() {
        assert_eq!(placement.stack, stack, "placement {index}");
        assert!(placed.get(index + 1).is_none_or(|following| following.piece() == placement.next));
        assert_eq!(placement.before.level == Level(18), lines < 130, "placement {index}");
        for (column, row) in placement.placement.cells().into_iter().filter(|&(_, row)| row >= 0) {
            stack.0[row as usize] |= 1 << column;
        }
        lines += stack.full_rows().count();
        stack = stack.collapsed(stack.full_rows());
    }
    assert_eq!(lines, Analysis::of(&DEMO).stats().totals.lines.0);
}

#[test]
fn a_source_that_may_misread_gives_no_other_placements() {
    let (exact, _) = placements(Origin::Bot);
    let (seen, _) = placements(Origin::Capture);
    assert!(seen.len() * 100 >= exact.len() * 95, "{} of {}", seen.len(), exact.len());
    assert!(seen.iter().all(|it| exact.iter().any(|known| (known.stack, known.placement) == (it.stack, it.placement))));
}
