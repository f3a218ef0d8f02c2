//! The Capture tab, driven by its labels in the smallest window, and what is remembered of it.

use std::path::Path;

use egui::{Event, Modifiers, PointerButton, Pos2, Rect, vec2};
use egui_kittest::kittest::{Queryable, State};
use egui_kittest::{EventQueue, Node};
use stackcast::engine::{CaptureCommand, Command, DeskOrder, Engine, Overrides};
use stackcast::records::Folders;
use stackcast::source::capture::{Device, Input, Look, Pin, Signal};
use stackcast::ui::{Controls, Tab};
use stackcast::vision::{Chroma, Fit, Point, Raster, Rom};

use super::film::save_png;
use super::mid_game;
use super::screen::Screen;
use crate::support::{tetris_seats, wait_for};

const WINDOW: Rect = Rect { min: Pos2::ZERO, max: egui::pos2(1280.0, 720.0) };

fn engine(data: &Path) -> Engine {
    Engine::start(Folders::new(Some(data)).unwrap(), Overrides::default()).unwrap()
}

fn look_when(engine: &Engine, is_there: impl Fn(&Look) -> bool) -> Look {
    wait_for("the capture", || engine.capture_status().look.filter(&is_there))
}

struct Window {
    engine: Engine,
    controls: Controls,
    tree: Option<State>,
    events: EventQueue,
    time: f64,
}

impl Window {
    fn settle(&mut self) {
        let events = std::mem::take(&mut *self.events.lock());
        for events in events.into_iter().map(|event| vec![event]).chain(vec![vec![]; 3]) {
            self.time += 0.1;
            let input =
                egui::RawInput { screen_rect: Some(WINDOW), time: Some(self.time), events, ..Default::default() };
            let (mut output, _) = self.controls.run(input, &self.engine, egui::TextureId::default());
            output.textures_delta.clear();
            self.tree = output.platform_output.accesskit_update.map(State::new);
        }
    }

    #[track_caller]
    fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        let node = Node::new(self.tree.as_ref().unwrap().root(), &self.events, 1.0).get_by_label(label);
        assert!(WINDOW.contains_rect(node.rect()), "{label} is out of the window");
        node
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.node(label).click();
        self.settle();
    }

    fn drag(&mut self, label: &str, by: egui::Vec2) {
        let from = self.node(label).rect().center();
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moved = Event::PointerMoved;
        self.events.lock().extend([moved(from), button(from, true), moved(from + by), button(from + by, false)]);
        self.settle();
    }
}

#[test]
fn the_preview_shows_the_reading_and_its_corners_can_be_dragged() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, picture) = (engine(folder.path()), folder.path().join("game.png"));
    save_png(&Screen::of(&mid_game(), Rom::Original), &picture);
    let controls = Controls::new(&engine, Tab::Capture, false).unwrap();
    controls.context().enable_accesskit();
    let mut window = Window { engine, controls, tree: None, events: EventQueue::default(), time: 0.0 };
    window.settle();
    window.node("Play on a real console");

    window.engine.send(Command::Capture(CaptureCommand::Start(Input::named(&picture).unwrap())));
    let found = look_when(&window.engine, |look| look.signal == Signal::Ended).seats[0];
    window.settle();
    window.node(&mid_game().score.unwrap().to_string());
    window.node(&format!("{}%", found.reading.confidence.percent()));
    assert_eq!(Some(tetris_seats(&window.engine.on_air())[0].stats.totals.score), mid_game().score);

    window.click("Adjust the corners");
    window.drag("Top left corner", vec2(-90.0, 120.0));
    window.click("Use these corners");
    let pinned = look_when(&window.engine, |look| look.seats[0].fit != found.fit);
    assert!(pinned.seats[0].fit.board()[0].y > 90.0 && !pinned.seats[0].reading.in_game, "{:?}", pinned.seats);
    window.click("Find automatically");
    look_when(&window.engine, |look| look.seats[0].reading.frame == found.reading.frame);

    window.click("Stop");
    window.node("Play on a real console");
}

#[test]
fn the_device_and_its_corners_are_remembered_until_it_is_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let id = folder.path().join("absent").to_string_lossy().replace(':', "");
    let device = Input::Device(Device { id, name: "Test card".to_owned() });
    let board = Fit::upright(Point::default(), 2.5, 2.0).board();
    let pins = vec![Pin::new(board, Raster::new(720, 480, Chroma::Full).unwrap())];
    let after = |commands: Vec<CaptureCommand>| {
        let first = engine(folder.path());
        commands.into_iter().for_each(|command| first.send(Command::Capture(command)));
        drop(first);
        let next = engine(folder.path());
        next.send(Command::Capture(CaptureCommand::Resume));
        next.capture_status().look.map(|look| (look.input, look.pins))
    };
    assert_eq!(after(vec![CaptureCommand::Try(device.clone())]), None);
    let chosen = after(vec![CaptureCommand::Start(device.clone()), CaptureCommand::Pin(pins.clone())]);
    assert_eq!(chosen, Some((device, pins)));
    assert_eq!(after(vec![CaptureCommand::Resume, CaptureCommand::Stop]), None);
}

#[test]
fn in_an_event_the_picture_feeds_the_stations_only_when_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, picture) = (engine(folder.path()), folder.path().join("game.png"));
    save_png(&Screen::of(&mid_game(), Rom::Original), &picture);
    engine.order(DeskOrder::New { name: "Cup".to_owned(), rules: Default::default() }).unwrap();
    engine.order(DeskOrder::AddStations { count: 2 }).unwrap();
    for feeds in [false, true] {
        engine.send(Command::Capture(CaptureCommand::FeedStations(feeds)));
        engine.send(Command::Capture(CaptureCommand::Start(Input::named(&picture).unwrap())));
        look_when(&engine, |look| look.signal == Signal::Ended);
        assert_eq!(engine.status().seats.iter().map(|seat| seat.has_game).collect::<Vec<_>>(), [feeds, false]);
    }
}
