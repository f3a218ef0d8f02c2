//! The RAM of NES Tetris and of TetrisGYM, version 5 and later.

use super::Ram;
use crate::game::tetris::{
    COLUMNS, Field, Frame, GymMode, Level, Lines, Mode, Orientation, Piece, Placement, ROWS, Rules, Score, Seed, Style,
};
use crate::game::{Pad, Region};
use crate::timeline::{PlayState, TetrisReading};

const PIECE: usize = 0x40;
const LEVEL: usize = 0x44;
const DAS: usize = 0x46;
const START_LEVEL: usize = 0x47;
const PLAY_STATE: usize = 0x48;
const LINES: usize = 0x50;
const WIPE_STEP: usize = 0x52;
const GAME_STEP: usize = 0xA7;
const FRAME_COUNTER: usize = 0xB1;
const RENDER_MODE: usize = 0xBD;
const NEXT: usize = 0xBF;
const NEXT_HIDDEN: usize = 0xDF;
const HELD: usize = 0xF7;
const COUNTS: usize = 0x3F0;
const BOARD: usize = 0x400;

mod cartridge {
    pub const SCORE: usize = 0x53;
    pub const HEIGHT: usize = 0x59;
    pub const TYPE: usize = 0xC1;
}

mod gym {
    pub const SCORE: usize = 0x08;
    pub const SEED: usize = 0x37;
    pub const TYPE: usize = 0x600;
    pub const HEIGHT: usize = 0x770;
}

const EMPTY: u8 = 0xEF;
const CURTAIN: u8 = 0x4F;

/// Low byte first. A digit may pass 9, as the score's first does under a Game Genie code.
fn decimal(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |number, &byte| number * 100 + u32::from(byte >> 4) * 10 + u32::from(byte & 15))
}

fn orientation(id: u8) -> Option<Orientation> {
    Orientation::all().nth(id.into())
}

/// None if a byte that it needs was not sent.
pub(super) fn read(ram: &Ram, is_gym: bool, game_id: u32, region: Region) -> Option<TetrisReading> {
    let [x, y, id] = ram.bytes(PIECE)?;
    let piece = orientation(id).filter(|_| usize::from(x) < COLUMNS && usize::from(y) < ROWS);
    let [units, hundreds] = ram.bytes(LINES)?;
    let counts: [u8; 14] = ram.bytes(COUNTS)?;
    let score =
        if is_gym { u32::from_le_bytes(ram.bytes(gym::SCORE)?) } else { decimal(&ram.bytes::<3>(cartridge::SCORE)?) };
    let (lines, level) = (Lines(decimal(&[units]) as u16 + 100 * u16::from(hundreds)), Level(ram.byte(LEVEL)?));
    let is_next_shown = ram.byte(NEXT_HIDDEN)? != 1;
    let tiles: [u8; COLUMNS * ROWS] = ram.bytes(BOARD)?;
    let frame = Frame {
        score: Some(Score(score)),
        lines: Some(lines),
        level: Some(level),
        next: orientation(ram.byte(NEXT)?).map(Orientation::piece).filter(|_| is_next_shown),
        current: piece.map(Orientation::piece),
        counts: Piece::ALL.map(|piece| Some(decimal(&counts[2 * piece as usize..][..2]) as u16)),
        das: Some(ram.byte(DAS)?).filter(|&charge| charge <= Frame::FULL_CHARGE),
        pad: Some(Pad(ram.byte(HELD)?)),
        gym_mode: if is_gym { Some(GymMode::from_number(ram.byte(gym::TYPE)?)) } else { None },
        field: Field::from_cells(tiles.map(style)),
        ..Frame::default()
    };
    let render_mode = ram.byte(RENDER_MODE)?;
    let is_paused = if is_gym { render_mode == 4 } else { render_mode == 0 && ram.byte(GAME_STEP)? == 7 };
    let state = match ram.byte(PLAY_STATE)? {
        0 => PlayState::Leaving,
        _ if is_paused => PlayState::Paused,
        1 | 2 => PlayState::Falling,
        3 => PlayState::Clearing { steps: 0 },
        4 => PlayState::Clearing { steps: ram.byte(WIPE_STEP)? },
        6 => PlayState::Goal,
        10 => PlayState::Over { covered: tiles.chunks(COLUMNS).take_while(|row| row[0] == CURTAIN).count() },
        _ => PlayState::Between,
    };
    // A trainer may begin anywhere, and then its start level says nothing.
    let leads_here = |rules: &Rules| match rules.mode {
        Mode::A => rules.start_level.after(Lines(0), lines) == level,
        Mode::B => rules.start_level == level && rules.height <= Rules::MAX_HEIGHT,
    };
    Some(TetrisReading {
        game_id,
        region,
        rules: Some(rules(ram, &frame)?).filter(leads_here),
        state,
        frame_counter: u16::from_le_bytes(ram.bytes(FRAME_COUNTER)?),
        piece: piece.map(|orientation| Placement { x: x as i8, y: y as i8, orientation }),
        frame,
    })
}

fn style(tile: u8) -> Option<Style> {
    (tile != EMPTY).then(|| Style::from_number(tile.wrapping_sub(0x7A)).unwrap_or(Style::Framed))
}

/// The B-type height that a new game's garbage has. Versions of TetrisGYM keep the setting at different addresses.
fn garbage_height(field: &Field) -> u8 {
    Rules::GARBAGE_ROWS.partition_point(|&rows| rows < field.shape().height()) as u8
}

fn rules(ram: &Ram, frame: &Frame) -> Option<Rules> {
    let (is_b_type, height) = match frame.gym_mode {
        Some(mode) if frame.pieces_counted() == 1 => (mode == GymMode::BType, garbage_height(&frame.field)),
        Some(mode) => (mode == GymMode::BType, ram.byte(gym::HEIGHT)?),
        None => (ram.byte(cartridge::TYPE)? == 1, ram.byte(cartridge::HEIGHT)?),
    };
    let digits = ram.bytes::<3>(gym::SEED)?.map(|byte| format!("{byte:02X}"));
    Some(Rules {
        mode: if is_b_type { Mode::B } else { Mode::A },
        start_level: Level(ram.byte(START_LEVEL)?),
        height: if is_b_type { height } else { 0 },
        score_cap: frame.gym_mode.is_none(),
        seed: digits.concat().parse::<Seed>().ok().filter(|_| frame.gym_mode == Some(GymMode::Seed)),
        double_speed_level: None,
    })
}
