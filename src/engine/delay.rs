//! Holds a source's frames back, and lets them out on the game's own clock, which smooths bursts.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::game::Millis;

/// Five minutes at 60 frames a second. Past it, the oldest go out early.
const MAX_HELD: usize = 18_000;
/// How long a game waits for the others to start, before it goes on by itself.
const ALIGN_WAIT: Duration = Duration::from_secs(8);
/// A sender's clock may run slow by one part in this many, and the delay still holds.
const DRIFT: u32 = 50;

/// What is held of one game.
#[derive(Debug)]
struct HeldGame<T> {
    items: VecDeque<(Millis, T)>,
    /// The newest game time, and when it would have arrived with no lag.
    newest: (Millis, Instant),
    /// On top of the delay, to start level with others. None while it waits for them.
    hold: Option<Duration>,
    began: Instant,
}

#[derive(Debug)]
pub(super) struct Delay<T> {
    pub length: Millis,
    games: VecDeque<HeldGame<T>>,
}

impl<T> Delay<T> {
    pub fn new() -> Self {
        Self { length: Millis(0), games: VecDeque::new() }
    }

    /// Opens a game, at time 0. One that `waits` stays in until [`align`] lets it out.
    pub fn begin(&mut self, item: T, waits: bool, now: Instant) {
        self.games.iter_mut().for_each(|game| game.hold = game.hold.or(Some(Duration::ZERO)));
        let (items, hold) = ([(Millis(0), item)].into(), (!waits).then_some(Duration::ZERO));
        self.games.push_back(HeldGame { items, newest: (Millis(0), now), hold, began: now });
    }

    /// An item with no time goes out straight after the one before.
    pub fn push(&mut self, item: T, time: Option<Millis>, now: Instant) {
        let Some(game) = self.games.back_mut() else { return self.begin(item, false, now) };
        if let Some(time) = time.filter(|&time| time > game.newest.0) {
            let step = Duration::from(time - game.newest.0);
            let expected = game.newest.1 + step;
            let has_run_dry = now > expected + Duration::from(self.length) + game.hold.unwrap_or(ALIGN_WAIT);
            game.newest = (time, if has_run_dry { now } else { now.min(expected + step / DRIFT) });
        }
        game.items.push_back((game.newest.0, item));
    }

    /// When the oldest item goes out. That may be long past.
    pub fn due(&self) -> Option<Instant> {
        let game = self.games.iter().find(|game| !game.items.is_empty())?;
        let (time, _) = game.items.front()?;
        let newest = game.newest.1 + Duration::from(self.length) + game.hold?;
        Some(newest.checked_sub((game.newest.0 - *time).into()).unwrap_or(game.began))
    }

    pub fn pop(&mut self, now: Instant) -> Option<T> {
        let is_full = self.games.iter().map(|game| game.items.len()).sum::<usize>() > MAX_HELD;
        if is_full || self.due()? <= now { self.pop_early() } else { None }
    }

    pub fn pop_early(&mut self) -> Option<T> {
        while self.games.len() > 1 && self.games.pop_front_if(|game| game.items.is_empty()).is_some() {}
        Some(self.games.front_mut()?.items.pop_front()?.1)
    }

    pub fn is_waiting(&self) -> bool {
        self.games.back().is_some_and(|game| game.hold.is_none())
    }
}

/// Lets the waiting games of `group` out together once all have begun, unless more are to come.
pub(super) fn align<T>(group: &mut [&mut Delay<T>], is_whole: bool, now: Instant) {
    let opening = |delay: &Delay<T>| Some(delay.games.back()?.began + Duration::from(delay.length));
    let is_complete = is_whole && group.iter().all(|delay| delay.is_waiting());
    let start = group.iter().filter_map(|delay| opening(delay)).max();
    for delay in group.iter_mut().filter(|delay| delay.is_waiting()) {
        let (Some(own), Some(start), Some(game)) = (opening(delay), start, delay.games.back_mut()) else { continue };
        if is_complete {
            game.hold = Some(start - own);
        } else if now > game.began + ALIGN_WAIT {
            game.hold = Some(Duration::ZERO);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drain(delay: &mut Delay<u32>, now: Instant) -> Vec<u32> {
        std::iter::from_fn(|| delay.pop(now)).collect()
    }

    fn clock() -> impl Fn(u64) -> Instant {
        let start = Instant::now();
        move |millis| start + Duration::from_millis(millis)
    }

    #[test]
    fn with_no_delay_everything_goes_out_as_it_comes() {
        let (mut delay, at) = (Delay::new(), clock());
        delay.begin(0, false, at(0));
        [(100, 500), (9000, 501)].into_iter().for_each(|(time, now)| delay.push(time, Some(Millis(time)), at(now)));
        assert_eq!(drain(&mut delay, at(501)), [0, 100, 9000]);
    }

    #[test]
    fn a_burst_goes_out_on_the_games_clock() {
        let (mut delay, at) = (Delay { length: Millis(1000), ..Delay::new() }, clock());
        delay.begin(0, false, at(0));
        [200, 400, 600].into_iter().for_each(|time| delay.push(time, Some(Millis(time)), at(600)));
        let out = [999, 1050, 1250, 1450, 1650].map(|now| drain(&mut delay, at(now)));
        assert_eq!(out, [vec![], vec![0], vec![200], vec![400], vec![600]]);
    }

    #[test]
    fn aligned_games_start_together_and_a_lone_one_goes_on() {
        let (mut early, mut late, at) = (Delay::new(), Delay { length: Millis(500), ..Delay::new() }, clock());
        early.begin(0, true, at(0));
        early.push(1000, Some(Millis(1000)), at(1000));
        align(&mut [&mut early, &mut late], true, at(1000));
        assert_eq!(early.due(), None);
        late.begin(0, true, at(2000));
        align(&mut [&mut early, &mut late], true, at(2000));
        assert_eq!([early.due(), late.due()], [Some(at(2500)); 2]);
        assert_eq!([3499, 3500].map(|now| drain(&mut early, at(now))), [[0], [1000]]);

        early.begin(7, true, at(10_000));
        align(&mut [&mut early, &mut late], true, at(18_001));
        assert_eq!(drain(&mut early, at(18_001)), [7]);
    }
}
