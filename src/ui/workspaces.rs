//! The state of every workspace, and which page is showing.

use egui::{Panel, Ui};

use super::capture::CapturePage;
use super::event::EventsWorkspace;
use super::lab::Lab;
use super::library::LibraryWorkspace;
use super::movie_card::MovieCard;
use super::play::PlayWorkspace;
use super::review::ReviewWorkspace;
use super::settings::SettingsWorkspace;
use super::solver::{Request, RoutePage, Workbench};
use super::stream::StreamWorkspace;
use super::widgets::tabs;
use super::{Page, UiContext, frame, navigation, toasts};
use crate::config::keymap::Input;
use crate::config::outputs::{MAIN, SceneKind};
use crate::config::preferences::Preference;
use crate::config::window::Workspace;
use crate::engine::{Command, Status, Subject, Transport};
use crate::game::GameKind;
use crate::overlay::LayoutError;
use crate::source::{Player, flipull_line};
use crate::timeline::AnyRecording;

pub struct Workspaces {
    page: Page,
    /// The page that each other workspace was left on.
    left_on: Vec<Page>,
    pub stream: StreamWorkspace,
    capture: CapturePage,
    review: ReviewWorkspace,
    pub library: LibraryWorkspace,
    events: EventsWorkspace,
    pub play: PlayWorkspace,
    solver: Workbench,
    route: RoutePage,
    pub lab: Lab,
    movie_card: MovieCard,
    settings: SettingsWorkspace,
}

impl Workspaces {
    pub fn new(status: &Status, page: Page) -> Result<Self, LayoutError> {
        Ok(Self {
            page,
            left_on: Vec::new(),
            stream: StreamWorkspace::default(),
            capture: CapturePage::default(),
            review: ReviewWorkspace::new()?,
            library: LibraryWorkspace::new()?,
            events: EventsWorkspace::default(),
            play: PlayWorkspace::new(status, page == Page::Mob4),
            solver: Workbench::default(),
            route: RoutePage::default(),
            lab: Lab::default(),
            movie_card: MovieCard::default(),
            settings: SettingsWorkspace::default(),
        })
    }

    pub fn page(&self) -> Page {
        self.page
    }

    /// The picture that keys act on, and that fills the window when the controls are hidden.
    pub fn subject(&self) -> Subject {
        match self.page.workspace() {
            Workspace::Review if self.review.has_game() => Subject::Review,
            Workspace::Play if self.play.has_game() => Subject::Played,
            _ => Subject::Output(MAIN.to_owned()),
        }
    }

    /// Whether the page has its own use for the keys of [`Self::subject`].
    pub fn takes_keys(&self) -> bool {
        self.page == Page::Review && self.review.takes_keys()
    }

    /// True if a control that is being rebound took it.
    pub fn take_input(&mut self, input: Input) -> bool {
        match self.page.workspace() {
            Workspace::Play => self.play.keys.take(input),
            Workspace::Settings => self.settings.keys.take(input),
            _ => false,
        }
    }

    /// What must go on whichever page is showing, and while the controls are hidden.
    pub fn poll(&mut self, ui: &Ui, app: UiContext) {
        self.stream.poll(ui, app);
        self.capture.poll(app);
        self.review.poll(ui, app);
        self.library.poll(ui, app);
        self.events.poll(app);
        self.play.poll(app);
        if let Some(player) = self.library.take_drill() {
            self.review.start_drill(app, &player);
        }
        if let Some(page) = app.next_page.take() {
            if page == Page::Practice {
                self.play.select(GameKind::Tetris);
            }
            self.go_to(page, app);
        }
    }

    fn go_to(&mut self, page: Page, app: UiContext) {
        let left = std::mem::replace(&mut self.page, page);
        if left.workspace() == page.workspace() {
            return;
        }
        self.left_on.retain(|other| other.workspace() != left.workspace());
        self.left_on.push(left);
        app.prefer(Preference::Workspace(page.workspace()));
        let outputs = || app.status.outputs.iter();
        // A game that nobody can see must not run on.
        match (left.workspace(), &app.status.review) {
            (Workspace::Play, _)
                if !outputs().any(|it| it.scene == SceneKind::Played && super::on_air::is_watched(app, it)) =>
            {
                app.send(Command::Pause);
            }
            (Workspace::Review, Some(review)) if !review.paused && !outputs().any(|it| it.follows_review) => {
                app.send(Command::Transport(Transport::TogglePause));
            }
            _ => {}
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        if let Some(workspace) = navigation::rail(ui, self.page.workspace()) {
            let earlier =
                self.left_on.iter().find(|page| page.workspace() == workspace && workspace != Workspace::Stream);
            let is_there = workspace == self.page.workspace();
            self.go_to(earlier.copied().filter(|_| !is_there).unwrap_or(Page::first_of(workspace)), app);
        }
        match self.page {
            Page::Stream => self.stream.show(ui, app),
            Page::Capture => {
                frame::header(ui, "Stream", |ui| super::stream::page_tabs(ui, app, Page::Capture), |_| {});
                frame::side(ui, Panel::left("capture"), |ui| self.capture.side(ui, app));
                self.capture.show(ui, app);
            }
            Page::Review => self.review.show(ui, app),
            Page::Games | Page::Progress | Page::Records => self.library.show(ui, app, self.page),
            Page::Events => self.events.show(ui, app),
            Page::Play | Page::Practice | Page::Mob4 => self.play.show(ui, app),
            Page::Solver | Page::Route | Page::Rng => self.show_lab(ui, app),
            Page::Settings => self.settings.show(ui, app),
        }
        toasts::show(ui, app, |ui| {
            self.library.tasks.show(ui, app, self.page);
            self.movie_card.show(ui, app);
        });
        if app.next_page.get().is_some() || !app.to_watch.borrow().is_empty() {
            ui.ctx().request_repaint();
        }
    }

    fn show_lab(&mut self, ui: &mut Ui, app: UiContext) {
        let pages = [(Page::Solver, "Solver and seed search"), (Page::Route, "Route"), (Page::Rng, "RNG")];
        frame::header(ui, "Flipull lab", |ui| self.page = tabs(ui, self.page, &pages).unwrap_or(self.page), |_| {});
        if self.page == Page::Rng {
            frame::side(ui, Panel::left("rng"), |ui| self.lab.side(ui, app));
            self.lab.scrub_bar(ui);
            egui::CentralPanel::no_frame().show(ui, |ui| self.lab.show(ui, app));
            return;
        }
        let request = if self.page == Page::Route {
            self.route.show(ui, app)
        } else {
            frame::side(ui, Panel::left("solver"), |ui| self.solver.side(ui, app, &app.status.stages));
            egui::CentralPanel::no_frame().show(ui, |ui| self.solver.show(ui, app)).inner
        };
        match request {
            Some(Request::Watch(problem, best)) => {
                app.send(Command::Watch(vec![vec![AnyRecording::Flipull(flipull_line::recording(
                    problem, &best.rows,
                ))]]));
                app.go_to(Page::Review);
            }
            Some(Request::Study(deal, options)) => {
                self.solver.study(deal, options);
                app.go_to(Page::Solver);
            }
            Some(Request::Steer(seed)) => {
                self.lab.aim_at(seed);
                app.go_to(Page::Rng);
            }
            Some(Request::Play(course)) => {
                app.send(Command::PlayFlipull { course, player: Player::Keyboard });
                self.play.flipull.follow(course);
                self.play.select(GameKind::Flipull);
                app.go_to(Page::Play);
            }
            None => {}
        }
    }
}
