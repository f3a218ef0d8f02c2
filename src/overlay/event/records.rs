//! The event's records, a card each.

use egui::{Rect, Vec2, pos2};

use crate::overlay::canvas::Canvas;
use crate::overlay::panels::card::{UNKNOWN, cells, padded};
use crate::tournament::Record;

const GAP: f32 = 12.0;
const ACROSS: usize = 4;

pub fn draw(canvas: &mut Canvas, rect: Rect, records: &[Record]) {
    let places = cells(rect, records.len().min(ACROSS), records.len().div_ceil(ACROSS), Vec2::splat(GAP));
    for (record, rect) in records.iter().zip(places) {
        card(canvas, rect, record);
    }
}

fn card(canvas: &mut Canvas, rect: Rect, record: &Record) {
    let (theme, area, best) = (canvas.theme, padded(rect).shrink(8.0), record.holders.first());
    canvas.highlight(rect, theme.gold, if best.is_some() { 0.35 } else { 0.0 });
    let at = |share: f32| pos2(area.left(), area.top() + area.height() * share);
    let width = area.width();
    canvas.write(&record.title.to_uppercase(), canvas.label().sized(22.0).within(width), at(0.03));
    let (value, colour) = best.map_or((UNKNOWN, theme.faint), |best| (&best.value, theme.gold));
    canvas.write(value, canvas.display(80.0).colour(colour).within(width), at(0.24));
    let (name, colour) = best.map_or(("Still to be set", theme.faint), |best| (&best.name, theme.text));
    canvas.write_name(name, canvas.display(40.0).colour(colour).within(width), at(0.45));
    canvas.write(best.map_or("", |best| &best.stage), canvas.caption().sized(20.0).within(width), at(0.56));
    for (place, share) in [(1, 0.77), (2, 0.93)] {
        let y = at(share - 0.08).y;
        canvas.rule(area.x_range(), y);
        let Some(holder) = record.holders.get(place) else { continue };
        let ink = canvas.muted(27.0);
        let taken = canvas.write(&holder.value, ink.right().within(width * 0.4), pos2(area.right(), at(share).y));
        canvas.write_name(&holder.name, ink.within(width - taken - 16.0), at(share));
    }
}
