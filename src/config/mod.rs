//! The user's settings, key bindings and token.

mod capture;
pub mod keymap;
pub mod outputs;
mod pin;
pub mod preferences;
mod settings;
pub mod show;
pub mod token;
pub mod window;

pub use capture::{CaptureChoice, Device, DeviceSetup, VideoMode};
pub use pin::Pin;
pub use settings::{Settings, SettingsFile, read_versioned, write_ron};
