//! What takes the output from the live slots: a replay, the record tables, or a game on a built-in core.

use std::time::Instant;

use super::played::PlayedGame;
use super::replay::Replay;
use super::status::SceneStatus;
use crate::records::{Category, Table};
use crate::view::{AnyView, RecordsView};

pub(super) enum ActiveScene {
    Replay(Replay),
    /// One table, or all in turn.
    Records {
        only: Option<(Table, Category)>,
        since: Instant,
    },
    PostGame(Vec<AnyView>),
    Played(Box<PlayedGame>),
}

impl ActiveScene {
    pub fn views(&self, now: Instant) -> Vec<AnyView> {
        match self {
            Self::Replay(replay) => replay.views(now),
            Self::Records { only, since } => {
                let elapsed = now.saturating_duration_since(*since).into();
                vec![AnyView::Records(RecordsView { only: only.clone(), elapsed, page: None })]
            }
            Self::PostGame(views) => views.clone(),
            Self::Played(played) => vec![played.view(now)],
        }
    }

    pub fn status(&self, now: Instant) -> SceneStatus {
        match self {
            Self::Replay(replay) => SceneStatus::Playback(replay.status(now)),
            Self::Records { .. } => SceneStatus::Records,
            Self::PostGame(_) => SceneStatus::PostGame,
            Self::Played(played) => played.status(),
        }
    }
}
