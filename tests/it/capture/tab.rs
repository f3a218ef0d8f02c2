//! The capture page, driven by its labels in the smallest window, and what is remembered of it.

use std::path::Path;

use egui::{Rect, vec2};
use egui_kittest::kittest::Queryable;
use stackcast::config::{Device, Pin, SettingsFile};
use stackcast::engine::{CaptureCommand, Command, Engine, EventOrder, Overrides};
use stackcast::fs::Folders;
use stackcast::source::capture::{CaptureInfo, Input, Signal};
use stackcast::ui::Page;
use stackcast::vision::{Chroma, Fit, Point, Raster, Rom};

use super::film::save_png;
use super::mid_game;
use super::screen::Screen;
use crate::support::controls::{Screen as Window, WINDOW};
use crate::support::{fixture, tetris_seats, wait_for};

fn engine(data: &Path) -> Engine {
    Engine::start(Folders::new(Some(data)).unwrap(), Overrides::default()).unwrap()
}

fn info_when(engine: &Engine, is_there: impl Fn(&CaptureInfo) -> bool) -> CaptureInfo {
    wait_for("the capture", || engine.capture_status().info.filter(&is_there))
}

/// Where the one thing with this label is, which must be in the window.
#[track_caller]
fn shown(window: &Window, label: &str) -> Rect {
    let rect = window.root().get_by_label(label).rect();
    assert!(WINDOW.contains_rect(rect), "{label} is out of the window");
    rect
}

#[test]
fn the_preview_shows_the_reading_and_its_corners_can_be_dragged() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, picture) = (engine(folder.path()), folder.path().join("game.png"));
    save_png(&Screen::of(&mid_game(), Rom::Original), &picture);
    let mut window = Window::open(engine, Page::Capture);
    assert!(!window.has("Adjust the corners") && window.has("Look again"));

    window.engine.send(Command::Capture(CaptureCommand::Start(Input::named(&picture).unwrap())));
    let found = info_when(&window.engine, |info| info.signal == Signal::Ended).players[0];
    window.settle();
    shown(&window, &mid_game().score.unwrap().to_string());
    shown(&window, &format!("{}%", found.reading.confidence.percent()));
    assert_eq!(Some(tetris_seats(&window.engine.on_air())[0].stats.totals.score), mid_game().score);

    window.click("Adjust the corners");
    window.drag(shown(&window, "Top left corner").center(), vec2(-90.0, 120.0));
    window.click("Use these corners");
    let pinned = info_when(&window.engine, |info| info.players[0].fit != found.fit);
    assert!(pinned.players[0].fit.board()[0].y > 90.0 && !pinned.players[0].reading.in_game, "{:?}", pinned.players);
    window.click("Find automatically");
    info_when(&window.engine, |info| info.players[0].reading.frame == found.reading.frame);

    window.click("Stop");
    assert!(!window.has("Adjust the corners") && window.has("Look again"));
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
        next.capture_status().info.map(|info| (info.input, info.pins))
    };
    assert_eq!(after(vec![CaptureCommand::Try(device.clone())]), None);
    let chosen = after(vec![CaptureCommand::Start(device.clone()), CaptureCommand::Pin(pins.clone())]);
    assert_eq!(chosen, Some((device, pins)));
    assert_eq!(after(vec![CaptureCommand::Resume, CaptureCommand::Stop]), None);
}

#[test]
fn a_device_and_corners_in_version_1_settings_open_whole() {
    let choice = SettingsFile::open(&fixture("settings-v1-capture.ron")).unwrap().settings().capture.clone().unwrap();
    let id = "/dev/v4l/by-id/usb-Example_Grabber-video-index0".to_owned();
    assert_eq!(choice.device, Device { id, name: "USB Grabber".to_owned() });
    let raster = Raster::new(1000, 500, Chroma::Full).unwrap();
    let corners = |pin: &Pin| pin.fit(raster).unwrap().board().map(|it| (it.x.round(), it.y.round()));
    let upright = [(200.0, 100.0), (350.0, 100.0), (350.0, 400.0), (200.0, 400.0)];
    let slanted = [(700.0, 90.0), (860.0, 105.0), (850.0, 410.0), (690.0, 420.0)];
    assert_eq!(choice.pins.iter().map(corners).collect::<Vec<_>>(), [upright, slanted]);
}

#[test]
fn a_cards_mode_and_socket_are_shown_and_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let chosen =
        SettingsFile::open(&fixture("settings-v1-capture-mode.ron")).unwrap().settings().capture.clone().unwrap();
    assert_eq!(
        (chosen.setup.mode.as_ref().unwrap().to_string().as_str(), chosen.setup.socket),
        ("720×480, 29.97 fps, YUYV422", Some(1))
    );
    let device = Device { id: "/dev/stackcast-absent".to_owned(), name: "Absent card".to_owned() };
    let first = engine(folder.path());
    first.send(Command::Capture(CaptureCommand::Start(Input::Device(device))));
    first.send(Command::Capture(CaptureCommand::SetUp(chosen.setup.clone())));
    drop(first);

    let mut window = Window::open(engine(folder.path()), Page::Capture);
    window.engine.send(Command::Capture(CaptureCommand::Resume));
    assert_eq!(info_when(&window.engine, |_| true).setup, chosen.setup);
    window.settle();
    assert!(window.has("Mode") && window.has("Input"));
}

#[test]
fn in_an_event_the_picture_feeds_the_stations_only_when_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, picture) = (engine(folder.path()), folder.path().join("game.png"));
    save_png(&Screen::of(&mid_game(), Rom::Original), &picture);
    engine.execute(EventOrder::New { name: "Cup".to_owned(), rules: Default::default() }).unwrap();
    engine.execute(EventOrder::AddStations { count: 2 }).unwrap();
    for feeds in [false, true] {
        engine.send(Command::Capture(CaptureCommand::FeedStations(feeds)));
        engine.send(Command::Capture(CaptureCommand::Start(Input::named(&picture).unwrap())));
        info_when(&engine, |info| info.signal == Signal::Ended);
        assert_eq!(engine.status().slots.iter().map(|seat| seat.has_game).collect::<Vec<_>>(), [feeds, false]);
    }
}
