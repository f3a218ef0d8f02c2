//! Games and events as other programs take them: stats, a picture, a video or an `.ngf` file.

mod clip;
pub mod event;
mod picture;
pub mod stats;

pub use clip::Clip;
pub use picture::{post_game_picture, write_png};

use std::path::Path;
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use crate::engine::SnapshotBuilder;
use crate::format::ngf;
use crate::fs::{Destination, FileError};
use crate::overlay::Theme;
use crate::session::IndexedReplay;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// The post-game screen.
    Png,
    Csv,
    Json,
    Ngf,
}

impl Kind {
    pub fn extension(self) -> &'static str {
        self.into()
    }

    pub fn of(path: &Path) -> Option<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|kind| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind.extension())))
    }
}

/// Writes `games` as the kind of file that the destination's name ends in.
pub fn write(
    games: &[Arc<IndexedReplay>],
    snapshots: &SnapshotBuilder,
    theme: &Theme,
    destination: &Destination,
) -> Result<(), FileError> {
    let failed = |cause: &dyn ToString| destination.error(cause.to_string());
    let recordings = || games.iter().map(|game| &game.recording);
    let bytes =
        match Kind::of(destination.path()).ok_or_else(|| failed(&"the name must end in .png, .csv, .json or .ngf"))? {
            Kind::Png => {
                let snapshot = snapshots.build(games.iter().filter_map(|game| game.post_game()).collect::<Vec<_>>());
                return picture::write_picture(post_game_picture(&snapshot, theme), destination);
            }
            Kind::Csv => stats::csv(games).map_err(|error| failed(&error))?,
            Kind::Json => {
                let lines = recordings().map(|game| Ok(stats::json(game)? + "\n"));
                lines.collect::<serde_json::Result<String>>().map_err(|error| failed(&error))?.into_bytes()
            }
            Kind::Ngf => {
                let games: Option<Vec<_>> = recordings().map(|game| game.tetris()).collect();
                let games = games.ok_or_else(|| failed(&"an .ngf file can hold only NES Tetris"))?;
                ngf::encode(games).map_err(|error| failed(&error))?
            }
        };
    destination.write(&bytes)
}
