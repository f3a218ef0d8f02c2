//! The bar with its marks, and the graphs. They share one cursor, and a click or a drag anywhere seeks.

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rangef, Rect, Response, Role, Sense, Shape, Ui, WidgetInfo, lerp,
    pos2, vec2,
};

use super::track_colour;
use crate::engine::{Command, ReplayStatus, Transport};
use crate::game::Millis;
use crate::overlay::Theme;
use crate::session::Track;
use crate::stats::review::{Mark, MarkKind, Series};
use crate::ui::UiContext;
use crate::ui::style::raised;

/// For the name of a graph, and for the value of each game in it.
const GUTTER: f32 = 88.0;
const LEGEND: f32 = 18.0;
/// The games whose marks and curves are drawn.
const MAX_TRACKS: usize = 2;
/// A mark within this many points of the pointer is named.
const REACH: f32 = 5.0;

#[derive(Clone, Copy)]
struct Axis {
    x: Rangef,
    duration: Millis,
}

impl Axis {
    fn x_of(self, time: Millis) -> f32 {
        lerp(self.x, (time.seconds() / self.duration.seconds().max(0.001)).min(1.0))
    }

    fn time_at(self, x: f32) -> Millis {
        Millis((f64::from(((x - self.x.min) / self.x.span()).clamp(0.0, 1.0)) * f64::from(self.duration.0)) as u32)
    }
}

fn colour(theme: &Theme, kind: MarkKind) -> Color32 {
    match kind {
        MarkKind::Tetris | MarkKind::Cool | MarkKind::Throw => theme.good,
        MarkKind::Drought | MarkKind::Miss => theme.alarm,
        MarkKind::Transition | MarkKind::Section | MarkKind::Stage => theme.text,
        MarkKind::MaxOut | MarkKind::Grade | MarkKind::Card => theme.gold,
        MarkKind::User => theme.mode(crate::game::mob4::Mode::Pandemonium),
    }
}

/// The part of a lane's height that a mark takes, and its width.
fn extent(kind: MarkKind) -> (Rangef, f32) {
    match kind {
        MarkKind::Tetris | MarkKind::Cool | MarkKind::Throw => (Rangef::new(0.14, 0.56), 2.0),
        MarkKind::Drought | MarkKind::Grade | MarkKind::Miss => (Rangef::new(0.66, 0.88), 2.0),
        MarkKind::Card => (Rangef::new(0.14, 0.88), 2.0),
        MarkKind::Transition | MarkKind::Section | MarkKind::Stage => (Rangef::new(0.0, 1.0), 2.0),
        MarkKind::MaxOut | MarkKind::User => (Rangef::new(0.0, 1.0), 5.0),
    }
}

/// The bar alone, across what is left of `ui`.
pub fn strip(ui: &mut Ui, app: UiContext, cursor: &ReplayStatus) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::CLICK | Sense::DRAG);
    let axis = Axis { x: rect.x_range(), duration: cursor.duration };
    bar(ui.painter(), app.theme, rect, axis, cursor);
    follow_pointer(ui, app, "Timeline", response, axis, cursor);
}

pub fn graphs(ui: &mut Ui, app: UiContext, cursor: &ReplayStatus) {
    let (theme, area) = (app.theme, ui.available_rect_before_wrap());
    let (gutter, plots) =
        area.split_left_right_at_x(area.left() + GUTTER * cursor.tracks.len().clamp(1, MAX_TRACKS) as f32);
    let axis = Axis { x: plots.x_range(), duration: cursor.duration };
    let (legend_row, plots) = plots.split_top_bottom_at_y(area.top() + LEGEND);
    let (painter, tracks) = (ui.painter().clone(), &cursor.tracks[..cursor.tracks.len().min(MAX_TRACKS)]);
    legend(&painter, theme, legend_row.with_min_x(area.left()), tracks);
    let Some(leader) = tracks.first() else { return };
    let count = leader.replay.review.graphs.len();
    for (index, series) in leader.replay.review.graphs.iter().enumerate() {
        let y = |edge: usize| lerp(plots.y_range(), edge as f32 / count as f32);
        let plot = Rect::from_x_y_ranges(plots.x_range(), y(index) + 5.0..=y(index + 1));
        let same = |track: &'_ Track| track.replay.review.graphs.iter().position(|it| it.name == series.name);
        let lines: Vec<_> = tracks.iter().filter_map(|it| Some((it, &it.replay.review.graphs[same(it)?]))).collect();
        let top = lines.iter().map(|(_, series)| series.top).max().unwrap_or(1);
        painter.rect_filled(plot, 5.0, raised(theme, 0.0));
        let mut at = pos2(gutter.left(), plot.center().y - 9.0);
        painter.text(at, Align2::LEFT_CENTER, series.name, FontId::proportional(12.0), theme.label);
        at.y += 17.0;
        for (place, (track, series)) in lines.into_iter().enumerate() {
            let colour = track_colour(theme, place);
            curve(&painter, plot.shrink2(vec2(0.0, 3.0)), axis, track, series, top, colour);
            let value = series.at(track.alignment.follow(cursor.position));
            let text = value.map_or("–".to_owned(), |value| series.text(value));
            let colour = if tracks.len() == 1 { theme.text } else { colour };
            painter.text(
                at + vec2(86.0 * place as f32, 0.0),
                Align2::LEFT_CENTER,
                text,
                FontId::monospace(17.0),
                colour,
            );
        }
    }
    painter.vline(axis.x_of(cursor.position), plots.y_range(), (1.5, theme.text));
    let response = ui.interact(plots, ui.scope_id().with("timeline"), Sense::CLICK | Sense::DRAG);
    follow_pointer(ui, app, "Graphs", response, axis, cursor);
}

fn legend(painter: &Painter, theme: &Theme, row: Rect, tracks: &[Track]) {
    let mut kinds: Vec<MarkKind> = tracks.iter().flat_map(|it| &it.replay.review.marks).map(|mark| mark.kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let marks = kinds.into_iter().map(|kind| (kind.name(), colour(theme, kind)));
    let named = tracks.iter().enumerate().filter(|_| tracks.len() > 1);
    let names = named.map(|(index, it)| (it.replay.recording.header().player.as_str(), track_colour(theme, index)));
    let mut at = row.left_top() + vec2(4.0, 6.0);
    // What does not fit is left out. The timeline's tooltips name the marks too.
    for (name, colour) in names.chain(marks) {
        let text = painter.layout_no_wrap(name.to_owned(), FontId::proportional(12.0), theme.label);
        let place = Align2::LEFT_CENTER.anchor_size(at + vec2(9.0, 0.0), text.size());
        if place.right() <= row.right() {
            painter.circle_filled(at, 3.5, colour);
            painter.galley(place.min, text, theme.label);
            at.x = place.right() + 18.0;
        }
    }
}

/// Each game has a lane.
fn bar(painter: &Painter, theme: &Theme, rect: Rect, axis: Axis, cursor: &ReplayStatus) {
    let (x, lanes) = (axis.x_of(cursor.position), cursor.tracks.len().clamp(1, MAX_TRACKS));
    painter.rect_filled(rect, 5.0, raised(theme, 0.06));
    painter.rect_filled(rect.with_max_x(x), 5.0, raised(theme, 0.06).lerp_to_gamma(theme.control, 0.28));
    let mut mesh = Mesh::default();
    for (lane, track) in cursor.tracks.iter().take(lanes).enumerate() {
        let y = |share: f32| lerp(rect.y_range(), (lane as f32 + share) / lanes as f32);
        for mark in &track.replay.review.marks {
            let (height, width) = extent(mark.kind);
            let span = span(mark, track, axis).expand(width / 2.0);
            mesh.add_colored_rect(Rect::from_x_y_ranges(span, y(height.min)..=y(height.max)), colour(theme, mark.kind));
        }
    }
    painter.add(mesh);
    let handle = Rect::from_center_size(pos2(x, rect.center().y), vec2(6.0, rect.height() + 6.0));
    painter.rect(handle, 3.0, theme.text, (1.0, theme.ground), egui::StrokeKind::Outside);
}

fn span(mark: &Mark, track: &Track, axis: Axis) -> Rangef {
    Rangef::new(axis.x_of(track.alignment.lead(mark.at)).round(), axis.x_of(track.alignment.lead(mark.until)).round())
}

/// One sample for every second point of width, however long the game.
fn curve(painter: &Painter, plot: Rect, axis: Axis, track: &Track, series: &Series, top: u32, colour: Color32) {
    let end = axis.x_of(track.alignment.lead(track.replay.recording.duration()));
    let xs = (0..).map(|step| plot.left() + 2.0 * step as f32).take_while(|&x| x < end).chain([end]);
    let point = |x: f32| {
        let value = series.at(track.alignment.follow(axis.time_at(x)))?;
        Some(pos2(x, lerp(plot.bottom()..=plot.top(), value as f32 / top as f32)))
    };
    let points: Vec<Pos2> = xs.filter_map(point).collect();
    let mut wash = Mesh::default();
    for pair in points.windows(2) {
        let column = Rect::from_x_y_ranges(pair[0].x..=pair[1].x, pair[0].y.max(pair[1].y)..=plot.bottom());
        wash.add_colored_rect(column, colour.gamma_multiply(0.14));
    }
    painter.add(wash);
    painter.extend(points.windows(2).map(|pair| Shape::line_segment([pair[0], pair[1]], (1.4, colour))));
}

fn follow_pointer(ui: &Ui, app: UiContext, name: &str, response: Response, axis: Axis, cursor: &ReplayStatus) {
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    let is_moving = response.is_pointer_button_down_on() || response.clicked();
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_moving) {
        app.send(Command::Transport(Transport::Seek(axis.time_at(pointer.x))));
    } else if let Some(pointer) = response.hover_pos() {
        ui.painter().vline(pointer.x, response.rect.y_range(), (1.0, app.theme.faint));
        let near = cursor.tracks.iter().take(MAX_TRACKS).flat_map(|track| {
            let marks = track.replay.review.marks.iter();
            marks.filter(move |mark| span(mark, track, axis).expand(REACH).contains(pointer.x)).take(3)
        });
        let text = near.fold(axis.time_at(pointer.x).to_string(), |text, mark| format!("{text}\n{}", mark.text));
        response.on_hover_text_at_pointer(text);
    }
}
