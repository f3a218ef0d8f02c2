//! Drawing in a layout's own units. Plates and blocks go to the scene; all else goes over them.

mod confetti;
mod pictures;
mod text;

pub use pictures::Textures;
pub use text::Ink;

use egui::{Color32, Mesh, Painter, Pos2, Rangef, Rect, Stroke, Vec2, pos2};

use super::celebration::Celebration;
use super::theme::{accent, rgb};
use super::{Look, Theme};
use crate::game::tetris::{Level, Palette, Piece, Style};
use crate::game::{Millis, Region};
use crate::render::{Block, BlockMark, DrawList, Plate};
use crate::view::Presentation;
use confetti::Burst;

pub struct Canvas<'a> {
    painter: &'a Painter,
    scene: &'a mut DrawList,
    textures: &'a mut Textures,
    pub theme: &'a Theme,
    pub look: &'a Look,
    pub presentation: &'a Presentation,
    /// Text keeps a size and a contrast that can be read at 480p.
    pub has_large_text: bool,
    /// A celebration that has no room of its own, for the nameplate to tell of.
    pub unplaced: Option<Celebration>,
    pub accent: Color32,
    pub opacity: f32,
    pub is_moving: bool,
    palette: Palette,
    origin: Pos2,
    scale: f32,
    bursts: Vec<Burst>,
    kept_clear: Vec<Rect>,
}

impl<'a> Canvas<'a> {
    /// Call [`Self::begin_tile`] before drawing.
    pub fn new(
        painter: &'a Painter,
        scene: &'a mut DrawList,
        textures: &'a mut Textures,
        theme: &'a Theme,
        look: &'a Look,
        presentation: &'a Presentation,
    ) -> Self {
        let (palette, origin) = (Palette::of(Level::default(), Region::default()), Pos2::ZERO);
        Self {
            painter,
            scene,
            textures,
            theme,
            look,
            presentation,
            has_large_text: false,
            unplaced: None,
            accent: theme.control,
            opacity: 1.0,
            is_moving: false,
            palette,
            origin,
            scale: 1.0,
            bursts: Vec::new(),
            kept_clear: Vec::new(),
        }
    }

    /// Maps a layout of `size` onto the pixels of `tile`, in the colours of an NES Tetris level.
    pub fn begin_tile(&mut self, tile: Rect, size: Vec2, level: Level, region: Region) {
        self.origin = tile.min;
        self.scale = tile.width() / size.x;
        self.palette = Palette::of(level, region);
        self.accent = accent(self.palette);
        self.opacity = 1.0;
    }

    fn pos(&self, at: Pos2) -> Pos2 {
        self.origin + at.to_vec2() * self.scale
    }

    fn rect(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.pos(rect.min), self.pos(rect.max))
    }

    fn tint(&self, colour: Color32) -> Color32 {
        colour.gamma_multiply(self.opacity)
    }

    /// How far an animation of `length` has come, from 0 to 1. Until it is done, the picture moves.
    pub fn progress(&mut self, elapsed: Millis, length: Millis) -> f32 {
        self.is_moving |= elapsed < length;
        (elapsed.seconds() / length.seconds()).min(1.0)
    }

    /// Like [`Self::progress`], for what only adorns. With motion reduced, it is over at once.
    pub fn motion(&mut self, elapsed: Millis, length: Millis) -> f32 {
        if self.presentation.reduces_motion { 1.0 } else { self.progress(elapsed, length) }
    }

    /// A slow pulse from −1 to 1. With motion reduced, it stays at 0.
    pub fn pulse(&mut self, now: Millis, period: Millis) -> f32 {
        if self.presentation.reduces_motion {
            return 0.0;
        }
        self.is_moving = true;
        ((now.0 % period.0) as f32 / period.0 as f32 * std::f32::consts::TAU).sin()
    }

    /// Runs `draw` with the blocks in another level's colours.
    pub fn with_palette(&mut self, palette: Palette, draw: impl FnOnce(&mut Self)) {
        let own = std::mem::replace(&mut self.palette, palette);
        draw(self);
        self.palette = own;
    }

    /// The background picture is not drawn here.
    pub fn cut_out(&mut self, rect: Rect) {
        if self.scene.background.is_some() {
            let rect = self.rect(rect.shrink(2.0));
            self.scene.cut_outs.push(rect);
        }
    }

    pub fn plate(&mut self, plate: Plate) {
        let Plate { rect, top, bottom, border, border_width, radius, blur } = plate;
        let rect = self.rect(rect);
        self.scene.plates.push(Plate {
            // On whole pixels, a border is equally sharp on all four sides.
            rect: Rect::from_min_size(rect.min.round(), rect.size().round().max(Vec2::splat(1.0))),
            top: self.tint(top),
            bottom: self.tint(bottom),
            border: self.tint(border),
            border_width: (border_width * self.scale).ceil(),
            radius: radius * self.scale,
            blur: blur * self.scale,
        });
    }

    pub fn fill(&mut self, rect: Rect, colour: Color32, radius: f32) {
        self.plate(Plate::flat(rect, colour, radius));
    }

    /// A thin horizontal line.
    pub fn rule(&mut self, across: Rangef, y: f32) {
        self.fill(Rect::from_x_y_ranges(across, y..=y + 1.0), self.theme.line, 0.0);
    }

    /// Runs `draw` at a share of the opacity.
    pub fn faded(&mut self, share: f32, draw: impl FnOnce(&mut Self)) {
        let opacity = self.opacity;
        self.opacity *= share;
        draw(self);
        self.opacity = opacity;
    }

    /// The plate that every panel stands on.
    pub fn panel_plate(&self, rect: Rect) -> Plate {
        let theme = self.theme;
        Plate {
            bottom: theme.panel_bottom,
            border: theme.line,
            border_width: 1.0,
            ..Plate::flat(rect, theme.panel_top, theme.corner_radius)
        }
    }

    /// A small shape with round ends, under the blocks.
    pub fn pill(&mut self, rect: Rect, colour: Color32) {
        self.plate(Plate::flat(rect, colour, f32::from(u8::MAX)));
    }

    /// A bar, filled from the left by `share`.
    pub fn bar(&mut self, rect: Rect, share: f32, colour: Color32) {
        self.pill(rect, self.theme.line);
        if share > 0.0 {
            self.pill(rect.with_max_x(rect.left() + (rect.width() * share.min(1.0)).max(rect.height())), colour);
        }
    }

    /// A rectangle over the blocks.
    pub fn veil(&self, rect: Rect, radius: f32, colour: Color32) {
        self.painter.rect_filled(self.rect(rect), radius * self.scale, self.tint(colour));
    }

    pub fn block(&mut self, rect: Rect, style: Style, flash: f32) {
        let body = if style == Style::Second { self.palette.second } else { self.palette.third };
        let mark = if style == Style::Framed { BlockMark::Framed } else { BlockMark::Glint };
        self.marked_block(rect, mark, [rgb(body), rgb(self.palette.light)], flash);
    }

    pub fn marked_block(&mut self, rect: Rect, mark: BlockMark, [body, light]: [Color32; 2], flash: f32) {
        self.scene.blocks.push(Block { rect: self.rect(rect), body, light, mark, flash, opacity: self.opacity });
    }

    /// The dark ground of a playfield, with a halo that `glow` brightens from 0 to 1.
    pub fn well(&mut self, rect: Rect, glow: f32) {
        self.keep_clear(rect);
        let (theme, accent) = (self.theme, self.accent);
        let light = accent.lerp_to_gamma(Color32::WHITE, glow * 0.5);
        let halo = Plate::flat(rect, light.gamma_multiply(0.16 + 0.74 * glow), theme.corner_radius);
        self.plate(Plate { blur: 16.0 + 30.0 * glow, ..halo });
        self.plate(Plate {
            top: theme.well,
            bottom: theme.well.lerp_to_gamma(accent, 0.05 + 0.1 * glow),
            border: light.gamma_multiply(0.6 + 0.4 * glow),
            border_width: 2.0,
            ..self.panel_plate(rect)
        });
    }

    /// A frame over the blocks.
    pub fn outline(&self, rect: Rect, radius: f32, colour: Color32) {
        let stroke = Stroke::new(3.5 * self.scale, self.tint(colour));
        self.painter.rect_stroke(self.rect(rect), radius * self.scale, stroke, egui::StrokeKind::Inside);
    }

    /// A piece as it spawns.
    pub fn piece(&mut self, piece: Piece, centre: Pos2, cell: f32) {
        let cells = piece.spawn().orientation.cells().map(|(x, y)| pos2(f32::from(x) * cell, f32::from(y) * cell));
        let shift = centre - Rect::from_points(&cells).center();
        self.keep_clear(Rect::from_center_size(centre, Vec2::new(4.0, 2.0) * cell));
        for at in cells {
            self.block(Rect::from_center_size(at + shift, Vec2::splat(cell)), piece.style(), 0.0);
        }
    }

    pub fn stroke(&self, points: &[Pos2], width: f32, colour: Color32) {
        // Separate segments have no joins, which spike where a line turns sharply.
        let stroke = Stroke::new(width * self.scale, self.tint(colour));
        self.painter.extend(
            points.windows(2).map(|pair| egui::Shape::line_segment([self.pos(pair[0]), self.pos(pair[1])], stroke)),
        );
    }

    pub fn dot(&self, centre: Pos2, radius: f32, colour: Color32) {
        self.painter.circle_filled(self.pos(centre), radius * self.scale, self.tint(colour));
    }

    /// A curve through `points`, with a wash that fades out down to `floor`.
    pub fn curve(&self, points: &[Pos2], floor: f32, colour: Color32) {
        let top = points.iter().map(|point| point.y).fold(floor - 1.0, f32::min);
        let mut wash = Mesh::default();
        for (index, &point) in (0..).step_by(2).zip(points) {
            let strength = 0.3 * (floor - point.y) / (floor - top);
            wash.colored_vertex(self.pos(point), self.tint(colour.gamma_multiply(strength.max(0.0))));
            wash.colored_vertex(self.pos(pos2(point.x, floor)), Color32::TRANSPARENT);
            if index > 0 {
                wash.add_triangle(index - 2, index - 1, index);
                wash.add_triangle(index - 1, index, index + 1);
            }
        }
        self.painter.add(wash);
        self.stroke(points, 2.2, colour);
    }
}
