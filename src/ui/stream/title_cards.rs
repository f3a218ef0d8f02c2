//! The dialog that writes the title cards.

use std::ops::ControlFlow;

use egui::{DragValue, TextEdit, Ui, vec2};

use crate::config::outputs::SceneKind;
use crate::config::show::{CardSettings, Show};
use crate::engine::OutputStatus;
use crate::overlay::Look;
use crate::ui::picture_picker::PicturePicker;
use crate::ui::widgets::{choice, field, hint, named, text_field, wide_button};
use crate::ui::{UiContext, frame};

const MAX_MINUTES: u16 = 24 * 60;

/// What is typed is kept here until the dialog closes, so that it does not go on air letter by letter.
pub struct TitleCardsDialog {
    cards: [CardSettings; 3],
    current: usize,
    picker: PicturePicker,
}

impl TitleCardsDialog {
    pub fn new(show: &Show, output: &OutputStatus) -> Self {
        let current = SceneKind::TITLE_CARDS.iter().position(|&scene| scene == output.scene).unwrap_or(0);
        Self { cards: show.cards.clone(), current, picker: PicturePicker::default() }
    }

    pub fn show(&mut self, ui: &Ui, app: UiContext, output: &OutputStatus) -> ControlFlow<()> {
        let mut goes_on_air = false;
        let flow = frame::dialog(ui, "Title cards", 480.0, |ui| {
            self.fields(ui, app);
            hint(ui, "The countdown starts when the card goes on air. What you change is saved when this closes.");
            goes_on_air = wide_button(ui, &format!("Put it on {}", output.settings.name), true).clicked();
            if goes_on_air { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if flow.is_break() {
            app.change_show(|show| show.cards.clone_from(&self.cards));
        }
        if goes_on_air {
            app.set_scene(&output.settings.name, SceneKind::TITLE_CARDS[self.current]);
        }
        flow
    }

    fn fields(&mut self, ui: &mut Ui, app: UiContext) {
        let names = [0, 1, 2].map(|index| (index, SceneKind::TITLE_CARDS[index].name()));
        self.current = choice(ui, Some(self.current), &names).unwrap_or(self.current);
        let (card, scene) = (&mut self.cards[self.current], SceneKind::TITLE_CARDS[self.current]);
        field(ui, "Headline", |ui| ui.add(text_field(&mut card.headline, scene.name()).char_limit(80)));
        let text = TextEdit::multiline(&mut card.text)
            .hint_text("A line or two for the audience")
            .char_limit(Look::MAX_TEXT_LETTERS);
        field(ui, "Text", |ui| ui.add_sized(vec2(ui.available_width(), 64.0), text));
        let minutes = DragValue::new(&mut card.minutes).range(0..=MAX_MINUTES).speed(0.1).suffix(" minutes");
        field(ui, "Countdown", |ui| named(ui.add(minutes), "Countdown").on_hover_text("With 0 there is none"));
        field(ui, "Picture", |ui| {
            if card.picture.is_empty() {
                card.picture = self.picker.show_and_keep(ui, app, "a picture").unwrap_or_default();
            } else if ui.button("Remove the picture").clicked() {
                card.picture.clear();
            }
        });
        if scene == SceneKind::NextMatch {
            hint(ui, "In an event, this card also names the players of the next match.");
        }
    }
}
