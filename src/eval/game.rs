//! A game's moves as questions for the engine, and the profile that they point to.

use std::hash::{Hash, Hasher};

use super::{Conditions, Decision, Hands, Position, Profile, Routes, Stack};
use crate::game::tetris::{Frame, Level, LevelRule, Mode, Placement};
use crate::stats::{Move, Moves, Stats};
use crate::timeline::{Header, Origin, Totals};

/// The tap rates that an estimate chooses from.
const RATES: [u8; 6] = [10, 12, 15, 20, 24, 30];
/// One move in this many may be beyond the estimated rate: a lucky burst, or a misread.
const MOVES_PER_OUTLIER: usize = 200;

/// All that the engine needs of a game. It is cheap to clone, compare and hash.
#[derive(Clone, Debug)]
pub struct GameMoves {
    pub moves: Moves,
    /// Apart from the level and the lines.
    rules: Conditions,
    uses_das: bool,
    is_bot: bool,
}

impl GameMoves {
    pub fn new(header: &Header, stats: &Stats) -> Self {
        // B-type is judged as a game with no end. At a line cap the engine stakes its life on a last tetris.
        let rules = Conditions {
            region: header.region,
            level_rule: if stats.mode == Mode::B { LevelRule::Fixed } else { stats.progression.level_rule },
            double_speed_level: header.rules.and_then(|rules| rules.double_speed_level),
            ..Conditions::default()
        };
        Self { moves: stats.moves.clone(), rules, uses_das: stats.das.is_used(), is_bot: header.source == Origin::Bot }
    }

    /// For an event whose rules say what the source does not.
    pub fn set_double_speed(&mut self, from: Level) {
        self.rules.double_speed_level = Some(from);
    }

    pub fn conditions(&self, totals: Totals) -> Conditions {
        Conditions { level: totals.level, lines: totals.lines, ..self.rules }
    }

    /// A charge that is not known is taken to be full.
    pub fn position(&self, played: &Move) -> Position {
        let (placed, charge) = (&played.placed, played.charge.filter(|_| self.uses_das));
        Position {
            stack: Stack::from(&placed.stack),
            piece: placed.piece(),
            conditions: self.conditions(placed.before),
            charge: charge.or(Some(Frame::FULL_CHARGE)),
        }
    }

    pub fn decision(&self, played: &Move, profile: Profile) -> Decision {
        Decision { position: self.position(played), next: played.placed.next, profile }
    }

    /// The slowest of the usual tap rates that reaches `placement`.
    pub fn rate_needed(position: &Position, placement: Placement) -> Option<u8> {
        RATES.into_iter().find(|&rate| Routes::new(position, Hands::Hz(rate)).landing(placement).is_some())
    }

    /// DAS where the source shows it in use, and otherwise the slowest rate that reaches nearly all the placements.
    ///
    /// `rate_needed` answers as [`Self::rate_needed`] does. A reaction time cannot be seen, so people get the usual one.
    pub fn estimate_profile(&self, rate_needed: impl Fn(&Position, Placement) -> Option<u8>) -> Profile {
        let hands = if self.uses_das {
            Hands::Das
        } else {
            let needed = self.moves.iter().filter_map(|it| rate_needed(&self.position(it), it.placed.placement));
            let mut needed: Vec<u8> = needed.collect();
            needed.sort_unstable();
            Hands::Hz(needed.iter().rev().nth(needed.len() / MOVES_PER_OUTLIER).copied().unwrap_or(RATES[0]))
        };
        Profile {
            hands,
            reaction: if self.is_bot { 0 } else { Profile::USUAL_REACTION },
            sees_next: 2 * self.moves.iter().filter(|it| it.placed.saw_next).count() >= self.moves.len(),
        }
    }

    fn key(&self) -> (u64, Conditions, bool, bool) {
        (self.moves.fingerprint(), self.rules, self.uses_das, self.is_bot)
    }
}

impl PartialEq for GameMoves {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for GameMoves {}

impl Hash for GameMoves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
