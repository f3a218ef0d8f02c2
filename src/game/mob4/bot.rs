//! A bot that plays for Jaftaws through the buttons, with twenty presses a second.
//!
//! It searches the places that shifts and kicks can reach, and judges stacks as the NES bot does.

use super::console::entering;
use super::weights::Weights;
use super::{Buttons, COLUMNS, Console, Field, Frame, Mode, Piece, Placed, Speed, kicks};
use crate::game::tetris::Shape;

/// Frames from one press to the next, where the lock delay allows it.
const PACE: u8 = 3;
const MAX_PRESSES: usize = 9;
/// The best places for this piece are tried again with the next one.
const SHORTLIST: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Bot {
    /// Where the active piece is going, and the number of locks before it.
    target: Option<(Placed, u32)>,
    rest: u8,
}

impl Bot {
    /// The buttons to hold in the console's next frame.
    pub fn buttons(&mut self, console: &Console) -> Buttons {
        let (frame, speed) = (console.frame(), console.speed());
        let Some(active) = frame.active.filter(|_| frame.cards.attack.is_none()) else { return Buttons::NONE };
        // From a row a frame, it lets the piece land and plays as at 20G.
        let search = LandingSearch { console, is_heavy: speed.gravity >= Speed::ROW };
        self.rest = self.rest.saturating_sub(1);
        if self.rest > 0 || (search.is_heavy && !frame.field.is_grounded(active.placed)) {
            return Buttons::NONE;
        }
        self.rest = PACE.min(active.allowance / 3).max(2);
        if frame.cards.is_lit() {
            return Buttons::FLIP;
        }
        let places = search.places(&frame.field, active.placed);
        let kept = self.target.filter(|&(_, locks)| locks == frame.locks);
        let way = match kept.and_then(|(target, _)| places.iter().find(|place| place.landing == target)) {
            Some(&way) => way,
            None => {
                let best = search.best(&places, frame.queue[0]);
                if best.map(|(merit, _)| merit) < search.merit_of_holding(frame, active.placed) {
                    return Buttons::HOLD;
                }
                let Some((_, way)) = best else { return Buttons::UP };
                way
            }
        };
        self.target = Some((way.landing, frame.locks));
        match way.first_press {
            Some(press) => press,
            None if console.rules().sonic && frame.field.is_grounded(active.placed) => Buttons::DOWN,
            None => Buttons::UP,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Landing {
    landing: Placed,
    /// None if the piece is already above it.
    first_press: Option<Buttons>,
}

struct LandingSearch<'a> {
    console: &'a Console,
    is_heavy: bool,
}

impl LandingSearch<'_> {
    fn after(&self, field: &Field, from: Placed, press: Buttons) -> Option<Placed> {
        let rules = self.console.rules();
        let step = if rules.conditions.big_block { 2 } else { 1 };
        let moved = match press {
            Buttons::LEFT => Some(from.moved(-step, 0)).filter(|&to| field.fits(to)),
            Buttons::RIGHT => Some(from.moved(step, 0)).filter(|&to| field.fits(to)),
            _ => {
                let by = self.console.turns(press, rules.reverse).next()?;
                kicks::offsets(from, by).map(|(x, y)| from.turned(by).moved(x, y)).find(|&to| field.fits(to))
            }
        };
        moved.map(|to| if self.is_heavy { field.dropped(to) } else { to })
    }

    /// Breadth first, so each place comes with a shortest way to it.
    fn places(&self, field: &Field, start: Placed) -> Vec<Landing> {
        let start = if self.is_heavy { field.dropped(start) } else { start };
        let mut seen = vec![(start, None, 0)];
        let mut next = 0;
        while let Some(&(from, first, presses)) = seen.get(next).filter(|&&(.., presses)| presses < MAX_PRESSES) {
            for press in [Buttons::LEFT, Buttons::RIGHT, Buttons::CW, Buttons::CCW, Buttons::FLIP] {
                let to = self.after(field, from, press).filter(|to| seen.iter().all(|(visited, ..)| visited != to));
                seen.extend(to.map(|to| (to, first.or(Some(press)), presses + 1)));
            }
            next += 1;
        }
        let mut places: Vec<Landing> = Vec::new();
        for (placed, first_press, _) in seen {
            let landing = field.dropped(placed);
            let is_same =
                |place: &Landing| landing.cells().all(|cell| place.landing.cells().any(|other| other == cell));
            if !places.iter().any(is_same) {
                places.push(Landing { landing, first_press });
            }
        }
        places
    }

    fn places_of_new(&self, field: &Field, piece: Piece, is_big: bool) -> Vec<Landing> {
        entering(field, Placed::spawn(piece, is_big), 0).map_or_else(Vec::new, |start| self.places(field, start))
    }

    /// The place whose best follow-up with `next` leaves the best stack.
    fn best(&self, places: &[Landing], next: Piece) -> Option<(i32, Landing)> {
        let (field, rules) = (&self.console.frame().field, self.console.rules());
        let weights = Weights::new(if rules.mode == Mode::Heaven { 3 } else { 2 }, field.height().into());
        let play = |mut field: Field, place: &Landing| {
            field.put(place.landing);
            let rows = field.full_rows();
            field.remove(rows);
            let reward = weights.clear(rows.count().min(4).into());
            (reward + weights.stack(&shape(&field)), reward, field)
        };
        let mut played: Vec<_> = places.iter().map(|place| (play(*field, place), *place)).collect();
        played.sort_by_key(|((merit, ..), _)| -merit);
        let followed = played.into_iter().take(SHORTLIST).map(|((_, reward, after), place)| {
            let follow_ups = self.places_of_new(&after, next, rules.conditions.big_block);
            (reward + follow_ups.iter().map(|place| play(after, place).0).max().unwrap_or(i32::MIN / 2), place)
        });
        followed.rev().max_by_key(|&(merit, _)| merit)
    }

    fn merit_of_holding(&self, frame: &Frame, active: Placed) -> Option<i32> {
        let (piece, next) = match frame.hold {
            _ if frame.is_hold_used => return None,
            Some(held) => (held, frame.queue[0]),
            None => (frame.queue[0], frame.queue[1]),
        };
        self.best(&self.places_of_new(&frame.field, piece, active.is_big), next).map(|(merit, _)| merit)
    }
}

/// The visible rows.
fn shape(field: &Field) -> Shape {
    Shape(std::array::from_fn(|index| match index as i8 + 1 {
        row if !field.is_row_empty(row) => {
            COLUMNS.fold(0, |bits, column| bits | u16::from(field.get(column, row).is_some()) << (column - 1))
        }
        _ => 0,
    }))
}
