//! Games of the built-in cores, laid out in RAM as the cartridges have them.

use std::sync::Arc;

use stackcast::eval::Bot;
use stackcast::game::flipull::stages::Stages;
use stackcast::game::flipull::{self, Course, Goal, pad_towards};
use stackcast::game::tetris::{Console, Frame, Level, Mode, Phase, Rules, Setup};
use stackcast::game::{Pad, Region};
use stackcast::view::Advice;

use super::cartridge::Ram;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rom {
    Cartridge,
    Gym,
}

fn put(ram: &mut Ram, address: usize, bytes: &[u8]) {
    ram[address..][..bytes.len()].copy_from_slice(bytes);
}

fn bcd(number: u32) -> u8 {
    (number / 10 % 10 * 16 + number % 10) as u8
}

pub fn menu(rom: Rom) -> Ram {
    let mut ram = [0; 0x800];
    match rom {
        Rom::Cartridge => put(&mut ram, 0x750, &[0x12, 0x34, 0x56, 0x78, 0x9A]),
        Rom::Gym => put(&mut ram, 0x75B, b"T-GYM"),
    }
    ram[0xC0] = 3;
    ram
}

/// A paused console shows no frame, so `shown` is the last that it did.
fn tetris_ram(rom: Rom, console: &Console, shown: &Frame, held: Pad) -> Ram {
    let (mut ram, piece, rules, (score, lines, level)) =
        (menu(rom), console.piece(), console.rules(), console.totals());
    let (phase, steps, covered) = match console.phase() {
        Phase::Control => (1, 0, 0),
        Phase::Lock => (2, 0, 0),
        Phase::Scan(_) => (3, 0, 0),
        Phase::Wipe(steps) => (4, steps, 0),
        Phase::Tally => (5, 0, 0),
        Phase::Goal => (6, 0, 0),
        Phase::Idle => (7, 0, 0),
        Phase::Spawn => (8, 0, 0),
        Phase::Curtain(ticks) => (10, 0, if rom == Rom::Gym { 0 } else { usize::from(ticks.saturating_sub(16)) }),
    };
    let id = if phase == 4 || covered > 0 { 19 } else { piece.orientation.id() };
    put(&mut ram, 0x40, &[piece.x as u8, piece.y as u8, id, 0, level.0, 0, console.das(), rules.start_level.0, phase]);
    put(&mut ram, 0x50, &[bcd(lines.0.into()), (lines.0 / 100) as u8, steps]);
    let delay: u32 = if console.region() == Region::Pal { 76 } else { 96 };
    let soft = (delay.saturating_sub(console.frames()) as u8).wrapping_neg();
    let (is_paused, is_b_type) = (!console.frame().is_in_game(), rules.mode == Mode::B);
    (ram[0xC0], ram[0xA7], ram[0xBD]) = (4, if is_paused { 7 } else { 2 }, 3);
    (ram[0xBF], ram[0xF7], ram[0x4E]) = (console.next().spawn().orientation.id(), held.0, soft);
    if rom == Rom::Gym {
        put(&mut ram, 0x08, &score.0.to_le_bytes());
        let seed = rules.seed.map_or(0, |seed| u32::from_str_radix(&seed.to_string(), 16).unwrap());
        put(&mut ram, 0x37, &seed.to_be_bytes()[1..]);
        (ram[0x600], ram[0x770]) = (if is_b_type { 6 } else { 2 * u8::from(seed != 0) }, rules.height);
        ram[0xBD] += u8::from(is_paused);
    } else {
        put(
            &mut ram,
            0x53,
            &[bcd(score.0), bcd(score.0 / 100), (score.0 / 100_000 * 16 + score.0 / 10_000 % 10) as u8],
        );
        (ram[0xC1], ram[0x59], ram[0x6E]) = (is_b_type.into(), rules.height, soft);
        ram[0xBD] *= u8::from(!is_paused);
    }
    let counts = shown.counts.map(|count| u32::from(count.unwrap())).map(|count| [bcd(count), bcd(count / 100)]);
    put(&mut ram, 0x3F0, counts.as_flattened());
    ram[0x400..][..200].fill(0xEF);
    console
        .board()
        .field()
        .blocks()
        .for_each(|(column, row, style)| ram[0x400 + row * 10 + column] = 0x7A + style as u8);
    ram[0x400..][..covered * 10].fill(0x4F);
    ram
}

pub fn console(region: Region, rules: Rules) -> Console {
    Console::new(region, Rules { start_level: Level(18), ..rules }, Setup::after_menus(21))
}

/// The bot plays for `frames` and until it has scored, with a pause early on, and then lets the game end. Gives the core's frames too.
pub fn tetris(rom: Rom, mut console: Console, frames: u32) -> (Vec<Ram>, Vec<Frame>) {
    let (mut bot, mut shown) = (Bot::default(), console.frame());
    let (mut rams, mut seen) = (vec![tetris_ram(rom, &console, &shown, Pad::NONE)], vec![shown]);
    while !console.is_finished() {
        let held = match console.frames() {
            60 | 70 => Pad::START,
            61..70 => Pad::NONE,
            frame if frame < frames || console.totals().0.0 == 0 => bot.pad(&console),
            _ => Pad::NONE,
        };
        console.step(held);
        seen.push(console.frame());
        shown = Some(console.frame()).filter(Frame::is_in_game).unwrap_or(shown);
        rams.push(tetris_ram(rom, &console, &shown, held));
    }
    (rams, seen)
}

pub fn between_menus(rom: Rom, game: &[Ram]) -> Vec<Ram> {
    [&[menu(rom); 3], game, &[menu(rom); 3]].concat()
}

pub const HAND_X: u8 = 0xC8;

/// In the second half of a throw, the blocks are gone but the pile has not yet settled.
fn flipull_ram(console: &flipull::Console) -> Ram {
    let (mut ram, frame) = ([0; 0x800], console.frame());
    put(&mut ram, 0, &console.machine().zero_page());
    if frame.phase == flipull::Phase::Waiting {
        return ram;
    }
    let (mut position, (done, length)) = (frame.position, frame.progress);
    let y = |row: flipull::Row| 0x10 + 0x10 * row.number();
    ram[0x302] = match frame.phase {
        flipull::Phase::Moving { from } if from < position.row => y(from) + done,
        flipull::Phase::Moving { from } => y(from) - done,
        _ => y(position.row),
    };
    let is_flying = matches!(frame.phase, flipull::Phase::Throwing | flipull::Phase::Bouncing);
    if let Some(throw) = frame.throw().filter(|_| done > length / 2) {
        throw.erased.iter().for_each(|&cell| position.pile.set(cell, None));
        position.held = throw.held;
    }
    ram[0x306] = HAND_X - if is_flying { 2 * done.min(length - done) } else { 0 };
    (ram[0x30F], ram[0x313], ram[0x31D]) = (position.held as u8, position.pile.count(), position.goal.target());
    if let Goal::Advance { throws } = position.goal {
        ram[0x370] = throws;
    }
    put(&mut ram, 0x400, &position.pile.to_bytes());
    put(&mut ram, 0x440, [position.layout.walls, position.layout.pipes].as_flattened());
    ram
}

/// `rows` chooses each throw, and ends the game with none. The game waits a little before each deal.
pub fn flipull(
    course: Course,
    mut rows: impl FnMut(&flipull::Frame) -> Option<flipull::Row>,
) -> (Vec<Ram>, Vec<flipull::Frame>) {
    let mut console = flipull::Console::new(Arc::clone(Stages::built_in()), course).unwrap();
    let (mut rams, mut frames, mut waited, mut row) = (Vec::new(), Vec::new(), 0, None);
    loop {
        let frame = console.frame();
        rams.push(flipull_ram(&console));
        frames.push(frame);
        waited = if frame.phase.awaits_deal() { waited + 1 } else { 0 };
        row = row.filter(|_| matches!(frame.phase, flipull::Phase::Ready | flipull::Phase::Moving { .. }));
        if frame.phase == flipull::Phase::Ready || waited == 20 {
            row = row.or_else(|| rows(&frame));
            if row.is_none() {
                return (rams, frames);
            }
        }
        console
            .step(if waited == 20 {
                Pad::A
            } else {
                row.filter(|_| waited == 0).map_or(Pad::NONE, |row| pad_towards(&frame, row))
            })
            .unwrap();
    }
}

/// The solver's throws, up to the end of `last_stage`, which counts from 0.
pub fn best_rows(last_stage: u8) -> impl FnMut(&flipull::Frame) -> Option<flipull::Row> {
    move |frame| match frame.phase {
        flipull::Phase::Ready => Advice::now(&frame.position).best()?.rows.first().copied(),
        flipull::Phase::Cleared if frame.stage == last_stage => None,
        _ => Some(frame.position.row),
    }
}
