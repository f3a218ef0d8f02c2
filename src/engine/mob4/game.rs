//! A game of MoB4 on the built-in core, in real time. Its result goes to the player's file.

use std::time::Instant;

use super::{Mob4Choice, Mob4Player, Mob4Session, Mob4State};
use crate::game::Millis;
use crate::game::mob4::bot::Bot;
use crate::game::mob4::{Buttons, Console, Outcome, Phase, Table, Ticks};
use crate::library::Recorder;
use crate::library::players::{Change, Closed, Players};
use crate::source::{Pacer, demo};
use crate::timeline::{Header, Origin, clean_name};
use crate::view::Mob4View;

#[derive(Debug)]
pub(in crate::engine) struct Mob4Game {
    pub order: Mob4Choice,
    console: Console,
    bot: Option<Bot>,
    pacer: Pacer<Buttons>,
    session: Mob4Session,
    is_confirming: bool,
    /// The frames by which Enter has hurried the curtain.
    hurried: Ticks,
}

impl Mob4Game {
    pub fn new(
        order: Mob4Choice,
        recorder: Option<&Recorder>,
        players: &Players,
        now: Instant,
    ) -> Result<Self, Closed> {
        let save = players.save();
        save.check(order.file(), &order.rules, order.opens_all)?;
        let (player, source) = match &order.entrant {
            Mob4Player::File(name) => (name.clone(), Origin::Keyboard),
            Mob4Player::Guest(name) if clean_name(name).is_empty() => (Table::NAMELESS.to_owned(), Origin::Keyboard),
            Mob4Player::Guest(name) => (clean_name(name), Origin::Keyboard),
            Mob4Player::Bot => (demo::BOT_NAME.to_owned(), Origin::Bot),
        };
        let setup = save.setup(&player, order.file().is_some(), order.rules);
        let console = Console::seeded(setup.rules, fastrand::u64(..));
        let mut game = Self {
            session: Mob4Session::new(Header { player, source, ..Header::default() }, setup, console.frame(), now),
            console,
            bot: (order.entrant == Mob4Player::Bot).then(Bot::default),
            order,
            pacer: Pacer::at_sixty(),
            is_confirming: false,
            hurried: Ticks(0),
        };
        if game.bot.is_some() {
            game.start(recorder, now);
        }
        Ok(game)
    }

    pub fn state(&self) -> Mob4State {
        match () {
            _ if !self.pacer.is_started() => Mob4State::Waiting,
            _ if self.session.is_over() => Mob4State::Over,
            _ if self.session.is_paused => Mob4State::Paused,
            _ => Mob4State::Running,
        }
    }

    fn start(&mut self, recorder: Option<&Recorder>, now: Instant) {
        if !self.pacer.is_started() {
            self.pacer.start(now);
            self.session.begin(recorder);
        }
    }

    /// Any button starts a waiting game.
    pub fn set_buttons(&mut self, held: Buttons, recorder: Option<&Recorder>, now: Instant) {
        if held != Buttons::NONE {
            self.start(recorder, now);
        }
        self.pacer.set_pad(held);
    }

    pub fn confirm(&mut self, is_held: bool, recorder: Option<&Recorder>, players: &Players, now: Instant) {
        if std::mem::replace(&mut self.is_confirming, is_held) || !is_held {
            return;
        }
        if self.view(now).is_post_game()
            && let Ok(next) = Self::new(self.order.clone(), recorder, players, now)
        {
            *self = next;
        }
        self.start(recorder, now);
        self.session.is_paused = false;
    }

    /// The game has no pause while it gets ready, or during a card.
    pub fn toggle_pause(&mut self) {
        let frame = self.console.frame();
        if self.session.is_paused || (frame.phase == Phase::Play && frame.cards.attack.is_none()) {
            self.session.is_paused = !self.session.is_paused;
        }
    }

    /// Pauses wherever the game is, for a player who looks away.
    pub fn pause(&mut self) {
        self.session.is_paused |= self.state() == Mob4State::Running && self.bot.is_none();
    }

    pub fn give_up(&mut self, players: &mut Players, now: Instant) {
        if matches!(self.state(), Mob4State::Running | Mob4State::Paused) {
            self.console.give_up();
            self.session.is_paused = false;
            self.show_frame(players, now);
        }
    }

    fn show_frame(&mut self, players: &mut Players, now: Instant) {
        let (rules, frame) = (self.console.rules(), self.console.frame());
        self.session.push(frame, now);
        if frame.ending().is_none() {
            return;
        }
        if self.bot.is_none() {
            let (player, has_file) = (self.session.header().player.clone(), self.order.file().is_some());
            let awards = players.change(Change::Finish { player, has_file, outcome: Outcome::of(rules, frame) });
            self.session.edit_header(|header| header.mob4.iter_mut().for_each(|setup| setup.awards = awards));
        }
        self.session.finish(players);
    }

    pub fn due(&self, now: Instant) -> Option<Instant> {
        self.pacer.due().filter(|_| !self.session.is_over() || !self.view(now).is_post_game())
    }

    /// Runs the frames that are due, and says whether there were any.
    pub fn advance(&mut self, players: &mut Players, now: Instant) -> bool {
        let mut changed = false;
        while let Some(keys) = self.due(now).and_then(|_| self.pacer.next_frame(now)) {
            match self.state() {
                Mob4State::Running => {
                    let held = self.bot.as_mut().map_or(keys, |bot| bot.buttons(&self.console));
                    self.console.step(held);
                    self.show_frame(players, now);
                    changed = true;
                }
                Mob4State::Over => self.hurried.0 += u32::from(self.is_confirming),
                Mob4State::Waiting | Mob4State::Paused => {}
            }
        }
        changed
    }

    pub fn view(&self, now: Instant) -> Mob4View {
        let view = self.session.view(now);
        match self.state() {
            Mob4State::Waiting => Mob4View { now: Millis(0), is_waiting: true, ..view },
            _ => Mob4View { now: view.now + self.hurried.millis(), ..view },
        }
    }
}
