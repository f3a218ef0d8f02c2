//! Runs NES Tetris in real time, at the console's own frame rate.

use std::time::Instant;

use super::pacer::Pacer;
use super::{Control, Core, Emit};
use crate::eval::Bot;
use crate::game::Pad;
use crate::game::flipull::stages::StageError;
use crate::game::tetris::{Console, Frame, Rules, Scenario, Setup};
use crate::session::{AnyFrame, Input};
use crate::timeline::{Header, Origin, Recording};

/// The period of the console's random numbers.
const RNG_PERIOD: u16 = 32_767;

fn random_setup() -> Setup {
    Setup::after_menus(fastrand::u16(..RNG_PERIOD))
}

pub struct TetrisCore {
    header: Header,
    console: Console,
    bot: Option<Bot>,
    pacer: Pacer,
    /// The press that started the game, which must not pause it too.
    ignored: Pad,
    last_sent: Frame,
}

impl TetrisCore {
    pub fn new(header: Header, rules: Rules) -> Self {
        let console = Console::new(header.region, rules, random_setup());
        Self::on(header, console)
    }

    pub fn from_scenario(header: Header, scenario: &Scenario) -> Self {
        Self::on(Header { region: scenario.region, ..header }, Console::from_scenario(scenario, random_setup()))
    }

    fn on(header: Header, console: Console) -> Self {
        Self {
            last_sent: console.frame(),
            bot: (header.source == Origin::Bot).then(|| Bot::for_game(&console)),
            pacer: Pacer::new(header.region),
            ignored: Pad::START,
            header: Header { rules: Some(console.rules()), ..header },
            console,
        }
    }

    fn start(&mut self, now: Instant, emit: Emit) {
        if !self.pacer.is_started() {
            self.pacer.start(now);
            emit(Input::Begin(Box::new(self.header.clone()), AnyFrame::Tetris(self.last_sent)));
        }
    }
}

impl Core for TetrisCore {
    fn opening(&self) -> (Header, AnyFrame) {
        (self.header.clone(), AnyFrame::Tetris(self.last_sent))
    }

    fn due(&self) -> Option<Instant> {
        self.pacer.due().filter(|_| !self.console.is_finished())
    }

    /// Only the frames that show something new are sent.
    fn advance(&mut self, now: Instant, emit: Emit) -> Result<(), StageError> {
        if self.bot.is_some() {
            self.start(now, emit);
        }
        while let Some(keys) = self.due().and_then(|_| self.pacer.next_frame(now)) {
            self.ignored = self.ignored & keys;
            let pad = self.bot.as_mut().map_or(keys.without(self.ignored), |bot| bot.pad(&self.console));
            self.console.step(pad);
            let frame = self.console.frame();
            if Recording::is_worth_keeping(&self.last_sent, &frame) {
                self.last_sent = frame;
                emit(Input::Frame(AnyFrame::Tetris(frame)));
            }
            if self.console.is_finished() {
                emit(Input::End);
            }
        }
        Ok(())
    }

    /// Any button starts a waiting game.
    fn control(&mut self, control: Control, now: Instant, emit: Emit) {
        match control {
            Control::Pad(pad) => {
                if pad != Pad::NONE {
                    self.start(now, emit);
                }
                self.pacer.set_pad(pad);
            }
            Control::Resume => self.start(now, emit),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::game::Region;

    fn started(region: Region) -> (TetrisCore, Instant) {
        let (mut game, now) =
            (TetrisCore::new(Header { region, ..Header::default() }, Rules::default()), Instant::now());
        game.start(now, &mut drop);
        (game, now)
    }

    #[test]
    fn the_game_keeps_the_consoles_rate_however_often_it_is_polled() {
        for (region, frames) in [(Region::Ntsc, 1201), (Region::Pal, 1000)] {
            let (mut game, start) = started(region);
            (1..=200).for_each(|poll| game.advance(start + Duration::from_millis(100) * poll, &mut drop).unwrap());
            assert_eq!(game.console.frames(), frames);
        }
    }

    #[test]
    fn a_suspend_does_not_fast_forward_the_game() {
        let (mut game, start) = started(Region::Ntsc);
        game.advance(start + Duration::from_secs(60), &mut drop).unwrap();
        assert_eq!(game.console.frames(), 1);
    }

    #[test]
    fn taps_shorter_than_a_frame_still_move_the_piece() {
        let (mut game, start) = started(Region::Ntsc);
        [Pad::LEFT, Pad::NONE, Pad::LEFT, Pad::NONE]
            .into_iter()
            .for_each(|pad| game.control(Control::Pad(pad), start, &mut drop));
        game.advance(start + Duration::from_millis(100), &mut drop).unwrap();
        assert_eq!(game.console.piece().x, 3);
    }
}
