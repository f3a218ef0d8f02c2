//! The table of stats: what each is called, and how it reads in each game that has it.
//!
//! Panels, text files and the terminal take their labels and values from here. The numbers of NES Tetris come from
//! committed events, so a misread never shows.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{AnyView, FlipullView, Mob4View, Player, TetrisView};
use crate::game::GameKind;
use crate::game::mob4::Mode;
use crate::game::tetris::{Clear, Piece, Score};
use crate::records::RecordStats;
use crate::stats::{Target, percent};

/// Gives None while the stat has no value.
type Reader<View> = fn(&View) -> Option<String>;

#[derive(Default)]
struct Definition {
    label: &'static str,
    /// For a stat about the player, whatever the game.
    any: Option<fn(Player) -> Option<String>>,
    tetris: Option<Reader<TetrisView>>,
    flipull: Option<Reader<FlipullView>>,
    mob4: Option<Reader<Mob4View>>,
}

/// Declares [`Stat`] and each one's [`Definition`]. A value is anything that can be displayed, and may use `?`.
macro_rules! stats {
    ($($name:ident, $label:literal { $($game:ident: |$view:ident| $value:expr),+ $(,)? })+) => {
        /// Settings and layouts store these names, and text files are named after the labels. Released ones stay.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
        pub enum Stat {
            $($name,)+
        }

        impl Stat {
            fn definition(self) -> Definition {
                match self {
                    $(Self::$name => Definition {
                        label: $label,
                        $($game: Some(|$view| Some($value.to_string())),)+
                        ..Definition::default()
                    },)+
                }
            }
        }
    };
}

stats! {
    Name, "Name" { any: |player| player.view.header()?.player }
    Score, "Score" { tetris: |game| game.stats.totals.score, flipull: |run| Score(run.frame.score) }
    Lines, "Lines" { tetris: |game| game.stats.totals.lines, mob4: |game| game.frame().lines }
    Level, "Level" {
        tetris: |game| game.stats.totals.level,
        flipull: |run| u16::from(run.frame.stage) + 1,
        mob4: |game| RecordStats::of_mob4(&game.stats).level?,
    }
    TetrisRate, "Tetris rate" { tetris: |game| percent(game.stats.clears.tetris_rate()?) }
    Burn, "Burn" { tetris: |game| game.stats.clears.running_burn() }
    Drought, "Drought" { tetris: |game| game.stats.pieces.drought(Piece::I).current }
    MaxOut, "Max-out" { tetris: |game| game.stats.maxout?.0.level_lines() }
    Grade, "Grade" { mob4: |game| RecordStats::of_mob4(&game.stats).grade?.name }
    Best, "Best" { any: |player| player.view.bests()?.main_best()? }
    GamesToday, "Games today" { any: |player| player.view.bests()?.personal.today.len() }
    Hearts, "Hearts" { any: |player| player.context?.hearts?.won }
    Time, "Time" { tetris: |game| game.shown?.clock, flipull: |run| run.frame.time, mob4: |game| game.frame().clock }
    Pieces, "Pieces" { tetris: |game| game.stats.pieces.total(), mob4: |game| game.frame().locks }
    Singles, "Singles" { tetris: |game| game.stats.clears.count(Clear::Single), mob4: |game| game.stats.clears[0] }
    Doubles, "Doubles" { tetris: |game| game.stats.clears.count(Clear::Double), mob4: |game| game.stats.clears[1] }
    Triples, "Triples" { tetris: |game| game.stats.clears.count(Clear::Triple), mob4: |game| game.stats.clears[2] }
    Tetrises, "Tetrises" { tetris: |game| game.stats.clears.count(Clear::Tetris) }
    TotalBurn, "Total burn" { tetris: |game| game.stats.clears.total_burn() }
    MaxDrought, "Max drought" { tetris: |game| game.stats.pieces.drought(Piece::I).max }
    Efficiency, "Efficiency" { tetris: |game| game.stats.clears.efficiency()?.round() }
    Transition, "Transition" { tetris: |game| game.stats.milestone(Target::Transition)? }
    DropPoints, "Drop points" { tetris: |game| Score(game.stats.clears.drop_points()) }
    Deviation, "Deviation" { tetris: |game| format!("{:.2}", game.stats.pieces.deviation()?) }
    Height, "Height" { tetris: |game| game.stats.stacks.current.height }
    Accuracy, "Accuracy" { tetris: |game| percent(game.insight.as_ref()?.accuracy?) }
    LastMove, "Last move" { tetris: |game| game.insight.as_ref()?.last_move?.rating.name() }
    MaxOutChance, "Max-out chance" { tetris: |game| game.max_out_chance()? }
    ExpectedScore, "Expected score" { tetris: |game| game.expected_score()? }
    WinChance, "Win chance" { tetris: |game| game.win_chance? }
    Jaftaws, "Jaftaws" { mob4: |game| game.stats.clears[3] }
    Spins, "Spins" { mob4: |game| game.stats.spins }
    RollPoints, "Roll points" { mob4: |game| game.frame().roll.filter(|_| game.rules().mode == Mode::Heaven)?.points }
    BlocksLeft, "Blocks left" { flipull: |run| run.frame.position.pile.count() }
    Frames, "Frames" { flipull: |run| run.frame.spent }
}

impl Stat {
    pub fn label(self) -> &'static str {
        self.definition().label
    }

    pub fn of_game(game: GameKind) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(move |stat| stat.applies_to(game))
    }

    pub fn applies_to(self, game: GameKind) -> bool {
        let Definition { any, tetris, flipull, mob4, .. } = self.definition();
        match game {
            _ if any.is_some() => true,
            GameKind::Tetris => tetris.is_some(),
            GameKind::Flipull => flipull.is_some(),
            GameKind::Mob4 => mob4.is_some(),
        }
    }

    /// None if the player's game lacks the stat, has no value for it yet, or has not begun.
    pub fn value(self, player: Player) -> Option<String> {
        match player.view {
            _ if let Some(read) = self.definition().any => read(player),
            AnyView::Tetris(game) => game.shown.and_then(|_| self.of_tetris(game)),
            AnyView::Flipull(run) => self.of_flipull(run),
            AnyView::Mob4(game) => self.of_mob4(game),
            AnyView::Records(_) => None,
        }
    }

    pub fn of_tetris(self, game: &TetrisView) -> Option<String> {
        self.definition().tetris?(game)
    }

    pub fn of_flipull(self, run: &FlipullView) -> Option<String> {
        self.definition().flipull?(run)
    }

    pub fn of_mob4(self, game: &Mob4View) -> Option<String> {
        self.definition().mob4?(game)
    }

    /// The name of its text file. `slot` counts from 1.
    pub fn file_name(self, slot: usize) -> String {
        format!("{slot}-{}.txt", self.label().to_lowercase().replace(' ', "-"))
    }
}
