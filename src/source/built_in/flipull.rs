//! Runs Flipull in real time. The game begins with its first deal.

use std::sync::Arc;
use std::time::Instant;

use super::pacer::Pacer;
use super::{Control, Core, Emit};
use crate::game::flipull::stages::StageError;
use crate::game::flipull::{Console, Frame, Options, Phase, Problem, Row, pad_towards};
use crate::game::{GameKind, Millis, Pad, Region};
use crate::jobs::Analyses;
use crate::session::{AnyFrame, Input};
use crate::timeline::{Header, Origin};
use crate::view::Advice;

/// How long the bot leaves a stage's result on screen.
const BOT_PAUSE: Millis = Millis(4000);

pub struct FlipullCore {
    header: Header,
    console: Console,
    pacer: Pacer,
    /// The bot's lines.
    solutions: Arc<Analyses<(Problem, Options), Advice>>,
    /// By the console's clock, which runs from before the game.
    first_deal: Option<Millis>,
    cleared_at: Option<Millis>,
}

impl FlipullCore {
    pub fn new(
        header: Header,
        console: Console,
        solutions: Arc<Analyses<(Problem, Options), Advice>>,
        now: Instant,
    ) -> Self {
        // The RNG runs while the game waits for its first press, as on the console.
        let mut pacer = Pacer::new(Region::Ntsc);
        pacer.start(now);
        let header = Header { game: GameKind::Flipull, region: Region::Ntsc, ..header };
        Self { header, console, pacer, solutions, first_deal: None, cleared_at: None }
    }

    /// The best line if there is one, else any legal throw. It waits while the solver thinks.
    fn bot_pad(&mut self) -> Pad {
        let frame = self.console.frame();
        let position = &frame.position;
        if frame.phase == Phase::Cleared {
            let cleared_at = *self.cleared_at.get_or_insert(frame.time);
            return if frame.time - cleared_at > BOT_PAUSE { Pad::A } else { Pad::NONE };
        }
        self.cleared_at = None;
        let row = match self.solutions.ask(&(frame.coming_position(), Options::default())).unwrap_or(Advice::Pending) {
            _ if frame.phase == Phase::Failed => None,
            _ if frame.phase == Phase::Waiting => {
                (self.console.machine().frame() > 30 && fastrand::u8(..20) == 0).then_some(position.row)
            }
            Advice::Pending => None,
            Advice::Best(solution) => solution.rows.first().copied(),
            Advice::Unsolvable => Row::all().rev().find(|&row| position.after(row).is_some()),
        };
        row.map_or(Pad::NONE, |row| pad_towards(&frame, row))
    }

    /// The console's frame, with its time counted from the first deal.
    fn frame(&self) -> AnyFrame {
        let frame = self.console.frame();
        AnyFrame::Flipull(Box::new(Frame { time: frame.time - self.first_deal.unwrap_or(frame.time), ..frame }))
    }
}

impl Core for FlipullCore {
    fn opening(&self) -> (Header, AnyFrame) {
        (self.header.clone(), self.frame())
    }

    fn due(&self) -> Option<Instant> {
        self.pacer.due().filter(|_| !self.console.frame().phase.is_final())
    }

    fn advance(&mut self, now: Instant, emit: Emit) -> Result<(), StageError> {
        while let Some(keys) = self.due().and_then(|_| self.pacer.next_frame(now)) {
            let pad = if self.header.source == Origin::Bot { self.bot_pad() } else { keys };
            let outcome = self.console.step(pad);
            let Frame { phase, time, .. } = self.console.frame();
            if self.first_deal.is_some() {
                emit(Input::Frame(self.frame()));
            } else if phase == Phase::Dealing {
                self.first_deal = Some(time);
                emit(Input::Begin(Box::new(self.header.clone()), self.frame()));
            } else {
                emit(Input::Idle(Box::new(self.header.clone()), self.frame()));
            }
            outcome?;
        }
        Ok(())
    }

    fn control(&mut self, control: Control, _: Instant, _: Emit) {
        if let Control::Pad(pad) = control {
            self.pacer.set_pad(pad);
        }
    }

    fn flipull_console(&self) -> Option<&Console> {
        Some(&self.console)
    }
}
