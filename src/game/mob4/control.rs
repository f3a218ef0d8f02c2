//! One frame of the active piece: gravity, drops, turns and shifts.

use std::ops::ControlFlow;

use super::{Active, Buttons, Console, Mode, Placed, Speed, Switch, System, kicks};

/// Each direction's button and its step. The order is that of `Console::das`.
const SIDES: [(Buttons, i8); 2] = [(Buttons::LEFT, -1), (Buttons::RIGHT, 1)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum TurnKind {
    Plain,
    /// It has moved sideways too, so the piece does not shift in this frame.
    DasKicked,
}

impl Active {
    /// A turn or a shift refills the lock timer, as far as the budget lasts.
    fn move_to(&mut self, placed: Placed) {
        let wanted = u16::from(self.allowance.saturating_sub(self.timer));
        let given = self.budget.map_or(wanted, |budget| budget.min(wanted));
        *self = Self { placed, timer: self.timer + given as u8, budget: self.budget.map(|left| left - given), ..*self };
    }
}

impl Console {
    pub(super) fn update_das(&mut self) {
        if let Some(&(button, _)) = SIDES.iter().find(|&&(button, _)| self.pressed.any(button)) {
            self.priority = button;
        }
        let delay = self.speed().das;
        for (counter, (button, _)) in self.das.iter_mut().zip(SIDES) {
            *counter = if self.frame.held.any(button) { counter.saturating_sub(1) } else { delay };
        }
    }

    /// The card counter at which a lit card draws itself.
    pub fn self_draw_at(rules: &super::Rules) -> i8 {
        if rules.has(Switch::LongActivation) { -15 } else { -14 }
    }

    pub(super) fn control(&mut self, mut active: Active) {
        if self.fall(&mut active).is_break() {
            return self.lock(active);
        }
        if self.pressed.any(Buttons::HOLD) && !self.frame.is_hold_used {
            return self.hold(active);
        }
        let is_due = self.frame.cards.counter <= Self::self_draw_at(&self.rules);
        if self.rules.mode == Mode::Activation && (is_due || self.pressed.any(Buttons::FLIP)) {
            self.request_card();
        } else {
            let turn = self.turns(self.pressed, self.rules.reverse).find_map(|by| self.turn(&mut active, by));
            if turn != Some(TurnKind::DasKicked) {
                self.shift(&mut active);
            }
        }
        self.frame.active = Some(active);
    }

    /// Breaks if the piece locks.
    fn fall(&mut self, active: &mut Active) -> ControlFlow<()> {
        let gravity = self.speed().gravity;
        let (field, handling, is_down) = (&self.frame.field, &mut self.handling, self.frame.held.any(Buttons::DOWN));
        handling.is_soft_lock_armed |= self.pressed.any(Buttons::DOWN);
        if field.is_grounded(active.placed) {
            if active.timer == 0 || (self.rules.sonic && is_down && handling.is_soft_lock_armed) {
                return ControlFlow::Break(());
            }
            handling.store = 0;
            active.timer -= 1;
        } else {
            handling.store = handling.store.saturating_add(gravity).max(if is_down { Speed::ROW } else { 0 });
            while handling.store >= Speed::ROW && !field.is_grounded(active.placed) {
                handling.store -= Speed::ROW;
                active.placed = active.placed.moved(0, 1);
                active.timer = active.allowance;
            }
        }
        if self.pressed.any(Buttons::UP) {
            active.placed = field.dropped(active.placed);
            if !self.rules.sonic {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn step_width(&self) -> i8 {
        if self.rules.conditions.big_block { 2 } else { 1 }
    }

    /// The sideways step that KRS adds to a turn, if it does.
    fn das_kick(&self, placed: Placed) -> Option<i8> {
        let mut sides = SIDES.into_iter().zip(self.das);
        let ((button, side), counter) = sides.find(|&((button, _), _)| self.frame.held.any(button))?;
        let is_charged = self.pressed.any(button) || (counter == 0 && self.priority == button);
        let applies = self.rules.system == System::Krs && (is_charged || !self.frame.field.fits(placed.moved(side, 0)));
        applies.then(|| side * self.step_width())
    }

    /// None if the piece cannot turn.
    fn turn(&mut self, active: &mut Active, by: u8) -> Option<TurnKind> {
        let (field, turned) = (&self.frame.field, active.placed.turned(by));
        let first_fit = |aside: i8| {
            let tried = kicks::offsets(active.placed, by).map(|(right, down)| turned.moved(right + aside, down));
            tried.into_iter().find(|&placed| field.fits(placed))
        };
        let das_kicked = self.das_kick(active.placed).and_then(first_fit);
        let placed = match das_kicked.or_else(|| first_fit(0)) {
            Some(placed) => placed,
            None => {
                let may_floor_kick = self.rules.system == System::Drs && !self.handling.has_floor_kicked;
                let raised = Some(turned.moved(0, -1)).filter(|&raised| may_floor_kick && field.fits(raised))?;
                self.handling.has_floor_kicked = true;
                raised
            }
        };
        active.move_to(placed);
        Some(if das_kicked.is_some() { TurnKind::DasKicked } else { TurnKind::Plain })
    }

    fn shift(&self, active: &mut Active) {
        for ((button, side), counter) in SIDES.into_iter().zip(self.das) {
            let asks = self.pressed.any(button) || (self.frame.held.any(button) && counter == 0);
            let shifted = active.placed.moved(side * self.step_width(), 0);
            if self.priority == button && asks && self.frame.field.fits(shifted) {
                active.move_to(shifted);
            }
        }
    }
}
