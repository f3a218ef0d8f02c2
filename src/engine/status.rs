//! The engine's state as the controls and `/api/state` read it.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use serde::Serialize;

use super::flipull_session::FlipullState;
use super::{EventStatus, Mob4Choice, Mob4State, ReplayStatus, SlotId};
use crate::config::Settings;
use crate::game::flipull::stages::Stages;
use crate::game::flipull::{Course, Phase};
use crate::game::tetris::Rules;
use crate::game::{Millis, Region};
use crate::library::players::Save;
use crate::source::{Player, Protocol};
use crate::stats::{self, Summary};
use crate::tournament::StationId;

/// What is on air.
#[derive(Clone, Debug, PartialEq)]
pub enum SceneStatus {
    Live,
    Records,
    PostGame,
    Playback(ReplayStatus),
    Game { rules: Rules, player: Player, is_waiting: bool, is_over: bool },
    Flipull { course: Course, player: Player, phase: Phase, paused: bool, continues: Option<u8> },
    Mob4 { order: Mob4Choice, state: Mob4State },
}

impl SceneStatus {
    /// Begun and not over, though perhaps paused.
    pub fn is_persons_game_under_way(&self) -> bool {
        match self {
            Self::Game { player: Player::Keyboard, is_waiting, is_over, .. } => !is_waiting && !is_over,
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
    pub show: SceneStatus,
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
    pub seat: SlotId,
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
