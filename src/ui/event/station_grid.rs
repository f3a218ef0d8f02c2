//! The stations as a grid, each with a live thumbnail of its playfield.

use std::ops::RangeInclusive;

use egui::{Color32, Painter, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::EventContext;
use crate::game::tetris::{COLUMNS, Palette, ROWS, Style};
use crate::tournament::{Station, StationId};
use crate::ui::players::slot_state;
use crate::ui::table::{Cell, paint};
use crate::ui::tokens::{self, GAP, LARGE_GAP};
use crate::view::{AnyView, TetrisView};

/// Beside a thumbnail, with the tile's margins.
const TEXT_WIDTH: f32 = 156.0;
/// The side of a thumbnail's blocks. It is the largest with which all stations are in view.
const BLOCK_SIDES: RangeInclusive<u8> = 6..=14;
const LINE_HEIGHT: f32 = 20.0;

/// Returns the station that was clicked.
pub fn show(ui: &mut Ui, event_ui: EventContext, selected: Option<StationId>) -> Option<StationId> {
    let stations = &event_ui.event.stations;
    let room = ui.available_size() + egui::Vec2::splat(GAP);
    let layout = |block: u8| {
        let across = (room.x / (f32::from(block) * COLUMNS as f32 + TEXT_WIDTH + GAP)).floor().max(1.0);
        (across as usize, vec2(room.x / across - GAP, f32::from(block) * ROWS as f32 + 2.0 * GAP).floor())
    };
    let fits =
        |&(across, size): &(usize, egui::Vec2)| stations.len().div_ceil(across) as f32 * (size.y + GAP) <= room.y;
    let (across, size) = BLOCK_SIDES.rev().map(layout).find(fits).unwrap_or_else(|| layout(*BLOCK_SIDES.start()));
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, size.y, stations.len().div_ceil(across), |ui, rows| {
        for row in stations.chunks(across).take(rows.end).skip(rows.start) {
            ui.horizontal(|ui| {
                for station in row {
                    let (_, rect) = ui.allocate_space(size);
                    if tile(ui, event_ui, rect, station, selected == Some(station.id)).clicked() {
                        clicked = Some(station.id);
                    }
                }
            });
        }
    });
    clicked
}

fn tile(ui: &Ui, event_ui: EventContext, rect: Rect, station: &Station, is_selected: bool) -> egui::Response {
    let (event, theme) = (event_ui.event, event_ui.app.theme);
    let slot = event_ui.app.status.slots.iter().find(|slot| slot.station == Some(station.id));
    let (state_colour, state) = slot.map_or((theme.faint, String::new()), |slot| slot_state(slot, theme));
    let game = event_ui.status.playing.get(&station.id).and_then(|&game| event.game(game));
    // A player who has just sat down does not show the game of the one before.
    let game = game.filter(|game| game.player == station.player || game.figures.is_none());
    let view = event_ui.screens.views.get(&station.id).and_then(AnyView::tetris).filter(|_| game.is_some());
    let flags = game.map(|game| event.flags(game, &event_ui.screens.running)).unwrap_or_default();

    let mut lines = vec![Cell::text(station.name(), tokens::MUTED).larger(-1.5)];
    lines.push(match station.player {
        Some(player) => Cell::text(event.name_of(player), tokens::TEXT).larger(1.0),
        None => Cell::text("Empty", tokens::FAINT).larger(1.0),
    });
    lines.push(Cell::text(state, state_colour).larger(-1.5));
    if let Some((game, shown)) = game.zip(view.and_then(|view| view.shown)) {
        let occasion = match (flags.is_empty(), event.is_warm_up(game)) {
            (false, _) => Cell::text("Flagged for the referee", theme.caution),
            _ if game.player != station.player => {
                Cell::text(format!("Game of {}", event.name_of(game.player)), theme.caution)
            }
            (true, false) if !game.counts() && game.figures.is_none() => Cell::text("Armed", tokens::MUTED),
            _ => Cell::text(event.occasion_of(game), tokens::MUTED),
        };
        lines.push(Cell::number(game.correction.unwrap_or(shown.totals.score).to_string(), tokens::TEXT).larger(2.0));
        let progress = format!("Level {} · {} lines", shown.totals.level, shown.totals.lines);
        lines.extend([Cell::text(progress, tokens::MUTED).larger(-1.5), occasion.larger(-1.5)]);
    }

    let response = ui.interact(rect, egui::Id::unique(("station tile", station.id)), Sense::click());
    let label = || lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" | ");
    response.widget_info(|| WidgetInfo::selected(Role::Row, true, is_selected, label()));
    let fill = match (is_selected, response.hovered()) {
        (true, _) => tokens::SELECTED,
        (false, true) => tokens::CONTROL,
        (false, false) => tokens::CARD,
    };
    let edge = if flags.is_empty() { tokens::LINE } else { theme.caution };
    ui.painter().rect(rect, tokens::CARD_RADIUS, fill, (1.0, edge), StrokeKind::Inside);
    let inner = rect.shrink(GAP);
    let (well, text) = inner.split_left_right_at_x(inner.left() + inner.height() / ROWS as f32 * COLUMNS as f32);
    thumbnail(ui.painter(), well, view);
    for (index, line) in lines.into_iter().enumerate() {
        let corner = text.min + vec2(LARGE_GAP, index as f32 * (text.height() / 7.5).clamp(LINE_HEIGHT, 26.0));
        paint(ui, Rect::from_min_size(corner, vec2(text.width() - LARGE_GAP, LINE_HEIGHT)), line, false);
    }
    if flags.is_empty() {
        return response;
    }
    response.on_hover_text(flags.iter().map(|flag| flag.text.as_str()).collect::<Vec<_>>().join("\n"))
}

/// A game that is over is dimmed.
fn thumbnail(painter: &Painter, well: Rect, view: Option<&TetrisView>) {
    painter.rect_filled(well.expand(1.0), 3, tokens::WELL);
    let Some((view, shown)) = view.and_then(|view| Some((view, view.shown?))) else { return };
    let (palette, side) = (Palette::of(shown.totals.level, view.header.region), well.width() / COLUMNS as f32);
    let brightness = if view.stats.end.is_some() { 0.4 } else { 1.0 };
    for (column, row, style) in shown.field.blocks() {
        let [red, green, blue] = match style {
            Style::Framed => palette.light,
            Style::Second => palette.second,
            Style::Third => palette.third,
        };
        let block =
            Rect::from_min_size(well.min + vec2(column as f32, row as f32) * side, egui::Vec2::splat(side - 1.0));
        painter.rect_filled(block, 0, Color32::from_rgb(red, green, blue).gamma_multiply(brightness));
    }
}
