//! Detects whether frames are a game at all, and the signs that it is practice.

use crate::game::tetris::Frame;
use crate::game::{Millis, Repeats};
use crate::timeline::play::{PlayWatch, shows_first_piece};
use crate::timeline::{Event, Practice};

/// A console's reset scrambles its RAM for less time than this, which can look like a saved state.
const RESET: Millis = Millis(250);

#[derive(Clone, Debug, Default)]
pub(super) struct PracticeDetector {
    play: PlayWatch,
    /// The first piece has been seen, or it is too late for that.
    is_past_opening: bool,
    is_practice: bool,
    saved_state: Repeats<bool>,
}

impl PracticeDetector {
    pub fn observe(&mut self, frame: &Frame, events: &mut Vec<Event>) {
        if !self.play.is_played {
            self.play.observe(frame);
            events.extend(self.play.is_played.then_some(Event::Played));
        }
        if !self.is_past_opening {
            let is_first_piece = shows_first_piece(frame);
            self.is_past_opening = is_first_piece || frame.field.shape().count() > 4 || frame.pieces_counted() > 1;
            events.extend(is_first_piece.then_some(Event::FirstPiece));
        }
        if !self.is_practice {
            let practice = self.practice_in(frame);
            self.is_practice = practice.is_some();
            events.extend(practice.map(Event::Practice));
        }
    }

    fn practice_in(&mut self, frame: &Frame) -> Option<Practice> {
        self.saved_state.update(frame.is_from_saved_state, frame.time);
        let is_loaded = self.saved_state.value && (frame.time == Millis(0) || self.saved_state.has_lasted(RESET));
        let trainer = frame.gym_mode.filter(|mode| mode.is_trainer());
        trainer.map(Practice::Trainer).or(is_loaded.then_some(Practice::SavedState))
    }
}
