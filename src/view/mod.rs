//! What a picture is drawn from. The overlay and the sound know these types, and never the engine.

mod bests;
mod flipull;
mod insight;
mod match_context;
mod match_state;
mod mob4;
mod presentation;
mod records;
mod stat;
mod tetris;

pub use bests::{BestsView, NewBest};
pub use flipull::{Advice, FlipullView};
pub use insight::{Chance, Insight, LastMove};
pub use match_context::{EventBoard, Hearts, MatchContext, Pairing, Player, PlayerContext, Snapshot};
pub use match_state::{Contestant, MatchState};
pub use mob4::Mob4View;
pub use presentation::{CameraFrames, Portrait, Presentation, TitleCard};
pub use records::{RecordsPage, RecordsView};
pub use stat::Stat;
pub use tetris::TetrisView;

use crate::game::Millis;
use crate::game::flipull::Problem;
use crate::timeline::Header;

/// A player of any game, or a screen that takes the whole output.
#[derive(Clone, Debug)]
pub enum AnyView {
    Tetris(TetrisView),
    Flipull(FlipullView),
    Mob4(Box<Mob4View>),
    Records(RecordsView),
}

impl AnyView {
    pub fn tetris(&self) -> Option<&TetrisView> {
        if let Self::Tetris(view) = self { Some(view) } else { None }
    }

    pub fn header(&self) -> Option<&Header> {
        match self {
            Self::Tetris(view) => Some(&view.header),
            Self::Flipull(view) => Some(&view.header),
            Self::Mob4(view) => Some(&view.header),
            Self::Records(_) => None,
        }
    }

    /// The game's clock.
    pub fn now(&self) -> Millis {
        match self {
            Self::Tetris(view) => view.now,
            Self::Flipull(view) => view.now,
            Self::Mob4(view) => view.now,
            Self::Records(view) => view.elapsed,
        }
    }

    /// How long ago a game of NES Tetris or MoB4 ended.
    pub fn since_end(&self) -> Option<Millis> {
        match self {
            Self::Tetris(view) => view.since_end(),
            Self::Mob4(view) => view.since_end(),
            Self::Flipull(_) | Self::Records(_) => None,
        }
    }

    pub fn bests(&self) -> Option<&BestsView> {
        match self {
            Self::Tetris(view) => view.bests.as_deref(),
            Self::Flipull(view) => view.bests.as_deref(),
            Self::Mob4(view) => view.bests.as_deref(),
            Self::Records(_) => None,
        }
    }

    /// A game that is over, as it looks once every animation has ended.
    pub fn settled(mut self) -> Self {
        const LATER: Millis = Millis(20_000);
        let (now, is_spent) = match &mut self {
            Self::Tetris(view) => (&mut view.now, &mut view.is_spent),
            Self::Flipull(view) => (&mut view.now, &mut view.is_spent),
            Self::Mob4(view) => (&mut view.now, &mut view.is_spent),
            Self::Records(_) => return self,
        };
        *now = *now + LATER;
        *is_spent = true;
        self
    }

    /// Fills in what `ask` knows of a Flipull run's best lines.
    pub fn advise(&mut self, with_hints: bool, mut ask: impl FnMut(&Problem) -> Advice) {
        let Self::Flipull(view) = self else { return };
        view.optimums = view.run.attempts().iter().map(|attempt| ask(&attempt.problem)).collect();
        let frame = &view.frame;
        view.hint =
            with_hints.then(|| if frame.phase.is_timed() { ask(&frame.coming_position()) } else { Advice::Pending });
    }
}
