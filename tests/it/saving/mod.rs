//! Nothing is lost in silence: a full disk, sync clients, damaged files, exports and dropped networks.

mod damage;
mod exports;
#[cfg(target_os = "linux")]
mod full_disk;
mod reconnecting;
#[cfg(unix)]
mod secrets;
mod sync_clients;
mod unwritable;

use std::ffi::OsStr;
use std::path::Path;

use serde_json::Value;

use crate::support::{Ran, stackcast};

/// Runs the program with `data` as its data folder.
fn run_in(data: &Path, words: &str, paths: &[&dyn AsRef<OsStr>]) -> Ran {
    stackcast().env("STACKCAST_DATA_DIR", data).args(words.split_whitespace()).args(paths).output().unwrap().into()
}

/// The scores of the library's entries.
fn filed_scores(data: &Path) -> Vec<u64> {
    let score = |line: &str| serde_json::from_str::<Value>(line).unwrap()["score"].as_u64().unwrap();
    run_in(data, "records list --json", &[]).out.lines().map(score).collect()
}
