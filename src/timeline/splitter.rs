//! Cuts a sender's stream of frames into games, and puts each on a clock of its own.
//!
//! A game begins at once on its first screen. Any other screen may be a misread menu or the remains of the game
//! before, so its frames are held back until a piece is played.

use std::collections::VecDeque;

use super::play::{has_playable_board, has_starting_numbers, shows_first_piece, shows_play};
use crate::game::Millis;
use crate::game::tetris::{Frame, Lines, Score};

/// Senders' clocks wrap here, after 74.6 hours.
pub const CLOCK_WRAP: u32 = 1 << 28;

/// The longest that a sender may be away and still go on with its game.
pub const MAX_ABSENCE: Millis = Millis(60_000);
const BREAK: Millis = Millis(10_000);
/// Of the frames that wait for a piece to be played, only this many of the newest are kept.
const MAX_HELD: usize = 300;
/// A clock that stands through this many different pictures is stuck.
const STUCK_AFTER: u8 = 3;
/// With a stuck clock, a file's frames are taken to be this far apart, and a sender's at least half as far.
const USUAL_INTERVAL: Millis = Millis(33);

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
pub enum Split<F = Frame> {
    /// The first frame of a game, at time zero. Any game before it is over.
    Begin(F),
    Frame(F),
    /// The game has been left, and the next has not begun.
    End,
}

#[derive(Clone, Debug, Default)]
pub struct Splitter {
    game: Option<OpenGame>,
    /// The frames of one id that are not yet known to be a game, each with its arrival.
    held: VecDeque<(Stamped, Millis)>,
    /// An earlier game's result may be on air, and only a real game may replace it.
    follows_game: bool,
    has_seen_board: bool,
}

#[derive(Clone, Debug)]
struct OpenGame {
    id: Option<u16>,
    clock: u32,
    arrival: Millis,
    /// The latest frame, on the game's own clock.
    last: Frame,
    /// The different pictures since the sender's clock last moved.
    clock_stalls: u8,
    in_game: bool,
    has_scored: bool,
    /// The frames with a score, less those without. Below zero, the player hides the score.
    score_balance: i32,
}

impl OpenGame {
    /// Ids may be absent or used twice. A new game also shows as zeros and an empty board,
    /// straight after a menu, a top-out or a break in the clock.
    fn is_ended_by(&self, stamped: &Stamped, clock: u32) -> bool {
        let frame = &stamped.frame;
        let is_at_zero = frame.lines == Some(Lines(0)) && self.is_game_frame(frame) && has_starting_numbers(frame);
        let has_break = || !self.in_game || self.last.field.shape().reaches_top() || self.step_to(clock) > BREAK.0;
        self.id != stamped.game_id || (is_at_zero && self.has_scored && has_break() && frame.field.shape().count() <= 4)
    }

    /// In a game that shows its score, a frame without one is a menu or a bad picture.
    fn is_game_frame(&self, frame: &Frame) -> bool {
        frame.is_in_game() && (frame.score.is_some() || self.score_balance < 0)
    }

    fn step_to(&self, clock: u32) -> u32 {
        clock.wrapping_sub(self.clock) % CLOCK_WRAP
    }

    fn time_of(&mut self, stamped: &Stamped, clock: u32, arrival: Millis) -> Millis {
        let step = self.step_to(clock);
        if step > 0 || stamped.clock.is_none() {
            self.clock_stalls = 0;
        } else if !stamped.frame.looks_like(&self.last) {
            self.clock_stalls = self.clock_stalls.saturating_add(1);
        }
        let elapsed = if self.clock_stalls < STUCK_AFTER {
            // A step of more than half the range is a clock that went back.
            Millis(if step < CLOCK_WRAP / 2 { step } else { 0 })
        } else if arrival == Millis(0) {
            USUAL_INTERVAL
        } else {
            (arrival - self.arrival).max(Millis(USUAL_INTERVAL.0.div_ceil(2)))
        };
        self.last.time + elapsed
    }

    /// Returns the frame to pass on. One blank frame stands for a whole pause or menu.
    fn push(&mut self, stamped: &Stamped, arrival: Millis) -> Option<Frame> {
        let clock = clock_of(stamped, arrival);
        let time = self.time_of(stamped, clock, arrival);
        let frame = Frame { time, ..stamped.frame };
        let was_in_game = self.in_game;
        self.in_game = self.is_game_frame(&frame);
        self.clock = clock;
        self.arrival = arrival;
        self.last = frame;
        if !self.in_game {
            return was_in_game.then(|| Frame { time, ..Frame::default() });
        }
        self.has_scored |= frame.score > Some(Score(0)) || frame.lines > Some(Lines(0));
        self.score_balance = self.score_balance.saturating_add(if frame.score.is_some() { 1 } else { -1 });
        Some(frame)
    }
}

fn clock_of(stamped: &Stamped, arrival: Millis) -> u32 {
    stamped.clock.unwrap_or(arrival.0) % CLOCK_WRAP
}

impl Splitter {
    /// For a sender whose frames would replace a finished game on air.
    pub fn after_game() -> Self {
        Self { follows_game: true, ..Self::default() }
    }

    /// `arrival` stands in for the clock of a sender that has none. It is zero for the frames of a file.
    pub fn push(&mut self, stamped: Stamped, arrival: Millis, mut emit: impl FnMut(Split)) {
        let has_ended = self.game.take_if(|game| game.is_ended_by(&stamped, clock_of(&stamped, arrival))).is_some();
        if self.game.is_some() {
            return self.go_on(&stamped, arrival, &mut emit);
        }
        if self.hold(stamped, arrival) {
            self.begin(&mut emit);
        } else if has_ended {
            emit(Split::End);
        }
    }

    /// Whether `stamped`, from a sender that has reconnected, goes on with the open game.
    pub fn is_continued_by(&self, stamped: &Stamped) -> bool {
        let follows = |game: &OpenGame| {
            let is_soon = stamped.clock.is_some_and(|clock| game.step_to(clock) <= MAX_ABSENCE.0);
            let is_back_at_zero = game.has_scored && stamped.frame.score == Some(Score(0));
            let has_fewer_blocks = stamped.frame.field.shape().count() + 4 <= game.last.field.shape().count();
            let has_restarted = is_back_at_zero || (has_starting_numbers(&stamped.frame) && has_fewer_blocks);
            game.id.is_some() && game.id == stamped.game_id && is_soon && !has_restarted
        };
        self.game.as_ref().is_some_and(follows)
    }

    /// Adds a frame to those that are held, and returns true if they are now known to be a game.
    fn hold(&mut self, stamped: Stamped, arrival: Millis) -> bool {
        let frame = &stamped.frame;
        let previous = self.held.back().map(|(previous, _)| *previous).filter(|it| it.game_id == stamped.game_id);
        if previous.is_none() || !frame.is_in_game() {
            self.held.clear();
        }
        if !frame.is_in_game() || previous == Some(stamped) {
            return false;
        }
        // Until its first game, the emulator connector repeats leftover RAM under id 1 at time 0.
        let is_idle = |stamped: &Stamped| (stamped.game_id, stamped.clock) == (Some(1), Some(0));
        let is_start = self.is_start(frame) && (previous.is_some() || !is_idle(&stamped));
        let is_played = previous.is_some_and(|previous| shows_play(&previous.frame, frame));
        if is_start || is_played {
            // What came before the game's own screen is dropped.
            let has_same_numbers =
                |held: &Frame| held.lines == frame.lines && held.score.is_some() == frame.score.is_some();
            let is_same_screen = |held: &Frame| has_playable_board(held) && (is_played || has_same_numbers(held));
            let junk = self.held.iter().rposition(|(held, _)| !is_same_screen(&held.frame));
            self.held.drain(..junk.map_or(0, |last| last + 1).min(self.held.len() - usize::from(is_played)));
        } else if self.held.len() == MAX_HELD {
            self.held.pop_front();
        }
        self.held.push_back((stamped, arrival));
        is_start || is_played
    }

    /// Whether a game may begin on this frame alone.
    fn is_start(&self, frame: &Frame) -> bool {
        let is_boardless = !self.has_seen_board && frame.field.shape().is_empty();
        let is_first_screen = if has_starting_numbers(frame) {
            shows_first_piece(frame) || (is_boardless && frame.score.is_some())
        } else {
            frame.pieces_counted() == 1
        };
        // With nothing to replace, a sender that joins in mid-game is shown at once.
        let is_joining = !self.follows_game && frame.score.is_some();
        (is_first_screen || is_joining) && has_playable_board(frame)
    }

    fn begin(&mut self, emit: &mut impl FnMut(Split)) {
        let Some((first, arrival)) = self.held.pop_front() else { return };
        let mut game = OpenGame {
            id: first.game_id,
            clock: clock_of(&first, arrival),
            arrival,
            last: Frame { time: Millis(0), ..first.frame },
            clock_stalls: 0,
            in_game: true,
            has_scored: false,
            score_balance: if first.frame.score.is_some() { 0 } else { -1 },
        };
        game.push(&first, arrival);
        emit(Split::Begin(game.last));
        self.game = Some(game);
        self.follows_game = true;
        while let Some((stamped, arrival)) = self.held.pop_front() {
            self.go_on(&stamped, arrival, emit);
        }
    }

    fn go_on(&mut self, stamped: &Stamped, arrival: Millis, emit: &mut impl FnMut(Split)) {
        if let Some(frame) = self.game.as_mut().and_then(|game| game.push(stamped, arrival)) {
            self.has_seen_board = self.has_seen_board || !frame.field.shape().is_empty();
            emit(Split::Frame(frame));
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
    fn a_sender_that_comes_back_before_its_first_points_goes_on_with_its_game() {
        let stamped = |clock, score| {
            let (score, lines, level) = (Some(Score(score)), Some(Lines(0)), Some(Level(18)));
            Stamped { game_id: Some(2), clock: Some(clock), frame: Frame { score, lines, level, ..Frame::default() } }
        };
        let mut splitter = Splitter::default();
        splitter.push(stamped(100, 0), Millis(0), drop);
        assert!(splitter.is_continued_by(&stamped(900, 0)));
        splitter.push(stamped(900, 12), Millis(0), drop);
        assert!(!splitter.is_continued_by(&stamped(1500, 0)));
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
