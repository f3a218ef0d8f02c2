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

use egui::{Color32, Rect};
use serde::{Deserialize, Serialize};

use super::canvas::Canvas;
use super::panels::card::stat_tile;
use crate::game::Millis;
use crate::game::mob4::Mode;
use crate::stats::mob4::Moment;
use crate::view::{Mob4View, Player, Stat};

/// The names that layout files use. A released name stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, strum::EnumIter)]
pub enum Panel {
    Playfield,
    FinalBoard,
    Player,
    Hold,
    Next,
    Grade,
    Parts,
    Points,
    GradeGraph,
    Exam,
    Segment,
    Roll,
    Sections,
    Level,
    Time,
    Speed,
    Caption,
    Figures,
    Medals,
    Card,
    Waiting,
    Deck,
    Played,
    Bests,
    Today,
    Camera,
    #[strum(disabled)]
    Stat(Stat),
}

impl Panel {
    pub(super) fn draw(self, canvas: &mut Canvas, rect: Rect, view: &Mob4View, player: Player) {
        let draw = match self {
            Self::Playfield => field::live,
            Self::FinalBoard => field::final_board,
            Self::Player => player::draw,
            Self::Hold => pieces::hold,
            Self::Next => pieces::next,
            Self::Grade => grade::grade,
            Self::Parts => grade::parts,
            Self::Points => grade::points,
            Self::GradeGraph => grade::graph,
            Self::Exam => exam::draw,
            Self::Segment => segment::segment,
            Self::Roll => segment::roll,
            Self::Sections => sections::draw,
            Self::Level => numbers::level,
            Self::Time => return stat_tile(canvas, rect, Stat::Time, player),
            Self::Speed => numbers::speed,
            Self::Caption => numbers::caption,
            Self::Figures => numbers::totals,
            Self::Medals => numbers::medals,
            Self::Card => cards::card,
            Self::Waiting => cards::waiting,
            Self::Deck => cards::deck,
            Self::Played => cards::played,
            Self::Bests => return super::records::bests(canvas, rect, player.view.bests()),
            Self::Today => return super::records::today(canvas, rect, player.view.bests()),
            Self::Camera => return super::panels::camera_frame(canvas, rect),
            Self::Stat(stat) => return stat_tile(canvas, rect, stat, player),
        };
        draw(canvas, rect, view);
    }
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
    moment.map_or(0.0, |((), at)| 1.0 - canvas.progress(view.now - at, LENGTH).powi(2))
}

/// The colours of the internal grade, Segment COOLs, Tetris COOLs and survival.
fn part_colours(canvas: &Canvas) -> [Color32; 4] {
    let theme = canvas.theme;
    [canvas.accent, theme.good, theme.gold, theme.mode(Mode::Pandemonium)]
}
