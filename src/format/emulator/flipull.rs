//! The RAM of Flipull, after TaoTao's map.

use super::Ram;
use crate::game::Pad;
use crate::game::flipull::rng::{GameRam, RngSnapshot, Start, ram};
use crate::game::flipull::stages::check_placement;
use crate::game::flipull::{Goal, Kind, Layout, MOVE_FRAMES, Pile, Problem, Row, Seed};
use crate::timeline::FlipullReading;

const PLAYER_Y: usize = 0x302;
const BLOCK_X: usize = 0x306;
const HELD: usize = 0x30F;
const TARGET: usize = 0x31D;
const THROWS: usize = 0x370;
const PILE: usize = 0x400;
const WALLS: usize = 0x440;
const PIPES: usize = 0x44C;

/// The player's y on row 1.
const TOP_Y: u8 = 0x20;
/// A move takes a frame for each pixel.
const ROW_HEIGHT: u8 = MOVE_FRAMES as u8;

/// None if a byte that it needs was not sent. `counter` is the address of the main loop's, if the script found it.
pub(super) fn read(bytes: &Ram, frame: u32, counter: Option<u16>) -> Option<FlipullReading> {
    let start = Start {
        zero_page: bytes.bytes(0)?,
        seed: Seed(u16::from_be_bytes(bytes.bytes(ram::RAND0.into())?)),
        counter_address: counter.unwrap_or(ram::COUNTER),
    };
    let passes = counter.map_or(Some(0), |address| bytes.byte(address.into()))?;
    let game = GameRam::read(&start.zero_page);
    let (throws, target) = (bytes.byte(THROWS)?, bytes.byte(TARGET)?);
    let goal = if game.advance { Goal::Advance { throws } } else { Goal::Normal { target } };
    let layout = Layout { walls: bytes.bytes(WALLS)?, pipes: bytes.bytes(PIPES)? };
    let depth = bytes.byte(PLAYER_Y)?.wrapping_sub(TOP_Y);
    let row = Row::new(depth / ROW_HEIGHT + 1);
    let is_possible = |pile: &Pile| {
        let has_wildcard = pile.blocks().any(|(_, kind)| kind == Kind::Wild);
        pile.count() > 0 && check_placement(&layout, pile).is_ok() && !(game.advance && has_wildcard)
    };
    let pile = Pile::from_bytes(&bytes.bytes(PILE)?).filter(is_possible);
    let held = Kind::from_number(bytes.byte(HELD)?);
    let position = pile.zip(held).zip(row).map(|((pile, held), row)| Problem { goal, layout, pile, held, row });
    let [pad, _]: [Pad; 2] = start.pads();
    Some(FlipullReading {
        rng: RngSnapshot { start, passes, frame },
        game,
        goal,
        position,
        below_row: depth % ROW_HEIGHT,
        block_x: bytes.byte(BLOCK_X)?,
        pad,
    })
}
