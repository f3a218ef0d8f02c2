//! The engine's state as the controls read it.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use super::{EventStatus, Mob4Choice, Mob4State, Opening, ReplayStatus, Rival};
use crate::config::Settings;
use crate::config::outputs::{OutputSettings, SceneKind};
use crate::game::flipull::stages::Stages;
use crate::game::flipull::{Course, Phase};
use crate::game::tetris::Rules;
use crate::game::{Millis, Region};
use crate::library::players::Save;
use crate::source::{Player, Protocol};
use crate::tournament::StationId;

/// Counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct SlotId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct OutputStatus {
    pub settings: OutputSettings,
    pub scene: SceneKind,
    /// Its replay is the demo.
    pub shows_demo: bool,
    /// Its replay is the one under review, and moves with it.
    pub follows_review: bool,
    /// An instant replay is shown in place of its scene.
    pub is_replaying: bool,
    /// The browser sources that are connected to it.
    pub viewers: usize,
}

/// A game on a built-in core.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayedStatus {
    Tetris {
        rules: Rules,
        player: Player,
        is_waiting: bool,
        is_over: bool,
        paused: bool,
        /// It starts from a position.
        is_practice: bool,
    },
    /// `continues` is given after a failed stage, where there is a limit.
    Flipull {
        course: Course,
        player: Player,
        phase: Phase,
        paused: bool,
        continues: Option<u8>,
    },
    Mob4 {
        order: Mob4Choice,
        state: Mob4State,
    },
}

impl PlayedStatus {
    /// Begun and not over, though perhaps paused.
    pub fn is_under_way(&self) -> bool {
        match self {
            Self::Tetris { is_waiting, is_over, .. } => !is_waiting && !is_over,
            Self::Flipull { phase, .. } => *phase != Phase::Waiting && !phase.is_final(),
            Self::Mob4 { state, .. } => matches!(state, Mob4State::Running | Mob4State::Paused),
        }
    }

    /// The same for a person's game, where Flipull's wait for its first press counts too.
    pub fn is_persons_game_under_way(&self) -> bool {
        match self {
            Self::Tetris { player: Player::Keyboard, is_waiting, is_over, .. } => !is_waiting && !is_over,
            Self::Flipull { player: Player::Keyboard, phase, .. } => !phase.is_final(),
            Self::Mob4 { order, state: Mob4State::Running | Mob4State::Paused } => {
                order.entrant != super::Mob4Player::Bot
            }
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
pub struct SlotStatus {
    pub id: SlotId,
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
    pub is_warning: bool,
}

#[derive(Clone, Debug)]
pub struct Status {
    pub settings: Settings,
    /// The address for programs on this computer, and whether others can reach the port too.
    pub listening: Option<(SocketAddr, bool)>,
    pub slots: Vec<SlotStatus>,
    /// Connections that have not sent a game yet.
    pub waiting: Vec<SourceStatus>,
    /// For slots outside an event.
    pub aligns_starts: bool,
    pub follow: Option<FollowStatus>,
    pub event: Option<EventStatus>,
    /// `main` is the first.
    pub outputs: Vec<OutputStatus>,
    pub review: Option<ReplayStatus>,
    /// A movie on its way there.
    pub opening: Option<Opening>,
    pub played: Option<PlayedStatus>,
    /// Whom a lone player races.
    pub rival: Option<Rival>,
    pub hints: bool,
    /// The Flipull stages in use.
    pub stages: Arc<Stages>,
    /// MoB4's player files, tables and options.
    pub mob4: Arc<Save>,
    /// Whether MoB4's alternative piece names are on.
    pub has_piece_names: bool,
    pub notices: Vec<Notice>,
}
