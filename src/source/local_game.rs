//! Runs NES Tetris in real time, at the console's own frame rate.

use std::time::Instant;

use super::Pacer;
use crate::game::tetris::bot::Bot;
use crate::game::tetris::{Console, Frame, Rules, Setup};
use crate::game::{Pad, Region};
use crate::timeline::Recording;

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
    pacer: Pacer,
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
            pacer: Pacer::new(region),
            ignored: Pad::START,
        }
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    pub fn player(&self) -> Player {
        if self.bot.is_some() { Player::Bot } else { Player::Keyboard }
    }

    pub fn is_started(&self) -> bool {
        self.pacer.is_started()
    }

    pub fn start(&mut self, now: Instant) {
        self.pacer.start(now);
    }

    pub fn set_pad(&mut self, pad: Pad) {
        self.pacer.set_pad(pad);
    }

    /// When the next frame is due.
    pub fn due(&self) -> Option<Instant> {
        self.pacer.due().filter(|_| !self.console.is_finished())
    }

    /// Runs the frames that are due, and hands on those that show something new.
    pub fn advance(&mut self, now: Instant, mut send: impl FnMut(&Frame)) {
        while let Some(keys) = self.due().and_then(|_| self.pacer.next_frame(now)) {
            self.ignored = self.ignored & keys;
            let pad = self.bot.as_mut().map_or(keys.without(self.ignored), |bot| bot.pad(&self.console));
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
    use std::time::Duration;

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
