//! What lies under the text, as plain lists. Positions are in output pixels.

use egui::{Color32, Pos2, Rect};
use serde::{Deserialize, Serialize};

use crate::format::image::Image;

/// A rounded rectangle: a panel, a well, a line or a glow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plate {
    pub rect: Rect,
    pub top: Color32,
    pub bottom: Color32,
    pub border: Color32,
    pub border_width: f32,
    pub radius: f32,
    /// How far the plate fades out beyond its rectangle; 0 for a sharp edge.
    pub blur: f32,
}

impl Plate {
    pub fn flat(rect: Rect, fill: Color32, radius: f32) -> Self {
        Self { rect, top: fill, bottom: fill, border: Color32::TRANSPARENT, border_width: 0.0, radius, blur: 0.0 }
    }

    /// Whether enough of it lies inside its border and corners to be worth drawing apart.
    pub(super) fn has_core(&self) -> bool {
        self.rect.size().min_elem() > 24.0 + self.radius + 2.0 * self.border_width
    }
}

/// What a block has on it. The numbers are those that the shader knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockMark {
    Glint = 0,
    /// A light centre in a frame.
    Framed,
    Circle,
    Cross,
    Triangle,
    Square,
    LetterS,
    Plain,
    /// Only the rim, in the body's colour.
    Outline,
}

impl BlockMark {
    pub(super) fn is_symbol(self) -> bool {
        matches!(self, Self::Circle | Self::Cross | Self::Triangle | Self::Square | Self::LetterS)
    }
}

/// How blocks are shaded. These names are stored.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, strum::IntoStaticStr, strum::VariantArray,
)]
pub enum Skin {
    #[default]
    Glossy,
    /// The console's 8×8 pixels.
    Flat,
    Glass,
    Outline,
}

/// One cell of a playfield or a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub rect: Rect,
    pub body: Color32,
    /// The colour of the mark.
    pub light: Color32,
    pub mark: BlockMark,
    /// From 0 to 1, how far the block is turned white.
    pub flash: f32,
    pub opacity: f32,
}

/// The parts are drawn in the order of their fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    pub ground: Color32,
    pub background: Option<Image>,
    /// Here the ground shows again, so that a camera can be seen through the background.
    pub cut_outs: Vec<Rect>,
    pub plates: Vec<Plate>,
    pub blocks: Vec<Block>,
    pub skin: Skin,
}

impl DrawList {
    /// The colour of the ground and the plates at a point, over black. Pictures, glows and blocks are left out.
    pub fn colour_at(&self, at: Pos2) -> Color32 {
        let plates = self.plates.iter().filter(|plate| plate.blur == 0.0 && plate.rect.contains(at));
        plates.fold(Color32::BLACK.blend(self.ground), |under, plate| {
            under.blend(plate.top.lerp_to_gamma(plate.bottom, (at.y - plate.rect.top()) / plate.rect.height()))
        })
    }

    /// Sets the background to a chroma key colour. Anything blended with it would leave a coloured fringe, so glows
    /// are removed, and panels get hard edges and solid frames.
    pub fn key(&mut self, colour: Color32) {
        self.ground = colour;
        self.plates.retain(|plate| plate.blur == 0.0);
        for plate in self.plates.iter_mut().filter(|plate| plate.has_core()) {
            plate.blur = f32::EPSILON;
            if plate.top == Color32::TRANSPARENT {
                plate.border = Color32::BLACK.blend(plate.border);
            }
        }
    }
}
