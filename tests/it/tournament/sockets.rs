//! A whole event in a real process, with bots at the stations.

use std::path::Path;

use serde_json::json;
use stackcast::library::event_file;
use stackcast::tournament::Force;
use tempfile::TempDir;

use super::hall::Hall;
use super::{BOT_GAMES, score_of};
use crate::support::run;
use crate::support::server::Producer;

#[test]
fn eight_bots_go_from_qualifying_to_a_champion_through_a_disconnect_a_correction_and_a_kill() {
    let (folder, games) = (TempDir::new().unwrap(), &*BOT_GAMES);
    let rules = folder.path().join("rules.ron");
    let text = "(version: 1, qualifying: MeanOfBest(games: 1), minutes: 60, best_of: 1, final_best_of: 3, awarding: Automatic, start_seconds: 600)";
    std::fs::write(&rules, text).unwrap();
    let made = run("event new Cup --stations 8 --rules", &[&rules, &"--data-dir", &folder.path()]);
    let path = Path::new(made.out.trim());
    let stations = event_file::read(path).unwrap().journal.event().stations.clone();
    let secrets: Vec<String> = stations.iter().map(|station| station.secret.reveal().to_owned()).collect();

    // Qualifying: bot N plays the Nth best game. Station 3 drops out half-way, and comes back.
    let mut hall = Hall::open(path);
    hall.order(json!({"do": "add_players", "names": (1..=8).map(|bot| format!("Bot {bot}")).collect::<Vec<_>>()}));
    hall.order(json!({"do": "fill_stations"}));
    hall.order(json!({"do": "start_clock"}));
    assert_eq!(hall.ask(&json!({"do": "call", "match": 1})), json!({"ok": false, "error": "There is no such match"}));
    let mut bots = hall.producers(&secrets);
    let half = |bot: usize| games[bot].frames.split_at(games[bot].frames.len() / 2);
    for (index, bot) in bots.iter_mut().enumerate() {
        bot.send(2, half(index).0);
        hall.server.wait_for_player(index, "frames", half(index).0.len());
    }
    bots[2].0.get_ref().shutdown(std::net::Shutdown::Both).unwrap();
    hall.server.wait_for_player(2, "connected", false);
    bots[2] = hall.server.producer(&secrets[2]);
    bots.iter_mut().enumerate().for_each(|(index, bot)| bot.send(2, half(index).1));
    for (index, game) in games.iter().take(8).enumerate() {
        hall.wait_until(&format!("/standings/{index}/scores"), json!([score_of(game)]));
        assert_eq!(hall.server.players()[index]["partial"], false);
    }

    // The correction makes Bot 8 the first seed.
    hall.order(json!({"do": "correct", "game": 8, "score": 9_000_000}));
    hall.order(json!({"do": "draw"}));
    let opener = hall.event()["matches"][0]["players"].clone();
    assert_eq!((&opener[0]["name"], &opener[1]["name"]), (&json!("Bot 8"), &json!("Bot 7")));

    // In each match the bot with the lower number plays the better game.
    let mut game_id = 2;
    let mut play = |hall: &mut Hall, bots: &mut [Producer], matches: &[usize]| {
        game_id += 1;
        for &index in matches {
            hall.order(json!({"do": "call", "match": index + 1}));
            for side in hall.event()["matches"][index]["players"].as_array().unwrap() {
                let bot = side["player"].as_u64().unwrap() as usize - 1;
                bots[bot].send(game_id, &games[bot].frames);
            }
        }
    };
    for round in [&[0, 1, 2, 3][..], &[4, 5]] {
        play(&mut hall, &mut bots, round);
        round.iter().for_each(|index| hall.wait_until(&format!("/matches/{index}/live"), false));
    }
    play(&mut hall, &mut bots, &[6]);
    hall.wait_until("/matches/6/players/1/hearts", 1);

    // Stackcast is killed in the middle of the final's second game.
    let finalists = [2, 0];
    for bot in finalists {
        bots[bot].send(50, half(bot).0);
        hall.server.wait_for_player(bot, "frames", half(bot).0.len());
    }
    let (before, log) = (hall.event(), hall.server.log());
    assert_eq!(before["matches"][6]["games"], json!([[score_of(&games[2]), score_of(&games[0])], [null, null]]));
    hall.server.child.kill().unwrap();
    hall.server.child.wait().unwrap();
    let hall = Hall::open(path);
    assert_eq!(hall.event(), before);
    let mut bots = hall.producers(&secrets);
    finalists.into_iter().for_each(|bot| bots[bot].send(50, half(bot).1));
    hall.wait_until("/champion", "Bot 1");

    let scores = json!([score_of(&games[2]), score_of(&games[0])]);
    assert_eq!(hall.event()["matches"][6]["games"], json!([scores, scores]));
    let journal = event_file::read(path).unwrap().journal;
    assert_eq!(journal.event().games.len(), 8 + 8 + 4 + 2 + 2);
    assert!(journal.lines().iter().all(|line| line.force == Force::Applied));
    let public = [log, hall.server.log(), hall.state()].concat();
    assert!(secrets.iter().all(|secret| !public.contains(secret)));
}

#[cfg(target_os = "linux")]
#[test]
fn all_128_stations_are_followed_and_recorded_with_256_descriptors() {
    use crate::support::server::Server;
    use crate::support::{files_in, wait_for};

    let folder = TempDir::new().unwrap();
    let made = run("event new Hall --stations 128 --data-dir", &[&folder.path()]);
    let stations = event_file::read(Path::new(made.out.trim())).unwrap().journal.event().stations.clone();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -n 256; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_stackcast")]);
    let server = Server::start(shell.args(["event", "run", "--headless", made.out.trim()]));
    let mut bots: Vec<Producer> = stations.iter().map(|station| server.producer(station.secret.reveal())).collect();
    let frames = &BOT_GAMES[0].frames;
    for sent in [0..200, 200..400] {
        bots.iter_mut().for_each(|bot| bot.send(2, &frames[sent.clone()]));
        let has_all = |path: &&std::path::PathBuf| {
            let loaded = stackcast::source::file::load(path, Default::default());
            loaded.is_ok_and(|it| it.games[0].tetris().unwrap().frames.len() == sent.end)
        };
        wait_for("the folder", || std::fs::read_dir(server.replays()).ok()?.next()?.ok());
        wait_for("the recordings", || {
            (files_in(&server.replays(), ".stackcast").iter().filter(has_all).count() == 128).then_some(())
        });
    }
    assert_eq!(server.players().iter().filter(|player| player["connected"] == true).count(), 128);
    assert!(!server.log().contains("open files"), "{}", server.log());
}
