//! `stackcast bridge`: the script for FCEUX, Mesen 2 and BizHawk.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;

use super::args::{Common, address};
use super::launch::folders;
use super::print_message;
use crate::format::bridge_script::Script;
use crate::format::emulator::Emulator;
use crate::source::{DEFAULT_ADDRESS, bridge_file};

/// Where a script sends to.
#[derive(Debug, clap::Args)]
pub struct TargetArgs {
    /// Where Stackcast listens
    #[arg(long, value_name = "ADDR", value_parser = address, default_value_t = DEFAULT_ADDRESS)]
    pub to: SocketAddr,
    /// The station's secret, at an event
    #[arg(long, default_value = "")]
    pub secret: String,
}

#[derive(Debug, clap::Args)]
pub struct BridgeArgs {
    /// A file or a folder, or - for stdout; with none, the data folder
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Write the script that traces Flipull's RNG while a movie plays, for `flipull rng --trace`
    #[arg(long, conflicts_with_all = ["to", "secret"])]
    trace: bool,
    #[command(flatten)]
    target: TargetArgs,
}

pub fn run(BridgeArgs { out, trace, target: TargetArgs { to, secret } }: &BridgeArgs, common: &Common) -> Result<()> {
    let script = if *trace { Script::Trace } else { Script::Emulator };
    let path = match out {
        Some(path) if path.as_os_str() == "-" => None,
        Some(folder) if folder.is_dir() => Some(folder.join(script.file_name())),
        Some(file) => Some(file.clone()),
        None => Some(folders(common)?.data.join(script.file_name())),
    };
    match path {
        Some(path) => {
            bridge_file::write(script, &path, *to, secret)?;
            writeln!(io::stdout(), "{}", std::path::absolute(path)?.display())?;
        }
        None => io::stdout().write_all(script.text(*to, secret).as_bytes())?,
    }
    if *trace {
        print_message(
            "next",
            "load it in FCEUX or BizHawk and play the movie from its start; it writes MOVIE.trace.csv",
        );
    } else {
        Emulator::ALL.into_iter().for_each(|emulator| print_message(emulator.name(), emulator.instructions(*to)));
    }
    Ok(())
}
