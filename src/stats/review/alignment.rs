//! Ties one game's clock to another's, so that both stand at the same number of lines.

use crate::game::Millis;

/// The default leaves time as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    /// Moments of the leading game and of the other at which they have equal lines. Neither falls.
    knots: Vec<[Millis; 2]>,
}

impl Alignment {
    /// Each game is its lines after each clear. Once one of them has no more, both run at their own speed.
    pub fn by_progress(leader: &[(Millis, u32)], other: &[(Millis, u32)]) -> Self {
        let mut counts: Vec<u32> = leader.iter().chain(other).map(|&(_, lines)| lines).collect();
        counts.sort_unstable();
        counts.dedup();
        let (leader, other) = (rising(leader), rising(other));
        let knot = |&lines: &u32| Some([reached(&leader, lines)?, reached(&other, lines)?]);
        Self { knots: counts.iter().map_while(knot).collect() }
    }

    /// The two games run at the same speed, and the other is at `other` when the leader is at `leader`.
    pub fn meeting_at(leader: Millis, other: Millis) -> Self {
        Self { knots: vec![[leader - other, other - leader]] }
    }

    /// The other game's time in a race, where the leader is live and its later clears are not known.
    ///
    /// After each of the leader's clears the other game runs faster or slower for a while, so that it never jumps.
    pub fn race(leader: &[(Millis, u32)], other: &[(Millis, u32)], now: Millis) -> Millis {
        const CATCH_UP: f32 = 4.0;
        /// From this far behind, as when a game is joined late, it does jump.
        const FAR: f32 = 30.0;
        let other = rising(other);
        let clears = std::iter::once((Millis(0), 0)).chain(leader.iter().copied());
        let ends = leader.iter().map(|&(at, _)| at).chain([now]);
        let mut time = 0.0_f32;
        for ((from, lines), to) in clears.zip(ends) {
            let gap = reached(&other, lines).filter(|_| lines > 0).map_or(0.0, |level| level.seconds() - time);
            let span = (to - from).seconds();
            let gained = if gap > FAR { gap } else { (gap / CATCH_UP).clamp(-0.6, 2.0) * span.min(CATCH_UP) };
            // It waits before a clear that would put it more than a tetris ahead.
            let limit = other.get(other.partition_point(|&(_, reached)| reached <= lines + 4));
            time = limit.map_or(f32::MAX, |&(at, _)| at.seconds() - 0.5).min(time + span + gained).max(time);
        }
        Millis((time * 1000.0) as u32)
    }

    /// The other game's time at the leader's `time`.
    pub fn follow(&self, time: Millis) -> Millis {
        self.convert(time, 0, 1)
    }

    /// The leader's time at the other game's `time`.
    pub fn lead(&self, time: Millis) -> Millis {
        self.convert(time, 1, 0)
    }

    fn convert(&self, time: Millis, from: usize, to: usize) -> Millis {
        let index = self.knots.partition_point(|knot| knot[from] <= time);
        let before = index.checked_sub(1).map_or([Millis(0); 2], |index| self.knots[index]);
        match self.knots.get(index) {
            Some(after) => between(before[to], after[to], (time - before[from]).0, (after[from] - before[from]).0),
            None => before[to] + (time - before[from]),
        }
    }
}

fn between(from: Millis, to: Millis, part: u32, whole: u32) -> Millis {
    from + Millis((u64::from((to - from).0) * u64::from(part) / u64::from(whole.max(1))) as u32)
}

/// Leaves out what a corrected misread has taken back.
fn rising(progress: &[(Millis, u32)]) -> Vec<(Millis, u32)> {
    let mut rising = progress.to_vec();
    rising.dedup_by(|later, kept| later.1 <= kept.1);
    rising
}

/// When a game had `lines`. A clear that passes over the number counts by its share of rows.
fn reached(progress: &[(Millis, u32)], lines: u32) -> Option<Millis> {
    let index = progress.partition_point(|&(_, reached)| reached < lines);
    let &(to, high) = progress.get(index)?;
    let (from, low) = index.checked_sub(1).map_or((Millis(0), 0), |index| progress[index]);
    Some(between(from, to, lines - low, high - low))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_lines_meet_and_the_longer_game_then_runs_on() {
        let leader = [(Millis(1000), 4), (Millis(2000), 8), (Millis(9000), 12)];
        let other = [(Millis(3000), 2), (Millis(5000), 6), (Millis(6000), 8)];
        let alignment = Alignment::by_progress(&leader, &other);
        let followed = [0, 500, 1000, 1500, 2000, 2500].map(|time| alignment.follow(Millis(time)).0);
        assert_eq!(followed, [0, 3000, 4000, 5000, 6000, 6500]);
        assert_eq!(alignment.lead(Millis(5000)), Millis(1500));
        assert_eq!(Alignment::default().follow(Millis(7)), Millis(7));
    }
}
