//! Runs MoB4 in real time.

use std::time::Instant;

use super::pacer::Pacer;
use super::{Control, Core, Emit};
use crate::game::flipull::stages::StageError;
use crate::game::mob4::bot::Bot;
use crate::game::mob4::{Buttons, Console, Phase};
use crate::session::{AnyFrame, Input};
use crate::timeline::{Header, Origin};

pub struct Mob4Core {
    header: Header,
    console: Console,
    bot: Option<Bot>,
    pacer: Pacer<Buttons>,
    is_paused: bool,
}

impl Mob4Core {
    pub fn new(header: Header) -> Self {
        Self {
            console: Console::seeded(header.mob4_rules(), fastrand::u64(..)),
            bot: (header.source == Origin::Bot).then(Bot::default),
            header,
            pacer: Pacer::at_sixty(),
            is_paused: false,
        }
    }

    fn frame(&self) -> AnyFrame {
        AnyFrame::Mob4(Box::new(*self.console.frame()))
    }

    fn start(&mut self, now: Instant, emit: Emit) {
        if !self.pacer.is_started() {
            self.pacer.start(now);
            emit(Input::Begin(Box::new(self.header.clone()), self.frame()));
        }
    }

    fn set_paused(&mut self, is_paused: bool, emit: Emit) {
        if self.due().is_some() && self.is_paused != is_paused {
            self.is_paused = is_paused;
            emit(Input::SetPaused(is_paused));
        }
    }
}

impl Core for Mob4Core {
    fn opening(&self) -> (Header, AnyFrame) {
        (self.header.clone(), self.frame())
    }

    fn due(&self) -> Option<Instant> {
        self.pacer.due().filter(|_| self.console.frame().ending().is_none())
    }

    fn advance(&mut self, now: Instant, emit: Emit) -> Result<(), StageError> {
        if self.bot.is_some() {
            self.start(now, emit);
        }
        while let Some(keys) = self.due().and_then(|_| self.pacer.next_frame(now)) {
            if !self.is_paused {
                let held = self.bot.as_mut().map_or(keys, |bot| bot.buttons(&self.console));
                self.console.step(held);
                emit(Input::Frame(self.frame()));
            }
        }
        Ok(())
    }

    fn control(&mut self, control: Control, now: Instant, emit: Emit) {
        match control {
            // Any button starts a waiting game.
            Control::Buttons(held) => {
                if held != Buttons::NONE {
                    self.start(now, emit);
                }
                self.pacer.set_pad(held);
            }
            Control::Resume => {
                self.start(now, emit);
                self.set_paused(false, emit);
            }
            // The game has no pause while it gets ready, or during a card.
            Control::TogglePause => {
                let frame = self.console.frame();
                self.set_paused(!self.is_paused && frame.phase == Phase::Play && frame.cards.attack.is_none(), emit);
            }
            Control::Pause if self.bot.is_none() => self.set_paused(true, emit),
            Control::GiveUp if self.due().is_some() => {
                self.console.give_up();
                emit(Input::Frame(self.frame()));
            }
            Control::Pause | Control::GiveUp | Control::Pad(_) => {}
        }
    }
}
