//! A contestant's nameplate, with the avatar, the flag, the seed or place and the hearts. The right player's is mirrored.

use egui::{Color32, Rect, Vec2, pos2};
use jiff::tz::TimeZone;

use crate::game::Region;
use crate::overlay::canvas::Canvas;
use crate::overlay::celebration::Celebration;
use crate::overlay::panels::card::padded;
use crate::overlay::panels::player::{avatar, flag, practice_tag};
use crate::tournament::{Side, Verdict};
use crate::view::{Contestant, Hearts, MatchState};

/// Beside the hearts, a name is drawn no smaller than this share of its size.
const MIN_NAME_SHARE: f32 = 0.6;

/// A number on a small square of `colour`.
pub fn chip(canvas: &mut Canvas, rect: Rect, number: &str, colour: Color32) {
    canvas.fill(rect, colour.gamma_multiply(0.2), rect.height() * 0.2);
    let ink = canvas.display(rect.height() * 0.62).colour(colour).centred().within(rect.width() * 0.84);
    canvas.write(number, ink, rect.center());
}

fn tags(player: &Contestant, is_seeded: bool) -> String {
    let Contestant { view, context, .. } = player;
    let tags = [
        view.header.date.filter(|_| context.is_rival).map(|date| date.to_zoned(TimeZone::system()).date().to_string()),
        context.seed.filter(|_| is_seeded).map(|seed| format!("SEED {seed}")),
        context.station.filter(|_| context.player.is_some()).map(|station| format!("STATION {station}")),
        view.header.source.label().map(str::to_uppercase),
        (view.header.region == Region::Pal).then(|| "PAL".to_owned()),
        view.stats.start_level.filter(|_| !context.is_practice).map(|level| format!("LEVEL {level} START")),
        context.is_practice.then(|| "WARM-UP".to_owned()).filter(|_| view.stats.practice().is_none()),
        view.stats.practice().map(practice_tag),
        (view.stats.is_partial() && context.figures.as_ref().is_none_or(|stats| stats.is_partial))
            .then(|| "PARTIAL".to_owned()),
    ];
    tags.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

pub fn draw(canvas: &mut Canvas, rect: Rect, state: &MatchState, index: usize) {
    let Some(player) = state.players.get(index) else { return };
    let (theme, side, area) = (canvas.theme, state.side(index), padded(rect));
    let area = area.expand2(Vec2::X * 6.0);
    let has_won = side.is_some_and(|side| state.verdict == Some(Verdict::Won(side)));
    let celebration = canvas.unplaced.take();
    canvas.highlight(rect, theme.gold, if has_won || celebration.is_some() { 1.0 } else { 0.0 });
    canvas.keep_clear(rect);
    if let Some(celebration) = &celebration {
        canvas.confetti(rect, celebration.age);
    }
    let is_right = side == Some(Side::Right);
    // The x that lies `inset` from the plate's outer edge.
    let x = |inset: f32| if is_right { area.right() - inset } else { area.left() + inset };
    let number = match player.standing.as_ref() {
        _ if side.is_some() => player.context.seed.map(usize::from),
        Some(standing) => (!standing.scores.is_empty()).then_some(standing.rank),
        None => (!state.is_qualifying && player.has_game()).then_some(player.place),
    };
    let colour = side.map_or(if number == Some(1) { theme.gold } else { canvas.accent }, |side| theme.sides[side]);
    let side_length = area.height().min(60.0);
    let mark = if number.is_some() { Vec2::splat(side_length) } else { Vec2::new(5.0, area.height()) };
    let mark = Rect::from_center_size(pos2(x(mark.x / 2.0), area.center().y), mark);
    // In a match the seed is in the small print too, so the avatar takes its place.
    let is_beside_chip = number.is_some() && side.is_none();
    let beside = if is_beside_chip { area.shrink2(Vec2::X * (mark.width() + 8.0)) } else { area };
    let avatar_width = avatar(canvas, player.name(), beside, is_right);
    match number {
        _ if avatar_width.is_some() && !is_beside_chip => {}
        Some(number) => chip(canvas, mark, &number.to_string(), colour),
        None => canvas.pill(mark, colour),
    }
    let marks_width = avatar_width.map_or(mark.width(), |width| width + beside.left() - area.left());

    let (inset, low) = (marks_width + 14.0, area.bottom() - 7.0);
    let name_y = area.top() + area.height() * 0.3;
    let (name, small) =
        (canvas.display((area.height() * 0.6).min(48.0)), canvas.label().sized(area.height().min(52.0) * 0.28));
    let (mut name_room, mut tag_room) = (area.width() - inset, area.width() - inset);
    if let Some(Hearts { won, needed }) = player.context.hearts {
        let step = (area.height() * 0.62).min(40.0).min(name_room * 0.42 / f32::from(needed.max(1)));
        // A long name has its line to itself, and the hearts of both players go below.
        let is_long = |player: &Contestant| {
            canvas.width_of(player.name(), name) * MIN_NAME_SHARE > name_room - step * f32::from(needed)
        };
        let (step, y, room) = if area.height() >= 60.0 && state.players.iter().any(is_long) {
            (step.min(area.height() * 0.38), low - 3.0, &mut tag_room)
        } else {
            (step, name_y, &mut name_room)
        };
        for heart in 0..needed {
            let colour = if heart < won { theme.alarm } else { theme.faint.gamma_multiply(0.55) };
            let at = pos2(x(area.width() - step * (f32::from(needed - heart) - 0.5)), y);
            // Large text is never faint, so there a heart that is yet to be won is hollow.
            canvas.write(
                if heart >= won && canvas.has_large_text { "♡" } else { "♥" },
                canvas.caption().sized(step * 0.9).colour(colour).centred(),
                at,
            );
        }
        *room -= step * f32::from(needed) + 8.0;
    }
    let (name, small) = if is_right { (name.right(), small.right()) } else { (name, small) };
    canvas.write_name(player.name(), name.within(name_room), pos2(x(inset), name_y));
    let taken = flag(canvas, player.name(), pos2(x(inset), low - 1.0), (area.height() * 0.34).min(30.0), is_right);
    let (text, small) = match celebration {
        Some(Celebration { title, value, .. }) => (format!("{title}  ·  {value}"), small.colour(theme.gold)),
        None => (tags(player, side.is_some()), small),
    };
    canvas.write(&text, small.within(tag_room - taken).optional(), pos2(x(inset + taken), low));
}
