//! The latest seconds of what an output shows: marking them, and putting them on air again.

use std::sync::Arc;
use std::time::Instant;

use super::live_game::LiveGame;
use super::replay::Replay;
use super::state::State;
use super::{CommandError, EngineHandle};
use crate::game::Millis;
use crate::session::{Playback, RecentFrames};
use crate::timeline::Header;
use crate::view::{AnyView, MatchContext, Pairing, PlayerContext, Snapshot};

const LENGTH: Millis = Millis(10_000);
/// An excerpt goes on for at most this long after the games are over.
const AFTER_END: Millis = Millis(3000);
const MAX_MARKS: usize = 100;
const NO_GAME: CommandError = CommandError::NotNow("No game is on this output");

/// A part of the games on an output.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub playback: Playback,
    pub from: Millis,
    pub to: Millis,
    pub match_context: MatchContext,
}

/// It is shown in place of the output's scene, which goes on under it.
pub(super) struct InstantReplay {
    pub replay: Replay,
    to: Millis,
    match_context: MatchContext,
}

impl InstantReplay {
    pub fn is_over(&self, now: Instant) -> bool {
        self.replay.clock(now) >= self.to
    }

    pub fn picture(&self, now: Instant) -> Snapshot {
        Snapshot { is_replay: true, ..Snapshot::new(self.replay.views(now), self.match_context.clone()) }
    }
}

/// Without how the games ended, which is yet to come in a replay.
fn undecided(context: MatchContext) -> MatchContext {
    let entrant = |it: PlayerContext| PlayerContext { counted_score: None, figures: None, ..it };
    let pairing = |it: Pairing| Pairing { awarded: None, winner: None, won_for: None, ..it };
    MatchContext {
        entrants: context.entrants.into_iter().map(entrant).collect(),
        pairings: context.pairings.into_iter().map(pairing).collect(),
        ..context
    }
}

impl State {
    /// The running game that a view shows.
    fn game_of(&mut self, view: &AnyView) -> Option<&mut LiveGame> {
        let began = view.header()?.date?;
        let played = self.scenes.played.as_mut().map(|played| &mut played.game);
        self.live.games_mut().chain(played).find(|game| game.header().date == Some(began))
    }

    pub fn mark_moment(&mut self, output: &str, now: Instant) -> Result<(), CommandError> {
        let mut is_marked = false;
        for view in self.scene_picture(output, now).players {
            let Some(game) = self.game_of(&view).filter(|game| game.is_being_recorded()) else { continue };
            game.edit_header(|header| header.marks.extend((header.marks.len() < MAX_MARKS).then(|| view.now())));
            is_marked = true;
        }
        if is_marked { Ok(()) } else { Err(CommandError::NotNow("No game on this output is being recorded")) }
    }

    /// Each player's latest frames, with the name and the time that the output has for them.
    fn recent_frames(&mut self, players: &[AnyView]) -> Option<Vec<(RecentFrames, Header, Millis)>> {
        let recent = |view: &AnyView| Some((self.game_of(view)?.recent().clone(), view.header()?.clone(), view.now()));
        Some(players.iter().filter_map(recent).collect::<Vec<_>>()).filter(|games| !games.is_empty())
    }
}

impl EngineHandle {
    /// The last `length` of what `output` shows, up to [`RecentFrames::LENGTH`].
    pub fn excerpt(&self, output: &str, length: Millis) -> Result<Excerpt, CommandError> {
        self.check_output(output)?;
        let (mut state, now) = (self.shared.state.lock(), Instant::now());
        if let Some(replay) = state.scenes.replay_on(output) {
            let (playback, to) = (replay.playback().clone(), replay.clock(now).min(replay.playback().end()));
            return Ok(Excerpt { playback, from: to - length, to, match_context: MatchContext::default() });
        }
        let Snapshot { players, match_context, .. } = state.scene_picture(output, now);
        let recent = state.recent_frames(&players).ok_or(NO_GAME)?;
        drop(state);
        // Between games, it is the end of the last one that is worth seeing again.
        let idle =
            players.iter().map(|view| view.since_end().unwrap_or_default() - AFTER_END).min().unwrap_or_default();
        let game = |(frames, header, time): &(RecentFrames, Header, Millis)| {
            Some((Arc::new(frames.replay(header)?), *time - idle))
        };
        let games: Vec<_> = recent.iter().filter_map(game).collect();
        let held = games.iter().map(|(game, time)| *time - game.recording.time_of(0).unwrap_or_default()).max();
        let to = held.ok_or(NO_GAME)?.min(length);
        // With a player missing, the others are no longer the pairs that the event has.
        let match_context =
            if games.len() == players.len() { undecided(match_context) } else { MatchContext::default() };
        Ok(Excerpt { playback: Playback::meeting_at(to, games), from: Millis(0), to, match_context })
    }

    /// If one is on air already, this ends it.
    pub(super) fn toggle_instant_replay(&self, output: &str) -> Result<(), CommandError> {
        if self.shared.change(|state| state.scenes.instant_replays.remove(output)).is_some() {
            return Ok(());
        }
        let Excerpt { mut playback, from, to, match_context } = self.excerpt(output, LENGTH)?;
        playback.seek(from);
        let instant_replay = InstantReplay { replay: Replay::new(playback, false, Instant::now()), to, match_context };
        self.shared.change(|state| state.scenes.instant_replays.insert(output.to_owned(), instant_replay));
        Ok(())
    }
}
