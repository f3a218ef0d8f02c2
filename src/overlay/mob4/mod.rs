//! MoB4's panels.

mod card_face;
mod cards;
mod effects;
mod exam;
mod field;
mod grade;
mod numbers;
mod pieces;
mod player;
mod sections;
mod segment;
mod shadows;

use egui::Color32;

use super::canvas::Canvas;
use super::game_panel::game_panels;
use crate::game::Millis;
use crate::game::mob4::Mode;
use crate::stats::mob4::Moment;
use crate::view::{Mob4View, Player, Stat};

game_panels! {
    Mob4, Mob4View, [Playfield, FinalBoard, Player, Hold, Next, Grade, Level, Card, Segment, Roll];
    Playfield => field::live,
    FinalBoard => field::final_board,
    Player => player::draw,
    Hold => pieces::hold,
    Next => pieces::next,
    Grade => grade::grade,
    Parts => grade::parts,
    Points => grade::points,
    GradeGraph => grade::graph,
    Exam => exam::draw,
    Segment => segment::segment,
    Roll => segment::roll,
    Sections => sections::draw,
    Level => numbers::level,
    Time => numbers::time,
    Speed => numbers::speed,
    Caption => numbers::caption,
    Figures => numbers::totals,
    Medals => numbers::medals,
    Card => cards::card,
    Waiting => cards::waiting,
    Deck => cards::deck,
    Played => cards::played,
}

/// The latest moment of the last `within` that `pick` takes, with its time.
fn latest<T>(view: &Mob4View, within: Millis, pick: impl Fn(Moment) -> Option<T>) -> Option<(T, Millis)> {
    let recent = view.stats.moments().iter().rev().take_while(|&&(at, _)| view.now - at < within);
    recent.filter(|_| !view.is_post_game()).find_map(|&(at, moment)| Some((pick(moment)?, at)))
}

/// Falls from 1 to 0 after a moment that `is_meant` takes.
fn pulse(canvas: &mut Canvas, view: &Mob4View, is_meant: impl Fn(Moment) -> bool) -> f32 {
    const LENGTH: Millis = Millis(1400);
    let moment = latest(view, LENGTH, |moment| is_meant(moment).then_some(()));
    moment.map_or(0.0, |((), at)| 1.0 - canvas.motion(view.now - at, LENGTH).powi(2))
}

/// The colours of the internal grade, Segment COOLs, Tetris COOLs and survival.
fn part_colours(canvas: &Canvas) -> [Color32; 4] {
    let theme = canvas.theme;
    [canvas.accent, theme.good, theme.gold, theme.mode(Mode::Pandemonium)]
}
