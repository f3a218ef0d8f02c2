//! The input display, the Live tab's card, and the RNG lab.

use egui::Rect;
use stackcast::game::flipull::Course;
use stackcast::game::{Millis, Pad};
use stackcast::overlay::Painted;
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::source::demo;
use stackcast::timeline::{AnyRecording, Origin, Recording};
use stackcast::ui::Page;
use stackcast::view::{AnyView, TetrisView};
use tempfile::TempDir;

use super::games::{best_rows, flipull};
use super::listening;
use super::messages::Sender;
use crate::layouts::{assert_tidy, paint_views, texts};
use crate::support::DEMO;
use crate::support::controls::Screen;

fn seat_at(game: &Recording, time: Millis) -> TetrisView {
    let mut playback = Playback::new(vec![vec![AnyRecording::Tetris(game.clone())]]);
    playback.seek(time);
    playback.views(time)[0].tetris().unwrap().clone()
}

fn paint(layout: &str, seat: TetrisView) -> Painted {
    paint_views(layout, &[AnyView::Tetris(seat)], Size::FULL_HD)
}

#[test]
fn the_pad_panel_takes_its_room_from_a_neighbour_and_only_where_there_is_a_pad() {
    let mut tapped = demo::recording();
    tapped.header.source = Origin::Emulator;
    for layout in ["full", "compact"] {
        let [with, without] = [&tapped, &DEMO].map(|game| paint(layout, seat_at(game, Millis(100_000))));
        let shows = |painted: &Painted, wanted: &str| texts(painted).iter().any(|(text, _)| text == wanted);
        assert_eq!([shows(&with, "TAPPING"), shows(&with, "15.0"), shows(&without, "TAPPING")], [true, true, false]);
        let covered = |painted: &Painted| {
            assert_tidy(painted, Size::FULL_HD, layout);
            let panels = painted.scene.plates.iter().filter(|plate| plate.border_width > 0.0);
            panels.map(|plate| Rect::expand(plate.rect, 8.0).area()).sum::<f32>()
        };
        assert_eq!(covered(&with), covered(&without));
    }
}

#[test]
fn each_held_button_lights_up_in_a_place_of_its_own() {
    let glows = |pad: Pad| {
        let frames = DEMO.frames[..3].iter().map(|frame| stackcast::game::tetris::Frame { pad: Some(pad), ..*frame });
        let painted =
            paint("full", seat_at(&Recording { frames: frames.collect(), ..Recording::default() }, Millis(1)));
        let glows = painted.scene.plates.iter().filter(|plate| plate.blur > 0.0 && plate.rect.width() < 100.0);
        glows.map(|plate| plate.rect.center()).collect::<Vec<_>>()
    };
    assert_eq!((glows(Pad::NONE).len(), glows(Pad(255)).len()), (0, 8));
    let across = [Pad::LEFT, Pad::UP, Pad::RIGHT, Pad::SELECT, Pad::START, Pad::B, Pad::A].map(|pad| glows(pad)[0].x);
    assert!(across.is_sorted_by(|left, right| left < right) && glows(Pad::UP)[0].y < glows(Pad::DOWN)[0].y);
}

#[test]
fn the_stream_workspace_saves_the_script_for_its_own_port() {
    let data = TempDir::new().unwrap();
    let (engine, address) = listening(&data);
    let mut screen = Screen::open(engine, Page::Stream);
    screen.click("Emulator");
    screen.click("Save the bridge script");
    let script = std::fs::read_to_string(data.path().join("stackcast-bridge.lua")).unwrap();
    assert!(script.contains(&format!("local PORT = {}", address.port())) && screen.has("lua-socket"));
    screen.click("Mesen 2");
    assert!(screen.has("network access"));
}

#[test]
fn the_lab_follows_the_real_game_until_it_is_stepped() {
    let (data, (tape, _)) = (TempDir::new().unwrap(), flipull(Course::Normal { first: 0 }, best_rows(0)));
    let (engine, address) = listening(&data);
    let (mut screen, mut sender) = (Screen::open(engine, Page::Rng), Sender::to(address));
    assert!(!screen.has("Follow the emulator"));
    let mut show = |screen: &mut Screen, seed: u16| {
        let mut ram = tape[40];
        ram[0x122..0x124].copy_from_slice(&seed.to_be_bytes());
        (ram[0xD4], ram[0xD5]) = (0, 0xFF);
        sender.send(&screen.engine, "flipull", &[ram]);
        screen.settle();
    };
    show(&mut screen, 0x1897);
    assert!(screen.has("0x1897"));
    show(&mut screen, 0xD4AB);
    assert!(screen.has("0xD4AB") && screen.has("rand0 is parked at $D4-$D5"));
    screen.click("Instruction");
    show(&mut screen, 0x2222);
    assert!(screen.has("0xD4AB"));
    screen.click("Follow the emulator");
    assert!(screen.has("0x2222"));
}
