//! Runs the built-in core in real time, at the console's own frame rate.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::game::tetris::bot::Bot;
use crate::game::tetris::{Console, Frame, Rules, Setup};
use crate::game::{Pad, Region};
use crate::timeline::Recording;

/// After a longer hold-up, such as a suspend, the game goes on from where it was.
const MAX_CATCH_UP: Duration = Duration::from_millis(200);
/// Keys come in a batch after the window has been held up, and none may be lost.
const MAX_QUEUED_PADS: usize = 64;
/// The period of the console's random numbers.
const RNG_PERIOD: u16 = 32_767;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Keyboard,
    Bot,
}

#[derive(Debug)]
pub struct LocalGame {
    console: Console,
    bot: Option<Bot>,
    /// When frame 0 was, by the console's clock. None until the player starts.
    epoch: Option<Instant>,
    held: Pad,
    /// Changes of the pad that no frame has seen yet.
    changes: VecDeque<Pad>,
    /// The press that started the game, which must not pause it too.
    ignored: Pad,
    last_sent: Frame,
}

impl LocalGame {
    pub fn new(region: Region, rules: Rules, player: Player) -> Self {
        let console = Console::new(region, rules, Setup::after_menus(fastrand::u16(..RNG_PERIOD)));
        Self {
            last_sent: console.frame(),
            console,
            bot: (player == Player::Bot).then(Bot::default),
            epoch: None,
            held: Pad::NONE,
            changes: VecDeque::new(),
            ignored: Pad::NONE,
        }
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn player(&self) -> Player {
        if self.bot.is_some() { Player::Bot } else { Player::Keyboard }
    }

    pub fn is_started(&self) -> bool {
        self.epoch.is_some()
    }

    pub fn start(&mut self, now: Instant) {
        self.epoch = Some(now);
        self.ignored = Pad::START;
    }

    pub fn set_pad(&mut self, pad: Pad) {
        if self.changes.len() == MAX_QUEUED_PADS {
            self.changes.pop_back();
        }
        self.changes.push_back(pad);
    }

    /// Takes in changes until a button would change twice, so that no quick tap is lost.
    fn next_pad(&mut self) -> Pad {
        let before = self.held;
        while let Some(pad) = self.changes.pop_front_if(|pad| (pad.0 ^ self.held.0) & (self.held.0 ^ before.0) == 0) {
            self.held = pad;
        }
        self.ignored = self.ignored & self.held;
        self.held.without(self.ignored)
    }

    /// When the next frame is due.
    pub fn due(&self) -> Option<Instant> {
        let epoch = self.epoch.filter(|_| !self.console.is_finished())?;
        Some(epoch + self.console.region().duration_of(self.console.frames().saturating_add(1)))
    }

    /// Runs the frames that are due, and hands on those that show something new.
    pub fn advance(&mut self, now: Instant, mut send: impl FnMut(&Frame)) {
        if let Some(late) = self.due().map(|due| now.saturating_duration_since(due)).filter(|&late| late > MAX_CATCH_UP)
        {
            self.epoch = self.epoch.map(|epoch| epoch + late);
        }
        while self.due().is_some_and(|due| due <= now) {
            let keys = self.next_pad();
            let pad = self.bot.as_mut().map_or(keys, |bot| bot.pad(&self.console));
            self.console.step(pad);
            let frame = self.console.frame();
            if Recording::is_news(&self.last_sent, &frame) {
                self.last_sent = frame;
                send(&frame);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn started(region: Region) -> (LocalGame, Instant) {
        let (mut game, now) = (LocalGame::new(region, Rules::default(), Player::Keyboard), Instant::now());
        game.start(now);
        (game, now)
    }

    #[test]
    fn the_game_keeps_the_consoles_rate_however_often_it_is_polled() {
        for (region, frames) in [(Region::Ntsc, 1201), (Region::Pal, 1000)] {
            let (mut game, start) = started(region);
            (1..=200).for_each(|poll| game.advance(start + Duration::from_millis(100) * poll, |_| {}));
            assert_eq!(game.console().frames(), frames);
        }
    }

    #[test]
    fn a_suspend_does_not_fast_forward_the_game() {
        let (mut game, start) = started(Region::Ntsc);
        game.advance(start + Duration::from_secs(60), |_| {});
        assert_eq!(game.console().frames(), 1);
    }

    #[test]
    fn taps_shorter_than_a_frame_still_move_the_piece() {
        let (mut game, start) = started(Region::Ntsc);
        [Pad::LEFT, Pad::NONE, Pad::LEFT, Pad::NONE].into_iter().for_each(|pad| game.set_pad(pad));
        game.advance(start + Duration::from_millis(100), |_| {});
        assert_eq!(game.console().piece().x, 3);
    }
}
