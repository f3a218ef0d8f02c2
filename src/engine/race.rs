//! A live player's race against a stored game.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::game::{Millis, Region};
use crate::jobs::Analyses;
use crate::records::{Entry, Table};
use crate::session::IndexedReplay;
use crate::source::file;
use crate::stats::review::Alignment;
use crate::view::{AnyView, MatchContext, Pairing, PlayerContext, TetrisView};

#[derive(Clone, Debug, PartialEq)]
pub enum Rival {
    /// The player's highest score with a replay, in the category that they are playing.
    Best,
    Game(Arc<Entry>),
}

/// The stored games, by their files. An error is a sentence for the user.
pub(super) type RivalGames = Analyses<PathBuf, Result<Arc<IndexedReplay>, String>>;

pub(super) fn new_cache() -> RivalGames {
    Analyses::with_capacity(4, |path: &PathBuf, _: &AtomicBool| {
        let loaded = file::load(path, Region::default()).map_err(|error| error.to_string())?;
        let game = loaded.games.into_iter().find(|game| game.tetris().is_some());
        game.map(|game| Arc::new(IndexedReplay::new(game)))
            .ok_or_else(|| format!("{}: no game is in it", path.display()))
    })
}

#[derive(Clone, Debug)]
pub(super) struct Race {
    pub rival: Rival,
    pub games: Arc<RivalGames>,
    pub replays: PathBuf,
}

impl Race {
    /// Gives a lone player of NES Tetris their rival, once there is one and it has been read.
    pub fn join(&self, players: &mut Vec<AnyView>, context: &mut MatchContext) {
        let [AnyView::Tetris(player)] = &players[..] else { return };
        let Some(rival) = self.rival_of(player) else { return };
        players.push(AnyView::Tetris(rival));
        context.entrants = vec![PlayerContext::default(), PlayerContext { is_rival: true, ..PlayerContext::default() }];
        context.pairings =
            vec![Pairing { stage: "Aligned by lines".to_owned(), counts: Some(true), ..Pairing::default() }];
    }

    fn rival_of(&self, player: &TetrisView) -> Option<TetrisView> {
        player.shown.filter(|_| !player.is_waiting)?;
        let entry = match &self.rival {
            Rival::Game(entry) => entry,
            Rival::Best => {
                let personal = &player.bests.as_ref()?.personal;
                let games = personal.before.get(Table::Score).into_iter().chain(&personal.recent);
                games.filter(|entry| entry.replay.is_some()).max_by_key(|entry| entry.result())?
            }
        };
        let game = self.games.ask(&entry.replay_path(&self.replays)?)?.ok()?;
        let time = match player.since_end() {
            // Once the player is out, the stored game counts with its final score.
            Some(since) => game.end() + since,
            None => {
                let clears = player.stats.clears.history().iter();
                let progress: Vec<(Millis, u32)> = clears.map(|mark| (mark.at, mark.after.lines.0.into())).collect();
                Alignment::race(&progress, &game.review.progress, player.now)
            }
        };
        let AnyView::Tetris(mut view) = game.view_at(time)? else { return None };
        entry.correct(&mut view.header);
        if self.rival == Rival::Best {
            "Best game".clone_into(&mut view.header.player);
        }
        Some(view)
    }
}
