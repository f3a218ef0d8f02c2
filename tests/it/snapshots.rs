//! What users see and scripts read, pinned as text. After a deliberate change, run with `INSTA_UPDATE=always`.

use std::fmt::Write;
use std::sync::Arc;

use egui::Rect;
use insta::assert_snapshot;
use serde_json::{Value, json};
use stackcast::game::{Millis, Region};
use stackcast::library::event_file;
use stackcast::overlay::{Layout, OverlayPainter, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::source::file::load;
use stackcast::timeline::{AnyRecording, Recording};
use stackcast::tournament::ClockState;
use stackcast::view::{Advice, AnyView, EventBoard, Hearts, MatchContext, Pairing, PlayerContext, Snapshot};

use crate::layouts::texts;
use crate::support::server::{Server, state_at};
use crate::support::{fixture, stats_json, wait_for};
use crate::tournament::stations::{order, station, two_stations};

const GAMES: [&str; 5] = ["replay-v1", "replay-v1-pad", "flipull-v1", "mob4-v2", "mob4-cards-v2"];

fn game(name: &str) -> AnyRecording {
    load(&fixture(&format!("{name}.stackcast")), Region::Ntsc).unwrap().games.remove(0)
}

/// The game after `tenths` of its length, or its post-game screen from ten tenths on.
fn view_at(game: &AnyRecording, tenths: u32) -> AnyView {
    let mut playback = Playback::new(vec![vec![game.clone()]]);
    let time = if tenths < 10 { Millis(playback.duration().0 / 10 * tenths) } else { playback.end() };
    playback.seek(time);
    let mut view = playback.views(time).remove(0);
    view.advise(true, Advice::now);
    view
}

fn rounded(rect: Rect) -> [i32; 4] {
    [rect.left(), rect.top(), rect.width(), rect.height()].map(|side| side.round() as i32)
}

/// Each text with its place, and a digest of the plates and the blocks, which are too many to read.
fn draw_list(layout: &str, on_air: &Snapshot) -> String {
    let layout = Layout::built_in(layout).unwrap();
    let size = Size { width: layout.canvas().x as u32, height: layout.canvas().y as u32 };
    let shot = Shot { snapshot: on_air, layout: &layout, size, transparent: false };
    let mut painted = OverlayPainter::new().unwrap().paint(shot);
    painted.output.textures_delta.clear();
    let plates: Vec<_> = painted.scene.plates.iter().map(|it| (rounded(it.rect), it.top.to_array())).collect();
    let blocks: Vec<_> = painted.scene.blocks.iter().map(|it| (rounded(it.rect), it.body.to_array())).collect();
    let mut list = String::new();
    for (name, shapes) in [("plates", plates), ("blocks", blocks)] {
        let digest = crc32fast::hash(format!("{shapes:?}").as_bytes());
        write!(list, "{} {name} {digest:08x}; ", shapes.len()).unwrap();
    }
    let placed = texts(&painted).into_iter().filter(|(text, _)| !text.is_empty());
    // Katakana comes from whichever font the system has, and so does its place.
    let is_katakana = |letter| ('ァ'..='ヿ').contains(&letter);
    let describe = |(text, rect): (String, egui::Rect)| {
        if text.contains(is_katakana) { text } else { format!("{text} @{:.0},{:.0}", rect.left(), rect.top()) }
    };
    let placed: Vec<String> = placed.map(describe).collect();
    for line in placed.chunks(6) {
        write!(list, "\n{}", line.join(" | ")).unwrap();
    }
    list
}

#[test]
fn every_layout_draws_every_game_as_before() {
    let games = GAMES.map(game);
    let views: Vec<_> = games.iter().map(|game| [view_at(game, 6), view_at(game, 10)]).collect();
    for (layout, _) in Layout::BUILT_IN {
        let mut lists = format!("# no player\n{}\n", draw_list(layout, &Snapshot::default()));
        for (name, views) in GAMES.iter().zip(&views) {
            for (moment, view) in ["live", "post-game"].iter().zip(views) {
                let on_air = Snapshot::from(vec![view.clone()]);
                write!(lists, "\n# {name}, {moment}\n{}\n", draw_list(layout, &on_air)).unwrap();
            }
        }
        assert_snapshot!(format!("layout-{layout}"), lists);
    }
}

#[test]
fn several_players_and_an_events_scenes_are_drawn_as_before() {
    let (tetris, mob4) = (game("replay-v1"), game("mob4-v2"));
    let players = |game, tenths: &[u32]| tenths.iter().map(|&tenths| view_at(game, tenths)).collect::<Vec<_>>();
    let event = event_file::read(&fixture("event-v1.stackevent")).unwrap().journal;
    let event = Some((Arc::new(event.event().results()), ClockState::Over));
    let matches = |count: usize| MatchContext {
        event: event.clone(),
        entrants: vec![
            PlayerContext { hearts: Some(Hearts { won: 1, needed: 3 }), ..PlayerContext::default() };
            2 * count
        ],
        pairings: vec![Pairing { stage: "Final".to_owned(), game: 3, counts: Some(true), ..Pairing::default() }; count],
        ..MatchContext::default()
    };
    let board = |board| MatchContext { event: event.clone(), board: Some(board), ..MatchContext::default() };
    let qualifying = MatchContext { event: event.clone(), is_qualifying: true, ..MatchContext::default() };
    let mut lists = String::new();
    for (name, layout, seats, match_context) in [
        ("rivals", "full", players(&tetris, &[5, 6]), MatchContext::default()),
        ("rivals", "duel", players(&tetris, &[5, 6]), MatchContext::default()),
        ("rivals", "vertical", players(&tetris, &[5, 6]), MatchContext::default()),
        ("three", "column", players(&tetris, &[4, 5, 10]), MatchContext::default()),
        ("two of MoB4", "full", players(&mob4, &[5, 6]), MatchContext::default()),
        ("a chase-down", "full", players(&tetris, &[10, 9]), matches(1)),
        ("a finished match", "full", players(&tetris, &[10, 10]), matches(1)),
        ("two matches", "full", players(&tetris, &[3, 4, 5, 6]), matches(2)),
        ("four matches", "full", players(&tetris, &[2, 3, 4, 5, 6, 7, 8, 10]), matches(4)),
        ("qualifying", "full", players(&tetris, &[3, 4, 10]), qualifying.clone()),
        ("qualifying of seven", "full", players(&tetris, &[2, 3, 4, 5, 6, 7, 10]), qualifying),
        ("standings", "full", Vec::new(), board(EventBoard::Standings(0))),
        ("bracket", "full", Vec::new(), board(EventBoard::Bracket(Default::default()))),
        ("records", "full", Vec::new(), board(EventBoard::Records)),
    ] {
        write!(lists, "# {name}, {layout}\n{}\n\n", draw_list(layout, &Snapshot::new(seats, match_context))).unwrap();
    }
    assert_snapshot!("several-players", lists);
}

#[test]
fn a_condition_about_another_game_is_false_and_its_opposite_is_true() {
    let [tetris, flipull] = ["replay-v1", "flipull-v1"].map(|name| view_at(&game(name), 6));
    let is_drawn = |when: &str, players: &[&AnyView]| {
        let spots = format!("[(panel: Score, at: (0, 0, 400, 200), when: {when})]");
        let layout = format!(
            "(version: 1, size: (1920, 1008), live: {spots}, contest: (live: {spots}),
            flipull: (live: {spots}, post_stage: [], post_game: []))"
        );
        let count = |layout: &str| {
            let layout = Layout::decode(layout.as_bytes()).unwrap();
            let snapshot = &players.iter().map(|&view| view.clone()).collect::<Vec<_>>().into();
            let shot = Shot { snapshot, layout: &layout, size: Size::FULL_HD, transparent: false };
            let mut painted = OverlayPainter::new().unwrap().paint(shot);
            painted.output.textures_delta.clear();
            texts(&painted).len()
        };
        count(&layout) == count(&layout.replace(when, "Always"))
    };
    for players in [&[&tetris][..], &[&flipull], &[&tetris, &tetris]] {
        for (when, holds) in [("Heaven", false), ("NotHeaven", true), ("Hell", false), ("NotActivation", true)] {
            assert_eq!(is_drawn(when, players), holds, "{when} with {} players", players.len());
        }
    }
    assert!(!is_drawn("WithPad", &[&flipull]) && is_drawn("WithoutDas", &[&flipull]));
}

/// A key a line, with its value on that line.
fn by_key(object: &Value) -> String {
    object.as_object().unwrap().iter().map(|(key, value)| format!("{key}: {value}\n")).collect()
}

#[test]
fn stats_json_is_as_before() {
    for name in GAMES {
        assert_snapshot!(format!("stats-{name}"), by_key(&stats_json(&fixture(&format!("{name}.stackcast")))[0]));
    }
}

fn tetris_game() -> Recording {
    game("replay-v1").tetris().unwrap().clone()
}

#[test]
fn the_state_of_a_live_game_is_as_before() {
    let (server, game) = (Server::headless(), tetris_game());
    let mut producer = server.producer("a");
    producer.send(2, &game.frames[..900]);
    assert_snapshot!("state-live", by_key(&server.wait_for_player(0, "frames", 900)));
}

#[test]
fn the_state_of_an_event_is_as_before() {
    let ((engine, _data), game) = (two_stations(Default::default()), tetris_game());
    let address = engine.status().listening.unwrap().0;
    let state = || state_at(address);
    let mut producer = station(&engine, 0);
    producer.send(2, &game.frames[..900]);
    order(&engine, json!({"do": "enter_score", "player": 2, "score": 412_000}));
    let state = wait_for("the frames", || Some(state()).filter(|it| it["players"][0]["frames"] == 900));
    let parts = [&state["event"], &state["players"][0], &state["players"][1]].map(by_key);
    assert_snapshot!("state-event", parts.join("\n"));
}
