//! Keeps the true score, lines and level.
//!
//! A clear shows in three places: the lines counter, the score and the wipe on the board. Where
//! lines and score agree it is committed at once. Anything less goes on a short provisional
//! tail, which is shown but retracted when a later reading fits an earlier state better.

use super::explain::{ScoreFit, ScoreState, ShownTotals};
use crate::game::tetris::{Clear, Level, Lines, Mode, Score};
use crate::game::{Millis, Repeats};
use crate::timeline::{Event, Totals};

const MAX_DROP: u32 = Score::MAX_DROP;
const MAX_TAIL: usize = 8;
/// No two clears come closer together, and no piece is placed faster.
pub(super) const QUICKEST_PIECE: Millis = Millis(300);
/// How long a reading must last to count on its own.
const DOUBT: Millis = Millis(250);
/// How long a reading must last to count against the board, or against a long agreement.
const STRONG_DOUBT: Millis = Millis(3000);
/// How long a reading must last at the cap, where taking a misread for a clear spoils the score for good.
const CAPPED_DOUBT: Millis = Millis(5000);
/// Senders repeat a still frame sooner than this.
const LOST_FRAMES: Millis = Millis(600);
/// How long after it began a wipe still counts as evidence of a clear.
const WIPE_MEMORY: Millis = Millis(1500);
/// Drop points beyond this were not missed but misread.
const MAX_MISSED_DROP: u32 = 2000;

/// How far a frame's numbers can be believed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// The board is noise or a curtain, so this may be a misread menu.
    #[default]
    Doubtful,
    Usual,
    /// The source reads the game's own state.
    Exact,
}

/// What a provisional step rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Evidence {
    LinesAndScore,
    /// Lines, score and level all fit, but only under other rules.
    OtherRules,
    /// The wipe, and a change in either counter.
    Board,
    Drop,
    OneCounter,
    /// The lines alone, with the score hidden or at its cap.
    Capped,
    /// The reading was taken at face value.
    Resync,
}

#[derive(Clone, Copy, Debug)]
struct PendingStep {
    event: Event,
    after: ScoreState,
    evidence: Evidence,
    at: Millis,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ScoreTracker {
    committed: ScoreState,
    tail: Vec<PendingStep>,
    reading: Repeats<ShownTotals>,
    /// The most that any frame with this reading has had.
    trust: Trust,
    level: Repeats<Level>,
    /// The level on screen, while it is not the expected one.
    other_level: Repeats<Option<Level>>,
    /// The score has been on screen, and does not rest on the rules alone.
    is_score_seen: bool,
    /// The latest wipe, until a committed clear accounts for it.
    wipe: Option<(Clear, Millis)>,
    has_seen_wipe: bool,
    /// A bit for each of the latest clears, set if no wipe announced it.
    missed_wipes: u16,
    opened_at: Millis,
    /// When the totals last matched a frame: the score, and the score and lines together.
    score_agreed_at: Millis,
    agreed_at: Millis,
    /// When the totals first failed to match a frame after that.
    disputed_at: Option<Millis>,
    /// When the latest clear was committed, and the least time between two.
    cleared_at: Option<Millis>,
    quickest_clear: Millis,
    /// A clear has fitted the score, so the level is right and this game follows the rules.
    proven: bool,
    from_start: bool,
}

impl ScoreTracker {
    pub fn open(reading: ShownTotals, now: Millis, events: &mut Vec<Event>) -> Self {
        let committed = ScoreState::first(reading);
        events.push(Event::Start { mode: committed.mode, totals: committed.totals });
        Self {
            committed,
            is_score_seen: true,
            opened_at: now,
            score_agreed_at: now,
            agreed_at: now,
            quickest_clear: QUICKEST_PIECE,
            from_start: committed.totals.lines == Lines(0),
            ..Self::default()
        }
    }

    pub fn mode(&self) -> Mode {
        self.committed.mode
    }

    pub fn committed(&self) -> Totals {
        self.committed.totals
    }

    /// What to show. Until a clear has proved the game's rules, any rise that clears could
    /// give is shown as it is read, even before it is believed.
    pub fn shown(&self) -> Totals {
        let (current, reading) = (self.current(), self.reading.value);
        let read = current.replaced_by(reading).totals;
        let rows = read.lines.0.checked_sub(current.totals.lines.0);
        let is_possible = rows.is_some_and(|rows| read.score > current.totals.score.plus(40 * u32::from(rows)));
        if is_possible && !self.proven && self.wipe.is_none() { read } else { current.totals }
    }

    /// This includes the provisional tail.
    pub fn totals(&self) -> Totals {
        self.current().totals
    }

    fn current(&self) -> ScoreState {
        self.state_after(self.tail.len())
    }

    /// The state after the first `kept` steps of the tail.
    fn state_after(&self, kept: usize) -> ScoreState {
        self.tail[..kept].last().map_or(self.committed, |step| step.after)
    }

    fn agrees(&self, reading: ShownTotals) -> bool {
        self.current().shows_lines(reading) && self.current().shows_score(reading)
    }

    /// `wiped` is a clear whose wipe began in this frame.
    pub fn observe(
        &mut self,
        reading: ShownTotals,
        trust: Trust,
        wiped: Option<Clear>,
        now: Millis,
        events: &mut Vec<Event>,
    ) {
        self.reading.update(reading, now);
        self.trust = if self.reading.is_repeated() { self.trust.max(trust) } else { trust };
        self.level.update(reading.level, now);
        self.wipe = wiped.map(|clear| (clear, now)).or(self.wipe.filter(|&(_, at)| now - at <= WIPE_MEMORY));
        self.has_seen_wipe |= wiped.is_some();
        if self.opening_was_misread(reading) {
            *self = Self { reading: self.reading, trust, wipe: self.wipe, ..Self::open(reading, now, events) };
        }
        if !self.agrees(reading) {
            self.disputed_at.get_or_insert(now);
            self.reconcile(reading, now);
        }
        if self.current().shows_score(reading) {
            self.score_agreed_at = now;
            self.is_score_seen = reading.score.is_some();
        }
        let agrees = self.agrees(reading);
        if agrees {
            self.agreed_at = now;
            self.disputed_at = None;
        }
        if self.tail.len() > MAX_TAIL || self.tail.last().is_some_and(|step| self.is_settled(step, agrees, now)) {
            self.commit(events);
        }
        self.follow_level(reading.level, now, events);
    }

    /// Takes up another level rule when the level on screen has long been that rule's, whatever the points say.
    fn follow_level(&mut self, shown: Level, now: Millis, events: &mut Vec<Event>) {
        let expected = self.totals().level;
        let is_exact = self.trust == Trust::Exact;
        // From level 30 the cartridge shows wrong digits.
        let is_other = shown != expected && (is_exact || expected < Level(30) || shown > Level(30));
        self.other_level.update(is_other.then_some(shown), now);
        let is_lasting = self.other_level.has_lasted(if is_exact { Millis(0) } else { STRONG_DOUBT });
        if is_other
            && is_lasting
            && self.tail.is_empty()
            && let Some((event, state)) = self.committed.by_shown_level(shown)
        {
            events.push(event);
            self.committed = state;
        }
    }

    /// Before the first clear, a lasting level or first screen replaces the one first read.
    fn opening_was_misread(&self, reading: ShownTotals) -> bool {
        if self.cleared_at.is_some() || !self.reading.is_repeated() {
            return false;
        }
        let other_level = self.tail.is_empty() && self.agrees(reading) && reading.level != self.totals().level;
        let is_lasting = self.level.has_lasted((self.level.since - self.opened_at).min(STRONG_DOUBT));
        let is_young = self.reading.since - self.opened_at <= DOUBT;
        let is_first_screen = reading.opens().is_some() || (self.tail.is_empty() && self.reading.has_lasted(DOUBT));
        (other_level && is_lasting) || (is_young && is_first_screen && !self.agrees(reading))
    }

    fn is_settled(&self, step: &PendingStep, agrees: bool, now: Millis) -> bool {
        let age = now - step.at;
        match step.evidence {
            Evidence::LinesAndScore => true,
            Evidence::Board => agrees || (self.proven && age >= STRONG_DOUBT),
            Evidence::Drop | Evidence::OtherRules => agrees && self.reading.has_lasted(DOUBT),
            Evidence::OneCounter => agrees,
            Evidence::Capped => agrees && self.reading.has_lasted(WIPE_MEMORY),
            Evidence::Resync => agrees && age >= STRONG_DOUBT,
        }
    }

    /// Commits the tail. At a top-out, fresh drop points are most likely a misread, if the source can misread.
    pub fn close(&mut self, is_top_out: bool, events: &mut Vec<Event>) {
        let is_exact = self.trust == Trust::Exact;
        self.tail.pop_if(|step| is_top_out && !is_exact && step.evidence == Evidence::Drop);
        self.commit(events);
        let reading = self.reading.value;
        let is_steady = self.reading.has_lasted(if self.is_score_seen { STRONG_DOUBT } else { DOUBT });
        if (is_exact || (is_steady && self.trust == Trust::Usual)) && self.committed.shows_lines(reading) {
            self.take_final_score(reading, events);
        }
    }

    /// Makes the score that of the game's last screen. What it has beyond the clears' points is drop points, if it can be.
    pub fn take_final_score(&mut self, reading: ShownTotals, events: &mut Vec<Event>) {
        let before = self.committed;
        if before.shows_score(reading) {
            return;
        }
        let (event, after) = match before.drop_within(reading, 0..=MAX_MISSED_DROP.into()) {
            Some(drop) => before.tallied(&before, None, drop, reading),
            None => {
                let after = before.replaced_by(reading);
                (Event::Resync(after.totals), after)
            }
        };
        events.push(event);
        self.committed = after;
    }

    pub fn shows_lines(&self, reading: ShownTotals) -> bool {
        self.committed.shows_lines(reading)
    }

    fn commit(&mut self, events: &mut Vec<Event>) {
        for step in self.tail.drain(..) {
            if matches!(step.event, Event::Tally(tally) if tally.clear.is_some()) {
                let since_last = self.cleared_at.replace(step.at).map(|at| step.at - at).filter(|&gap| gap > Millis(0));
                self.quickest_clear = self.quickest_clear.min(since_last.unwrap_or(Millis::MAX));
                self.missed_wipes =
                    self.missed_wipes << 1 | u16::from(self.wipe.is_none() && step.evidence != Evidence::Board);
                self.wipe = self.wipe.filter(|&(_, at)| at > step.at);
            }
            events.push(step.event);
            self.committed = step.after;
        }
    }

    /// Tries the explanations of a reading that the totals do not show, best first.
    fn reconcile(&mut self, reading: ShownTotals, now: Millis) {
        let Some((kept, evidence, steps)) = self
            .by_both_counters(reading, now)
            .or_else(|| self.by_board(reading, now))
            .or_else(|| self.by_drop_points(reading, now))
            .or_else(|| self.by_capped_lines(reading, now))
            .or_else(|| self.by_one_counter(reading))
            .or_else(|| self.by_face_value(reading, now))
        else {
            return;
        };
        let score_before = self.totals().score;
        self.tail.truncate(kept);
        self.tail.extend(steps.into_iter().map(|(event, after)| PendingStep { event, after, evidence, at: now }));
        self.is_score_seen &= self.totals().score == score_before;
        let fits_score = self.current().score_fit(reading) == ScoreFit::Off(0);
        self.proven |=
            fits_score && matches!(evidence, Evidence::LinesAndScore | Evidence::Board | Evidence::OneCounter);
    }

    /// The drop points that could have been earned since the score last agreed.
    fn missable_drop(&self, now: Millis) -> u32 {
        (MAX_DROP * (1 + (now - self.score_agreed_at).0 / 700)).min(MAX_MISSED_DROP)
    }

    /// Every state on the tail with the number of steps that lead to it, newest first.
    fn anchors(&self) -> impl Iterator<Item = (usize, ScoreState)> {
        (0..=self.tail.len()).rev().map(|kept| (kept, self.state_after(kept)))
    }

    fn on_top(&self, evidence: Evidence, step: (Event, ScoreState)) -> Option<Explanation> {
        Some((self.tail.len(), evidence, vec![step]))
    }

    fn by_both_counters(&self, reading: ShownTotals, now: Millis) -> Option<Explanation> {
        let is_repeated = self.reading.is_repeated();
        // The piece before may have been tallied between the same two frames.
        let max_drop = if is_repeated { self.missable_drop(now) } else { 0 }.max(2 * MAX_DROP);
        self.anchors().find_map(|(kept, anchor)| {
            if let Some(step) = anchor.by_one_clear(reading, max_drop) {
                return Some((kept, Evidence::LinesAndScore, vec![step]));
            }
            if let Some(steps) = anchor.by_other_rules(reading) {
                return Some((kept, Evidence::OtherRules, steps.into()));
            }
            if let Some(steps) = anchor.by_other_level(reading).filter(|_| is_repeated || !self.proven) {
                return Some((kept, Evidence::LinesAndScore, steps.into()));
            }
            // With one wrong digit, a double's points can pass for two singles' and some drop points.
            let is_one_wipe = self.wipe.is_some_and(|(clear, _)| anchor.cleared(clear).shows_lines(reading));
            if is_repeated
                && !is_one_wipe
                && let Some(steps) = anchor.by_several_clears(reading, max_drop)
            {
                return Some((kept, Evidence::LinesAndScore, steps));
            }
            // Half of all misreads fit some level, so this is only for a game whose points are not known to be usual.
            let is_steady = self.trust == Trust::Exact || self.reading.has_lasted(DOUBT);
            let may_be_fixed = is_steady && (!self.proven || anchor.has_fixed_points());
            Some((kept, Evidence::OtherRules, anchor.by_any_fixed_points(reading).filter(|_| may_be_fixed)?.into()))
        })
    }

    fn by_board(&self, reading: ShownTotals, now: Millis) -> Option<Explanation> {
        let (clear, wiped_at) = self.wipe?;
        let is_counted = self.tail.iter().any(|step| step.at >= wiped_at && step.evidence != Evidence::Drop);
        // A counter that was wrong before the wipe began is no sign that the tally has come.
        if is_counted || self.reading.since < wiped_at {
            return None;
        }
        // No piece is tallied during a wipe, so drop points since it began were misread.
        let kept = self.tail.partition_point(|step| step.at < wiped_at);
        let (before, after) = (self.state_after(kept), self.state_after(kept).cleared(clear));
        let drop = after.drop_within(reading, 0..=MAX_DROP.into());
        // A change that fits neither counter may be the tally misread, but not while the wipe is young.
        let is_tally = drop.is_some() || after.shows_lines(reading) || now - wiped_at >= QUICKEST_PIECE;
        is_tally.then(|| (kept, Evidence::Board, vec![after.tallied(&before, Some(clear), drop.unwrap_or(0), reading)]))
    }

    /// Drop points, gained or taken back. With none, this is a return to an earlier state.
    fn by_drop_points(&self, reading: ShownTotals, now: Millis) -> Option<Explanation> {
        self.anchors().filter(|(_, anchor)| anchor.shows_lines(reading)).find_map(|(kept, anchor)| {
            if anchor.shows_score(reading) {
                return Some((kept, Evidence::Drop, Vec::new()));
            }
            let range = if self.reading.has_lasted(DOUBT) {
                -i64::from(anchor.drops)..=self.missable_drop(now).into()
            } else if self.reading.is_repeated() {
                -i64::from(anchor.drops.min(MAX_DROP))..=MAX_DROP.into()
            } else {
                0..=MAX_DROP.into()
            };
            let drop = anchor.drop_within(reading, range)?;
            Some((kept, Evidence::Drop, vec![anchor.tallied(&anchor, None, drop, reading)]))
        })
    }

    /// Whether a clear with no wipe is suspect. With few frames a second, or no board, it is not.
    fn board_shows_wipes(&self) -> bool {
        self.has_seen_wipe && self.missed_wipes.count_ones() <= 1
    }

    /// The time between the last frame that agreed and the first that did not.
    fn unseen(&self) -> Millis {
        self.disputed_at.map_or(Millis(0), |at| at - self.agreed_at)
    }

    /// At the cap: whether the lines count, although the board showed no such clear.
    fn outweighs_board(&self, now: Millis) -> bool {
        let is_lasting = self.disputed_at.is_some_and(|at| now - at >= CAPPED_DOUBT) && self.reading.has_lasted(DOUBT);
        !self.board_shows_wipes() || self.unseen() >= LOST_FRAMES || is_lasting
    }

    fn by_capped_lines(&self, reading: ShownTotals, now: Millis) -> Option<Explanation> {
        if !self.outweighs_board(now) {
            return None;
        }
        // A step too young to have been a clear of its own was this clear misread.
        let merged = self.tail.last().filter(|step| now - step.at < self.quickest_clear).map(|_| self.tail.len() - 1);
        merged.into_iter().chain([self.tail.len()]).find_map(|kept| {
            let anchor = self.state_after(kept);
            let fits = |clear: &Clear| {
                let after = anchor.cleared(*clear);
                after.shows_lines(reading) && after.score_fit(reading) == ScoreFit::Unknown
            };
            let clear = Clear::ALL.into_iter().find(fits)?;
            let (tally, after) = anchor.cleared(clear).tallied(&anchor, Some(clear), 0, reading);
            // Where a board went unseen for long, these lines may have been several clears.
            let is_guess = self.board_shows_wipes() && now - self.agreed_at > WIPE_MEMORY && clear != Clear::Single;
            Some((kept, Evidence::Capped, vec![(if is_guess { Event::Resync(after.totals) } else { tally }, after)]))
        })
    }

    /// A clear that the score fits while the lines do not, or the other way round.
    fn by_one_counter(&self, reading: ShownTotals) -> Option<Explanation> {
        let current = self.current();
        let by_score = |clear| Some((clear, current.cleared(clear).drop_within(reading, 0..=MAX_DROP.into())?));
        // Lines that rise while the score stands still are misread.
        let by_lines = |clear| {
            (current.cleared(clear).shows_lines(reading) && !current.shows_score(reading)).then_some((clear, 0))
        };
        let wait = if self.board_shows_wipes() { STRONG_DOUBT } else { DOUBT };
        let lines_moved = !current.shows_lines(reading) && self.reading.is_repeated();
        let (clear, drop) = match Clear::ALL.into_iter().find_map(by_score) {
            Some(fit) if lines_moved || self.reading.has_lasted(wait) => fit,
            _ => Clear::ALL.into_iter().find_map(by_lines).filter(|_| self.reading.has_lasted(DOUBT))?,
        };
        self.on_top(Evidence::OneCounter, current.cleared(clear).tallied(&current, Some(clear), drop, reading))
    }

    /// A lasting reading that no clears explain: lost frames, a loaded save state, other rules.
    fn by_face_value(&self, reading: ShownTotals, now: Millis) -> Option<Explanation> {
        if !self.reading.has_lasted(DOUBT) || self.trust == Trust::Doubtful {
            return None;
        }
        let current = self.current();
        let disputed_at = self.disputed_at?;
        let is_capped = reading.lacks_score();
        let gap = current.by_gap(reading, self.missable_drop(now)).filter(|after| {
            // With a capped or wrapped score, only the time that has passed can confirm the lines.
            let rows = u32::from(after.totals.lines.0 - current.totals.lines.0);
            let had_time = rows * QUICKEST_PIECE.0 <= (now - self.agreed_at).0;
            if is_capped {
                had_time && self.outweighs_board(now)
            } else {
                Some(after.totals.score) == reading.score || (had_time && !current.shows_score(reading))
            }
        });

        // The longer the totals were agreed on, the longer a dispute must last to overturn them.
        let agreed_for = self.agreed_at - self.opened_at;
        let is_outweighed = now - disputed_at >= agreed_for.min(STRONG_DOUBT);
        let may_overturn = match (current.shows_score(reading), current.shows_lines(reading)) {
            (true, _) if is_capped => reading.lines < current.totals.lines && now - disputed_at >= CAPPED_DOUBT,
            (true, _) => !self.proven && agreed_for < STRONG_DOUBT,
            // A score that changes with no clear is misread, unless the one that it replaces was never on screen.
            (_, true) => !(self.proven && self.from_start && self.is_score_seen),
            _ => true,
        };
        let is_believed = self.trust == Trust::Exact || (is_outweighed && may_overturn);
        let after = gap.or(is_believed.then(|| current.replaced_by(reading)))?;
        self.on_top(Evidence::Resync, (Event::Resync(after.totals), after))
    }
}

/// How many steps of the tail to keep, and the steps to put after them.
type Explanation = (usize, Evidence, Vec<(Event, ScoreState)>);
