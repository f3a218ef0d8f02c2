//! The best line: its cost, what can be done with it, and its throws to step through.

use egui::{Align2, Rect, Response, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use super::field::{self, ShownThrow};
use super::{Request, traps_note};
use crate::format::{flipull_text, input_log};
use crate::game::Region;
use crate::game::flipull::{Course, MOVE_FRAMES, Options, Problem, RngTraps, Seed, Solution};
use crate::overlay::{Face, Theme};
use crate::ui::style::raised;
use crate::ui::widgets::{actions, card, hint};

const ROW_HEIGHT: f32 = 26.0;
/// Where the table's columns end, as shares of its width.
const COLUMN_ENDS: [f32; 5] = [0.11, 0.29, 0.54, 0.77, 0.97];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Watch,
    Play,
    Steer(Seed),
    CopyRows,
    CopyLog,
}

pub struct Line {
    problem: Problem,
    solution: Solution,
    traps: RngTraps,
    /// Each throw and then the clear, with the frames that it takes, walking included.
    steps: Vec<(ShownThrow, u32)>,
    selected: usize,
    /// The last thing put on the clipboard.
    copied: Option<Action>,
}

impl Line {
    pub fn new(problem: Problem, options: Options, solution: Solution) -> Self {
        let (mut position, mut steps) = (problem, Vec::new());
        for &row in &solution.rows {
            let Some((after, throw)) = position.after(row) else { break };
            let is_free = options.last_stage && steps.len() + 1 == solution.rows.len();
            let frames = MOVE_FRAMES * position.row.distance(row) + if is_free { 1 } else { throw.frames() };
            steps.push(((position, Some(throw)), frames));
            position = after;
        }
        let clear = if options.last_stage { 0 } else { position.goal.clear_frames(position.pile.count()) };
        steps.push(((position, None), clear));
        let traps = if options.last_stage { RngTraps::default() } else { problem.traps(&solution.rows) };
        Self { problem, solution, traps, steps, selected: 0, copied: None }
    }

    pub fn scene(&self) -> ShownThrow {
        self.steps[self.selected].0.clone()
    }

    pub fn show(&mut self, ui: &mut Ui, theme: &Theme, course: Course) -> Option<Request> {
        let action = card(ui, theme, |ui| self.summary(ui, theme, course));
        table_row(ui, theme, ["", "Row", "Erases", "Frames", "Total"].map(String::from), None);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.table(ui, theme));
        let text = match action? {
            Action::Watch => return Some(Request::Watch(self.problem, self.solution.clone())),
            Action::Play => return Some(Request::Play(course)),
            Action::Steer(seed) => return Some(Request::Steer(seed)),
            Action::CopyRows => flipull_text::rows(&self.solution.rows),
            Action::CopyLog => input_log::encode(&self.problem, &self.solution.rows)?,
        };
        ui.ctx().copy_text(text);
        self.copied = action;
        None
    }

    fn summary(&self, ui: &mut Ui, theme: &Theme, course: Course) -> Option<Action> {
        let Solution { cost, rows } = &self.solution;
        ui.heading(format!("{cost} frames"));
        let (goal, left) = (self.problem.goal, self.steps.last().map_or(0, |((end, _), _)| end.pile.count()));
        let ending = match (goal.is_perfect(left), left == goal.target()) {
            (true, _) => ", perfect clear",
            (false, true) => ", just clear",
            (false, false) => "",
        };
        let seconds = Region::Ntsc.duration_of(*cost).as_secs_f32();
        hint(ui, &format!("{seconds:.2} s, {} throws, {left} left{ending}", rows.len()));
        let label = |action, text| (action, if self.copied == Some(action) { "Copied" } else { text });
        traps_note(ui, theme, self.traps);
        let mut go = actions(ui, &[(Action::Watch, "Watch it"), (Action::Play, "Play it")]);
        if let Course::Seeded { seed, .. } = course {
            go = actions(ui, &[(Action::Steer(seed), "Steer the RNG to this seed")]).or(go);
        }
        actions(ui, &[label(Action::CopyRows, "Copy solution"), label(Action::CopyLog, "Copy input log")]).or(go)
    }

    fn table(&mut self, ui: &mut Ui, theme: &Theme) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut total = 0;
        for (index, ((_, throw), frames)) in self.steps.iter().enumerate() {
            total += frames;
            let [number, row, erased] = match throw {
                Some(throw) => [(index + 1).to_string(), throw.from.to_string(), throw.erased.len().to_string()],
                None => ["", "Clear", ""].map(String::from),
            };
            let texts = [number, row, erased, frames.to_string(), total.to_string()];
            let response = table_row(ui, theme, texts, Some(index == self.selected));
            if let Some(throw) = throw {
                let rect = response.rect;
                let centre = pos2(rect.left() + rect.width() * COLUMN_ENDS[2] - 30.0, rect.center().y);
                field::block(ui.painter(), theme, Rect::from_center_size(centre, Vec2::splat(18.0)), throw.kind);
            }
            if response.clicked() {
                self.selected = index;
            }
        }
    }
}

/// `is_selected` is none for the heading.
fn table_row(ui: &mut Ui, theme: &Theme, texts: [String; 5], is_selected: Option<bool>) -> Response {
    let (height, sense) = if is_selected.is_some() { (ROW_HEIGHT, Sense::click()) } else { (14.0, Sense::hover()) };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
    if is_selected == Some(true) {
        ui.painter().rect_filled(rect, 6.0, theme.control.gamma_multiply(0.35));
    } else if is_selected.is_some() && (response.hovered() || response.has_focus()) {
        ui.painter().rect_filled(rect, 6.0, raised(theme, 0.08));
    }
    for (index, (text, end)) in texts.into_iter().zip(COLUMN_ENDS).enumerate() {
        let (size, colour) = if is_selected.is_none() || index == 0 { (12.5, theme.label) } else { (14.0, theme.text) };
        let at = pos2(rect.left() + rect.width() * end, rect.center().y);
        ui.painter().text(at, Align2::RIGHT_CENTER, text, Face::Text.sized(size), colour);
    }
    response
}
