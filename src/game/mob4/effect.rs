//! What each of the 24 cards does. The order of the draws is the game's.

use super::{Attack, COLUMNS, Card, Cards, Colour, Console, FLOOR, Laser, Switch, System, TOP};

/// The columns that each row of card 16's pattern leaves empty.
#[rustfmt::skip]
const PATTERN: [&[i8]; 23] = [
    &[1], &[1], &[1], &[1], &[10], &[10], &[10], &[10], &[1, 2], &[1], &[1], &[9, 10],
    &[10], &[10], &[3], &[2, 3], &[2], &[8], &[8, 9], &[9], &[5, 6], &[5, 6], &[5],
];

impl Console {
    /// Plays a card that takes one frame. Returns false if `card` is not such a card.
    pub(super) fn apply_at_once(&mut self, card: Card) -> bool {
        let is_wiki = self.rules.has(Switch::WikiCards);
        let charges = if is_wiki { 1 } else { 2 };
        let Cards { speed_clock, standby, .. } = &mut self.frame.cards;
        match card.0 {
            1 => *speed_clock /= 2,
            3 => standby.endless = charges,
            7 => standby.block = true,
            8 => *speed_clock = (*speed_clock + 3600).min(Cards::MAX_SPEED_CLOCK),
            13 => standby.discount = true,
            14 => standby.instant = charges,
            17 if !is_wiki => standby.amulet = true,
            18 => standby.big = true,
            24 => {
                let first = self.dice.draw(20);
                let second = 2 * self.dice.draw(10) - 1 - first % 2;
                // v1.5 crashes on card 0, and never gives card 20.
                self.wild = [first, if second == 0 { 20 } else { second }].map(Card::new);
            }
            _ => return false,
        }
        true
    }

    /// Runs one frame, from 1, of a card that takes thirty.
    pub(super) fn apply_frame(&mut self, attack: &mut Attack) {
        let (number, frame) = (attack.card.0, attack.frame as i8);
        if frame == 1 && !matches!(number, 4 | 10 | 11 | 19) {
            self.discard();
        }
        let field = &mut self.frame.field;
        match (number, frame) {
            (2, 15) => {
                field.lift();
                COLUMNS.for_each(|column| field.set(column, FLOOR, field.get(column, FLOOR - 1)));
            }
            (4, _) if frame % 2 == 0 => {
                let system = &mut self.frame.queue[0].system;
                *system = System::ALL[(*system as usize + usize::from(self.dice.draw(3))) % 3];
            }
            (5, 30) => field.remove((19..=20).collect()),
            (6, 5 | 10 | 15) => self.push_garbage(),
            (9, 30) => while self.free_fall() {},
            (9, _) => _ = self.free_fall(),
            (10, 20) => (TOP..=FLOOR).for_each(|row| field.set(self.dice.draw(10) as i8, row, None)),
            (11, 10 | 20) => {
                for column in COLUMNS {
                    if let Some(top) = (TOP..=FLOOR).find(|&row| field.get(column, row).is_some()) {
                        field.set(column, top, None);
                    }
                }
            }
            (12, 1) => attack.laser = self.aim_laser(),
            (12, 25) => {
                if let Some(laser) = attack.laser.take() {
                    self.cut(laser);
                }
            }
            (15, 30) => field.remove((TOP..=FLOOR).filter(|row| row % 2 != 0).collect()),
            (16, 1) => self.pattern_row = self.dice.draw(20) - 1,
            (16, 6 | 12 | 18 | 24) => {
                let holes = PATTERN[usize::from(self.pattern_row) + frame as usize / 6 - 1];
                self.push(COLUMNS.rev().filter(|column| !holes.contains(column)));
            }
            (17, 30) => field.remove((17..=20).collect()),
            (19, 30) => *field = Default::default(),
            (20, 1) if self.rules.has(Switch::WikiCards) => (1..=3).for_each(|row| self.write_secret_grade(row)),
            (20, _) => self.write_secret_grade(frame + 2),
            (21, 10) => field.flip(),
            (21, 11..) if field.is_row_empty(FLOOR) => field.remove([FLOOR].into_iter().collect()),
            (22, 3 | 6 | 9 | 12 | 15) => field.lift(),
            (23, _) => self.negate(frame - 3),
            _ => {}
        }
    }

    fn paint(&mut self, column: i8, row: i8) {
        self.frame.field.set(column, row, Colour::new(self.dice.draw(7)));
    }

    /// Pushes up a row with `columns` filled, coloured in that order.
    fn push(&mut self, columns: impl IntoIterator<Item = i8>) {
        self.frame.field.lift();
        for column in columns {
            self.paint(column, FLOOR);
        }
    }

    fn push_garbage(&mut self) {
        let mut columns: Vec<i8> = COLUMNS.collect();
        for hole in 0..3 {
            if hole < 2 || self.dice.draw(2) == 1 {
                columns.remove(usize::from(self.dice.draw(10 - hole) - 1));
            }
        }
        self.push(columns);
    }

    /// Lets every loose block fall a row, or else removes one full row. Returns true if anything happened.
    fn free_fall(&mut self) -> bool {
        let (before, field) = (self.frame.field, &mut self.frame.field);
        for (column, row) in COLUMNS.flat_map(|column| (TOP..FLOOR).rev().map(move |row| (column, row))) {
            if field.get(column, row + 1).is_none() {
                field.set(column, row + 1, field.get(column, row));
                field.set(column, row, None);
            }
        }
        if *field == before {
            field.remove(field.full_rows().iter().take(1).collect());
        }
        *field != before
    }

    fn aim_laser(&mut self) -> Option<Laser> {
        let column = if self.rules.has(Switch::WikiCards) { 4 + self.dice.draw(2) } else { self.dice.draw(10) };
        let mirror = Colour::new(self.dice.draw(7))?;
        Some(Laser::aim(&self.frame.field, column as i8, mirror, || self.dice.draw(2) == 2))
    }

    fn cut(&mut self, laser: Laser) {
        let spared = Some(laser.mirror).filter(|_| self.rules.has(Switch::WikiCards));
        let field = &mut self.frame.field;
        for (column, row) in laser.path(field) {
            field.set(column, row, field.get(column, row).filter(|&colour| Some(colour) == spared));
        }
    }

    fn write_secret_grade(&mut self, row: i8) {
        if self.frame.field.is_row_empty(row) {
            return;
        }
        for column in COLUMNS {
            if self.frame.field.get(column, row).is_none() {
                self.paint(column, row);
            }
        }
        let hole = match row {
            ..=1 => 2,
            2..=11 => row - 1,
            _ => 21 - row,
        };
        self.frame.field.set(hole, row, None);
    }

    fn negate(&mut self, row: i8) {
        if self.frame.field.is_row_empty(row) {
            return;
        }
        for column in COLUMNS {
            match self.frame.field.get(column, row) {
                Some(_) => self.frame.field.set(column, row, None),
                None => self.paint(column, row),
            }
        }
    }
}
