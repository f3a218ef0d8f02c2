//! An event's rules as a RON file, and the presets.

use serde::Deserialize;

use crate::format::from_ron;
use crate::tournament::{EventRules, RulesError};

const MAX_BYTES: usize = 64 << 10;

/// Each preset's name and file. The first is the default.
pub const PRESETS: [(&str, &str); 4] = [
    ("maxouts", include_str!("../../../assets/events/maxouts.ron")),
    ("high-mark", include_str!("../../../assets/events/high-mark.ron")),
    ("mean", include_str!("../../../assets/events/mean.ron")),
    ("points", include_str!("../../../assets/events/points.ron")),
];

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RulesFileError {
    #[error("line {}, column {}: {}", .0.span.start.line, .0.span.start.col, .0.code)]
    Syntax(#[from] Box<ron::error::SpannedError>),
    #[error("there is no such file or preset; the presets are maxouts, high-mark, mean and points")]
    Unknown,
    #[error("these rules are version {}, and Stackcast reads up to {}; update Stackcast", .0, EventRules::VERSION)]
    Newer(u32),
    #[error("a rules file is at most {} KiB", MAX_BYTES >> 10)]
    TooLarge,
    #[error(transparent)]
    OutOfRange(#[from] RulesError),
}

pub fn preset(name: &str) -> Result<EventRules, RulesFileError> {
    let (_, text) =
        PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name)).ok_or(RulesFileError::Unknown)?;
    decode(text.as_bytes())
}

pub fn decode(bytes: &[u8]) -> Result<EventRules, RulesFileError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    if bytes.len() > MAX_BYTES {
        return Err(RulesFileError::TooLarge);
    }
    let Versioned { version } = from_ron(bytes).map_err(Box::new)?;
    if version > EventRules::VERSION {
        return Err(RulesFileError::Newer(version));
    }
    let rules: EventRules = from_ron(bytes).map_err(Box::new)?;
    rules.check()?;
    Ok(rules)
}

pub fn encode(rules: &EventRules) -> String {
    let config = ron::ser::PrettyConfig::default().compact_structs(false);
    ron::ser::to_string_pretty(rules, config).unwrap_or_default() + "\n"
}
