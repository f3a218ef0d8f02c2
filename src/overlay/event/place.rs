//! Where a player of MoB4 or Flipull stands among the others on air.

use egui::{Rect, pos2};

use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, padded};
use crate::stats::PlayerRank;
use crate::tournament::ordinal;
use crate::view::{AnyView, Hearts, MatchContext};

fn rank(view: &AnyView) -> Option<PlayerRank> {
    match view {
        AnyView::Mob4(game) => Some(PlayerRank::of_mob4(&game.stats)),
        AnyView::Flipull(run) => Some(PlayerRank::of_flipull(&run.run)),
        _ => None,
    }
}

/// In a match, the hearts take the label's place.
pub fn draw(canvas: &mut Canvas, rect: Rect, players: &[AnyView], match_context: &MatchContext, index: usize) {
    let Some(own) = players.get(index).and_then(rank) else { return };
    let (place, rivals) = own.place_among(&players.iter().filter_map(rank).collect::<Vec<_>>());
    let (theme, area) = (canvas.theme, padded(rect));
    let (text, colour) = match place {
        _ if rivals < 2 => (UNKNOWN.to_owned(), theme.faint),
        _ => (ordinal(place), if place == 1 { theme.gold } else { theme.text }),
    };
    canvas.highlight(rect, theme.gold, if place == 1 && rivals > 1 { 0.7 } else { 0.0 });
    let ink = canvas.display(area.height() * 0.66).colour(colour).centred().within(area.width());
    canvas.write(&text, ink, pos2(area.center().x, area.top() + area.height() * 0.28));
    let (label, ink) = match match_context.entrants.get(index).and_then(|context| context.hearts) {
        Some(Hearts { won, needed }) => {
            let hearts = (0..needed).map(|heart| if heart < won { '♥' } else { '♡' });
            (hearts.collect(), canvas.label().colour(theme.alarm))
        }
        None => (format!("BY {}", own.basis().to_uppercase()), canvas.label().sized(15.0)),
    };
    canvas.write(&label, ink.centred().within(area.width()), pos2(area.center().x, area.bottom() - 7.0));
}
