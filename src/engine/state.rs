//! All that the engine's lock guards, and how commands, reports and time change it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::flipull_game::FlipullGame;
use super::live::Live;
use super::open_event::OpenEvent;
use super::port::Port;
use super::replay::Replay;
use super::room::Room;
use super::scene::{ActiveScene, RecordsShow, TetrisGame, local_header};
use super::snapshot::{SnapshotBuilder, Solutions};
use super::status::{Notice, SceneStatus, Status};
use super::{Command, CommandError, Mob4Command, SlotId, Transport, mob4};
use crate::config::Settings;
use crate::game::Pad;
use crate::game::flipull::rng::Machine;
use crate::game::flipull::stages::Stages;
use crate::library::players::Players;
use crate::library::{LibraryHandle, Recorder};
use crate::session::{IndexedReplay, Playback};
use crate::source::{ConnectionId, Listener, Player, Report};
use crate::timeline::{Header, Origin, clean_name};
use crate::tournament::MAX_DELAY;
use crate::view::{Advice, Snapshot};

const MAX_NOTICES: usize = 8;
/// How often silent slots are checked on.
const IDLE_TICK: Duration = Duration::from_millis(250);
/// Delayed frames go out at most this late, so that one waking serves many slots.
const DELAY_SLACK: Duration = Duration::from_millis(4);

#[derive(Debug)]
pub(super) struct State {
    pub settings: Settings,
    pub recorder: Option<Recorder>,
    pub listener: Option<Listener>,
    pub port: Option<Port>,
    pub open_event: Option<OpenEvent>,
    pub room: Option<Room>,
    pub rooms_followed: u64,
    /// When the clock thread means to wake.
    wakes_at: Option<Instant>,
    pub is_closed: bool,
    pub solutions: Arc<Solutions>,
    pub players: Players,
    has_piece_names: bool,
    hints: bool,
    stages: Arc<Stages>,
    pub live: Live,
    pub scene: Option<ActiveScene>,
    notices: Vec<Notice>,
}

impl State {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            recorder: None,
            listener: None,
            port: None,
            open_event: None,
            room: None,
            rooms_followed: 0,
            wakes_at: None,
            is_closed: false,
            solutions: Arc::new(Solutions::new(Advice::unless_cancelled)),
            players: Players::default(),
            has_piece_names: false,
            hints: false,
            stages: Arc::clone(Stages::built_in()),
            live: Live::default(),
            scene: None,
            notices: Vec::new(),
        }
    }

    /// A warning that keeps coming is logged once and counted.
    pub fn warn(&mut self, text: String) {
        if let Some(notice) = self.notices.iter_mut().find(|notice| notice.text == text) {
            notice.times = notice.times.saturating_add(1);
            return;
        }
        tracing::warn!("{text}");
        if self.notices.len() == MAX_NOTICES {
            self.notices.remove(0);
        }
        self.notices.push(Notice { text, times: 1 });
    }

    /// Says whether the connection may go on.
    pub fn report(&mut self, id: ConnectionId, report: Report, now: Instant) -> bool {
        let mut began = false;
        match report {
            Report::Connected { peer, protocol, key } => return self.live.connect(id, key, protocol, peer, now),
            Report::Frame(message) => began = self.live.receive(id, &message, &self.settings, now),
            Report::Mob4(message) => began = self.live.receive_mob4(id, *message, &self.settings, now),
            Report::Emulator(bridged) => began = self.live.receive_bridged(id, *bridged, &self.settings, now),
            Report::Malformed => self.live.count_malformed(id),
            Report::Refused(reason) => self.warn(reason),
            Report::Closed => self.live.disconnect(id, now),
        }
        for replaced in self.live.take_replaced() {
            if let Some(listener) = &self.listener {
                listener.disconnect(replaced);
            }
        }
        if began {
            self.end_demo();
        }
        self.advance_live(now);
        self.live.is_connected(id)
    }

    pub fn apply(&mut self, command: Command, now: Instant) -> Result<(), CommandError> {
        let recorder = self.recorder.as_ref();
        match (command, &mut self.scene) {
            (Command::Play { rules, player }, scene) => {
                *scene =
                    Some(ActiveScene::Tetris(Box::new(TetrisGame::new(rules, player, &self.settings, recorder, now))));
            }
            (Command::PlayFlipull { course, player }, _) => {
                let header = local_header(player, &self.settings);
                let game = FlipullGame::new(Arc::clone(&self.stages), course, player, header, now);
                self.scene = Some(ActiveScene::Flipull(Box::new(game.map_err(CommandError::refused)?)));
            }
            (Command::Pad(pad), Some(ActiveScene::Flipull(game))) => game.set_pad(pad),
            (Command::SetStages(stages), _) => self.stages = stages,
            (Command::Mob4(command), _) => self.apply_mob4(command, now)?,
            (Command::Pause, Some(ActiveScene::Mob4(game))) => game.pause(),
            (Command::Pause, scene) => {
                if scene.as_ref().is_some_and(ActiveScene::is_being_played) {
                    self.apply(Command::Pad(Pad::START), now)?;
                    self.apply(Command::Pad(Pad::NONE), now)?;
                }
            }
            (Command::SetHints(hints), _) => self.hints = hints,
            (Command::ShowRecords(only), scene) => *scene = Some(ActiveScene::Records(RecordsShow::new(only, now))),
            (Command::GoLive, scene) => *scene = None,
            (Command::Transport(transport), Some(ActiveScene::Replay(replay))) => replay.transport(transport, now),
            (Command::Pad(pad), Some(ActiveScene::Tetris(game))) => game.set_pad(pad, &self.settings, recorder, now),
            (Command::SetName { slot, name }, _) => {
                let name = clean_name(&name);
                self.edit_slot(slot, |header| header.player.clone_from(&name));
                if slot.is_none() {
                    self.settings.name = name;
                }
            }
            (Command::SetRegion { slot, region }, _) => {
                // A game on the built-in core keeps the region that it was started in.
                self.live.feed_or_own(slot).into_iter().for_each(|feed| feed.choose_region(region));
                if slot.is_none() {
                    self.settings.region = region;
                    self.set_up_waiting_game_again(now)?;
                }
            }
            (Command::SetLayout(layout), _) => self.settings.layout = layout,
            (Command::Prefer(preference), _) => self.settings.prefer(preference),
            (Command::ShowPostGame, Some(ActiveScene::Replay(replay))) => replay.transport(Transport::End, now),
            (Command::ShowPostGame, scene @ (None | Some(ActiveScene::Records(_) | ActiveScene::PostGame(_)))) => {
                let games = self.live.latest_games(now);
                if games.is_empty() {
                    return Err(CommandError::refused("No game has ended yet"));
                }
                *scene = Some(ActiveScene::PostGame(games));
            }
            (Command::RemoveSlot(slot), _) => self.live.remove(slot),
            (Command::ResetSlot(slot), _) => self.live.feed_mut(slot).into_iter().for_each(|it| it.reset(false, now)),
            (Command::SetDelay { slot, delay }, _) => {
                self.live.feed_mut(slot).into_iter().for_each(|feed| feed.delay.length = delay.min(MAX_DELAY))
            }
            (Command::AlignStarts(on), _) => self.live.aligns_starts = on,
            (Command::Notify(text), _) => self.warn(text),
            (Command::DismissNotices, _) => self.notices.clear(),
            // The engine does these itself.
            (
                Command::Event(_)
                | Command::Follow(_)
                | Command::Capture(_)
                | Command::Open(_)
                | Command::Watch(_)
                | Command::Demo,
                _,
            ) => {}
            (Command::Transport(_) | Command::Pad(_) | Command::ShowPostGame, _) => {}
        }
        Ok(())
    }

    fn apply_mob4(&mut self, command: Mob4Command, now: Instant) -> Result<(), CommandError> {
        let (recorder, players) = (self.recorder.as_ref(), &mut self.players);
        match (command, &mut self.scene) {
            (Mob4Command::Play(order), _) => {
                let game = mob4::Mob4Game::new(order, recorder, players, now).map_err(CommandError::refused)?;
                self.scene = Some(ActiveScene::Mob4(Box::new(game)));
            }
            (Mob4Command::Change(change), _) => _ = players.change(change),
            (Mob4Command::SetPieceNames(are_on), _) => self.has_piece_names = are_on,
            (Mob4Command::Buttons(held), Some(ActiveScene::Mob4(game))) => game.set_buttons(held, recorder, now),
            (Mob4Command::Confirm(is_held), Some(ActiveScene::Mob4(game))) => {
                game.confirm(is_held, recorder, players, now)
            }
            (Mob4Command::TogglePause, Some(ActiveScene::Mob4(game))) => game.toggle_pause(),
            (Mob4Command::GiveUp, Some(ActiveScene::Mob4(game))) => game.give_up(players, now),
            (Mob4Command::Buttons(_) | Mob4Command::Confirm(_) | Mob4Command::TogglePause | Mob4Command::GiveUp, _) => {
            }
        }
        Ok(())
    }

    /// With no slot named, edits the user's own: the first live slot and the keyboard's.
    fn edit_slot(&mut self, slot: Option<SlotId>, edit: impl Fn(&mut Header)) {
        if let Some(slot) = self.live.game_mut(slot) {
            slot.edit_header(&edit);
        }
        if let (None, Some(ActiveScene::Tetris(game))) = (slot, &mut self.scene)
            && game.session.header().source == Origin::Keyboard
        {
            game.session.edit_header(&edit);
        }
    }

    fn set_up_waiting_game_again(&mut self, now: Instant) -> Result<(), CommandError> {
        if let Some(ActiveScene::Tetris(game)) = &self.scene
            && let Some(rules) = game.waiting_rules()
        {
            self.apply(Command::Play { rules, player: Player::Keyboard }, now)?;
        }
        Ok(())
    }

    pub fn watch(&mut self, playback: Playback, now: Instant) {
        self.scene = Some(ActiveScene::Replay(Replay::new(playback, false, now)));
    }

    pub fn start_demo(&mut self, playback: Playback, now: Instant) {
        if self.scene.is_none() && self.open_event.is_none() && !self.live.has_player_on_air() {
            self.scene = Some(ActiveScene::Replay(Replay::new(playback, true, now)));
        }
    }

    /// Gives a running demo its second game.
    pub fn extend_demo(&mut self, game: IndexedReplay) {
        if let Some(ActiveScene::Replay(replay)) = &mut self.scene
            && replay.is_demo
        {
            replay.extend(game);
        }
    }

    fn end_demo(&mut self) {
        self.scene.take_if(|scene| matches!(scene, ActiveScene::Replay(replay) if replay.is_demo));
    }

    /// Does what is due. Says whether the picture has changed, and when to come again.
    pub fn tick(&mut self, now: Instant) -> (bool, Instant) {
        let advanced = self
            .scene
            .as_mut()
            .map_or(Ok(false), |scene| scene.advance(now, self.recorder.as_ref(), &self.solutions, &mut self.players));
        let changed =
            self.live.end_silent_games(now) | advanced.map_err(|error| self.warn(error.to_string())).unwrap_or(true);
        let changed = self.advance_live(now) | changed;
        let dues = [self.scene.as_ref().and_then(|scene| scene.due(now)), self.live.due().map(|due| due + DELAY_SLACK)];
        (changed, *self.wakes_at.insert(dues.into_iter().flatten().fold(now + IDLE_TICK, Instant::min)))
    }

    /// Whether a delayed frame is due before the clock thread means to wake.
    pub fn is_clock_late(&self) -> bool {
        self.live.due().zip(self.wakes_at).is_some_and(|(due, wakes_at)| due + 2 * DELAY_SLACK < wakes_at)
    }

    /// The players on air, without what [`SnapshotBuilder`] adds.
    pub fn on_air(&self, now: Instant) -> Snapshot {
        match &self.scene {
            Some(scene) => scene.views(now).into(),
            None => self.live_snapshot(now),
        }
    }

    pub fn snapshot_builder(&self, library: &LibraryHandle) -> SnapshotBuilder {
        SnapshotBuilder {
            solutions: Arc::clone(&self.solutions),
            library: Some(library.clone()),
            hints: self.hints,
            has_piece_names: self.has_piece_names,
            own_name: Some(self.settings.name.clone()),
            waits: false,
        }
    }

    pub fn flipull_machine(&self) -> Option<Machine> {
        if let Some(ActiveScene::Flipull(game)) = &self.scene { Some(game.machine().clone()) } else { None }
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
            follow: self.room.as_ref().map(Room::status),
            event: self.open_event.as_ref().map(OpenEvent::status),
            show: self.scene.as_ref().map_or(SceneStatus::Live, |scene| scene.show(now)),
            hints: self.hints,
            stages: Arc::clone(&self.stages),
            mob4: Arc::clone(self.players.save()),
            has_piece_names: self.has_piece_names,
            notices: self.notices.clone(),
        }
    }

    /// Drops every game, and hands over what must be shut down outside the lock.
    pub fn close(&mut self) -> (Option<Listener>, Option<Recorder>, Players, Option<OpenEvent>) {
        let open_event = self.close_event(Instant::now());
        (self.is_closed, self.live, self.scene, self.room) = (true, Live::default(), None, None);
        self.solutions.close();
        (self.listener.take(), self.recorder.take(), std::mem::take(&mut self.players), open_event)
    }
}
