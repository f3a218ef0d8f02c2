//! The colours, sizes and spacing of the controls. They are the same whatever theme is on air.

use egui::Color32;

/// Behind a workspace.
pub const GROUND: Color32 = Color32::from_rgb(0x0A, 0x0C, 0x11);
/// The rail, the status bar and side panels.
pub const PANEL: Color32 = Color32::from_rgb(0x10, 0x13, 0x1A);
pub const CARD: Color32 = Color32::from_rgb(0x17, 0x1B, 0x24);
/// A button at rest, under the pointer, and pressed.
pub const CONTROL: Color32 = Color32::from_rgb(0x23, 0x29, 0x36);
pub const CONTROL_HOVERED: Color32 = Color32::from_rgb(0x2E, 0x36, 0x46);
pub const CONTROL_PRESSED: Color32 = Color32::from_rgb(0x39, 0x43, 0x57);
/// Behind a text field, and behind the options of a choice.
pub const WELL: Color32 = Color32::from_rgb(0x07, 0x09, 0x0D);
pub const LINE: Color32 = Color32::from_rgb(0x23, 0x28, 0x33);
pub const TEXT: Color32 = Color32::from_rgb(0xEE, 0xF1, 0xF7);
pub const MUTED: Color32 = Color32::from_rgb(0x97, 0xA2, 0xB6);
pub const FAINT: Color32 = Color32::from_rgb(0x66, 0x71, 0x86);
/// The primary action, and a switch that is on.
pub const ACCENT: Color32 = Color32::from_rgb(0x3B, 0x68, 0xE0);
/// The accent as text or as a line.
pub const ACCENT_LIGHT: Color32 = Color32::from_rgb(0x7F, 0xA5, 0xFF);
/// Behind what is selected.
pub const SELECTED: Color32 = Color32::from_rgb(0x20, 0x30, 0x58);
/// Used for nothing but what is on air.
pub const ON_AIR: Color32 = Color32::from_rgb(0xD2, 0x2F, 0x3C);

pub const SMALL_GAP: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const LARGE_GAP: f32 = 12.0;
/// Around a workspace's content.
pub const MARGIN: f32 = 16.0;
pub const RADIUS: u8 = 6;
pub const CARD_RADIUS: u8 = 9;
pub const CONTROL_HEIGHT: f32 = 30.0;
pub const ICON_SIZE: f32 = 15.0;
pub const RAIL_WIDTH: f32 = 76.0;
pub const HEADER_HEIGHT: f32 = 52.0;
pub const STATUS_BAR_HEIGHT: f32 = 32.0;
pub const SIDE_WIDTH: f32 = 332.0;
