//! What a streamer leaves running: outputs, browser sources, commands, text files, looks, sound and clips.

mod browser;
mod clips;
mod looks;
mod outputs;
mod remote;
mod sound;
mod tools;
mod window;

use stackcast::engine::{Engine, Overrides};
use stackcast::fs::Folders;

use crate::support::DEMO;

fn engine_in(folder: &std::path::Path) -> Engine {
    Engine::start(Folders::new(Some(folder)).unwrap(), Overrides::default()).unwrap()
}

/// The number of frames after which a piece is in the air.
fn moment(from: usize) -> usize {
    let is_falling = |count: &usize| {
        let shape = DEMO.frames[count - 1].field.shape();
        shape.without(&shape.stack()).count() == 4 && shape.full_rows().is_empty()
    };
    (from..).find(is_falling).unwrap()
}
