//! Rates one placement against the best that the player's hands could have reached.

use serde::Serialize;
use strum::IntoStaticStr;

use super::lookahead::cheapest;
use super::pace::{Pace, Sight};
use super::search::{Candidate, Search, Width};
use super::{Conditions, Effort, Hands, Position, Profile, Routes, Stack, Tuck, Value};
use crate::game::tetris::{Frame, Piece, Placement, ROWS, Scenario};

/// The placements that are searched one piece deep, and those that are then searched two deep.
const SEARCHED: Width = Width { count: 10, margin: f32::INFINITY };
const CLOSE: Width = Width { count: 3, margin: 0.15 };
const LISTED: usize = 5;
/// A plan within this of the best is as good, and the player is judged by what could still be reached from it.
const GOOD_PLAN: f32 = 0.03;
/// The chance that a person misses a tuck whose window is one, two or three frames.
const MISS_CHANCES: [f32; 3] = [0.3, 0.12, 0.05];
/// People top out more often than the engine. So safety that a move buys counts once more, at this weight.
const CAUTION: f32 = 1.0;
/// One move loses at most this many tetrises, so that a top-out does not outweigh the rest of a game.
const MAX_LOSS: f32 = 5.0;
/// From this chance of a top-out with the best move, a position has little to teach.
const HOPELESS: f32 = 0.4;
/// The loss at which a move scores half for accuracy.
const HALF_SCORE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rating {
    Best,
    Excellent,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Rating {
    pub const ALL: [Self; 6] =
        [Self::Best, Self::Excellent, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];
    /// The most that each but the last loses, in tetrises.
    const LIMITS: [f32; 5] = [0.005, 0.03, 0.1, 0.22, 0.45];

    fn of_loss(loss: f32) -> Self {
        Self::ALL[Self::LIMITS.partition_point(|&limit| limit < loss)]
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ErrorKind {
    /// The piece landed one tap or one turn from a good placement.
    Misdrop,
    /// The placement was good until the next box was seen.
    MissedAdjustment,
    BadPlan,
}

impl ErrorKind {
    pub const ALL: [Self; 3] = [Self::Misdrop, Self::MissedAdjustment, Self::BadPlan];

    pub fn name(self) -> &'static str {
        match self {
            Self::Misdrop => "Misdrop",
            Self::MissedAdjustment => "Missed adjustment",
            Self::BadPlan => "Bad plan",
        }
    }
}

/// What a player had to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decision {
    pub position: Position,
    pub next: Piece,
    pub profile: Profile,
}

/// A placement and its worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub placement: Placement,
    pub value: Value,
    /// Against the best placement, in tetrises.
    pub loss: f32,
    pub tuck: Option<Tuck>,
    /// The column and row of each block of the next piece, on the board as it is before any clear.
    pub follow_up: Option<[(i8, i8); 4]>,
    /// Whether the next piece then covers a cell.
    pub follow_up_makes_hole: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RatedMove {
    pub played: Choice,
    /// Whether the profile's hands can make the move.
    pub is_reachable: bool,
    /// Up to five placements that they can make, the best first. There are none if the piece cannot spawn.
    pub best: Vec<Choice>,
    /// In tetrises.
    pub loss: f32,
    pub rating: Rating,
    /// For an inaccuracy or worse.
    pub error: Option<ErrorKind>,
    /// How much better the next piece was than an average one, in tetrises.
    pub luck: f32,
    /// The value of an empty board at this point of the game.
    pub empty_board: Value,
    /// What the move's own clear costs, in tetrises. It is part of the move's value.
    pub clear_cost: f32,
}

impl RatedMove {
    /// From 1 for the best move towards 0. Accuracy is the mean of these.
    pub fn score(&self) -> f32 {
        HALF_SCORE / (HALF_SCORE + self.loss)
    }

    /// How much better the move leaves the player than an empty board would, in tetrises.
    pub fn advantage(&self) -> f32 {
        self.empty_board.cost - (self.played.value.cost - self.clear_cost)
    }

    /// Whether even the best placement would most likely have topped out.
    pub fn is_hopeless(&self) -> bool {
        self.best.first().is_none_or(|best| best.value.risk >= HOPELESS)
    }

    /// The best placement, if it is better than the one played.
    pub fn better(&self) -> Option<&Choice> {
        self.best.first().filter(|best| best.value.cost < self.played.value.cost)
    }
}

impl Decision {
    /// A DAS player is taken to be fully charged.
    pub fn of(scenario: &Scenario, profile: Profile) -> Self {
        let Scenario { region, level, lines, double_speed_level, piece, next, .. } = *scenario;
        let conditions = Conditions { region, level, lines, double_speed_level, ..Conditions::default() };
        let stack = Stack::from(&scenario.field.shape());
        Self { position: Position { stack, piece, conditions, charge: Some(Frame::FULL_CHARGE) }, next, profile }
    }

    /// `tetrises` in points at this level.
    pub fn points(&self, tetrises: f32) -> i32 {
        (tetrises * self.position.conditions.tetris_points()).round() as i32
    }

    /// The next piece, unless it is hidden or the piece has landed before the player can react.
    fn seen_next(&self) -> Option<Piece> {
        let conditions = self.position.conditions;
        (Pace::new(self.profile, conditions.region, conditions.gravity()).sight != Sight::Never).then_some(self.next)
    }

    /// Every placement that quick hands reach at a slow speed.
    pub fn resting_places(&self) -> Vec<Placement> {
        let position = Position { conditions: Conditions::default(), ..self.position };
        Routes::new(&position, Hands::Hz(30)).landings().iter().map(|landing| landing.placement).collect()
    }

    /// None if the piece cannot spawn.
    pub fn best_placement(&self) -> Option<Placement> {
        let search = Search::new(self.position, self.profile);
        let Some(next) = self.seen_next() else {
            return Some(search.best(&search.routes, None, Effort::Full)?.placement);
        };
        Some(search.best(&search.routes_after_reaction(Effort::Fast), Some(next), Effort::Full)?.placement)
    }

    /// `played` may be any resting place of the piece.
    pub fn rate(&self, played: Placement) -> RatedMove {
        let search = Search::new(self.position, self.profile);
        let landing = search.routes.landing(played);
        let own = search.candidate(played, landing.map(|landing| landing.charge));
        let mut options = self.options(&search, &self.open_routes(&search, &own), played);
        options.push(Searched { candidate: own, tuck: landing.and_then(|it| it.tuck), value: Value::default() });
        let mut options = self.rank(&search, options, played);

        let place = options.iter().position(|option| option.placement() == played).unwrap_or(0);
        let own_option = if landing.is_some() { options[place] } else { options.remove(place) };
        let choice = |option| self.choice(&search, option, options.first().unwrap_or(&own_option).value);
        let best: Vec<Choice> = options.iter().take(LISTED).map(choice).collect();
        let own_choice = choice(&own_option);
        let loss = own_choice.loss;
        let rating = Rating::of_loss(loss);
        let empty_values = search.evaluator().stack_values(&Stack::EMPTY, own.child.lines);
        RatedMove {
            error: (rating >= Rating::Inaccuracy).then(|| self.error_kind(&search, &own, &best, loss)),
            played: own_choice,
            is_reachable: landing.is_some(),
            best,
            loss,
            rating,
            luck: self.luck(&search),
            empty_board: Value::mean(self.position.piece, |next| empty_values[next]),
            clear_cost: own.child.clear_cost,
        }
    }

    /// What the player could reach after reacting: from the best plan, or from their own if that was as good.
    fn open_routes(&self, search: &Search, played: &Candidate) -> Routes {
        let best =
            if search.needs_plan() && self.seen_next().is_some() { search.best_plan(Effort::Fast) } else { None };
        let Some(best) = best else { return search.routes.clone() };
        let own = search.routes.landing(played.child.placement).map(|landing| search.plan(landing));
        own.filter(|own| own.cost <= best.cost + GOOD_PLAN).unwrap_or(best).routes
    }

    /// The other placements that are worth a search.
    fn options(&self, search: &Search, routes: &Routes, played: Placement) -> Vec<Searched> {
        let others = routes.landings().iter().filter(|landing| landing.placement != played).map(|landing| {
            let candidate = search.candidate(landing.placement, Some(landing.charge));
            let mut option = Searched { candidate, tuck: landing.tuck, value: Value::default() };
            option.value = self.value(search, &option, played, 0);
            option
        });
        let mut others: Vec<Searched> = others.collect();
        SEARCHED.narrow(&mut others, |option| option.value.cost);
        others
    }

    /// Values the options, the best first.
    fn rank(&self, search: &Search, mut options: Vec<Searched>, played: Placement) -> Vec<Searched> {
        for option in &mut options {
            option.value = self.value(search, option, played, 1);
        }
        options.sort_by(|one, other| one.value.cost.total_cmp(&other.value.cost));
        let limit = options[0].value.cost + CLOSE.margin;
        let is_close = |place: usize, option: &Searched| {
            option.placement() == played || place < CLOSE.count && option.value.cost <= limit
        };
        // An unseen next piece has taken as long as a second pass.
        if self.seen_next().is_none()
            || options.iter().enumerate().filter(|(place, it)| is_close(*place, it)).count() < 2
        {
            return options;
        }
        // A deeper search lowers all costs. The options that are left out keep their distance from the first.
        let mut shift = Value::default();
        for (place, option) in options.iter_mut().enumerate() {
            if is_close(place, option) {
                let deeper = self.value(search, option, played, 2);
                if place == 0 {
                    shift = deeper.plus(option.value, -1.0);
                }
                option.value = deeper;
            } else {
                option.value = option.value.plus(shift, 1.0);
                option.value.risk = option.value.risk.clamp(0.0, 1.0);
            }
        }
        options.sort_by(|one, other| one.value.cost.total_cmp(&other.value.cost));
        options
    }

    /// A narrow tuck is charged for the times that it fails, unless it is the one that was made.
    fn value(&self, search: &Search, option: &Searched, played: Placement, depth: u32) -> Value {
        let value = search.value(&option.candidate, self.seen_next(), depth);
        let tuck = option.tuck.filter(|_| option.placement() != played);
        let Some((tuck, &chance)) = tuck.and_then(|it| Some((it, MISS_CHANCES.get(it.window.max(1) as usize - 1)?)))
        else {
            return value;
        };
        let glance = |candidate: &Candidate| search.value(candidate, self.seen_next(), 0);
        let harm = glance(&search.candidate(tuck.missed, None)).plus(glance(&option.candidate), -1.0);
        if harm.cost > 0.0 { value.plus(harm, chance) } else { value }
    }

    fn choice(&self, search: &Search, option: &Searched, best: Value) -> Choice {
        let safety = (best.risk - option.value.risk).max(0.0) * search.top_out_cost();
        let child = option.candidate.child;
        let follow_up = if self.profile.sees_next { search.follow_up(&option.candidate, self.next) } else { None };
        let cleared = self.position.stack.shape().with(child.placement).full_rows();
        let kept: Vec<usize> = (0..ROWS).filter(|&row| !cleared.contains(row)).collect();
        let before_clear = |(column, row): (i8, i8)| {
            let place = row - cleared.count() as i8;
            (column, usize::try_from(place).map_or(place, |place| kept[place] as i8))
        };
        Choice {
            placement: child.placement,
            value: option.value,
            loss: (option.value.cost - best.cost - CAUTION * safety).clamp(0.0, MAX_LOSS),
            tuck: option.tuck,
            follow_up: follow_up.map(|next| next.placement.cells().map(before_clear)),
            follow_up_makes_hole: follow_up.is_some_and(|next| next.stack.hole_count() > child.stack.hole_count()),
        }
    }

    fn error_kind(&self, search: &Search, played: &Candidate, best: &[Choice], loss: f32) -> ErrorKind {
        let blind_cost = |candidate: &Candidate| search.value(candidate, None, 0).cost;
        let candidates = search.candidates(&search.routes);
        let blind_best = candidates.iter().map(blind_cost).fold(f32::INFINITY, f32::min);
        let blind_loss = blind_cost(played) - blind_best;
        if self.seen_next().is_some() && blind_loss <= (loss / 3.0).min(Rating::LIMITS[Rating::Good as usize]) {
            return ErrorKind::MissedAdjustment;
        }
        // What the player may have aimed at: a placement that is good with the next box or without it.
        let seen = best.iter().filter(|choice| choice.value.cost - best[0].value.cost <= loss / 3.0);
        let blind = candidates.iter().filter(|candidate| blind_cost(candidate) - blind_best <= blind_loss / 3.0);
        let mut targets = seen.map(|choice| choice.placement).chain(blind.map(|it| it.child.placement));
        // A neighbouring placement that does no plain harm was most likely meant.
        let is_harmful = |target| played.child.stack.hole_count() > self.position.stack.with(target).0.hole_count();
        let is_slip = |target| is_one_input_apart(target, played.child.placement) && is_harmful(target);
        if targets.any(is_slip) { ErrorKind::Misdrop } else { ErrorKind::BadPlan }
    }

    fn luck(&self, search: &Search) -> f32 {
        let candidates = search.candidates(&search.routes);
        let best = |next: usize| {
            cheapest(candidates.iter().map(|it| it.child.values[next]), |value| value.cost).unwrap_or_default()
        };
        (Value::mean(self.position.piece, best).cost - best(self.next as usize).cost).clamp(-MAX_LOSS, MAX_LOSS)
    }
}

/// A placement while it is being valued.
#[derive(Clone, Copy)]
struct Searched {
    candidate: Candidate,
    tuck: Option<Tuck>,
    value: Value,
}

impl Searched {
    fn placement(&self) -> Placement {
        self.candidate.child.placement
    }
}

fn is_one_input_apart(one: Placement, other: Placement) -> bool {
    let is_turned = [one.orientation.clockwise(), one.orientation.anticlockwise()].contains(&other.orientation);
    match one.x.abs_diff(other.x) {
        // In the same column and turn, a tuck was missed.
        0 => is_turned || one.orientation == other.orientation,
        1 => one.orientation == other.orientation,
        _ => false,
    }
}
