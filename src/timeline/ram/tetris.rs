//! Draws the screen of NES Tetris from its RAM.
//!
//! The board in RAM is not the one on screen. It lacks the falling piece, and it has collapsed before the wipe begins.

use crate::game::Region;
use crate::game::tetris::{Field, Frame, Placement, ROWS, Rules, Shape};
use crate::timeline::{CLOCK_WRAP, Stamped};

/// The game's phases, as far as they differ on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayState {
    Falling,
    /// From the lock to the end of the wipe, of which `steps` are done.
    Clearing {
        steps: u8,
    },
    /// One frame, unless a B-type game is won. Its ending then plays in this phase.
    Goal,
    Between,
    /// The curtain has `covered` rows.
    Over {
        covered: usize,
    },
    Paused,
    Leaving,
}

/// NES Tetris at the end of one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TetrisReading {
    /// Changes with each new game.
    pub game_id: u32,
    pub region: Region,
    pub rules: Option<Rules>,
    pub state: PlayState,
    /// The game's own count of frames, which a saved state puts back or forward.
    pub frame_counter: u16,
    pub piece: Option<Placement>,
    /// Its field is the board in RAM.
    pub frame: Frame,
}

/// The script reports a menu every 30 frames, and no game deals a third piece within this many of one.
const MENU_GAP: u32 = 60;
/// The game's count of frames and the script's drift apart by less than this.
const MAX_DRIFT: u16 = 8;

#[derive(Clone, Debug, Default)]
pub struct TetrisFollower {
    /// The latest reading of play, and the frame made of it.
    last: Option<(TetrisReading, Frame)>,
    /// The latest reading of any kind, none for a menu, and the script's frame for it.
    heard: Option<(Option<TetrisReading>, u32)>,
    /// The id and the pieces of a game that the player has left. Its RAM looks like play for a frame or two more.
    left: Option<(u32, u32)>,
    /// The board with its full rows.
    locked: Field,
    /// How often a saved state has been loaded. Each time begins another game.
    loads: u32,
    is_from_saved_state: bool,
}

impl TetrisFollower {
    /// `reading` is none outside a game. The console has shown `frames` frames at the rate of `standard`.
    pub fn push(&mut self, reading: Option<&TetrisReading>, frames: u32, standard: Region) -> Stamped {
        let clock = Some((standard.duration_of(frames).as_millis() % u128::from(CLOCK_WRAP)) as u32);
        let heard = self.heard.replace((reading.copied(), frames));
        let key = reading.map(|reading| (reading.game_id, reading.frame.pieces_counted()));
        if reading.is_none_or(|reading| reading.state == PlayState::Leaving) {
            self.left = key;
        }
        let Some(reading) = reading.filter(|_| key != self.left) else {
            // Games have odd ids, so this ends any that is open.
            self.last = None;
            return Stamped { game_id: Some(0), clock, frame: Frame::default() };
        };
        self.left = None;
        if let Some((before, at)) = heard {
            self.watch_for_saved_state(before.as_ref(), reading, frames.wrapping_sub(at));
        }
        let frame = if reading.state == PlayState::Paused { Frame::default() } else { self.draw(reading) };
        Stamped { game_id: Some((reading.game_id.wrapping_add(self.loads) as u16) << 1 | 1), clock, frame }
    }

    /// `before` is the reading of `elapsed` frames ago, or none for a menu.
    fn watch_for_saved_state(&mut self, before: Option<&TetrisReading>, reading: &TetrisReading, elapsed: u32) {
        match before.filter(|before| before.game_id == reading.game_id) {
            None => {
                self.last = None;
                self.is_from_saved_state = elapsed <= MENU_GAP && reading.frame.pieces_counted() > 2;
            }
            Some(before) if has_gone_back(before, reading) || has_skipped_time(before, reading, elapsed) => {
                self.last = None;
                self.loads = self.loads.wrapping_add(1);
                self.is_from_saved_state = true;
            }
            Some(before) => self.is_from_saved_state |= has_other_board(before, reading),
        }
    }

    fn draw(&mut self, reading: &TetrisReading) -> Frame {
        let (before, shown) = self.last.map(|(last, frame)| (last.state, frame)).unzip();
        // RAM forgets the piece as the curtain begins.
        let piece = reading.piece.or(self.last.and_then(|(last, _)| last.piece));
        let mut frame = Frame { is_from_saved_state: self.is_from_saved_state, ..reading.frame };
        frame.current = frame.current.or(shown.and_then(|shown| shown.current));
        frame.spawn_das = match (before, reading.state) {
            (None | Some(PlayState::Between), PlayState::Falling) => frame.das,
            _ => shown.and_then(|shown| shown.spawn_das),
        };
        match reading.state {
            PlayState::Falling => {
                if let Some(piece) = reading.piece {
                    frame.field.draw(piece);
                }
            }
            PlayState::Clearing { steps } => {
                if !matches!(before, Some(PlayState::Clearing { .. })) {
                    self.locked = frame.field;
                }
                frame.field = self.locked.wiped(steps);
            }
            PlayState::Goal if before == Some(PlayState::Goal) => {
                frame = Frame { pad: frame.pad, ..shown.unwrap_or(frame) }
            }
            PlayState::Over { covered } => {
                if let Some(piece) = piece {
                    frame.field.draw(piece);
                }
                (0..covered.min(ROWS)).for_each(|row| frame.field.set_row_bits(row, Shape::FULL_ROW, 0));
            }
            _ => {}
        }
        self.last = Some((TetrisReading { piece, ..*reading }, frame));
        frame
    }
}

/// Whether fewer pieces have been dealt than before, other than by a counter rolling over.
fn has_gone_back(last: &TetrisReading, reading: &TetrisReading) -> bool {
    /// Less than a counter loses when it rolls over.
    const ROLLOVER: u32 = 900;
    let lost = last.frame.pieces_counted().saturating_sub(reading.frame.pieces_counted());
    lost > 0 && (lost < ROLLOVER || reading.frame.score < last.frame.score)
}

/// Whether the game's count of frames has jumped in play. It stands still while the console resets.
fn has_skipped_time(last: &TetrisReading, reading: &TetrisReading, elapsed: u32) -> bool {
    let counted = reading.frame_counter.wrapping_sub(last.frame_counter);
    let is_in_play = !matches!(reading.state, PlayState::Goal | PlayState::Over { .. });
    is_in_play && counted != 0 && counted.abs_diff(elapsed as u16) > MAX_DRIFT
}

/// TetrisGYM's own save slots and its block tool change the board under a piece, and nothing else.
fn has_other_board(last: &TetrisReading, reading: &TetrisReading) -> bool {
    let is_falling = |reading: &TetrisReading| matches!(reading.state, PlayState::Falling | PlayState::Paused);
    let is_same_piece = is_falling(last) && is_falling(reading) && last.frame.counts == reading.frame.counts;
    let (old, new) = (last.frame.field.shape(), reading.frame.field.shape());
    let locked = if last.state == reading.state && reading.state == PlayState::Paused { 0 } else { 4 };
    reading.frame.gym_mode.is_some()
        && is_same_piece
        && (old.without(&new).count() > 0 || new.without(&old).count() > locked)
}
