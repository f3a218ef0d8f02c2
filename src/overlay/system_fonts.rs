//! The system's fonts, for a look that names one and for letters that the embedded ones lack. None is read until then.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use egui::{FallbackRequest, FontData, FontInsert};
use fontdb::{Database, FaceInfo, Family, ID, Query, Style, Weight};
use parking_lot::Mutex;

use crate::format::font_map;

/// Parts of the names of plain sans-serif families, the likeliest to match the embedded fonts first.
const FAMILIES: [&str; 9] =
    ["Noto Sans CJK", "Noto Sans", "Hiragino Sans", "PingFang", "Yu Gothic", "YaHei", "Gothic", "Segoe UI", "Sans"];
const WEIGHT: u16 = 500;

struct SystemFonts {
    fonts: Database,
    /// The best first.
    order: Vec<ID>,
    /// Shared by every context, since a CJK font is some 20 MB.
    loaded: HashMap<ID, FontData>,
}

static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let family = |face: &FaceInfo| {
        FAMILIES
            .iter()
            .position(|part| face.families.iter().any(|(name, _)| name.contains(part)))
            .unwrap_or(FAMILIES.len())
    };
    // A last-resort font claims every letter, and draws a box for it.
    let mut faces: Vec<&FaceInfo> =
        fonts.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
    faces.sort_by_cached_key(|face| {
        let weight = face.weight.0.abs_diff(WEIGHT);
        (face.style != Style::Normal, face.monospaced, family(face), weight, face.index, face.post_script_name.clone())
    });
    let order = faces.into_iter().map(|face| face.id).collect();
    Mutex::new(SystemFonts { fonts, order, loaded: HashMap::new() })
});

impl SystemFonts {
    fn load(&mut self, id: ID) -> Option<FontData> {
        if !self.loaded.contains_key(&id) {
            let data =
                self.fonts.with_face_data(id, |file, index| FontData::from_blob(Arc::new(file.to_vec()), index))?;
            self.loaded.insert(id, data);
        }
        self.loaded.get(&id).cloned()
    }

    fn covers(&self, id: ID, letter: char) -> bool {
        self.fonts.with_face_data(id, |file, index| font_map::covers(file, index, letter)) == Some(true)
    }
}

pub fn font_for(request: &FallbackRequest) -> Option<FontInsert> {
    let letter = request.cluster.chars().next().filter(|letter| !letter.is_control())?;
    let mut system = SYSTEM.lock();
    let id = system.order.iter().copied().find(|&id| system.covers(id, letter))?;
    let data = system.load(id)?;
    Some(FontInsert::new(&system.fonts.face(id)?.post_script_name, data, Vec::new()))
}

/// The names of the installed families, in order. The first call takes a moment.
pub fn font_families() -> Vec<String> {
    let system = SYSTEM.lock();
    let mut names: Vec<String> =
        system.fonts.faces().filter_map(|face| Some(face.families.first()?.0.clone())).collect();
    names.sort_by_cached_key(|name| name.to_lowercase());
    names.dedup();
    names
}

/// The family's face that is nearest to semibold.
pub fn family(name: &str) -> Option<FontData> {
    let mut system = SYSTEM.lock();
    let query = Query { families: &[Family::Name(name)], weight: Weight::SEMIBOLD, ..Query::default() };
    let id = system.fonts.query(&query).filter(|&id| system.covers(id, ' '))?;
    system.load(id)
}
