//! Tells frames in which a piece is played from those that only look like a game.
//!
//! A misread menu, an old curtain and the last picture of a finished game all have a score, lines and a level.
//! What they lack is a change that the rules explain.

use crate::game::tetris::{Clear, Frame, Lines, Score};

/// Stands where a reason for practice would, for frames in which no piece is played.
pub const NO_GAME: &str = "no game";

/// Whether the board could be that of a game in progress, as opposed to noise or a curtain.
pub(super) fn has_playable_board(frame: &Frame) -> bool {
    frame.is_plausible() && frame.field.shape().full_rows().count() <= 4
}

/// Whether the numbers are those that a game starts with. B-type counts its lines down from 25.
pub(super) fn has_starting_numbers(frame: &Frame) -> bool {
    frame.score.is_none_or(|score| score == Score(0)) && matches!(frame.lines, Some(Lines(0) | Lines::GOAL))
}

/// Whether the game's first piece is in: the counters say so, or else it is alone on the board.
pub(super) fn shows_first_piece(frame: &Frame) -> bool {
    match frame.pieces_counted() {
        0 => frame.field.shape().as_piece().is_some(),
        counted => counted == 1,
    }
}

/// Whether a piece was moved, dealt or scored between two frames that are in a game.
pub(super) fn shows_play(before: &Frame, after: &Frame) -> bool {
    if is_exact_clear(before, after) {
        return true;
    }
    let has_changed = piece_moved(before, after) || piece_dealt(before, after) || could_have_scored(before, after);
    has_changed && has_playable_board(before) && has_playable_board(after)
}

fn piece_moved(before: &Frame, after: &Frame) -> bool {
    let (old, new) = (before.field.shape(), after.field.shape());
    let stack = old.without(&old.without(&new)).stack();
    let piece = old.without(&stack).as_piece();
    old != new && piece.is_some() && piece == new.without(&stack).as_piece()
}

fn piece_dealt(before: &Frame, after: &Frame) -> bool {
    let mut changes = before.counts.iter().zip(&after.counts).filter(|(old, new)| old != new);
    let has_risen = matches!(changes.next(), Some((Some(old), Some(new))) if new.checked_sub(*old) == Some(1));
    has_risen && changes.next().is_none()
}

fn rows_cleared(before: &Frame, after: &Frame) -> u16 {
    before.lines.zip(after.lines).map_or(0, |(old, new)| old.0.abs_diff(new.0))
}

fn points_gained(before: &Frame, after: &Frame) -> Option<u32> {
    after.score?.0.checked_sub(before.score?.0)
}

fn is_exact_clear(before: &Frame, after: &Frame) -> bool {
    let clear = Clear::of_rows(rows_cleared(before, after));
    let (Some(clear), Some(level), Some(gain)) = (clear, after.level, points_gained(before, after)) else {
        return false;
    };
    gain.checked_sub(clear.points(level)).is_some_and(|drop| drop <= Score::MAX_DROP)
}

/// For a source with no board and no counters, whose frames may also be far apart.
fn could_have_scored(before: &Frame, after: &Frame) -> bool {
    let rows = u32::from(rows_cleared(before, after));
    if before.score == after.score && after.score.is_none_or(|score| score == Score::CAP) {
        return (1..=4).contains(&rows);
    }
    let most_per_row = Clear::Tetris.points(after.level.unwrap_or_default()) / 4;
    let most = most_per_row.saturating_mul(rows).saturating_add(Score::MAX_DROP);
    let least = (Clear::Single.base_points() * rows).max(1);
    let is_boardless = after.field.shape().is_empty();
    (rows > 0 || is_boardless) && points_gained(before, after).is_some_and(|gain| (least..=most).contains(&gain))
}

/// Watches one game's frames until a piece has been played.
#[derive(Clone, Debug, Default)]
pub(super) struct PlayWatch {
    previous: Option<Frame>,
    began_at_zero: bool,
    pub is_played: bool,
}

impl PlayWatch {
    pub fn observe(&mut self, frame: &Frame) {
        if self.is_played || !frame.is_in_game() {
            return;
        }
        match self.previous.replace(*frame) {
            None => self.began_at_zero = has_starting_numbers(frame),
            Some(before) => {
                // Points that last, in a game that was seen at zero, were played for while frames were lost.
                let has_scored = self.began_at_zero && frame.score > Some(Score(0)) && frame.score == before.score;
                self.is_played = has_scored || shows_play(&before, frame);
            }
        }
    }
}

/// Whether a piece is played anywhere in `frames`.
fn is_played(frames: &[Frame]) -> bool {
    let mut watch = PlayWatch::default();
    frames.iter().any(|frame| {
        watch.observe(frame);
        watch.is_played
    })
}

/// Leaves out the games in which no piece is played. If that is all of them they stay, so that a still can be looked at.
pub fn drop_unplayed<T>(games: &mut Vec<T>, frames: impl Fn(&T) -> &[Frame]) {
    if games.iter().any(|game| is_played(frames(game))) {
        games.retain(|game| is_played(frames(game)));
    }
}
