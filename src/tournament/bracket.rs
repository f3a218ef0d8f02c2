//! Single elimination. The best seeds get the byes, and meet as late as they can.

use super::{EventRules, Match, MatchId, PlayerId, Round, Side};

pub const MAX_BRACKET: usize = 64;

/// The seeds of a bracket with `places` places, from top to bottom: 1, 8, 4, 5, 2, 7, 3, 6.
pub fn seed_order(places: usize) -> Vec<usize> {
    let mut order = vec![1];
    while order.len() < places {
        let sum = order.len() * 2 + 1;
        order = order.into_iter().flat_map(|seed| [seed, sum - seed]).collect();
    }
    order
}

/// Every match, round by round.
pub(super) fn draw(seeds: &[PlayerId], rules: &EventRules) -> Vec<Match> {
    let size = seeds.len().next_power_of_two();
    let mut matches: Vec<Match> = Vec::new();
    for places in std::iter::successors(Some(size), |&places| (places > 2).then_some(places / 2)) {
        let (round, first) = (Round(places as u8), matches.len() + 1);
        matches.extend((0..places / 2).map(|index| Match {
            next: (places > 2).then(|| (MatchId((first + places / 2 + index / 2) as u32), Side::BOTH[index % 2])),
            ..Match::new(MatchId((first + index) as u32), round, rules.best_of_in(round))
        }));
    }
    for (opener, &pair) in matches.iter_mut().zip(seed_order(size).as_chunks::<2>().0) {
        opener.players = pair.map(|seed| seeds.get(seed - 1).copied());
        opener.walkover = opener.players[Side::Right].is_none().then_some(Side::Left);
    }
    advance(&mut matches);
    matches
}

/// Moves each winner on, and takes back one who is a winner no longer.
pub(super) fn advance(matches: &mut [Match]) {
    for index in 0..matches.len() {
        let (winner, Some((next, side))) = (matches[index].winner(), matches[index].next) else { continue };
        if let Some(next) = matches.iter_mut().find(|later| later.id == next && later.players[side] != winner) {
            next.players[side] = winner;
            next.is_called = false;
        }
    }
}
