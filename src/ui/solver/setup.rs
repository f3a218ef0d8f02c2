//! The sidebar of the solver screen: which problem, and the solver's options.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{DragValue, Galley, ScrollArea, TextBuffer, TextEdit, TextFormat, Ui};

use super::Deal;
use crate::format::flipull_text;
use crate::fs::FileError;
use crate::game::flipull::stages::{STAGES, Stages};
use crate::game::flipull::{Options, Problem, Seed};
use crate::overlay::Face;
use crate::source::seed_search::Query;
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::stage_picker::StagePicker;
use crate::ui::widgets::{choice, field, named, prose, section, stepper, switch, text_field, wide_button};

/// Many times a problem's size, and little enough to lay out in every frame.
const MOST_CHARACTERS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProblemSource {
    Normal,
    Advance,
    Text,
}

pub struct Setup {
    origin: ProblemSource,
    /// From 1, as on screen.
    stage: u8,
    seed: String,
    wild: bool,
    text: String,
    picker: FilePicker,
    stages: StagePicker,
    open_error: Option<String>,
    options: Options,
    /// Kept while the limit is switched off.
    max_cost: u32,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            origin: ProblemSource::Normal,
            stage: 1,
            seed: Seed(0x1989).to_string(),
            wild: false,
            text: String::new(),
            picker: FilePicker::default(),
            stages: StagePicker::default(),
            open_error: None,
            options: Options::default(),
            max_cost: 1500,
        }
    }
}

impl Setup {
    pub fn options(&self) -> Options {
        self.options
    }

    /// The problem chosen, or what to do about there being none.
    pub fn problem(&self, stages: &Stages) -> Result<Problem, String> {
        let blame = |error| format!("Stage {}: {error}", self.stage);
        match self.origin {
            ProblemSource::Normal => {
                let seed = self.seed.parse().map_err(|error| format!("Check the seed: {error}."))?;
                stages.normal(self.stage - 1, seed, self.wild).map_err(blame)
            }
            ProblemSource::Advance => stages.advance(self.stage - 1).map_err(blame),
            ProblemSource::Text if self.text.trim().is_empty() => {
                Err("Open or paste a problem on the left.".to_owned())
            }
            ProblemSource::Text => {
                flipull_text::decode(self.text.as_bytes()).map_err(|error| format!("Check {error}."))
            }
        }
    }

    pub fn title(&self) -> String {
        match self.origin {
            ProblemSource::Normal => format!("Normal stage {}", self.stage),
            ProblemSource::Advance => format!("Advance stage {}", self.stage),
            ProblemSource::Text => "Problem text".to_owned(),
        }
    }

    /// A search of the stage chosen, if it has seeds.
    pub fn query(&self, stages: &Arc<Stages>, top: NonZero<usize>) -> Option<Query> {
        let Self { stage, wild, options, .. } = *self;
        (self.origin == ProblemSource::Normal).then(|| Query {
            stages: stages.clone(),
            stage: stage - 1,
            wild,
            options,
            top,
        })
    }

    /// None unless a Normal stage and a seed are chosen.
    pub fn deal(&self) -> Option<Deal> {
        let seed = self.seed.parse().ok().filter(|_| self.origin == ProblemSource::Normal)?;
        Some(Deal { stage: self.stage - 1, seed, wild: self.wild })
    }

    pub fn go_to(&mut self, deal: Deal, options: Options) {
        self.origin = ProblemSource::Normal;
        self.stage = deal.stage + 1;
        self.wild = deal.wild;
        self.seed = deal.seed.to_string();
        self.options = options;
        self.max_cost = options.max_cost.unwrap_or(self.max_cost);
    }

    pub fn show(&mut self, ui: &mut Ui, app: UiContext, stages: &Stages) {
        section(ui, "Flipull problem");
        let origins =
            [(ProblemSource::Normal, "Normal"), (ProblemSource::Advance, "Advance"), (ProblemSource::Text, "Text")];
        self.origin = choice(ui, Some(self.origin), &origins).unwrap_or(self.origin);
        if self.origin == ProblemSource::Text {
            self.show_text(ui, app);
        } else {
            self.show_stage(ui, stages);
        }

        section(ui, "Options");
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 2.0);
        switch(ui, &mut self.options.forbid_five, "Never erase five or more")
            .on_hover_text("That sets $D5, which can trap the RNG");
        switch(ui, &mut self.options.forbid_just, "No just clear")
            .on_hover_text("That sets $E9, which keeps the RNG from the pads");
        switch(ui, &mut self.options.last_stage, "Last stage of the run")
            .on_hover_text("The final throw costs one frame, and the clear nothing");
        ui.horizontal(|ui| {
            let mut is_limited = self.options.max_cost.is_some();
            switch(ui, &mut is_limited, "At most");
            named(
                ui.add_enabled(is_limited, DragValue::new(&mut self.max_cost).range(0..=9999).suffix(" frames")),
                "Most frames",
            );
            self.options.max_cost = is_limited.then_some(self.max_cost);
        });
        ui.spacing_mut().item_spacing.y = spacing;
        self.stages.show(ui, app);
    }

    fn show_stage(&mut self, ui: &mut Ui, stages: &Stages) {
        field(ui, "Stage", |ui| stepper(ui, "stage", &mut self.stage, 1..=STAGES));
        if self.origin == ProblemSource::Normal {
            field(ui, "Seed", |ui| {
                ui.add(
                    text_field(&mut self.seed, "0x1897")
                        .font(egui::TextStyle::Monospace)
                        .char_limit(8)
                        .desired_width(96.0),
                );
                if ui.button("Random").clicked() {
                    self.seed = Seed(fastrand::u16(..)).to_string();
                }
            });
            switch(ui, &mut self.wild, "Wildcard in the pile");
        }
        if let Ok(problem) = self.problem(stages)
            && ui.button("Edit as text").clicked()
        {
            (self.origin, self.text, self.open_error) = (ProblemSource::Text, flipull_text::encode(&problem), None);
        }
    }

    fn show_text(&mut self, ui: &mut Ui, app: UiContext) {
        if ui.add_enabled_ui(!self.picker.is_open(), |ui| wide_button(ui, "Open a problem…", false)).inner.clicked() {
            self.picker.open(rfd::AsyncFileDialog::new().set_title("Open a problem"));
        }
        self.picker.path_field(ui, "Or type a path and press Enter");
        match self.picker.take(app).first().map(|path| read(path)) {
            Some(Ok(text)) => (self.text, self.open_error) = (text, None),
            Some(Err(error)) => self.open_error = Some(error.to_string()),
            None => {}
        }
        if let Some(error) = &self.open_error {
            prose(ui, error, app.theme.caution);
        }
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| on_a_grid(ui, text.as_str());
        let editor = TextEdit::multiline(&mut self.text).hint_text("Or paste a problem text here");
        let editor = editor.layouter(&mut layouter).char_limit(MOST_CHARACTERS).desired_width(f32::INFINITY);
        let area = ScrollArea::both().id_salt("problem text").max_height(250.0);
        if area.show(ui, |ui| ui.add(editor.desired_rows(12).margin(8))).inner.changed() {
            self.open_error = None;
        }
    }
}

/// Gives every character the same room, so that a field's columns line up in a proportional font.
fn on_a_grid(ui: &Ui, text: &str) -> Arc<Galley> {
    const PITCH: f32 = 11.0;
    let mut format = TextFormat::simple(Face::Text.sized(13.0), ui.visuals().text_color());
    format.line_height = Some(15.0);
    ui.fonts_mut(|fonts| {
        let (mut job, mut owed) = (LayoutJob::default(), 0.0);
        for symbol in text.chars() {
            let margin = if symbol == '\n' { 0.0 } else { (PITCH - fonts.glyph_width(&format.font_id, symbol)) / 2.0 };
            job.append(symbol.encode_utf8(&mut [0; 4]), owed + margin, format.clone());
            owed = margin;
        }
        if text.is_empty() {
            job.append("", 0.0, format);
        }
        fonts.layout_job(job)
    })
}

/// A problem with a mistake in it is opened as it is, to be mended in the editor.
fn read(path: &Path) -> Result<String, FileError> {
    let bytes = crate::fs::read(path)?;
    match flipull_text::decode(&bytes) {
        Ok(problem) => Ok(flipull_text::encode(&problem)),
        Err(_) if flipull_text::looks_like(&bytes) && bytes.len() <= MOST_CHARACTERS => {
            Ok(String::from_utf8_lossy(&bytes).replace(['\r', '\u{feff}'], ""))
        }
        Err(error) => Err(FileError::new(path, error)),
    }
}
