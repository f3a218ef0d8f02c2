//! A Flipull game on the built-in core, in real time. It is recorded from its first deal.

use std::sync::Arc;
use std::time::Instant;

use super::snapshot::Solutions;
use super::status::SceneStatus;
use crate::game::flipull::rng::Machine;
use crate::game::flipull::stages::{StageError, Stages};
use crate::game::flipull::{Console, Course, Frame, Phase, Row, pad_towards};
use crate::game::{GameKind, Millis, Pad, Region};
use crate::library::{Recorder, ReplayWriter};
use crate::source::{Pacer, Player};
use crate::stats::Run;
use crate::timeline::Header;
use crate::view::{Advice, FlipullView};

/// How long the bot leaves a stage's result on screen.
const BOT_PAUSE: Millis = Millis(4000);

/// A pause, or the wait for a press, is recorded only this long.
pub(super) const RECORDED_WAIT: Millis = Millis(10_000);

#[derive(Debug)]
pub(super) struct FlipullGame {
    console: Console,
    pacer: Pacer,
    player: Player,
    header: Header,
    run: Run,
    writer: Option<ReplayWriter>,
    /// The newest frame, with its time counted from the first deal, and when it was made.
    frame: Frame,
    frame_at: Instant,
    first_deal: Option<Millis>,
    /// When the game last ran, as opposed to waiting for a press.
    active_at: Millis,
}

impl FlipullGame {
    pub fn new(
        stages: Arc<Stages>,
        course: Course,
        player: Player,
        header: Header,
        now: Instant,
    ) -> Result<Self, StageError> {
        let console = Console::new(stages, course)?;
        // The RNG runs while the game waits for its first press, as on the console.
        let mut pacer = Pacer::new(Region::Ntsc);
        pacer.start(now);
        let header = Header { game: GameKind::Flipull, region: Region::Ntsc, ..header };
        let frame = console.frame();
        Ok(Self {
            console,
            pacer,
            player,
            header,
            run: Run::of(&[frame]),
            writer: None,
            frame,
            frame_at: now,
            first_deal: None,
            active_at: Millis(0),
        })
    }

    pub fn set_pad(&mut self, pad: Pad) {
        self.pacer.set_pad(pad);
    }

    pub fn is_running(&self) -> bool {
        self.player == Player::Keyboard && self.frame.phase.is_timed() && !self.frame.paused
    }

    pub fn due(&self) -> Option<Instant> {
        self.pacer.due().filter(|_| !self.frame.phase.is_final())
    }

    /// The best line if there is one, else any legal throw. It waits while the solver thinks.
    fn bot_pad(&self, solutions: &Solutions) -> Pad {
        let (frame, position) = (&self.frame, &self.frame.position);
        if let Some(split) = self.run.attempts().last().and_then(|attempt| attempt.result) {
            return if frame.phase == Phase::Cleared && frame.time - split.at > BOT_PAUSE { Pad::A } else { Pad::NONE };
        }
        let row = match solutions.ask(&frame.coming_position()).unwrap_or(Advice::Pending) {
            _ if frame.phase == Phase::Waiting => {
                (self.console.machine().frame() > 30 && fastrand::u8(..20) == 0).then_some(position.row)
            }
            Advice::Pending => None,
            Advice::Best(solution) => solution.rows.first().copied(),
            Advice::Unsolvable => Row::all().rev().find(|&row| position.after(row).is_some()),
        };
        row.map_or(Pad::NONE, |row| pad_towards(frame, row))
    }

    /// Runs the frames that are due, and says whether there were any.
    pub fn advance(
        &mut self,
        now: Instant,
        recorder: Option<&Recorder>,
        solutions: &Solutions,
    ) -> Result<bool, StageError> {
        let mut changed = false;
        while let Some(keys) = self.due().and_then(|_| self.pacer.next_frame(now)) {
            let outcome = self.console.step(if self.player == Player::Bot { self.bot_pad(solutions) } else { keys });
            let frame = self.console.frame();
            if frame.phase == Phase::Dealing && self.first_deal.is_none() {
                self.first_deal = Some(frame.time);
                self.header.date = Some(jiff::Timestamp::now());
                self.writer = recorder.map(|recorder| recorder.begin(&self.header));
            }
            (self.frame, self.frame_at) =
                (Frame { time: frame.time - self.first_deal.unwrap_or(frame.time), ..frame }, now);
            self.run.push(&self.frame);
            if !frame.paused && !frame.phase.awaits_deal() {
                self.active_at = self.frame.time;
            }
            if let Some(writer) = self.writer.as_mut().filter(|_| self.frame.time - self.active_at <= RECORDED_WAIT) {
                writer.push_flipull(&self.frame);
            }
            self.writer.take_if(|_| frame.phase.is_final());
            changed = true;
            outcome?;
        }
        Ok(changed)
    }

    pub fn view(&self, now: Instant) -> FlipullView {
        let clock = self.frame.time + now.saturating_duration_since(self.frame_at).into();
        FlipullView::new(&self.header, &self.run, self.frame, clock)
    }

    pub fn show(&self) -> SceneStatus {
        SceneStatus::Flipull {
            course: self.console.course(),
            player: self.player,
            phase: self.frame.phase,
            paused: self.frame.paused,
            continues: self.console.continues(),
        }
    }

    pub fn machine(&self) -> &Machine {
        self.console.machine()
    }
}
