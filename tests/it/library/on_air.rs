//! Bests, pace, banners and record tables in the programme.

use jiff::{SignedDuration, Timestamp};
use stackcast::engine::{Command, Engine, Transport};
use stackcast::game::Millis;
use stackcast::game::tetris::Score;
use stackcast::render::Size;
use stackcast::timeline::{AnyRecording, Header, Recording};
use stackcast::ui::Page;
use stackcast::view::{AnyView, RecordsPage, RecordsView};

use super::Home;
use crate::layouts::{assert_tidy, paint_views, texts};
use crate::support::controls::Screen;
use crate::support::script::Script;
use crate::support::wait_for;

/// From level 18, begun some seconds ago.
fn scripted(player: &str, seconds_ago: i64, clears: &[u16]) -> Recording {
    let mut script = Script::at(0, 0, 18);
    clears.iter().for_each(|&rows| _ = script.clear(rows).hold(300));
    let date = Some(Timestamp::now() - SignedDuration::from_secs(seconds_ago));
    Recording { header: Header { player: player.to_owned(), date, ..Header::default() }, frames: script.frames }
}

fn shown(views: &[AnyView]) -> Vec<String> {
    texts(&paint_views("bests", views, Size::FULL_HD)).into_iter().map(|(text, _)| text).collect()
}

/// What is on air a second after the clear numbered `clear`, from 1.
fn after_clear(engine: &Engine, clear: u32) -> Vec<AnyView> {
    engine.send(Command::Transport(Transport::Hold(Millis(33 * (30 + 320 * (clear - 1)) + 1500))));
    wait_for("the library's answer", || {
        Some(engine.on_air()).filter(|views| views[0].tetris().unwrap().bests.is_some())
    })
}

#[track_caller]
fn assert_among(shown: &[String], expected: &[&str]) {
    expected
        .iter()
        .for_each(|text| assert!(shown.iter().any(|it| it.contains(text)), "`{text}` is not among {shown:?}"));
}

#[test]
fn the_pace_follows_the_best_and_a_banner_tells_when_it_falls() {
    let home = Home::new();
    home.import(&home.save("best", &scripted("Player 1", 3, &[4, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1])));
    home.import(&home.save("rival", &scripted("Player 2", 2, &[4, 4, 2])));
    let engine = home.engine();
    wait_for("the library", || engine.library().snapshot().is_loaded.then_some(()));
    engine.send(Command::Watch(vec![vec![AnyRecording::Tetris(scripted("player 1", 1, &[2, 2, 4, 4, 4]))]]));

    // Two doubles are 3,800, against a tetris.
    let early = shown(&after_clear(&engine, 2));
    assert_among(&early, &["−19,000", "the best had 22,800 at 4 lines", "35,720"]);
    assert!(!early.iter().any(|text| text == "PERSONAL BEST" || text == "NEW RECORD"));
    // 49,400 passes both the player's own best and the rival's 47,500.
    let views = after_clear(&engine, 4);
    assert_among(&shown(&views), &["NEW RECORD", "49,400", "+19,760"]);
    assert_tidy(&paint_views("bests", &views, Size::FULL_HD), Size::FULL_HD, "a record");
    engine.send(Command::Transport(Transport::End));
    assert_among(&shown(&engine.on_air()), &["NEW RECORD: SCORE", "72,200"]);
    assert_tidy(&paint_views("bests", &engine.on_air(), Size::FULL_HD), Size::FULL_HD, "after a record");

    engine.send(Command::Watch(vec![vec![AnyRecording::Tetris(scripted("Player 1", 1, &[4, 2, 2, 3, 3, 1]))]]));
    assert!(!shown(&after_clear(&engine, 4)).iter().any(|text| text == "PERSONAL BEST"));
    assert_among(&shown(&after_clear(&engine, 5)), &["38,000"]);
    assert!(shown(&engine.on_air()).iter().any(|text| text == "PERSONAL BEST"));
}

#[test]
fn another_region_or_a_first_game_has_nothing_to_beat() {
    let home = Home::new();
    home.import(&home.save("best", &scripted("Player 1", 3, &[1])));
    let (engine, mut game) = (home.engine(), scripted("Player 1", 1, &[4, 4]));
    game.header.region = stackcast::game::Region::Pal;
    engine.send(Command::Watch(vec![vec![AnyRecording::Tetris(game)]]));
    let views = after_clear(&engine, 1);
    assert!(views[0].tetris().unwrap().bests.as_ref().unwrap().new_bests.is_empty());
    assert_among(&shown(&views), &["no best to chase yet"]);
}

#[test]
fn tables_page_by_themselves_and_a_new_entry_brings_up_its_page() {
    let home = Home::new();
    let rows = (1..=25).map(|rank| format!("{} {rank},{},{}\n", "W".repeat(27), 99_000_000 - rank * 1000, 300 + rank));
    home.import(&home.write("sheet.csv", rows.fold("Name,Score,Lines\n".to_owned(), |sheet, row| sheet + &row)));
    let mut screen = Screen::open(home.engine(), Page::Records);
    screen.click("Put on air");
    screen.click("This table on main");
    let page = |screen: &Screen, turn: Option<u32>| {
        let AnyView::Records(mut view) = screen.engine.on_air().remove(0) else { panic!("the tables are not on air") };
        if let Some(turn) = turn {
            view = RecordsView { elapsed: Millis(RecordsPage::TIME.0 * turn + 2000), ..view };
            view.turn_to_page(&screen.engine.library().boards(), Timestamp::now());
        }
        (view.page.clone().unwrap(), shown(&[AnyView::Records(view)]))
    };
    assert_eq!([0, 1, 2, 3].map(|turn| page(&screen, Some(turn)).0.board.rows[0].rank), [1, 11, 21, 1]);
    assert_among(&page(&screen, Some(2)).1, &["High score", "NTSC · OPEN START", &Score(98_975_000).to_string()]);

    screen.click("Put on air");
    screen.click("All tables in turn on main");
    let titles = [0, 1, 2, 3, 4].map(|turn| page(&screen, Some(turn)).0.board.title);
    assert_eq!(titles, ["High score", "High score", "Most lines", "Most lines", "High score"]);

    screen.click("Type an entry");
    screen.fill("Player", "Newcomer");
    screen.fill("Score", "98,976,500");
    screen.click("Add the entry");
    let (news, shown) =
        wait_for("the new entry", || Some(page(&screen, None)).filter(|it| it.0.is_new.contains(&true)));
    assert_eq!((news.board.rows[3].rank, news.is_new.iter().position(|&is_new| is_new)), (24, Some(3)));
    assert_among(&shown, &["Newcomer", "NEW"]);
}

#[test]
fn mob4_results_rank_by_grade_level_and_time_and_rule_sets_stay_apart() {
    let home = Home::new();
    let sheet = "Name;Game;Mode;Rotation;Rules;Cheats;Grade;Level;Time;Outcome\n\
        Player 1;MoB4;heaven;srs-x;;;omega 2;870;5:00.00;Game over\n\
        Player 2;MoB4;Heaven;SRS-X;v1.5;;GM+;Ω;7:10.50;Completed\n\
        Player 3;MoB4;Heaven;SRS-X;;;Ω2;870;4:59.99;\n\
        Player 4;MoB4;Heaven;SRS-X;wiki;20g, novice;ankh M;1000;6:00.00;Completed\n\
        Player 5;MoB4;Hell;DRS;;;;735;;\n\
        Player 6;MoB4;Heaven;SRS-X;;;Q7;100;;\n";
    let ran = home.records("import", &[&home.write("mob4.csv", sheet)]);
    assert!(ran.err.contains("line 7") && ran.err.contains("is not a grade of Heaven"), "{}", ran.err);
    let ranked = ["1 Player 5 🜏7 v1.5 ", "1 Player 2 GM+ v1.5 ", "2 Player 3 Ω2 v1.5 ", "3 Player 1 Ω2 v1.5 "];
    let mut table = home.table("--table grade", "rank player grade rules cheats");
    assert_eq!(table.pop().unwrap(), "1 Player 4 ☥M Wiki 20G, Novice");
    assert_eq!(table, [&ranked[1..], &ranked[..1]].concat());
    assert_eq!(home.table("--table time", "player"), ["Player 2", "Player 4"]);

    home.import(
        &home.write("demo.stackcast", stackcast::format::replay::encode_mob4(&stackcast::source::demo::heaven())),
    );
    let (other, out) = (Home::new(), home.0.path().join("all.csv"));
    home.records("export --out", &[&out]);
    other.import(&out);
    let keys = "player category grade level lines outcome bot";
    assert_eq!((other.list("").len(), other.table("", keys)), (6, home.table("", keys)));
}
