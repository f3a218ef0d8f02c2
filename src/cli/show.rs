//! The commands that start the engine: all but `live --headless` open the window.

use std::sync::mpsc;

use anyhow::{Context, Result, anyhow};

use super::args::{Common, Game, LiveArgs, WatchArgs, WindowArgs};
use super::load_layout;
use crate::app::{self, Display};
use crate::engine::{Command, Engine, Overrides};
use crate::game::flipull::Course;
use crate::records::Folders;
use crate::source::{DEFAULT_ADDRESS, Player, file, rom};
use crate::ui::Tab;

pub(super) fn start_engine(common: &Common, window: &WindowArgs) -> Result<Engine> {
    let folders =
        Folders::new(common.data_dir.as_deref()).context("there is no home folder; choose a folder with --data-dir")?;
    Ok(Engine::start(folders, Overrides { name: window.name.clone(), region: common.region })?)
}

/// Opens the window on `tab`, once `begin` has given the engine something to do.
pub(super) fn open_window(
    engine: &Engine,
    args: &WindowArgs,
    tab: Tab,
    begin: impl FnOnce() -> Result<()>,
) -> Result<()> {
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

pub fn play(common: &Common, game: &Game) -> Result<()> {
    let player = |is_bot| if is_bot { Player::Bot } else { Player::Keyboard };
    let (window, commands) = match game {
        Game::Tetris(args) => (&args.window, vec![Command::Play { rules: args.rules(), player: player(args.bot) }]),
        Game::Mob4(args) => return super::mob4::play(common, args),
        Game::Flipull(args) => {
            let mut commands = vec![Command::SetHints(args.hints)];
            if let Some((stages, warning)) = args.rom.as_deref().map(rom::load).transpose()? {
                commands.push(Command::SetStages(stages));
                commands.extend(warning.map(Command::Notify));
            }
            let first = args.stage - 1;
            let course = if args.advance { Course::Advance { first } } else { Course::Normal { first } };
            commands.push(Command::PlayFlipull { course, player: player(args.bot) });
            (&args.window, commands)
        }
    };
    let engine = start_engine(common, window)?;
    open_window(&engine, window, Tab::Play, || {
        commands.into_iter().for_each(|command| engine.send(command));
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
