//! Beside the map: the RNG's state, the traps explained, and the code that is running.

use std::mem::discriminant;

use egui::{Align2, Color32, RichText, Sense, Ui, pos2, vec2};

use crate::game::flipull::rng::program::{HANDLER, HANDLER_END, MainLoop};
use crate::game::flipull::rng::{Addresses, Machine, Trap, ram};
use crate::nes::Registers;
use crate::overlay::{Face, Theme};
use crate::ui::widgets::{card, hint, lamp};

/// One for each instruction of the main loop.
const NOTES: [&str; MainLoop::INSTRUCTIONS] = [
    "take rand0",
    "as an address",
    "fetch the byte there",
    "add rand0 and carry",
    "the new rand0",
    "add rand1",
    "subtract $11",
    "the new rand1",
    "count the pass",
    "and again",
];

pub fn trap_colour(theme: &Theme, trap: Trap) -> Color32 {
    if matches!(trap, Trap::Loop { .. }) { theme.caution } else { theme.alarm }
}

pub fn show(ui: &mut Ui, theme: &Theme, machine: &Machine, loops: &[(Trap, Addresses)]) {
    // A short window gives the listing's room to the traps.
    let line_height = ((ui.available_height() - 440.0) / NOTES.len() as f32).clamp(17.0, 24.0).floor();
    ui.spacing_mut().item_spacing.y = 10.0;
    card(ui, theme, |ui| state(ui, theme, machine));
    card(ui, theme, |ui| code(ui, theme, machine, line_height));
    card(ui, theme, |ui| {
        ui.set_min_height((ui.available_height() - 1.0).max(0.0));
        traps(ui, theme, machine, loops);
    });
}

fn caption(text: &str) -> RichText {
    RichText::new(text).size(11.5).extra_letter_spacing(1.2).weak()
}

/// Numerals under their labels, in equal columns.
fn figures(ui: &mut Ui, size: f32, figures: &[(&str, String)]) {
    ui.columns(figures.len(), |columns| {
        for (ui, (label, value)) in columns.iter_mut().zip(figures) {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(caption(label));
            ui.label(RichText::new(value).font(Face::Display.sized(size)));
        }
    });
}

fn state(ui: &mut Ui, theme: &Theme, machine: &Machine) {
    let second = match machine.seed_at_nmi() {
        _ if !machine.is_cartridge() => ("FRAME", machine.frame().to_string()),
        Some(seed) => ("AT THE NEXT NMI", seed.to_string()),
        None => ("AT THE NEXT NMI", "None".to_owned()),
    };
    let label = if machine.is_cartridge() { "AT THE ROW'S END" } else { "SEED AT THE NMI" };
    figures(ui, 32.0, &[(label, machine.seed().to_string()), second]);
    let (rule, _) = ui.allocate_exact_size(vec2(ui.available_width(), 3.0), Sense::hover());
    ui.painter().hline(rule.x_range(), rule.top(), (1.0, theme.line));
    let rand = machine.rand();
    let small = [
        ("RAND0", format!("${:02X}", rand.rand0)),
        ("RAND1", format!("${:02X}", rand.rand1)),
        ("CARRY", u8::from(rand.carry).to_string()),
        ("COUNTER", format!("${:02X}", machine.counter())),
    ];
    figures(ui, 20.0, &small);
}

fn code(ui: &mut Ui, theme: &Theme, machine: &Machine, line_height: f32) {
    let Registers { pc, a, x, .. } = machine.registers();
    // Between frames, what matters is where the NMI cut the loop.
    let cut_at = machine.cut_at();
    let pc = cut_at.unwrap_or(pc);
    let listing = |address| machine.listing(address).take(NOTES.len()).collect::<Vec<_>>();
    let main_loop = machine.main_loop().map(|main_loop| listing(main_loop.address));
    let main_loop = main_loop.filter(|lines| lines.iter().any(|line| line.address == pc));
    let is_in_handler = main_loop.is_none();
    let (title, lines) = match main_loop {
        Some(lines) => ("MAIN LOOP", lines),
        None if machine.is_cartridge() => ("THE CARTRIDGE'S CODE", listing(pc)),
        None => {
            let mut lines: Vec<_> = machine.listing(HANDLER).take_while(|line| line.address < HANDLER_END).collect();
            let current = lines.iter().position(|line| line.address == pc).unwrap_or(0);
            let first = current.saturating_sub(NOTES.len() / 2).min(lines.len().saturating_sub(NOTES.len()));
            ("NMI HANDLER: READS THE PADS", lines.split_off(first))
        }
    };
    ui.label(caption(title));
    let (area, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), line_height * NOTES.len() as f32), Sense::hover());
    for (index, (line, note)) in lines.iter().zip(NOTES).enumerate() {
        let top = area.top() + index as f32 * line_height;
        let row = area.with_min_y(top).with_max_y(top + line_height);
        if line.address == pc && cut_at.is_some() {
            ui.painter().hline(row.expand(5.0).x_range(), top, (1.5, theme.control));
        } else if line.address == pc {
            ui.painter().rect_filled(row.expand2(vec2(5.0, 0.0)), 5, theme.control.gamma_multiply(0.3));
        }
        let text = |x: f32, text: &str, face: Face, colour| {
            // Oxanium sits high in its line.
            let (size, drop) = if face == Face::Display { (14.0, 2.0) } else { (12.5, 0.0) };
            ui.painter().text(
                pos2(row.left() + x, row.center().y + drop),
                Align2::LEFT_CENTER,
                text,
                face.sized(size),
                colour,
            );
        };
        text(0.0, &format!("{:04X}", line.address), Face::Display, theme.label);
        text(48.0, &line.text, Face::Display, theme.text);
        if !is_in_handler {
            text((row.width() / 2.0).max(148.0), note, Face::Text, theme.label);
        }
    }
    let moment = match cut_at {
        Some(_) => "In the NMI handler".to_owned(),
        None if machine.is_between_frames() => "The row has ended".to_owned(),
        None if machine.is_nmi_due() => "The NMI comes next".to_owned(),
        None => format!("Cycle {} of the frame", machine.cycle_in_frame()),
    };
    hint(ui, &format!("A ${a:02X}   X ${x:02X}   {moment}"));
}

fn traps(ui: &mut Ui, theme: &Theme, machine: &Machine, loops: &[(Trap, Addresses)]) {
    ui.label(caption("TRAPS"));
    let holding = machine.trap();
    let rand0 = machine.rand().rand0;
    let around = loops.iter().find(|(_, addresses)| addresses.contains(rand0)).map(|&(trap, _)| trap);
    let featured = holding.or(around);
    match featured {
        Some(trap) => {
            let is_caught = around.is_some() || matches!(trap, Trap::Frozen { .. });
            lamp(ui, trap_colour(theme, trap), &format!("rand0 {} {trap}", if is_caught { "is" } else { "will be" }));
            let effect = match holding {
                Some(_) if machine.is_cartridge() => " No input can reach it, until the game changes those bytes.",
                Some(_) => " No input can reach it.",
                None => " Other buttons set it free.",
            };
            hint(ui, &format!("{}{effect}", explain(trap, &machine.zero_page())));
        }
        None => {
            lamp(ui, theme.good, "rand0 can reach the pads");
            hint(
                ui,
                "Each pass moves rand0 on by the byte it points at, plus the carry. Input steers the RNG when it lands on $F3-$F8.",
            );
        }
    }
    let others: Vec<Trap> = loops.iter().map(|&(trap, _)| trap).filter(|&trap| Some(trap) != featured).collect();
    if let Some((&trap, rest)) = others.split_first() {
        ui.add_space(2.0);
        lamp(ui, trap_colour(theme, trap), &format!("It could be {trap}"));
        if featured.is_none_or(|featured| discriminant(&featured) != discriminant(&trap)) {
            hint(ui, &explain(trap, &machine.zero_page()));
        }
        if !rest.is_empty() {
            hint(ui, &format!("The map marks {} more.", rest.len()));
        }
    }
    if loops.is_empty() && featured.is_none() {
        hint(ui, "This page has no loop and no 00 FF pair. Type 00 FF on rand0's path to make one.");
    }
}

fn explain(trap: Trap, zero_page: &[u8; 256]) -> String {
    match trap {
        Trap::Parked { at } => {
            let second = at.wrapping_add(1);
            let meaning = ram::meaning(second).map(|meaning| format!(" ({meaning})")).unwrap_or_default();
            format!(
                "The $FF at ${second:02X}{meaning} and the 00 before it hold rand0 for either carry. Only rand1 changes."
            )
        }
        Trap::Loop { last, .. } => {
            let byte = zero_page[usize::from(last)];
            format!("The ${byte:02X} at ${last:02X} turns rand0 back, and no byte on the way leads out.")
        }
        Trap::Frozen { .. } => {
            "A pass from this state changes neither byte nor the carry, so the seed stands still.".to_owned()
        }
    }
}
