//! The emulator bridge: its script in FCEUX and in mocks of the other two, and what Stackcast makes of its lines.

mod cartridge;
mod flipull;
mod games;
mod gym;
mod messages;
mod movies;
mod on_air;
mod rig;
mod script;
mod tetris;

use std::net::SocketAddr;

use stackcast::engine::{Engine, Overrides};
use stackcast::fs::Folders;
use stackcast::game::Region;
use stackcast::source::file::load;
use stackcast::timeline::AnyRecording;
use tempfile::TempDir;

use crate::support::wait_for;

/// An engine on a free port.
fn listening(data: &TempDir) -> (Engine, SocketAddr) {
    let engine = Engine::start(Folders::new(Some(data.path())).unwrap(), Overrides::default()).unwrap();
    let address = stackcast::server::listen(&engine, "127.0.0.1:0".parse().unwrap())
        .map(|()| engine.status().listening.unwrap().0);
    (engine, address.unwrap())
}

/// Waits until there are `count` whole replays, and gives them in the order of play.
#[track_caller]
fn replays(data: &TempDir, count: usize) -> Vec<AnyRecording> {
    let mut games = wait_for("the replays", || {
        let paths = std::fs::read_dir(data.path().join("replays")).ok()?.map(|entry| entry.unwrap().path());
        let whole = paths.map(|path| load(&path, Region::Ntsc).ok().filter(|it| it.warning.is_none())?.games.pop());
        whole.collect::<Option<Vec<_>>>().filter(|games| games.len() == count)
    });
    games.sort_by_key(|game| game.header().date);
    games
}
