//! The shape of a bracket: which match leads to which. The best seeds get the byes, and meet as late as they can.

use super::{Elimination, EventRules, Match, MatchId, PlayerId, Round, Side};

pub const MAX_BRACKET: usize = 64;
/// Exhibitions are numbered from here, so the brackets' numbers leave a gap for them.
pub(super) const FIRST_EXHIBITION: u32 = 101;
const EXHIBITION_NUMBERS: u32 = 900;

/// The seeds of a bracket with `places` places, from top to bottom: 1, 8, 4, 5, 2, 7, 3, 6.
pub fn seed_order(places: usize) -> Vec<usize> {
    let mut order = vec![1];
    while order.len() < places {
        let sum = order.len() * 2 + 1;
        order = order.into_iter().flat_map(|seed| [seed, sum - seed]).collect();
    }
    order
}

fn id_at(index: usize) -> MatchId {
    let number = index as u32 + 1;
    MatchId(if number < FIRST_EXHIBITION { number } else { number + EXHIBITION_NUMBERS })
}

fn index_of(id: MatchId) -> usize {
    (if id.0 < FIRST_EXHIBITION { id.0 } else { id.0 - EXHIBITION_NUMBERS }) as usize - 1
}

/// Where one of a match's players comes from. Matches are given by their index.
#[derive(Clone, Copy)]
enum Feeder {
    /// None is a bye.
    Seed(Option<PlayerId>),
    Winner(usize),
    Loser(usize),
}

struct Builder<'a> {
    matches: &'a mut Vec<Match>,
    rules: &'a EventRules,
    division: usize,
}

impl Builder<'_> {
    /// Adds a match for each two `feeders`, and returns their indices.
    fn add_round(&mut self, round: Round, feeders: &[Feeder]) -> Vec<usize> {
        feeders.as_chunks::<2>().0.iter().map(|&pair| self.add_match(round, pair)).collect()
    }

    fn add_match(&mut self, round: Round, feeders: [Feeder; 2]) -> usize {
        let index = self.matches.len();
        let mut new =
            Match { division: self.division, ..Match::new(id_at(index), round, self.rules.best_of_in(round)) };
        for side in Side::BOTH {
            match feeders[side] {
                Feeder::Seed(player) => {
                    new.players[side] = player;
                    new.stays_empty[side] = player.is_none();
                }
                Feeder::Winner(earlier) => {
                    self.matches[earlier].next = Some((new.id, side));
                    new.stays_empty[side] = self.matches[earlier].stays_empty == [true; 2];
                }
                Feeder::Loser(earlier) => {
                    self.matches[earlier].loser_next = Some((new.id, side));
                    new.stays_empty[side] = self.matches[earlier].is_bye();
                }
            }
        }
        new.walkover = Side::BOTH.into_iter().find(|side| new.stays_empty[side.other()]);
        self.matches.push(new);
        index
    }

    fn add_single_elimination(&mut self, mut feeders: Vec<Feeder>) {
        while feeders.len() > 1 {
            if self.rules.third_place
                && let [Feeder::Winner(first), Feeder::Winner(second)] = feeders[..]
            {
                self.add_match(Round::ThirdPlace, [Feeder::Loser(first), Feeder::Loser(second)]);
            }
            feeders = winners(&self.add_round(Round::Single(feeders.len() as u8), &feeders));
        }
    }

    /// The rounds are added in an order in which they can be played.
    fn add_double_elimination(&mut self, seeds: &[Feeder]) {
        let losers_rounds = 2 * (seeds.len().ilog2() as u8 - 1);
        let openers = self.add_round(Round::Winners(seeds.len() as u8), seeds);
        // Where half the openers are byes, nobody plays in the first round below, and the second is called the first.
        let skipped = u8::from(openers.iter().filter(|&&it| self.matches[it].is_bye()).count() * 2 >= openers.len());
        let mut numbers =
            (1..=losers_rounds).map(|it| Round::Losers { number: it - skipped, left: losers_rounds - it });
        let (mut upper, mut lower) = (winners(&openers), losers(&openers));
        let mut drops = 0;
        while let (Some(among_losers), Some(against_dropped)) = (numbers.next(), numbers.next()) {
            let survivors = winners(&self.add_round(among_losers, &lower));
            let played = self.add_round(Round::Winners(upper.len() as u8), &upper);
            let dropped = in_drop_order(losers(&played), drops);
            let pairs: Vec<Feeder> = dropped.into_iter().zip(survivors).flat_map(<[Feeder; 2]>::from).collect();
            lower = winners(&self.add_round(against_dropped, &pairs));
            upper = winners(&played);
            drops += 1;
        }
        let grand_final = self.add_match(Round::GrandFinal, [upper[0], lower[0]]);
        if self.rules.grand_final_reset {
            self.add_match(Round::Reset, [Feeder::Loser(grand_final), Feeder::Winner(grand_final)]);
        }
    }
}

fn winners(matches: &[usize]) -> Vec<Feeder> {
    matches.iter().copied().map(Feeder::Winner).collect()
}

fn losers(matches: &[usize]) -> Vec<Feeder> {
    matches.iter().copied().map(Feeder::Loser).collect()
}

/// Each round's losers drop in another order, far from the players that they have just met.
fn in_drop_order(mut dropped: Vec<Feeder>, earlier_drops: usize) -> Vec<Feeder> {
    let half = dropped.len() / 2;
    if matches!(earlier_drops % 4, 0 | 1) {
        dropped.reverse();
    }
    if matches!(earlier_drops % 4, 1 | 2) {
        dropped.rotate_left(half);
    }
    dropped
}

/// Adds every match of one division to `matches`, which has those of the divisions before it. It takes at least two seeds.
pub(super) fn add_division(matches: &mut Vec<Match>, division: usize, seeds: &[PlayerId], rules: &EventRules) {
    let order = seed_order(seeds.len().next_power_of_two());
    let feeders: Vec<Feeder> = order.into_iter().map(|seed| Feeder::Seed(seeds.get(seed - 1).copied())).collect();
    let mut builder = Builder { matches, rules, division };
    match rules.elimination {
        Elimination::Single => builder.add_single_elimination(feeders),
        Elimination::Double => builder.add_double_elimination(&feeders),
    }
}

/// The rounds in which a bracket of this many players has a match to play, in their order.
pub fn rounds_of(players: usize, rules: &EventRules) -> Vec<Round> {
    let (seeds, mut matches) = (Vec::from_iter((1..=players.clamp(2, MAX_BRACKET) as u32).map(PlayerId)), Vec::new());
    add_division(&mut matches, 0, &seeds, rules);
    let mut rounds: Vec<Round> = matches.iter().filter(|it| !it.is_bye()).map(|it| it.round).collect();
    rounds.dedup();
    rounds
}

/// Moves each winner and loser on, and takes back one who is that no longer. Of two `no_shows`, the earlier forfeits.
pub(super) fn advance(matches: &mut [Match], no_shows: &[PlayerId]) {
    for index in 0..matches.len() {
        let earlier = &mut matches[index];
        if earlier.round == Round::Exhibition {
            return;
        }
        let absent = no_shows.iter().find_map(|&player| earlier.side_of(player));
        earlier.forfeit = absent.filter(|_| !earlier.players.contains(&None)).map(Side::other);
        let goes_on = earlier.round != Round::GrandFinal || earlier.winning_side() == Some(Side::Right);
        for (place, player) in [(earlier.next, earlier.winner()), (earlier.loser_next, earlier.loser())] {
            let (Some((id, side)), player) = (place, player.filter(|_| goes_on)) else { continue };
            if let Some(later) = matches.get_mut(index_of(id)).filter(|later| later.players[side] != player) {
                later.players[side] = player;
                later.is_called = false;
                later.armed_at = None;
            }
        }
    }
}
