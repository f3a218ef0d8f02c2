//! `stackcast play mob4` and `stackcast mob4`.

pub mod report;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::value_parser;

use super::args::{Common, WindowArgs};
use super::bridge::TargetArgs;
use super::launch::{open_window, start_engine};
use super::print_message;
use crate::engine::{Command, Mob4Choice, Mob4Command, Mob4Player};
use crate::format::bridge_script::Script;
use crate::game::mob4::{Conditions, Difficulty, Mode, Rules, Switches, System};
use crate::library::players::{Change, Closed};
use crate::source::{bridge_file, mob4_bridge};
use crate::timeline::clean_name;
use crate::ui::Page;

#[derive(Debug, clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    window: WindowArgs,
}

/// With none of these, the window's menu asks.
#[derive(Debug, Default, PartialEq, clap::Args)]
struct GameArgs {
    #[arg(long, value_name = "heaven|hell|pandemonium|activation")]
    mode: Option<Mode>,
    #[arg(long, value_name = "drs|srs-x|krs")]
    rotation: Option<System>,
    /// Activation's stage, 1 to 15
    #[arg(long, value_parser = value_parser!(u8).range(1..=i64::from(Rules::STAGES)))]
    stage: Option<u8>,
    /// The player file; it is made if there is none
    #[arg(long, value_name = "NAME", conflicts_with = "bot")]
    player: Option<String>,
    /// Up drops without locking, and Down locks
    #[arg(long)]
    sonic: bool,
    /// Swap the two turn buttons
    #[arg(long)]
    reverse: bool,
    #[arg(long, value_name = "v1.5|wiki")]
    rules: Option<Switches>,
    #[arg(long, value_name = "beginner|novice|standard|expert|life")]
    difficulty: Option<Difficulty>,
    #[arg(long)]
    big_block: bool,
    #[arg(long = "20g")]
    max_gravity: bool,
    /// Play a mode or a stage that is still locked
    #[arg(long)]
    open_all: bool,
    /// Let the bot play
    #[arg(long)]
    bot: bool,
}

pub fn play(common: &Common, PlayArgs { game: args, window }: &PlayArgs) -> Result<()> {
    let engine = start_engine(common, window)?;
    if *args == GameArgs::default() && !window.hide_controls && (!window.clean || window.controls) {
        return open_window(&engine, window, Page::Mob4, || Ok(()));
    }
    let file = args.player.as_deref().map(clean_name).filter(|name| !name.is_empty());
    if let Some(name) = &file {
        engine.send(Command::Mob4(Mob4Command::Change(Change::CreateFile(name.clone()))));
    }
    let status = engine.status();
    let (options, &GameArgs { big_block, max_gravity, .. }) = (&status.mob4.options, args);
    let system = args.rotation.unwrap_or(options.system);
    let (difficulty, switches) = (args.difficulty.unwrap_or_default(), args.rules.unwrap_or(options.switches));
    let order = Mob4Choice {
        rules: Rules {
            mode: args.mode.or(args.stage.map(|_| Mode::Activation)).unwrap_or_default(),
            system,
            sonic: args.sonic || options.sonic[system as usize],
            reverse: args.reverse || options.reverse[system as usize],
            conditions: Conditions { big_block, max_gravity, difficulty, switches },
            stage: args.stage.unwrap_or(1),
            qualified: None,
        },
        entrant: match file {
            Some(name) => Mob4Player::File(name),
            None if args.bot => Mob4Player::Bot,
            None => Mob4Player::Guest(status.settings.name.clone()),
        },
        opens_all: args.open_all || args.bot,
    };
    status.mob4.check(order.file(), &order.rules, order.opens_all).map_err(|closed| match closed {
        Closed::Locked(_) | Closed::Stage(_) => anyhow!("{closed}; --open-all plays it for practice"),
        closed => closed.into(),
    })?;
    open_window(&engine, window, Page::Mob4, || {
        engine.send(Command::Mob4(Mob4Command::Play(order)));
        Ok(())
    })
}

#[derive(Debug, clap::Subcommand)]
pub enum Tool {
    /// Write the script that lets Stackcast follow the real game; with neither path, to stdout
    Bridge {
        /// The game's executable, .love file or folder; the script goes to its save directory
        #[arg(long, value_name = "PATH", conflicts_with = "out")]
        game: Option<PathBuf>,
        #[arg(long, value_name = "Stackcast.lua")]
        out: Option<PathBuf>,
        #[command(flatten)]
        target: TargetArgs,
    },
}

pub fn run(Tool::Bridge { game, out, target: TargetArgs { to, secret } }: &Tool) -> Result<()> {
    match game.as_deref().map(mob4_bridge::place_for).transpose()?.or_else(|| out.clone()) {
        Some(path) => {
            bridge_file::write(Script::Mob4, &path, *to, secret)?;
            writeln!(io::stdout(), "{}", path.display())?;
        }
        None => io::stdout().write_all(Script::Mob4.text(*to, secret).as_bytes())?,
    }
    match game {
        Some(_) => print_message("note", "start the game as usual; delete that file to remove the bridge"),
        None => print_message(
            "note",
            format!(
                "the script belongs at state/{} in the game's LÖVE save directory; --game PATH puts it there",
                Script::Mob4.file_name()
            ),
        ),
    }
    Ok(())
}
