//! The players on air as the rules see them: counted scores, leads and the verdict.

use std::sync::LazyLock;

use super::{MatchContext, Pairing, PlayerContext, TetrisView};
use crate::game::Millis;
use crate::game::tetris::Score;
use crate::stats::Lead;
use crate::timeline::Totals;
use crate::tournament::{CountedScore, GameStats, LiveScore, Progress, Side, Standing, Verdict};

#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub view: &'a TetrisView,
    pub player_context: &'a PlayerContext,
    /// As of the newest frame, with the counted score.
    pub totals: Totals,
    /// From committed events only, so that a misread decides nothing.
    pub counted_score: CountedScore,
    pub live_score: LiveScore<'a>,
}

impl<'a> Contestant<'a> {
    pub fn new(view: &'a TetrisView, match_context: &'a MatchContext, index: usize) -> Self {
        static NO_CONTEXT: LazyLock<PlayerContext> = LazyLock::new(PlayerContext::default);
        let player_context = match_context.entrants.get(index).unwrap_or(&NO_CONTEXT);
        let live_score = LiveScore::new(&view.stats, match_context.level_39, view.since_end().is_some());
        let counted_score = player_context.counted_score.unwrap_or(live_score.committed());
        let totals = view.shown.map_or(view.stats.totals, |shown| shown.totals);
        let is_playing = counted_score.progress == Progress::Playing;
        let score = if is_playing { live_score.counted(totals.score) } else { counted_score.score };
        Self { view, player_context, totals: Totals { score, ..totals }, counted_score, live_score }
    }

    pub fn name(&self) -> &'a str {
        &self.view.header.player
    }

    pub fn has_game(&self) -> bool {
        self.view.shown.is_some() || self.player_context.counted_score.is_some()
    }

    /// By counted score, from 1.
    pub fn place_among(&self, players: &[Contestant]) -> usize {
        players.iter().filter(|other| other.totals.score > self.totals.score).count() + 1
    }

    pub fn over_for(&self) -> Option<Millis> {
        (self.counted_score.progress != Progress::Playing)
            .then(|| self.live_score.ended_at.map_or(Millis::MAX, |at| self.view.now - at))
    }

    /// How long the game has lasted.
    pub fn duration(&self) -> Millis {
        self.live_score.ended_at.or(self.view.stats.end.map(|(_, at)| at)).unwrap_or(self.view.now)
    }

    pub fn figures(&self) -> GameStats {
        self.player_context.figures.clone().unwrap_or_else(|| GameStats::of(&self.view.stats, None))
    }

    /// The counted score at a time of the game. Unknown before the first clear of a game joined late.
    pub fn score_at(&self, time: Millis) -> Option<Score> {
        let score = self.live_score.at(time)?;
        Some(if time >= self.duration() { self.totals.score } else { score })
    }
}

/// The two players of a match, or else everybody on air.
pub struct Contest<'a> {
    pub players: &'a [Contestant<'a>],
    pub pairing: Option<&'a Pairing>,
    pub match_context: &'a MatchContext,
    /// None unless two games are being played against each other.
    pub verdict: Option<Verdict>,
}

impl<'a> Contest<'a> {
    pub fn new(players: &'a [Contestant<'a>], pairing: Option<&'a Pairing>, match_context: &'a MatchContext) -> Self {
        let verdict = pairing.zip(players.first_chunk::<2>()).and_then(|(pairing, pair)| {
            // With no event to say so, a game that began after the other had ended is not its rival.
            let overlap =
                |side: Side| pair[side].has_game() && pair[side.other()].over_for() <= Some(pair[side].view.now);
            let verdict =
                pairing.awarded.map_or_else(|| Verdict::of(pair.map(|player| player.counted_score)), Verdict::Won);
            pairing.counts.unwrap_or_else(|| Side::BOTH.into_iter().all(overlap)).then_some(verdict)
        });
        Self { players, pairing, match_context, verdict }
    }

    pub fn pair(&self) -> Option<[Contestant<'a>; 2]> {
        self.players.first_chunk().copied().filter(|_| self.pairing.is_some())
    }

    pub fn side(&self, index: usize) -> Option<Side> {
        self.pairing.and(Side::BOTH.get(index).copied())
    }

    pub fn lead(&self, index: usize) -> Option<Lead> {
        let totals: Vec<Totals> = self.players.iter().map(|player| player.totals).collect();
        let are_rivals = !self.match_context.is_qualifying
            && (self.pairing.is_none() || (self.verdict.is_some() && self.players.iter().all(Contestant::has_game)));
        Lead::of(index, &totals).filter(|_| are_rivals && self.players.get(index).is_some_and(Contestant::has_game))
    }

    pub fn standing(&self, player: &Contestant) -> Option<&'a Standing> {
        self.match_context.event.as_ref()?.0.standing_of(player.player_context.player?)
    }

    /// How long ago the game ended; in a match, the later of the two.
    pub fn over_for(&self, index: usize) -> Option<Millis> {
        match self.pair() {
            Some([left, right]) => Some(left.over_for()?.min(right.over_for()?)).filter(|_| self.verdict.is_some()),
            None => self.players.get(index)?.over_for(),
        }
    }
}
