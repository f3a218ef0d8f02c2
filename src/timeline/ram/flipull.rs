//! Follows the real Flipull: cuts its readings into runs, and each run into stages.
//!
//! No source says where the game keeps its screen or its phase. So a stage is known by its pile, and
//! [`Stage`] works out the rest from the rules.

use super::flipull_stage::Stage;
use crate::game::flipull::rng::{GameRam, RngSnapshot};
use crate::game::flipull::{Frame, Goal, Kind, Layout, Phase, Pile, Problem, RngState, Row};
use crate::game::{Millis, Pad, Region};
use crate::timeline::Split;

/// A deal is taken once RAM has held it this long, in case its parts are written in turn. The game accepts
/// the first move two frames later.
const DEAL_FRAMES: u32 = 4;
/// Any other position that the rules do not explain is taken once it has stood this long.
const SETTLE_FRAMES: u32 = 12;
/// A stage in play has been left when RAM holds no position for this long.
const LEAVE_FRAMES: u32 = 180;
/// After a longer gap between readings, the run is not taken up again.
const MAX_GAP: u32 = 3600;

/// Flipull at the end of one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlipullReading {
    pub rng: RngSnapshot,
    pub game: GameRam,
    pub goal: Goal,
    /// None outside a stage, and while blocks hang in the air. Between two rows, it has the upper one.
    pub position: Option<Problem>,
    /// Pixels from that row down to the player.
    pub below_row: u8,
    /// Of the held block, which falls as it flies.
    pub block_x: u8,
    pub pad: Pad,
}

impl FlipullReading {
    /// All that stands still between throws, wherever the player is.
    fn still_life(&self) -> Option<Problem> {
        self.position.map(|position| Problem { row: Row::FLOOR, ..position })
    }

    /// The position, if it is a pile as the game deals them: a whole rectangle of a size that stages have.
    fn deal(&self) -> Option<Problem> {
        let position = self.position?;
        let (width, height) = position.pile.blocks().fold((0, 0), |(width, height), (cell, _)| {
            (width.max(cell.column + 1), height.max(Row::FLOOR.number() + 1 - cell.row.number()))
        });
        let is_dealt_size =
            matches!((width, height), (5, 5 | 6) | (6, 6)) || (self.game.advance && (width, height) == (4, 4));
        (is_dealt_size && position.pile.count() == width * height).then_some(position)
    }

    /// A frame before any stage, with this reading's numbers.
    pub fn blank(&self) -> Frame {
        let (layout, pile) = (Layout::default(), Pile::default());
        let GameRam { stage, advance, score, seconds, lives, wildcard_next, just_clear, .. } = self.game;
        Frame {
            time: Millis(0),
            stage,
            is_single: false,
            position: Problem { goal: self.goal, layout, pile, held: Kind::Wild, row: Row::FLOOR },
            dealt_from: None,
            phase: Phase::Waiting,
            progress: (0, 0),
            spent: 0,
            score,
            seconds: (!advance).then_some(seconds.try_into().unwrap_or(u8::MAX)),
            lives,
            had_miss: false,
            paused: false,
            rng: RngState { seed: self.rng.start.seed, wildcard_next, just_clear, trap: None },
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct FlipullFollower {
    last: Option<FlipullReading>,
    /// For how many frames the position has been the same; and the same with the held block at rest.
    unchanged: u32,
    at_rest: u32,
    /// The stage on screen, and the frames of its run so far.
    run: Option<(Stage, u32)>,
}

impl FlipullFollower {
    pub fn last_reading(&self) -> Option<&FlipullReading> {
        self.last.as_ref()
    }

    pub fn push(&mut self, reading: &FlipullReading) -> Split<Frame> {
        let last = self.last.replace(*reading).unwrap_or(*reading);
        let passed = reading.rng.frame.wrapping_sub(last.rng.frame);
        if passed > MAX_GAP {
            self.run = None;
        }
        let lasted = |frames: u32, is_same: bool| if is_same { frames.saturating_add(1) } else { 1 };
        self.unchanged = lasted(self.unchanged, last.still_life() == reading.still_life());
        self.at_rest = lasted(self.at_rest, self.unchanged > 1 && last.block_x == reading.block_x);

        let stage = self.run.as_ref().map(|(stage, _)| stage);
        let deal =
            reading.deal().filter(|deal| self.unchanged >= DEAL_FRAMES && stage.is_none_or(|it| it.is_left_for(deal)));
        let settled = reading.position.filter(|_| self.at_rest >= SETTLE_FRAMES);
        // As when the script is loaded during a stage, or a saved state of another stage.
        let joined = settled.filter(|position| {
            !position.is_stuck()
                && stage.is_none_or(|it| it.is_left_for(position) && it.frame.stage != reading.game.stage)
        });
        match (deal, joined, &mut self.run) {
            (Some(deal), _, Some((stage, frames))) if stage.leads_to(reading) => {
                *stage = Stage::dealt(deal, reading);
                *frames = frames.saturating_add(passed);
            }
            (Some(deal), ..) => return self.begin(Stage::dealt(deal, reading)),
            (None, Some(position), _) => return self.begin(Stage::joined(position, reading)),
            (None, None, Some((stage, frames))) => {
                stage.follow(&last, reading, settled, passed);
                *frames = frames.saturating_add(passed);
            }
            (None, None, None) => {}
        }
        let is_blank = reading.position.is_none() && self.unchanged >= LEAVE_FRAMES;
        self.run.take_if(|(stage, _)| is_blank && stage.frame.phase.is_timed() && !stage.frame.paused);
        self.run.as_ref().map_or(Split::End, |(stage, frames)| {
            Split::Frame(Frame { time: Region::Ntsc.duration_of(*frames).into(), ..stage.frame })
        })
    }

    fn begin(&mut self, stage: Stage) -> Split<Frame> {
        Split::Begin(self.run.insert((stage, 0)).0.frame)
    }
}
