//! The log. It goes to stderr, and while a window is open also to a file in the data folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use parking_lot::Mutex;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::fs::Folders;

/// A larger file becomes `stackcast.old.log`, in place of the one before.
const MAX_BYTES: u64 = 1 << 20;

static PATH: Mutex<Option<PathBuf>> = Mutex::new(None);

pub fn start() {
    let own_messages = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO).with_default(Level::ERROR);
    let terminal = fmt::layer().with_writer(io::stderr).with_target(false).without_time().log_internal_errors(false);
    let file = fmt::layer().with_writer(|| LogFile).with_target(false).log_internal_errors(false);
    let _ = tracing_subscriber::registry().with(terminal).with(file).with(own_messages).try_init();
}

pub fn keep_in(folders: &Folders) {
    *PATH.lock() = Some(folders.log());
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    write_to_file(&format!("Stackcast {version} on {system}"));
}

/// For what stderr gets by another way, or does not need.
pub fn write_to_file(message: &str) {
    let _ = LogFile.write_all(format!("{:.6}  {message}\n", jiff::Timestamp::now()).as_bytes());
}

/// It is opened for each line, so that several copies of Stackcast can share it.
struct LogFile;

impl Write for LogFile {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let Some(path) = PATH.lock().clone() else { return Ok(line.len()) };
        if fs::metadata(&path).is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
            fs::rename(&path, path.with_extension("old.log"))?;
        }
        fs::create_dir_all(path.with_file_name(""))?;
        File::options().create(true).append(true).open(path)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
