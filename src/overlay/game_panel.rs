//! What the three games' lists of panels have in common.

use std::fmt::Debug;

use super::Content;

/// The panels of one game.
pub(super) trait GamePanel: Copy + Debug {
    /// Every panel that can be added to the game's screens, with one for each of its stats.
    fn all() -> Vec<Self>;

    /// Whether a celebration may take its place for a moment.
    fn can_give_way(self) -> bool;

    /// Whether it is a frame for something that OBS puts there.
    fn is_frame(self) -> bool;

    fn content(self) -> Option<Content>;

    /// The same kind of panel, showing the picture or the text with this number.
    fn showing(self, number: u16) -> Self;
}

/// Declares a game's `Panel`: those listed, each with the function that draws it from a `$view`, and those of every game.
/// Those in brackets are needed to follow the game, and are never covered.
macro_rules! game_panels {
    ($game:ident, $view:ty, [$($needed:ident),+]; $($name:ident => $draw:path,)+) => {
        /// The names that layout files use. A released name stays.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
        pub enum Panel {
            $($name,)+
            Bests,
            Today,
            Camera,
            HandCamera,
            Chat,
            Sponsors,
            Image(u16),
            Text(u16),
            Stat(Stat),
        }

        impl Panel {
            pub(super) fn draw(self, canvas: &mut Canvas, rect: egui::Rect, view: &$view, player: Player) {
                match self {
                    $(Self::$name => $draw(canvas, rect, view),)+
                    Self::Bests => super::records::bests(canvas, rect, player.view.bests()),
                    Self::Today => super::records::today(canvas, rect, player.view.bests()),
                    Self::Camera => super::decorations::camera(canvas, rect, "Your camera"),
                    Self::HandCamera => super::decorations::camera(canvas, rect, "Your hand camera"),
                    Self::Chat => super::decorations::chat(canvas, rect),
                    Self::Sponsors => super::decorations::sponsors(canvas, rect),
                    Self::Image(number) => super::decorations::image(canvas, rect, number),
                    Self::Text(number) => super::decorations::text(canvas, rect, number),
                    Self::Stat(stat) => super::panels::card::stat_tile(canvas, rect, stat, player),
                }
            }
        }

        impl super::game_panel::GamePanel for Panel {
            fn all() -> Vec<Self> {
                let stats = Stat::of_game($crate::game::GameKind::$game).map(Self::Stat);
                let decorations = [Self::Camera, Self::HandCamera, Self::Chat, Self::Sponsors, Self::Image(0), Self::Text(0)];
                [$(Self::$name,)+ Self::Bests, Self::Today].into_iter().chain(decorations).chain(stats).collect()
            }

            fn can_give_way(self) -> bool {
                !matches!(self, $(Self::$needed)|+ | Self::Sponsors) && !self.is_frame() && self.content().is_none()
            }

            fn is_frame(self) -> bool {
                matches!(self, Self::Camera | Self::HandCamera | Self::Chat)
            }

            fn content(self) -> Option<super::Content> {
                match self {
                    Self::Image(number) => Some(super::Content::Picture(number)),
                    Self::Text(number) => Some(super::Content::Text(number)),
                    _ => None,
                }
            }

            fn showing(self, number: u16) -> Self {
                match self {
                    Self::Image(_) => Self::Image(number),
                    Self::Text(_) => Self::Text(number),
                    other => other,
                }
            }
        }
    };
}

pub(super) use game_panels;
