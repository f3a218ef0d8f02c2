//! The command line. Results go to stdout, and progress and messages to stderr.

mod args;
mod bridge;
mod cartridge;
mod doctor;
mod event;
mod flipull;
mod launch;
mod loader;
mod log;
mod maxout;
mod mob4;
mod records;
mod render;
mod review;
mod run_report;
mod scan;
mod selfplay;
mod stats;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use rfd::MessageLevel;

use crate::config::token::Token;
use crate::format::{self, replay, trace};
use crate::fs::{Destination, FileError};
use crate::source::demo;
use args::{Args, CliCommand};
use launch::Launch;
use loader::Loader;

/// Runs Stackcast as if from a shell; `args` begins with the program's name.
///
/// The status is 0 for success, 1 for bad input or a failure, and 2 for wrong usage.
///
/// ```
/// let args = "stackcast maxout --score 991000 --lines 220 --cleared 4 --level 28";
/// assert_eq!(stackcast::run(args.split(' ')), std::process::ExitCode::SUCCESS); // Prints 28+1.03
/// ```
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let args = match Args::read(args) {
        Ok(args) => args,
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    log::start();
    match dispatch(args, Launch::Terminal) {
        Ok(status) => status,
        // Whoever reads the output has all they want, as with `| head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            print_message("error", format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// As [`run`], for a program with no terminal, such as one started by a double click.
///
/// A failure is shown in a message box and written to the log file. If a window is open already, that comes to the front.
pub fn run_app(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let args = match Args::read(args) {
        Ok(args) => args,
        Err(usage) if usage.use_stderr() => return show_message(MessageLevel::Error, &usage.to_string(), 2),
        Err(help) => return show_message(MessageLevel::Info, &help.to_string(), 0),
    };
    log::start();
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::write_to_file(&panic.to_string());
        usual_hook(panic);
    }));
    let log = launch::folders(&args.common).ok().map(|folders| folders.log());
    let cause = match crate::jobs::catch_panic(|| dispatch(args, Launch::Desktop)) {
        Some(Ok(status)) => return status,
        Some(Err(error)) => format!("{error:#}"),
        None => "an internal error has occurred".to_owned(),
    };
    log::write_to_file(&cause);
    let mut message = format!("Error: {cause}.");
    if let Some(log) = log.filter(|log| log.exists()) {
        message += &format!("\n\nThe log is in {}", log.display());
    }
    show_message(MessageLevel::Error, &message, 1)
}

fn show_message(level: MessageLevel, message: &str, status: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "{message}");
    rfd::MessageDialog::new().set_level(level).set_title("Stackcast").set_description(message).show();
    ExitCode::from(status)
}

fn dispatch(Args { action, files, common, window }: Args, from: Launch) -> Result<ExitCode> {
    let region = common.region.unwrap_or_default();
    match action {
        None => launch::home(&common, &window, files, from)?,
        Some(CliCommand::Watch(args)) => launch::watch(&common, &args)?,
        Some(CliCommand::Live(args)) => launch::live(&common, &args)?,
        Some(CliCommand::Play(game)) => launch::play(&common, &game)?,
        Some(CliCommand::Stats { files, json, rom }) => return stats::print(&files, &Loader::new(&common, &rom), json),
        Some(CliCommand::Review(args)) => return review::run(&args, &common),
        Some(CliCommand::Selfplay(args)) => selfplay::play(&args, region)?,
        Some(CliCommand::Train(args)) => selfplay::train(&args)?,
        Some(CliCommand::Export { files, out, rom }) => stats::export(&files, &common, &rom, &out)?,
        Some(CliCommand::Maxout(args)) => writeln!(io::stdout(), "{}", maxout::calculate(&args)?)?,
        Some(CliCommand::Render(args)) => render::run(&args, &common)?,
        Some(CliCommand::Doctor { listen }) => return doctor::report(&common, listen),
        Some(CliCommand::Token { renew, view }) => {
            print_token(&common, if view { Token::View } else { Token::Command }, renew)?
        }
        Some(CliCommand::Completions { shell }) => print_completions(shell)?,
        Some(CliCommand::Scan(args)) => scan::run(&args, common.region)?,
        Some(CliCommand::Simulate { trace }) => simulate(&trace)?,
        Some(CliCommand::Flipull(tool)) => flipull::run(&tool, &common)?,
        Some(CliCommand::Cartridge(args)) => cartridge::run(&args, &common)?,
        Some(CliCommand::Records(tool)) => return records::run(&tool, &common),
        Some(CliCommand::Event(tool)) => event::run(&tool, &common)?,
        Some(CliCommand::Bridge(args)) => bridge::run(&args, &common)?,
        Some(CliCommand::Mob4(tool)) => mob4::run(&tool)?,
        Some(CliCommand::Demo { out, mob4 }) => write_demo(&out, mob4)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Unlike `eprintln!`, this does not panic when stderr is closed.
fn print_message(kind: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}

fn warn_of(warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    for warning in warnings {
        print_message("warning", warning);
    }
}

fn print_token(common: &args::Common, token: Token, renews: bool) -> Result<()> {
    let folders = launch::folders(common)?;
    let token = if renews { token.renew(&folders) } else { token.read_or_make(&folders) }?;
    Ok(writeln!(io::stdout(), "{token}")?)
}

fn print_completions(shell: clap_complete::Shell) -> io::Result<()> {
    // Into memory first, since the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut <Args as clap::CommandFactory>::command(), "stackcast", &mut script);
    io::stdout().write_all(&script)
}

fn simulate(path: &Path) -> Result<()> {
    let (bytes, named) = (crate::fs::read(path)?, |error| FileError::new(path, error));
    let json = if format::mob4::trace::Trace::is_meant(&bytes) {
        serde_json::to_string(&format::mob4::trace::Trace::decode(&bytes).map_err(named)?.simulate())?
    } else {
        serde_json::to_string(&trace::Trace::decode(&bytes).map_err(named)?.simulate())?
    };
    Ok(writeln!(io::stdout(), "{json}")?)
}

fn write_demo(path: &Path, is_mob4: bool) -> Result<()> {
    ensure!(!path.exists(), FileError::new(path, "this file exists; choose another name"));
    let bytes = if is_mob4 { replay::encode_mob4(&demo::heaven()) } else { replay::encode(&demo::recording()) };
    Ok(Destination::new(path, &[])?.write(&bytes)?)
}
