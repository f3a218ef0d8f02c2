//! The open event: its journal, its file, and the stations that feed it.

mod demo;
mod host;
mod order;
mod snapshot;

pub(super) use host::EventHost;
pub use order::EventOrder;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use jiff::Timestamp;

use super::CommandError;
use super::feed::GameReport;
use super::live::StationConfig;
use crate::format::event::room::RoomSeat;
use crate::format::flags::Flag;
use crate::game::Millis;
use crate::game::tetris::{Lines, Score};
use crate::library::EventFile;
use crate::source::PlayerKey;
use crate::tournament::{
    Action, Author, Event, GameId, GameStats, Journal, JournalEntry, MatchId, Refusal, Results, RunningGames, Station,
    StationId, Submission,
};
use crate::view::{AnyView, Presentation, TetrisView};

/// The event as the event controls see it.
#[derive(Clone, Debug)]
pub struct EventStatus {
    pub journal: Arc<Journal>,
    pub results: Arc<Results>,
    /// None for the demo, which is not saved.
    pub path: Option<PathBuf>,
    pub is_saved: bool,
    /// The game on each station's screen.
    pub playing: HashMap<StationId, GameId>,
    /// What the demo is showing.
    pub narration: &'static str,
}

impl EventStatus {
    /// The stats so far of the games that the stations' `views` show, and that are not over.
    pub fn running_games(&self, views: &HashMap<StationId, AnyView>) -> RunningGames {
        let stats = |(station, &game): (&StationId, &GameId)| {
            self.journal.event().game(game).filter(|game| game.figures.is_none())?;
            Some((game, GameStats::of(&views.get(station)?.tetris()?.stats, None)))
        };
        self.playing.iter().filter_map(stats).collect()
    }
}

/// Changing it costs more the longer the event is, so that is done outside the engine's lock, which then gets a copy.
#[derive(Clone)]
pub(super) struct OpenEvent {
    journal: Arc<Journal>,
    pub results: Arc<Results>,
    pub flags: Arc<HashMap<String, &'static Flag>>,
    /// The corrected scores, by the millisecond of the game's replay date and its player's name.
    corrections: Arc<HashMap<(i64, String), Score>>,
    /// None for the demo.
    file: Option<Arc<EventFile>>,
    playing: HashMap<StationId, GameId>,
    /// When each match was won. It is none for those that were won before the event was opened.
    won_at: HashMap<MatchId, Option<Instant>>,
    /// The last picture of games that may still be shown, though their stations have moved on.
    kept: HashMap<GameId, (TetrisView, Instant)>,
    /// Pages turn from here.
    pub shown_at: Instant,
    narration: &'static str,
}

fn won_matches(event: &Event) -> impl Iterator<Item = MatchId> {
    event.matches.iter().filter(|it| it.winner().is_some()).map(|it| it.id)
}

impl OpenEvent {
    fn new(journal: Journal, file: Option<Arc<EventFile>>) -> Self {
        let earlier_wins = won_matches(journal.event()).map(|id| (id, None)).collect();
        let mut open_event = Self {
            results: Arc::default(),
            flags: Arc::default(),
            corrections: Arc::default(),
            journal: Arc::new(journal),
            file,
            playing: HashMap::new(),
            kept: HashMap::new(),
            won_at: earlier_wins,
            shown_at: Instant::now(),
            narration: "",
        };
        open_event.give_due_hearts();
        open_event
    }

    /// Works out again what follows from the journal.
    fn refresh(&mut self) {
        let event = self.journal.event();
        let corrected = event.games.iter().filter_map(|game| Some((game, game.correction?)));
        let by_date = corrected.flat_map(|(game, score)| {
            game.replay_dates
                .iter()
                .map(move |date| ((date.as_millisecond(), event.name_of(game.player).into()), score))
        });
        self.corrections = Arc::new(by_date.collect());
        self.results = Arc::new(event.results());
        self.flags = Presentation::flags_of(event);
    }

    pub fn event(&self) -> &Event {
        self.journal.event()
    }

    pub fn is_demo(&self) -> bool {
        self.file.is_none()
    }

    pub fn status(&self) -> EventStatus {
        EventStatus {
            journal: Arc::clone(&self.journal),
            results: Arc::clone(&self.results),
            path: self.file.as_ref().map(|file| file.path().to_owned()),
            is_saved: self.file.as_ref().is_none_or(|file| file.is_saved()),
            playing: self.playing.clone(),
            narration: self.narration,
        }
    }

    fn record(&mut self, action: Action, by: Author) -> Result<(), Refusal> {
        Arc::make_mut(&mut self.journal).record(JournalEntry::new(Timestamp::now(), by, action))
    }

    fn give_due_hearts(&mut self) {
        while self.event().due_award().is_some_and(|award| self.record(award, Author::Rules).is_ok()) {}
        let won_at = |id| (id, self.won_at.get(&id).copied().unwrap_or_else(|| Some(Instant::now())));
        self.won_at = won_matches(self.event()).map(won_at).collect();
    }

    /// A refused order changes nothing.
    fn carry_out(&mut self, order: EventOrder) -> Result<(), CommandError> {
        let submission = match &order {
            EventOrder::Submit { token, id, .. } => {
                let scorekeeper = self.event().scorekeeper_with(token.reveal()).ok_or(CommandError::NoScorekeeper)?;
                Some(Submission { scorekeeper: scorekeeper.name.clone(), id: id.clone() })
            }
            _ => None,
        };
        if submission.as_ref().is_some_and(|submission| self.journal.has_submission(submission)) {
            return Ok(());
        }
        let by = if submission.is_some() { Author::Scorekeeper } else { Author::Desk };
        let entry = JournalEntry { at: Timestamp::now(), by, action: order.into_action(&self.journal)?, submission };
        let mut changed = self.clone();
        Arc::make_mut(&mut changed.journal).record(entry)?;
        changed.give_due_hearts();
        if changed.event().scene != self.event().scene {
            changed.shown_at = Instant::now();
        }
        *self = changed;
        Ok(())
    }

    /// Records what has happened at the stations. Returns a warning for each report that the event refuses.
    fn record_reports(&mut self, reports: Vec<(StationId, GameReport)>) -> Vec<String> {
        let mut warnings = Vec::new();
        for (station, report) in reports {
            let recorded = match report {
                GameReport::Began { at, joined_at, replay_date } => {
                    self.begin(station, at.elapsed().into(), joined_at, replay_date)
                }
                GameReport::Capped(result) if !self.event().rules.level_39.ends_at(result.0.level) => Ok(()),
                GameReport::Capped(result) | GameReport::Ended(result) => self.end(station, *result, Instant::now()),
            };
            if let Err(refusal) = recorded {
                warnings.push(format!("A game at station {station} is not noted. {refusal}"));
            }
            self.give_due_hearts();
        }
        warnings
    }

    /// A source that comes back in mid-game, as after a crash, goes on with the game that the event has.
    fn begin(
        &mut self,
        station: StationId,
        ago: Millis,
        joined_at: Option<Lines>,
        replay_date: Option<Timestamp>,
    ) -> Result<(), Refusal> {
        let event = self.journal.event();
        let Some(seated) = event.station(station).map(|station| station.player) else { return Ok(()) };
        let earlier = event.latest_game_at(station).zip(joined_at).filter(|(game, lines)| match &game.figures {
            Some(figures) if figures.is_whole => figures.lines == *lines,
            figures => game.player == seated && figures.as_ref().is_none_or(|figures| figures.lines <= *lines),
        });
        let earlier = earlier.map(|(game, _)| game.id);
        self.playing.remove(&station);
        let action = match earlier {
            Some(game) => replay_date.map(|replay_date| Action::GameResumed { game, replay_date }),
            None => Some(Action::GameBegan { station, ago_ms: ago.0, joined: joined_at.is_some(), replay_date }),
        };
        if let Some(action) = action {
            self.record(action, Author::Station)?;
        }
        self.playing.extend(self.journal.event().latest_game_at(station).map(|game| (station, game.id)));
        Ok(())
    }

    fn end(
        &mut self,
        station: StationId,
        (figures, view): (GameStats, TetrisView),
        now: Instant,
    ) -> Result<(), Refusal> {
        let event = self.journal.event();
        let Some(game) = self.playing.get(&station).and_then(|&game| event.game(game)) else { return Ok(()) };
        let figures = match &game.figures {
            // A hidden score is shown after the end.
            Some(earlier) if earlier.shown.is_none() && figures.shown.is_some() && figures.lines == earlier.lines => {
                figures
            }
            Some(earlier) if earlier.is_whole && figures.lines <= earlier.lines => return Ok(()),
            Some(earlier) => figures.continuing(earlier),
            None => figures,
        };
        let (game, has_changed) = (game.id, game.figures.as_ref() != Some(&figures));
        let is_shown =
            |id| event.matches.iter().any(|it| it.match_games.last().is_some_and(|match_game| match_game.has(id)));
        self.kept.retain(|&id, _| is_shown(id) || event.game(id).is_some_and(|game| game.station != Some(station)));
        self.kept.insert(game, (view, now));
        if has_changed { self.record(Action::GameEnded { game, figures }, Author::Station) } else { Ok(()) }
    }

    fn station_configs(&self) -> Vec<StationConfig> {
        self.event().stations.iter().map(|station| self.station_config(station)).collect()
    }

    fn station_config(&self, station: &Station) -> StationConfig {
        let (event, wiring) = (self.event(), station.wiring);
        let room_seat = wiring.room_seat.and_then(|seat| RoomSeat::new(seat.checked_sub(1)?.into()));
        let keys = [
            Some(PlayerKey::of_secret(station.secret.reveal())),
            wiring.address.map(|address| PlayerKey::new("", address)),
            room_seat.map(PlayerKey::in_room),
        ];
        let name = |player: Option<_>| player.map_or_else(|| station.name(), |player| event.name_of(player).to_owned());
        let game = self.playing.get(&station.id).and_then(|&game| event.game(game));
        StationConfig {
            station: station.id,
            keys: keys.into_iter().flatten().collect(),
            player: name(game.map_or(station.player, |game| game.player)),
            next_player: name(station.player),
            region: wiring.region,
            delay: Millis(wiring.delay_ms),
            group: station.player.filter(|_| event.aligns_starts).and_then(|id| Some(event.live_match_of(id)?.id.0)),
            resets: station.resets,
        }
    }
}
