//! Outputs and the control window: what is on air, and what stays private.

use std::net::{SocketAddr, TcpStream};

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use stackcast::config::SettingsFile;
use stackcast::config::outputs::{MAIN, OutputSettings, SceneKind};
use stackcast::config::token::Token;
use stackcast::config::window::Workspace;
use stackcast::engine::{Command, Engine, Subject};
use stackcast::format::replay;
use stackcast::timeline::{Header, Origin, Recording};
use stackcast::ui::Page;
use stackcast::view::AnyView;
use tempfile::TempDir;

use super::engine_in;
use crate::support::controls::Screen;
use crate::support::desktop::needs_adapter;
use crate::support::server::{Producer, request_at};
use crate::support::viewer::Viewer;
use crate::support::{DEMO, fixture, wait_for};

fn listening(data: &TempDir) -> (Screen, SocketAddr) {
    let engine = engine_in(data.path());
    stackcast::server::listen(&engine, "127.0.0.1:0".parse().unwrap()).unwrap();
    let address = engine.status().listening.unwrap().0;
    (Screen::open(engine, Page::Stream), address)
}

fn start_live_game(address: SocketAddr) -> Producer {
    let socket = tungstenite::client(format!("ws://{address}/ws"), TcpStream::connect(address).unwrap()).unwrap().0;
    let mut producer = Producer(socket);
    producer.send(1, &DEMO.frames[..500]);
    producer
}

/// The player and the source of each game on an output.
fn games_on(engine: &Engine, output: &str) -> Vec<(String, Origin)> {
    let players = engine.snapshot_of(&Subject::Output(output.to_owned())).players;
    players.iter().filter_map(AnyView::tetris).map(|view| (view.header.player.clone(), view.header.source)).collect()
}

#[test]
fn a_first_run_leads_to_on_air_in_three_steps() {
    let Some(()) = needs_adapter() else { return };
    let data = TempDir::new().unwrap();
    let (mut screen, address) = listening(&data);
    assert!(screen.has("Step 1: Connect a game") && !screen.has(", done") && screen.has("OFF AIR"));
    screen.click("NestrisChamps connector");
    assert!(screen.has(&format!("ws://{address}/ws")));
    let _producer = start_live_game(address);
    screen.wait_for_text("Step 1: Connect a game, done");
    assert!(!screen.has("NESTrisOCR"), "the help gets out of the way");

    screen.click("With a camera");
    assert!(screen.has("Step 2: Choose a look, done"));
    assert_eq!(screen.engine.settings().layout, "compact");

    screen.click("Add to OBS");
    assert!(screen.has(&format!("http://{address}/output/main")) && screen.has("Width to 1920 and its Height to 1080"));
    let viewer = Viewer::connect(address, "main/tiles").unwrap();
    assert_eq!(viewer.picture.dimensions(), (1920, 1080));
    screen.wait_for_text("Connected. This output is on air.");
    screen.press(Key::Escape, Modifiers::NONE);
    assert!(screen.has("ON AIR") && screen.has("Recording") && !screen.has("Step 1"));
}

#[test]
fn a_game_is_reviewed_in_private_until_it_is_put_on_air_and_gives_way_to_a_live_one() {
    let data = TempDir::new().unwrap();
    let (mut screen, address) = listening(&data);
    let mut producer = start_live_game(address);
    let live = wait_for("the live game", || Some(games_on(&screen.engine, MAIN)).filter(|games| !games.is_empty()));
    let old = Recording { header: Header { player: "Last week".to_owned(), ..DEMO.header.clone() }, ..DEMO.clone() };
    let path = data.path().join("old.stackcast");
    std::fs::write(&path, replay::encode(&old)).unwrap();

    screen.click("Review");
    screen.enter("Or enter a path or a replay link", &path);
    screen.wait_for_text("Last week");
    screen.click("Step forward");
    assert!(screen.has("PRIVATE") && screen.has("main: Live"));
    assert_eq!(games_on(&screen.engine, MAIN), live);
    assert!(!screen.engine.snapshot().is_replay);

    screen.click("Put on air");
    assert_eq!(games_on(&screen.engine, MAIN)[0].0, "Last week");
    assert!(screen.engine.snapshot().is_replay && screen.has("main: Replay"));

    producer.send(2, &DEMO.frames[..500]);
    screen.wait_for_text("main: Live");
    assert_eq!(games_on(&screen.engine, MAIN), live);
    assert!(screen.has("Last week") && screen.has("PRIVATE"), "the review stays open");
}

#[test]
fn two_outputs_show_different_scenes_and_are_saved() {
    let data = TempDir::new().unwrap();
    let (mut screen, address) = listening(&data);
    let _producer = start_live_game(address);
    screen.wait_for_text("Recording");
    for label in ["New output", "Add the output", "Records on projector", "Vertical, 9:16"] {
        screen.click(label);
    }
    let projector = |engine: &Engine| engine.snapshot_of(&Subject::Output("projector".to_owned())).players;
    assert!(matches!(projector(&screen.engine)[..], [AnyView::Records(_)]));
    assert_eq!((games_on(&screen.engine, MAIN).len(), screen.engine.settings().layout.as_str()), (1, "full"));
    assert!(screen.has("main: Live") && screen.has("projector: Records"));

    let token = Token::Command.read_or_make(screen.engine.folders()).unwrap();
    let status = |command: &str| {
        request_at(address, &format!("GET /api/command/{command}&token={token} HTTP/1.1"))[9..12].to_owned()
    };
    assert_eq!(
        ["theme?name=ember&output=projector", "layout?name=bests", "live?output=nowhere"].map(status),
        ["200", "200", "400"]
    );

    for label in ["Settings of projector", "Remove this output", "Undo", "Library"] {
        screen.click(label);
    }
    drop(screen);
    let engine = engine_in(data.path());
    let looks: Vec<_> =
        engine.status().outputs.into_iter().map(|it| (it.settings.layout, it.settings.theme, it.scene)).collect();
    let look = |layout: &str, theme: &str, scene| (layout.to_owned(), theme.to_owned(), scene);
    assert_eq!(looks, [look("bests", "night", SceneKind::Live), look("vertical", "ember", SceneKind::Records)]);
    assert_eq!(engine.settings().window.workspace, Workspace::Library);

    let add = |name: &str| {
        engine.execute(Command::AddOutput(OutputSettings { name: name.to_owned(), ..engine.settings().main_output() }))
    };
    assert_eq!(
        ["main", "../x", "third", "fourth", "fifth"].map(|name| add(name).is_ok()),
        [false, false, true, true, false]
    );
}

#[test]
fn version_1_settings_with_outputs_open_whole() {
    let settings = SettingsFile::open(&fixture("settings-v1-outputs.ron")).unwrap().settings().clone();
    let (main, projector) = (settings.main_output(), settings.find_output("projector").unwrap());
    assert_eq!((main.layout.as_str(), main.size, main.keeps_replay), ("compact", Some((1280, 720)), true));
    assert_eq!(
        (projector.theme.as_str(), projector.scene, projector.has_background),
        ("ember", SceneKind::Records, true)
    );
    assert_eq!((settings.window.size, settings.window.workspace), (Some((1400, 800)), Workspace::Library));
    assert!(settings.window.first_steps.has_connected && !settings.window.first_steps.has_added_to_obs);
}

#[test]
fn every_control_of_every_page_has_a_name_and_is_reached_by_the_tab_key() {
    let pages = [
        Page::Stream,
        Page::Capture,
        Page::Review,
        Page::Games,
        Page::Events,
        Page::Play,
        Page::Mob4,
        Page::Solver,
        Page::Rng,
        Page::Settings,
    ];
    let roles = [
        Role::Button,
        Role::CheckBox,
        Role::RadioButton,
        Role::Tab,
        Role::ComboBox,
        Role::TextInput,
        Role::SpinButton,
        Role::Slider,
    ];
    let mut faults = Vec::new();
    for page in pages {
        let data = TempDir::new().unwrap();
        let mut screen = Screen::open(engine_in(data.path()), page);
        if page == Page::Solver {
            screen.wait_for_text("Watch it");
        }
        let mut unreached = std::collections::HashMap::new();
        for node in screen.root().query_all_by(|node| roles.contains(&node.role())) {
            let node = node.accesskit_node();
            let name = node.label().or(node.data().placeholder().map(str::to_owned)).filter(|name| !name.is_empty());
            faults.extend(
                name.is_none().then(|| format!("{page:?}: the {:?} with {:?} has no name", node.role(), node.value())),
            );
            unreached.extend((!node.is_disabled()).then(|| (node.id(), name)));
        }
        for _ in 0..3 * unreached.len() {
            screen.press(Key::Tab, Modifiers::NONE);
            for node in screen.root().query_all_by(|node| node.is_focused()) {
                unreached.remove(&node.accesskit_node().id());
            }
            if unreached.is_empty() {
                break;
            }
        }
        faults.extend(unreached.values().map(|name| format!("{page:?}: {name:?} is not reached")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
