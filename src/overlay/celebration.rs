//! A max-out, a personal best or a Grand Master grade: what is celebrated, and where.
//!
//! It takes the place of some lesser panels for a moment, so it never hides a board or a name.

use egui::{Color32, Rect, pos2, vec2};

use super::canvas::Canvas;
use super::panels::card::underline;
use super::records;
use crate::game::Millis;
use crate::game::mob4::{Class, Mode};
use crate::render::Plate;
use crate::view::{AnyView, Player};

pub const LENGTH: Millis = Millis(5500);
const ARRIVAL: Millis = Millis(450);
/// More room than this is of no use, and with less than the second there is no place.
const BEST_SIZE: egui::Vec2 = vec2(760.0, 340.0);
const LEAST_SIZE: egui::Vec2 = vec2(220.0, 110.0);

pub struct Celebration {
    pub title: &'static str,
    pub value: String,
    pub age: Millis,
}

impl Celebration {
    /// It follows committed events only, so a misread never raises one.
    pub fn of(player: Player) -> Option<Self> {
        let now = player.view.now();
        let own = match player.view {
            _ if player.context.is_some_and(|context| context.is_rival) => return None,
            AnyView::Tetris(game) if game.is_post_game() => return None,
            AnyView::Mob4(game) if game.is_post_game() => return None,
            AnyView::Tetris(game) => game.stats.maxout.map(|(it, at)| ("MAX-OUT", it.level_lines().to_string(), at)),
            AnyView::Mob4(game) if game.rules().mode == Mode::Heaven => {
                let reached = game.stats.grades().iter().find(|(_, grade)| grade.class() >= Class::GRAND_MASTER);
                reached.map(|&(at, grade)| ("GRAND MASTER", grade.to_string(), at))
            }
            _ => None,
        };
        let own = own.map(|(title, value, at)| Self { title, value, age: now - at }).filter(|it| it.age < LENGTH);
        own.or_else(|| records::celebration(player.view.bests()?, now))
    }

    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let (theme, left) = (canvas.theme, 1.0 - canvas.progress(self.age, LENGTH));
        let arrived = 1.0 - (1.0 - canvas.motion(self.age, ARRIVAL)).powi(3);
        let beat = canvas.pulse(self.age, Millis(1400));
        let halo = Plate::flat(rect, theme.gold.gamma_multiply(0.7 + 0.2 * beat), theme.corner_radius);
        canvas.plate(Plate { blur: 64.0 * arrived + 1.0, ..halo });
        canvas.plate(Plate {
            top: theme.gold.lerp_to_gamma(Color32::WHITE, 0.3 + 0.6 * (1.0 - arrived)),
            bottom: theme.gold.lerp_to_gamma(theme.caution, 0.7),
            border: theme.gold.lerp_to_gamma(Color32::WHITE, 0.7),
            border_width: 2.0,
            ..canvas.panel_plate(rect)
        });
        let (area, dark) = (rect.shrink2(rect.size() * vec2(0.06, 0.1)), theme.well);
        let large = (area.height() * 0.6).min(area.width() * 0.3);
        let (small, middle) = (large * 0.52, area.center());
        // It grows in steps, since each size needs letters of its own.
        let grown = 0.7 + (arrived * 6.0).floor() * 0.05;
        let ink = canvas.display(small).colour(dark).centred().within(area.width());
        canvas.write(self.title, ink, pos2(middle.x, middle.y - large * 0.52));
        canvas.write(
            &self.value,
            ink.sized(large * grown).within(area.width() * grown),
            pos2(middle.x, middle.y + small * 0.5),
        );
        let bar = underline(rect);
        canvas.pill(bar.with_max_x(bar.left() + bar.width() * left), dark.gamma_multiply(0.5));
        canvas.keep_clear(area);
        canvas.confetti(rect, self.age);
    }
}

/// The best rectangle that is made of whole panels which can give way. Each panel comes with whether it can.
pub fn place_among(panels: &[(bool, Rect)]) -> Option<Rect> {
    let lesser = || panels.iter().filter(|(can_give_way, _)| *can_give_way).map(|&(_, rect)| rect);
    let is_free = |place: &Rect| {
        let is_spared = |&(can_give_way, rect): &(bool, Rect)| {
            !place.shrink(0.5).intersects(rect) || can_give_way && place.contains_rect(rect)
        };
        place.width() >= LEAST_SIZE.x && place.height() >= LEAST_SIZE.y && panels.iter().all(is_spared)
    };
    let worth = |place: &Rect| {
        let useful = place.size().min(BEST_SIZE);
        useful.x * useful.y.min(useful.x * 0.6) - 0.25 * place.area() - place.top()
    };
    let places = lesser().flat_map(|one| lesser().map(move |other| one.union(other)));
    places.filter(is_free).max_by(|one, other| worth(one).total_cmp(&worth(other)))
}
