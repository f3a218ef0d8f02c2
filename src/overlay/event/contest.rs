//! The players on air as the rules see them: counted scores, leads and the verdict.

use std::sync::LazyLock;

use egui::Color32;

use crate::game::Millis;
use crate::game::tetris::{Level, Score};
use crate::overlay::Theme;
use crate::stats::{Lead, Target};
use crate::timeline::Totals;
use crate::tournament::{Effort, Figures, Level39, Progress, Side, Standing, Verdict};
use crate::view::{Billed, Billing, Pairing, SeatView};

pub fn side_colour(theme: &Theme, side: Side) -> Color32 {
    theme.sides[side]
}

#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub seat: &'a SeatView,
    pub billed: &'a Billed,
    /// As of the newest frame, with the counted score.
    pub totals: Totals,
    /// From committed events only, so that a misread decides nothing.
    pub effort: Effort,
    /// When the game stopped counting, on its own clock.
    pub ended_at: Option<Millis>,
    rule: Level39,
}

impl<'a> Player<'a> {
    pub fn new(seat: &'a SeatView, billing: &'a Billing, index: usize) -> Self {
        static UNBILLED: LazyLock<Billed> = LazyLock::new(Billed::default);
        let (billed, rule, stats) = (billing.entrants.get(index).unwrap_or(&UNBILLED), billing.level_39, &seat.stats);
        let counted = |score| rule.counted(score, stats.milestone(Target::Level39));
        let history = stats.clears.history();
        let capped = history.get(history.partition_point(|mark| mark.after.level < Level(39)));
        let capped_at = capped.filter(|mark| rule.ends_at(mark.after.level)).map(|mark| mark.at);
        let ended_at = capped_at.or(seat.since_end().and(stats.end).map(|(_, at)| at));
        let progress = if ended_at.is_some() { Progress::Finished } else { Progress::Playing };
        let effort = billed.effort.unwrap_or(Effort { score: counted(stats.totals.score), progress });
        let totals = seat.sight.map_or(stats.totals, |sight| sight.totals);
        let score = if effort.progress == Progress::Playing { counted(totals.score) } else { effort.score };
        Self { seat, billed, totals: Totals { score, ..totals }, effort, ended_at, rule }
    }

    pub fn name(&self) -> &'a str {
        &self.seat.header.player
    }

    pub fn has_game(&self) -> bool {
        self.seat.sight.is_some() || self.billed.effort.is_some()
    }

    /// By counted score, from 1.
    pub fn place_among(&self, players: &[Player]) -> usize {
        players.iter().filter(|other| other.totals.score > self.totals.score).count() + 1
    }

    pub fn over_for(&self) -> Option<Millis> {
        (self.effort.progress != Progress::Playing).then(|| self.ended_at.map_or(Millis::MAX, |at| self.seat.now - at))
    }

    /// How long the game has lasted.
    pub fn duration(&self) -> Millis {
        self.ended_at.or(self.seat.stats.end.map(|(_, at)| at)).unwrap_or(self.seat.now)
    }

    pub fn figures(&self) -> Figures {
        self.billed.figures.clone().unwrap_or_else(|| Figures::of(&self.seat.stats, None))
    }

    /// The counted score at a time of the game. Unknown before the first clear of a game joined late.
    pub fn score_at(&self, time: Millis) -> Option<Score> {
        let stats = &self.seat.stats;
        let history = stats.clears.history();
        match history.partition_point(|mark| mark.at <= time).checked_sub(1).and_then(|index| history.get(index)) {
            _ if stats.clears_are_partial() && history.first().is_none_or(|first| time < first.at) => None,
            _ if time >= self.duration() => Some(self.totals.score),
            Some(mark) => {
                Some(mark.after.score.min(self.rule.counted(mark.after.score, stats.milestone(Target::Level39))))
            }
            None => Some(Score(0)),
        }
    }
}

/// The two players of a match, or else everybody on air.
pub struct Contest<'a> {
    pub players: &'a [Player<'a>],
    pub pairing: Option<&'a Pairing>,
    pub billing: &'a Billing,
    /// None unless two games are being played against each other.
    pub verdict: Option<Verdict>,
}

impl<'a> Contest<'a> {
    pub fn new(players: &'a [Player<'a>], pairing: Option<&'a Pairing>, billing: &'a Billing) -> Self {
        let verdict = pairing.zip(players.first_chunk::<2>()).and_then(|(pairing, pair)| {
            // With no event to say so, a game that began after the other had ended is not its rival.
            let overlap =
                |side: Side| pair[side].has_game() && pair[side.other()].over_for() <= Some(pair[side].seat.now);
            let verdict = pairing.awarded.map_or_else(|| Verdict::of(pair.map(|player| player.effort)), Verdict::Won);
            pairing.counts.unwrap_or_else(|| Side::BOTH.into_iter().all(overlap)).then_some(verdict)
        });
        Self { players, pairing, billing, verdict }
    }

    pub fn pair(&self) -> Option<[Player<'a>; 2]> {
        self.players.first_chunk().copied().filter(|_| self.pairing.is_some())
    }

    pub fn side(&self, index: usize) -> Option<Side> {
        self.pairing.and(Side::BOTH.get(index).copied())
    }

    pub fn lead(&self, index: usize) -> Option<Lead> {
        let totals: Vec<Totals> = self.players.iter().map(|player| player.totals).collect();
        let are_rivals = !self.billing.is_qualifying
            && (self.pairing.is_none() || (self.verdict.is_some() && self.players.iter().all(Player::has_game)));
        Lead::of(index, &totals).filter(|_| are_rivals && self.players.get(index).is_some_and(Player::has_game))
    }

    pub fn standing(&self, player: &Player) -> Option<&'a Standing> {
        self.billing.event.as_ref()?.0.standing_of(player.billed.player?)
    }

    /// How long ago the game ended; in a match, the later of the two.
    pub fn over_for(&self, index: usize) -> Option<Millis> {
        match self.pair() {
            Some([left, right]) => Some(left.over_for()?.min(right.over_for()?)).filter(|_| self.verdict.is_some()),
            None => self.players.get(index)?.over_for(),
        }
    }
}
