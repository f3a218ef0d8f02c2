//! A game's keys and pad buttons: a list, and a click to change one.

use egui::{Button, RichText, Ui, vec2};

use crate::config::keymap::{Bindings, Control, Input};
use crate::config::preferences::Preference;
use crate::game::GameKind;
use crate::source::pads;
use crate::ui::UiContext;
use crate::ui::widgets::{choice, hint, lamp};

#[derive(Default)]
pub struct KeyEditor {
    shows_pad: bool,
    /// The control that waits for a key, and the key once it has come.
    waiting: Option<(GameKind, Control, Option<Input>)>,
}

impl KeyEditor {
    /// True if it was waiting for one.
    pub fn take(&mut self, input: Input) -> bool {
        self.waiting.as_mut().map(|(.., taken)| *taken = Some(input)).is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, game: GameKind) {
        let mut bindings = app.status.settings.keys.of(game);
        self.waiting.take_if(|(waiting, ..)| *waiting != game);
        if let Some((_, control, Some(input))) = self.waiting.take_if(|(.., input)| input.is_some())
            && !input.is_reserved(game)
        {
            bindings.bind(control, input);
            self.shows_pad = !input.is_key();
            app.prefer(Preference::Bindings(game, bindings.clone()));
        }
        self.shows_pad =
            choice(ui, Some(self.shows_pad), &[(false, "Keyboard"), (true, "Gamepad")]).unwrap_or(self.shows_pad);
        if self.shows_pad {
            match &app.surroundings.pads[..] {
                _ if !pads::IS_BUILT_IN => {
                    return hint(
                        ui,
                        "This build reads no pads. `scripts/start`, or `--features full`, builds Stackcast with them.",
                    );
                }
                [] => lamp(ui, app.theme.faint, "Plug one in at any time"),
                names => names.iter().for_each(|name| lamp(ui, app.theme.good, name)),
            }
        }
        ui.scope(|ui| self.list(ui, game, &bindings));
        if self.waiting.is_some() {
            return hint(ui, "Press the new key or button, or Escape to keep the old one.");
        }
        hint(
            ui,
            if game == GameKind::Mob4 {
                "Click one to change it. Enter starts, and Escape pauses."
            } else {
                "Click one to change it."
            },
        );
        if bindings != Bindings::standard(game) && ui.button("Restore the usual controls").clicked() {
            app.prefer(Preference::Bindings(game, Bindings::standard(game)));
        }
    }

    fn list(&mut self, ui: &mut Ui, game: GameKind, bindings: &Bindings) {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (vec2(4.0, 4.0), 8.0);
        let size = vec2(ui.available_width() / 2.0 - 2.0, 30.0);
        // MoB4's Enter and Escape are fixed.
        let is_listed =
            |&&(control, _): &&(Control, &str)| self.shows_pad || (game, control) != (GameKind::Mob4, Control::Start);
        let controls: Vec<_> = Control::of(game).iter().filter(is_listed).collect();
        for pair in controls.chunks(2) {
            ui.horizontal(|ui| {
                for &&(control, name) in pair {
                    let is_waiting = self.waiting.is_some_and(|(_, waiting, _)| waiting == control);
                    let names: Vec<String> =
                        bindings.inputs(control, !self.shows_pad).map(|it| it.to_string()).collect();
                    let first = if is_waiting { "Press…" } else { names.first().map_or("–", String::as_str) };
                    let button =
                        Button::new(RichText::new(name).weak()).right_text(first).selected(is_waiting).truncate();
                    if ui.add_sized(size, button).on_hover_text(names.join(", ")).clicked() {
                        self.waiting = (!is_waiting).then_some((game, control, None));
                    }
                }
            });
        }
    }
}
