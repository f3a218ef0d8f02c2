//! The user's settings, key bindings and token.

pub mod keymap;
pub mod outputs;
mod pin;
pub mod preferences;
mod settings;
pub mod show;
pub mod token;
pub mod window;

pub use pin::Pin;
pub use settings::{CaptureChoice, Device, Settings, SettingsFile, read_versioned, write_ron};
