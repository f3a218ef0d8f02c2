//! The bot, and through it whole games on the core.

use stackcast::game::Region;
use stackcast::game::tetris::{Console, Level, Lines, Mode, Rules, Score, Setup};
use stackcast::source::demo::bot_game;
use stackcast::stats::Analysis;
use stackcast::timeline::{Ending, Origin};

use crate::support::DEMO;

fn tournament(score_cap: bool, menu_frames: u16) -> Analysis {
    let rules = Rules { start_level: Level(18), score_cap, double_speed_level: Some(Level(39)), ..Rules::default() };
    Analysis::of(&bot_game(Console::new(Region::Ntsc, rules, Setup::after_menus(menu_frames))))
}

#[test]
fn the_demo_is_a_bots_maxout_from_level_eighteen() {
    let analysis = Analysis::of(&DEMO);
    let stats = analysis.stats();
    assert_eq!((DEMO.header.source, stats.start_level), (Origin::Bot, Some(Level(18))));
    assert!(stats.maxout.is_some() && !stats.is_partial());
    assert_eq!(stats.end.unwrap().0, Ending::TopOut);
    assert_eq!(Some(stats.totals.score), DEMO.frames.last().unwrap().score);
}

#[test]
fn the_bot_maxes_out_in_most_games() {
    assert!((1..=6).filter(|game| tournament(false, game * 1000).stats().maxout.is_some()).count() >= 4);
}

#[test]
fn a_capped_game_has_the_same_statistics_as_an_uncapped_one() {
    let (capped, uncapped) = (tournament(true, 23), tournament(false, 23));
    assert!(capped.stats().totals.score > Score::CAP);
    assert_eq!(capped.stats(), uncapped.stats());
}

#[test]
fn a_b_type_game_counts_its_lines_upwards_and_is_won() {
    let rules = Rules { mode: Mode::B, start_level: Level(9), height: 2, ..Rules::default() };
    let game = bot_game(Console::new(Region::Pal, rules, Setup::after_menus(77)));
    let (analysis, last) = (Analysis::of(&game), game.frames.last().unwrap());
    let stats = analysis.stats();
    assert_eq!((stats.mode, stats.end.unwrap().0, stats.totals.level), (Mode::B, Ending::Won, Level(9)));
    assert!(stats.totals.lines >= Lines::GOAL && !stats.is_partial());
    assert_eq!((Some(stats.totals.score), stats.lines_left(stats.totals)), (last.score, last.lines));
}
