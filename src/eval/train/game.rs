//! The games that the trainer learns from. They cover every speed and profile, and include misdrops.

use fastrand::Rng;

use super::RoundReport;
use crate::eval::course::{Course, Stage};
use crate::eval::features::Features;
use crate::eval::lookahead::{Child, Evaluator, Value, cheapest, odds};
use crate::eval::network::Network;
use crate::eval::{Conditions, Hands, Profile, Stack};
use crate::game::Region;
use crate::game::tetris::{COLUMNS, Level, Lines, Piece, Rules};

/// What the network should have said of a stack with one piece.
pub(super) struct Sample {
    pub features: Features,
    pub piece: Piece,
    pub value: Value,
}

/// How much a rule of thumb chooses the placements, from 1 down to 0. While it does, a top-out costs less.
#[derive(Clone, Copy)]
pub(super) struct Guide(pub f32);

impl Guide {
    fn cost(self, child: &Child, next: usize, stage: &Stage) -> f32 {
        let value = child.values[next];
        if self.0 == 0.0 {
            return value.cost;
        }
        let heights = child.stack.heights();
        let bumps: u8 = heights[..COLUMNS - 1].windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
        let too_high: u8 = heights.iter().map(|height| height.saturating_sub(7)).sum();
        let mess = child.stack.hole_count() as f32
            + 0.12 * f32::from(bumps)
            + 0.15 * f32::from(too_high)
            + 0.1 * f32::from(heights[COLUMNS - 1]);
        value.burns + value.risk * stage.top_out_cost() * (1.0 - 0.9 * self.0) + mess * self.0 * self.0
    }
}

pub(super) struct PracticeGame {
    rng: Rng,
    course: Course,
    stack: Stack,
    lines: u16,
    piece: Piece,
    pieces_left: u32,
    /// The chance that a piece is put in a wrong place.
    misdrops: f32,
    pub report: RoundReport,
}

impl PracticeGame {
    pub fn new(mut rng: Rng) -> Self {
        let (conditions, profile) = random_setting(&mut rng);
        Self {
            course: Course::new(conditions, profile),
            stack: Stack::EMPTY,
            lines: conditions.lines.0,
            piece: Piece::ALL[rng.usize(..7)],
            pieces_left: 600,
            misdrops: [0.0, 0.01, 0.02, 0.04, 0.12][rng.usize(..5)],
            report: RoundReport::default(),
            rng,
        }
    }

    /// Places one piece, and begins another game if this one is over.
    pub fn play(&mut self, network: &Network, guide: Guide) -> Sample {
        let stage = self.course.stage(self.lines);
        let expansion = Evaluator { network, course: &self.course }.expand(&self.stack, self.lines, self.piece, None);
        let choices = expansion.open_choices();
        let best: [_; 7] = std::array::from_fn(|next| cheapest(&choices, |child| guide.cost(child, next, &stage)));
        let value =
            Value::mean(self.piece, |next| best[next].map_or(Value::top_out(&stage), |child| child.values[next]));
        let sample = Sample { features: Features::new(&self.stack, &stage), piece: self.piece, value };

        let next = deal(self.piece, &mut self.rng);
        let mut played = best[next as usize].copied();
        if played.is_some() && self.rng.f32() < self.misdrops {
            // The best of a few at random: anything from a slight error to a wild one.
            let tries = self.rng.usize(1..12);
            let drawn = (0..tries).filter_map(|_| self.rng.choice(&expansion.children));
            played = cheapest(drawn, |child| child.values[next as usize].cost);
        }
        self.pieces_left -= 1;
        match played {
            Some(child) if !child.is_last && self.pieces_left > 0 => {
                self.report.lines += u64::from(child.lines - self.lines);
                self.report.tetrises += u64::from(child.lines - self.lines == 4);
                (self.stack, self.lines, self.piece) = (child.stack, child.lines, next);
            }
            _ => {
                self.report.top_outs += u64::from(played.is_none());
                *self = Self { report: self.report, ..Self::new(self.rng.fork()) };
            }
        }
        sample
    }
}

fn deal(previous: Piece, rng: &mut Rng) -> Piece {
    let mut left = rng.f32();
    let drawn = odds(previous).iter().position(|odds| {
        left -= odds;
        left < 0.0
    });
    Piece::ALL[drawn.unwrap_or(0)]
}

/// Mostly the starts and the tap rates of tournaments, from somewhere in the game.
fn random_setting(rng: &mut Rng) -> (Conditions, Profile) {
    let any_rate = Hands::Hz(rng.u8(Hands::RATES));
    let (start, hands) = match rng.u8(..100) {
        0..20 => (18, Hands::Hz(12)),
        20..34 => (18, Hands::Hz(20)),
        34..41 => (18, Hands::Das),
        41..48 => (18, Hands::Hz(30)),
        48..58 => (18, any_rate),
        58..80 => (29, Hands::Hz(30)),
        80..90 => (29, any_rate),
        90..93 => (39, any_rate),
        93..95 => (rng.u8(..30), Hands::Das),
        _ => (rng.u8(..20), any_rate),
    };
    let start = Conditions {
        region: if rng.u8(..16) == 0 { Region::Pal } else { Region::Ntsc },
        level: Level(start),
        double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL),
        line_cap: (rng.u8(..4) > 0).then_some(Lines(230)),
        ..Conditions::default()
    };
    // From level 29 a reaction time changes the game most, since the piece lands before the player has seen the next.
    let instant_share = if start.level.0 >= 29 { 48 } else { 68 };
    let profile = match rng.u8(..100) {
        95.. => Profile { sees_next: false, ..Profile::instant(hands) },
        drawn if drawn < instant_share => Profile::instant(hands),
        _ => Profile { reaction: rng.u8(14..=26), ..Profile::instant(hands) },
    };
    let lines = if rng.bool() { rng.u16(..40) } else { rng.u16(..210) };
    (start.at(Lines(lines)), profile)
}
