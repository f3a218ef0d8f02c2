//! What a reviewed game adds up to, and the graph of its evaluation.

use egui::{Align2, FontId, Label, Mesh, Rect, RichText, Role, Sense, Ui, WidgetInfo, lerp, pos2, vec2};

use super::analysis::{AnalysisPane, Reviewed};
use super::board::{EMPTY_BOARD, signed, standing};
use super::lists::{go, row};
use super::verdict;
use crate::eval::{ErrorKind, GameReview, Rating, ReviewedMove, Speed, describe, explain};
use crate::game::Millis;
use crate::overlay::Face;
use crate::session::Track;
use crate::stats::{counted, percent};
use crate::ui::style::raised;
use crate::ui::widgets::{hint, section, split_row};
use crate::ui::{UiContext, frame, tokens};

const COSTLIEST: usize = 5;
/// A mistake within this many points of a click on the graph is gone to.
const REACH: f32 = 7.0;

pub fn show(ui: &mut Ui, app: UiContext, track: &Track, pane: &mut AnalysisPane, reviewed: &Reviewed) {
    let review = &reviewed.review;
    accuracies(ui, app, review);
    frame::flow(ui, 280.0, 2, |ui, column| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if column == 1 {
            return costliest(ui, app, track, review);
        }
        ratings(ui, app, review);
        section(ui, "Points lost");
        for kind in ErrorKind::ALL {
            let (count, points) = review.errors(kind);
            figure(
                ui,
                &format!("{}s", kind.name()),
                &counted(count, "move"),
                &signed(-(points.min(i32::MAX as u32) as i32)),
            );
        }
        hint(ui, &format!("The pieces were {}.", review.luck_text()));
        profile(ui, track, pane, reviewed);
    });
}

fn figure(ui: &mut Ui, name: &str, remark: &str, value: &str) {
    ui.spacing_mut().interact_size.y = 20.0;
    split_row(
        ui,
        |ui| _ = ui.label(RichText::new(value).monospace()),
        |ui| {
            ui.label(name);
            ui.add(Label::new(RichText::new(remark).small().weak()).truncate());
        },
    );
    ui.spacing_mut().interact_size.y = tokens::CONTROL_HEIGHT;
}

fn accuracies(ui: &mut Ui, app: UiContext, review: &GameReview) {
    let by_speed = Speed::ALL.map(|speed| (speed.name(), review.accuracy_at(speed)));
    let width = (ui.available_width() + tokens::GAP) / 4.0 - tokens::GAP;
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        for (place, (name, accuracy)) in [("Accuracy", review.accuracy())].into_iter().chain(by_speed).enumerate() {
            let (rect, response) = ui.allocate_exact_size(vec2(width, 62.0), Sense::hover());
            let text = accuracy.map_or("–".to_owned(), percent);
            response.widget_info(|| WidgetInfo::labeled(Role::Status, true, format!("{name}: {text}")));
            let painter = ui.painter();
            painter.rect_filled(
                rect,
                tokens::CARD_RADIUS,
                if place == 0 { tokens::SELECTED } else { raised(app.theme, 0.03) },
            );
            let (at, colour) = (rect.min + vec2(11.0, 15.0), accuracy.map_or(tokens::FAINT, |_| tokens::TEXT));
            painter.text(at, Align2::LEFT_CENTER, name.to_uppercase(), Face::Text.sized(10.5), tokens::MUTED);
            painter.text(at + vec2(0.0, 25.0), Align2::LEFT_CENTER, text, Face::Display.sized(28.0), colour);
        }
    });
}

/// One bar that the six ratings share, and their counts.
fn ratings(ui: &mut Ui, app: UiContext, review: &GameReview) {
    section(ui, &counted(review.moves.len(), "move"));
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), 8.0));
    let mut left = bar.left();
    for rating in Rating::ALL {
        let right = left + bar.width() * review.count(rating) as f32 / review.moves.len() as f32;
        ui.painter().rect_filled(Rect::from_x_y_ranges(left..=right, bar.y_range()), 1.0, app.theme.rating(rating));
        left = right;
    }
    ui.columns(3, |columns| {
        for (place, rating) in Rating::ALL.into_iter().enumerate() {
            let text = RichText::new(format!("{} {}", review.count(rating), rating.name().to_lowercase())).small();
            columns[place % 3].add(Label::new(text.color(app.theme.rating(rating))).truncate());
        }
    });
}

fn profile(ui: &mut Ui, track: &Track, pane: &mut AnalysisPane, reviewed: &Reviewed) {
    let set = pane.profile_set_for(track);
    section(ui, if set.is_some() { "Judged by your profile" } else { "Judged by the estimated profile" });
    let mut profile = set.unwrap_or(reviewed.estimate);
    if verdict::profile_controls(ui, &mut profile) {
        pane.set_profile(track, Some(profile));
    }
    if set.is_some() && ui.button("Use the estimate").on_hover_text(reviewed.estimate.to_string()).clicked() {
        pane.set_profile(track, None);
    }
}

fn costliest(ui: &mut Ui, app: UiContext, track: &Track, review: &GameReview) {
    section(ui, "Costliest moments");
    let worst = review.costliest();
    if worst.is_empty() {
        hint(ui, "There is none: every placement was good or better.");
    }
    for reviewed @ ReviewedMove { played, decision, rated } in worst.iter().take(COSTLIEST).map(|&at| &review.moves[at])
    {
        let width = ui.available_width() - 26.0;
        let why = ui.painter().layout(explain(decision, rated), Face::Text.sized(12.0), tokens::MUTED, width);
        let (name, lost) = (rated.rating.name(), signed(-(reviewed.points_lost() as i32)));
        let (rect, response) = row(ui, app.theme, why.size().y + 32.0, &format!("{name} at {}", played.spawned), false);
        let (painter, left, y) = (ui.painter(), rect.left() + 16.0, rect.top() + 14.0);
        let mark = Rect::from_min_size(rect.min + vec2(6.0, 7.0), vec2(3.0, rect.height() - 14.0));
        painter.rect_filled(mark, 2.0, app.theme.rating(rated.rating));
        let kind = rated.error.map_or(name, ErrorKind::name);
        let title = format!("{}  {kind}, {}", played.spawned, describe(played.placed.placement));
        painter.text(pos2(left, y), Align2::LEFT_CENTER, title, Face::Text.sized(13.0), tokens::TEXT);
        painter.text(pos2(rect.right() - 10.0, y), Align2::RIGHT_CENTER, lost, FontId::monospace(14.0), tokens::TEXT);
        painter.galley(pos2(left, rect.top() + 25.0), why, tokens::MUTED);
        if response.clicked() {
            go(app, track, played.spawned);
        }
    }
}

/// The board's worth through the game, with a dot for each mistake. A click goes to the move there.
pub fn graph(ui: &mut Ui, app: UiContext, track: &Track, review: &GameReview, now: Millis) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Evaluation graph"));
    let (painter, plot, moves) = (ui.painter(), rect.shrink2(vec2(6.0, 6.0)), &review.moves);
    painter.rect_filled(rect, 5.0, raised(app.theme, 0.0));
    let length = moves.last().map_or(1.0, |last| last.played.spawned.seconds().max(1.0));
    let x_of = |time: Millis| lerp(plot.x_range(), (time.seconds() / length).min(1.0));
    let point =
        |it: &ReviewedMove| pos2(x_of(it.played.spawned), lerp(plot.bottom()..=plot.top(), standing(&it.rated)));
    // Of the moves that fall on two points of width, the worst board is drawn.
    let per_point = (2.0 * moves.len() as f32 / plot.width()).ceil().max(1.0) as usize;
    let lowest = |moves: &[ReviewedMove]| moves.iter().map(point).max_by(|one, other| one.y.total_cmp(&other.y));
    let points: Vec<_> = moves.chunks(per_point).filter_map(lowest).collect();
    let mut wash = Mesh::default();
    for pair in points.windows(2) {
        let first = wash.vertices.len() as u32;
        for corner in [pair[0], pair[1], pos2(pair[0].x, rect.bottom()), pos2(pair[1].x, rect.bottom())] {
            wash.colored_vertex(corner, tokens::TEXT.gamma_multiply(0.12));
        }
        wash.add_triangle(first, first + 1, first + 2);
        wash.add_triangle(first + 1, first + 2, first + 3);
    }
    painter.add(wash);
    painter.hline(plot.x_range(), lerp(plot.bottom()..=plot.top(), EMPTY_BOARD), (1.0, tokens::CONTROL_PRESSED));
    painter.extend(points.windows(2).map(|pair| egui::Shape::line_segment([pair[0], pair[1]], (1.2, tokens::MUTED))));
    painter.text(
        rect.left_bottom() + vec2(10.0, -11.0),
        Align2::LEFT_CENTER,
        "EVALUATION",
        Face::Text.sized(10.5),
        tokens::MUTED,
    );
    painter.vline(x_of(now), rect.y_range(), (1.5, tokens::TEXT));
    let mistakes = || moves.iter().filter(|it| it.rated.rating >= Rating::Mistake);
    for mistake in mistakes() {
        let radius = if mistake.rated.rating == Rating::Blunder { 4.2 } else { 2.8 };
        painter.circle(point(mistake), radius, app.theme.rating(mistake.rated.rating), (1.0, tokens::PANEL));
    }

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let distance = |it: &&ReviewedMove| (x_of(it.played.spawned) - pointer.x).abs() as u32;
    let near = mistakes().min_by_key(distance).filter(|it| distance(it) as f32 <= REACH);
    let Some(target) = near.or_else(|| moves.iter().min_by_key(distance)) else { return };
    if response.is_pointer_button_down_on() || response.clicked() {
        go(app, track, target.played.spawned);
    } else {
        painter.circle_stroke(point(target), 6.0, (1.5, tokens::TEXT));
        response.on_hover_text_at_pointer(format!("Piece {}: {}", target.played.index + 1, target.rated.rating.name()));
    }
}
