//! The open event: its journal, its file, and the stations that feed it.

pub(super) mod demo;
pub(super) mod lifecycle;
mod order;
mod snapshot;

pub(super) use order::EventDraft;
pub use order::EventOrder;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use jiff::Timestamp;

use super::feed::GameNews;
use super::live::{Live, StationConfig};
use crate::format::event::room::RoomSeat;
use crate::game::Millis;
use crate::game::tetris::Lines;
use crate::library::{EventFile, EventWriter};
use crate::source::PlayerKey;
use crate::tournament::{
    Action, Author, Event, GameId, GameStats, Journal, JournalEntry, Refusal, Results, Station, StationId,
};
use crate::view::TetrisView;

/// The event as the event controls sees it.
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

#[derive(Debug)]
pub(super) struct OpenEvent {
    journal: Arc<Journal>,
    results: Arc<Results>,
    /// None for the demo.
    writer: Option<EventWriter>,
    playing: HashMap<StationId, GameId>,
    /// The last picture of games that may still be shown, though their stations have moved on.
    kept: HashMap<GameId, (TetrisView, Instant)>,
    /// Pages turn from here.
    shown_at: Instant,
    /// Also tells one demo from the next.
    opened_at: Instant,
    narration: &'static str,
    pub warnings: Vec<String>,
}

impl OpenEvent {
    pub fn open(journal: Journal, writer: Option<EventWriter>, live: &mut Live, now: Instant) -> Self {
        let mut open_event = Self {
            results: Arc::new(journal.event().results()),
            journal: Arc::new(journal),
            writer,
            playing: HashMap::new(),
            kept: HashMap::new(),
            shown_at: now,
            opened_at: now,
            narration: "",
            warnings: Vec::new(),
        };
        open_event.settle(live, now);
        open_event
    }

    pub fn event(&self) -> &Event {
        self.journal.event()
    }

    pub fn results(&self) -> &Arc<Results> {
        &self.results
    }

    pub fn is_demo(&self) -> bool {
        self.writer.is_none()
    }

    pub fn file(&self) -> Option<&Arc<EventFile>> {
        self.writer.as_ref().map(EventWriter::file)
    }

    pub fn status(&self) -> EventStatus {
        EventStatus {
            journal: Arc::clone(&self.journal),
            results: Arc::clone(&self.results),
            path: self.file().map(|file| file.path().to_owned()),
            is_saved: self.file().is_none_or(|file| file.is_saved()),
            playing: self.playing.clone(),
            narration: self.narration,
        }
    }

    /// Ends the connections of the demo's bots.
    pub fn unplug(&self, live: &mut Live, now: Instant) {
        demo::connections().for_each(|connection| live.disconnect(connection, now));
    }

    fn record(&mut self, action: Action, by: Author) -> Result<(), Refusal> {
        let entry = JournalEntry { at: Timestamp::now(), by, action };
        Arc::make_mut(&mut self.journal).record(entry.clone())?;
        if let Some(writer) = &self.writer {
            writer.append(&entry);
        }
        Ok(())
    }

    /// Returns false, and changes nothing, if the journal has changed since the draft was begun.
    pub fn commit(&mut self, draft: &EventDraft, live: &mut Live, now: Instant) -> bool {
        if !Arc::ptr_eq(&self.journal, &draft.base) {
            return false;
        }
        if let Some(writer) = &self.writer {
            for line in draft.journal.lines().iter().skip(draft.base.lines().len()) {
                writer.append(&line.entry);
            }
        }
        if draft.journal.event().scene != self.event().scene {
            self.shown_at = now;
        }
        self.journal = Arc::clone(&draft.journal);
        self.results = Arc::clone(&draft.results);
        self.configure_stations(live, now);
        true
    }

    /// Takes in what has happened at the stations.
    pub fn take_game_news(&mut self, news: Vec<(StationId, GameNews)>, live: &mut Live, now: Instant) {
        let has_news = !news.is_empty();
        for (station, item) in news {
            let noted = match item {
                GameNews::Began { ago, joined_at } => self.begin(station, ago, joined_at),
                GameNews::Capped(result) if !self.event().rules.level_39.ends_at(result.0.level) => Ok(()),
                GameNews::Capped(result) | GameNews::Ended(result) => self.end(station, *result, now),
            };
            self.warnings
                .extend(noted.err().map(|refusal| format!("A game at station {station} is not noted. {refusal}")));
        }
        if has_news {
            self.settle(live, now);
        }
    }

    /// A source that comes back in mid-game, as after a crash, goes on with the game that the event has.
    fn begin(&mut self, station: StationId, ago: Millis, joined_at: Option<Lines>) -> Result<(), Refusal> {
        let event = self.journal.event();
        let Some(seated) = event.station(station).map(|station| station.player) else { return Ok(()) };
        let earlier = event.latest_game_at(station).zip(joined_at).filter(|(game, lines)| match &game.figures {
            Some(figures) if figures.is_whole => figures.lines == *lines,
            figures => game.player == seated && figures.as_ref().is_none_or(|figures| figures.lines <= *lines),
        });
        let earlier = earlier.map(|(game, _)| game.id);
        self.playing.remove(&station);
        if earlier.is_none() {
            self.record(Action::GameBegan { station, ago_ms: ago.0 }, Author::Station)?;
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
        let (game, is_news) = (game.id, game.figures.as_ref() != Some(&figures));
        let is_shown = |id| {
            event.matches.iter().any(|known| known.match_games.last().is_some_and(|match_game| match_game.has(id)))
        };
        self.kept.retain(|&id, _| is_shown(id) || event.game(id).is_some_and(|game| game.station != Some(station)));
        self.kept.insert(game, (view, now));
        if is_news { self.record(Action::GameEnded { game, figures }, Author::Station) } else { Ok(()) }
    }

    /// Gives the hearts that are due, and brings the results and the stations up to date.
    fn settle(&mut self, live: &mut Live, now: Instant) {
        while self.event().due_award().is_some_and(|award| self.record(award, Author::Rules).is_ok()) {}
        self.results = Arc::new(self.event().results());
        self.configure_stations(live, now);
    }

    fn configure_stations(&self, live: &mut Live, now: Instant) {
        live.set_stations(self.event().stations.iter().map(|station| self.station_config(station)).collect(), now);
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
