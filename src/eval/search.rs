//! Expectimax over the randomizer's odds. Each pass looks one piece further, at the placements that are still close.

use std::collections::HashMap;

use super::course::Course;
use super::lookahead::{Child, Evaluator, cheapest};
use super::network::Network;
use super::pace::{InputRows, Sight};
use super::routes::{Landing, Routes};
use super::{Conditions, Hands, Profile, Stack, Value};
use crate::game::tetris::{Piece, Placement};

/// A piece that is about to spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub stack: Stack,
    pub piece: Piece,
    pub conditions: Conditions,
    /// The DAS charge. It is `None` when there is no entry delay in which to hold a direction.
    pub charge: Option<u8>,
}

/// The best few of some placements: at most `count`, and none that is behind by more than `margin` tetrises.
#[derive(Clone, Copy, Debug)]
pub(super) struct Width {
    pub count: usize,
    pub margin: f32,
}

impl Width {
    pub fn narrow<T>(self, items: &mut Vec<T>, cost: impl Fn(&T) -> f32) {
        items.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
        let limit = items.first().map_or(0.0, |best| cost(best) + self.margin);
        items.truncate(items.iter().take(self.count).take_while(|item| cost(item) <= limit).count());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// The current and the next piece.
    Fast,
    /// One unseen piece too, where the choice is close.
    Full,
}

impl Effort {
    /// The placements that each pass takes up.
    fn passes(self) -> &'static [Width] {
        match self {
            Self::Fast => &[Width { count: 6, margin: 0.4 }],
            Self::Full => &[Width { count: 10, margin: 1.0 }, Width { count: 4, margin: 0.12 }],
        }
    }
}

/// The placements of a later piece that are followed up, for each piece that may come after it.
const FOLLOWED: Width = Width { count: 3, margin: 0.15 };
/// The plans whose adjustments are worked out, and those that each pass then looks into.
const PLANS: Width = Width { count: 12, margin: 3.0 };
const CLOSE_PLANS: &[Width] = &[Width { count: 5, margin: 0.5 }, Width { count: 3, margin: 0.12 }];

/// A placement of the current piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub child: Child,
    /// The DAS charge that it leaves.
    pub charge: Option<u8>,
}

/// A start that is made before the next box is seen.
pub(super) struct Plan {
    /// What is open once the player has reacted.
    pub routes: Routes,
    /// The best of those for each next piece.
    best: [Option<Candidate>; 7],
    /// Their mean cost.
    pub cost: f32,
}

impl Plan {
    fn mean_cost(&self, piece: Piece, mut value: impl FnMut(&Candidate, usize) -> Value) -> f32 {
        Value::mean(piece, |next| self.best[next].map_or(Value::default(), |best| value(&best, next))).cost
    }
}

pub(super) struct Search {
    position: Position,
    profile: Profile,
    course: Course,
    pub routes: Routes,
    /// One for each of the routes' landings.
    children: Vec<Child>,
}

impl Search {
    pub fn new(position: Position, profile: Profile) -> Self {
        let (course, routes) = (Course::new(position.conditions, profile), Routes::new(&position, profile.hands));
        let placements: Vec<Placement> = routes.landings().iter().map(|landing| landing.placement).collect();
        let mut search = Self { position, profile, course, routes, children: Vec::new() };
        search.children = search.evaluator().children(&position.stack, position.conditions.lines.0, &placements);
        search
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { network: Network::embedded(), course: &self.course }
    }

    /// What a top-out costs now, in tetrises.
    pub fn top_out_cost(&self) -> f32 {
        self.course.stage(self.position.conditions.lines.0).top_out_cost()
    }

    /// Any resting place of the piece, whether the hands reach it or not.
    pub fn candidate(&self, placement: Placement, charge: Option<u8>) -> Candidate {
        let known = self.children.iter().find(|child| child.placement == placement).copied();
        let valued =
            || self.evaluator().children(&self.position.stack, self.position.conditions.lines.0, &[placement])[0];
        Candidate { child: known.unwrap_or_else(valued), charge: charge.filter(|_| self.profile.hands == Hands::Das) }
    }

    pub fn candidates(&self, routes: &Routes) -> Vec<Candidate> {
        routes.landings().iter().map(|landing| self.candidate(landing.placement, Some(landing.charge))).collect()
    }

    /// Whether the player must start to move the piece before the next box can count.
    ///
    /// A DAS player chooses a direction during the entry delay, and so has a plan even with no reaction time.
    pub fn needs_plan(&self) -> bool {
        self.profile.sees_next && (self.profile.reaction > 0 || self.profile.hands == Hands::Das)
    }

    /// What can be done after starting out for `landing`.
    pub fn plan(&self, landing: &Landing) -> Plan {
        let routes = self.routes.changing_at(landing, self.profile.reaction.into());
        let open = self.candidates(&routes);
        let best = std::array::from_fn(|next| cheapest(&open, |open| open.child.values[next].cost).copied());
        let mut plan = Plan { routes, best, cost: 0.0 };
        plan.cost = plan.mean_cost(self.position.piece, |candidate, next| candidate.child.values[next]);
        plan
    }

    /// There is none if the piece cannot spawn.
    pub fn best_plan(&self, effort: Effort) -> Option<Plan> {
        let piece = self.position.piece;
        let mut targets: Vec<(&Landing, f32)> = (self.routes.landings().iter().zip(&self.children))
            .map(|(landing, child)| (landing, Value::mean(piece, |next| child.values[next]).cost))
            .collect();
        PLANS.narrow(&mut targets, |target| target.1);
        let mut plans: Vec<Plan> = targets.iter().map(|(landing, _)| self.plan(landing)).collect();
        // A plan that can never be adjusted is the whole move, and so gets a pass more.
        let passes = match (effort, self.course.stage(self.position.conditions.lines.0).pace.sight) {
            (Effort::Fast, _) => 0,
            (Effort::Full, Sight::Never) => 2,
            (Effort::Full, _) => 1,
        };
        for (depth, width) in (1..=passes).zip(CLOSE_PLANS) {
            width.narrow(&mut plans, |plan| plan.cost);
            if plans.len() < 2 {
                break;
            }
            let mut known: HashMap<(Placement, usize), Value> = HashMap::new();
            for plan in &mut plans {
                plan.cost = plan.mean_cost(piece, |candidate, next| {
                    let deeper = || self.value(candidate, Some(Piece::ALL[next]), depth);
                    *known.entry((candidate.child.placement, next)).or_insert_with(deeper)
                });
            }
        }
        cheapest(plans, |plan| plan.cost)
    }

    /// The routes that are open once the player has reacted to the next box, having begun with the best plan.
    pub fn routes_after_reaction(&self, effort: Effort) -> Routes {
        let plan = if self.needs_plan() { self.best_plan(effort) } else { None };
        plan.map_or_else(|| self.routes.clone(), |plan| plan.routes)
    }

    /// The best landing of `routes`. `next` is `None` where the player cannot see it.
    pub fn best<'a>(&self, routes: &'a Routes, next: Option<Piece>, effort: Effort) -> Option<&'a Landing> {
        // An unseen next piece costs as much time as a pass.
        let passes = effort.passes();
        let passes = if next.is_some() { passes } else { &passes[1..] };
        let mut ranked: Vec<_> =
            self.candidates(routes).into_iter().map(|one| (one, self.value(&one, next, 0))).collect();
        for (depth, width) in (1..).zip(passes) {
            width.narrow(&mut ranked, |(_, value)| value.cost);
            if ranked.len() < 2 {
                break;
            }
            for (candidate, value) in &mut ranked {
                *value = self.value(candidate, next, depth);
            }
        }
        routes.landing(cheapest(ranked, |(_, value)| value.cost)?.0.child.placement)
    }

    /// The value of a placement, looking `depth` pieces beyond it.
    pub fn value(&self, candidate: &Candidate, next: Option<Piece>, depth: u32) -> Value {
        let inputs = candidate.charge.map(|charge| self.course.stage(candidate.child.lines).pace.input_rows(0, charge));
        let with = |next: usize| self.child_value(&candidate.child, next, inputs, depth);
        next.map_or_else(|| Value::mean(self.position.piece, with), |next| with(next as usize))
    }

    fn child_value(&self, child: &Child, next: usize, inputs: Option<InputRows>, depth: u32) -> Value {
        if depth == 0 || child.is_last {
            return child.values[next];
        }
        let piece = Piece::ALL[next];
        let expansion = self.evaluator().expand(&child.stack, child.lines, piece, inputs);
        let choices = expansion.open_choices();
        let best = |after: usize| {
            if depth == 1 {
                return cheapest(choices.iter().map(|choice| choice.values[after]), |value| value.cost);
            }
            let mut close = choices.clone();
            FOLLOWED.narrow(&mut close, |choice| choice.values[after].cost);
            cheapest(close.iter().map(|choice| self.child_value(choice, after, None, depth - 1)), |value| value.cost)
        };
        let top_out = Value::top_out(&self.course.stage(child.lines));
        child.value_before(Value::mean(piece, |after| best(after).unwrap_or(top_out)))
    }

    /// Where the next piece goes best after a placement.
    pub fn follow_up(&self, candidate: &Candidate, next: Piece) -> Option<Child> {
        let Child { stack, lines, is_last, .. } = candidate.child;
        let inputs = candidate.charge.map(|charge| self.course.stage(lines).pace.input_rows(0, charge));
        let children = self.evaluator().expand(&stack, lines, next, inputs).children;
        cheapest(children, |child| Value::mean(next, |after| child.values[after]).cost).filter(|_| !is_last)
    }
}
