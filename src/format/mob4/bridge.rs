//! The bridge to the real game: the line of JSON that its script sends each frame.
//!
//! The keys are the game's own globals. A list counts from 0, nil is null, and infinity is −1.

use serde::Deserialize;

use crate::format::bytes::pack_flags;
use crate::game::mob4::{
    Active, Attack, Buttons, COLUMNS, Card, Cards, Class, Colour, Conditions, Deck, Difficulty, Exam, Field, Frame,
    Grading, Kind, Level, Lock, Medals, Mode, Piece, Placed, Roll, Rules, Standby, Step, Switches, System, TOP, Ticks,
};
use crate::timeline::{Mob4Reading, Mob4Screen};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    pub secret: String,
    /// The name of the game's player file.
    pub player: Option<String>,
    /// That file's exam, for the chosen rotation system and cheats. Scripts of earlier releases do not send it.
    pub exam: Option<Exam>,
    /// None in the menus.
    pub reading: Option<Mob4Reading>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Head {
    game_state: String,
    #[serde(default)]
    secret: String,
}

/// The chosen player file, and its exam. It is sent in the menus too.
#[derive(Default, Deserialize)]
struct PlayerGlobals {
    savefile: Option<String>,
    qualify: Option<Class>,
    precedent: Option<Class>,
    lastfive: Option<Vec<Class>>,
}

impl PlayerGlobals {
    fn exam(&self) -> Option<Exam> {
        // The game empties the series with its fifth result.
        let series = self.lastfive.as_ref()?.iter().take(Exam::SERIES - 1);
        Some(Exam {
            qualified: self.qualify?.min(Class::MAX),
            precedent: self.precedent.map(|class| class.min(Class::MAX)),
            series: series.map(|&class| class.min(Class::MAX)).collect(),
        })
    }
}

/// Any global can be nil before its first use.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Globals {
    seq: u64,
    game_id: Option<u64>,
    mode: usize,
    rotationrule: usize,
    cheat: Cheat,
    #[serde(flatten)]
    file: PlayerGlobals,
    save: Option<SaveGlobals>,
    grid: [[u8; 23]; 10],
    current_block: Option<BlockGlobals>,
    queue: [u8; 3],
    fakequeue: Option<[u8; 3]>,
    holdblock: Option<u8>,
    fakeholdblock: Option<u8>,
    held: Option<bool>,
    holdinp: Option<Inputs>,
    #[serde(rename = "ARE")]
    entry_wait: Option<i32>,
    cleared_lines: Option<Vec<i8>>,
    level: u16,
    timer: i32,
    spin: Option<usize>,
    combo: Option<u16>,
    chain: Option<u16>,
    internalrank: Option<u8>,
    internalscore: Option<f64>,
    speedrank: Option<u8>,
    skillrank: Option<u8>,
    survivalrank: Option<u8>,
    speedup: Option<u8>,
    stime: Option<u32>,
    segment_threshold: Option<u16>,
    section_jaftaw: Option<u32>,
    semi_jaftaw: Option<f64>,
    rolltimer: Option<i32>,
    roll_lines: Option<u16>,
    skl_count: Option<u32>,
    spn_count: Option<u32>,
    rfx_count: Option<u32>,
    cmb_count: Option<u32>,
    chn_count: Option<u32>,
    activationstage: Option<u8>,
    activationtimer: Option<u32>,
    cardtimer: Option<i32>,
    deck: Option<Vec<u8>>,
    lastcard: Option<u8>,
    cardframes: Option<u8>,
    cardstandby: Option<StandbyGlobals>,
}

#[derive(Deserialize)]
struct Cheat {
    bigblock: Option<bool>,
    maxspeed: Option<bool>,
    difficulty: usize,
}

#[derive(Deserialize)]
struct SaveGlobals {
    conf: Conf,
}

#[derive(Deserialize)]
struct Conf {
    sonic: Vec<Option<bool>>,
    reverse: Vec<Option<bool>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct BlockGlobals {
    block: u8,
    fakeblock: Option<u8>,
    x: i8,
    y: i8,
    rotation: u8,
    lock_delay: i32,
    max_lock_delay: u8,
    reset_frames: i32,
}

#[derive(Deserialize)]
struct Inputs {
    game: std::collections::HashMap<String, Option<bool>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct StandbyGlobals {
    infinite: Option<u8>,
    instant: Option<u8>,
    block: Option<bool>,
    thirteen: Option<bool>,
    amulet: Option<bool>,
    big: Option<bool>,
}

/// None for a malformed line.
pub fn decode(line: &[u8]) -> Option<Message> {
    // A player's name may be in any encoding.
    let line = String::from_utf8_lossy(line);
    let Head { game_state, secret } = serde_json::from_str(&line).ok()?;
    let (screen, step) = match game_state.as_str() {
        "StartGame" => (Mob4Screen::Ready, None),
        "InGame" => (Mob4Screen::Play, None),
        "DrawCard" => (Mob4Screen::Play, Some(Step::Reveal)),
        "Amulet" => (Mob4Screen::Play, Some(Step::Amulet)),
        "Activate" => (Mob4Screen::Play, Some(Step::Effect)),
        "Roll" => (Mob4Screen::Roll, None),
        "Paused" => (Mob4Screen::Paused, None),
        "Curtain" | "EndGame" => (Mob4Screen::Over, None),
        _ => {
            let file: PlayerGlobals = serde_json::from_str(&line).unwrap_or_default();
            return Some(Message { secret, exam: file.exam(), player: file.savefile, reading: None });
        }
    };
    let globals: Globals = serde_json::from_str(&line).ok()?;
    let rules = globals.rules()?;
    let reading = Mob4Reading {
        seq: globals.seq,
        game_id: globals.game_id,
        screen,
        rules,
        frame: globals.frame(rules.mode, screen, step)?,
        roll: Roll {
            left: Ticks(globals.rolltimer.map_or(u32::MAX, |left| left.max(0) as u32)),
            points: globals.roll_lines.unwrap_or(0),
        },
        entry_wait: globals.entry_wait.unwrap_or(0),
    };
    Some(Message { secret, exam: globals.file.exam(), player: globals.file.savefile, reading: Some(reading) })
}

/// A piece id counts the types, then the big ones, for each rotation system in turn.
fn piece(id: u8, disguise: Option<u8>) -> Option<(Piece, bool)> {
    let (id, disguise) = (usize::from(id.checked_sub(1)?), usize::from(disguise.unwrap_or(id).checked_sub(1)?));
    let piece =
        Piece { kind: Kind::ALL[id % 7], disguise: Kind::ALL[disguise % 7], system: *System::ALL.get(id / 14)? };
    Some((piece, id % 14 >= 7))
}

impl Globals {
    fn rules(&self) -> Option<Rules> {
        let (mode, system) = (*Mode::ALL.get(self.mode.checked_sub(1)?)?, self.rotationrule.checked_sub(1)?);
        let option = |list: fn(&Conf) -> &[Option<bool>]| {
            self.save.as_ref().is_some_and(|save| list(&save.conf).get(system) == Some(&Some(true)))
        };
        Some(Rules {
            mode,
            system: *System::ALL.get(system)?,
            sonic: option(|conf| &conf.sonic),
            reverse: option(|conf| &conf.reverse),
            conditions: Conditions {
                big_block: self.cheat.bigblock == Some(true),
                max_gravity: self.cheat.maxspeed == Some(true),
                difficulty: Difficulty::ALL.into_iter().nth_back(self.cheat.difficulty)?,
                switches: Switches::V1_5,
            },
            stage: self.activationstage.filter(|_| mode == Mode::Activation).unwrap_or(1).clamp(1, Rules::STAGES),
            qualified: self.file.savefile.as_ref().map(|_| self.file.qualify.unwrap_or_default().min(Class::MAX)),
        })
    }

    fn frame(&self, mode: Mode, screen: Mob4Screen, step: Option<Step>) -> Option<Frame> {
        let mut field = Field::default();
        for (column, cells) in COLUMNS.zip(self.grid) {
            for (row, cell) in (TOP..).zip(cells).filter(|&(_, cell)| cell != 0) {
                field.set(column, row, Some(Colour::new(cell)?));
            }
        }
        let queued = |index: usize| Some(piece(self.queue[index], self.fakequeue.map(|fakes| fakes[index]))?.0);
        let is_held = |name: &str| self.holdinp.as_ref().is_some_and(|held| held.game.get(name) == Some(&Some(true)));
        let names = ["ccw", "cw", "dbl", "hold", "up", "down", "left", "right"];
        let counts = [self.skl_count, self.spn_count, self.rfx_count, self.cmb_count, self.chn_count];
        Some(Frame {
            clock: Ticks(if screen == Mob4Screen::Ready { 0 } else { self.timer.try_into().ok()? }),
            level: Some(Level(self.level)).filter(|&level| level <= Level::OMEGA)?,
            field,
            clearing: self.cleared_lines.iter().flatten().copied().collect(),
            active: match &self.current_block {
                Some(block) if screen != Mob4Screen::Ready => Some(block.active()?).filter(|it| field.fits(it.placed)),
                _ => None,
            },
            queue: [queued(0)?, queued(1)?, queued(2)?],
            hold: match self.holdblock {
                Some(id) => Some(piece(id, self.fakeholdblock)?.0),
                None => None,
            },
            is_hold_used: self.held == Some(true),
            held: Buttons(pack_flags(names.map(is_held))),
            last_lock: Lock { lines: 0, spin: self.spin.and_then(|kind| Kind::ALL.get(kind.checked_sub(1)?).copied()) },
            combo: self.combo.unwrap_or(0),
            chain: self.chain.unwrap_or(0),
            medals: Medals(counts.map(|count| count.unwrap_or(0))),
            grading: if mode == Mode::Heaven { self.grading() } else { Grading::default() },
            cards: if mode == Mode::Activation { self.cards(step)? } else { Cards::default() },
            ..Frame::default()
        })
    }

    fn grading(&self) -> Grading {
        let part = |value: Option<u8>| value.unwrap_or(0).min(Grading::PART_MAX);
        Grading {
            internal: part(self.internalrank),
            points: self.internalscore.unwrap_or(0.0) as u32,
            segment_cools: part(self.speedrank),
            tetris_cools: part(self.skillrank),
            survival: part(self.survivalrank),
            boosts: part(self.speedup),
            segment_clock: Ticks(self.stime.unwrap_or(0)),
            mark: self.segment_threshold.map_or(Grading::default().mark, Level),
            section_cools: self.section_jaftaw.unwrap_or(0).min(3) as u8,
            spin_credit: self.semi_jaftaw.unwrap_or(0.0) as u8,
        }
    }

    fn cards(&self, step: Option<Step>) -> Option<Cards> {
        let mut deck = Deck::default();
        for &card in self.deck.iter().flatten() {
            let copies = deck.0.get_mut(usize::from(card.checked_sub(1)?))?;
            *copies = (*copies + 1).min(Deck::COPIES);
        }
        let waiting = self.cardstandby.unwrap_or_default();
        let frames = self.cardframes.unwrap_or(0);
        Some(Cards {
            deck,
            counter: self.cardtimer.unwrap_or(0).clamp(-99, 99) as i8,
            speed_clock: self.activationtimer.unwrap_or(0).min(Cards::MAX_SPEED_CLOCK.into()) as u16,
            standby: Standby {
                endless: waiting.infinite.unwrap_or(0),
                instant: waiting.instant.unwrap_or(0),
                block: waiting.block == Some(true),
                discount: waiting.thirteen == Some(true),
                amulet: waiting.amulet == Some(true),
                big: waiting.big == Some(true),
            },
            attack: step.zip(self.lastcard.and_then(Card::new)).map(|(step, card)| {
                let before = if step == Step::Reveal { 0 } else { Step::Reveal.length() };
                Attack { card, step, frame: frames.saturating_sub(before).min(step.length()), laser: None }
            }),
        })
    }
}

impl BlockGlobals {
    fn active(&self) -> Option<Active> {
        let (piece, is_big) = piece(self.block, self.fakeblock)?;
        Some(Active {
            placed: Placed { piece, x: self.x, y: self.y, turn: self.rotation % 4, is_big },
            allowance: self.max_lock_delay,
            timer: self.lock_delay.clamp(0, self.max_lock_delay.into()) as u8,
            budget: self.reset_frames.try_into().ok(),
        })
    }
}
