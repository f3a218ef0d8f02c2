//! The system's fonts, for letters that the embedded ones lack. None is read until such a letter is drawn.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use egui::{FallbackRequest, FontData, FontInsert};
use fontdb::{Database, FaceInfo, ID, Style};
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

pub fn font_for(request: &FallbackRequest) -> Option<FontInsert> {
    let letter = request.cluster.chars().next().filter(|letter| !letter.is_control())?;
    let SystemFonts { fonts, order, loaded } = &mut *SYSTEM.lock();
    let has_letter =
        |id: &ID| fonts.with_face_data(*id, |file, index| font_map::covers(file, index, letter)) == Some(true);
    let id = order.iter().copied().find(has_letter)?;
    let data = match loaded.get(&id) {
        Some(data) => data.clone(),
        None => fonts.with_face_data(id, |file, index| FontData::from_blob(Arc::new(file.to_vec()), index))?,
    };
    loaded.insert(id, data.clone());
    Some(FontInsert::new(&fonts.face(id)?.post_script_name, data, Vec::new()))
}
