//! A trace: a game's set-up and pad inputs as JSON, for checking the core against other programs.

use serde::{Deserialize, Serialize};

use super::{FormatError, without_bom};
use crate::game::tetris::{Console, Field, Level, Lines, Mode, Outcome, Phase, Rules, Score, Seed, Setup};
use crate::game::{Pad, Region};
use crate::timeline::{Header, Origin, Recording};

/// Nine hours.
const MAX_FRAMES: u64 = 2_000_000;

#[derive(Clone, Debug, Deserialize)]
struct Keys {
    region: Region,
    mode: Mode,
    start_level: Level,
    #[serde(default)]
    height: u8,
    rules: RuleKeys,
    setup: SetupKeys,
    #[serde(default)]
    preset: bool,
    #[serde(default)]
    initial: Initial,
    /// Pairs of a number of frames and the buttons held in them.
    inputs: Vec<(u32, u8)>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
struct RuleKeys {
    score_cap: bool,
    seed: Option<Seed>,
    double_speed_level: Option<Level>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
struct SetupKeys {
    rng: u16,
    spawn_count: u8,
}

/// The parts of frame 0 that do not follow from the set-up.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Initial {
    frame_counter: u32,
    held: u8,
    das: u8,
    score: Score,
    lines: Lines,
    level: Level,
    board: String,
}

/// The state in the frame that tallies a piece.
#[derive(Clone, Debug, Serialize)]
pub struct Checkpoint {
    frame: u32,
    lock_frame: u32,
    /// Pivot column, pivot row and orientation id.
    piece: (i8, i8, u8),
    score: Score,
    lines: Lines,
    level: Level,
    next: u8,
    rng: u16,
    board: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Final {
    frame: u32,
    score: Score,
    lines: Lines,
    level: Level,
    end: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct Simulation {
    checkpoints: Vec<Checkpoint>,
    #[serde(rename = "final")]
    last: Final,
}

#[derive(Clone, Debug)]
pub struct Trace {
    console: Console,
    inputs: Vec<(u32, u8)>,
}

impl Trace {
    pub fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        let invalid = |cause: &str| FormatError::Trace(cause.to_owned());
        if bytes.is_empty() {
            return Err(FormatError::Empty);
        }
        let keys: Keys = serde_json::from_slice(without_bom(bytes)).map_err(|error| invalid(&error.to_string()))?;
        let Keys { mode, start_level, height, initial, .. } = keys;
        let RuleKeys { score_cap, seed, double_speed_level } = keys.rules;
        if keys.inputs.iter().map(|&(frames, _)| u64::from(frames)).sum::<u64>() > MAX_FRAMES {
            return Err(FormatError::TooLong(MAX_FRAMES as usize));
        }
        if height > Rules::MAX_HEIGHT {
            return Err(invalid("`height` must be 0 to 5"));
        }
        let setup = Setup {
            rng: keys.setup.rng,
            spawn_count: keys.setup.spawn_count,
            frame_counter: initial.frame_counter as u8,
            held: Pad(initial.held),
            das: initial.das,
        };
        let mut console =
            Console::new(keys.region, Rules { mode, start_level, height, score_cap, seed, double_speed_level }, setup);
        if keys.preset {
            let board = Field::from_text(&initial.board)
                .ok_or_else(|| invalid("`initial.board` must be up to 20 rows of 10 cells"))?;
            console.preset(&board, initial.score, initial.lines, initial.level);
        }
        Ok(Self { console, inputs: keys.inputs })
    }

    /// The console in frame 0.
    pub fn console(&self) -> Console {
        self.console.clone()
    }

    /// The buttons of each frame from frame 1.
    pub fn pads(&self) -> impl Iterator<Item = Pad> {
        self.inputs.iter().flat_map(|&(frames, buttons)| std::iter::repeat_n(Pad(buttons), frames as usize))
    }

    /// Runs the inputs until they or the game end.
    pub fn simulate(&self) -> Simulation {
        let mut console = self.console();
        let mut checkpoints = Vec::new();
        let mut lock_frame = 0;
        for pad in self.pads() {
            let before = console.phase();
            console.step(pad);
            match console.phase() {
                Phase::Lock if before == Phase::Control => lock_frame = console.frames(),
                Phase::Goal if before != Phase::Goal => checkpoints.push(checkpoint(&console, lock_frame)),
                _ => {}
            }
            if console.outcome().is_some() {
                break;
            }
        }
        let (score, lines, level) = console.totals();
        let end = match console.outcome() {
            Some(Outcome::TopOut) => "topout",
            Some(Outcome::Won) => "goal",
            None => "inputs",
        };
        Simulation { checkpoints, last: Final { frame: console.frames(), score, lines, level, end } }
    }

    /// The game as a viewer sees it. After a top-out it runs on until the curtain is down.
    pub fn recording(&self) -> Recording {
        let mut pads = self.pads();
        let header = Header { source: Origin::Trace, ..Header::default() };
        Recording::played(header, self.console(), |console| pads.next().or(console.outcome().map(|_| Pad::NONE)))
    }
}

/// The trace of a game from its start. `pads` are the buttons of each frame from frame 1.
pub fn encode(region: Region, rules: Rules, setup: Setup, pads: &[Pad]) -> String {
    let inputs: Vec<(usize, u8)> = pads.chunk_by(|one, other| one == other).map(|run| (run.len(), run[0].0)).collect();
    let trace = serde_json::json!({
        "region": region,
        "mode": rules.mode,
        "start_level": rules.start_level,
        "height": rules.height,
        "rules": {"score_cap": rules.score_cap, "seed": rules.seed, "double_speed_level": rules.double_speed_level},
        "setup": {"rng": setup.rng, "spawn_count": setup.spawn_count},
        "initial": {"frame_counter": setup.frame_counter, "held": setup.held.0, "das": setup.das},
        "inputs": inputs,
    });
    format!("{trace}\n")
}

fn checkpoint(console: &Console, lock_frame: u32) -> Checkpoint {
    let ((score, lines, level), piece) = (console.totals(), console.piece());
    Checkpoint {
        frame: console.frames(),
        lock_frame,
        piece: (piece.x, piece.y, piece.orientation.id()),
        score,
        lines,
        level,
        next: console.next().spawn().orientation.id(),
        rng: console.rng(),
        board: console.board().field().to_text(),
    }
}
