//! The nameplate, and its banners.

use egui::Rect;

use super::latest;
use crate::game::Millis;
use crate::game::mob4::{Ending, Grade, Level, Mode};
use crate::overlay::canvas::Canvas;
use crate::overlay::panels::player::{Banner, nameplate};
use crate::overlay::records;
use crate::stats::mob4::Moment;
use crate::timeline::Origin;
use crate::view::Mob4View;

const BANNER: Millis = Millis(3000);

pub fn draw(canvas: &mut Canvas, rect: Rect, view: &Mob4View) {
    let banner = banner(canvas, view);
    nameplate(canvas, rect, &view.header.player, &tags(view), None, banner);
}

fn tags(view: &Mob4View) -> String {
    if view.is_waiting && view.header.source == Origin::Bridge {
        return "IN THE MENU".to_owned();
    }
    let (rules, frame) = (view.rules(), view.frame());
    let mut tags = vec![rules.mode.name().to_owned(), rules.system.name().to_owned()];
    tags.extend((view.header.source == Origin::Bot).then(|| "bot game".to_owned()));
    tags.extend(rules.conditions.tags());
    tags.extend(frame.is_partial.then(|| "partial".to_owned()));
    if view.is_post_game() {
        let awards = view.setup().map(|setup| setup.awards).unwrap_or_default();
        tags.push(frame.ending().map_or("unfinished", Ending::name).to_owned());
        tags.extend(awards.place.map(|place| format!("record no. {place}")));
        tags.extend(awards.opened.map(|mode| format!("{} unlocked", mode.name())));
        tags.extend(records::tag(view.bests.as_deref()));
    }
    tags.join("  ·  ").to_uppercase()
}

/// Heaven has a hundred grades, so only a new letter and the Master grades get a banner.
fn banner(canvas: &Canvas, view: &Mob4View) -> Option<Banner> {
    let mode = view.rules().mode;
    let earlier = |grade: Grade| view.stats.grades().iter().rev().map(|&(_, it)| it).find(|&it| it < grade);
    let ((title, value, colour), since) = latest(view, BANNER, |moment| match moment {
        Moment::Grade(grade) if mode != Mode::Heaven => Some(("GRADE UP", mode.grade_name(grade)?, canvas.accent)),
        Moment::Grade(grade) if grade >= Grade::MASTER => Some(("GRADE UP", grade.to_string(), canvas.theme.gold)),
        Moment::Grade(grade) if earlier(grade)?.0 / 9 < grade.0 / 9 => {
            Some(("GRADE UP", grade.to_string(), canvas.accent))
        }
        Moment::Section(section) if section == Level::OMEGA.section() => {
            Some(("THE ROLL", String::new(), canvas.theme.gold))
        }
        _ => None,
    })?;
    Some(Banner { title, value, colour, age: view.now - since, length: BANNER })
}
