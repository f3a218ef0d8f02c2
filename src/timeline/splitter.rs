//! Cuts a sender's stream of frames into games, and puts each on a clock of its own.

use crate::game::Millis;
use crate::game::tetris::{Frame, Lines, Score};

/// Senders' clocks wrap here, after 74.6 hours.
pub const CLOCK_WRAP: u32 = 1 << 28;

/// The longest that a sender may be away and still go on with its game.
pub const MAX_ABSENCE: Millis = Millis(60_000);
const BREAK: Millis = Millis(10_000);

/// A frame as it was sent. Its own `time` means nothing yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamped {
    /// Opaque: any change is a new game.
    pub game_id: Option<u16>,
    /// Milliseconds since the sender started.
    pub clock: Option<u32>,
    pub frame: Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// The first frame of a game, at time zero. Any game before it is over.
    Begin(Frame),
    Frame(Frame),
    /// The game id changed, and the next game has not begun.
    End,
}

#[derive(Clone, Debug, Default)]
pub struct Splitter {
    game: Option<Open>,
    /// A frame that begins a game only if another one follows it under the same id.
    doubtful: Option<Stamped>,
}

#[derive(Clone, Debug)]
struct Open {
    id: Option<u16>,
    clock: u32,
    time: Millis,
    in_game: bool,
    has_scored: bool,
    reaches_top: bool,
}

impl Splitter {
    /// `arrival` stands in for the clock of a sender that has none.
    pub fn push(&mut self, stamped: Stamped, arrival: Millis, mut emit: impl FnMut(Split)) {
        // Until its first game, the emulator connector repeats leftover RAM under id 1 at time 0.
        let may_be_idle = self.game.is_none() && (stamped.game_id, stamped.clock) == (Some(1), Some(0));
        let is_new_id = self.game.as_ref().is_none_or(|game| game.id != stamped.game_id);
        match self.doubtful.take() {
            Some(first) if first.game_id == stamped.game_id && first != stamped => {
                self.accept(first, arrival, &mut emit)
            }
            _ if may_be_idle || (is_new_id && !stamped.frame.is_plausible()) => return self.doubtful = Some(stamped),
            _ => {}
        }
        self.accept(stamped, arrival, &mut emit);
    }

    /// Whether `stamped`, from a sender that has reconnected, goes on with the open game.
    pub fn is_continued_by(&self, stamped: &Stamped) -> bool {
        let follows = |game: &Open| {
            let step = stamped.clock.map(|clock| clock.wrapping_sub(game.clock) % CLOCK_WRAP);
            game.id.is_some() && game.id == stamped.game_id && step.is_some_and(|step| step <= MAX_ABSENCE.0)
        };
        self.game.as_ref().is_some_and(follows) && stamped.frame.score != Some(Score(0))
    }

    fn accept(&mut self, stamped: Stamped, arrival: Millis, emit: &mut impl FnMut(Split)) {
        let Stamped { game_id: id, clock, frame } = stamped;
        let clock = clock.unwrap_or(arrival.0) % CLOCK_WRAP;
        let in_game = frame.is_in_game();
        let at_zero = (frame.score, frame.lines) == (Some(Score(0)), Some(Lines(0)));
        // Ids may be absent or used twice. A new game also shows as zeros and an empty board,
        // straight after a menu, a top-out or a break in the clock.
        let is_over = |game: &mut Open| {
            let has_break = !game.in_game || game.reaches_top || clock.wrapping_sub(game.clock) % CLOCK_WRAP > BREAK.0;
            game.id != id || (at_zero && game.has_scored && has_break && frame.field.shape().count() <= 4)
        };
        if self.game.take_if(is_over).is_some() && !in_game {
            emit(Split::End);
        }
        match &mut self.game {
            Some(game) => {
                let step = clock.wrapping_sub(game.clock) % CLOCK_WRAP;
                // A step of more than half the range is a clock that went back.
                game.time = game.time + Millis(if step < CLOCK_WRAP / 2 { step } else { 0 });
                game.clock = clock;
                game.reaches_top = frame.field.shape().reaches_top();
                game.has_scored |= in_game && !at_zero;
                // One blank frame marks a whole pause or menu.
                if std::mem::replace(&mut game.in_game, in_game) || in_game {
                    emit(Split::Frame(Frame { time: game.time, ..if in_game { frame } else { Frame::default() } }));
                }
            }
            None if in_game => {
                self.game =
                    Some(Open { id, clock, time: Millis(0), in_game, has_scored: !at_zero, reaches_top: false });
                emit(Split::Begin(Frame { time: Millis(0), ..frame }));
            }
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tetris::Level;

    /// Frames as (game id, clock, score); gives `B`, `E` or the time for each output.
    fn split(frames: &[(Option<u16>, u32, Option<u32>)]) -> String {
        let mut splitter = Splitter::default();
        let mut seen = Vec::new();
        for &(game_id, clock, score) in frames {
            let frame =
                Frame { score: score.map(Score), lines: Some(Lines(0)), level: Some(Level(18)), ..Frame::default() };
            splitter.push(Stamped { game_id, clock: Some(clock), frame }, Millis(0), |split| {
                seen.push(match split {
                    Split::Begin(_) => "B".to_owned(),
                    Split::Frame(frame) => frame.time.0.to_string(),
                    Split::End => "E".to_owned(),
                });
            });
        }
        seen.join(" ")
    }

    #[test]
    fn the_connectors_idle_frame_is_no_game() {
        assert_eq!(split(&[(Some(1), 0, Some(7)), (Some(1), 0, Some(7)), (Some(2), 900, Some(0))]), "B");
        assert_eq!(split(&[(Some(1), 0, Some(0)), (Some(1), 51, Some(0))]), "B 51");
    }

    #[test]
    fn time_runs_on_through_a_wrap_and_never_back() {
        let frames = [CLOCK_WRAP - 10, 6, 2, 20].map(|clock| (Some(5), clock, Some(0)));
        assert_eq!(split(&frames), "B 16 16 34");
    }

    #[test]
    fn menus_start_no_game_and_a_pause_is_one_frame() {
        let (two, three) = (Some(2), Some(3));
        let frames = [
            (two, 0, None),
            (two, 10, Some(0)),
            (two, 20, None),
            (two, 30, None),
            (two, 40, Some(0)),
            (three, 50, None),
        ];
        assert_eq!(split(&frames), "B 10 30 E");
    }

    #[test]
    fn without_ids_a_game_begins_with_zeros_after_a_menu() {
        let frames = [(0, Some(0)), (10, Some(40)), (20, Some(0)), (30, None), (40, Some(0))];
        assert_eq!(split(&frames.map(|(clock, score)| (None, clock, score))), "B 10 20 30 B");
    }
}
