//! The best score still possible at a coming level, and the one that the player's form points to.

use strum::IntoStaticStr;

use super::Stats;
use crate::game::Region;
use crate::game::tetris::{Clear, Level, Lines, Mode, Progression, Score};
use crate::timeline::Totals;

/// A point of the game at which scores are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub enum Target {
    /// The first level-up.
    Transition,
    #[strum(serialize = "Level 19")]
    Level19,
    #[strum(serialize = "Level 29")]
    Level29,
    #[strum(serialize = "Level 39")]
    Level39,
}

impl Target {
    pub const ALL: [Self; 4] = [Self::Transition, Self::Level19, Self::Level29, Self::Level39];

    pub fn level(self) -> Option<Level> {
        match self {
            Self::Transition => None,
            Self::Level19 => Some(Level(19)),
            Self::Level29 => Some(Level(29)),
            Self::Level39 => Some(Level(39)),
        }
    }

    /// The level from which pieces fall a row a frame.
    pub fn killscreen(region: Region) -> Self {
        match region {
            Region::Ntsc => Self::Level29,
            Region::Pal => Self::Level19,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runway {
    pub target: Target,
    pub best: Score,
    /// The score plus the points still to be had, at the efficiency so far. None before a clear.
    pub projection: Option<Score>,
    /// None once the target is reached or the game is over; both scores are then the real one.
    pub lines_to_go: Option<Lines>,
}

impl Stats {
    /// The line count at which `target` will be reached, while it lies ahead.
    fn lines_at(&self, target: Target) -> Option<Lines> {
        let Totals { mut lines, mut level, .. } = self.totals;
        let goal = match target.level() {
            _ if self.mode == Mode::B || self.milestone(target).is_some() => return None,
            _ if self.progression != Progression::default() => return None,
            Some(goal) => Some(goal).filter(|&goal| goal > level)?,
            None => return level.next_level_up(lines).filter(|_| self.start_level == Some(level)),
        };
        while level < goal {
            lines = level.next_level_up(lines)?;
            level = Level(level.0 + 1);
        }
        Some(lines)
    }

    /// None for a target that this game began beyond, or passed unseen.
    pub fn runway_to(&self, target: Target) -> Option<Runway> {
        let frozen = |score| Some(Runway { target, best: score, projection: Some(score), lines_to_go: None });
        let Some(end) = self.lines_at(target) else { return frozen(self.milestone(target)?) };
        let Totals { score, lines, .. } = self.totals;
        if self.end.is_some() {
            return frozen(score);
        }
        let points = most_points(self.totals, end);
        let expected = |efficiency: f64| score.plus((f64::from(points) * efficiency / 300.0).round() as u32);
        Some(Runway {
            target,
            best: score.plus(points),
            projection: self.clears.efficiency().map(expected),
            lines_to_go: Some(Lines(end.0 - lines.0)),
        })
    }

    /// For scripts: to the transition and then to the killscreen, and after that or the game's end the score reached there.
    pub fn runway(&self, region: Region) -> Option<Runway> {
        let targets = [Target::Transition, Target::killscreen(region)];
        match targets.into_iter().find(|&target| self.lines_at(target).is_some()) {
            Some(ahead) => self.runway_to(ahead),
            None => targets.into_iter().rev().find_map(|target| self.runway_to(target)),
        }
    }

    /// None once `target` is passed or the game is over, when the runway would only be an old score.
    pub fn open_runway(&self, target: Target) -> Option<Runway> {
        self.runway_to(target).filter(|runway| runway.lines_to_go.is_some())
    }

    /// For the screen: to the first target that lies ahead. An NTSC game goes on to level 39.
    pub fn coming_runway(&self, region: Region) -> Option<Runway> {
        let last = (region == Region::Ntsc).then_some(Target::Level39);
        [Target::Transition, Target::killscreen(region)].into_iter().chain(last).find_map(|it| self.open_runway(it))
    }
}

/// The most that clears can earn before `end` lines. A small burn can push tetrises up a level.
fn most_points(from: Totals, end: Lines) -> u32 {
    let span = usize::from(end.0 - from.lines.0);
    let mut levels = vec![from.level];
    for gained in 0..span as u16 + 3 {
        let lines = from.lines.plus(gained);
        levels.push(levels[usize::from(gained)].after(lines, lines.plus(1)));
    }
    let mut best = vec![0_u32; span + 4];
    for at in (0..span).rev() {
        let through = |clear: Clear| {
            let after = at + usize::from(clear.rows());
            clear.points(levels[after]).saturating_add(best[after])
        };
        best[at] = Clear::ALL.into_iter().map(through).max().unwrap_or(0);
    }
    best[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Millis;
    use crate::timeline::Event;

    fn at(lines: u16, level: u8) -> Stats {
        let mut stats = Stats::default();
        let totals = Totals { score: Score(0), lines: Lines(lines), level: Level(level) };
        stats.apply(&Event::Start { mode: Mode::A, totals }, Millis(0));
        stats
    }

    #[test]
    fn runways_from_each_start_are_the_known_ones() {
        for (start, expected) in [
            (0, [4_840, 599_560, 1_349_960, 2_400_360]),
            (9, [304_200, 726_760, 1_477_160, 2_527_560]),
            (18, [754_360, 754_360, 1_504_760, 2_555_160]),
            (19, [847_200, 0, 1_543_160, 2_593_560]),
            (29, [1_810_200, 0, 0, 2_779_560]),
        ] {
            let best = Target::ALL.map(|target| at(0, start).runway_to(target).map_or(0, |runway| runway.best.0));
            assert_eq!(best, expected, "start {start}");
        }
    }

    #[test]
    fn a_burn_before_the_transition_can_beat_a_tetris() {
        assert_eq!(at(128, 18).runway_to(Target::Level19).unwrap().best, Score(24_760));
        assert_eq!(at(35, 18).runway_to(Target::Level29).unwrap().best, Score(1_300_400));
    }
}
