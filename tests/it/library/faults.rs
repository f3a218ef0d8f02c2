//! A damaged, foreign, newer or locked database, and a full disk.

use stackcast::config::outputs::SceneKind;
use stackcast::engine::Command;
use stackcast::game::tetris::Rules;
use stackcast::records::EntryId;
use stackcast::source::Player;

use super::{Home, game};
use crate::support::{tetris_seats, wait_for};

fn sheet(rows: std::ops::Range<u32>) -> String {
    rows.fold("Name,Score\n".to_owned(), |sheet, row| sheet + &format!("Station {row},{row}\n"))
}

fn sql(home: &Home, statements: &str) {
    rusqlite::Connection::open(home.database()).unwrap().execute_batch(statements).unwrap();
}

fn edit_bytes(home: &Home, edit: impl Fn(&mut Vec<u8>)) {
    let mut bytes = std::fs::read(home.database()).unwrap();
    edit(&mut bytes);
    std::fs::write(home.database(), bytes).unwrap();
}

#[test]
fn a_database_that_cannot_be_trusted_is_named_and_left_as_it_is() {
    type Harm = fn(&Home);
    let harms: [(Harm, &str); 5] = [
        (|home| sql(home, "PRAGMA user_version = 2"), "version 2, and Stackcast reads up to version 1; update"),
        (|home| sql(home, "PRAGMA application_id = 0"), "another program's database"),
        (|home| edit_bytes(home, |bytes| bytes[..100].fill(b'x')), "is damaged"),
        (|home| edit_bytes(home, |bytes| bytes[20_000..40_000].fill(0xAA)), "is damaged"),
        (|home| edit_bytes(home, |bytes| bytes.truncate(30_000)), "is damaged"),
    ];
    for (harm, message) in harms {
        let home = Home::new();
        home.import(&home.write("first.csv", sheet(0..500)));
        harm(&home);
        let before = std::fs::read(home.database()).unwrap();
        let more = home.write("more.csv", sheet(500..510));
        for ran in
            [home.try_records("import", &[&more]), home.try_records("list", &[]), home.try_records("rebuild", &[])]
        {
            assert_eq!((ran.status, ran.out.as_str()), (Some(1), ""));
            assert!(ran.err.contains("library.sqlite: ") && ran.err.contains(message), "{}", ran.err);
        }
        assert!(std::fs::read(home.database()).unwrap() == before, "{message}");
    }
}

#[test]
fn the_show_goes_on_over_a_damaged_library_and_its_games_are_filed_later() {
    let home = Home::new();
    home.write("data/library.sqlite", "This is no database, and it is long enough to show that.");
    let engine = home.engine();
    engine.send(Command::Play { rules: Rules::default(), player: Player::Bot });
    assert!(wait_for("the warning", || engine.status().notices.pop()).text.contains("the library is damaged"));
    wait_for("the second piece", || tetris_seats(&engine.on_air()).pop().filter(|seat| seat.stats.pieces.total() >= 2));
    engine.send(Command::show_on_main(SceneKind::Live));
    std::fs::rename(home.database(), home.0.path().join("damaged")).unwrap();
    let entry = wait_for("the game", || engine.library().snapshot().catalogue.get(EntryId(1)).cloned());
    assert!(entry.record.category.is_bot);
    assert_eq!(engine.status().notices.iter().map(|notice| notice.times).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_locked_library_holds_up_neither_the_engine_nor_its_readers() {
    let home = Home::new();
    home.import(&home.save("game", &game("Player 1", "2026-03-01T20:00Z", 0)));
    let other = rusqlite::Connection::open(home.database()).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let engine = home.engine();
    engine.send(Command::Play { rules: Rules::default(), player: Player::Bot });
    wait_for("the second piece", || tetris_seats(&engine.on_air()).pop().filter(|seat| seat.stats.pieces.total() >= 2));
    assert!(engine.library().boards().is_empty());
    drop(other);
    assert_eq!(wait_for("the tables", || engine.library().boards().first().cloned()).rows[0].cells[0], "Player 1");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_library_and_an_earlier_export_as_they_were() {
    let home = Home::new();
    home.import(&home.write("first.csv", sheet(0..2000)));
    let before = std::fs::read(home.database()).unwrap();
    // Past this many bytes no file can grow.
    let with_room = |bytes: usize, words: &str, path: &std::path::Path| -> crate::support::Ran {
        let script = format!("trap '' XFSZ; ulimit -f {}; exec \"$0\" records {words} \"$1\"", bytes / 512);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_stackcast")]).arg(path);
        shell.env("STACKCAST_DATA_DIR", home.folders().data).output().unwrap().into()
    };
    let ran = with_room(before.len() + 8192, "import", &home.write("more.csv", sheet(2000..20_000)));
    assert!(ran.status == Some(1) && ran.err.contains("library.sqlite") && ran.err.contains("full"), "{}", ran.err);
    assert_eq!(home.list("").len(), 2000);
    assert!(std::fs::read(home.database()).unwrap() == before);

    let ran = with_room(1024, "import", &home.save("game", &game("Player 1", "2026-03-01T20:00Z", 5)));
    assert_eq!((ran.status, home.list("").len()), (Some(1), 2000), "{}", ran.err);
    assert_eq!(std::fs::read_dir(home.folders().replays.join("imported")).unwrap().count(), 0);

    let out = home.write("out.csv", "An earlier export");
    assert!(with_room(1024, "export --out", &out).err.contains("out.csv: "));
    assert_eq!(std::fs::read_to_string(out).unwrap(), "An earlier export");
}
