//! The engine's state as others may read it: for the programme, the controls and `/api/state`.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use serde::Serialize;

use super::flipull_seat::FlipullState;
use super::{Advice, Cursor, EventStatus, Mob4State, Mob4View, Order, Past, RecordsView, SeatId};
use crate::game::flipull::stages::Stages;
use crate::game::flipull::{self, Course, Phase, Problem};
use crate::game::tetris::Rules;
use crate::game::{Millis, Region};
use crate::records::Settings;
use crate::records::players::Save;
use crate::source::{Player, Protocol};
use crate::stats::{self, Analysis, Run, Stats, Summary, Taps};
use crate::timeline::{Ending, Header, Sight};
use crate::tournament::StationId;

/// One player's game at one moment.
#[derive(Clone, Debug, Default)]
pub struct SeatView {
    pub header: Header,
    /// None before the first frame.
    pub sight: Option<Sight>,
    pub stats: Arc<Stats>,
    pub taps: Taps,
    /// The game's clock, which runs on between frames and after the last one.
    pub now: Millis,
    /// A recording that has run out, as opposed to a live source that may come back.
    pub is_spent: bool,
    /// A keyboard game that waits for its first key.
    pub is_waiting: bool,
    pub past: Option<Arc<Past>>,
}

impl SeatView {
    /// From a top-out to the post-game screen: the time that the curtain takes to fall.
    pub const CURTAIN: Millis = Millis(1500);

    pub fn new(header: &Header, analysis: &Analysis, now: Millis) -> Self {
        Self {
            header: header.clone(),
            sight: analysis.sight(now),
            stats: Arc::clone(analysis.stats()),
            taps: analysis.taps(),
            now,
            ..Self::default()
        }
    }

    /// How long ago the game ended. A live game that was only cut off keeps its last picture.
    pub fn since_end(&self) -> Option<Millis> {
        self.stats.end.filter(|&(ending, _)| ending != Ending::Abandoned || self.is_spent).map(|(_, at)| self.now - at)
    }

    pub fn is_post_game(&self) -> bool {
        self.since_end().is_some_and(|since| since >= Self::CURTAIN)
    }
}

/// One player's Flipull run at one moment.
#[derive(Clone, Debug)]
pub struct RunView {
    pub header: Header,
    pub frame: flipull::Frame,
    pub run: Run,
    pub now: Millis,
    /// A recording that has run out.
    pub is_spent: bool,
    /// For the deal of each attempt. Empty until [`View::advise`].
    pub optimums: Vec<Advice>,
    /// For the position on screen, if hints are on.
    pub hint: Option<Advice>,
    pub past: Option<Arc<Past>>,
}

impl RunView {
    pub fn new(header: &Header, run: &Run, frame: flipull::Frame, now: Millis) -> Self {
        Self {
            header: header.clone(),
            frame,
            run: run.clone(),
            now,
            is_spent: false,
            optimums: Vec::new(),
            hint: None,
            past: None,
        }
    }
}

/// A seat of any game, or a screen that takes the whole programme.
#[derive(Clone, Debug)]
pub enum View {
    Tetris(SeatView),
    Flipull(RunView),
    Mob4(Box<Mob4View>),
    Records(RecordsView),
}

impl View {
    pub fn tetris(&self) -> Option<&SeatView> {
        if let Self::Tetris(seat) = self { Some(seat) } else { None }
    }

    pub fn header(&self) -> Option<&Header> {
        match self {
            Self::Tetris(view) => Some(&view.header),
            Self::Flipull(view) => Some(&view.header),
            Self::Mob4(view) => Some(&view.header),
            Self::Records(_) => None,
        }
    }

    /// A game that is over, as it looks once every animation has ended.
    pub(super) fn settled(mut self) -> Self {
        const LATER: Millis = Millis(20_000);
        match &mut self {
            Self::Tetris(view) => (view.now, view.is_spent) = (view.now + LATER, true),
            Self::Flipull(view) => (view.now, view.is_spent) = (view.now + LATER, true),
            Self::Mob4(view) => (view.now, view.is_spent) = (view.now + LATER, true),
            Self::Records(_) => {}
        }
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

/// What is on air.
#[derive(Clone, Debug, PartialEq)]
pub enum Show {
    Live,
    Records,
    PostGame,
    Playback(Cursor),
    Game { rules: Rules, player: Player, is_waiting: bool, is_over: bool },
    Flipull { course: Course, player: Player, phase: Phase, paused: bool, continues: Option<u8> },
    Mob4 { order: Order, state: Mob4State },
}

impl Show {
    /// Begun and not over, though perhaps paused.
    pub(super) fn is_persons_game_under_way(&self) -> bool {
        match self {
            Self::Game { player: Player::Keyboard, is_waiting, is_over, .. } => !is_waiting && !is_over,
            Self::Flipull { player: Player::Keyboard, phase, .. } => !phase.is_final(),
            Self::Mob4 { order, state: Mob4State::Running | Mob4State::Paused } => order.entrant != super::Entrant::Bot,
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SourceStatus {
    pub protocol: Protocol,
    pub peer: IpAddr,
    pub frames: u64,
    pub malformed: u64,
    /// Since its last frame.
    pub silence: Millis,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SeatStatus {
    pub id: SeatId,
    pub name: String,
    pub region: Region,
    /// None once it has left.
    pub source: Option<SourceStatus>,
    pub paused: bool,
    pub is_over: bool,
    pub has_game: bool,
    /// It goes by the user's own name and region.
    pub is_own: bool,
    pub station: Option<StationId>,
    /// A second source has the station's secret or address.
    pub has_twin: bool,
    pub delay: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FollowStatus {
    pub host: String,
    pub is_connected: bool,
    /// Why it is not.
    pub trouble: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub times: u32,
}

#[derive(Clone, Debug)]
pub struct Status {
    pub settings: Settings,
    /// The address for programs on this computer, and whether others can reach the port too.
    pub listening: Option<(SocketAddr, bool)>,
    pub seats: Vec<SeatStatus>,
    /// Connections that have not sent a game yet.
    pub waiting: Vec<SourceStatus>,
    /// For seats outside an event.
    pub aligns_starts: bool,
    pub follow: Option<FollowStatus>,
    pub event: Option<EventStatus>,
    pub show: Show,
    pub hints: bool,
    /// The Flipull stages in use.
    pub stages: Arc<Stages>,
    /// MoB4's player files, tables and options.
    pub mob4: Arc<Save>,
    /// Whether MoB4's alternative piece names are on.
    pub has_piece_names: bool,
    pub notices: Vec<Notice>,
}

/// One entry of `players` in `/api/state`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct PlayerState {
    pub seat: SeatId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub station: Option<StationId>,
    /// In the followed room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub victories: Option<u8>,
    pub connected: bool,
    pub paused: bool,
    pub next: Option<String>,
    pub field: String,
    /// The buttons held, where the source of NES Tetris knows them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pad: Option<u8>,
    #[serde(flatten)]
    pub summary: GameState,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum GameState {
    Tetris(Box<Summary>),
    Flipull(Box<FlipullState>),
    Mob4(Box<stats::mob4::Summary>),
}
