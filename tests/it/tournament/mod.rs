//! Events: their rules, files, sockets, pictures and desk.

mod arming;
mod bracket;
mod controls;
mod follow;
mod formats;
mod hall;
mod library;
mod matches;
mod on_air;
mod phones;
mod qualifying;
mod queue;
mod regional;
mod rosters;
mod sockets;
pub mod stations;
mod stored;

use std::sync::LazyLock;

use jiff::Timestamp;
use serde_json::{Value, json};
use stackcast::game::tetris::Score;
use stackcast::timeline::Recording;
use stackcast::tournament::{Author, Event, EventRules, Journal, JournalEntry, Match, MatchId, Refusal};

use crate::support::short_bot_game;

/// Rules as a file has them.
pub fn rules(fields: &str) -> EventRules {
    stackcast::format::event::rules::decode(format!("(version: 1, {fields})").as_bytes()).unwrap()
}

pub fn score_of(game: &Recording) -> Score {
    game.frames.last().unwrap().score.unwrap()
}

/// Short bot games with different scores, the best first.
pub static BOT_GAMES: LazyLock<Vec<Recording>> = LazyLock::new(|| {
    let mut games: Vec<_> = (1..=24).map(|game| short_bot_game(game * 41)).collect();
    games.retain(|game| score_of(game) > Score(1000));
    games.sort_by_key(|game| std::cmp::Reverse(score_of(game)));
    games.dedup_by_key(|game| score_of(game));
    games
});

/// An event on a clock of its own. Player N is `Bot N`, and sits at station N.
pub struct Paper {
    pub journal: Journal,
    pub seconds: i64,
}

impl Paper {
    pub fn new(players: usize, rules: EventRules) -> Self {
        Self::named((1..=players).map(|number| format!("Bot {number}")).collect(), rules)
    }

    pub fn named(names: Vec<String>, rules: EventRules) -> Self {
        let mut paper = Self { journal: Journal::default(), seconds: 1_800_000_000 };
        let stations = 1..=names.len().min(128);
        paper.act(json!({"do": "create", "name": "Test Cup", "rules": rules}));
        paper.act(json!({"do": "add_players", "names": names}));
        let secrets: Vec<_> = stations.clone().map(|number| format!("not-a-secret-{number}")).collect();
        paper.act(json!({"do": "install_stations", "secrets": secrets}));
        paper.act(json!({"do": "seat_all", "seats": stations.map(|number| [number; 2]).collect::<Vec<_>>()}));
        paper
    }

    pub fn event(&self) -> &Event {
        self.journal.event()
    }

    pub fn now(&self) -> Timestamp {
        Timestamp::from_second(self.seconds).unwrap()
    }

    /// Gives the hearts that are then due, as the engine does.
    pub fn attempt(&mut self, action: Value) -> Result<(), Refusal> {
        let by = if action["do"].as_str().unwrap().starts_with("game_") { Author::Station } else { Author::Desk };
        self.journal.record(JournalEntry::new(self.now(), by, serde_json::from_value(action).unwrap()))?;
        while let Some(action) = self.event().due_award() {
            self.journal.record(JournalEntry::new(self.now(), Author::Rules, action)).unwrap();
        }
        Ok(())
    }

    #[track_caller]
    pub fn act(&mut self, action: Value) {
        self.attempt(action).unwrap();
    }

    /// Returns the game's number.
    pub fn begin(&mut self, station: u32) -> u32 {
        self.act(json!({"do": "game_began", "station": station, "ago_ms": 0}));
        self.event().games.last().unwrap().id.0
    }

    pub fn end(&mut self, game: u32, score: u32, is_whole: bool) {
        let figures = json!({"score": score, "shown": score, "lines": 100, "level": 18, "is_whole": is_whole});
        self.act(json!({"do": "game_ended", "game": game, "figures": figures}));
    }

    /// Two games begun together, which take five minutes.
    pub fn play(&mut self, sides: [(u32, u32); 2]) -> [u32; 2] {
        let games = sides.map(|(station, _)| self.begin(station));
        self.seconds += 300;
        games.into_iter().zip(sides).for_each(|(game, (_, score))| self.end(game, score, true));
        games
    }

    /// Seeds everybody by the standings.
    pub fn draw(&mut self) {
        self.act(json!({"do": "draw", "seeds": self.event().usual_seeds()}));
    }

    /// Plays the bracket out with no games. `pick` gives each match's winner from its players' numbers.
    pub fn finish(&mut self, mut pick: impl FnMut(&Match, [u32; 2]) -> u32) {
        while let Some(next) = self.event().matches.iter().find(|known| known.is_ready()).cloned() {
            let winner = pick(&next, next.players.map(|player| player.unwrap().0));
            for _ in 0..next.hearts_to_win() {
                self.act(json!({"do": "award", "match": next.id, "winner": winner}));
            }
        }
    }

    /// Each place with the number of its player.
    pub fn places(&self) -> Vec<(usize, u32)> {
        self.event().results().placements.iter().map(|it| (it.place, it.player.0)).collect()
    }

    pub fn hearts(&self, id: u32) -> [u8; 2] {
        self.event().find_match(MatchId(id)).unwrap().hearts()
    }

    pub fn undo(&mut self) {
        self.act(json!({"do": "undo", "entry": self.journal.undoable().unwrap().id}));
    }
}
