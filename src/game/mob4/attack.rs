//! The card frames: a card is drawn, revealed, perhaps met by the amulet or blocked, and takes effect.

use super::{Attack, Card, Cards, Console, Event, Polarity, Step, Switch};

/// The frame of the reveal on which card 13 acts.
const DISCOUNT_FRAME: u8 = 70;
/// The entry wait after the active piece is discarded.
const AFTER_DISCARD: u8 = 27;

impl Console {
    pub(super) fn request_card(&mut self) {
        let cards = &mut self.frame.cards;
        if cards.is_lit() {
            cards.counter = Cards::COOLDOWN;
            let card = cards.deck.take(self.dice.draw(cards.deck.size()));
            cards.attack = Some(Attack::begin(card, Step::Reveal));
        }
    }

    pub(super) fn discard(&mut self) {
        self.frame.active = None;
        self.entry_wait = AFTER_DISCARD;
    }

    pub(super) fn run_card_frame(&mut self, mut attack: Attack) {
        if attack.step != Step::Amulet {
            self.update_das();
        }
        attack.frame += 1;
        let is_last = attack.frame == attack.step.length();
        let standby = &mut self.frame.cards.standby;
        self.frame.cards.attack = match attack.step {
            Step::Reveal if is_last => {
                let meets_amulet = attack.card.polarity() != Polarity::Positive && std::mem::take(&mut standby.amulet);
                Some(Attack::begin(attack.card, if meets_amulet { Step::Amulet } else { Step::Effect }))
            }
            Step::Reveal => {
                let is_dear = attack.frame == DISCOUNT_FRAME && (14..=20).contains(&attack.card.0);
                let is_lowered = is_dear && std::mem::take(&mut standby.discount);
                Some(Attack { card: if is_lowered { Card(attack.card.0 - 10) } else { attack.card }, ..attack })
            }
            Step::Amulet if is_last => {
                self.frame.field.remove((17..=20).collect());
                self.discard();
                Some(Attack::begin(attack.card, Step::Effect))
            }
            Step::Amulet => Some(attack),
            Step::Effect => self.run_effect_frame(attack, is_last),
        };
    }

    fn run_effect_frame(&mut self, mut attack: Attack, is_last: bool) -> Option<Attack> {
        let can_be_blocked = match attack.card.polarity() {
            Polarity::Positive => false,
            Polarity::Negative => true,
            Polarity::Neutral => !self.rules.has(Switch::WikiCards),
        };
        let is_blocked = attack.frame == 1 && can_be_blocked && std::mem::take(&mut self.frame.cards.standby.block);
        if !is_blocked && !self.apply_at_once(attack.card) {
            self.apply_frame(&mut attack);
            if !is_last {
                return Some(attack);
            }
        }
        self.event = Some(Event::Played(attack.card));
        let [next, later] = self.wild;
        self.wild = [later, None];
        next.map(|card| Attack::begin(card, Step::Reveal))
    }
}
