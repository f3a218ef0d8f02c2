//! The nameplate. Banners take its place for a moment, so they never cover the board.

use egui::{Color32, Rect, pos2, vec2};

use super::Subject;
use super::card::{lines_text, underline};
use crate::game::Millis;
use crate::game::tetris::{LevelRule, Lines, Mode};
use crate::overlay::canvas::Canvas;
use crate::overlay::records;
use crate::stats::Target;
use crate::timeline::{Ending, Origin, Practice};

pub const MAXOUT_BANNER: Millis = Millis(7000);
const BANNER: Millis = Millis(3500);
/// The transition is announced this many lines ahead.
const COUNTDOWN: [u16; 3] = [10, 20, 30];

pub struct Banner {
    pub title: &'static str,
    pub value: String,
    pub colour: Color32,
    pub since: Millis,
    pub length: Millis,
}

pub fn draw(canvas: &mut Canvas, rect: Rect, subject: &Subject) {
    let view = subject.view;
    match records::banner(canvas, view.bests.as_deref(), view.now)
        .or_else(|| banner(canvas, subject))
        .filter(|_| !subject.view.is_post_game())
    {
        Some(banner) => draw_banner(canvas, rect, &banner, subject.view.now),
        None if view.shown.is_none() => nameplate(canvas, rect, "Stackcast", "STARTING SOON", None),
        None => nameplate(canvas, rect, &view.header.player, &tags(subject), view.shown.map(|shown| shown.clock)),
    }
}

pub fn nameplate(canvas: &mut Canvas, rect: Rect, name: &str, tags: &str, clock: Option<Millis>) {
    let area = canvas.panel(rect);
    canvas.pill(Rect::from_min_size(area.min, vec2(5.0, area.height())), canvas.accent);
    let mut area = area.with_min_x(area.left() + 22.0);
    if let Some(time) = clock {
        let ink = canvas.muted((area.height() * 0.5).min(30.0)).right();
        area.max.x -= canvas.write(&time.to_string(), ink, area.right_center()) + 20.0;
    }
    canvas.write(
        name,
        canvas.display(area.height() * 0.6).within(area.width()),
        pos2(area.left(), area.top() + area.height() * 0.27),
    );
    canvas.write(tags, canvas.label().sized(15.0).within(area.width()), pos2(area.left(), area.bottom() - 7.0));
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
        (view.header.source == Origin::Bot).then(|| "BOT GAME".to_owned()),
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
    if let Some((maxout, since)) = stats.maxout.filter(|&(_, at)| now - at < MAXOUT_BANNER) {
        let value = maxout.level_lines().to_string();
        return Some(Banner { title: "MAX-OUT", value, colour: canvas.theme.gold, since, length: MAXOUT_BANNER });
    }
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
        Some(Banner { title, value, colour: canvas.accent, since: mark.at, length: BANNER })
    })
}

pub fn draw_banner(canvas: &mut Canvas, rect: Rect, banner: &Banner, now: Millis) {
    let progress = canvas.progress(now - banner.since, banner.length);
    let arrived = 1.0 - (1.0 - (progress * banner.length.seconds() * 3.0).min(1.0)).powi(3);
    let area = canvas.highlight(rect, banner.colour, 1.4 * arrived);
    canvas.bar(underline(rect), 1.0 - progress, banner.colour);
    let ink = canvas.display(area.height() * 0.8).within(area.width() * 0.46);
    let slide = vec2(area.width() * 0.03 * (1.0 - arrived), 0.0);
    canvas.write(
        banner.title,
        ink.sized(area.height() * 0.62).colour(banner.colour.gamma_multiply(arrived)),
        area.left_center() + slide,
    );
    canvas.write(
        &banner.value,
        ink.right().colour(canvas.theme.text.gamma_multiply(arrived)),
        area.right_center() - slide,
    );
}
