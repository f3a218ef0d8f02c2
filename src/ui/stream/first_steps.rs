//! The three steps of a first run, which tick themselves off.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::config::preferences::Preference;
use crate::config::window::FirstSteps;
use crate::overlay::Face;
use crate::ui::widgets::icon_button;
use crate::ui::{UiContext, icons, on_air, tokens};

pub fn tick_off(app: UiContext) {
    let (status, steps) = (app.status, app.status.settings.window.first_steps);
    let is_demo = status.event.as_ref().is_some_and(|event| event.path.is_none());
    let has_source = !status.waiting.is_empty() || status.slots.iter().any(|slot| slot.source.is_some());
    let now = FirstSteps {
        has_connected: steps.has_connected || (has_source && !is_demo),
        has_added_to_obs: steps.has_added_to_obs || status.outputs.iter().any(|output| on_air::is_watched(app, output)),
        ..steps
    };
    if now != steps {
        app.prefer(Preference::FirstSteps(now));
    }
}

pub fn tick_off_look(app: UiContext) {
    let steps = app.status.settings.window.first_steps;
    if !steps.has_chosen_look {
        app.prefer(Preference::FirstSteps(FirstSteps { has_chosen_look: true, ..steps }));
    }
}

/// They stay until all are done, or they are dismissed. True if the last was clicked.
pub fn show(ui: &mut Ui, app: UiContext) -> bool {
    let state = app.status.settings.window.first_steps;
    let steps = [
        ("Connect a game", "Choose yours on the right", state.has_connected),
        ("Choose a look", "Click a layout below", state.has_chosen_look),
        ("Add it to OBS", "Click here for the address", state.has_added_to_obs),
    ];
    let next = steps.iter().position(|&(.., is_done)| !is_done);
    if state.is_dismissed || next.is_none() {
        return false;
    }
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), 50.0));
    ui.painter().rect(bar, tokens::CARD_RADIUS, tokens::CARD, (1.0, tokens::LINE), egui::StrokeKind::Inside);
    let width = (bar.width() - 38.0) / 3.0;
    let mut is_last_clicked = false;
    for (index, (title, advice, is_done)) in steps.into_iter().enumerate() {
        let rect = Rect::from_min_size(bar.min + vec2(width * index as f32, 0.0), vec2(width, bar.height()));
        let response =
            ui.interact(rect, egui::Id::unique(title), if index == 2 { Sense::click() } else { Sense::hover() });
        let label = format!("Step {}: {title}{}", index + 1, if is_done { ", done" } else { "" });
        response.widget_info(|| WidgetInfo::labeled(if index == 2 { Role::Button } else { Role::Label }, true, &label));
        is_last_clicked |= response.clicked();
        let (painter, dot) = (ui.painter_at(rect), rect.left_center() + vec2(24.0, 0.0));
        if is_done {
            painter.circle_filled(dot, 12.0, app.theme.good);
            icons::CHECK.paint(&painter, dot, 15.0, tokens::GROUND);
        } else {
            painter.circle_filled(
                dot,
                12.0,
                if next == Some(index) { tokens::ACCENT } else { tokens::CONTROL_HOVERED },
            );
            painter.text(dot, Align2::CENTER_CENTER, index + 1, Face::Text.sized(13.0), tokens::TEXT);
        }
        let has_advice = !is_done && width > 200.0;
        let (at, colour) =
            (dot + vec2(21.0, if has_advice { -8.0 } else { 0.0 }), if is_done { tokens::MUTED } else { tokens::TEXT });
        painter.text(at, Align2::LEFT_CENTER, title, Face::Text.sized(13.5), colour);
        if has_advice {
            painter.text(at + vec2(0.0, 17.0), Align2::LEFT_CENTER, advice, Face::Text.sized(11.5), tokens::MUTED);
        }
    }
    let corner = Rect::from_center_size(bar.right_center() - vec2(22.0, 0.0), vec2(30.0, 30.0));
    if icon_button(&mut ui.new_child(egui::UiBuilder::new().max_rect(corner)), icons::CLOSE, "Hide these steps")
        .clicked()
    {
        app.prefer(Preference::FirstSteps(FirstSteps { is_dismissed: true, ..state }));
    }
    is_last_clicked
}
