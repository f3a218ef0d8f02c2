//! An MoB4 trace: a game's rules, pieces, draws and inputs as JSON, for checking the core against the real game.

use serde::{Deserialize, Serialize};

use super::MAX_FRAMES;
use crate::format::{FormatError, without_bom};
use crate::game::mob4::{
    Bag, Buttons, Class, Conditions, Console, Dealer, Dice, Difficulty, Ending, Event, Frame, Grade, Kind, Level,
    Medal, Mode, Rules, Switches, System, Ticks,
};
use crate::timeline::{Header, Origin, Recording};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    mode: Mode,
    rotation: System,
    #[serde(default)]
    options: OptionKeys,
    pieces: Option<String>,
    #[serde(default)]
    fakes: String,
    bag_draws: Option<Vec<u8>>,
    #[serde(default)]
    draws: Vec<u8>,
    /// Pairs of a number of frames and the buttons held in them.
    inputs: Vec<(u32, u8)>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OptionKeys {
    sonic: bool,
    reverse: bool,
    big_block: bool,
    max_gravity: bool,
    difficulty: Difficulty,
    stage: Option<u8>,
    qualified: Option<Class>,
    switches: Switches,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct TraceState {
    frame: Ticks,
    level: Level,
    lines: u32,
    grade: Grade,
    board: String,
    hold: String,
    next: String,
    time: Ticks,
    medal_counts: [u32; 5],
    #[serde(flatten)]
    heaven: Option<HeavenState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll_points: Option<u16>,
    #[serde(flatten)]
    activation: Option<ActivationState>,
}

#[derive(Clone, Debug, Serialize)]
struct HeavenState {
    parts: [u8; 4],
    points: u32,
}

#[derive(Clone, Debug, Serialize)]
struct ActivationState {
    clock: u16,
    deck: u8,
}

impl TraceState {
    fn of(console: &Console) -> Self {
        let (frame, rules) = (console.frame(), console.rules());
        let Frame { grading, cards, .. } = frame;
        Self {
            frame: frame.tick,
            level: frame.level,
            lines: frame.lines,
            grade: frame.grade(rules),
            board: frame.field.to_text(),
            hold: frame.hold.iter().map(|piece| piece.kind.letter()).collect(),
            next: frame.queue.iter().map(|piece| piece.kind.letter()).collect(),
            time: frame.clock,
            medal_counts: frame.medals.0,
            heaven: (rules.mode == Mode::Heaven)
                .then(|| HeavenState { parts: grading.parts(), points: grading.points }),
            roll_points: frame.roll.filter(|_| frame.level == Level::OMEGA).map(|roll| roll.points),
            activation: (rules.mode == Mode::Activation)
                .then(|| ActivationState { clock: cards.speed_clock, deck: cards.deck.size() }),
        }
    }
}

/// The state at the end of a frame with a lock.
#[derive(Clone, Debug, Serialize)]
struct Checkpoint {
    #[serde(flatten)]
    state: TraceState,
    piece: (char, i8, i8, u8),
    spin: bool,
}

#[derive(Clone, Debug, Serialize)]
struct PlayedCard {
    frame: Ticks,
    card: u8,
    board: String,
}

#[derive(Clone, Debug, Serialize)]
struct Final {
    #[serde(flatten)]
    state: TraceState,
    medals: [u8; 5],
    end: &'static str,
    #[serde(rename = "gradeName", skip_serializing_if = "Option::is_none")]
    grade_name: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Simulation {
    checkpoints: Vec<Checkpoint>,
    cards: Vec<PlayedCard>,
    #[serde(rename = "final")]
    last: Final,
}

#[derive(Clone, Debug)]
pub struct Trace {
    console: Console,
    inputs: Vec<(u32, u8)>,
}

fn invalid(cause: impl ToString) -> FormatError {
    FormatError::Mob4Trace(cause.to_string())
}

fn kinds(letters: &str, key: &str) -> Result<Vec<Kind>, FormatError> {
    let kinds = letters.chars().map(Kind::from_letter).collect::<Option<_>>();
    kinds.ok_or_else(|| invalid(format!("`{key}` may hold only the letters J, I, Z, L, O, T and S")))
}

impl Trace {
    /// Whether JSON has the keys of an MoB4 trace, as opposed to one of NES Tetris. It may still be invalid.
    pub fn is_meant(bytes: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct DistinguishingKeys {
            mode: Option<String>,
            rotation: Option<serde::de::IgnoredAny>,
        }
        serde_json::from_slice(without_bom(bytes)).is_ok_and(|DistinguishingKeys { mode, rotation }| {
            rotation.is_some() || mode.is_some_and(|mode| mode.parse::<Mode>().is_ok())
        })
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        let keys: Keys = serde_json::from_slice(without_bom(bytes)).map_err(invalid)?;
        let OptionKeys { sonic, reverse, big_block, max_gravity, difficulty, stage, qualified, switches } =
            keys.options;
        if keys.inputs.iter().map(|&(frames, _)| u64::from(frames)).sum::<u64>() >= MAX_FRAMES as u64 {
            return Err(FormatError::TooLong(MAX_FRAMES));
        }
        let stage = match stage {
            Some(stage @ 1..=Rules::STAGES) => stage,
            _ if keys.mode == Mode::Activation => return Err(invalid("`options.stage` must be 1 to 15")),
            _ => 1,
        };
        if qualified > Some(Class::MAX) {
            return Err(invalid("`options.qualified` must be 0 to 38, or null"));
        }
        let dealer = match (keys.pieces, keys.bag_draws) {
            (Some(pieces), _) => {
                let mut fakes = kinds(&keys.fakes, "fakes")?.into_iter();
                let pieces = kinds(&pieces, "pieces")?.into_iter().map(|kind| (kind, fakes.next().unwrap_or(kind)));
                Dealer::Scripted(pieces.collect(), 0)
            }
            (None, Some(draws)) => Dealer::Bag(Bag::new(Dice::scripted(&draws))),
            (None, None) => return Err(invalid("it has neither `pieces` nor `bagDraws`")),
        };
        let conditions = Conditions { big_block, max_gravity, difficulty, switches };
        let rules = Rules { mode: keys.mode, system: keys.rotation, sonic, reverse, conditions, stage, qualified };
        let trace = Self { console: Console::new(rules, dealer, Dice::scripted(&keys.draws)), inputs: keys.inputs };
        trace.check_supply().map(|()| trace)
    }

    /// A game that outlasts its pieces or draws would go on with made-up ones.
    fn check_supply(&self) -> Result<(), FormatError> {
        let mut console = self.console();
        for held in self.buttons() {
            console.step(held);
            if let Some(supply) = console.exhausted_supply() {
                return Err(invalid(format!("its {supply} run out in frame {}", console.frame().tick.0)));
            }
        }
        Ok(())
    }

    /// The game before its first frame.
    pub fn console(&self) -> Console {
        self.console.clone()
    }

    /// The buttons of each frame from frame 1.
    pub fn buttons(&self) -> impl Iterator<Item = Buttons> {
        self.inputs.iter().flat_map(|&(frames, buttons)| std::iter::repeat_n(Buttons(buttons), frames as usize))
    }

    /// Runs the inputs until they or the game end.
    pub fn simulate(&self) -> Simulation {
        let (mut console, mut checkpoints, mut cards) = (self.console(), Vec::new(), Vec::new());
        for held in self.buttons() {
            console.step(held);
            let frame = console.frame();
            match console.event() {
                Some(Event::Locked(placed)) => checkpoints.push(Checkpoint {
                    state: TraceState::of(&console),
                    piece: (placed.piece.kind.letter(), placed.x, placed.y, placed.turn),
                    spin: frame.last_lock.spin.is_some(),
                }),
                Some(Event::Played(card)) => {
                    cards.push(PlayedCard { frame: frame.tick, card: card.number(), board: frame.field.to_text() })
                }
                None => {}
            }
        }
        let (frame, rules) = (console.frame(), console.rules());
        let last = Final {
            state: TraceState::of(&console),
            medals: Medal::ALL.map(|medal| frame.medals.tier(medal)),
            end: match frame.ending() {
                Some(Ending::Cleared) => "cleared",
                Some(Ending::TopOut) => "topout",
                None => "running",
            },
            grade_name: frame.grade_name(rules).filter(|_| rules.mode == Mode::Heaven),
        };
        Simulation { checkpoints, cards, last }
    }

    pub fn recording(&self) -> Recording<Frame> {
        let mut buttons = self.buttons();
        Recording::played_mob4(Header { source: Origin::Trace, ..Header::default() }, self.console(), |_| {
            buttons.next()
        })
    }
}
