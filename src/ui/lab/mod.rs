//! The RNG lab: Flipull's RNG machine on a bench, to be stepped, edited and steered.
//!
//! It has a machine of its own, so nothing done here touches a game.

mod bench;
mod dump;
mod map;
mod movie;
mod path;
mod readout;
mod scrub_bar;
mod steering;
mod trace;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Rect, ScrollArea, Ui, UiBuilder, Vec2, vec2};

use super::widgets::{choice, hint, section, wide_button};
use super::{UiContext, frame};
use crate::engine::PlayedStatus;
use crate::game::flipull::Seed;
use crate::game::flipull::rng::{Machine, Preset, RngSnapshot, closed_loops};
use bench::LabMachine;
use dump::DumpLoader;
use map::Map;
use movie::{LabMovie, MoviePanel, Wanted};
use steering::Steering;

const MARGIN: f32 = 18.0;
const SCRUB_BAR_HEIGHT: f32 = 46.0;
/// Below this size the screen scrolls.
const MIN_SIZE: Vec2 = vec2(840.0, 520.0);

const PRESETS: [&[(Preset, &str)]; 2] = [
    &[(Preset::Free, "No trap"), (Preset::Loop70, "$70 loop"), (Preset::TrapD4, "$D4 trap")],
    &[(Preset::JustClear, "$E9 = $80"), (Preset::Pad2, "Park by pad 2")],
];

const OWN_STATE: &str = "This state is your own. A preset or an emulator's RAM dump replaces it.";

const FOLLOWING: &str = "This is the real game's zero page, live. Step, edit or steer to hold it and work on a copy.";
/// The window is not woken for a game that it does not show.
const FOLLOW_REDRAW: Duration = Duration::from_millis(16);

pub struct Lab {
    bench: LabMachine,
    /// The preset on the bench, until a byte is edited.
    preset: Option<Preset>,
    /// The emulator's state as it was last put on the bench, for as long as the lab follows it.
    followed: Option<Machine>,
    /// Until the user chooses anything, the lab follows an emulator as soon as there is one.
    is_fresh: bool,
    map: Map,
    steering: Steering,
    dump: DumpLoader,
    movie: MoviePanel,
    /// How many of the movie's rows the bench last had played.
    movie_place: usize,
    /// Dropped on the window, and not yet opened.
    offered: Vec<PathBuf>,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            bench: LabMachine::new(Preset::default().machine()),
            preset: Some(Preset::default()),
            followed: None,
            is_fresh: true,
            map: Map::default(),
            steering: Steering::default(),
            dump: DumpLoader::default(),
            movie: MoviePanel::default(),
            movie_place: 0,
            offered: Vec::new(),
        }
    }
}

impl Lab {
    /// Puts `machine` on the bench, stopped, with the buttons that it last had down.
    pub fn load(&mut self, machine: Machine) {
        self.replace_bench(LabMachine::new(machine));
    }

    fn replace_bench(&mut self, bench: LabMachine) {
        self.bench = bench;
        (self.preset, self.followed, self.is_fresh) = (None, None, false);
        self.steering.forget();
        self.dump.forget();
    }

    fn load_preset(&mut self, preset: Preset) {
        self.load(preset.machine());
        self.preset = Some(preset);
    }

    fn go_to_row(&mut self, movie: Arc<LabMovie>, rows_played: usize) {
        self.replace_bench(LabMachine::in_movie(movie, rows_played));
    }

    /// A movie, a ROM, or both.
    pub fn offer(&mut self, paths: Vec<PathBuf>) {
        self.offered = paths;
    }

    /// Makes ready to steer to a seed that the solver has found.
    pub fn aim_at(&mut self, seed: Seed) {
        self.steering.aim_at(seed);
    }

    /// Keeps the bench up with the emulator, until the user takes it over.
    fn follow(&mut self, ui: &Ui, live: Option<&RngSnapshot>) {
        let is_left_alone = |machine: &Machine| self.bench.is_untouched(machine) && self.steering.is_idle();
        self.followed.take_if(|machine| !is_left_alone(machine));
        let Some(live) = live else { return };
        let begins = std::mem::take(&mut self.is_fresh) && is_left_alone(&Preset::default().machine());
        if begins || self.followed.is_some() {
            let machine = self.followed.insert(Machine::resume(live));
            (self.bench, self.preset) = (LabMachine::new(machine.clone()), None);
            ui.ctx().request_repaint_after(FOLLOW_REDRAW);
        }
    }

    pub fn side(&mut self, ui: &mut Ui, app: UiContext) {
        let live = app.engine.live_flipull_rng();
        self.follow(ui, live.as_ref());
        self.bench.controls(ui);

        section(ui, "Your cartridge");
        if !self.offered.is_empty() {
            self.movie.open(app, std::mem::take(&mut self.offered));
        }
        match self.movie.show(ui, app) {
            Some(Wanted::Rows(movie, rows_played)) => self.go_to_row(movie, rows_played),
            Some(Wanted::NoMovie) if self.bench.machine.is_cartridge() => self.load_preset(Preset::default()),
            _ => {}
        }
        if self.movie.movie().is_none() {
            self.show_starts(ui, app, live);
        }

        section(ui, "Steer to a seed");
        self.steering.show(ui, app, &mut self.bench);
    }

    pub fn scrub_bar(&mut self, ui: &mut Ui) {
        let Some(movie) = self.movie.movie().cloned() else { return };
        self.movie_place = self.bench.movie_rows_played().unwrap_or(self.movie_place);
        frame::footer(ui, SCRUB_BAR_HEIGHT, |ui| {
            let bar = ui.horizontal_centered(|ui| scrub_bar::show(ui, &movie, &self.bench, self.movie_place));
            if let Some(rows_played) = bar.inner {
                self.go_to_row(movie, rows_played);
            }
        });
    }

    /// Where Stackcast's own handler can start from.
    fn show_starts(&mut self, ui: &mut Ui, app: UiContext, live: Option<RngSnapshot>) {
        section(ui, "Or start from");
        let is_following = self.followed.is_some() && live.is_some();
        if let Some(live) = live
            && wide_button(ui, "Follow the emulator", is_following).clicked()
        {
            let machine = Machine::resume(&live);
            self.load(machine.clone());
            self.followed = (!is_following).then_some(machine);
        }
        for row in PRESETS {
            if let Some(preset) = choice(ui, self.preset, row) {
                self.load_preset(preset);
            }
        }
        hint(ui, self.preset.map_or(if is_following { FOLLOWING } else { OWN_STATE }, story));
        if matches!(app.status.played, Some(PlayedStatus::Flipull { .. }))
            && wide_button(ui, "The game being played, as it is now", false).clicked()
            && let Some(machine) = app.engine.flipull_machine()
        {
            self.load(machine);
        }
        if let Some((start, note)) = self.dump.show(ui, app) {
            self.load(Machine::new(&start));
            self.dump.confirm(note);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext) {
        self.bench.run(ui);
        let size = ui.available_size().max(MIN_SIZE);
        ScrollArea::both().id_salt("lab").auto_shrink(false).show(ui, |ui| {
            let area = ui.allocate_space(size).1.shrink(MARGIN);
            let column = (area.width() * 0.32).clamp(310.0, 420.0);
            let map = area.with_max_x(area.right() - column - MARGIN);
            let readout = area.with_min_x(area.right() - column);
            let mut within = |rect: Rect, salt: &str| ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect));

            let loops = closed_loops(&self.bench.machine.zero_page());
            if let Some((address, value)) = self.map.show(&mut within(map, "map"), app.theme, &self.bench, &loops) {
                self.bench.poke(address, value);
                self.preset = None;
            }
            ScrollArea::vertical().auto_shrink(false).show(&mut within(readout, "readout"), |ui| {
                readout::show(ui, app.theme, &self.bench.machine, &loops);
            });
        });
    }
}

fn story(preset: Preset) -> &'static str {
    match preset {
        Preset::Free => "A first stage. rand0 passes over the pads, so a press changes the seed.",
        Preset::Loop70 => "$7F holds $F1, which throws rand0 back to $70 each time it gets there.",
        Preset::TrapD4 => "Erasing five or more sets $D5 to $FF. With 00 before it, rand0 stops there.",
        Preset::JustClear => "A just clear sets $E9 to $80, which turns rand0 back short of the pads.",
        Preset::Pad2 => "Nothing on pad 1 and everything on pad 2 makes 00 FF. Let go to free rand0.",
    }
}
