//! Records on air.

use egui::Rect;

use super::canvas::Canvas;
use super::panels::Subject;
use super::panels::player::Banner;
use crate::engine::{Past, RecordsView};
use crate::game::Millis;

pub(super) fn tables(_canvas: &mut Canvas, _view: &RecordsView) {}
pub(super) fn bests(_canvas: &mut Canvas, _rect: Rect, _past: Option<&Past>) {}
pub(super) fn today(_canvas: &mut Canvas, _rect: Rect, _past: Option<&Past>) {}
pub(super) fn pace(_canvas: &mut Canvas, _rect: Rect, _subject: &Subject) {}
pub(super) fn banner(_canvas: &Canvas, _past: Option<&Past>, _now: Millis) -> Option<Banner> {
    None
}
pub(super) fn tag(_past: Option<&Past>) -> Option<String> {
    None
}
