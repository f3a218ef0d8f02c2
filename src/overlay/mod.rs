//! What goes on air: panels, placed by a layout and coloured by a theme.
//!
//! Panels are placed on a 1920×1080 canvas, which is scaled to the output's size. The painter has an egui context of its own
//! and no clock but the players', so the same moment always gives the same picture.

mod canvas;
mod celebration;
mod decorations;
mod editing;
mod event;
mod flipull;
mod fonts;
mod game_panel;
mod graph;
mod layout;
mod legibility;
mod look;
mod mob4;
mod panels;
mod records;
mod screens;
mod system_fonts;
mod theme;
mod title_card;

pub use editing::{LayoutScreen, PanelBounds};
pub use event::{placement_pages, standings_pages};
pub use fonts::{Face, install_fonts};
pub use layout::{Layout, LayoutError};
pub use legibility::contrast;
pub use look::{Content, Look};
pub use system_fonts::font_families;
pub use theme::Theme;

use std::cell::RefCell;

use egui::{Color32, Rect, Vec2, vec2};

use crate::render::{DrawList, Meshes, Prepared, Size};
use crate::stats::Lead;
use crate::timeline::Totals;
use crate::view::{AnyView, Player, Snapshot, TetrisView};
use canvas::{Canvas, Textures};
use panels::Subject;

pub const CANVAS: Vec2 = vec2(1920.0, 1080.0);

/// One picture to draw.
#[derive(Clone, Copy, Debug)]
pub struct Shot<'a> {
    pub snapshot: &'a Snapshot,
    /// With several players, a layout as large as the canvas gives way to a built-in one.
    pub layout: &'a Layout,
    pub size: Size,
    /// Leaves out the ground.
    pub transparent: bool,
}

/// A picture before tessellation.
pub struct Painted {
    pub scene: DrawList,
    pub output: egui::FullOutput,
    /// Something in it is animated, so the next picture will differ even with no new frame.
    pub is_moving: bool,
}

pub struct OverlayPainter {
    context: egui::Context,
    theme: Theme,
    /// The installed family that the context has.
    font: RefCell<Option<String>>,
    textures: RefCell<Textures>,
    full: Layout,
    duel: Layout,
    column: Layout,
    match_layouts: event::MatchLayouts,
}

impl OverlayPainter {
    pub fn new() -> Result<Self, LayoutError> {
        let context = egui::Context::default();
        install_fonts(&context);
        Ok(Self {
            context,
            theme: Theme::built_in()?,
            font: RefCell::default(),
            textures: RefCell::default(),
            full: Layout::built_in("full")?,
            duel: Layout::built_in("duel")?,
            column: Layout::built_in("column")?,
            match_layouts: event::MatchLayouts::new()?,
        })
    }

    /// The picture, and whether it is moving.
    pub fn prepare(&self, shot: Shot) -> (Prepared, bool) {
        let painted = self.paint(shot);
        let is_moving = painted.is_moving;
        (self.tessellate(painted, shot.size), is_moving)
    }

    pub fn tessellate(&self, Painted { scene, output, .. }: Painted, size: Size) -> Prepared {
        Prepared { size, scene, meshes: Meshes::new(&self.context, output) }
    }

    pub fn set_theme(&mut self, theme: &Theme) {
        self.theme.clone_from(theme);
    }

    pub fn paint(&self, shot: Shot) -> Painted {
        let area = Rect::from_min_size(egui::Pos2::ZERO, vec2(shot.size.width as f32, shot.size.height as f32));
        let (look, mut textures) = (&shot.layout.look, self.textures.borrow_mut());
        if *self.font.borrow() != look.font {
            fonts::set_display_font(&self.context, look.font.as_deref());
            self.font.replace(look.font.clone());
        }
        textures.forget_unused();
        let theme = look.colours.as_ref().unwrap_or(&self.theme);
        let ground = if shot.transparent { Color32::TRANSPARENT } else { theme.ground };
        let background = look.background.and_then(|number| look.pictures.get(&number)).cloned();
        let mut scene = DrawList { ground, background, skin: look.skin, ..DrawList::default() };
        let mut is_moving = false;
        let input = egui::RawInput { screen_rect: Some(area), ..Default::default() };
        let output = self.context.run_ui(input, |ui| {
            let mut canvas =
                Canvas::new(ui.painter(), &mut scene, &mut textures, theme, look, &shot.snapshot.presentation);
            self.draw(&mut canvas, area, shot);
            canvas.finish();
            if shot.snapshot.is_replay {
                mark_as_replay(&mut canvas, area);
            }
            is_moving = canvas.is_moving;
        });
        Painted { scene, output, is_moving }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, shot: Shot) {
        let Snapshot { players: views, match_context, .. } = shot.snapshot;
        if let Some(card) = &shot.snapshot.title_card {
            let size = shot.layout.canvas();
            canvas.has_large_text = true;
            canvas.begin_tile(fit(area, size), size, Default::default(), Default::default());
            return title_card::draw(canvas, size, card);
        }
        let empty = [AnyView::Tetris(TetrisView { bests: match_context.own_bests.clone(), ..TetrisView::default() })];
        let views = if views.is_empty() { &empty[..] } else { views };
        let rivals: Vec<&TetrisView> = views.iter().filter_map(AnyView::tetris).collect();
        if rivals.len() == views.len()
            && let Some(layout) = self.match_layouts.layout_for(shot.layout, views.len(), match_context)
        {
            return event::draw(canvas, fit(area, CANVAS), layout, shot.snapshot);
        }
        let layout = match views.len() {
            1 => shot.layout,
            _ if shot.layout.size().x * 2.0 <= CANVAS.x && shot.layout.contest.is_none() => shot.layout,
            3 | 4 => &self.column,
            _ => &self.duel,
        };
        let layout = if views.iter().all(|view| layout.shows(view)) { layout } else { &self.full };
        canvas.has_large_text = layout.large_text && views.len() == 1 && !matches!(views, [AnyView::Records(_)]);
        let totals: Vec<Totals> = rivals.iter().map(|game| game.shown.unwrap_or_default().totals).collect();
        let mut index = 0;
        for (slot, (view, tile)) in views.iter().zip(tiles(area, layout.size(), views.len())).enumerate() {
            let player = Player { view, context: match_context.entrants.get(slot) };
            let (level, region) =
                view.tetris().map_or_else(Default::default, |game| (totals[index].level, game.header.region));
            canvas.begin_tile(tile, layout.size(), level, region);
            match view {
                AnyView::Tetris(view) => {
                    let lead = Lead::of(index, &totals);
                    let subject = Subject { player, view, stats: &view.stats, lead, rivals: &rivals, index };
                    layout.draw_tetris(canvas, &subject, rivals.len() == 2 && index == 0);
                    index += 1;
                }
                AnyView::Records(tables) => {
                    canvas.begin_tile(fit(area, CANVAS), CANVAS, level, region);
                    records::tables(canvas, tables);
                }
                AnyView::Mob4(game) => layout.draw_mob4(canvas, game, player),
                AnyView::Flipull(run) => layout.draw_flipull(canvas, run, player),
            }
            if let Some(spec) = layout.place_spec() {
                event::place::draw(canvas, spec.rect(), views, match_context, slot);
            }
        }
    }
}

/// A tab that hangs from the middle of the top edge, where layouts have their margin.
fn mark_as_replay(canvas: &mut Canvas, area: Rect) {
    let size = vec2(200.0, 44.0);
    canvas.has_large_text = false;
    let place = egui::Align2::CENTER_TOP.align_size_within_rect(size * area.size().min_elem() / CANVAS.y, area);
    canvas.begin_tile(place, size, Default::default(), Default::default());
    let tab = Rect::from_min_size(egui::Pos2::ZERO, size);
    canvas.veil(tab.with_min_y(-size.y), 10.0, canvas.theme.alarm);
    canvas.write("REPLAY", canvas.display(32.0).colour(Color32::WHITE).centred(), tab.center());
}

/// The largest rectangle of `shape`'s proportions in the middle of `area`.
pub fn fit(area: Rect, shape: Vec2) -> Rect {
    Rect::from_center_size(area.center(), shape * (area.size() / shape).min_elem())
}

/// Where `count` layouts of size `shape` go: in the grid that draws them largest, rows centred.
fn tiles(area: Rect, shape: Vec2, count: usize) -> impl Iterator<Item = Rect> {
    let scale = move |rows: usize| (area.size() / (shape * vec2(count.div_ceil(rows) as f32, rows as f32))).min_elem();
    let rows = (1..=count).rev().max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let (columns, size) = (count.div_ceil(rows), shape * scale(rows));
    (0..count).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        let in_row = columns.min(count - row * columns);
        let from_centre = vec2(column as f32 - (in_row - 1) as f32 / 2.0, row as f32 - (rows - 1) as f32 / 2.0);
        Rect::from_center_size(area.center() + from_centre * size, size)
    })
}
