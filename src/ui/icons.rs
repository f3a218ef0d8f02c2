//! The icons, from Lucide. `assets/fonts/Lucide.ttf` is a subset with just these, made with `pyftsubset`.

use std::sync::LazyLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, FontFamily, FontId, RichText};

#[derive(Clone, Copy, Debug)]
pub struct Icon(char);

pub const ADD: Icon = Icon('\u{e13d}'); // plus
pub const BACK: Icon = Icon('\u{e06e}'); // chevron-left
pub const BLOCKS: Icon = Icon('\u{e4fa}'); // blocks
pub const BRACKET: Icon = Icon('\u{e125}'); // network
pub const CAST: Icon = Icon('\u{e066}'); // cast
pub const CHECK: Icon = Icon('\u{e06c}'); // check
pub const CLOSE: Icon = Icon('\u{e1b2}'); // x
pub const CONSOLE: Icon = Icon('\u{e195}'); // tv
pub const COPY: Icon = Icon('\u{e09e}'); // copy
pub const DOWN: Icon = Icon('\u{e06d}'); // chevron-down
pub const EDIT: Icon = Icon('\u{e1f9}'); // pencil
pub const EMULATOR: Icon = Icon('\u{e11d}'); // monitor
pub const EVENTS: Icon = Icon('\u{e373}'); // trophy
pub const EXPORT: Icon = Icon('\u{e19e}'); // upload
pub const FORWARD: Icon = Icon('\u{e06f}'); // chevron-right
pub const GLOBE: Icon = Icon('\u{e0e8}'); // globe
pub const HIDE: Icon = Icon('\u{e21c}'); // panel-left-close
pub const IMPORT: Icon = Icon('\u{e0b2}'); // download
pub const INFO: Icon = Icon('\u{e0f9}'); // info
pub const LAB: Icon = Icon('\u{e0d5}'); // flask-conical
pub const LIBRARY: Icon = Icon('\u{e54e}'); // library-big
pub const LINK: Icon = Icon('\u{e102}'); // link
pub const LIVE: Icon = Icon('\u{e142}'); // radio
pub const MATCH: Icon = Icon('\u{e2b4}'); // swords
pub const MEDAL: Icon = Icon('\u{e36f}'); // medal
pub const MORE: Icon = Icon('\u{e0b6}'); // ellipsis
pub const OPEN: Icon = Icon('\u{e247}'); // folder-open
pub const OPTIONS: Icon = Icon('\u{e29a}'); // sliders-horizontal
pub const PAUSE: Icon = Icon('\u{e12e}'); // pause
pub const PLAY: Icon = Icon('\u{e0df}'); // gamepad-2
pub const PLUG: Icon = Icon('\u{e37f}'); // plug
pub const POST_GAME: Icon = Icon('\u{e2a3}'); // chart-column
pub const RECORDS: Icon = Icon('\u{e1d1}'); // list-ordered
pub const REDO: Icon = Icon('\u{e2a0}'); // redo-2
pub const REMOVE: Icon = Icon('\u{e18e}'); // trash-2
pub const REVIEW: Icon = Icon('\u{e1f5}'); // history
pub const RUN: Icon = Icon('\u{e13c}'); // play
pub const SCAN: Icon = Icon('\u{e258}'); // scan-line
pub const SEARCH: Icon = Icon('\u{e151}'); // search
pub const SETTINGS: Icon = Icon('\u{e154}'); // settings
pub const STANDINGS: Icon = Icon('\u{e106}'); // list
pub const STATIONS: Icon = Icon('\u{e0ff}'); // layout-grid
pub const STREAM: Icon = Icon('\u{e404}'); // radio-tower
pub const TO_END: Icon = Icon('\u{e160}'); // skip-forward
pub const UNDO: Icon = Icon('\u{e2a1}'); // undo-2
pub const WARNING: Icon = Icon('\u{e193}'); // triangle-alert
pub const WINDOW: Icon = Icon('\u{e426}'); // app-window

static FAMILY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("icons".into()));

pub fn install(context: &egui::Context) {
    let data = FontData::from_static(include_bytes!("../../assets/fonts/Lucide.ttf"));
    let family = InsertFontFamily { family: FAMILY.clone(), priority: FontPriority::Highest };
    context.add_font(FontInsert::new("Lucide", data, vec![family]));
}

impl Icon {
    pub fn text(self, size: f32) -> RichText {
        RichText::new(self.0).font(FontId::new(size, FAMILY.clone()))
    }

    pub fn paint(self, painter: &egui::Painter, centre: egui::Pos2, size: f32, colour: egui::Color32) {
        painter.text(centre, egui::Align2::CENTER_CENTER, self.0, FontId::new(size, FAMILY.clone()), colour);
    }
}
