//! How well the win chances hold in matches between unequal bots that miss some of their taps.
//!
//! Every match has two games of its own. It is looked at eight times, at random moments before it is decided.

use std::ops::Range;

use fastrand::Rng;
use rayon::prelude::*;
use stackcast::eval::{Bot, Conditions, Effort, Forecast, ForecastQuery, Form, GameMoves, Hands, Profile};
use stackcast::game::tetris::{Console, Level, Lines, Rules, Setup};
use stackcast::game::{Millis, Pad, Region};
use stackcast::stats::{Analysis, Stats};
use stackcast::timeline::{Header, Origin, Recording, Totals};

/// Each bot's taps a second, and the share of its taps that it misses.
const BOTS: [(u8, f32); 6] = [(10, 0.004), (12, 0.002), (12, 0.012), (15, 0.006), (20, 0.003), (24, 0.015)];
const LOOKS: usize = 8;

struct Game {
    bot: usize,
    stats: Stats,
    moves: GameMoves,
}

impl Game {
    fn play(bot: usize, rng: &mut Rng) -> Self {
        let double_speed_level = Some(Rules::DOUBLE_SPEED_LEVEL);
        let rules = Rules { start_level: Level(18), double_speed_level, ..Rules::default() };
        let console = Console::new(Region::Ntsc, rules, Setup::after_menus(rng.u16(..32_767)));
        let mut player = Bot::new(Self::profile(bot), Effort::Fast, None);
        let game = Recording::played(Header { source: Origin::Bot, ..Header::default() }, console, |console| {
            let pad = player.pad(console);
            Some(if rng.f32() < BOTS[bot].1 { Pad::NONE } else { pad })
        });
        let stats = Stats::clone(Analysis::of(&game).stats());
        Self { bot, moves: GameMoves::new(&game.header, &stats), stats }
    }

    fn profile(bot: usize) -> Profile {
        Profile::instant(Hands::Hz(BOTS[bot].0))
    }

    fn end(&self) -> Millis {
        self.stats.end.map_or(Millis(0), |(_, at)| at)
    }

    fn start(&self) -> Conditions {
        self.moves.conditions(Totals { level: Level(18), ..Totals::default() })
    }

    /// The totals at `time`, and the forecast for a player with each of these earlier forms.
    fn at(&self, time: Millis, forms: [Form; 2]) -> (Totals, [Forecast; 2]) {
        if time >= self.end() {
            return (self.stats.totals, forms.map(|_| Forecast::certain(self.stats.totals.score)));
        }
        let so_far = || self.moves.moves.iter().take_while(|played| played.ended <= time);
        let last = so_far().last();
        let totals = last.map_or(Totals { level: Level(18), ..Totals::default() }, |last| last.placed.after);
        let rated = last.map(|last| self.moves.decision(last, Self::profile(self.bot)).rate(last.placed.placement));
        let forecast = |mut form: Form| {
            form.add_game(self.start(), so_far().map(|played| played.placed.after.lines), false);
            ForecastQuery::new(self.moves.conditions(totals), totals.score, form, rated.as_ref()).forecast()
        };
        (totals, forms.map(forecast))
    }
}

struct Look {
    /// For players whose earlier games are known, and for strangers.
    chances: [f64; 2],
    lead: f64,
    lines: Lines,
    /// 1 if the left player won.
    outcome: f64,
}

fn looks(pair: &[Game; 2], forms: [Form; 2], rng: &mut Rng) -> Vec<Look> {
    let outcome = f64::from(pair[0].stats.totals.score > pair[1].stats.totals.score);
    let (winner, loser) = if outcome == 1.0 { (&pair[0], &pair[1]) } else { (&pair[1], &pair[0]) };
    let passing = winner.stats.clears.history().iter().find(|mark| mark.after.score > loser.stats.totals.score);
    let decided = passing.map_or(winner.end(), |mark| mark.at).max(loser.end());
    let look = |_| {
        let time = Millis(rng.u32(..=decided.0));
        let [(left, own), (right, other)] = [0, 1].map(|side| pair[side].at(time, [forms[side], Form::default()]));
        let chances = [0, 1].map(|kind| own[kind].win_chance(&other[kind]));
        let lead = f64::from(left.score.0) - f64::from(right.score.0);
        Look { chances, lead, lines: left.lines.max(right.lines), outcome }
    };
    (0..LOOKS).map(look).collect()
}

pub fn run(matches: Range<u64>) {
    let play = |number| {
        let mut rng = Rng::with_seed(number);
        [(); 2].map(|()| Game::play(rng.usize(..BOTS.len()), &mut rng))
    };
    let pairs: Vec<[Game; 2]> = matches.into_par_iter().map(play).collect();
    let form_before = |number: usize, bot: usize| {
        let mut form = Form::default();
        for game in pairs[..number].as_flattened().iter().rev().filter(|game| game.bot == bot).take(Form::GAMES) {
            form.add_game(game.start(), game.stats.clears.history().iter().map(|mark| mark.after.lines), true);
        }
        form
    };
    let look_at = |(number, pair): (usize, &[Game; 2])| {
        looks(pair, pair.each_ref().map(|game| form_before(number, game.bot)), &mut Rng::with_seed(!(number as u64)))
    };
    let looks: Vec<Look> = pairs.par_iter().enumerate().flat_map(look_at).collect();
    println!("Win chances in {} matches", pairs.len());
    for (bot, (rate, misses)) in BOTS.into_iter().enumerate() {
        let games: Vec<_> = pairs.as_flattened().iter().filter(|game| game.bot == bot).collect();
        let mean = games.iter().map(|game| game.stats.totals.score.0 as usize).sum::<usize>() / games.len().max(1);
        println!("  the bot at {rate} Hz that misses {:.1}% of its taps averages {mean}", 100.0 * misses);
    }
    report("With each bot's last 30 games", &looks, 0);
    report("With no earlier games", &looks, 1);
    println!("  Brier score of the best curve on lead and lines alone: {:.4}", lead_only(&looks));
}

fn brier(looks: &[&Look], chance: impl Fn(&Look) -> f64) -> f64 {
    looks.iter().map(|look| (chance(look) - look.outcome).powi(2)).sum()
}

fn report(title: &str, looks: &[Look], kind: usize) {
    let all: Vec<&Look> = looks.iter().collect();
    println!("  {title}: Brier score {:.4}", brier(&all, |look| look.chances[kind]) / all.len() as f64);
    for tenth in 0..10 {
        let is_in = |look: &&Look| ((look.chances[kind] * 10.0) as usize).min(9) == tenth;
        let count = looks.iter().filter(is_in).count() as f64;
        let mean = |value: &dyn Fn(&Look) -> f64| looks.iter().filter(is_in).map(value).sum::<f64>() / count;
        let (said, won) = (mean(&|look| look.chances[kind]), mean(&|look| look.outcome));
        // The looks at one match share its outcome, so the standard error is counted by the match.
        let misses = looks.chunks(LOOKS).map(|it| it.iter().filter(is_in).map(|look| look.outcome - won).sum::<f64>());
        let error = misses.map(|miss| miss * miss).sum::<f64>().sqrt() / count;
        println!("    said {:5.1}%, won {:5.1}% ± {:.1} ({count} looks)", 100.0 * said, 100.0 * won, 100.0 * error);
    }
}

/// For every twenty lines, the logistic curve in the lead that fits these very matches best.
fn lead_only(looks: &[Look]) -> f64 {
    let best_fit = |band: u16| {
        let looks: Vec<&Look> = looks.iter().filter(|look| (look.lines.0 / 20).min(15) == band).collect();
        let scales = (0..60).map(|step| 5000.0 * 1.12_f64.powi(step));
        scales.map(|scale| brier(&looks, |look| 1.0 / (1.0 + (-look.lead / scale).exp()))).fold(f64::MAX, f64::min)
    };
    (0..=15).map(best_fit).sum::<f64>() / looks.len() as f64
}
