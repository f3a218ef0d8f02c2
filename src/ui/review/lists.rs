//! Where a game of Flipull or MoB4 went wrong, and the splits. A click on an entry goes there.

use egui::{Align2, FontId, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::engine::{Command, Transport};
use crate::game::Millis;
use crate::overlay::Theme;
use crate::session::Track;
use crate::stats::review::{Mistake, MistakeKind};
use crate::ui::UiContext;
use crate::ui::style::raised;
use crate::ui::widgets::{hint, section};

/// A mistake is lit for this long after its moment.
const CURRENT_FOR: Millis = Millis(2500);
const PADDING: f32 = 10.0;
const MAX_COLUMN: f32 = 190.0;

pub fn row(ui: &mut Ui, theme: &Theme, height: f32, label: &str, is_current: bool) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    let fill = raised(theme, if response.hovered() { 0.14 } else { 0.03 });
    ui.painter().rect_filled(rect, 6.0, fill.lerp_to_gamma(theme.control, if is_current { 0.25 } else { 0.0 }));
    (rect, response)
}

pub fn go(app: UiContext, track: &Track, to: Millis) {
    app.send(Command::Transport(Transport::Hold(track.alignment.lead(to))));
}

/// The last clean board leads. The serious slips follow, the latest first, since those lost the game.
pub fn mistakes(ui: &mut Ui, app: UiContext, track: &Track, position: Millis) {
    let (mistakes, now) = (&track.replay.review.mistakes, track.alignment.follow(position));
    section(ui, "Where it went wrong");
    if mistakes.is_empty() {
        return hint(ui, "Nothing did: this game has no lasting hole or other slip.");
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    let mut serious: Vec<_> = mistakes.iter().rev().filter(|it| it.is_serious).collect();
    serious.sort_by_key(|it| it.kind != MistakeKind::LastCleanBoard);
    serious.into_iter().for_each(|it| mistake(ui, app, track, it, now));
    if mistakes.iter().any(|it| it.is_serious) && mistakes.iter().any(|it| !it.is_serious) {
        section(ui, "Smaller slips");
    }
    mistakes.iter().rev().filter(|it| !it.is_serious).for_each(|it| mistake(ui, app, track, it, now));
}

fn mistake(ui: &mut Ui, app: UiContext, track: &Track, mistake: &Mistake, now: Millis) {
    let (theme, title) = (app.theme, mistake.kind.name());
    let width = ui.available_width() - 2.0 * PADDING - 6.0;
    let detail = ui.painter().layout(mistake.detail.clone(), FontId::proportional(12.0), theme.label, width);
    let is_current = (mistake.at..mistake.at + CURRENT_FOR).contains(&now);
    let (rect, response) = row(ui, theme, detail.size().y + 34.0, &format!("{title} at {}", mistake.at), is_current);
    if response.clicked() {
        go(app, track, mistake.at);
    }
    if !ui.is_rect_visible(rect) {
        return;
    }
    let colour = match mistake.kind {
        MistakeKind::LastCleanBoard => theme.good,
        _ if mistake.is_serious => theme.alarm,
        _ => theme.caution,
    };
    let (painter, left) = (ui.painter(), rect.left() + PADDING + 6.0);
    painter.rect_filled(Rect::from_min_size(rect.min + vec2(6.0, 8.0), vec2(3.0, rect.height() - 16.0)), 2.0, colour);
    painter.text(pos2(left, rect.top() + 15.0), Align2::LEFT_CENTER, title, FontId::proportional(14.0), theme.text);
    let at = pos2(rect.right() - PADDING, rect.top() + 15.0);
    painter.text(at, Align2::RIGHT_CENTER, mistake.at, FontId::monospace(15.0), theme.text);
    painter.galley(pos2(left, rect.top() + 26.0), detail, theme.label);
}

pub fn splits(ui: &mut Ui, app: UiContext, track: &Track, position: Millis) {
    let (splits, theme, now) = (&track.replay.review.splits, app.theme, track.alignment.follow(position));
    if splits.rows.is_empty() {
        return hint(ui, "This game ended before its first split.");
    }
    // Each column is as wide as its longest text, and what is left is shared out between them.
    let (head_font, font) = (FontId::proportional(12.0), FontId::monospace(14.0));
    let width_of =
        |text: &str, font: &FontId| ui.painter().layout_no_wrap(text.to_owned(), font.clone(), theme.text).size().x;
    let width = |(column, heading): (usize, &&str)| {
        let longest =
            splits.rows.iter().filter_map(|(_, cells)| cells.get(column)).max_by_key(|cell| cell.chars().count());
        width_of(longest.map_or("", String::as_str), &font).max(width_of(heading, &head_font)).min(MAX_COLUMN)
    };
    let widths: Vec<f32> = splits.headings.iter().enumerate().map(width).collect();
    let spare = ui.available_width() - 2.0 * PADDING - widths.iter().sum::<f32>();
    let gap = (spare / (widths.len() - 1).max(1) as f32).max(4.0);
    let write = |ui: &Ui, rect: Rect, cells: &mut dyn Iterator<Item = &str>, font: &FontId, colour| {
        let mut left = rect.left() + PADDING;
        for (column, (cell, &width)) in cells.zip(&widths).enumerate() {
            let place = Rect::from_x_y_ranges(left..=left + width, rect.y_range());
            let align = if column == 0 || width == MAX_COLUMN { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
            ui.painter_at(place.expand(3.0)).text(align.pos_in_rect(&place), align, cell, font.clone(), colour);
            left += width + gap;
        }
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    let (_, head) = ui.allocate_space(vec2(ui.available_width(), 22.0));
    write(ui, head, &mut splits.headings.iter().copied(), &head_font, theme.label);
    let current = splits.rows.partition_point(|&(at, _)| at <= now).checked_sub(1);
    for (index, (at, cells)) in splits.rows.iter().enumerate() {
        let label = format!("{} {}", splits.headings.first().unwrap_or(&""), cells.first().map_or("", String::as_str));
        let (rect, response) = row(ui, theme, 25.0, &label, current == Some(index));
        if ui.is_rect_visible(rect) {
            write(ui, rect, &mut cells.iter().map(String::as_str), &font, theme.text);
        }
        if response.on_hover_text(format!("From {at}")).clicked() {
            go(app, track, *at);
        }
    }
}
