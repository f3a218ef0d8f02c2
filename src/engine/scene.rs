//! What each output shows. The game under review and the game being played are private until an output is given them.

use std::collections::HashMap;
use std::time::Instant;

use super::instant_replay::InstantReplay;
use super::played::PlayedGame;
use super::replay::Replay;
use super::state::State;
use super::{CommandError, Transport};
use crate::config::outputs::{MAIN, SceneKind};
use crate::records::TableChoice;
use crate::session::Playback;
use crate::tournament::{Event, Scene};
use crate::view::{AnyView, RecordsView, Snapshot};

/// Which picture a snapshot is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Output(String),
    Review,
    Played,
}

pub(super) enum ActiveScene {
    PostGame(Vec<AnyView>),
    /// One table, or all in turn.
    Records {
        only: Option<TableChoice>,
        since: Instant,
    },
    /// One of the event's scenes, whichever the event itself is on.
    Event {
        kind: SceneKind,
        since: Instant,
    },
    /// It follows the game under review, and has a copy of its own once another game is opened there.
    Replay {
        own: Option<Replay>,
        is_marked: bool,
    },
    Played,
    TitleCard {
        kind: SceneKind,
        since: Instant,
    },
}

#[derive(Default)]
pub(super) struct Scenes {
    /// By the output's name. An output that is not here is live.
    on_air: HashMap<String, ActiveScene>,
    /// By the output's name.
    pub instant_replays: HashMap<String, InstantReplay>,
    pub review: Option<Replay>,
    pub played: Option<Box<PlayedGame>>,
    /// False while there is no control window. What is opened or played then goes straight to `main`, unmarked.
    pub is_private: bool,
}

impl Scenes {
    pub fn replays(&mut self) -> impl Iterator<Item = &mut Replay> {
        let copies = self.on_air.values_mut().filter_map(|scene| match scene {
            ActiveScene::Replay { own, .. } => own.as_mut(),
            _ => None,
        });
        copies.chain(&mut self.review).chain(self.instant_replays.values_mut().map(|instant| &mut instant.replay))
    }

    /// The replay that `output` shows, if it shows one.
    pub fn replay_on(&mut self, output: &str) -> Option<&mut Replay> {
        match self.on_air.get_mut(output)? {
            ActiveScene::Replay { own, .. } => own.as_mut().or(self.review.as_mut()),
            _ => None,
        }
    }

    pub fn follows_review(&self, output: &str) -> bool {
        matches!(self.on_air.get(output), Some(ActiveScene::Replay { own: None, .. }))
    }

    pub fn shows_demo(&self, output: &str) -> bool {
        let Some(ActiveScene::Replay { own, .. }) = self.on_air.get(output) else { return false };
        own.as_ref().or(self.review.as_ref()).is_some_and(|replay| replay.is_demo)
    }

    pub fn kind(&self, output: &str) -> SceneKind {
        match self.on_air.get(output) {
            None => SceneKind::Live,
            Some(ActiveScene::PostGame(_)) => SceneKind::PostGame,
            Some(ActiveScene::Records { .. }) => SceneKind::Records,
            Some(ActiveScene::Event { kind, .. } | ActiveScene::TitleCard { kind, .. }) => *kind,
            Some(ActiveScene::Replay { .. }) => SceneKind::Replay,
            Some(ActiveScene::Played) => SceneKind::Played,
        }
    }
}

fn views(replay: Option<&Replay>, now: Instant) -> Vec<AnyView> {
    replay.map(|replay| replay.views(now)).unwrap_or_default()
}

/// The event's scene for one of [`SceneKind::OF_EVENT`]. There is none for matches until one has been started.
pub(super) fn event_scene(kind: SceneKind, event: &Event) -> Option<Scene> {
    match kind {
        SceneKind::Stations => Some(Scene::default()),
        SceneKind::Matches => event.matches_scene(),
        SceneKind::Standings => Some(Scene::Standings),
        SceneKind::Bracket => Some(Scene::Bracket),
        SceneKind::Placements => Some(Scene::Placements),
        SceneKind::EventRecords => Some(Scene::Records),
        _ => None,
    }
}

impl State {
    /// None is the live scene.
    pub fn put_on_air(&mut self, output: &str, scene: Option<ActiveScene>) {
        let earlier = match scene {
            Some(scene) => self.scenes.on_air.insert(output.to_owned(), scene),
            None => self.scenes.on_air.remove(output),
        };
        self.deferred.drop_later((earlier, self.scenes.instant_replays.remove(output)));
        // What only an output could show is of no more use once none does.
        let is_shown = |is_it: fn(&ActiveScene) -> bool| self.scenes.on_air.values().any(is_it);
        let shows_review = is_shown(|scene| matches!(scene, ActiveScene::Replay { own: None, .. }));
        let shows_played = is_shown(|scene| matches!(scene, ActiveScene::Played));
        let is_private = self.scenes.is_private;
        let review = self.scenes.review.take_if(|replay| !shows_review && (replay.is_demo || !is_private));
        let played = self.scenes.played.take_if(|_| !shows_played && !is_private);
        self.deferred.drop_later((review, played));
    }

    pub fn set_scene(&mut self, output: &str, kind: SceneKind, now: Instant) -> Result<(), CommandError> {
        let scene = match kind {
            SceneKind::Live => None,
            SceneKind::PostGame if let Some(replay) = self.scenes.replay_on(output) => {
                replay.transport(Transport::End, now);
                return Ok(());
            }
            SceneKind::PostGame if self.scenes.kind(output) == SceneKind::Played => return Ok(()),
            SceneKind::PostGame => match self.live.latest_games(now) {
                games if games.is_empty() => return Err(CommandError::NoFinishedGame),
                games => Some(ActiveScene::PostGame(games)),
            },
            SceneKind::Records => Some(ActiveScene::Records { only: None, since: now }),
            SceneKind::Replay if self.scenes.review.is_none() => return Err(CommandError::NotNow("No replay is open")),
            SceneKind::Replay => Some(ActiveScene::Replay { own: None, is_marked: true }),
            SceneKind::Played if self.scenes.played.is_none() => return Err(CommandError::NotNow("No game is set up")),
            SceneKind::Played => Some(ActiveScene::Played),
            kind if SceneKind::TITLE_CARDS.contains(&kind) => Some(ActiveScene::TitleCard { kind, since: now }),
            kind => Some(ActiveScene::Event { kind, since: now }),
        };
        self.put_on_air(output, scene);
        Ok(())
    }

    /// An output that shows the earlier replay goes on with that.
    pub fn open_review(&mut self, replay: Replay) {
        let earlier = self.scenes.review.replace(replay);
        for scene in self.scenes.on_air.values_mut() {
            if let ActiveScene::Replay { own: own @ None, .. } = scene {
                own.clone_from(&earlier);
            }
        }
        self.deferred.drop_later(earlier);
        if !self.scenes.is_private {
            self.put_on_air(MAIN, Some(ActiveScene::Replay { own: None, is_marked: false }));
        }
    }

    pub fn close_review(&mut self) {
        self.go_live_where(|state, output| state.scenes.follows_review(output));
        let review = self.scenes.review.take();
        self.deferred.drop_later(review);
    }

    /// An output that shows the earlier game shows this one.
    pub fn open_played(&mut self, played: PlayedGame) {
        let earlier = self.scenes.played.replace(Box::new(played));
        self.deferred.drop_later(earlier);
        if !self.scenes.is_private {
            self.put_on_air(MAIN, Some(ActiveScene::Played));
        }
    }

    pub fn close_played(&mut self) {
        self.go_live_where(|state, output| state.scenes.kind(output) == SceneKind::Played);
        let played = self.scenes.played.take();
        self.deferred.drop_later(played);
    }

    pub fn go_live_where(&mut self, is_wanted: impl Fn(&Self, &str) -> bool) {
        let outputs: Vec<String> = self.scenes.on_air.keys().filter(|name| is_wanted(self, name)).cloned().collect();
        for output in outputs {
            self.put_on_air(&output, None);
        }
    }

    /// Called when a live game begins.
    pub fn end_replays_on_air(&mut self) {
        self.go_live_where(|state, output| {
            let is_marked =
                matches!(state.scenes.on_air.get(output), Some(ActiveScene::Replay { is_marked: true, .. }));
            is_marked && state.settings.find_output(output).is_some_and(|settings| !settings.keeps_replay)
        });
    }

    pub fn start_demo(&mut self, playback: Playback, now: Instant) {
        if self.scenes.kind(MAIN) != SceneKind::Live || self.open_event.is_some() || self.live.has_player_on_air() {
            return;
        }
        // While it stands in the review's place, the replay keys work on it.
        let mut own = Some(Replay::new(playback, true, now));
        if self.scenes.review.is_none() {
            self.scenes.review = own.take();
        }
        self.put_on_air(MAIN, Some(ActiveScene::Replay { own, is_marked: false }));
    }

    /// The players of a picture, without what [`super::SnapshotBuilder`] adds.
    pub fn picture(&self, subject: &Subject, now: Instant) -> Snapshot {
        match subject {
            Subject::Output(output) if let Some(replay) = self.scenes.instant_replays.get(output) => {
                replay.picture(now)
            }
            Subject::Output(output) => self.scene_picture(output, now),
            Subject::Review => views(self.scenes.review.as_ref(), now).into(),
            Subject::Played => self.played_picture(now),
        }
    }

    fn played_picture(&self, now: Instant) -> Snapshot {
        Vec::from_iter(self.scenes.played.as_ref().map(|played| played.view(now))).into()
    }

    /// Whether a picture is of a game that is being played just now, outside an event.
    pub fn can_race(&self, subject: &Subject) -> bool {
        match subject {
            Subject::Output(output) if self.scenes.instant_replays.contains_key(output) => false,
            Subject::Output(output) => match self.scenes.kind(output) {
                SceneKind::Live => self.open_event.is_none(),
                kind => kind == SceneKind::Played,
            },
            Subject::Review => false,
            Subject::Played => true,
        }
    }

    /// That of an output's scene, even while an instant replay is shown in its place.
    pub fn scene_picture(&self, output: &str, now: Instant) -> Snapshot {
        let corrected = |mut views: Vec<AnyView>| {
            if let Some(open_event) = &self.open_event {
                open_event.correct_scores(&mut views);
            }
            Snapshot::from(views)
        };
        match (self.scenes.on_air.get(output), &self.open_event) {
            (Some(ActiveScene::PostGame(views)), _) => corrected(views.clone()),
            (Some(ActiveScene::Records { only, since }), _) => {
                let elapsed = now.saturating_duration_since(*since).into();
                vec![AnyView::Records(RecordsView { only: only.clone(), elapsed, page: None })].into()
            }
            (Some(ActiveScene::Replay { own, is_marked }), _) => Snapshot {
                is_replay: *is_marked,
                ..corrected(views(own.as_ref().or(self.scenes.review.as_ref()), now))
            },
            (Some(ActiveScene::Played), _) => self.played_picture(now),
            (Some(ActiveScene::TitleCard { kind, since }), _) => {
                Snapshot { title_card: self.title_card(*kind, *since, now), ..Snapshot::default() }
            }
            (Some(ActiveScene::Event { kind, since }), Some(open_event)) => {
                let scene = event_scene(*kind, open_event.event()).unwrap_or(Scene::Standings);
                open_event.on_air(&scene, *since, &self.live, now)
            }
            (None, Some(open_event)) => {
                open_event.on_air(&open_event.event().scene, open_event.shown_at, &self.live, now)
            }
            (None | Some(ActiveScene::Event { .. }), None) => self.live_picture(now),
        }
    }

    /// What cues are played for: the game being played, or else with `is_for_all` a replay or the live games.
    pub fn audible(&self, is_for_all: bool, now: Instant) -> Vec<AnyView> {
        let subject = match &self.scenes.review {
            _ if self.scenes.played.is_some() => Subject::Played,
            _ if !is_for_all || self.scenes.shows_demo(MAIN) => return Vec::new(),
            Some(review) if review.due().is_some() => Subject::Review,
            _ => Subject::Output(MAIN.to_owned()),
        };
        self.picture(&subject, now).players
    }
}
