//! What the control window remembers. These names are stored.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Workspace {
    #[default]
    Stream,
    Review,
    Library,
    Events,
    Play,
    FlipullLab,
    Settings,
}

/// The three steps of a first run. Each stays done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FirstSteps {
    pub has_connected: bool,
    pub has_chosen_look: bool,
    pub has_added_to_obs: bool,
    pub is_dismissed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowSettings {
    /// In points, which do not change with the screen's scale.
    pub size: Option<(u32, u32)>,
    pub workspace: Workspace,
    pub first_steps: FirstSteps,
}
