//! What a streamer leaves running: outputs, browser sources, commands, text files, looks, sound and clips.

mod broadcast;
mod browser;
mod clips;
mod highlights;
mod looks;
mod moments;
mod outputs;
mod own_look;
mod remote;
mod sound;
mod tools;
mod window;

use stackcast::engine::{Engine, Overrides};
use stackcast::fs::Folders;
use stackcast::game::Millis;
use stackcast::overlay::{Layout, OverlayPainter, Painted, Shot};
use stackcast::render::Size;
use stackcast::session::Playback;
use stackcast::timeline::AnyRecording;
use stackcast::view::{AnyView, Snapshot};

use crate::layouts::texts;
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

/// With no time, it is the post-game screen.
fn view_at(game: &AnyRecording, time: Option<Millis>) -> AnyView {
    let mut playback = Playback::new(vec![vec![game.clone()]]);
    let time = time.unwrap_or(playback.end());
    playback.seek(time);
    playback.views(time).remove(0)
}

fn paint(layout: &Layout, snapshot: &Snapshot) -> Painted {
    let shot = Shot { snapshot, layout, size: Size::FULL_HD, transparent: false };
    let mut painted = OverlayPainter::new().unwrap().paint(shot);
    painted.output.textures_delta.clear();
    painted
}

/// The texts that a built-in layout draws.
fn shown(layout: &str, snapshot: &Snapshot) -> Vec<String> {
    texts(&paint(&Layout::built_in(layout).unwrap(), snapshot)).into_iter().map(|(text, _)| text).collect()
}

#[track_caller]
fn assert_shows(layout: &str, snapshot: &Snapshot, expected: &[&str]) {
    let shown = shown(layout, snapshot);
    for text in expected {
        assert!(shown.iter().any(|shown| shown.contains(text)), "`{text}` is not among {shown:?}");
    }
}
