//! The outputs: the pictures that go to OBS or a projector. These names are stored.

use serde::{Deserialize, Serialize};

/// The output that always exists, and that commands act on unless they name another.
pub const MAIN: &str = "main";
pub const MAX_OUTPUTS: usize = 4;
pub const MAX_NAME_LETTERS: usize = 20;
/// A picture of 4K in either direction.
pub const SIDES: std::ops::RangeInclusive<u32> = 64..=3840;

/// What an output shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
pub enum SceneKind {
    /// The live players. In an event, the scene that the event is on.
    #[default]
    Live,
    #[strum(serialize = "Post-game")]
    PostGame,
    /// The library's tables.
    Records,
    Stations,
    Matches,
    Standings,
    Bracket,
    #[strum(serialize = "Event records")]
    EventRecords,
    #[strum(serialize = "Final places")]
    Placements,
    /// The game under review.
    Replay,
    /// The game on a built-in core.
    #[strum(serialize = "Play")]
    Played,
    #[strum(serialize = "Starting soon")]
    StartingSoon,
    #[strum(serialize = "Be right back")]
    BeRightBack,
    #[strum(serialize = "Next match")]
    NextMatch,
}

impl SceneKind {
    pub const OF_EVENT: [Self; 6] =
        [Self::Stations, Self::Matches, Self::Standings, Self::Bracket, Self::Placements, Self::EventRecords];
    pub const TITLE_CARDS: [Self; 3] = [Self::StartingSoon, Self::BeRightBack, Self::NextMatch];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct OutputSettings {
    /// The end of its address.
    pub name: String,
    /// Width and height. With none, it is as large as its layout's canvas.
    pub size: Option<(u32, u32)>,
    /// Those of `main` are stored at the top of the settings instead.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub layout: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub theme: String,
    /// What it shows when Stackcast starts. `main` always starts live.
    pub scene: SceneKind,
    /// The id of the user's own table that its records scene keeps to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<u32>,
    /// The theme's ground is drawn behind the panels.
    pub has_background: bool,
    /// A replay stays on air when a live game begins.
    pub keeps_replay: bool,
}

#[derive(Clone, Debug)]
pub enum OutputChange {
    Layout(String),
    Theme(String),
    Size(Option<(u32, u32)>),
    /// With the id of a table, for the records scene.
    Scene(SceneKind, Option<u32>),
    Background(bool),
    KeepReplay(bool),
}

impl OutputSettings {
    /// OBS finds a window by its title, so these never change.
    pub fn window_title(&self) -> String {
        if self.name == MAIN { "Stackcast programme".to_owned() } else { format!("Stackcast output {}", self.name) }
    }

    pub(super) fn apply(&mut self, change: OutputChange) {
        match change {
            OutputChange::Layout(layout) => self.layout = layout,
            OutputChange::Theme(theme) => self.theme = theme,
            OutputChange::Size(size) => self.size = size,
            OutputChange::Scene(scene, table) => {
                self.scene = scene;
                self.table = table;
            }
            OutputChange::Background(is_on) => self.has_background = is_on,
            OutputChange::KeepReplay(is_on) => self.keeps_replay = is_on,
        }
    }
}

/// A name goes into an address as it is.
pub fn is_output_name(name: &str) -> bool {
    let is_plain = |letter: u8| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == b'-';
    (1..=MAX_NAME_LETTERS).contains(&name.len()) && name.bytes().all(is_plain)
}
