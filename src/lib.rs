//! Stackcast redraws NES Tetris, Flipull and MoB4 in HD, with tournament statistics, live or from replays.
//!
//! The stable interfaces are the command line, its JSON, `GET /api/state` and the stored formats.
//! The library offers only [`run`] and [`run_app`]. Its hidden modules are public for the project's own tests and
//! benchmarks, and may change in any release. `docs/architecture.md` is the map.

mod app;
mod cli;
#[doc(hidden)]
pub mod config;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod fs;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod jobs;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod nes;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod overlay;
#[doc(hidden)]
pub mod records;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod reviewer;
#[doc(hidden)]
pub mod server;
#[doc(hidden)]
pub mod session;
#[doc(hidden)]
pub mod sound;
#[doc(hidden)]
pub mod source;
#[doc(hidden)]
pub mod stats;
#[doc(hidden)]
pub mod timeline;
#[doc(hidden)]
pub mod tournament;
#[doc(hidden)]
pub mod ui;
#[doc(hidden)]
pub mod view;
#[doc(hidden)]
pub mod vision;

pub use cli::{run, run_app};
