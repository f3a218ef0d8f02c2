//! The game's rules as a test of readings: which clears, if any, lead from here to what is shown?

use crate::game::tetris::{Clear, Level, LevelRule, Lines, Mode, Progression, Score};
use crate::timeline::{Event, Tally, Totals};

/// The hexadecimal score of Game Genie codes rolls over here.
const HEX_WRAP: i64 = 1_600_000;
/// A six-digit reader of a seven-digit score loses the millions.
const DECIMAL_WRAP: i64 = 1_000_000;
/// A score this close to the expected one has wrapped as often.
const NEAR: i64 = 100_000;
/// Past this many lines in one step, too many sequences of clears give the same points.
const MAX_SPLIT: u16 = 8;

/// Score, lines and level as a frame shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ShownTotals {
    /// None while the player hides it.
    pub score: Option<Score>,
    pub lines: Lines,
    pub level: Level,
}

impl ShownTotals {
    /// The kind of game whose first screen this is. No A-type game has 25 lines and no points.
    pub fn opens(self) -> Option<Mode> {
        match (self.score.unwrap_or_default(), self.lines) {
            (Score(0), Lines(0)) => Some(Mode::A),
            (Score(0), Lines::GOAL) => Some(Mode::B),
            _ => None,
        }
    }

    /// Whether the score is hidden or at its cap, so that only the lines and the board show clears.
    pub fn lacks_score(self) -> bool {
        self.score.is_none_or(|score| score == Score::CAP)
    }
}

/// How the shown score compares with a [`ScoreState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScoreFit {
    /// The state is this many points short (or, if negative, over).
    Off(i64),
    /// The score is hidden or sits at the cap, and says nothing.
    Unknown,
}

/// The true totals at one moment, with what is needed to judge the next reading.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScoreState {
    pub mode: Mode,
    pub totals: Totals,
    progression: Progression,
    /// The lines and level from which each level rule is reckoned.
    origin: (Lines, Level),
    /// Points lost to the cap. One Game Genie code falls back to 999,999 and counts on from there.
    unshown: u32,
    /// Drop points so far: the most by which the score can turn out to be too high.
    pub drops: u32,
}

impl ScoreState {
    pub fn first(reading: ShownTotals) -> Self {
        let mode = reading.opens().unwrap_or_default();
        let lines = if mode == Mode::B { Lines(0) } else { reading.lines };
        let totals = Totals { score: reading.score.unwrap_or_default(), lines, level: reading.level };
        let drops = if lines == Lines(0) { totals.score.0 } else { 0 };
        Self { mode, totals, origin: (lines, reading.level), drops, ..Self::default() }
    }

    pub fn shows_lines(&self, reading: ShownTotals) -> bool {
        let Lines(lines) = self.totals.lines;
        match self.mode {
            // A three-digit reader starts again at 1,000.
            Mode::A => lines == reading.lines.0 || lines % 1000 == reading.lines.0,
            Mode::B => Lines::GOAL.0.saturating_sub(lines) == reading.lines.0,
        }
    }

    pub fn shows_score(&self, reading: ShownTotals) -> bool {
        matches!(self.score_fit(reading), ScoreFit::Off(0) | ScoreFit::Unknown)
    }

    pub fn score_fit(&self, reading: ShownTotals) -> ScoreFit {
        let Some(shown) = reading.score.filter(|&shown| shown != Score::CAP || self.totals.score <= Score::CAP) else {
            return ScoreFit::Unknown;
        };
        let off = i64::from(shown.0) - i64::from(self.totals.score.0);
        // A display only ever loses whole wraps; it never gains them.
        let unwrapped = |wrap: i64| if off < 0 { off + (wrap / 2 - off) / wrap * wrap } else { off };
        let offs = [unwrapped(HEX_WRAP), unwrapped(DECIMAL_WRAP), off + i64::from(self.unshown)];
        ScoreFit::Off(offs.into_iter().min_by_key(|off| off.abs()).unwrap_or(off))
    }

    /// The drop points, within `range`, that make this state show the reading's score.
    pub fn drop_within(&self, reading: ShownTotals, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
        match self.score_fit(reading) {
            ScoreFit::Off(off) => range.contains(&off).then_some(off),
            ScoreFit::Unknown => None,
        }
    }

    /// The lines that the reading shows beyond this state's.
    pub fn lines_gained(&self, reading: ShownTotals) -> Option<u16> {
        let shown = match self.mode {
            Mode::A => reading.lines.0,
            Mode::B => Lines::GOAL.0.checked_sub(reading.lines.0)?,
        };
        shown.checked_sub(self.totals.lines.0)
    }

    fn level_at(&self, lines: Lines) -> Level {
        match self.mode {
            Mode::A => self.progression.level_rule.level_after(self.totals.level, self.totals.lines, lines),
            Mode::B => self.totals.level,
        }
    }

    fn points_level(&self, level: Level) -> Level {
        self.progression.fixed_points.unwrap_or(level)
    }

    pub fn cleared(&self, clear: Clear) -> Self {
        let lines = self.totals.lines.plus(clear.rows());
        let level = self.level_at(lines);
        let score = self.totals.score.plus(clear.points(self.points_level(level)));
        Self { totals: Totals { score, lines, level }, ..*self }
    }

    /// The step to here from `before`, with `drop` points added on the way.
    pub fn tallied(mut self, before: &Self, clear: Option<Clear>, drop: i64, reading: ShownTotals) -> (Event, Self) {
        let add = |points: u32| (i64::from(points) + drop).clamp(0, u32::MAX.into()) as u32;
        self.totals.score = Score(add(self.totals.score.0));
        self.drops = add(self.drops);
        if reading.score == Some(Score::CAP) && self.totals.score > Score::CAP {
            self.unshown = self.totals.score.0 - Score::CAP.0;
        } else if reading.score == Some(self.totals.score) {
            self.unshown = 0;
        }
        let points_level = self.points_level(self.totals.level);
        (Event::Tally(Tally { clear, before: before.totals, after: self.totals, points_level }), self)
    }

    /// One clear that fits both lines and score.
    pub fn by_one_clear(&self, reading: ShownTotals, max_drop: u32) -> Option<(Event, Self)> {
        Clear::ALL.into_iter().find_map(|clear| {
            let after = Some(self.cleared(clear)).filter(|after| after.shows_lines(reading))?;
            Some(after.tallied(self, Some(clear), after.drop_within(reading, 0..=max_drop.into())?, reading))
        })
    }

    /// This state as it would be if the game had followed `progression` all along.
    fn under(&self, progression: Progression) -> (Event, Self) {
        let (lines, level) = self.origin;
        let level = progression.level_rule.level_after(level, lines, self.totals.lines);
        (Event::Rules { progression, level }, Self { totals: Totals { level, ..self.totals }, progression, ..*self })
    }

    /// One clear that fits lines, score and level, but only under another level rule or with points fixed on one of `levels`.
    fn by_progression(&self, reading: ShownTotals, levels: &[Option<Level>]) -> Option<[(Event, Self); 2]> {
        if self.mode == Mode::B {
            return None;
        }
        let progressions = levels
            .iter()
            .flat_map(|&fixed_points| LevelRule::ALL.map(|level_rule| Progression { level_rule, fixed_points }));
        progressions.filter(|&progression| progression != self.progression).find_map(|progression| {
            let change = self.under(progression);
            let step = change.1.by_one_clear(reading, Score::MAX_DROP)?;
            (step.1.totals.level == reading.level).then_some([change, step])
        })
    }

    /// One clear under other rules, with its points on the new level or on the one that the game began on.
    pub fn by_other_rules(&self, reading: ShownTotals) -> Option<[(Event, Self); 2]> {
        self.by_progression(reading, &[None, self.progression.fixed_points.or(Some(self.origin.1))])
    }

    /// One clear with its points on whichever level fits. TetrisGYM's Marathon 2 scores on a level that it never shows.
    pub fn by_any_fixed_points(&self, reading: ShownTotals) -> Option<[(Event, Self); 2]> {
        let clear = Clear::of_rows(self.lines_gained(reading)?)?;
        let gain = self.drop_within(reading, 0..=i64::MAX)?;
        let level = u8::try_from(gain / i64::from(clear.base_points()) - 1).ok()?;
        self.by_progression(reading, &[Some(Level(level))])
    }

    pub fn has_fixed_points(&self) -> bool {
        self.progression.fixed_points.is_some()
    }

    /// The other level rule, if there is one, that leads to the level on screen.
    pub fn by_shown_level(&self, shown: Level) -> Option<(Event, Self)> {
        let changes = LevelRule::ALL.map(|level_rule| self.under(Progression { level_rule, ..self.progression }));
        changes.into_iter().find(|(_, state)| self.mode == Mode::A && state.totals.level == shown)
    }

    /// One clear that fits lines and score, but only on the level that the reading shows.
    pub fn by_other_level(&self, reading: ShownTotals) -> Option<[(Event, Self); 2]> {
        let Level(shown) = reading.level;
        let past_thirty = Level::from_wrong_digits(shown / 10, shown % 10).filter(|_| shown < 100);
        [Some(reading.level), past_thirty].into_iter().flatten().find_map(|after| {
            [after, Level(after.0.wrapping_sub(1))].into_iter().find_map(|level| {
                let relevelled =
                    Self { totals: Totals { level, ..self.totals }, origin: (self.totals.lines, level), ..*self };
                let step =
                    relevelled.by_one_clear(reading, Score::MAX_DROP).filter(|step| step.1.totals.level == after)?;
                Some([(Event::Resync(relevelled.totals), relevelled), step])
            })
        })
    }

    /// Several clears that together fit lines and score, as after a few lost frames.
    pub fn by_several_clears(&self, reading: ShownTotals, max_drop: u32) -> Option<Vec<(Event, Self)>> {
        let rows = self.lines_gained(reading).filter(|rows| (1..=MAX_SPLIT).contains(rows))?;
        Clear::ALL.into_iter().rev().filter(|clear| clear.rows() <= rows).find_map(|clear| {
            let after = self.cleared(clear);
            if clear.rows() == rows {
                return self.by_one_clear(reading, max_drop).map(|step| vec![step]);
            }
            let mut steps = after.by_several_clears(reading, max_drop)?;
            steps.insert(0, after.tallied(self, Some(clear), 0, reading));
            Some(steps)
        })
    }

    /// More lines than can be told apart, with a gain that is possible for them.
    ///
    /// With the score hidden or at the cap the gain is unknown, and counts as the least that those lines give.
    pub fn by_gap(&self, reading: ShownTotals, max_drop: u32) -> Option<Self> {
        let rows = self.lines_gained(reading).filter(|&rows| rows > 0)?;
        let lines = self.totals.lines.plus(rows);
        let level = self.level_at(lines);
        let score_at = |points_per_row: u32| self.totals.score.plus(points_per_row.saturating_mul(rows.into()));
        let least = score_at(Clear::Single.points(self.points_level(self.totals.level)));
        let most = score_at(Clear::Tetris.points(self.points_level(level)) / 4).plus(max_drop);
        let score = match reading.score {
            None => least,
            Some(Score::CAP) => least.max(Score::CAP),
            Some(shown) => {
                let shown = shown.plus(self.unshown);
                shown.plus(least.0.saturating_sub(shown.0).div_ceil(HEX_WRAP as u32).saturating_mul(HEX_WRAP as u32))
            }
        };
        (score <= most).then_some(Self { totals: Totals { score, lines, level }, ..*self })
    }

    /// The reading at face value, keeping what this state already shows.
    pub fn replaced_by(&self, reading: ShownTotals) -> Self {
        let mut state = *self;
        if let ScoreFit::Off(off) = self.score_fit(reading)
            && let Some(shown) = reading.score.filter(|_| off != 0)
        {
            // A score that is only a little off keeps the wraps that it has had.
            let is_near = off.abs() < NEAR && self.shows_lines(reading) && self.totals.score > Score::CAP;
            let corrected = u32::try_from(i64::from(self.totals.score.0) + off).ok().filter(|_| is_near);
            state.totals.score = corrected.map_or(shown, Score);
            state.unshown = if is_near { self.unshown } else { 0 };
        }
        if !self.shows_lines(reading) {
            let counts_down = Lines::GOAL.0.checked_sub(reading.lines.0).filter(|_| self.mode == Mode::B);
            state.totals.lines = counts_down.map_or(reading.lines, Lines);
            if state.totals.lines.0 / 10 != self.totals.lines.0 / 10 {
                state.totals.level = reading.level;
                state.origin = (state.totals.lines, reading.level);
            }
        }
        state
    }
}
