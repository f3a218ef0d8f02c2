//! The nameplate. A banner takes the place of its small print for a moment.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::Subject;
use super::card::{lines_text, underline};
use crate::game::Millis;
use crate::game::tetris::{LevelRule, Lines, Mode};
use crate::overlay::canvas::Canvas;
use crate::overlay::celebration::{self, Celebration};
use crate::overlay::records;
use crate::stats::Target;
use crate::timeline::{Ending, Practice};

const BANNER: Millis = Millis(3500);
/// The transition is announced this many lines ahead.
const COUNTDOWN: [u16; 3] = [10, 20, 30];

pub struct Banner {
    pub title: &'static str,
    pub value: String,
    pub colour: Color32,
    pub age: Millis,
    pub length: Millis,
}

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let view = subject.view;
    let Some(shown) = view.shown else { return nameplate(canvas, rect, "Stackcast", "STARTING SOON", None, None) };
    let banner = banner(canvas, subject).filter(|_| !view.is_post_game());
    nameplate(canvas, rect, &view.header.player, &tags(subject), Some(shown.clock), banner);
}

/// The player's avatar as a square at the side of `area`, if they have one. Returns the width that it takes.
pub fn avatar(canvas: &mut Canvas, name: &str, area: Rect, is_right: bool) -> Option<f32> {
    let avatar = canvas.presentation.portrait(name)?.avatar.as_ref()?;
    let side = area.height().min(area.width() / 4.0);
    let x = if is_right { area.right() - side / 2.0 } else { area.left() + side / 2.0 };
    canvas.cropped_image(avatar, Rect::from_center_size(pos2(x, area.center().y), Vec2::splat(side)), side * 0.16);
    Some(side)
}

/// The player's flag, running from `at` to the right or to the left. Returns the width that it takes, with a gap.
pub fn flag(canvas: &mut Canvas, name: &str, at: egui::Pos2, height: f32, is_right: bool) -> f32 {
    let Some(flag) = canvas.presentation.flag(name) else { return 0.0 };
    let size = vec2(height * 4.0 / 3.0, height);
    let centre = at + vec2(size.x * if is_right { -0.5 } else { 0.5 }, 0.0);
    canvas.image(&flag.image, Rect::from_center_size(centre, size), height * 0.12);
    size.x + height * 0.4
}

pub fn nameplate(
    canvas: &mut Canvas,
    rect: Rect,
    name: &str,
    tags: &str,
    clock: Option<Millis>,
    banner: Option<Banner>,
) {
    let (colour, length) = (canvas.theme.gold, celebration::LENGTH);
    let unplaced =
        canvas.unplaced.take().map(|Celebration { title, value, age }| Banner { title, value, colour, age, length });
    let banner = unplaced.or(banner);
    let arrived = banner.as_ref().map_or(0.0, |banner| canvas.motion(banner.age, Millis(300)));
    let area = canvas.highlight(rect, banner.as_ref().map_or(canvas.accent, |banner| banner.colour), 0.9 * arrived);
    canvas.keep_clear(rect);
    let mark_width = avatar(canvas, name, area.expand2(vec2(0.0, 3.0)), false).unwrap_or_else(|| {
        canvas.pill(Rect::from_min_size(area.min, vec2(5.0, area.height())), canvas.accent);
        5.0
    });
    let mut area = area.with_min_x(area.left() + mark_width + 17.0);
    let (name_at, low) = (pos2(area.left(), area.top() + area.height() * 0.27), area.bottom() - 7.0);
    let tags_width = area.width();
    if let Some(time) = clock {
        let ink = canvas.muted((area.height() * 0.5).min(30.0)).right();
        area.max.x -= canvas.write(&time.to_string(), ink, pos2(area.right(), name_at.y)) + 20.0;
    }
    let taken = flag(canvas, name, name_at, area.height() * 0.42, false);
    canvas.write_name(
        name,
        canvas.display(area.height() * 0.6).within(area.width() - taken),
        name_at + vec2(taken, 0.0),
    );
    let Some(banner) = banner else {
        canvas.write(tags, canvas.label().sized(15.0).within(tags_width), pos2(area.left(), low));
        return;
    };
    let ink = canvas.display((area.height() * 0.36).min(26.0)).within(tags_width * 0.55);
    let taken = canvas.write(banner.title, ink.colour(banner.colour), pos2(area.left(), low - 2.0)) + 14.0;
    canvas.write(&banner.value, ink.within(tags_width - taken), pos2(area.left() + taken, low - 2.0));
    let left = 1.0 - canvas.motion(banner.age, banner.length);
    canvas.bar(underline(rect).translate(vec2(0.0, 3.0)), left, banner.colour);
}

pub fn practice_tag(practice: Practice) -> String {
    format!("PRACTICE: {}", practice.reason().to_uppercase())
}

fn tags(subject: &Subject) -> String {
    let (view, stats) = (subject.view, subject.stats);
    let ending = stats.end.filter(|_| view.is_post_game()).map(|(ending, _)| ending);
    let rules = view.header.rules;
    let tags = [
        stats.practice().map(practice_tag),
        view.header.source.label().map(str::to_uppercase),
        Some(view.header.region.name().to_owned()),
        (stats.mode == Mode::B).then(|| "B-TYPE".to_owned()),
        stats.start_level.map(|level| format!("LEVEL {level} START")),
        rules.and_then(|rules| rules.seed).map(|seed| format!("SEED {seed}")),
        stats.is_partial().then(|| "PARTIAL".to_owned()),
        (ending == Some(Ending::Abandoned)).then(|| "UNFINISHED".to_owned()),
        (ending == Some(Ending::Won)).then(|| "COMPLETED".to_owned()),
        records::tag(view.bests.as_deref()).filter(|_| view.is_post_game()),
    ];
    tags.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

/// Banners follow committed events only, so a misread never raises one.
fn banner(canvas: &Canvas, subject: &Subject) -> Option<Banner> {
    let (stats, now) = (subject.stats, subject.view.now);
    let has_transition = stats.mode == Mode::A && stats.progression.level_rule == LevelRule::Usual;
    let transition_at = stats.start_level.filter(|_| has_transition).and_then(|level| level.next_level_up(Lines(0)));
    stats.clears.history().iter().rev().take_while(|mark| now - mark.at < BANNER).find_map(|mark| {
        let reached = Target::ALL.into_iter().find(|&target| stats.milestone(target) == Some(mark.after.score));
        let (title, value) = match reached {
            Some(target) => {
                (["TRANSITION", "LEVEL 19", "LEVEL 29", "LEVEL 39"][target as usize], mark.after.score.to_string())
            }
            None => {
                let to_go = transition_at?.0.checked_sub(mark.after.lines.0)?;
                COUNTDOWN.into_iter().find(|&ahead| {
                    (to_go..to_go + mark.clear.rows()).contains(&ahead) && ahead < transition_at.map_or(0, |at| at.0)
                })?;
                ("TRANSITION IN", lines_text(to_go))
            }
        };
        Some(Banner { title, value, colour: canvas.accent, age: now - mark.at, length: BANNER })
    })
}
