//! The sidebar: its tabs, the warnings above them and the settings below.

use egui::{Frame, Id, Panel, ScrollArea, Separator, Ui};

use super::bridge::BridgeCard;
use super::capture::CaptureTab;
use super::event::EventTab;
use super::lab::Lab;
use super::layout::{Editor, LayoutTab};
use super::library::LibraryTab;
use super::output::OutputTab;
use super::play::PlayTab;
use super::records::RecordsTab;
use super::replays::ReplaysTab;
use super::solver::{Request, Workbench};
use super::widgets::{card, choice, field, lamp, name_field, prose};
use super::{Tab, UiContext, live};
use crate::config::keymap::Input;
use crate::engine::{Command, Status};
use crate::game::flipull::Course;
use crate::game::{GameKind, Region};
use crate::source::{Player, flipull_line};
use crate::timeline::AnyRecording;

pub struct Sidebar {
    tab: Tab,
    bridge: BridgeCard,
    capture: CaptureTab,
    replays: ReplaysTab,
    play: PlayTab,
    event: EventTab,
    library: LibraryTab,
    records: RecordsTab,
    lab: Lab,
    solver: Workbench,
    layout: LayoutTab,
    output: OutputTab,
}

impl Sidebar {
    pub fn new(status: &Status, tab: Tab) -> Self {
        Self {
            tab: if tab == Tab::Mob4 { Tab::Play } else { tab },
            bridge: BridgeCard::default(),
            capture: CaptureTab::default(),
            replays: ReplaysTab::default(),
            play: PlayTab::new(status, tab == Tab::Mob4),
            event: EventTab::default(),
            library: LibraryTab::default(),
            records: RecordsTab::default(),
            lab: Lab::default(),
            solver: Workbench::default(),
            layout: LayoutTab::default(),
            output: OutputTab::default(),
        }
    }

    /// The layout editor, while it is showing.
    pub fn editor(&self) -> Option<&Editor> {
        self.layout.editor.as_ref().filter(|_| self.tab == Tab::Layout)
    }

    pub fn editor_mut(&mut self) -> Option<&mut Editor> {
        self.layout.editor.as_mut().filter(|_| self.tab == Tab::Layout)
    }

    pub fn tab(&self) -> Tab {
        self.tab
    }

    /// Offers a key or a pad's button to whatever waits for one. Says whether it was taken.
    pub fn take_input(&mut self, input: Input) -> bool {
        self.tab == Tab::Play && self.play.take_input(input)
    }

    /// What must go on while the sidebar is hidden.
    pub fn poll(&mut self, app: UiContext) {
        if self.replays.poll(app) && self.tab == Tab::Live {
            self.tab = Tab::Replays;
        }
        self.capture.poll(app);
        self.layout.poll(app);
        self.event.poll(app);
        self.library.poll(app);
        self.records.poll(app);
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        ui.heading("Stackcast");
        let rows: [&[_]; 3] = [
            &[(Tab::Live, "Live"), (Tab::Capture, "Capture"), (Tab::Replays, "Replays"), (Tab::Play, "Play")],
            &[(Tab::Library, "Library"), (Tab::Records, "Records"), (Tab::Event, "Event"), (Tab::Solver, "Solver")],
            &[(Tab::Layout, "Look"), (Tab::Output, "OBS, sound"), (Tab::Lab, "RNG lab")],
        ];
        let clicked = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            rows.map(|tabs| choice(ui, Some(self.tab), tabs))
        });
        if let Some(tab) = clicked.inner.into_iter().flatten().next() {
            self.tab = tab;
            if self.has_screen() {
                app.send(Command::Pause);
            }
        }
        ui.add(Separator::default().spacing(2.0));
        let footer = Frame::new().inner_margin(egui::Margin { top: 14, ..Default::default() });
        if self.tab == Tab::Event {
            self.event.head(ui, app);
        } else if !self.has_screen() && matches!(self.tab, Tab::Live | Tab::Play | Tab::Mob4) {
            Panel::bottom("settings").resizable(false).frame(footer).show(ui, |ui| self.settings(ui, app));
        }
        ScrollArea::vertical().id_salt((self.tab as u8, self.event.page())).auto_shrink(false).show(ui, |ui| {
            notices(ui, app);
            self.tab = self.capture.imports(ui, app).unwrap_or(self.tab);
            match self.tab {
                Tab::Live => {
                    self.tab = live::show(ui, app).unwrap_or(self.tab);
                    self.bridge.show(ui, app);
                }
                Tab::Capture => self.capture.side(ui, app),
                Tab::Replays => self.replays.show(ui, app),
                Tab::Play | Tab::Mob4 => self.play.show(ui, app),
                Tab::Event => self.event.side(ui, app),
                Tab::Library => self.library.side(ui, app),
                Tab::Records => self.records.side(ui, app),
                Tab::Layout => self.layout.side(ui, app),
                Tab::Output => self.output.side(ui, app),
                Tab::Lab => self.lab.side(ui, app),
                Tab::Solver => self.solver.side(ui, app, &app.status.stages),
            }
            ui.add_space(8.0);
        });
    }

    /// Whether the tab has a screen of its own in the output's place.
    pub fn has_screen(&self) -> bool {
        match self.tab {
            Tab::Live | Tab::Replays | Tab::Event | Tab::Output => false,
            Tab::Layout => self.layout.editor.is_some(),
            Tab::Play | Tab::Mob4 => self.play.has_screen(),
            _ => true,
        }
    }

    /// Draws the tab's own screen in the output's place, and says whether it has one.
    pub fn show_screen(&mut self, ui: &mut Ui, app: UiContext) -> bool {
        match self.tab {
            Tab::Capture => self.tab = self.capture.show(ui, app).unwrap_or(self.tab),
            Tab::Library => self.tab = self.library.show(ui, app).unwrap_or(self.tab),
            Tab::Records => self.tab = self.records.show(ui, app).unwrap_or(self.tab),
            Tab::Lab => self.lab.show(ui, app),
            Tab::Solver => {
                if let Some(request) = self.solver.show(ui, app) {
                    self.put_on_air(request, app);
                }
            }
            Tab::Play | Tab::Mob4 => return self.play.show_screen(ui, app),
            Tab::Live | Tab::Replays | Tab::Event | Tab::Layout | Tab::Output => return false,
        }
        true
    }

    fn put_on_air(&mut self, request: Request, app: UiContext) {
        app.send(match request {
            Request::Watch(problem, best) => {
                Command::Watch(vec![vec![AnyRecording::Flipull(flipull_line::recording(problem, &best.rows))]])
            }
            Request::Play(problem) => {
                Command::PlayFlipull { course: Course::Single(problem), player: Player::Keyboard }
            }
        });
        self.play.select(GameKind::Flipull);
        self.tab = Tab::Play;
    }

    fn settings(&mut self, ui: &mut Ui, app: UiContext) {
        let settings = &app.status.settings;
        if let Some(name) = field(ui, "Name", |ui| name_field(ui, Id::unique("own name"), &settings.name)) {
            app.send(Command::SetName { slot: None, name });
        }
        region(ui, app);
    }
}

/// That of played games, and of the sources and files that carry none.
pub(super) fn region(ui: &mut Ui, app: UiContext) {
    let regions = Region::ALL.map(|region| (region, region.name()));
    if let Some(region) = field(ui, "Region", |ui| choice(ui, Some(app.status.settings.region), &regions)) {
        app.send(Command::SetRegion { slot: None, region });
    }
}

fn notices(ui: &mut Ui, app: UiContext) {
    for fault in app.styles.faults() {
        card(ui, app.theme, |ui| {
            lamp(ui, app.theme.caution, "The last good look stays on air");
            prose(ui, fault, app.theme.caution);
        });
    }
    if app.status.notices.is_empty() {
        return;
    }
    card(ui, app.theme, |ui| {
        lamp(ui, app.theme.caution, "Needs your attention");
        for notice in app.status.notices.iter().rev() {
            let times = if notice.times > 1 { format!(" ({} times)", notice.times) } else { String::new() };
            prose(ui, &format!("{}{times}", notice.text), app.theme.caution);
        }
        if ui.button("Dismiss").clicked() {
            app.send(Command::DismissNotices);
        }
    });
}
