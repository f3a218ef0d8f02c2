//! The zero page as a 16x16 map, whose bytes can be typed over.

use egui::{
    Align, Align2, Color32, Frame, Key, Layout, Rect, RichText, Sense, StrokeKind, TextEdit, Ui, UiBuilder, Vec2, pos2,
    vec2,
};

use super::bench::LabMachine;
use super::path::{self, Grid};
use super::readout::trap_colour;
use crate::game::flipull::rng::{Addresses, Trap, ram};
use crate::overlay::{Face, Theme};
use crate::ui::style::{raised, title_font};
use crate::ui::tokens;
use crate::ui::widgets::{badge, hint};

/// About a frame's worth.
const PATH_PASSES: usize = 800;
const PADDING: f32 = 14.0;
const AXIS: Vec2 = vec2(30.0, 20.0);
const NOTES_WIDTH: f32 = 104.0;
/// A narrower map leaves its notes to the tooltips.
const WIDTH_FOR_NOTES: f32 = 700.0;
const ROW_NOTES: [(u8, &str); 8] = [
    (0x20, "stage number"),
    (0x40, "pile"),
    (0x50, "pile"),
    (0x60, "pile"),
    (0xC0, "scores"),
    (0xD0, "time, wildcard"),
    (0xE0, "just clear, lives"),
    (0xF0, "stage, pads"),
];
const STATEMENT: &str = "This is the game's real mechanism: its main loop runs as machine code on a 6502, and an NMI \
    cuts it each frame. The NMI handler is Stackcast's own. The real cartridge's seed for given inputs also depends on \
    its own handler, so it will differ.";
const CARTRIDGE_STATEMENT: &str = "This is your cartridge's own program and zero page, on the timing of the movie's \
    emulator. Stackcast cannot tell by itself whether it is in sync, so check the movie against the emulator once.";

#[derive(Default)]
pub struct Map {
    /// The address being typed over, and the digits so far.
    editing: Option<(u8, String)>,
}

impl Map {
    /// Fills `ui`. Returns an address and the byte that was typed for it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        theme: &Theme,
        bench: &LabMachine,
        loops: &[(Trap, Addresses)],
    ) -> Option<(u8, u8)> {
        let area = ui.max_rect();
        ui.horizontal(|ui| {
            ui.label(RichText::new("Zero page").font(title_font()));
            if bench.machine.is_cartridge() {
                badge(ui, "YOUR CARTRIDGE", tokens::ACCENT, tokens::TEXT);
            } else {
                badge(ui, "STACKCAST'S OWN HANDLER", tokens::CONTROL_PRESSED, tokens::TEXT);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| hint(ui, "Click a byte and type to change it"));
        });
        let mut footer = ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::bottom_up(Align::Min)));
        hint(&mut footer, if bench.machine.is_cartridge() { CARTRIDGE_STATEMENT } else { STATEMENT });
        legend(&mut footer, theme);

        let plate = area.with_min_y(ui.cursor().top()).with_max_y(footer.cursor().bottom());
        ui.painter().rect(plate, theme.corner_radius, theme.panel_bottom, (1.0, theme.line), StrokeKind::Inside);
        let has_notes = plate.width() >= WIDTH_FOR_NOTES;
        let inner = plate.shrink(PADDING);
        let grid = Grid(Rect::from_min_max(
            inner.min + AXIS,
            inner.max - vec2(if has_notes { NOTES_WIDTH } else { 0.0 }, 0.0),
        ));
        margins(ui, theme, grid, has_notes);
        cells(ui, theme, grid, bench, loops);

        let zero_page = bench.machine.zero_page();
        let response = ui.interact(grid.0, ui.scope_id().with("cells"), Sense::click());
        if let Some(address) = response.hover_pos().map(|point| grid.address_at(point)) {
            ui.painter().rect_stroke(grid.cell(address).shrink(1.0), 5, (1.0, theme.label), StrokeKind::Inside);
            if self.editing.is_none() {
                response.clone().on_hover_text_at_pointer(describe(address, zero_page[usize::from(address)]));
            }
        }
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
        if let Some(point) = clicked {
            self.editing = Some((grid.address_at(point), String::new()));
        }
        self.edit(ui, theme, grid, &zero_page, clicked.is_some())
    }

    /// As in a hex editor, the second digit stores the byte and moves on to the next.
    fn edit(
        &mut self,
        ui: &mut Ui,
        theme: &Theme,
        grid: Grid,
        zero_page: &[u8; 256],
        is_new: bool,
    ) -> Option<(u8, u8)> {
        let (address, mut digits) = self.editing.take()?;
        let cell = grid.cell(address).shrink(1.0);
        ui.painter().rect(cell, 5, theme.well, (1.5, theme.text), StrokeKind::Inside);
        let font = digit_font(grid);
        let field = TextEdit::singleline(&mut digits)
            .id(ui.scope_id().with("byte"))
            .hint_text(RichText::new(format!("{:02X}", zero_page[usize::from(address)])).font(font.clone()))
            .font(font)
            .frame(Frame::NONE)
            .align(Align2::CENTER_CENTER);
        let response = ui.place(cell, field);
        if is_new {
            response.request_focus();
        }
        digits = digits.chars().filter(char::is_ascii_hexdigit).collect::<String>().to_uppercase();
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let typed = digits.get(..2).or(is_entered.then_some(&digits));
        let value = typed.and_then(|typed| u8::from_str_radix(typed, 16).ok());
        if response.has_focus() {
            self.editing = Some(match value {
                Some(_) => (address.wrapping_add(1), digits.split_off(digits.len().min(2))),
                None => (address, digits),
            });
        }
        if value.is_some() {
            ui.ctx().request_repaint();
        }
        value.map(|value| (address, value))
    }
}

fn digit_font(grid: Grid) -> egui::FontId {
    Face::Display.sized((grid.cell_size().min_elem() * 0.46).round().clamp(11.0, 22.0))
}

fn path_colour(theme: &Theme) -> Color32 {
    theme.control.lerp_to_gamma(theme.text, 0.2)
}

fn margins(ui: &Ui, theme: &Theme, grid: Grid, has_notes: bool) {
    let text =
        |at, align, text: &str, face: Face| _ = ui.painter().text(at, align, text, face.sized(12.0), theme.label);
    for index in 0..16 {
        let (column, row) = (grid.cell(index).center_top(), grid.cell(index * 16).left_center());
        text(column - vec2(0.0, 5.0), Align2::CENTER_BOTTOM, &format!("{index:X}"), Face::Display);
        text(row - vec2(7.0, 0.0), Align2::RIGHT_CENTER, &format!("${index:X}0"), Face::Display);
    }
    for (row, note) in ROW_NOTES.into_iter().filter(|_| has_notes) {
        text(pos2(grid.0.right() + 12.0, grid.cell(row).center().y), Align2::LEFT_CENTER, note, Face::Text);
    }
}

fn cells(ui: &Ui, theme: &Theme, grid: Grid, bench: &LabMachine, loops: &[(Trap, Addresses)]) {
    let (painter, zero_page, rand0) = (ui.painter(), bench.machine.zero_page(), bench.machine.rand().rand0);
    for address in 0..=u8::MAX {
        let trap = loops.iter().find(|(_, addresses)| addresses.contains(address));
        let is_pad = ram::PADS.contains(&address);
        let mark = trap.map(|&(trap, _)| trap_colour(theme, trap)).or(is_pad.then_some(theme.good));
        let plain = raised(theme, if ram::meaning(address).is_some() { 0.09 } else { 0.0 });
        let fill =
            if address == rand0 { theme.control } else { mark.map_or(plain, |mark| plain.lerp_to_gamma(mark, 0.08)) };
        let edge = mark.map_or(Color32::TRANSPARENT, |mark| mark.gamma_multiply(0.6));
        painter.rect(grid.cell(address).shrink(1.0), 5, fill, (1.0, edge), StrokeKind::Inside);
    }
    path::draw(painter, grid, &bench.machine.path(bench.pads, PATH_PASSES), path_colour(theme));
    for (address, byte) in (0..=u8::MAX).zip(zero_page) {
        let is_trapped = loops.iter().any(|(_, addresses)| addresses.contains(address));
        let quiet = if is_trapped { theme.label.lerp_to_gamma(theme.faint, 0.5) } else { theme.faint };
        let colour = if byte != 0 || address == rand0 { theme.text } else { quiet };
        let centre = grid.cell(address).lerp_inside(vec2(0.5, 0.49));
        painter.text(centre, Align2::CENTER_CENTER, format!("{byte:02X}"), digit_font(grid), colour);
    }
}

fn legend(ui: &mut Ui, theme: &Theme) {
    let keys = [
        (theme.control, 12.0, "rand0"),
        (path_colour(theme), 2.5, "Its path through the next frame"),
        (theme.good, 12.0, "Pads"),
        (theme.caution, 12.0, "Loop"),
        (theme.alarm, 12.0, "00 FF"),
    ];
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 22.0), Layout::left_to_right(Align::Center), |ui| {
        for (colour, height, text) in keys {
            let (swatch, _) = ui.allocate_exact_size(vec2(12.0, height), Sense::hover());
            ui.painter().rect_filled(swatch, 3, colour);
            ui.label(RichText::new(text).small());
            ui.add_space(8.0);
        }
    });
}

fn describe(address: u8, byte: u8) -> String {
    let meaning = ram::meaning(address).map(|meaning| format!(": {meaning}")).unwrap_or_default();
    let next = address.wrapping_add(byte);
    format!(
        "${address:02X}{meaning}\nFrom here rand0 goes to ${:02X}, or to ${next:02X} when the carry is clear.",
        next.wrapping_add(1)
    )
}
