//! The panels. Each draws one thing about a player into whatever rectangle the layout gives it.

pub(super) mod card;
mod compact;
mod das;
mod graphs;
mod insight;
pub(super) mod lead;
pub(super) mod numbers;
mod pad;
mod pieces;
pub(super) mod player;
pub(super) mod playfield;
mod results;
mod runway;
mod stack;
mod tables;

use super::canvas::Canvas;
use super::game_panel::game_panels;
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

game_panels! {
    Tetris, Subject, [Playfield, FinalBoard, Next, Player, Score, Lines, Level, Counters];
    Playfield => playfield::live,
    FinalBoard => playfield::final_board,
    Next => pieces::next,
    Player => player::draw,
    Score => numbers::score,
    Lines => numbers::lines,
    Level => numbers::level,
    TetrisRate => graphs::tetris_rate,
    Burn => numbers::burn,
    Drought => numbers::drought,
    Efficiency => numbers::efficiency,
    Runway => runway::draw,
    Pieces => pieces::distribution,
    Clears => tables::clears,
    Points => tables::points,
    Stack => stack::draw,
    Das => das::draw,
    Pad => pad::draw,
    Lead => lead::draw,
    MaxOut => results::maxout,
    Milestones => results::milestones,
    Figures => results::totals,
    ScoreGraph => graphs::score,
    RateGraph => graphs::whole_game_rate,
    HeightGraph => graphs::height,
    Counters => compact::counters,
    KeyStats => compact::key_stats,
    Pace => super::records::pace,
    LastMove => insight::last_move,
    Accuracy => insight::accuracy,
    MaxOutChance => insight::max_out_chance,
    ExpectedScore => insight::expected_score,
}

impl Panel {
    /// Whether it needs the engine while the game runs.
    pub(super) fn shows_insight(self) -> bool {
        use Stat::{Accuracy, ExpectedScore, LastMove, MaxOutChance, WinChance};
        matches!(self, Self::LastMove | Self::Accuracy | Self::MaxOutChance | Self::ExpectedScore)
            || matches!(self, Self::Stat(Accuracy | LastMove | MaxOutChance | ExpectedScore | WinChance))
    }
}
