//! The dialogs that add an output and change one, and the button for its own window.

use std::ops::ControlFlow::{self, Break, Continue};

use egui::{Button, Color32, DragValue, Id, Ui, vec2};

use crate::config::outputs::{MAIN, MAX_NAME_LETTERS, OutputChange, OutputSettings, SIDES, SceneKind};
use crate::config::preferences::{Backdrop, KeyColour, Preference};
use crate::engine::{Command, OutputStatus};
use crate::ui::widgets::{
    action, choice, field, hint, icon_button, name_field, section, switch, text_field, wide_button,
};
use crate::ui::{Request, UiContext, frame, icons};

pub struct NewOutput {
    name: String,
    is_for_projector: bool,
}

impl NewOutput {
    pub fn new(app: UiContext) -> Self {
        let is_free = |name: &&str| app.status.outputs.iter().all(|output| output.settings.name != *name);
        let name = ["projector", "second", "third", "fourth"].into_iter().find(is_free).unwrap_or_default();
        Self { name: name.to_owned(), is_for_projector: name == "projector" }
    }

    /// Sets `selected` to the name of the output that it adds.
    pub fn dialog(&mut self, ui: &Ui, app: UiContext, selected: &mut String) -> ControlFlow<()> {
        frame::dialog(ui, "New output", 400.0, |ui| {
            hint(
                ui,
                "Each output has its own scene, layout and theme. The stream can show the match while a projector shows the records.",
            );
            field(ui, "Name", |ui| {
                ui.add(text_field(&mut self.name, "The output's name").char_limit(MAX_NAME_LETTERS))
            });
            let uses = [(false, "OBS: see-through"), (true, "A screen: solid")];
            let clicked = field(ui, "For", |ui| choice(ui, Some(self.is_for_projector), &uses));
            self.is_for_projector = clicked.unwrap_or(self.is_for_projector);
            if !wide_button(ui, "Add the output", true).clicked() {
                return Continue(());
            }
            let output = OutputSettings {
                name: self.name.trim().to_lowercase().replace(' ', "-"),
                size: None,
                scene: SceneKind::Live,
                has_background: self.is_for_projector,
                ..app.status.settings.main_output()
            };
            let name = output.name.clone();
            if app.report(app.engine.execute(Command::AddOutput(output))).is_none() {
                return Continue(());
            }
            *selected = name;
            Break(())
        })
    }
}

pub fn window_button(ui: &mut Ui, app: UiContext, output: &OutputStatus) {
    let name = output.settings.name.clone();
    if app.surroundings.output_windows.contains_key(&name) {
        if icon_button(ui, icons::CLOSE, &format!("Close the window of {name}")).clicked() {
            app.ask(Request::CloseOutputWindow(name));
        }
    } else if icon_button(ui, icons::WINDOW, &format!("Open a window for {name}")).clicked() {
        app.ask(Request::OpenOutputWindow(name));
    }
}

pub fn dialog(ui: &Ui, app: UiContext, output: &OutputStatus) -> ControlFlow<()> {
    let OutputSettings { name, mut has_background, keeps_replay, .. } = output.settings.clone();
    let change = |change| app.send(Command::change_output(&name, change));
    frame::dialog(ui, &format!("Settings of {name}"), 430.0, |ui| {
        if let Some(size) = size(ui, app, output) {
            change(OutputChange::Size(size));
        }
        if switch(ui, &mut has_background, "Solid background behind the panels").changed() {
            change(OutputChange::Background(has_background));
        }
        let mut gives_way = !keeps_replay;
        if switch(ui, &mut gives_way, "A replay gives way when a live game begins").changed() {
            change(OutputChange::KeepReplay(!gives_way));
        }
        section(ui, "Its own window");
        window(ui, app, output);
        if name == MAIN || !action(ui, icons::REMOVE, "Remove this output", false).clicked() {
            return Continue(());
        }
        app.send(Command::RemoveOutput(name.clone()));
        let removed = output.settings.clone();
        app.toast_with_undo(format!("Removed the output {name}."), |app| app.send(Command::AddOutput(removed)));
        Break(())
    })
}

/// Returns the size that was chosen, which is none for the layout's own.
fn size(ui: &mut Ui, app: UiContext, output: &OutputStatus) -> Option<Option<(u32, u32)>> {
    let canvas = app.styles.of(&output.settings.name).layout().canvas();
    let scaled = |share: f32| Some(((canvas.x * share).round() as u32, (canvas.y * share).round() as u32));
    let sizes = [(scaled(2.0 / 3.0), "720p"), (None, "1080p"), (scaled(4.0 / 3.0), "1440p"), (scaled(2.0), "4K")];
    let preset = field(ui, "Size", |ui| choice(ui, Some(output.settings.size), &sizes));
    let (id, shape) = (Id::unique("output size"), app.shape_of(output));
    let current = [shape.x as u32, shape.y as u32];
    let mut sides = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(current);
    let mut is_held = false;
    field(ui, "Pixels", |ui| {
        for (side, name) in sides.iter_mut().zip(["Width ", "Height "]) {
            let response = ui.add(DragValue::new(side).range(SIDES).prefix(name).update_while_editing(false));
            is_held |= response.dragged();
        }
    });
    if is_held {
        ui.data_mut(|data| data.insert_temp(id, sides));
    }
    preset.or((sides != current && !is_held).then_some(Some(sides.into())))
}

fn window(ui: &mut Ui, app: UiContext, output: &OutputStatus) {
    let (name, settings) = (&output.settings.name, &app.status.settings.output);
    let has_alpha = app.surroundings.output_windows.get(name).copied();
    let (text, request) = match has_alpha {
        Some(_) => ("Close the output window", Request::CloseOutputWindow(name.clone())),
        None => ("Open the output window", Request::OpenOutputWindow(name.clone())),
    };
    if wide_button(ui, text, false).clicked() {
        app.ask(request);
    }
    let backdrop = if output.settings.has_background { Backdrop::Solid } else { settings.backdrop };
    let backdrops = [(Backdrop::Clear, "Clear"), (Backdrop::Key, "Key"), (Backdrop::Solid, "Solid")];
    if !output.settings.has_background
        && let Some(backdrop) = field(ui, "Behind", |ui| choice(ui, Some(backdrop), &backdrops))
    {
        app.prefer(Preference::Backdrop(backdrop));
    }
    let is_clear = backdrop == Backdrop::Clear && has_alpha != Some(false);
    if backdrop != Backdrop::Solid && !is_clear {
        field(ui, "Key", |ui| key_colour(ui, app, settings.key_colour));
    }
    let advice = match backdrop {
        Backdrop::Solid => "A double click on it fills the screen.",
        _ if is_clear => "It is see-through. If OBS shows black behind the panels, choose Key.",
        Backdrop::Clear => "This desktop has no see-through windows. In OBS, add a Color Key filter.",
        Backdrop::Key => "In OBS, add a Color Key filter for this colour.",
    };
    hint(
        ui,
        &format!("It is for a projector, or for OBS to capture as “{}”. {advice}", output.settings.window_title()),
    );
}

fn key_colour(ui: &mut Ui, app: UiContext, current: KeyColour) {
    ui.spacing_mut().item_spacing.x = 4.0;
    for (colour @ KeyColour([r, g, b]), name) in KeyColour::NAMED {
        let stroke = if colour == current { (2.5, app.theme.text) } else { (1.0, app.theme.faint) };
        let swatch = ui.add(Button::new("").fill(Color32::from_rgb(r, g, b)).stroke(stroke).min_size(vec2(30.0, 30.0)));
        swatch.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
        if swatch.on_hover_text(name).clicked() {
            app.prefer(Preference::KeyColour(colour));
        }
    }
    match name_field(ui, Id::unique("key colour"), &current.to_string()).map(|text| text.parse()) {
        Some(Ok(colour)) => app.prefer(Preference::KeyColour(colour)),
        Some(Err(reason)) => app.send(Command::Notify(format!("The key colour stays: {reason}"))),
        None => {}
    }
}
