//! The commands that start the engine: all but `live --headless` open the window.

use std::sync::mpsc;

use anyhow::{Context, Result, anyhow};

use super::args::{Common, Game, LiveArgs, WatchArgs, WindowArgs};
use super::load_layout;
use crate::app::{self, Display};
use crate::engine::{Command, Engine, Overrides};
use crate::records::Folders;
use crate::source::{DEFAULT_ADDRESS, Player, file};
use crate::ui::Tab;

fn start_engine(common: &Common, window: &WindowArgs) -> Result<Engine> {
    let folders =
        Folders::new(common.data_dir.as_deref()).context("there is no home folder; choose a folder with --data-dir")?;
    Ok(Engine::start(folders, Overrides { name: window.name.clone(), region: common.region })?)
}

/// Opens the window on `tab`, once `begin` has given the engine something to do.
fn open_window(engine: &Engine, args: &WindowArgs, tab: Tab, begin: impl FnOnce() -> Result<()>) -> Result<()> {
    let layout = args.layout.as_deref().map(load_layout).transpose()?;
    let display = Display::connect()?;
    begin()?;
    display.run(engine, app::Options { layout, size: args.size, hide_controls: args.hide_controls, tab })
}

pub fn home(common: &Common, window: &WindowArgs) -> Result<()> {
    let engine = start_engine(common, window)?;
    open_window(&engine, window, Tab::Live, || {
        engine.send(Command::Listen(DEFAULT_ADDRESS));
        engine.send(Command::Demo);
        Ok(())
    })
}

pub fn watch(common: &Common, args: &WatchArgs) -> Result<()> {
    let engine = start_engine(common, &args.window)?;
    let mut files = Vec::new();
    for path in &args.files {
        let loaded = file::load(path, engine.status().settings.region)?;
        loaded.warning.into_iter().for_each(|warning| engine.send(Command::Notify(warning)));
        files.push(loaded.games);
    }
    open_window(&engine, &args.window, Tab::Replays, || {
        engine.send(Command::Watch(files));
        Ok(())
    })
}

pub fn play(common: &Common, Game::Tetris(args): &Game) -> Result<()> {
    let engine = start_engine(common, &args.window)?;
    open_window(&engine, &args.window, Tab::Play, || {
        engine
            .send(Command::Play { rules: args.rules(), player: if args.bot { Player::Bot } else { Player::Keyboard } });
        Ok(())
    })
}

pub fn live(common: &Common, args: &LiveArgs) -> Result<()> {
    let engine = start_engine(common, &args.window)?;
    let listen = || engine.listen(args.listen).map_err(|reason| anyhow!(reason));
    if !args.headless {
        return open_window(&engine, &args.window, Tab::Live, listen);
    }
    let (stop, stopped) = mpsc::channel();
    ctrlc::set_handler(move || stop.send(()).unwrap_or_default())?;
    listen()?;
    Ok(stopped.recv()?)
}
