//! Draws with wgpu: plates and blocks from lists of instances, and egui's meshes over them.
//!
//! Nothing here knows any game's rules.

mod background;
mod changes;
mod egui_layer;
mod fills;
mod gpu;
mod inset;
mod picture;
mod scene;
mod scene_layer;

pub use changes::Changes;
pub use egui_layer::Meshes;
pub use fills::take_fills;
pub use gpu::{Gpu, GpuError};
pub use inset::Inset;
pub use picture::{Picture, Prepared, unmultiply};
pub use scene::{Block, BlockMark, DrawList, Plate, Skin};

use std::str::FromStr;

/// An output's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const FULL_HD: Self = Self { width: 1920, height: 1080 };
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|side| (64..=8192).contains(side));
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }))
            .ok_or("write a size as WIDTHxHEIGHT, such as 1280x720, with each side from 64 to 8192")
    }
}
