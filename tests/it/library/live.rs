//! Live games on their way into the library, with crashes and a second running copy.

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use stackcast::format::replay;
use stackcast::game::Region;
use stackcast::game::tetris::Frame;
use stackcast::library::Edit;
use stackcast::records::EntryId;
use stackcast::source::file::load;

use super::{Home, game, score};
use crate::support::server::Producer;
use crate::support::{DEMO, fixture, wait_for};

/// `live --headless`. Dropping it sends SIGKILL.
struct Live(Child, SocketAddr);

impl Live {
    fn start(home: &Home) -> Self {
        let mut command = home.command();
        let mut child =
            command.args(["live", "--headless", "--listen", "127.0.0.1:0"]).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
        let address = lines.find_map(|line| line.split("Listening on ").nth(1)?.parse().ok());
        std::thread::spawn(move || lines.count());
        Self(child, address.unwrap())
    }

    fn producer(&self) -> Producer {
        Producer(tungstenite::client(format!("ws://{}/ws/", self.1), TcpStream::connect(self.1).unwrap()).unwrap().0)
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Waits until `count` replays begin with `frames`.
fn wait_on_disk(home: &Home, frames: &[Frame], count: usize) {
    let holds = |path: std::path::PathBuf| {
        load(&path, Region::Ntsc).is_ok_and(|it| it.games[0].tetris().unwrap().frames.starts_with(frames))
    };
    wait_for("the frames on disk", || {
        let files = std::fs::read_dir(home.folders().replays).ok()?.flatten();
        (files.filter(|file| holds(file.path())).count() == count).then_some(())
    });
}

#[test]
fn twenty_kills_lose_no_finished_game_and_keep_the_start_of_the_unfinished() {
    let (home, mut expected) = (Home::new(), Vec::new());
    let (opening, rest) = DEMO.frames.split_at(600);
    for round in 0..20 {
        let (live, finished) = (Live::start(&home), game("", "", round % 7));
        let mut producer = live.producer();
        producer.send(2, &finished.frames);
        producer.send(3, opening);
        wait_on_disk(&home, opening, usize::from(round) + 1);
        // The kill comes at another point of the recorder's and the librarian's work each time.
        for frames in rest.chunks(10).take(usize::from(round)) {
            producer.send(3, frames);
            std::thread::sleep(Duration::from_millis(15));
        }
        drop(live);
        expected.push(score(&finished));
    }
    let entries = home.list("--sort date");
    assert_eq!(entries.len(), 40);
    for (pair, expected) in entries.rchunks(2).zip(expected) {
        let [unfinished, finished] = pair else { unreachable!() };
        assert_eq!((finished["score"].as_u64(), finished["outcome"].as_str()), (Some(expected.into()), Some("over")));
        assert_eq!(unfinished["outcome"], "recovered");
        let replay = load(unfinished["replay"].as_str().unwrap().as_ref(), Region::Ntsc).unwrap();
        assert!(replay.games[0].tetris().unwrap().frames.starts_with(opening));
    }
    assert_eq!(std::fs::read_dir(home.folders().data.join("recording")).unwrap().count(), 0);
}

#[test]
fn a_game_that_another_copy_is_recording_is_not_taken_for_a_crashed_one() {
    let home = Home::new();
    let live = Live::start(&home);
    let mut producer = live.producer();
    producer.send(2, &DEMO.frames[..500]);
    wait_on_disk(&home, &DEMO.frames[..500], 1);
    assert_eq!(home.records("rebuild", &[]).out, "Nothing added\n");
    assert!(home.try_records("import", &[&home.folders().replays]).err.contains("still being recorded"));
    assert_eq!(home.list("").len(), 0);
    drop(live);
    assert_eq!(home.table("", "player outcome source"), ["Player 1 recovered recorded"]);
}

#[test]
fn a_game_whose_source_comes_back_stays_one_entry() {
    let (home, played) = (Home::new(), game("", "", 6));
    let live = Live::start(&home);
    let (first, second) = played.frames.split_at(played.frames.len() * 2 / 3);
    live.producer().send(2, first);
    wait_for("the first part", || (home.table("", "outcome") == ["unfinished"]).then_some(()));
    home.records("correct 1 --note kept", &[]);
    live.producer().send(2, second);
    let expected = [format!("1 over {} kept", score(&played))];
    wait_for("the whole game", || (home.table("", "id outcome score note") == expected).then_some(()));
}

#[test]
fn the_replays_of_a_release_with_no_library_are_filed_at_the_next_start() {
    let home = Home::new();
    let bytes = replay::encode(&game("Player 2", "2026-03-01T20:00Z", 4));
    home.write("data/replays/1.stackcast", std::fs::read(fixture("replay-v1.stackcast")).unwrap());
    let torn = home.write("data/replays/2.stackcast", &bytes[..bytes.len() / 2]);
    home.write("data/replays/3.stackcast", &bytes[..30]);
    home.write("data/replays/4.stackcast", "");
    let engine = home.engine();
    wait_for("the entries", || engine.library().snapshot().catalogue.get(EntryId(2)).cloned());
    assert_eq!(engine.status().notices.len(), 0);
    assert_eq!(home.table("", "player")[..], ["Stackcast bot", "Player 2"]);
    assert_eq!(home.list("")[1]["outcome"], "recovered");
    assert_eq!(std::fs::read(&torn).unwrap(), bytes[..bytes.len() / 2]);

    // That release marks no file as its own, so one that it was still writing is filed again.
    std::fs::write(torn, bytes).unwrap();
    assert_eq!(home.table("", "id outcome")[1..], ["2 over"]);
}

#[test]
fn running_copies_see_each_others_changes_and_add_a_game_once() {
    let home = Home::new();
    let engines = [home.engine(), home.engine()];
    let sheet = (0..300).fold("Name,Score\n".to_owned(), |sheet, row| sheet + &format!("Station {row},{row}\n"));
    let folder = home.write("all/board.csv", sheet).parent().unwrap().to_owned();
    (0..6).for_each(|length| drop(home.save(&format!("all/{length}"), &game("Player 1", "2026-03-01T20:00Z", length))));
    let reports: Vec<String> = std::thread::scope(|scope| {
        let imports: Vec<_> = (0..4).map(|_| scope.spawn(|| home.import(&folder))).collect();
        imports.into_iter().map(|import| import.join().unwrap()).collect()
    });
    let added = reports.iter().filter_map(|report| report.split(' ').nth(1)?.parse::<usize>().ok());
    assert!(added.sum::<usize>() <= 306, "{reports:?}");
    assert_eq!(home.list("").len(), 306);
    engines[0].library().edit(Edit::Delete(vec![EntryId(5)]));
    wait_for("the deletion", || {
        engines[1].library().snapshot().catalogue.get(EntryId(5)).filter(|it| it.is_deleted).cloned()
    });
    assert!(engines.iter().all(|engine| engine.status().notices.is_empty()));
}
