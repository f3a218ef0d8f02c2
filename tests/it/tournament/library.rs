//! What an event tells the library, and the record tables that follow from it.

use std::sync::Arc;

use serde_json::{Value, json};
use stackcast::config::SettingsFile;
use stackcast::config::outputs::OutputSettings;
use stackcast::engine::{Command, Engine, Subject};
use stackcast::library::ImportOptions;
use stackcast::records::{Entry, EventLink, Filter, Order, SortKey, Starts};
use stackcast::tournament::EventRules;
use stackcast::ui::Page;
use stackcast::view::{AnyView, RecordsPage};

use super::stations::{engine_in, event_of, order, station, two_stations};
use super::{BOT_GAMES, rules, score_of};
use crate::support::controls::Screen;
use crate::support::{fixture, read_json, run, wait_for};

fn entries(engine: &Engine) -> Vec<Arc<Entry>> {
    let mut all = engine
        .library()
        .snapshot()
        .catalogue
        .find(&Filter::default(), Order { key: SortKey::Added, is_reversed: false });
    all.sort_by_key(|entry| entry.event.as_ref().map(|link| link.game));
    all
}

/// Each entry as its player, its score and why it is practice.
#[track_caller]
fn wait_for_entries(engine: &Engine, expected: &[String]) {
    let text = |entry: Arc<Entry>| {
        let stats = &entry.record.figures;
        format!("{} {} {}", entry.record.player, stats.score.unwrap().0, stats.practice.as_deref().unwrap_or("counts"))
    };
    wait_for(&format!("{expected:?}"), || {
        (entries(engine).into_iter().map(text).collect::<Vec<_>>() == expected).then_some(())
    });
}

#[test]
fn corrections_reassignments_renames_and_voided_games_reach_the_library_and_are_undone_there() {
    let (engine, data) = two_stations(rules("arming: true"));
    let [best, second, third] = [0, 1, 2].map(|index| score_of(&BOT_GAMES[index]).0);
    let mut stations = [0, 1].map(|index| station(&engine, index));
    stations[0].send(2, &BOT_GAMES[2].frames);
    wait_for_entries(&engine, &[format!("Bot A {third} counts")]);
    order(&engine, json!({"do": "correct", "game": 1, "score": 123}));
    order(&engine, json!({"do": "reassign", "game": 1, "player": 2}));
    order(&engine, json!({"do": "rename_player", "player": 2, "name": "Bot Z"}));
    order(&engine, json!({"do": "enter_score", "player": 1, "score": 456}));
    wait_for_entries(&engine, &["Bot Z 123 counts".into(), "Bot A 456 counts".into()]);
    order(&engine, json!({"do": "undo"}));
    wait_for_entries(&engine, &["Bot Z 123 counts".into()]);

    order(&engine, json!({"do": "draw"}));
    order(&engine, json!({"do": "arm", "match": 1}));
    for (index, station) in stations.iter_mut().enumerate() {
        station.send(3, &BOT_GAMES[index].frames);
        wait_for("the game", || (event_of(&engine).games.len() == index + 2).then_some(()));
    }
    let in_match =
        |state: &str| ["Bot Z 123 counts".into(), format!("Bot A {best} {state}"), format!("Bot Z {second} {state}")];
    wait_for_entries(&engine, &in_match("counts"));
    order(&engine, json!({"do": "void", "match": 1, "game": 3}));
    wait_for_entries(&engine, &in_match("voided"));
    order(&engine, json!({"do": "undo"}));
    order(&engine, json!({"do": "rename", "name": "Winter Cup"}));
    drop(engine);

    // What the event has said outlasts it, and a rebuild.
    assert_eq!(run("records rebuild --data-dir", &[&data.path()]).status, Some(0));
    let listed =
        run("records list --json --table score --all-starts --event", &[&"winter cup", &"--data-dir", &data.path()]);
    let rows: Vec<Value> = listed.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let keys = |row: &Value| json!([row["player"], row["score"], row["event"], row["round"], row["match"]]);
    let row = |name, score| json!([name, score, "Winter Cup", "Final", "Bot Z v Bot A, game 1"]);
    assert_eq!(rows.iter().map(keys).collect::<Vec<_>>(), [row("Bot A", best), row("Bot Z", second)]);
    assert!(run("records list --event Other --data-dir", &[&data.path()]).err.contains("no game of an event"));
    assert_eq!(run("records list --json --until 2001-01-01 --data-dir", &[&data.path()]).out, "");
}

fn board(engine: &Engine) -> Option<RecordsPage> {
    let AnyView::Records(view) = engine.snapshot_of(&Subject::Output("hall".into())).players.pop()? else {
        return None;
    };
    view.page
}

#[track_caller]
fn wait_for_board(engine: &Engine, names: &[&str]) -> RecordsPage {
    let has_names = |page: &RecordsPage| page.board.rows.iter().map(|row| &row.cells[0]).eq(names);
    wait_for(&format!("{names:?}"), || board(engine).filter(has_names))
}

#[test]
fn a_clubs_all_time_board_changes_on_air_when_a_station_beats_it() {
    let (engine, data) = two_stations(EventRules::default());
    let (sheet, logo, record) =
        (data.path().join("club.csv"), data.path().join("club.png"), score_of(&BOT_GAMES[0]).0 - 1);
    let rows = format!(
        "Name,Score,Start level,Date\nOld Bot,{record},18,2019-03-01\nOlder Bot,900,,2012-07-07\nLow Bot,800,9,2024-01-01\n"
    );
    std::fs::write(&sheet, rows).unwrap();
    image::RgbaImage::from_pixel(60, 30, [200, 40, 40, 255].into()).save(&logo).unwrap();
    engine.library().import(vec![sheet], ImportOptions::default()).wait();
    engine.send(Command::AddOutput(OutputSettings { name: "hall".into(), ..OutputSettings::default() }));
    let mut screen = Screen::open(engine, Page::Records);
    screen.wait_for_text("Your own table");
    screen.click("Your own table");
    screen.fill("Such as All-time best", "Club records");
    screen.enter("Or the path of a logo", &logo);
    screen.wait_for_text("Remove the logo");
    screen.click("Save the table");
    screen.wait_for_rows(&["Old Bot", "Older Bot", "Low Bot"]);
    screen.click("Put on air");
    screen.click("This table on hall");
    let page = wait_for_board(&screen.engine, &["Old Bot", "Older Bot", "Low Bot"]);
    assert_eq!((&*page.board.title, &*page.board.subtitle), ("Club records", "High score · NTSC · any start"));
    wait_for("the logo", || screen.engine.presentation().logos.get(&page.board.logo).cloned());

    let mut first = station(&screen.engine, 0);
    first.send(2, &BOT_GAMES[0].frames);
    assert_eq!(
        wait_for_board(&screen.engine, &["Bot A", "Old Bot", "Older Bot", "Low Bot"]).is_new[..2],
        [true, false]
    );
    order(&screen.engine, json!({"do": "correct", "game": 1, "score": 850}));
    wait_for_board(&screen.engine, &["Old Bot", "Older Bot", "Bot A", "Low Bot"]);

    screen.click("Edit the table");
    screen.click("Only some");
    screen.click("Save the table");
    wait_for_board(&screen.engine, &["Old Bot", "Older Bot", "Low Bot"]);
    screen.click("Edit the table");
    screen.click("Every start level");
    screen.fill("From any day", "2019-03-01");
    screen.click("Save the table");
    wait_for_board(&screen.engine, &["Old Bot", "Bot A", "Low Bot"]);
    screen.click("Edit the table");
    screen.pick("Event", "Cup");
    screen.click("Save the table");
    wait_for_board(&screen.engine, &["Bot A"]);

    drop(screen);
    assert_eq!(wait_for_board(&engine_in(data.path()), &["Bot A"]).board.title, "Club records");
}

#[test]
fn stored_tables_and_event_links_open_whole() {
    let settings = SettingsFile::open(&fixture("settings-v1-tables.ron")).unwrap().settings().clone();
    let table = &settings.show.tables[0];
    assert_eq!(
        (settings.outputs()[1].table, &*table.title, table.scope.starts),
        (Some(table.id), "Club records", Starts::Between(0, 19))
    );
    assert_eq!(table.scope.text(&Default::default()), "PAL · 0–19 start · Winter Cup · 2026-01-01 to 2026-12-31");
    let stored = read_json(&fixture("library-v1-event.json"));
    let link: EventLink = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!((json!(link), &*link.text()), (stored, "Winter Cup · Gold · Grand final · Bot A v Bot B, game 2"));
}
