//! The panels. Each draws one thing about a player into whatever rectangle the layout gives it.

pub(super) mod card;
mod das;
mod graphs;
pub(super) mod lead;
mod numbers;
mod pad;
mod pieces;
pub(super) mod player;
pub(super) mod playfield;
mod results;
mod runway;
mod stack;
mod tables;

use egui::{Color32, Rect};
use serde::{Deserialize, Serialize};

use super::canvas::Canvas;
use crate::render::Plate;
use crate::stats::{Lead, Stats};
use crate::timeline::Totals;
use crate::view::{Player, Stat, TetrisView};

/// Whom a panel is about.
pub struct Subject<'a> {
    pub player: Player<'a>,
    pub view: &'a TetrisView,
    pub stats: &'a Stats,
    pub lead: Option<Lead>,
    /// Everybody on air, and this player's place among them.
    pub rivals: &'a [&'a TetrisView],
    pub index: usize,
}

impl Subject<'_> {
    /// Score, lines and level as of the newest frame.
    pub fn totals(&self) -> Option<Totals> {
        self.view.shown.map(|shown| shown.totals)
    }

    /// The value, or a dash.
    pub fn stat(&self, stat: Stat) -> String {
        card::or_unknown(stat.value(self.player))
    }

    /// A value that is unknown until the player has a game.
    fn known<T>(&self, value: T) -> Option<T> {
        self.view.shown.map(|_| value)
    }
}

/// The names that layout files use. A released name stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, strum::EnumIter)]
pub enum Panel {
    Playfield,
    FinalBoard,
    Next,
    Player,
    Score,
    Lines,
    Level,
    TetrisRate,
    Burn,
    Drought,
    Efficiency,
    Runway,
    Pieces,
    Clears,
    Points,
    Stack,
    Das,
    Pad,
    Lead,
    MaxOut,
    Milestones,
    Figures,
    ScoreGraph,
    RateGraph,
    HeightGraph,
    Bests,
    Today,
    Pace,
    Camera,
    #[strum(disabled)]
    Stat(Stat),
}

impl Panel {
    pub(super) fn draw(self, canvas: &mut Canvas, rect: Rect, subject: &Subject) {
        let draw = match self {
            Self::Playfield => playfield::live,
            Self::FinalBoard => playfield::final_board,
            Self::Next => pieces::next,
            Self::Player => player::draw,
            Self::Score => numbers::score,
            Self::Lines => numbers::lines,
            Self::Level => numbers::level,
            Self::TetrisRate => graphs::tetris_rate,
            Self::Burn => numbers::burn,
            Self::Drought => numbers::drought,
            Self::Efficiency => numbers::efficiency,
            Self::Runway => runway::draw,
            Self::Pieces => pieces::distribution,
            Self::Clears => tables::clears,
            Self::Points => tables::points,
            Self::Stack => stack::draw,
            Self::Das => das::draw,
            Self::Pad => pad::draw,
            Self::Lead => lead::draw,
            Self::MaxOut => results::maxout,
            Self::Milestones => results::milestones,
            Self::Figures => results::totals,
            Self::ScoreGraph => graphs::score,
            Self::RateGraph => graphs::whole_game_rate,
            Self::HeightGraph => graphs::height,
            Self::Bests => return super::records::bests(canvas, rect, subject.player.view.bests()),
            Self::Today => return super::records::today(canvas, rect, subject.player.view.bests()),
            Self::Pace => super::records::pace,
            Self::Camera => return camera_frame(canvas, rect),
            Self::Stat(stat) => return card::stat_tile(canvas, rect, stat, subject.player),
        };
        draw(canvas, rect, subject);
    }
}

/// Only a frame: the streamer's camera goes over it, or under a transparent picture.
pub(super) fn camera_frame(canvas: &mut Canvas, rect: Rect) {
    let border = canvas.accent.gamma_multiply(0.45);
    canvas.plate(Plate {
        top: Color32::TRANSPARENT,
        bottom: Color32::TRANSPARENT,
        border,
        border_width: 2.0,
        ..canvas.panel(rect)
    });
}
