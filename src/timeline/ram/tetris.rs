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
    pub piece: Option<Placement>,
    /// Its field is the board in RAM.
    pub frame: Frame,
}

#[derive(Clone, Debug, Default)]
pub struct TetrisFollower {
    /// The latest reading of play, and the frame made of it.
    last: Option<(TetrisReading, Frame)>,
    /// The board with its full rows.
    locked: Field,
    /// How often a saved state has put the game back. Each time begins another game.
    rewinds: u32,
}

impl TetrisFollower {
    /// `reading` is none outside a game. The console has shown `frames` frames at the rate of `standard`.
    pub fn push(&mut self, reading: Option<&TetrisReading>, frames: u32, standard: Region) -> Stamped {
        let clock = Some((standard.duration_of(frames).as_millis() % u128::from(CLOCK_WRAP)) as u32);
        let Some(reading) = reading.filter(|reading| reading.state != PlayState::Leaving) else {
            // Games have odd ids, so this ends any that is open.
            self.last = None;
            return Stamped { game_id: Some(0), clock, frame: Frame::default() };
        };
        self.last.take_if(|(last, _)| last.game_id != reading.game_id);
        if self.last.take_if(|(last, _)| has_gone_back(last, reading)).is_some() {
            self.rewinds = self.rewinds.wrapping_add(1);
        }
        let frame = if reading.state == PlayState::Paused { Frame::default() } else { self.draw(reading) };
        Stamped { game_id: Some((reading.game_id.wrapping_add(self.rewinds) as u16) << 1 | 1), clock, frame }
    }

    fn draw(&mut self, reading: &TetrisReading) -> Frame {
        let (before, shown) = self.last.map(|(last, frame)| (last.state, frame)).unzip();
        // RAM forgets the piece as the curtain begins.
        let piece = reading.piece.or(self.last.and_then(|(last, _)| last.piece));
        let mut frame = reading.frame;
        frame.current = frame.current.or(shown.and_then(|shown| shown.current));
        frame.spawn_das = match (before, reading.state) {
            (None | Some(PlayState::Between), PlayState::Falling) => frame.das,
            _ => shown.and_then(|shown| shown.spawn_das),
        };
        match reading.state {
            PlayState::Falling => reading.piece.into_iter().for_each(|piece| frame.field.draw(piece)),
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
                piece.into_iter().for_each(|piece| frame.field.draw(piece));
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
    let dealt = |frame: &Frame| frame.counts.iter().flatten().map(|&count| u32::from(count)).sum::<u32>();
    let lost = dealt(&last.frame).saturating_sub(dealt(&reading.frame));
    lost > 0 && (lost < ROLLOVER || reading.frame.score < last.frame.score)
}
