//! The bracket as a tree whose matches can be clicked. Before the draw, the page has the seeds.

use egui::{Panel, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::seeding::Seeding;
use super::{EventContext, match_card};
use crate::tournament::{BracketPage, BracketPart, Diagram, DiagramBox, MatchId, MatchResult, Scene, Side};
use crate::ui::table::{Cell, paint};
use crate::ui::widgets::{action, card, choice, hint};
use crate::ui::{frame, icons, tokens};

const BOX_HEIGHT: f32 = 50.0;
const BOX_WIDTHS: (f32, f32) = (132.0, 230.0);
/// Between the boxes, across and down.
const GAPS: Vec2 = vec2(22.0, 10.0);
const HEADING_HEIGHT: f32 = 28.0;
/// The strip at a box's left edge, with the match's number.
const NUMBER_WIDTH: f32 = 24.0;

#[derive(Default)]
pub struct Bracket {
    seeding: Seeding,
    /// The seeds are shown though there is a bracket, to draw it again.
    is_seeding_again: bool,
    division: usize,
    selected: Option<MatchId>,
}

impl Bracket {
    pub fn show(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, results) = (event_ui.event, &event_ui.status.results);
        self.is_seeding_again &= !event.seeds.is_empty() && !event.has_bracket_begun();
        if self.is_seeding_again {
            frame::bar(ui, |ui| self.is_seeding_again = !action(ui, icons::BACK, "Keep this bracket", false).clicked());
        }
        if event.seeds.is_empty() || self.is_seeding_again {
            if self.seeding.show(ui, event_ui).is_break() {
                self.is_seeding_again = false;
                self.selected = None;
            }
            return;
        }
        self.division = self.division.min(results.divisions.len().saturating_sub(1));
        frame::bar(ui, |ui| self.bar(ui, event_ui));
        if let Some(known) = self.selected.and_then(|id| event.find_match(id)) {
            frame::side(ui, Panel::right("event match"), |ui| {
                ui.add_space(tokens::GAP);
                ui.push_id(known.id, |ui| {
                    card(ui, event_ui.app.theme, |ui| match_card::show(ui, event_ui, known, None))
                });
            });
        }
        let diagrams = results.diagrams(BracketPage { division: self.division, part: BracketPart::Whole });
        frame::body(ui, |ui| {
            let columns = diagrams.iter().map(|diagram| diagram.columns.len()).max().unwrap_or(1) as f32;
            let width = ((ui.available_width() + GAPS.x) / columns - GAPS.x).floor().clamp(BOX_WIDTHS.0, BOX_WIDTHS.1);
            ScrollArea::both().id_salt(self.division).auto_shrink(false).show(ui, |ui| {
                for diagram in &diagrams {
                    self.diagram(ui, event_ui, diagram, vec2(width, BOX_HEIGHT));
                }
            });
        });
    }

    fn bar(&mut self, ui: &mut Ui, event_ui: EventContext) {
        let (event, divisions) = (event_ui.event, &event_ui.status.results.divisions);
        if divisions.len() > 1 {
            let options: Vec<(usize, &str)> = divisions.iter().map(|it| it.name.as_str()).enumerate().collect();
            let letters: usize = divisions.iter().map(|it| it.name.chars().count() + 5).sum();
            let size = vec2((letters as f32 * 8.0).min(ui.available_width() * 0.6), tokens::CONTROL_HEIGHT);
            if let Some(division) = ui.allocate_ui(size, |ui| choice(ui, Some(self.division), &options)).inner {
                self.division = division;
                self.selected = None;
            }
        }
        if action(ui, icons::CAST, "Put this bracket on air", false).clicked() {
            event_ui.show_on_main(Scene::Division(self.division as u8 + 1));
        }
        if !event.has_bracket_begun() && action(ui, icons::EDIT, "Change the seeds", false).clicked() {
            self.is_seeding_again = true;
        }
        if self.selected.is_none() {
            hint(ui, "Click a match to start it, to give its hearts or to replace a player.");
        }
    }

    fn diagram(&mut self, ui: &mut Ui, event_ui: EventContext, diagram: &Diagram, size: Vec2) {
        let pitch = size + GAPS;
        let whole = pitch * vec2(diagram.columns.len() as f32, diagram.rows as f32) + vec2(-GAPS.x, HEADING_HEIGHT);
        let (_, area) = ui.allocate_space(whole);
        let place = |it: &DiagramBox| {
            Rect::from_min_size(area.min + pitch * vec2(it.column as f32, it.row) + vec2(0.0, HEADING_HEIGHT), size)
        };
        for (column, round) in diagram.columns.iter().enumerate() {
            let rect = Rect::from_min_size(area.min + vec2(pitch.x * column as f32, 0.0), vec2(pitch.x - 4.0, 20.0));
            paint(ui, rect, Cell::text(round.name(), tokens::MUTED).larger(-1.5), false);
        }
        for placed in &diagram.boxes {
            let (rect, result) = (place(placed), placed.result);
            if let Some(next) = placed.next {
                let (start, end) = (rect.right_center(), place(&diagram.boxes[next]).left_center());
                let elbow = end.x - GAPS.x / 2.0;
                let points = vec![start, pos2(elbow, start.y), pos2(elbow, end.y), end];
                ui.painter().line(points, Stroke::new(1.5, tokens::CONTROL_PRESSED));
            }
            let is_selected = self.selected == Some(result.id);
            if match_box(ui, event_ui, rect, result, is_selected).clicked() {
                self.selected = (!is_selected).then_some(result.id);
            }
        }
    }
}

fn match_box(ui: &Ui, event_ui: EventContext, rect: Rect, result: &MatchResult, is_selected: bool) -> egui::Response {
    let theme = event_ui.app.theme;
    let name = |side: Side| result.players[side].as_ref().map_or(&result.waits_for[side], |player| &player.name);
    let response = ui.interact(rect, egui::Id::unique(("bracket", result.id)), Sense::click());
    let label = || format!("Match {}: {} v {}", result.id, name(Side::Left), name(Side::Right));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, label()));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let fill = match (is_selected, response.hovered()) {
        (true, _) => tokens::SELECTED,
        (false, true) => tokens::CONTROL,
        (false, false) => tokens::CARD,
    };
    let (edge, number) = match (result.live, result.is_ready()) {
        (true, _) => (theme.good, theme.good),
        (false, true) => (tokens::ACCENT, tokens::ACCENT_LIGHT),
        (false, false) => (tokens::LINE, tokens::FAINT),
    };
    ui.painter().rect(rect, tokens::RADIUS, fill, (1.0, edge), StrokeKind::Inside);
    let (strip, players) = rect.split_left_right_at_x(rect.left() + NUMBER_WIDTH);
    let font = egui::FontId::monospace(if result.id.0 > 999 { 9.0 } else { 11.0 });
    ui.painter().text(strip.center(), egui::Align2::CENTER_CENTER, result.id, font, number);
    let (top, bottom) =
        players.with_max_x(players.right() - tokens::GAP).shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.5);
    for (side, row) in Side::BOTH.into_iter().zip([top, bottom]) {
        let (colour, score_colour) = match result.winner {
            _ if result.players[side].is_none() => (tokens::FAINT, tokens::FAINT),
            Some(winner) if winner == side => (tokens::TEXT, theme.gold),
            Some(_) => (tokens::FAINT, tokens::FAINT),
            None => (tokens::TEXT, tokens::TEXT),
        };
        let score = paint(ui, row, Cell::number(result.score_text(side), score_colour), true);
        paint(ui, row.with_max_x(score.left() - tokens::SMALL_GAP), Cell::text(name(side), colour), false);
    }
    response
}
