//! The Events workspace, driven by its labels as an organizer would.

use egui::Modifiers;
use egui_kittest::kittest::Queryable;
use serde_json::json;
use stackcast::config::outputs::SceneKind;
use stackcast::engine::Subject;
use stackcast::game::Millis;
use stackcast::tournament::PlayerId;
use stackcast::ui::Page;
use tempfile::TempDir;

use super::arming::paused;
use super::stations::{engine_in, event_of, order, station, two_stations};
use super::{BOT_GAMES, rules};
use crate::support::controls::Screen;
use crate::support::wait_for;

fn click_all(screen: &mut Screen, labels: &[&str]) {
    for label in labels {
        screen.click(label);
    }
}

#[test]
fn a_newcomer_gets_from_nothing_to_a_champion_by_mouse() {
    let data = TempDir::new().unwrap();
    let mut screen = Screen::open(engine_in(data.path()), Page::Events);
    screen.fill("The event's name", "Winter Cup");
    click_all(&mut screen, &["Create the event", "Enter the players"]);
    screen.root().get_by_role(egui::Role::MultilineTextInput).click();
    screen.events.lock().push(egui::Event::Paste("Bot A\nボット\nbot a".to_owned()));
    screen.settle();
    click_all(&mut screen, &["Add these names", "Run", "Add the stations", "Add 4", "Seat waiting players"]);
    screen.click_containing("Station 2 | ボット");
    let secret = event_of(&screen.engine).stations[1].secret.reveal().to_owned();
    assert!(!screen.has(&secret));
    screen.click("Show");
    assert!(screen.has(&secret));

    screen.click("Players");
    screen.click_row(1, Modifiers::NONE);
    screen.fill("A qualifying score", "soon");
    screen.click("Enter");
    assert!(screen.has("Write a score in digits"));
    screen.fill("A qualifying score", "1,042,300");
    click_all(&mut screen, &["Enter", "Run", "Seed the bracket"]);
    assert!(screen.has("Left out, with no game: Bot A.") && !screen.has("Draw 2 players"));
    screen.click_row(1, Modifiers::NONE);
    click_all(&mut screen, &["Takes part", "Move up", "Draw 2 players"]);
    assert!(screen.has("Seeded with no game: Bot A.") && event_of(&screen.engine).seeds.is_empty());
    click_all(&mut screen, &["Draw it anyway", "Match 1: Bot A v ボット", "Start the match"]);
    assert_eq!(event_of(&screen.engine).seeds, [PlayerId(1), PlayerId(2)]);
    for game in 1..=3 {
        screen.click(&format!("Arm game {game}"));
        screen.pick("Decide for Bot A", &format!("Game {game} to Bot A"));
    }
    screen.click("Run");
    assert!(screen.has("Champion: Bot A") && screen.rows()[0].starts_with("1st | Bot A"));
    screen.click("Undo");
    screen.wait_for_text("Game 3 is armed");
    screen.click("Redo");
    screen.wait_for_text("Champion: Bot A");
    screen.click("Log");
    assert!(screen.has("Entered 1,042,300 for ボット"));
    screen.click("Games");
    assert!(screen.rows()[0].ends_with("1,042,300"));
    click_all(&mut screen, &["Set-up", "Close the event"]);
    screen.wait_for_text("Winter Cup");
}

#[test]
fn a_roster_is_previewed_and_a_removed_station_comes_back() {
    let data = TempDir::new().unwrap();
    let path = data.path().join("sign-ups.csv");
    std::fs::write(&path, "Name,Alias,Order\nFirst,Bot B,2\nSecond,Bot A,1\n").unwrap();
    let mut screen = Screen::open(engine_in(data.path()), Page::Events);
    click_all(&mut screen, &["Create the event", "Players"]);
    screen.enter("Or type its path", &path);
    screen.wait_for_text("In this order: First, Second");
    screen.pick("Meaning of column 2", "Name");
    screen.wait_for_text("In this order: Bot B, Bot A");
    screen.pick("Meaning of column 3", "Seed");
    screen.wait_for_text("In this order: Bot A, Bot B");
    screen.click("Add 2 players");
    screen.wait_for_rows(&["Bot A", "Bot B"]);

    click_all(&mut screen, &["Stations", "Add 1"]);
    screen.click_row(0, Modifiers::NONE);
    screen.click("Remove");
    screen.wait_for_rows(&[]);
    screen.click("Undo");
    screen.wait_for_rows(&["Station 1"]);

    let _source = station(&screen.engine, 0);
    screen.wait_for_text("NestrisChamps");
    click_all(&mut screen, &["Remove", "Cancel"]);
    screen.wait_for_rows(&["Station 1"]);
    click_all(&mut screen, &["Remove", "Remove it"]);
    screen.wait_for_rows(&[]);
}

#[test]
fn the_set_up_makes_divisions_and_a_scorekeepers_code_is_shown_on_request() {
    let (engine, _data) = two_stations(Default::default());
    let mut screen = Screen::open(engine, Page::Events);
    click_all(&mut screen, &["Set-up", "Double elimination", "Split into divisions", "The referee arms each game"]);
    screen.fill("Name of division 2", "Rookies ");
    screen.click("Apply these rules");
    let fields =
        r#"arming: true, elimination: Double, divisions: [(name: "Gold", players: 8), (name: "Rookies", players: 8)]"#;
    assert!(event_of(&screen.engine).rules == rules(fields) && !screen.has("Apply these rules"));

    screen.click("Phones");
    screen.fill("The scorekeeper's name", "Door");
    screen.click("Add");
    assert!(!screen.has("The code of Door"));
    screen.click("The LAN");
    assert!(screen.has("The code of the event's page") && screen.has("The code of Door"));
    screen.click("Hide the code");
    assert!(!screen.has("The code of Door"));
    screen.click("Withdraw Door");
    assert!(event_of(&screen.engine).scorekeepers.is_empty());
}

#[test]
fn a_referee_sees_a_flag_while_the_game_runs_and_watches_it_off_air() {
    let (engine, _data) = two_stations(rules("arming: true, start_level: 18"));
    order(&engine, json!({"do": "draw"}));
    let (mut stations, mut screen) = ([0, 1].map(|index| station(&engine, index)), Screen::open(engine, Page::Events));
    click_all(&mut screen, &["Start the match", "Arm game 1"]);
    let games = [paused(&BOT_GAMES[0].frames, Millis(3000), true), BOT_GAMES[1].frames.clone()];
    stations.iter_mut().zip(&games).for_each(|(station, game)| station.send(2, &game[..100]));
    screen.wait_for_text("Bot B started on level 29, not 18.");
    assert!(screen.has("Game 1 is being played"));
    stations.iter_mut().zip(&games).for_each(|(station, game)| station.send(2, &game[100..]));
    screen.wait_for_text("Game 1 to Bot B");
    assert!(screen.has("Bot A paused the game."));

    wait_for("the replays", || (screen.engine.library().snapshot().catalogue.newest().count() == 2).then_some(()));
    screen.click("Games");
    screen.click_row(0, Modifiers::NONE);
    screen.click("Watch it off air");
    let reviewed = wait_for("the review", || {
        screen.settle();
        Some(screen.engine.snapshot_of(&Subject::Review).players).filter(|players| !players.is_empty())
    });
    assert_eq!(reviewed.iter().map(|view| &view.header().unwrap().player).collect::<Vec<_>>(), ["Bot A", "Bot B"]);
    assert_eq!(screen.engine.status().outputs[0].scene, SceneKind::Matches);
}
