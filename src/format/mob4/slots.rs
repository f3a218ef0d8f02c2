//! An MoB4 frame as a fixed list of numbers, called slots. A replay stores only the slots that change.
//!
//! The order in [`encode`] is the stored format.

use crate::format::bytes::{pack_flags, unpack_flags};
use crate::game::mob4::{
    Active, Attack, Buttons, Card, Cards, Colour, Deck, Ending, Field, Frame, Grading, Kind, Laser, Level, Lock,
    Medals, Phase, Piece, Placed, Roll, Rows, Standby, Step, System, Ticks,
};

pub const COUNT: usize = 55;
pub type Slots = [u32; COUNT];

const PHASES: [Phase; 4] = [Phase::Ready, Phase::Play, Phase::Over(Ending::TopOut), Phase::Over(Ending::Cleared)];

fn pack(bytes: [u8; 4]) -> u32 {
    u32::from_le_bytes(bytes)
}

/// 0 is no piece.
fn piece_byte(piece: Option<Piece>) -> u8 {
    piece.map_or(0, |piece| 1 + piece.kind as u8 + 7 * piece.disguise as u8 + 49 * piece.system as u8)
}

fn piece_of(byte: u8) -> Option<Piece> {
    let number = usize::from(byte.checked_sub(1)?);
    Some(Piece {
        kind: Kind::ALL[number % 7],
        disguise: Kind::ALL[number / 7 % 7],
        system: *System::ALL.get(number / 49)?,
    })
}

pub fn encode(frame: &Frame) -> Slots {
    let Frame { grading, cards, .. } = frame;
    let (active, attack) = (frame.active.unwrap_or_default(), cards.attack);
    let laser = attack.and_then(|attack| attack.laser);
    let Standby { endless, instant, block, discount, amulet, big } = cards.standby;
    let [first, second, third] = frame.queue.map(|piece| piece_byte(Some(piece)));
    let phase = PHASES.iter().position(|&phase| phase == frame.phase).unwrap_or(0) as u8;
    let deck = |from: usize| {
        cards.deck.0[from..from + 12].iter().rfold(0, |bits, &copies| bits << 2 | u32::from(copies.min(3)))
    };
    let numbers = [
        frame.tick.0,
        frame.clock.0,
        grading.segment_clock.0,
        grading.points,
        cards.speed_clock.into(),
        frame.roll.map_or(0, |roll| roll.left.0.saturating_add(1)),
        frame.held.0.into(),
        pack([active.timer, active.allowance, 0, 0]),
        pack([
            active.placed.y as u8,
            active.placed.x as u8,
            active.placed.turn,
            piece_byte(frame.active.map(|it| it.placed.piece)),
        ]),
        active.budget.map_or(0, |budget| u32::from(budget) + 1),
        pack([first, second, third, piece_byte(frame.hold)]),
        pack([pack_flags([frame.is_hold_used, active.placed.is_big, frame.is_partial]), phase, 0, 0]),
        frame.level.0.into(),
        frame.locks,
        frame.lines,
        pack([frame.last_lock.lines, frame.last_lock.spin.map_or(0, |kind| kind as u8 + 1), 0, 0]),
        u32::from(frame.combo) | u32::from(frame.chain) << 16,
        frame.clearing.0,
        pack(grading.parts()),
        pack([grading.spin_credit, grading.section_cools, grading.boosts, 0]),
        u32::from(frame.roll.map_or(0, |roll| roll.points)) | u32::from(grading.mark.0) << 16,
        pack([cards.counter as u8, endless, instant, pack_flags([block, discount, amulet, big])]),
        attack.map_or(0, |attack| pack([attack.frame, attack.step as u8, attack.card.number(), 0])),
        laser.map_or(0, |laser| pack([laser.column as u8, laser.mirror.number(), 0, 0])),
        laser.map_or(0, |laser| laser.choices),
        deck(0),
        deck(12),
    ];
    let mut all = numbers.into_iter().chain(frame.medals.0).chain(frame.field.0);
    std::array::from_fn(|_| all.next().unwrap_or(0))
}

pub fn decode(slots: &Slots) -> Option<Frame> {
    let (numbers, rest) = slots.split_first_chunk::<27>()?;
    let (&medals, rows) = rest.split_first_chunk()?;
    #[rustfmt::skip]
    let [
        tick, clock, segment_clock, points, speed_clock, roll_left, held, timers, place, budget, pieces, state, level, locks,
        lines, last_lock, runs, clearing, parts, section, marks, waiting, attack, laser, choices, low_cards, high_cards,
    ] = *numbers;
    let [timer, allowance, ..] = timers.to_le_bytes();
    let [y, x, turn, piece] = place.to_le_bytes();
    let [first, second, third, hold] = pieces.to_le_bytes().map(piece_of);
    let [state_bits, phase, ..] = state.to_le_bytes();
    let [is_hold_used, is_big, is_partial] = unpack_flags(state_bits);
    let [lock_lines, spin, ..] = last_lock.to_le_bytes();
    let [internal, segment_cools, tetris_cools, survival] = parts.to_le_bytes();
    let [spin_credit, section_cools, boosts, _] = section.to_le_bytes();
    let [counter, endless, instant, waiting] = waiting.to_le_bytes();
    let [block, discount, amulet, big] = unpack_flags(waiting);
    let [frame, step, card, _] = attack.to_le_bytes();
    let [column, mirror, ..] = laser.to_le_bytes();
    let step = *Step::ALL.get(usize::from(step))?;
    let laser = Colour::new(mirror).map(|mirror| Laser { column: column as i8, mirror, choices });
    let copies = |card: usize| ([low_cards, high_cards][card / 12] >> (card % 12 * 2) & 3) as u8;
    Some(Frame {
        tick: Ticks(tick),
        phase: *PHASES.get(usize::from(phase))?,
        is_partial,
        clock: Ticks(clock),
        level: Level(level.try_into().ok()?).min(Level::OMEGA),
        field: Field(rows.try_into().ok()?),
        clearing: Rows(clearing),
        active: piece_of(piece).map(|piece| Active {
            placed: Placed { piece, x: x as i8, y: y as i8, turn, is_big },
            allowance,
            timer,
            budget: budget.checked_sub(1).map(|budget| budget as u16),
        }),
        queue: [first?, second?, third?],
        hold,
        is_hold_used,
        held: Buttons(held as u8),
        locks,
        lines,
        last_lock: Lock { lines: lock_lines, spin: Kind::ALL.get(usize::from(spin.wrapping_sub(1))).copied() },
        combo: runs as u16,
        chain: (runs >> 16) as u16,
        medals: Medals(medals),
        roll: roll_left.checked_sub(1).map(|left| Roll { left: Ticks(left), points: marks as u16 }),
        grading: Grading {
            internal,
            points,
            segment_cools,
            tetris_cools,
            survival,
            boosts,
            segment_clock: Ticks(segment_clock),
            mark: Level((marks >> 16) as u16),
            section_cools,
            spin_credit,
        },
        cards: Cards {
            deck: Deck(std::array::from_fn(copies)),
            counter: counter as i8,
            speed_clock: speed_clock as u16,
            standby: Standby { endless, instant, block, discount, amulet, big },
            attack: Card::new(card).map(|card| Attack { card, step, frame, laser }),
        },
    })
}
