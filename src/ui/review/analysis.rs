//! The engine's review of the open game: its background work, the move at the cursor, and the list of moves.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use egui::{Align2, FontId, Key, Modifiers, ProgressBar, Rect, ScrollArea, Ui, pos2, vec2};

use super::board::{self, Grid, Picker, signed};
use super::lists::{go, row};
use super::verdict::{self, BETTER, OwnChoice, TRIED};
use crate::engine::ReplayStatus;
use crate::eval::{GameMoves, GameReview, Profile, RatedMove, Rating, ReviewedMove, describe};
use crate::game::tetris::{Piece, Placement};
use crate::jobs::Job;
use crate::overlay::Face;
use crate::reviewer;
use crate::session::{Direction, IndexedReplay, Track};
use crate::stats::Analysis;
use crate::ui::widgets::{hint, icon_button, split_row};
use crate::ui::{UiContext, icons, tokens};

const ROW_HEIGHT: f32 = 24.0;

pub struct Reviewed {
    pub review: GameReview,
    pub estimate: Profile,
    /// Every piece that the game dealt.
    pieces: Vec<Piece>,
}

#[derive(Default)]
pub struct AnalysisPane {
    /// The game and the chosen profile that the job is for.
    asked: Option<(Arc<IndexedReplay>, Option<Profile>)>,
    job: Option<Job<Option<Arc<Reviewed>>>>,
    /// It stays while the same game is rated by another profile.
    reviewed: Option<Arc<Reviewed>>,
    /// What the user has set, by the player's name, until Stackcast closes.
    profiles: HashMap<String, Profile>,
    /// The move at the cursor, by its place in the review.
    current: Option<usize>,
    /// The one that the list has been scrolled to.
    revealed: Option<usize>,
    /// The engine's placement that the user has asked to see.
    selected: Option<Placement>,
    picker: Option<Picker>,
}

fn start(replay: Arc<IndexedReplay>, profile: Option<Profile>) -> Job<Option<Arc<Reviewed>>> {
    Job::start("review", move |progress| {
        let game = replay.recording.tetris()?;
        let analysis = Analysis::of(game);
        let moves = GameMoves::new(&game.header, analysis.stats());
        let estimate = reviewer::estimate_profile(&moves);
        let review = reviewer::review(&moves, profile.unwrap_or(estimate), progress)?;
        Some(Arc::new(Reviewed { review, estimate, pieces: analysis.stats().pieces.sequence().to_vec() }))
    })
}

impl AnalysisPane {
    /// Keeps up with the game and the cursor.
    pub fn follow(&mut self, ui: &Ui, track: &Track, replay: &ReplayStatus) {
        let wanted = (Arc::clone(&track.replay), self.profile_set_for(track));
        if self.asked.as_ref() != Some(&wanted) {
            if self.asked.as_ref().is_none_or(|(game, _)| *game != wanted.0) {
                self.reviewed = None;
            }
            self.job = track.replay.recording.tetris().map(|_| start(Arc::clone(&wanted.0), wanted.1));
            self.asked = Some(wanted);
        }
        if let Some(reviewed) = Job::take_finished(&mut self.job) {
            self.reviewed = reviewed;
            self.selected = None;
        }
        if self.job.is_some() {
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        let now = track.alignment.follow(replay.position);
        let spawned = self.reviewed.as_ref().map(|it| it.review.moves.partition_point(|it| it.played.spawned <= now));
        let current = spawned.map(|count| count.saturating_sub(1));
        if std::mem::replace(&mut self.current, current) != current || !replay.paused {
            self.selected = None;
            self.picker = None;
        }
    }

    pub fn profile_set_for(&self, track: &Track) -> Option<Profile> {
        self.profiles.get(&track.replay.recording.header().player).copied()
    }

    /// With none, the estimate applies.
    pub fn set_profile(&mut self, track: &Track, profile: Option<Profile>) {
        let player = track.replay.recording.header().player.clone();
        match profile {
            Some(profile) => self.profiles.insert(player, profile),
            None => self.profiles.remove(&player),
        };
    }

    /// None until there is a review with a move in it.
    pub fn reviewed(&self) -> Option<Arc<Reviewed>> {
        self.reviewed.clone().filter(|it| !it.review.moves.is_empty())
    }

    fn current_move(&self) -> Option<ReviewedMove> {
        self.reviewed.as_ref()?.review.moves.get(self.current?).cloned()
    }

    pub fn is_trying(&self) -> bool {
        self.picker.is_some()
    }

    /// From 0 to 1, while moves are being rated.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|job| job.progress().share())
    }

    /// Stands in for the review until there is one.
    pub fn placeholder(&self, ui: &mut Ui) {
        ui.add_space(tokens::GAP);
        let Some(job) = &self.job else {
            return hint(ui, "No placement can be seen in this recording, so the engine has nothing to rate.");
        };
        let (done, total) = job.progress().items();
        ui.label(if total == 0 {
            "Reading the moves…".to_owned()
        } else {
            format!("Rating move {done} of {total}…")
        });
        ui.add(ProgressBar::new(job.progress().share()).desired_height(8.0).fill(tokens::ACCENT));
    }

    /// The nearest move in `direction` that is rated `least` or worse.
    fn neighbour(&self, direction: Direction, least: Rating) -> Option<&ReviewedMove> {
        let (moves, current) = (&self.reviewed.as_ref()?.review.moves, self.current?);
        let is_wanted = |it: &&ReviewedMove| it.rated.rating >= least;
        match direction {
            Direction::Back => moves.get(..current)?.iter().rfind(is_wanted),
            Direction::Forward => moves.get(current + 1..)?.iter().find(is_wanted),
        }
    }

    pub fn follow_keys(&mut self, ui: &Ui, app: UiContext, track: &Track) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if let Some(picker) = &mut self.picker {
            picker.follow_keys(ui);
        }
        if pressed(Key::T) {
            self.toggle_trying(app, track);
        }
        self.picker.take_if(|_| pressed(Key::Escape));
        for (key, direction, least) in [
            (Key::P, Direction::Back, Rating::Mistake),
            (Key::N, Direction::Forward, Rating::Mistake),
            (Key::ArrowUp, Direction::Back, Rating::Best),
            (Key::ArrowDown, Direction::Forward, Rating::Best),
        ] {
            if let Some(target) = self.neighbour(direction, least).filter(|_| pressed(key)) {
                go(app, track, target.played.spawned);
            }
        }
    }

    fn toggle_trying(&mut self, app: UiContext, track: &Track) {
        if self.picker.take().is_none()
            && let Some(current) = self.current_move()
        {
            go(app, track, current.played.spawned);
            self.picker = Picker::new(&current.decision, current.played.placed.placement);
        }
    }

    fn tried(&self, current: &ReviewedMove) -> Option<Arc<RatedMove>> {
        self.picker.as_ref().map(|picker| reviewer::rate(current.decision, picker.chosen))
    }

    fn outlined(&self, rated: &RatedMove) -> Option<Placement> {
        self.selected.or(rated.better().filter(|_| rated.rating > Rating::Best).map(|best| best.placement))
    }

    /// The evaluation bar, and while the game is paused, the outlines. `left` is the picture's left edge.
    pub fn draw_on_board(
        &mut self,
        ui: &Ui,
        app: UiContext,
        grid: Grid,
        left: f32,
        track: &Track,
        replay: &ReplayStatus,
    ) {
        let current = self.current_move();
        board::evaluation_bar(ui, app.theme, grid, left, current.as_ref().map(|it| (&it.decision, &*it.rated)));
        let Some(current) = current.filter(|_| replay.paused) else { return };
        let (now, played) = (track.alignment.follow(replay.position), &current.played);
        let has_cleared = track.replay.review.clears.iter().any(|&at| played.spawned < at && at <= now);
        if now >= played.ended || has_cleared {
            return;
        }
        let rated = &current.rated;
        let better = rated.best.iter().find(|choice| Some(choice.placement) == self.outlined(rated));
        if let Some(picker) = &mut self.picker {
            let before = picker.chosen;
            picker.follow_pointer(ui, grid);
            if picker.chosen != before {
                ui.ctx().request_repaint();
            }
            grid.outline(ui, rated.played.placement, tokens::FAINT);
            if let Some(tried) = self.tried(&current) {
                grid.choice(ui, &tried.played, TRIED);
            }
        } else if let Some(better) = better.filter(|better| better.placement != rated.played.placement) {
            let colour = if rated.rating >= Rating::Inaccuracy { app.theme.rating(rated.rating) } else { tokens::TEXT };
            grid.outline(ui, rated.played.placement, colour);
            grid.choice(ui, better, BETTER);
        } else {
            grid.choice(ui, &rated.played, BETTER);
        }
    }

    /// The move at the cursor.
    pub fn show_move(&mut self, ui: &mut Ui, app: UiContext, track: &Track, has_board: bool) {
        let (Some(current), Some(reviewed)) = (self.current_move(), self.reviewed()) else { return };
        let (decision, rated, placed) = (&current.decision, &current.rated, &current.played.placed);
        ui.spacing_mut().item_spacing.y = 6.0;
        let steps = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (direction, icon, name) in [
                (Direction::Forward, icons::FORWARD, "Next mistake (N)"),
                (Direction::Back, icons::BACK, "Previous mistake (P)"),
            ] {
                let target = self.neighbour(direction, Rating::Mistake);
                let button = ui.add_enabled_ui(target.is_some(), |ui| icon_button(ui, icon, name)).inner;
                if let Some(target) = target.filter(|_| button.clicked()) {
                    go(app, track, target.played.spawned);
                }
            }
            ui.weak("Mistakes ");
        };
        let (number, piece, next) = (current.played.index + 1, placed.piece().letter(), placed.next.letter());
        split_row(ui, steps, |ui| {
            _ = ui.add(egui::Label::new(format!("Piece {number}: {piece}, then {next}")).truncate())
        });

        let tried = self.tried(&current);
        verdict::headline(ui, app, decision, tried.as_ref().unwrap_or(rated));
        let colour = if rated.rating >= Rating::Inaccuracy { app.theme.rating(rated.rating) } else { tokens::TEXT };
        let mut own: Vec<OwnChoice> = vec![("Played", rated, colour)];
        own.extend(tried.as_deref().map(|tried| ("Tried", tried, TRIED)));
        let room = ((ui.clip_rect().bottom() - ui.cursor().top() - 116.0) / 27.0) as usize;
        let listed = room.saturating_sub(own.len()).clamp(2, 5).min(rated.best.len());
        let mut selected = self.outlined(rated).filter(|_| tried.is_none());
        let before = selected;
        verdict::choices(ui, app, decision, &own, &rated.best[..listed], &mut selected);
        if selected != before {
            go(app, track, current.played.spawned);
            self.selected = selected;
            self.picker = None;
        }
        ui.add_space(2.0);
        if has_board {
            ui.horizontal(|ui| {
                let text = if self.is_trying() { "Stop trying" } else { "Try another placement" };
                let how = "Point at the board, and right-click to turn the piece. The arrows, X and Z work too. (T)";
                if ui.button(text).on_hover_text(how).clicked() {
                    self.toggle_trying(app, track);
                }
                if let Some(picker) = &mut self.picker {
                    picker.buttons(ui);
                }
            });
        } else {
            hint(ui, "Open one game alone to see these placements on its board.");
        }
        if let Some(game) = track.replay.recording.tetris() {
            verdict::practice_buttons(ui, app, false, || current.scenario(game, &reviewed.pieces));
        }
    }

    /// It scrolls to keep the current move in sight.
    pub fn show_list(&mut self, ui: &mut Ui, app: UiContext, track: &Track) {
        let Some(reviewed) = self.reviewed() else { return };
        ui.spacing_mut().item_spacing.y = 1.0;
        let mut area = ScrollArea::vertical().id_salt("moves").auto_shrink(false);
        if let Some(current) = self.current.filter(|_| self.revealed != self.current) {
            area = area
                .vertical_scroll_offset(((ROW_HEIGHT + 1.0) * current as f32 - ui.available_height() * 0.4).max(0.0));
        }
        self.revealed = self.current;
        area.show_rows(ui, ROW_HEIGHT, reviewed.review.moves.len(), |ui, rows| {
            for place in rows {
                let reviewed = &reviewed.review.moves[place];
                if ui.push_id(place, |ui| list_row(ui, app, reviewed, self.current == Some(place))).inner {
                    go(app, track, reviewed.played.spawned);
                    self.revealed = Some(place);
                    self.current = Some(place);
                    self.selected = None;
                    self.picker = None;
                }
            }
        });
    }
}

/// True if it is clicked.
fn list_row(ui: &mut Ui, app: UiContext, reviewed: &ReviewedMove, is_current: bool) -> bool {
    let (number, name, rating) =
        (reviewed.played.index + 1, describe(reviewed.rated.played.placement), reviewed.rated.rating);
    let (rect, response) =
        row(ui, app.theme, ROW_HEIGHT, &format!("Piece {number}, {name}: {}", rating.name()), is_current);
    let (painter, y, colour) = (ui.painter(), rect.center().y, app.theme.rating(rating));
    let font = FontId::monospace(13.5);
    painter.text(pos2(rect.left() + 34.0, y), Align2::RIGHT_CENTER, number, font.clone(), tokens::FAINT);
    painter.text(pos2(rect.left() + 42.0, y), Align2::LEFT_CENTER, name, font.clone(), tokens::TEXT);
    painter.text(pos2(rect.left() + 92.0, y), Align2::LEFT_CENTER, rating.name(), Face::Text.sized(12.0), colour);
    if rating >= Rating::Inaccuracy {
        painter.rect_filled(Rect::from_min_size(rect.min + vec2(0.0, 4.0), vec2(3.0, ROW_HEIGHT - 8.0)), 2.0, colour);
        let lost = signed(-(reviewed.points_lost() as i32));
        painter.text(pos2(rect.right() - 10.0, y), Align2::RIGHT_CENTER, lost, font, tokens::MUTED);
    }
    response.clicked()
}
