//! The game itself: the order of a frame, and how pieces come into play.

use super::{
    Active, Bag, Buttons, Card, Cards, Dealer, Deck, Dice, Ending, Field, Frame, Mode, Phase, Piece, Placed, Roll,
    Rules, Speed, Switch, Ticks,
};

/// What the last frame did, beyond what its snapshot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Locked(Placed),
    /// A card's effect has ended, blocked or not.
    Played(Card),
}

/// What the active piece has that nobody sees.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Handling {
    /// Gravity that has not yet made a whole row.
    pub store: u16,
    pub is_soft_lock_armed: bool,
    pub has_floor_kicked: bool,
}

#[derive(Clone, Debug)]
pub struct Console {
    pub(super) rules: Rules,
    pub(super) frame: Frame,
    pub(super) event: Option<Event>,
    dealer: Dealer,
    /// For every draw but the randomizer's.
    pub(super) dice: Dice,
    pub(super) pressed: Buttons,
    /// Frames until left and right repeat.
    pub(super) das: [u8; 2],
    /// The direction pressed last. A release does not change it.
    pub(super) priority: Buttons,
    pub(super) entry_wait: u8,
    pub(super) clear_wait: u8,
    pub(super) handling: Handling,
    pub(super) section_segment_cools: u8,
    /// The cards that X4 has yet to give, the next one first.
    pub(super) wild: [Option<Card>; 2],
    /// Where card 16 is in its pattern.
    pub(super) pattern_row: u8,
}

impl Console {
    pub const READY: Ticks = Ticks(45);
    const LONG_ROLL: Ticks = Ticks(3000);
    const SHORT_ROLL: Ticks = Ticks(1200);

    pub fn new(rules: Rules, mut dealer: Dealer, dice: Dice) -> Self {
        let mut frame = Frame { queue: [(); 3].map(|()| dealer.deal(rules.system)), ..Frame::default() };
        if rules.mode == Mode::Activation {
            frame.cards = Cards { deck: Deck::of_stage(rules.stage), counter: Cards::COOLDOWN, ..Cards::default() };
        }
        let speed = Speed::of(&rules, &frame);
        Self {
            rules,
            frame,
            event: None,
            dealer,
            dice,
            pressed: Buttons::NONE,
            das: [speed.das; 2],
            priority: Buttons::NONE,
            entry_wait: speed.are,
            clear_wait: 0,
            handling: Handling::default(),
            section_segment_cools: 0,
            wild: [None; 2],
            pattern_row: 0,
        }
    }

    pub fn seeded(rules: Rules, seed: u64) -> Self {
        Self::new(rules, Dealer::Bag(Bag::new(Dice::seeded(seed))), Dice::seeded(!seed))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// For setting up a position.
    pub fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frame
    }

    pub fn event(&self) -> Option<Event> {
        self.event
    }

    pub fn speed(&self) -> Speed {
        Speed::of(&self.rules, &self.frame)
    }

    /// Names the part of a script that has run out, if one has.
    pub fn exhausted_supply(&self) -> Option<&'static str> {
        if self.dealer.has_run_out() { Some("pieces") } else { self.dice.has_run_out().then_some("draws") }
    }

    pub fn roll_length(rules: &Rules) -> Ticks {
        let is_short = rules.mode == Mode::Activation && !rules.has(Switch::LongActivation);
        if is_short { Self::SHORT_ROLL } else { Self::LONG_ROLL }
    }

    /// Ends the game as a top-out, on a frame of its own.
    pub fn give_up(&mut self) {
        if self.frame.ending().is_none() {
            self.frame.tick.0 += 1;
            self.frame.phase = Phase::Over(Ending::TopOut);
        }
    }

    /// Runs one frame with `held` down. A game that is over stays as it is.
    pub fn step(&mut self, held: Buttons) {
        self.event = None;
        if self.frame.ending().is_some() {
            return;
        }
        self.frame.tick.0 = self.frame.tick.0.saturating_add(1);
        self.pressed = held.without(std::mem::replace(&mut self.frame.held, held));
        if self.frame.phase == Phase::Ready {
            self.update_das();
            if self.frame.tick >= Self::READY {
                self.frame.phase = Phase::Play;
            }
        } else if let Some(attack) = self.frame.cards.attack {
            self.run_card_frame(attack);
        } else {
            self.run_play_frame();
        }
    }

    fn run_play_frame(&mut self) {
        self.run_clocks();
        let frame = &mut self.frame;
        frame.grading.points = frame.grading.points.saturating_sub(frame.grading.decay(&self.rules));
        if expires(&mut self.clear_wait) {
            frame.field.remove(std::mem::take(&mut frame.clearing));
        }
        if expires(&mut self.entry_wait) {
            self.spawn();
        }
        let frame = &mut self.frame;
        if frame.roll.is_some_and(|roll| roll.left == Ticks(0)) {
            frame.phase = Phase::Over(Ending::Cleared);
        }
        if frame.ending().is_some() {
            return;
        }
        let has_cooled = frame.cards.counter <= 0 || !self.rules.has(Switch::LongActivation);
        if self.rules.mode == Mode::Activation && has_cooled && frame.cards.deck.size() == 0 {
            self.start_roll();
        }
        self.update_das();
        if let Some(active) = self.frame.active {
            self.control(active);
        }
    }

    fn run_clocks(&mut self) {
        let frame = &mut self.frame;
        if let Some(roll) = &mut frame.roll {
            roll.left = roll.left.since(Ticks(1));
        } else if frame.clock > Ticks(0) || frame.active.is_some() {
            frame.clock.0 = frame.clock.0.saturating_add(1);
            match self.rules.mode {
                Mode::Heaven if frame.level.counts_for_cools() => frame.grading.segment_clock.0 += 1,
                Mode::Activation => frame.cards.speed_clock = (frame.cards.speed_clock + 1).min(Cards::MAX_SPEED_CLOCK),
                _ => {}
            }
        }
    }

    pub(super) fn start_roll(&mut self) {
        self.frame.roll.get_or_insert(Roll { left: Self::roll_length(&self.rules), points: 0 });
    }

    fn take_next(&mut self) -> Piece {
        let [first, second, third] = self.frame.queue;
        self.frame.queue = [second, third, self.dealer.deal(self.rules.system)];
        first
    }

    /// Puts `piece` in the hold slot, and returns the piece that takes its place.
    fn swap(&mut self, piece: Piece) -> Piece {
        self.frame.is_hold_used = true;
        self.frame.hold.replace(piece).unwrap_or_else(|| self.take_next())
    }

    fn spawn(&mut self) {
        self.frame.is_hold_used = false;
        let next = self.take_next();
        let piece = if self.frame.held.any(Buttons::HOLD) { self.swap(next) } else { next };
        let is_big = std::mem::take(&mut self.frame.cards.standby.big) || self.rules.conditions.big_block;
        self.bring_in(Placed::spawn(piece, is_big), self.rules.reverse);
        self.pressed = self.pressed.without(Buttons::TURNS);
        let frame = &mut self.frame;
        let gains = self.rules.mode != Mode::Activation && frame.active.is_some() && frame.clock > Ticks(0);
        if gains && frame.level < frame.level.stop() {
            frame.level.0 += 1;
        }
    }

    pub(super) fn hold(&mut self, active: Active) {
        let standby = &mut self.frame.cards.standby;
        standby.endless += u8::from(active.budget.is_none());
        standby.instant += u8::from(active.allowance == 0);
        let piece = self.swap(active.placed.piece);
        // The game forgets rotation reverse here.
        self.bring_in(Placed::spawn(piece, active.placed.is_big), false);
    }

    /// Makes a piece active, turned by the buttons held (IRS), or tops out.
    fn bring_in(&mut self, upright: Placed, reverse: bool) {
        let turn = self.turns(self.frame.held, reverse).next().unwrap_or(0);
        let lock = self.speed().lock;
        let frame = &mut self.frame;
        let allowance = if spend(&mut frame.cards.standby.instant) { 0 } else { lock };
        let budget = (!spend(&mut frame.cards.standby.endless)).then_some(Active::RESETS * u16::from(allowance));
        let placed = entering(&frame.field, upright, turn);
        frame.active = placed.map(|placed| Active { placed, allowance, timer: allowance, budget });
        self.handling = Handling::default();
        if placed.is_none() {
            frame.phase = Phase::Over(Ending::TopOut);
        }
    }

    /// The quarter turns clockwise that `buttons` ask for, in the order in which they are tried.
    pub(super) fn turns(&self, buttons: Buttons, reverse: bool) -> impl Iterator<Item = u8> + use<> {
        let buttons = if self.rules.mode == Mode::Activation { buttons.without(Buttons::FLIP) } else { buttons };
        let (left, right) = if reverse { (1, 3) } else { (3, 1) };
        let turns = [(Buttons::CCW, left), (Buttons::CW, right), (Buttons::FLIP, 2)];
        turns.into_iter().filter(move |&(button, _)| buttons.any(button)).map(|(_, by)| by)
    }
}

/// A new piece gets no kicks: it comes in turned, or upright, or not at all.
pub(super) fn entering(field: &Field, upright: Placed, turn: u8) -> Option<Placed> {
    [upright.turned(turn), upright].into_iter().find(|&placed| field.fits(placed))
}

/// Takes one from `count`, if it has any.
fn spend(count: &mut u8) -> bool {
    std::mem::replace(count, count.saturating_sub(1)) > 0
}

/// Counts a wait down. True only in the frame in which it reaches 0.
fn expires(wait: &mut u8) -> bool {
    spend(wait) && *wait == 0
}
