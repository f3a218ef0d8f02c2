//! What happened in a game. An event is committed: the tracker never takes it back.

use serde::Serialize;

use crate::game::tetris::{Clear, Level, Lines, Mode, Piece, Score, Shape};

/// True values: cap and wraps undone, and B-type lines counted upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

impl Tally {
    pub fn clear_points(&self) -> u32 {
        self.clear.map_or(0, |clear| clear.points(self.after.level))
    }

    /// Negative when it takes back drop points that were misread earlier.
    pub fn drop_points(&self) -> i64 {
        i64::from(self.after.score.0) - i64::from(self.before.score.0) - i64::from(self.clear_points())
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
    /// Pieces were dealt before the first frame.
    Joined,
    /// `stack` is the settled blocks under the new piece.
    Spawn {
        piece: Piece,
        stack: Shape,
    },
    /// A piece's count, taken from the screen where its spawns were not seen.
    Recount {
        piece: Piece,
        count: u32,
    },
    /// The DAS charge with which the current piece spawned.
    DasAtSpawn(u8),
    /// The charge fell to zero; at most once a piece.
    DasLoss,
    End(Ending),
}
