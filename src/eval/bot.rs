//! The engine as a player. It sees the board and the next box, and plays through the pad like anybody else.

use super::search::Search;
use super::{Conditions, Effort, Hands, Inputs, Position, Profile, Routes, Stack};
use crate::game::Pad;
use crate::game::tetris::{Console, LevelRule, Lines, Mode, Phase, Piece};

/// On levels slower than this many frames a row, the bot pushes its pieces down.
const SLOW: u8 = 3;

enum State {
    /// The last piece has landed.
    Waiting,
    /// The entry delay is ending, and the bot has a plan for the piece in the next box.
    Planned(Box<(Search, Routes)>, Pad),
    /// Holds the frames spent on the piece so far.
    Steering(Inputs, usize),
}

pub struct Bot {
    profile: Profile,
    effort: Effort,
    line_cap: Option<Lines>,
    state: State,
}

impl Default for Bot {
    /// Fifteen taps a second, as a good tapper has. Its games end soon after level 29.
    fn default() -> Self {
        Self::new(Profile::instant(Hands::Hz(15)), Effort::Fast, None)
    }
}

impl Bot {
    /// With a `line_cap`, the bot plays for the best score at that many lines.
    pub fn new(profile: Profile, effort: Effort, line_cap: Option<Lines>) -> Self {
        Self { profile, effort, line_cap, state: State::Waiting }
    }

    /// The usual bot, or one that rolls where the game starts too fast for that.
    pub fn for_game(console: &Console) -> Self {
        if console.gravity() > 1 {
            Self::default()
        } else {
            Self::new(Profile::instant(Hands::Hz(30)), Effort::Fast, None)
        }
    }

    /// The buttons to hold in the console's next frame.
    pub fn pad(&mut self, console: &Console) -> Pad {
        self.state = match (std::mem::replace(&mut self.state, State::Waiting), console.phase()) {
            (State::Waiting, Phase::Idle | Phase::Spawn) => {
                let (search, routes) = self.plan(console, console.next(), Some(console.das()));
                // With the next box shown, every route that is left begins with the same hold.
                let hidden = || search.best(&routes, None, self.effort);
                let landing = if self.profile.sees_next { routes.landings().first() } else { hidden() };
                let held = landing.map(|landing| routes.inputs(landing).before_spawn);
                State::Planned(Box::new((search, routes)), held.unwrap_or_default())
            }
            (State::Waiting, Phase::Control) => {
                self.choose(console, &self.plan(console, console.piece().orientation.piece(), None))
            }
            (State::Planned(plan, _), Phase::Control) => self.choose(console, &plan),
            (State::Steering(inputs, frame), Phase::Control) => State::Steering(inputs, frame + 1),
            (State::Steering(..), _) => State::Waiting,
            (state, _) => state,
        };
        match &self.state {
            State::Waiting => Pad::NONE,
            State::Planned(_, held) => *held,
            State::Steering(inputs, frame) => {
                // Down must be pressed afresh, with no direction held.
                let pushes = console.gravity() > SLOW && *frame > inputs.frames.len();
                inputs.frames.get(*frame).copied().unwrap_or(if pushes { Pad::DOWN } else { Pad::NONE })
            }
        }
    }

    fn plan(&self, console: &Console, piece: Piece, charge: Option<u8>) -> (Search, Routes) {
        let ((_, lines, level), rules) = (console.totals(), console.rules());
        let usual =
            Conditions { region: console.region(), level, lines, line_cap: self.line_cap, ..Conditions::default() };
        let conditions = match rules.mode {
            Mode::A => Conditions { double_speed_level: rules.double_speed_level, ..usual },
            Mode::B => Conditions { level_rule: LevelRule::Fixed, ..usual },
        };
        let stack = Stack::from(&console.board().field().shape());
        let search = Search::new(Position { stack, piece, conditions, charge }, self.profile);
        let routes = search.routes_after_reaction(self.effort);
        (search, routes)
    }

    /// The routes begin with the plan's inputs, so knowing the next piece changes nothing before the reaction time.
    fn choose(&self, console: &Console, (search, routes): &(Search, Routes)) -> State {
        let best = search.best(routes, self.profile.sees_next.then_some(console.next()), self.effort);
        State::Steering(best.map(|landing| routes.inputs(landing)).unwrap_or_default(), 0)
    }
}
