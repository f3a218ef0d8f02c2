//! The parts that a reviewed move and a puzzle share: the rating, the list of placements, the profile and practice.

use std::sync::Arc;

use egui::{Align2, Color32, DragValue, FontId, Label, Rect, RichText, Ui, pos2, vec2};

use super::board::signed;
use super::lists::row;
use crate::engine::Command;
use crate::eval::{Choice, Decision, Hands, Profile, RatedMove, describe, explain, risk_text};
use crate::format::position;
use crate::game::tetris::{Placement, Scenario, Score};
use crate::overlay::Face;
use crate::ui::widgets::{action, drop_down, icon_button, named, split_row, switch};
use crate::ui::{Page, UiContext, icons, tokens};

/// The colour of the placement that is recommended, and of one that the user tries.
pub const BETTER: Color32 = Color32::from_rgb(0x3D, 0xDC, 0x97);
pub const TRIED: Color32 = tokens::ACCENT_LIGHT;

/// The rating, what the move lost, and why.
pub fn headline(ui: &mut Ui, app: UiContext, decision: &Decision, rated: &RatedMove) {
    let lost = Score(decision.points(rated.loss).unsigned_abs());
    let loss = |ui: &mut Ui| {
        if lost.0 >= 50 {
            ui.label(RichText::new(signed(-(lost.0 as i32))).font(Face::Display.sized(22.0)))
                .on_hover_text("The points that this placement is expected to lose");
        }
    };
    split_row(ui, loss, |ui| {
        ui.label(
            RichText::new(rated.rating.name()).font(Face::Display.sized(26.0)).color(app.theme.rating(rated.rating)),
        );
        if let Some(error) = rated.error {
            ui.add(Label::new(RichText::new(error.name()).weak()).truncate());
        }
    });
    // Two lines are kept for it, so that what follows stays still while the game plays.
    ui.allocate_ui(vec2(ui.available_width(), 36.0), |ui| {
        ui.set_min_height(36.0);
        ui.add(Label::new(explain(decision, rated)).wrap());
    });
}

/// A placement that is not the engine's, with its title and its colour.
pub type OwnChoice<'a> = (&'a str, &'a RatedMove, Color32);

/// `own`, then the best placements, as many as there is room for. A click sets `selected`, the one that is outlined.
pub fn choices(
    ui: &mut Ui,
    app: UiContext,
    decision: &Decision,
    own: &[OwnChoice],
    best: &[Choice],
    selected: &mut Option<Placement>,
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (_, head) = ui.allocate_space(vec2(ui.available_width(), 18.0));
        cells(ui, head, ["", "Placement", "Points", "Top-out"], &Face::Text.sized(11.5), [tokens::MUTED; 4]);
        for &(title, rated, colour) in own {
            let note = if rated.is_reachable { "" } else { "out of reach" };
            line(ui, app, title, &rated.played, decision.points(-rated.loss), note, Some(colour));
        }
        for (place, choice) in best.iter().enumerate() {
            let title = if place == 0 { "Best".to_owned() } else { (place + 1).to_string() };
            let points = decision.points(-choice.loss);
            let mark = (*selected == Some(choice.placement)).then_some(BETTER);
            if line(ui, app, &title, choice, points, "", mark) {
                *selected = Some(choice.placement);
            }
        }
    });
}

/// True if it is clicked.
fn line(
    ui: &mut Ui,
    app: UiContext,
    title: &str,
    choice: &Choice,
    points: i32,
    note: &str,
    mark: Option<Color32>,
) -> bool {
    let (name, points, risk) = (describe(choice.placement), signed(points), risk_text(choice.value.risk));
    let (rect, response) = row(ui, app.theme, 25.0, &format!("{title}: {name}, {points} points"), false);
    if let Some(colour) = mark {
        ui.painter().rect_filled(Rect::from_min_size(rect.min + vec2(5.0, 5.0), vec2(3.0, 15.0)), 2.0, colour);
    }
    let colours = [mark.unwrap_or(tokens::MUTED), tokens::TEXT, tokens::TEXT, tokens::MUTED];
    cells(ui, rect, [title, &name, &points, &risk], &FontId::monospace(14.0), colours);
    let tuck = choice.tuck.map(|tuck| (if tuck.is_spin { "spin" } else { "tuck" }, tuck.window));
    let note = tuck.map_or(note.to_owned(), |(kind, window)| format!("{window}-frame {kind}"));
    let room = Rect::from_x_y_ranges(rect.left() + 122.0..=rect.right() - 124.0, rect.y_range());
    let galley = ui.painter().layout_no_wrap(note.clone(), Face::Text.sized(11.5), tokens::FAINT);
    let fits = galley.size().x <= room.width();
    if fits {
        ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(galley.size(), room).min, galley, tokens::FAINT);
    }
    if fits || note.is_empty() { response.clicked() } else { response.on_hover_text(note).clicked() }
}

fn cells(ui: &Ui, rect: Rect, texts: [&str; 4], font: &FontId, colours: [Color32; 4]) {
    let places = [
        (rect.left() + 14.0, Align2::LEFT_CENTER),
        (rect.left() + 70.0, Align2::LEFT_CENTER),
        (rect.right() - 66.0, Align2::RIGHT_CENTER),
        (rect.right() - 8.0, Align2::RIGHT_CENTER),
    ];
    for ((text, colour), (x, anchor)) in texts.into_iter().zip(colours).zip(places) {
        ui.painter().text(pos2(x, rect.center().y), anchor, text, font.clone(), colour);
    }
}

/// Edits `profile`. True if that changed it.
pub fn profile_controls(ui: &mut Ui, profile: &mut Profile) -> bool {
    let before = *profile;
    ui.horizontal_wrapped(|ui| {
        let options = std::iter::once(Hands::Das).chain(Hands::RATES.map(Hands::Hz)).map(|it| (it, it.to_string()));
        profile.hands =
            drop_down(ui, "Hands", 88.0, (before.hands, &before.hands.to_string()), options).unwrap_or(before.hands);
        let reaction = DragValue::new(&mut profile.reaction).range(0..=Profile::MAX_REACTION).suffix("-frame reaction");
        named(ui.add(reaction.speed(0.1).update_while_editing(false)), "Reaction time")
            .on_hover_text("The frames after a piece spawns until the next box can be acted on. Drag or type.");
        switch(ui, &mut profile.sees_next, "Next box");
    });
    *profile != before
}

/// The buttons that play from a position and copy it. `scenario` is asked only when one is clicked.
pub fn practice_buttons(ui: &mut Ui, app: UiContext, is_primary: bool, scenario: impl Fn() -> Scenario) {
    let play = |scenario: Scenario| {
        app.send(Command::Practise(Arc::new(scenario)));
        app.go_to(Page::Practice);
    };
    ui.horizontal_wrapped(|ui| {
        if action(ui, icons::PLAY, "Play from here", is_primary).on_hover_text("With the same pieces").clicked() {
            play(scenario());
        }
        if ui.button("Fresh pieces").on_hover_text("Play from here, with random pieces after the next").clicked() {
            play(scenario().with_fresh_pieces());
        }
        if icon_button(ui, icons::COPY, "Copy the position").clicked() {
            ui.ctx().copy_text(position::encode(&scenario()));
            app.toast("The position is copied as text. Ctrl+V in Review opens it.");
        }
    });
}
