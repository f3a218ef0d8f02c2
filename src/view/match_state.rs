//! The players on air as the rules see them: counted scores, leads and the verdict.

use super::{Chance, MatchContext, Pairing, PlayerContext, TetrisView};
use crate::eval::Forecast;
use crate::game::Millis;
use crate::game::tetris::Score;
use crate::stats::Lead;
use crate::timeline::Totals;
use crate::tournament::{CountedScore, GameStats, Level39, LiveScore, Progress, Side, Standing, Verdict};

/// A player of NES Tetris in a [`MatchState`].
#[derive(Clone, Debug)]
pub struct Contestant {
    pub view: TetrisView,
    pub context: PlayerContext,
    /// As of the newest frame, with the counted score.
    pub totals: Totals,
    /// From committed events only, so that a misread decides nothing.
    pub counted_score: CountedScore,
    /// When the game stopped counting, on its own clock.
    pub ended_at: Option<Millis>,
    /// In the event's qualifying.
    pub standing: Option<Standing>,
    /// Among the players of the match, by counted score, from 1.
    pub place: usize,
    /// None where the players are not rivals.
    pub lead: Option<Lead>,
    pub level_39: Level39,
}

impl Contestant {
    pub(super) fn new(view: &TetrisView, match_context: &MatchContext, slot: usize) -> Self {
        let context = match_context.entrants.get(slot).cloned().unwrap_or_default();
        let live_score = LiveScore::new(&view.stats, match_context.level_39, view.since_end().is_some());
        let counted_score = context.counted_score.unwrap_or(live_score.committed());
        let totals = view.shown.map_or(view.stats.totals, |shown| shown.totals);
        let is_playing = counted_score.progress == Progress::Playing;
        let score = if is_playing { live_score.counted(totals.score) } else { counted_score.score };
        let standing = match_context.event.as_ref().and_then(|(results, _)| results.standing_of(context.player?));
        Self {
            view: view.clone(),
            context,
            totals: Totals { score, ..totals },
            counted_score,
            ended_at: live_score.ended_at,
            standing: standing.cloned(),
            place: 1,
            lead: None,
            level_39: match_context.level_39,
        }
    }

    pub fn name(&self) -> &str {
        &self.view.header.player
    }

    pub fn has_game(&self) -> bool {
        self.view.shown.is_some() || self.context.counted_score.is_some()
    }

    fn over_for(&self) -> Option<Millis> {
        (self.counted_score.progress != Progress::Playing)
            .then(|| self.ended_at.map_or(Millis::MAX, |at| self.view.now - at))
    }

    /// How long the game has lasted.
    pub fn duration(&self) -> Millis {
        self.ended_at.or(self.view.stats.end.map(|(_, at)| at)).unwrap_or(self.view.now)
    }

    pub fn game_stats(&self) -> GameStats {
        self.context.figures.clone().unwrap_or_else(|| GameStats::of(&self.view.stats, None))
    }

    /// Of the counted score, as things stood at a time of the game.
    fn forecast_at(&self, time: Millis) -> Option<Forecast> {
        let score = self.counted_score.score;
        if time < self.duration() {
            self.view.insight.as_ref()?.forecast_at(time).cloned()
        } else if self.counted_score.progress == Progress::Playing {
            Some(self.view.insight.as_ref()?.forecast_at(Millis::MAX)?.at_least(score))
        } else {
            Some(Forecast::certain(score))
        }
    }

    /// The counted score at a time of the game. Unknown before the first clear of a game joined late.
    pub fn score_at(&self, time: Millis) -> Option<Score> {
        let score = LiveScore::new(&self.view.stats, self.level_39, self.ended_at.is_some()).at(time)?;
        Some(if time >= self.duration() { self.totals.score } else { score })
    }
}

/// The two players of a match or, with no pairing, everybody on air.
#[derive(Clone, Debug, Default)]
pub struct MatchState {
    pub players: Vec<Contestant>,
    pub pairing: Option<Pairing>,
    pub is_qualifying: bool,
    /// None unless two games are being played against each other.
    pub verdict: Option<Verdict>,
}

impl MatchState {
    pub(super) fn new(mut players: Vec<Contestant>, pairing: Option<Pairing>, is_qualifying: bool) -> Self {
        let verdict = pairing.as_ref().zip(players.first_chunk()).and_then(|(pairing, pair)| verdict(pairing, pair));
        let are_rivals =
            !is_qualifying && (pairing.is_none() || (verdict.is_some() && players.iter().all(Contestant::has_game)));
        let totals: Vec<Totals> = players.iter().map(|player| player.totals).collect();
        for (index, player) in players.iter_mut().enumerate() {
            player.place = totals.iter().filter(|other| other.score > player.totals.score).count() + 1;
            player.lead = Lead::of(index, &totals).filter(|_| are_rivals && player.has_game());
        }
        Self { players, pairing, is_qualifying, verdict }
    }

    pub fn pair(&self) -> Option<&[Contestant; 2]> {
        self.pairing.as_ref().and(self.players.first_chunk())
    }

    /// The left player's chance of winning the game.
    pub fn win_chance(&self) -> Option<Chance> {
        let decided = |share| Some(Chance { share, is_decided: true });
        match self.verdict? {
            Verdict::Won(side) => decided(f64::from(side == Side::Left)),
            Verdict::Tie => decided(0.5),
            _ => Some(Chance { share: self.win_chance_at([Millis::MAX; 2])?, is_decided: false }),
        }
    }

    /// The same, as it was at a time on each player's clock.
    pub fn win_chance_at(&self, times: [Millis; 2]) -> Option<f64> {
        let [left, right] = self.pair().filter(|_| self.verdict.is_some())?;
        Some(left.forecast_at(times[0])?.win_chance(&right.forecast_at(times[1])?))
    }

    pub fn side(&self, index: usize) -> Option<Side> {
        self.pairing.as_ref().and(Side::BOTH.get(index).copied())
    }

    /// How long ago the game ended; in a match, the later of the two.
    pub fn over_for(&self, index: usize) -> Option<Millis> {
        match self.pair() {
            Some([left, right]) => Some(left.over_for()?.min(right.over_for()?)).filter(|_| self.verdict.is_some()),
            None => self.players.get(index)?.over_for(),
        }
    }
}

fn verdict(pairing: &Pairing, pair: &[Contestant; 2]) -> Option<Verdict> {
    // With no event to say so, a game that began after the other had ended is not its rival.
    let overlaps = |side: Side| pair[side].has_game() && pair[side.other()].over_for() <= Some(pair[side].view.now);
    let counts = pairing.counts.unwrap_or_else(|| Side::BOTH.into_iter().all(overlaps));
    let scores = pair.each_ref().map(|player| player.counted_score);
    counts.then(|| pairing.awarded.map_or(Verdict::of(scores), Verdict::Won))
}
