//! The menu, its secrets, and games on the built-in core in real time.

use egui::{Key, Modifiers};
use stackcast::config::keymap::{Control, Input};
use stackcast::engine::{
    Command, Engine, Mob4Choice, Mob4Command, Mob4Player, Mob4State, Overrides, PlayedStatus, Subject,
};
use stackcast::fs::Folders;
use stackcast::game::mob4::{Buttons, Console, Ending, Frame, Mode, Rules, System};
use stackcast::game::{GameKind, Region};
use stackcast::source::file::load;
use stackcast::timeline::AnyRecording;
use stackcast::ui::Page;
use stackcast::view::AnyView;
use tempfile::TempDir;
use winit::keyboard::KeyCode;

use crate::support::controls::Screen;
use crate::support::{files_in, wait_for};

fn engine(data: &TempDir) -> Engine {
    Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap()
}

fn frame(engine: &Engine) -> Frame {
    let AnyView::Mob4(view) = engine.snapshot_of(&Subject::Played).players.remove(0) else { panic!("no game of MoB4") };
    *view.frame()
}

fn recorded(data: &TempDir) -> Vec<Vec<Frame>> {
    let frames = |path: &std::path::PathBuf| match load(path, Region::Ntsc).unwrap().games.remove(0) {
        AnyRecording::Mob4(game) => game.frames,
        _ => panic!("not MoB4"),
    };
    files_in(&data.path().join("replays"), ".stackcast").iter().map(frames).collect()
}

#[test]
fn the_menu_leads_to_a_game_whose_result_goes_to_the_file_and_the_library() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine(&data), Page::Mob4);
    screen.fill("Name of a new file", "Player 1");
    screen.click("Create");
    screen.click("Pandemonium");
    screen.wait_for_text("Not yet: Pandemonium needs");
    screen.click("Hell");
    screen.click("KRS");
    screen.click_containing("Hold");
    assert!(screen.controls.take_input(Input::Key(KeyCode::KeyA)));
    screen.settle();
    screen.click("Start Hell");
    let Some(PlayedStatus::Mob4 { order, state: Mob4State::Running }) = screen.engine.status().played else {
        panic!("no game")
    };
    assert_eq!((order.rules.mode, order.rules.system, order.file()), (Mode::Hell, System::Krs, Some("Player 1")));
    let keys = screen.engine.settings().keys.of(GameKind::Mob4);
    assert!(screen.controls.shows_played() && screen.engine.on_air().is_empty());
    assert_eq!([KeyCode::KeyA, KeyCode::Space].map(|key| keys.control(Input::Key(key))), [Some(Control::Hold), None]);

    wait_for("a few pieces", || (frame(&screen.engine).level.0 >= 2).then_some(()));
    screen.engine.send(Command::Mob4(Mob4Command::GiveUp));
    let level = frame(&screen.engine).level;
    drop(screen);
    let screen = Screen::open(engine(&data), Page::Games);
    let save = screen.engine.status().mob4;
    assert_eq!(
        save.file("Player 1").unwrap().progress(Mode::Hell, order.rules.conditions).record(System::Krs).hell,
        level
    );
    assert_eq!(screen.engine.settings().keys.of(GameKind::Mob4), keys);
    assert!(screen.rows()[0].contains("MoB4 · Hell · KRS · v1.5"), "{:?}", screen.rows());
}

#[test]
fn secrets_open_as_in_the_game_or_by_the_setting() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine(&data), Page::Mob4);
    // Each settling is 1.2 seconds.
    screen.set_key(Key::Escape, true);
    (0..4).for_each(|_| screen.settle());
    assert!(!screen.has("Big Block"));
    screen.settle();
    assert!(screen.has("Big Block") && screen.has("what even is life"));
    screen.set_key(Key::Escape, false);

    screen.press(Key::ArrowUp, Modifiers::NONE);
    screen.set_key(Key::Enter, true);
    screen.settle();
    screen.press(Key::Escape, Modifiers::NONE);
    assert!(screen.engine.status().has_piece_names);
    screen.set_key(Key::Enter, false);
    screen.press(Key::Escape, Modifiers::NONE);
    assert!(screen.engine.status().has_piece_names);
    drop(screen);

    let mut screen = Screen::open(engine(&data), Page::Mob4);
    assert!(!screen.has("Big Block"));
    screen.click("Open everything");
    screen.click("Activation");
    assert!(screen.has("Big Block") && screen.has("Alternative piece names") && !screen.has("Not yet"));
}

/// v1.5 runs the frame on which pause is pressed, and carries the bag and the DAS priority into the next game.
#[test]
fn pause_only_suspends_frames_and_every_game_starts_fresh() {
    let data = TempDir::new().unwrap();
    let engine = engine(&data);
    let send = |command| engine.send(Command::Mob4(command));
    let rules = Rules { mode: Mode::Hell, ..Rules::default() };
    for _ in 0..2 {
        send(Mob4Command::Play(Mob4Choice { rules, entrant: Mob4Player::Guest(String::new()), opens_all: false }));
        send(Mob4Command::Buttons(Buttons::LEFT));
        for level in [1, 3] {
            wait_for("the next pieces", || (frame(&engine).level.0 >= level).then_some(()));
            send(Mob4Command::TogglePause);
            let paused_on = frame(&engine);
            std::thread::sleep(std::time::Duration::from_millis(80));
            assert_eq!(frame(&engine), paused_on);
            send(Mob4Command::TogglePause);
        }
        send(Mob4Command::GiveUp);
    }
    drop(engine);
    let games = recorded(&data);
    assert_eq!(games.len(), 2);
    for frames in games {
        // A new core with the same pieces and buttons, and no pause, must give the same frames.
        let dealt = frames.windows(2).filter(|pair| pair[0].active.is_none() && pair[1].active.is_some());
        let pieces = frames[0].queue.into_iter().chain(dealt.map(|pair| pair[1].queue[2]));
        let dealer = stackcast::game::mob4::Dealer::Scripted(pieces.map(|it| (it.kind, it.disguise)).collect(), 0);
        let mut console = Console::new(rules, dealer, stackcast::game::mob4::Dice::seeded(0));
        let (last, played) = frames[1..].split_last().unwrap();
        for frame in played {
            console.step(frame.held);
            assert_eq!(console.frame(), frame);
        }
        assert_eq!(last.ending(), Some(Ending::TopOut));
    }
}

#[test]
fn every_bag_starts_full_with_s_and_z_in_its_history() {
    let firsts = (0..700).map(|seed| Console::seeded(Rules::default(), seed).frame().queue[0].kind.letter());
    let firsts: String = firsts.collect();
    assert!(firsts.matches(['S', 'Z']).count() <= 2);
    assert!("JILOT".chars().all(|letter| (100..180).contains(&firsts.matches(letter).count())));
}

#[cfg(target_os = "linux")]
#[test]
fn keys_lead_through_the_menu_and_play_in_the_real_window() {
    use crate::support::desktop::{Desktop, SIZE};

    let Some(desktop) = Desktop::start() else { return };
    let data = TempDir::new().unwrap();
    let mut child =
        desktop.stackcast().args(["play", "mob4", "--size", SIZE, "--data-dir"]).arg(data.path()).spawn().unwrap();
    desktop.xdotool("search --sync --name ^Stackcast$ windowfocus --sync");
    wait_for("the first picture", || desktop.screenshot().pixels().any(|pixel| pixel.0[0] > 200).then_some(()));
    let newest = || {
        let path = std::fs::read_dir(data.path().join("replays")).ok()?.next()?.ok()?.path();
        let AnyRecording::Mob4(game) = load(&path, Region::Ntsc).ok()?.games.remove(0) else { return None };
        game.frames.last().copied()
    };
    wait_for("the game", || {
        desktop.xdotool("key --delay 300 Return");
        newest()
    });
    wait_for("a hold and two hard drops", || {
        desktop.xdotool("key --delay 120 space Up");
        newest().filter(|frame| frame.hold.is_some() && frame.locks >= 2)
    });
    child.kill().unwrap();
    child.wait().unwrap();
}
