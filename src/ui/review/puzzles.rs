//! Positions that stand alone: a drill of a player's mistakes, or one that was pasted.

use std::ops::ControlFlow;
use std::sync::Arc;

use egui::{Frame, Key, Label, Modifiers, Panel, RichText, Ui};

use super::board::{self, BAR_ROOM, Grid, Picker};
use super::verdict::{self, BETTER, OwnChoice, TRIED};
use crate::eval::{Decision, Hands, Profile, RatedMove, Rating};
use crate::game::Millis;
use crate::game::tetris::{Console, Placement, Scenario, Setup, gravity};
use crate::library::Puzzle;
use crate::overlay::Layout;
use crate::reviewer;
use crate::stats::Analysis;
use crate::timeline::{Header, Origin};
use crate::ui::pictures::Players;
use crate::ui::text::date_text;
use crate::ui::tokens::{self, GAP, MARGIN};
use crate::ui::widgets::{hint, icon_button, section, wide_button};
use crate::ui::{UiContext, frame, icons};
use crate::view::{AnyView, TetrisView};

/// An answer that is rated this or better solves a puzzle.
const SOLVED: Rating = Rating::Excellent;

/// The position on the board.
struct Shown {
    scenario: Scenario,
    decision: Decision,
    view: AnyView,
    /// None if the piece cannot spawn.
    picker: Option<Picker>,
    /// Until then the engine's placements are hidden.
    is_answered: bool,
    /// What the user put down. Without one, the engine's placement is outlined.
    answer: Option<Placement>,
    /// The engine's own placement, with the list of the best.
    best: Option<Arc<RatedMove>>,
    selected: Option<Placement>,
}

impl Shown {
    fn new(scenario: Scenario, profile: Profile, is_answered: bool) -> Self {
        let (decision, mut analysis) = (Decision::of(&scenario, profile), Analysis::new(Origin::Keyboard));
        analysis.push(&Console::from_scenario(&scenario, Setup::after_menus(0)).frame());
        let header = Header { region: scenario.region, ..Header::default() };
        let view = AnyView::Tetris(TetrisView::new(&header, &analysis, Millis(0)));
        let picker = Picker::new(&decision, scenario.piece.spawn());
        let mut shown =
            Self { scenario, decision, view, picker, is_answered, answer: None, best: None, selected: None };
        shown.select_best();
        shown
    }

    fn select_best(&mut self) {
        self.best = self.rate(self.decision.best_placement());
        self.selected = self.best.as_ref().and_then(|rated| Some(rated.best.first()?.placement));
    }

    fn rate(&self, placement: Option<Placement>) -> Option<Arc<RatedMove>> {
        Some(reviewer::rate(self.decision, placement?))
    }
}

pub struct PuzzlePage {
    /// Empty for a pasted position.
    puzzles: Vec<Puzzle>,
    /// Whether each was solved at the first try, for those that have been answered.
    results: Vec<bool>,
    current: usize,
    shown: Shown,
}

impl PuzzlePage {
    pub fn pasted(scenario: Scenario) -> Self {
        // It does not say whose it is. At one row a frame, nearly everybody rolls.
        let rate = if gravity(scenario.region, scenario.level) > 1 { 15 } else { 24 };
        let profile = Profile { reaction: Profile::USUAL_REACTION, ..Profile::instant(Hands::Hz(rate)) };
        Self { puzzles: Vec::new(), results: Vec::new(), current: 0, shown: Shown::new(scenario, profile, true) }
    }

    pub fn drill(puzzles: Vec<Puzzle>) -> Option<Self> {
        let shown = puzzles.first().map(|first| Shown::new(first.scenario.clone(), first.profile, false))?;
        Some(Self { puzzles, results: Vec::new(), current: 0, shown })
    }

    /// With none, the user gives up.
    fn answer(&mut self, placement: Option<Placement>) {
        let shown = &mut self.shown;
        let rated = shown.rate(placement);
        if !std::mem::replace(&mut shown.is_answered, true) {
            self.results.push(rated.as_ref().is_some_and(|rated| rated.rating <= SOLVED));
        }
        shown.answer = placement;
        shown.selected = rated.and_then(|rated| Some(rated.best.first()?.placement)).or(shown.selected);
    }

    /// After the last puzzle, those that were missed come again. Breaks if there are none.
    fn advance(&mut self) -> ControlFlow<()> {
        self.current += 1;
        if self.current == self.puzzles.len() {
            let mut solved = std::mem::take(&mut self.results).into_iter();
            self.puzzles.retain(|_| solved.next() == Some(false));
            self.current = 0;
        }
        let Some(puzzle) = self.puzzles.get(self.current) else { return ControlFlow::Break(()) };
        self.shown = Shown::new(puzzle.scenario.clone(), puzzle.profile, false);
        ControlFlow::Continue(())
    }

    /// Breaks once it is closed.
    pub fn show(&mut self, ui: &mut Ui, app: UiContext, layout: &Layout) -> ControlFlow<()> {
        let mut is_closed = false;
        let title = if self.puzzles.is_empty() { "Position" } else { "Drill" };
        let close = |ui: &mut Ui| {
            is_closed = icon_button(ui, icons::CLOSE, &format!("Close the {}", title.to_lowercase())).clicked()
        };
        frame::header(ui, title, |ui| self.score(ui, app), close);
        let mut is_entered = false;
        if super::has_keyboard(ui) {
            is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
            if let Some(picker) = &mut self.shown.picker {
                let before = picker.chosen;
                picker.follow_keys(ui);
                let moved_to = Some(picker.chosen).filter(|&chosen| chosen != before && self.shown.is_answered);
                self.shown.answer = moved_to.or(self.shown.answer);
            }
        }
        let width = (ui.available_width() * 0.42).clamp(340.0, 480.0);
        let panel = Panel::right("puzzle").exact_size(width).resizable(false).frame(Frame::new().fill(tokens::PANEL));
        panel
            .show(ui, |ui| frame::scrolling(ui, "puzzle", |ui| is_closed |= self.side(ui, app, is_entered).is_break()));
        if is_closed {
            return ControlFlow::Break(());
        }
        self.board(ui, app, layout);
        ControlFlow::Continue(())
    }

    /// A dot for each puzzle.
    fn score(&self, ui: &mut Ui, app: UiContext) {
        if self.puzzles.is_empty() {
            return;
        }
        let solved = self.results.iter().filter(|&&is_solved| is_solved).count();
        ui.label(format!("Puzzle {} of {}", self.current + 1, self.puzzles.len()));
        ui.weak(format!("{solved} solved"));
        let (_, rect) =
            ui.allocate_space(egui::vec2((14.0 * self.puzzles.len() as f32).min(ui.available_width()), 14.0));
        for index in 0..self.puzzles.len() {
            let colour = match self.results.get(index) {
                Some(true) => app.theme.good,
                Some(false) => app.theme.alarm,
                None if index == self.current => tokens::TEXT,
                None => tokens::CONTROL_PRESSED,
            };
            ui.painter_at(rect).circle_filled(
                rect.left_center() + egui::vec2(7.0 + 14.0 * index as f32, 0.0),
                4.0,
                colour,
            );
        }
    }

    fn board(&mut self, ui: &mut Ui, app: UiContext, layout: &Layout) {
        let area = ui.available_rect_before_wrap().shrink2(egui::vec2(MARGIN, GAP));
        let (players, theme) = (Players::sample(vec![self.shown.view.clone()]), app.styles.main().theme());
        let picture = app.picture(ui, area.with_min_x(area.left() + BAR_ROOM), layout.size(), players, layout, theme);
        let Some(grid) = Grid::of(layout, picture) else { return };
        let clicked =
            self.shown.picker.as_mut().and_then(|picker| picker.follow_pointer(ui, grid).then_some(picker.chosen));
        if clicked.is_some() {
            self.answer(clicked);
            ui.ctx().request_repaint();
        }
        let shown = &self.shown;
        if let Some(picker) = shown.picker.as_ref().filter(|_| !shown.is_answered || grid.is_hovered(ui)) {
            grid.outline(ui, picker.chosen, if shown.is_answered { tokens::FAINT } else { TRIED });
        }
        let Some(rated) = shown.rate(shown.answer).or_else(|| shown.best.clone()).filter(|_| shown.is_answered) else {
            return;
        };
        board::evaluation_bar(ui, app.theme, grid, picture.left(), Some((&shown.decision, &rated)));
        if let Some(answer) = shown.answer.filter(|&answer| Some(answer) != shown.selected) {
            grid.outline(ui, answer, TRIED);
        }
        if let Some(choice) = rated.best.iter().find(|choice| Some(choice.placement) == shown.selected) {
            grid.choice(ui, choice, BETTER);
        }
    }

    fn side(&mut self, ui: &mut Ui, app: UiContext, is_entered: bool) -> ControlFlow<()> {
        let (piece, next) = (self.shown.scenario.piece.letter(), self.shown.scenario.next.letter());
        ui.add_space(GAP);
        ui.heading(format!("Place the {piece}, with {next} next"));
        if let Some(Puzzle { entry, profile, .. }) = self.puzzles.get(self.current) {
            let date = entry.record.date.map(|date| format!(" of {}", date_text(date))).unwrap_or_default();
            ui.add(
                Label::new(
                    RichText::new(format!("From {}'s game{date}, at {profile}.", entry.record.player)).small().weak(),
                )
                .wrap(),
            );
        }
        let Some(picker) = &mut self.shown.picker else {
            hint(ui, "The stack has reached the top, so the piece cannot spawn.");
            return ControlFlow::Continue(());
        };
        if self.shown.is_answered {
            return self.solution(ui, app, is_entered);
        }
        hint(
            ui,
            "Point at the board and click. A right click or the wheel turns the piece. The arrows, X, Z and Enter work too.",
        );
        ui.horizontal(|ui| picker.buttons(ui));
        let chosen = picker.chosen;
        if wide_button(ui, "Put it there", true).clicked() || is_entered {
            self.answer(Some(chosen));
        } else if wide_button(ui, "Show the answer", false).clicked() {
            self.answer(None);
        }
        ControlFlow::Continue(())
    }

    fn solution(&mut self, ui: &mut Ui, app: UiContext, is_entered: bool) -> ControlFlow<()> {
        let shown = &mut self.shown;
        let (answer, played) =
            (shown.rate(shown.answer), shown.rate(self.puzzles.get(self.current).map(|it| it.played)));
        match &answer {
            // An answer is chosen at leisure, so it is neither a misdrop nor a missed adjustment.
            Some(answer) => {
                verdict::headline(ui, app, &shown.decision, &RatedMove { error: None, ..RatedMove::clone(answer) })
            }
            None => hint(ui, "Click on the board to try a placement of your own. A right click turns the piece."),
        }
        let mut own: Vec<OwnChoice> = Vec::from_iter(answer.as_deref().map(|answer| ("Yours", answer, TRIED)));
        own.extend(played.as_deref().map(|played| ("Played", played, app.theme.rating(played.rating))));
        let listed = answer.clone().or_else(|| shown.best.clone());
        let best = listed.as_ref().map_or(&[][..], |rated| &rated.best);
        verdict::choices(ui, app, &shown.decision, &own, best, &mut shown.selected);
        verdict::practice_buttons(ui, app, self.puzzles.is_empty(), || shown.scenario.clone());
        if self.puzzles.is_empty() {
            section(ui, "Judged by");
            if verdict::profile_controls(ui, &mut shown.decision.profile) {
                shown.select_best();
            }
            return ControlFlow::Continue(());
        }
        let missed = self.results.iter().filter(|&&is_solved| !is_solved).count();
        let text = match missed {
            _ if self.current + 1 < self.puzzles.len() => "Next puzzle".to_owned(),
            0 => "Finish the drill".to_owned(),
            1 => "Try the missed one again".to_owned(),
            _ => format!("Try the {missed} missed ones again"),
        };
        ui.add_space(GAP);
        if wide_button(ui, &text, true).on_hover_text("Enter").clicked() || is_entered {
            return self.advance();
        }
        ControlFlow::Continue(())
    }
}
