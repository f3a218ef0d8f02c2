//! A regional of 12 players at four stations, in a real process: from the roster to the final places.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use stackcast::library::event_file;
use stackcast::timeline::Recording;
use stackcast::tournament::{Event, Force};
use tempfile::TempDir;

use super::hall::Hall;
use super::{BOT_GAMES, score_of};
use crate::support::server::Producer;
use crate::support::{run, wait_for};

const RULES: &str = r#"(
    version: 1, qualifying: MeanOfBest(games: 1), minutes: 60,
    elimination: Double, divisions: [(name: "Gold", players: 8), (name: "Silver", players: 4)],
    best_of: 1, final_best_of: 3, arming: true, start_level: 29, awarding: Automatic,
)"#;

struct Regional {
    path: PathBuf,
    hall: Hall,
    stations: Vec<Producer>,
    game_id: u16,
}

impl Regional {
    fn open(path: &Path, game_id: u16) -> Self {
        let (hall, event) = (Hall::open(path), event_file::read(path).unwrap().journal.event().clone());
        let secrets: Vec<String> = event.stations.iter().map(|station| station.secret.reveal().to_owned()).collect();
        Self { path: path.to_owned(), stations: hall.producers(&secrets), hall, game_id }
    }

    fn event(&self) -> Event {
        // Asking for the state also has the event saved.
        self.hall.state();
        event_file::read(&self.path).unwrap().journal.event().clone()
    }

    fn wait_for_games(&self, count: usize) {
        let are_over = |event: &Event| {
            event.games.len() == count && event.games.iter().all(|it| it.counted(event.rules.level_39).is_some())
        };
        wait_for("the games to end", || are_over(&self.event()).then_some(()));
    }

    /// Plays a whole game at each of the first stations.
    fn play(&mut self, games: &[&Recording]) {
        let before = self.event().games.len();
        self.game_id += 1;
        self.stations.iter_mut().zip(games).for_each(|(station, game)| station.send(self.game_id, &game.frames));
        self.wait_for_games(before + games.len());
    }

    fn next_match(&self) -> Option<Value> {
        let is_ready =
            |it: &&Value| it["winner"].is_null() && it["players"].as_array().unwrap().iter().all(Value::is_object);
        self.hall.event()["matches"].as_array().unwrap().iter().find(is_ready).cloned()
    }
}

#[test]
fn twelve_players_reach_their_final_places_through_warm_ups_a_no_show_a_phone_and_a_kill() {
    let (folder, games) = (TempDir::new().unwrap(), &*BOT_GAMES);
    let (rules, roster) = (folder.path().join("rules.ron"), folder.path().join("roster.csv"));
    std::fs::write(&rules, RULES).unwrap();
    std::fs::write(&roster, (1..=12).fold("Name\n".to_owned(), |sheet, bot| sheet + &format!("Bot {bot}\n"))).unwrap();
    let made =
        run("event new Regional --stations 4 --rules", &[&rules, &"--roster", &roster, &"--data-dir", &folder.path()]);
    let mut regional = Regional::open(Path::new(made.out.trim()), 1);

    // Three groups qualify, and bot N plays the Nth best game. Bot 12's station is dead, so its card comes from a phone.
    for group in [&games[0..4], &games[4..8], &games[8..11]] {
        regional.hall.order(json!({"do": "seat_next_group"}));
        regional.hall.order(json!({"do": "start_clock"}));
        regional.play(&group.iter().collect::<Vec<_>>());
        regional.hall.order(json!({"do": "end_clock"}));
    }
    regional.hall.order(json!({"do": "add_scorekeeper", "name": "Door"}));
    let token = regional.event().scorekeepers[0].token.reveal().to_owned();
    let card = format!("POST /event/card?id=first&player=12&score=900,000 HTTP/1.1\r\nAuthorization: Bearer {token}");
    assert!(regional.hall.server.request(&card).ends_with(r#"{"ok":true}"#));

    // So Gold is bots 12 and 1 to 7, and Silver is bots 8 to 11. Bot 2 has gone home.
    regional.hall.order(json!({"do": "draw"}));
    regional.hall.order(json!({"do": "no_show", "player": 2, "absent": true}));

    // The bot with the lower number plays the better armed game, and the worse warm-up. Only bot 3 once beats bot 1.
    let mut is_killed = false;
    while let Some(next) = regional.next_match() {
        let (id, title) = (&next["match"], next["title"].as_str().unwrap());
        let bots = [0, 1].map(|side| next["players"][side]["player"].as_u64().unwrap());
        let is_left_better = (bots[0] < bots[1]) != (title == "Gold · Winners final");
        let [left, right] = if is_left_better { [&games[0], &games[1]] } else { [&games[1], &games[0]] };
        for (station, bot) in (1..).zip(bots) {
            regional.hall.order(json!({"do": "seat", "station": station, "player": bot, "swap": true}));
        }
        regional.hall.order(json!({"do": "call", "match": id}));
        regional.play(&[right, left]);
        assert_eq!(regional.next_match().unwrap()["games"], next["games"]);
        regional.hall.order(json!({"do": "arm", "match": id}));
        if title != "Gold · Grand final" || std::mem::replace(&mut is_killed, true) {
            regional.play(&[left, right]);
            continue;
        }
        let (count, halves) =
            (regional.event().games.len() + 2, [left, right].map(|it| it.frames.split_at(it.frames.len() / 2)));
        for (index, half) in halves.iter().enumerate() {
            regional.stations[index].send(500, half.0);
            regional.hall.server.wait_for_player(index, "frames", half.0.len());
        }
        let before = regional.hall.event();
        regional.hall.server.child.kill().unwrap();
        regional.hall.server.child.wait().unwrap();
        regional = Regional::open(&regional.path, 500);
        assert_eq!(regional.hall.event(), before);
        // The phone never saw its answer, and sends the card again.
        assert!(regional.hall.server.request(&card).ends_with(r#"{"ok":true}"#));
        regional.stations.iter_mut().zip(halves).for_each(|(station, half)| station.send(500, half.1));
        regional.wait_for_games(count);
    }

    let export = |table: &str| run("event export", &[&regional.path, &table]).out.replace("\r\n", " ");
    let places = "Place,Player 1,Bot 1 2,Bot 3 3,Bot 4 4,Bot 6 5,Bot 5 5,Bot 7 7,Bot 12 7,Bot 2 9,Bot 8 10,Bot 9 11,Bot 10 12,Bot 11 ";
    assert_eq!(export("placements").trim_start_matches('\u{feff}'), places);
    let scores = format!("{} v {}", score_of(&games[1]).0, score_of(&games[0]).0);
    assert!(
        export("bracket")
            .contains(&format!("Gold · Grand final reset,3,4,Bot 3,0,2,Bot 1,2,Bot 1,,{scores} / {scores}"))
    );
    assert_eq!(export("log").matches("scorekeeper Door,\"Entered 900,000 for Bot 12\"").count(), 1);
    assert!(is_killed && !export("log").contains(&token) && !regional.hall.state().contains(&token));
    assert!(event_file::read(&regional.path).unwrap().journal.lines().iter().all(|line| line.force == Force::Applied));
}
