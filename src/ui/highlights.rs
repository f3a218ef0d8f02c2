//! The buttons and keys that mark a moment, replay it or save it as a clip.

use std::sync::atomic::Ordering;

use egui::{Button, Key, Modifiers, Ui};

use super::UiContext;
use super::widgets::named;
use crate::config::outputs::MAIN;
use crate::engine::OutputStatus;
use crate::output::highlights::Highlight;

const ALL: [(Highlight, Key, &str, &str); 3] = [
    (Highlight::Mark, Key::F7, "Mark", "Marks this moment, to be found on the game's timeline in Review"),
    (Highlight::InstantReplay, Key::F8, "Instant replay", "Shows the last 10 seconds again"),
    (Highlight::Clip, Key::F9, "Clip", "Saves the last 30 seconds as a video"),
];

pub fn of_key(key: Key) -> Option<Highlight> {
    ALL.into_iter().find(|&(_, own, ..)| own == key).map(|(highlight, ..)| highlight)
}

fn take(app: UiContext, highlight: Highlight, output: &str) {
    match app.report(highlight.take(app.engine, output)).map(|()| highlight) {
        Some(Highlight::Mark) => app.toast("The moment is marked. Review shows it on the game's timeline."),
        Some(Highlight::Clip) => app.toast("The last 30 seconds are being saved as a video."),
        Some(Highlight::InstantReplay) | None => {}
    }
}

/// They act on `main`, in every workspace.
pub fn follow_keys(ui: &Ui, app: UiContext) {
    for (highlight, key, ..) in ALL {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            take(app, highlight, MAIN);
        }
    }
}

pub fn buttons(ui: &mut Ui, app: UiContext, output: &OutputStatus) {
    let (name, is_saving) = (&output.settings.name, app.engine.clip_flag().load(Ordering::SeqCst));
    for (highlight, key, text, what) in ALL {
        let is_on = highlight == Highlight::InstantReplay && output.is_replaying;
        let is_busy = highlight == Highlight::Clip && is_saving;
        let shown = if is_on {
            "End the replay"
        } else if is_busy {
            "Saving…"
        } else {
            text
        };
        let button = named(ui.add_enabled(!is_busy, Button::new(shown).selected(is_on)), &format!("{shown} on {name}"));
        let key = if name == MAIN { format!(" ({})", key.name()) } else { String::new() };
        if button.on_hover_text(format!("{what}{key}")).clicked() {
            take(app, highlight, name);
        }
    }
}
