//! Loading an emulator's RAM dump.

use std::path::Path;

use egui::Ui;

use crate::format::ram_dump;
use crate::fs::FileError;
use crate::game::flipull::rng::Start;
use crate::ui::UiContext;
use crate::ui::file_picker::FilePicker;
use crate::ui::widgets::prose;

#[derive(Default)]
pub struct DumpLoader {
    picker: FilePicker,
    message: Option<Result<String, FileError>>,
}

impl DumpLoader {
    /// Returns a dump once it is read, with a note for [`Self::confirm`].
    pub fn show(&mut self, ui: &mut Ui, app: UiContext) -> Option<(Start, String)> {
        let button = self.picker.row(ui, "RAM dump…", "Open a RAM dump", "Or a path, then Enter");
        button.on_hover_text("From an emulator: the zero page, the 2 KiB of RAM, or all 64 KiB");
        match &self.message {
            Some(Ok(note)) => prose(ui, note, app.theme.label),
            Some(Err(error)) => prose(ui, &error.to_string(), app.theme.caution),
            None => {}
        }
        read(self.picker.take(app).first()?).map_err(|error| self.message = Some(Err(error))).ok()
    }

    pub fn confirm(&mut self, note: String) {
        self.message = Some(Ok(note));
    }

    pub fn forget(&mut self) {
        self.message = None;
    }
}

fn read(path: &Path) -> Result<(Start, String), FileError> {
    let bytes = crate::fs::read(path)?;
    let start = ram_dump::decode(&bytes).map_err(|error| FileError::new(path, error))?;
    let name = path.file_name().unwrap_or_default().display();
    let note = if bytes.len() == start.zero_page.len() {
        format!("Loaded the zero page from {name}. It has no seed, so that starts at {}.", start.seed)
    } else {
        format!("Loaded the zero page and the seed {} from {name}.", start.seed)
    };
    Ok((start, note))
}
