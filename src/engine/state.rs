//! All that the engine's lock guards, and how sources and time change it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::SlotId;
use super::deferred::Deferred;
use super::live::Live;
use super::live_game::Storage;
use super::loading::Opening;
use super::open_event::OpenEvent;
use super::port::Port;
use super::race::{self, Rival, RivalGames};
use super::room::Room;
use super::scene::Scenes;
use super::show::ShowPictures;
use super::snapshot::{SnapshotBuilder, Solutions};
use super::status::{Notice, Status};
use crate::config::Settings;
use crate::game::GameKind;
use crate::game::flipull::stages::Stages;
use crate::library::LibraryHandle;
use crate::reviewer::{InsightQuery, Insights};
use crate::session::Reading;
use crate::source::{ConnectionId, Delivery, Introduction, Listener, Refused, Report};
use crate::timeline::{Origin, clean_name};
use crate::view::{Advice, Presentation, Snapshot};

const MAX_NOTICES: usize = 8;
/// How often silent slots are checked on.
const IDLE_TICK: Duration = Duration::from_millis(250);
/// Delayed frames go out at most this late, so that one waking serves many slots.
const DELAY_SLACK: Duration = Duration::from_millis(4);

pub(super) struct State {
    pub settings: Settings,
    pub storage: Storage,
    pub listener: Option<Listener>,
    pub port: Option<Port>,
    pub open_event: Option<OpenEvent>,
    pub room: Option<Room>,
    pub live: Live,
    pub scenes: Scenes,
    /// The name of the output that each browser source watches.
    pub viewers: Vec<String>,
    pub solutions: Arc<Solutions>,
    pub insights: Arc<Insights>,
    /// Whom a lone player races.
    pub rival: Option<Rival>,
    pub rival_games: Arc<RivalGames>,
    pub pictures: ShowPictures,
    pub presentation: Presentation,
    started_at: Instant,
    pub stages: Arc<Stages>,
    pub has_piece_names: bool,
    pub hints: bool,
    pub opening: Option<Opening>,
    pub notices: Vec<Notice>,
    pub is_closed: bool,
    pub deferred: Deferred,
    connections_made: u64,
    /// When the clock thread means to wake.
    wakes_at: Option<Instant>,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            storage: Storage::default(),
            listener: None,
            port: None,
            open_event: None,
            room: None,
            live: Live::default(),
            scenes: Scenes::default(),
            viewers: Vec::new(),
            solutions: Arc::new(Solutions::new(Advice::unless_cancelled)),
            insights: Arc::new(InsightQuery::new_cache()),
            rival: None,
            rival_games: Arc::new(race::new_cache()),
            pictures: ShowPictures::default(),
            presentation: Presentation::default(),
            started_at: Instant::now(),
            stages: Arc::clone(Stages::built_in()),
            has_piece_names: false,
            hints: false,
            opening: None,
            notices: Vec::new(),
            is_closed: false,
            deferred: Deferred::default(),
            connections_made: 0,
            wakes_at: None,
        }
    }

    pub fn warn(&mut self, text: String) {
        self.notify(text, true);
    }

    /// A notice that keeps coming is logged once and counted.
    pub fn notify(&mut self, text: String, is_warning: bool) {
        if let Some(notice) = self.notices.iter_mut().find(|notice| notice.text == text) {
            notice.times = notice.times.saturating_add(1);
            return;
        }
        if self.notices.len() == MAX_NOTICES {
            self.notices.remove(0);
        }
        self.notices.push(Notice { text: text.clone(), times: 1, is_warning });
        self.deferred.push(move || if is_warning { tracing::warn!("{text}") } else { tracing::info!("{text}") });
    }

    pub fn new_connection_id(&mut self) -> ConnectionId {
        self.connections_made += 1;
        ConnectionId(self.connections_made)
    }

    pub fn connect(&mut self, introduction: Introduction, now: Instant) -> Result<ConnectionId, Refused> {
        let id = self.new_connection_id();
        self.live.connect(id, introduction, now)?;
        Ok(id)
    }

    pub fn report(&mut self, id: ConnectionId, report: Report, now: Instant) -> Result<Delivery, Refused> {
        let mut delivery = Delivery::Taken;
        match (report, &mut self.scenes.played) {
            (Report::Reading(Reading::Input(input)), Some(played)) if played.id == id => {
                played.apply(input, &mut self.storage, now);
            }
            (Report::Reading(reading), _) => {
                if let Some((room, room_seat)) = self.room.as_ref().zip(self.live.unknown_member(id)) {
                    self.live.add_member(room_seat, room.name(room_seat), self.settings.region, now);
                }
                let had_slot = self.live.has_slot(id);
                delivery = self.live.receive(id, reading, &self.settings, now)?;
                if delivery == Delivery::BeganGame {
                    self.end_replays_on_air();
                }
                if delivery == Delivery::BeganGame || self.live.has_slot(id) != had_slot {
                    self.go_live_where(|state, output| state.scenes.shows_demo(output));
                }
            }
            (Report::Region(region), _) => self.live.set_detected_region(id, region),
            (Report::Malformed, _) => self.live.count_malformed(id),
            (Report::Closed, _) => drop(self.live.disconnect(id, now)),
        }
        self.live.advance(&mut self.storage, now);
        Ok(delivery)
    }

    /// With no slot named, it is the user's own name: that of the first live slot, and of an NES game on the keyboard.
    pub fn set_name(&mut self, slot: Option<SlotId>, name: &str) {
        let name = clean_name(name);
        if let Some(feed) = self.live.feed_or_own(slot) {
            feed.game.edit_header(|header| header.player.clone_from(&name));
        }
        if slot.is_some() {
            return;
        }
        if let Some(game) = self.scenes.played.as_mut().map(|played| &mut played.game)
            && game.header().source == Origin::Keyboard
            && game.header().game != GameKind::Mob4
        {
            game.edit_header(|header| header.player.clone_from(&name));
        }
        self.settings.name = name;
    }

    /// Does what is due. Returns whether the picture has changed, and when to come again.
    pub fn tick(&mut self, now: Instant) -> (bool, Instant) {
        let mut changed = self.live.end_silent_games(now);
        changed |= self.live.advance(&mut self.storage, now);
        for replay in self.scenes.replays() {
            changed |= replay.advance(now);
        }
        let over: Vec<_> = self.scenes.instant_replays.extract_if(|_, replay| replay.is_over(now)).collect();
        if !over.is_empty() {
            changed = true;
            self.deferred.drop_later(over);
        }
        let dues = [self.replay_due(), self.live.due().map(|due| due + DELAY_SLACK)];
        (changed, *self.wakes_at.insert(dues.into_iter().flatten().fold(now + IDLE_TICK, Instant::min)))
    }

    fn replay_due(&mut self) -> Option<Instant> {
        self.scenes.replays().filter_map(|replay| replay.due()).min()
    }

    /// Whether a frame is due before the clock thread means to wake.
    pub fn is_clock_late(&mut self) -> bool {
        let dues = [self.replay_due(), self.live.due().map(|due| due + 2 * DELAY_SLACK)];
        dues.into_iter().flatten().any(|due| Some(due) < self.wakes_at)
    }

    /// The live players outside an event.
    pub fn live_picture(&self, now: Instant) -> Snapshot {
        let (players, room_seats) = self.live.on_air(now);
        let match_context = self.room.as_ref().map(|room| room.match_context(&room_seats));
        Snapshot::new(players, match_context.unwrap_or_default())
    }

    pub fn snapshot_builder(&self, library: &LibraryHandle) -> SnapshotBuilder {
        SnapshotBuilder {
            solutions: Arc::clone(&self.solutions),
            insights: Arc::clone(&self.insights),
            rates_running_games: true,
            library: Some(library.clone()),
            hints: self.hints,
            is_rng_safe: self.settings.rng_safe_optimum,
            has_piece_names: self.has_piece_names,
            own_name: Some(self.settings.name.clone()),
            waits: false,
            race: None,
            presentation: Presentation {
                clock: self.started_at.elapsed().into(),
                event_flags: self.open_event.as_ref().map(|open| Arc::clone(&open.flags)).unwrap_or_default(),
                ..self.presentation.clone()
            },
        }
    }

    pub fn status(&self, now: Instant) -> Status {
        Status {
            settings: self.settings.clone(),
            listening: self
                .listener
                .as_ref()
                .map(|listener| (listener.local_address(), !listener.address().ip().is_loopback())),
            slots: self.live.slots(now),
            waiting: self.live.waiting(now),
            aligns_starts: self.live.aligns_starts,
            follow: self.room.as_ref().map(|room| room.status.clone()),
            event: self.open_event.as_ref().map(OpenEvent::status),
            outputs: self.output_statuses(),
            review: self.scenes.review.as_ref().map(|replay| replay.status(now)),
            played: self.scenes.played.as_ref().map(|played| played.status()),
            rival: self.rival.clone(),
            hints: self.hints,
            opening: self.opening.clone(),
            stages: Arc::clone(&self.stages),
            mob4: Arc::clone(self.storage.players.save()),
            has_piece_names: self.has_piece_names,
            notices: self.notices.clone(),
        }
    }

    /// Drops every game, and then what writes them, so that their files are finished.
    pub fn close(&mut self, now: Instant) {
        self.is_closed = true;
        self.set_opening(None);
        self.live.flush(&mut self.storage, now);
        self.live = Live::default();
        self.room = None;
        self.deferred.drop_later(std::mem::take(&mut self.scenes));
        self.solutions.close();
        self.insights.close();
        self.rival_games.close();
        self.deferred.drop_later((self.listener.take(), std::mem::take(&mut self.storage)));
    }
}
