//! What happened in a game. An event is committed: the tracker never takes it back.

use serde::Serialize;

use crate::game::tetris::{Clear, GymMode, Level, Lines, Mode, Piece, Placement, Progression, Score, Shape};

/// True values: cap and wraps undone, and B-type lines counted upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Totals {
    pub score: Score,
    pub lines: Lines,
    pub level: Level,
}

/// One piece's points: for a clear, for pushing it down, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub clear: Option<Clear>,
    pub before: Totals,
    pub after: Totals,
    /// The level that multiplies the clear's points. Under the usual rules it is the one after the clear.
    pub points_level: Level,
}

impl Tally {
    pub fn clear_points(&self) -> u32 {
        self.clear.map_or(0, |clear| clear.points(self.points_level))
    }

    /// Negative when it takes back drop points that were misread earlier.
    pub fn drop_points(&self) -> i64 {
        i64::from(self.after.score.0) - i64::from(self.before.score.0) - i64::from(self.clear_points())
    }
}

/// Where one piece was put, and what the player knew when it spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlacedPiece {
    /// The settled blocks before the piece.
    pub stack: Shape,
    /// Before any line clear.
    pub placement: Placement,
    pub next: Piece,
    /// Whether the next box showed a piece while this one fell.
    pub saw_next: bool,
    /// At its spawn, and at the next piece's.
    pub before: Totals,
    pub after: Totals,
}

impl PlacedPiece {
    pub fn piece(&self) -> Piece {
        self.placement.orientation.piece()
    }

    pub fn rows_cleared(&self) -> u16 {
        self.stack.with(self.placement).full_rows().count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    TopOut,
    /// A B-type game's last line.
    Won,
    /// The frames stopped, or another game began.
    Abandoned,
}

/// Why a game stays out of bests, records and qualifying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Practice {
    Trainer(GymMode),
    HeadStart,
    SavedState,
}

impl Practice {
    /// As in JSON and on air.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Trainer(mode) => mode.into(),
            Self::HeadStart => "head start",
            Self::SavedState => "saved state",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Where the game stood when first seen. Comes again if that proves misread before any clear.
    Start {
        mode: Mode,
        totals: Totals,
    },
    Tally(Tally),
    /// The totals changed in a way that no known clears explain, as after lost frames.
    Resync(Totals),
    /// The game proves to follow other rules than were assumed, and by them is on `level`.
    Rules {
        progression: Progression,
        level: Level,
    },
    /// The game was seen from its first piece, so any points or lines that it started with are a head start.
    FirstPiece,
    /// A piece has been played. Without this, the frames were no game.
    Played,
    Practice(Practice),
    /// The score has gone from the screen or has come back. While it is hidden, it is worked out from the clears.
    ScoreHidden(bool),
    /// Pieces were dealt before the first frame.
    Joined,
    /// The spawns seen have stopped accounting for the blocks on the board, or do so again.
    SpawnsMissed(bool),
    /// `stack` is the settled blocks under the new piece.
    Spawn {
        piece: Piece,
        stack: Shape,
    },
    /// Comes just before the next piece's spawn. It is left out unless exactly one placement explains both stacks.
    Placement(PlacedPiece),
    /// A piece's count, taken from the screen where its spawns were not seen.
    Recount {
        piece: Piece,
        count: u32,
    },
    /// The DAS charge with which the current piece spawned.
    DasAtSpawn(u8),
    /// The charge fell to zero; at most once a piece.
    DasLoss,
    /// The piece moved by the auto-shift; at most once a piece.
    AutoShift,
    /// The game goes on after a pause.
    Paused,
    End(Ending),
}
