//! The commands that start the engine: all but `live --headless` open the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result};

use super::args::{Common, LiveArgs, PlayCommand, WatchArgs, WindowArgs};
use super::{Loader, event, log};
use crate::app::{self, Display, Handover, Inbox};
use crate::config::outputs::{MAIN, OutputChange};
use crate::config::token::Token;
use crate::engine::{CaptureCommand, Command, Engine, EventOrder, Overrides};
use crate::fs::{FileError, Folders};
use crate::game::flipull::Course;
use crate::jobs;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, Theme};
use crate::source::capture::{Detail, Ffmpeg, Input, Scan};
use crate::source::replay_link::ReplayLink;
use crate::source::{Player, rom};
use crate::ui::Page;

/// How the program was started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Launch {
    Terminal,
    Desktop,
}

pub(super) fn folders(common: &Common) -> Result<Folders> {
    Folders::new(common.data_dir.as_deref()).context("there is no home folder; choose a folder with --data-dir")
}

pub(super) fn start_engine(common: &Common, window: &WindowArgs) -> Result<Engine> {
    let (folders, WindowArgs { name, layout, theme, key_colour, .. }) = (folders(common)?, window.clone());
    if let Some(name) = &layout {
        Layout::load(name, Some(&folders))?;
    }
    if let Some(name) = &theme {
        Theme::load(name, Some(&folders))?;
    }
    Ok(Engine::start(folders, Overrides { name, region: common.region, layout, theme, key_colour })?)
}

/// Opens the window on `page`, once `begin` has given the engine something to do.
pub(super) fn open_window(
    engine: &Engine,
    args: &WindowArgs,
    page: Page,
    begin: impl FnOnce() -> Result<()>,
) -> Result<()> {
    log::keep_in(engine.folders());
    show(engine, args, page, Inbox::new(engine.folders(), Vec::new()), begin)
}

fn show(
    engine: &Engine,
    args: &WindowArgs,
    page: Page,
    inbox: Inbox,
    begin: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let display = Display::connect()?;
    let is_first_run = !engine.folders().settings.exists();
    if is_first_run && args.layout.is_none() && !args.clean && !args.hide_controls {
        engine.send(Command::change_output(MAIN, OutputChange::Layout("streamer".to_owned())));
    }
    // With an output window or with hidden controls, what the command line opens is meant to go on air.
    engine.send(Command::SetPrivate(!args.clean && !args.hide_controls));
    begin()?;
    // With no controls to start the port from, whoever has a token expects the commands to work.
    if args.clean && engine.status().listening.is_none() && Token::Command.read(engine.folders()).is_some() {
        crate::server::listen_on_default(engine);
    }
    let &WindowArgs { size, hide_controls, clean: is_clean, controls, .. } = args;
    let options = app::Options { size, hide_controls, is_clean, has_controls: controls || !is_clean, page };
    let shown = display.run(engine, options, inbox);
    engine.close()?;
    shown
}

/// The path as another process can open it.
fn absolute(path: PathBuf) -> Result<PathBuf, FileError> {
    if ReplayLink::of(&path).is_some() {
        return Ok(path);
    }
    path.metadata().and_then(|_| std::path::absolute(&path)).map_err(|error| FileError::new(&path, error))
}

pub fn home(common: &Common, window: &WindowArgs, files: Vec<PathBuf>, from: Launch) -> Result<()> {
    let files: Vec<PathBuf> = files.into_iter().map(absolute).collect::<Result<_, _>>()?;
    // From a terminal, a second copy with no files is meant.
    let prefers_running_window = from == Launch::Desktop || !files.is_empty();
    let folders = folders(common)?;
    let mut inbox = Inbox::new(&folders, files);
    if prefers_running_window && inbox.hand_over() == Handover::Taken {
        return Ok(());
    }
    log::keep_in(&folders);
    let engine = start_engine(common, window)?;
    let page = reopen_event(&engine, Page::first_of(engine.settings().window.workspace));
    show(&engine, window, page, inbox, || {
        crate::server::listen_on_default(&engine);
        engine.send(Command::Demo);
        engine.send(Command::Capture(CaptureCommand::Resume));
        Ok(())
    })
}

pub fn watch(common: &Common, args: &WatchArgs) -> Result<()> {
    let engine = start_engine(common, &args.window)?;
    let (mut loader, mut files) = (Loader::new(common, &args.rom), Vec::new());
    loader.region = engine.status().settings.region;
    for path in &args.files {
        let loaded = loader.load(path)?;
        if let Some(warning) = loaded.warning {
            engine.send(Command::Notify(warning));
        }
        files.push(loaded.games);
    }
    open_window(&engine, &args.window, Page::Review, || {
        engine.send(Command::Watch(files));
        Ok(())
    })
}

pub fn play(common: &Common, game: &PlayCommand) -> Result<()> {
    let player = |is_bot| if is_bot { Player::Bot } else { Player::Keyboard };
    let (window, commands) = match game {
        PlayCommand::Tetris(args) => {
            (&args.window, vec![Command::Play { rules: args.rules(), player: player(args.bot) }])
        }
        PlayCommand::Mob4(args) => return super::mob4::play(common, args),
        PlayCommand::Flipull(args) => {
            let mut commands = vec![Command::SetHints(args.hints)];
            if let Some((stages, warning)) = args.rom.as_deref().map(rom::load).transpose()? {
                commands.push(Command::SetStages(stages));
                commands.extend(warning.map(Command::Notify));
            }
            let first = args.stage - 1;
            let course = match args.seed {
                Some(seed) => Course::Seeded { first, seed, wild: args.wild },
                None if args.advance => Course::Advance { first },
                None => Course::Normal { first },
            };
            commands.push(Command::PlayFlipull { course, player: player(args.bot) });
            (&args.window, commands)
        }
    };
    let engine = start_engine(common, window)?;
    open_window(&engine, window, Page::Play, || {
        commands.into_iter().for_each(|command| engine.send(command));
        Ok(())
    })
}

pub fn live(common: &Common, args: &LiveArgs) -> Result<()> {
    serve(common, args, None, false)
}

pub fn event(common: &Common, args: &LiveArgs, path: PathBuf, takes_orders: bool) -> Result<()> {
    serve(common, args, Some(path), takes_orders)
}

pub fn demo_event(common: &Common, window: &WindowArgs) -> Result<()> {
    let engine = start_engine(common, window)?;
    open_window(&engine, window, Page::Events, || Ok(engine.execute(EventOrder::Demo { pace: 1 })?))
}

/// Opens the event that was left open, and gives the page to start on: its own, or else `usual`.
fn reopen_event(engine: &Engine, usual: Page) -> Page {
    if let Err(reason) = engine.reopen_event() {
        engine.send(Command::Notify(reason.to_string()));
    }
    if engine.status().event.is_some() { Page::Events } else { usual }
}

/// Refuses what can never give a picture. A device that is only unplugged is waited for.
fn capture_input(name: &Path) -> Result<Input> {
    let input = Input::named(name)?;
    match &input {
        Input::File(path) => _ = Scan::open(path, Detail::EveryFrame)?.next().transpose()?,
        Input::Device(_) => _ = Ffmpeg::find()?,
    }
    Ok(input)
}

/// The event opens before the port does, so that no stranger ever gets in.
fn serve(common: &Common, args: &LiveArgs, event: Option<PathBuf>, takes_orders: bool) -> Result<()> {
    let input = args.capture.as_deref().map(capture_input).transpose()?;
    let feeds_stations = event.is_some() && input.is_some();
    let engine = start_engine(common, &args.window)?;
    let page = match event {
        Some(path) => engine.execute(EventOrder::Open(path)).map(|()| Page::Events)?,
        None => reopen_event(&engine, Page::Stream),
    };
    let listen = || {
        crate::server::listen(&engine, args.listen)?;
        if let Some(url) = &args.follow {
            engine.send(Command::Follow(Some(url.clone())));
        }
        engine.send(Command::Capture(CaptureCommand::FeedStations(feeds_stations)));
        if let Some(input) = input {
            engine.send(Command::Capture(CaptureCommand::Try(input)));
        } else if !args.headless {
            engine.send(Command::Capture(CaptureCommand::Resume));
        }
        Ok(())
    };
    if !args.headless {
        return open_window(&engine, &args.window, page, listen);
    }
    // None is the signal to stop.
    let (stop, orders) = mpsc::sync_channel(1);
    let sender = stop.clone();
    ctrlc::set_handler(move || stop.send(None).unwrap_or_default())?;
    listen()?;
    if takes_orders {
        // Input that cannot be read counts as the end of the orders.
        let read = move || drop(event::read_orders(|order| sender.send(Some(order)).is_ok()));
        jobs::spawn("orders", read)?;
    }
    let answered = orders.iter().map_while(|order| order).try_for_each(|order| event::answer(&engine, order));
    engine.close()?;
    Ok(answered?)
}
