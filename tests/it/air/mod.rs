//! What a streamer leaves running: the programme's window, commands, text files, looks, sound and clips.

mod clips;
mod looks;
mod remote;
mod sound;
mod tools;
mod window;

use stackcast::engine::{Engine, Overrides};
use stackcast::fs::Folders;

fn engine_in(folder: &std::path::Path) -> Engine {
    Engine::start(Folders::new(Some(folder)).unwrap(), Overrides::default()).unwrap()
}
