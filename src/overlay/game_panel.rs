//! What the three games' lists of panels have in common.

use std::fmt::Debug;

/// The panels of one game.
pub(super) trait GamePanel: Copy + Debug {
    /// Every panel that can be added to the game's screens, with one for each of its stats.
    fn all() -> Vec<Self>;
}

/// Declares a game's `Panel`: those listed, each with the function that draws it from a `$view`, and those of every game.
macro_rules! game_panels {
    ($game:ident, $view:ty; $($name:ident => $draw:path,)+) => {
        /// The names that layout files use. A released name stays.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
        pub enum Panel {
            $($name,)+
            Bests,
            Today,
            Camera,
            Stat(Stat),
        }

        impl Panel {
            pub(super) fn draw(self, canvas: &mut Canvas, rect: egui::Rect, view: &$view, player: Player) {
                match self {
                    $(Self::$name => $draw(canvas, rect, view),)+
                    Self::Bests => super::records::bests(canvas, rect, player.view.bests()),
                    Self::Today => super::records::today(canvas, rect, player.view.bests()),
                    Self::Camera => super::panels::card::camera_frame(canvas, rect),
                    Self::Stat(stat) => super::panels::card::stat_tile(canvas, rect, stat, player),
                }
            }
        }

        impl super::game_panel::GamePanel for Panel {
            fn all() -> Vec<Self> {
                let stats = Stat::of_game($crate::game::GameKind::$game).map(Self::Stat);
                [$(Self::$name,)+ Self::Bests, Self::Today, Self::Camera].into_iter().chain(stats).collect()
            }
        }
    };
}

pub(super) use game_panels;
