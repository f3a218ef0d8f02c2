//! A stat from game to game: a dot for each, under the mean of the last ten.

use egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use jiff::Timestamp;

use crate::overlay::{Face, Theme};
use crate::ui::text::date_text;

const MEAN_OF: usize = 10;
/// A longer history is drawn from a sample.
const MAX_DOTS: usize = 600;

#[derive(Clone, Copy)]
struct Dot {
    game: usize,
    date: Option<Timestamp>,
    value: f64,
    mean: f64,
    /// It beat every game before it.
    is_best: bool,
}

pub struct Trend {
    title: &'static str,
    dots: Vec<Dot>,
    games: usize,
    text: fn(f64) -> String,
}

/// The least of 1, 2, 2.5, 4 and 5 times a power of ten of which four reach `top`.
fn grid_step(top: f64) -> f64 {
    let quarter = (top / 4.0).max(0.05);
    let power = 10_f64.powf(quarter.log10().floor());
    [1.0, 2.0, 2.5, 4.0, 5.0].into_iter().map(|step| step * power).find(|&step| step >= quarter).unwrap_or(10.0 * power)
}

impl Trend {
    /// `values` are oldest first.
    pub fn new(title: &'static str, values: &[(Option<Timestamp>, f64)], text: fn(f64) -> String) -> Self {
        let (stride, mut best) = (values.len().div_ceil(MAX_DOTS), f64::MIN);
        let dots = values.iter().enumerate().filter_map(|(game, &(date, value))| {
            let is_best = value > best;
            best = best.max(value);
            let recent = &values[(game + 1).saturating_sub(MEAN_OF)..=game];
            let mean = recent.iter().map(|(_, value)| value).sum::<f64>() / recent.len() as f64;
            let is_drawn = is_best || game % stride == 0 || game + 1 == values.len();
            is_drawn.then_some(Dot { game, date, value, mean, is_best })
        });
        Self { title, dots: dots.collect(), games: values.len(), text }
    }

    pub fn is_empty(&self) -> bool {
        self.dots.is_empty()
    }

    pub fn show(&self, ui: &mut Ui, theme: &Theme, size: egui::Vec2, colour: Color32) {
        let (area, response) = ui.allocate_exact_size(size, Sense::hover());
        let (Some(first), Some(last)) = (self.dots.first(), self.dots.last()) else { return };
        let latest = match self.games.min(MEAN_OF) {
            1 => (self.text)(last.mean),
            games => format!("{}, mean of the last {games}", (self.text)(last.mean)),
        };
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{} trend: {latest}", self.title)));
        let painter = ui.painter();
        painter.rect(area, 9.0, theme.panel_bottom, (1.0, theme.line), StrokeKind::Inside);
        let small =
            |at: Pos2, anchor, text: String, colour| painter.text(at, anchor, text, Face::Text.sized(11.5), colour);
        small(area.left_top() + vec2(14.0, 19.0), Align2::LEFT_CENTER, self.title.to_uppercase(), theme.label);

        let plot = Rect::from_min_max(area.min + vec2(76.0, 44.0), area.max - vec2(18.0, 30.0));
        let step = grid_step(self.dots.iter().map(|dot| dot.value).fold(0.0, f64::max));
        let height = |value: f64| plot.bottom() - plot.height() * (value / (4.0 * step)) as f32;
        for value in (0..=4).map(|line| f64::from(line) * step) {
            painter.hline(plot.x_range(), height(value), (1.0, theme.line));
            let at = pos2(plot.left() - 8.0, height(value));
            painter.text(at, Align2::RIGHT_CENTER, (self.text)(value), FontId::monospace(11.5), theme.faint);
        }
        for (dot, at, anchor) in
            [(first, plot.left_bottom(), Align2::LEFT_TOP), (last, plot.right_bottom(), Align2::RIGHT_TOP)]
        {
            small(at + vec2(0.0, 8.0), anchor, dot.date.map(date_text).unwrap_or_default(), theme.faint);
        }
        let across = |dot: &Dot| plot.left() + plot.width() * (dot.game as f32 + 0.5) / self.games as f32;
        let radius = if self.dots.len() > 150 { 1.6 } else { 2.8 };
        for dot in &self.dots {
            let (fill, radius) = if dot.is_best { (theme.gold, 3.2) } else { (colour.gamma_multiply(0.45), radius) };
            painter.circle_filled(pos2(across(dot), height(dot.value)), radius, fill);
        }
        painter.line(self.dots.iter().map(|dot| pos2(across(dot), height(dot.mean))).collect(), (2.0, colour));

        let nearest = |at: Pos2| {
            let distance = |dot: &&Dot| pos2(across(dot), height(dot.value)).distance_sq(at);
            self.dots.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let remark = response.hover_pos().and_then(nearest).map_or(latest, |dot| {
            painter.circle_stroke(pos2(across(dot), height(dot.value)), 6.0, (1.5, theme.text));
            let date = dot.date.map(|date| format!(" on {}", date_text(date))).unwrap_or_default();
            format!("{}{date}", (self.text)(dot.value))
        });
        small(area.right_top() + vec2(-18.0, 19.0), Align2::RIGHT_CENTER, remark, theme.text);
    }
}
