//! The NES console, movies, and Flipull's RNG on a cartridge.

mod flipull;
mod hardware;
mod movie_files;
pub mod programs;
mod screens;

use std::io::Write;
use std::path::{Path, PathBuf};

use data_encoding::{BASE64, HEXUPPER};
use stackcast::format::ines;
use stackcast::format::movie::rom_checksum;
use stackcast::nes::{Input, Pad};
use tempfile::TempDir;

use crate::support::{Ran, stackcast};
use programs::{Feature, program};

/// What cannot be part of the project, and is not in CI either.
fn path_from(variable: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).map(PathBuf::from);
    if path.is_none() {
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        let _ = writeln!(std::io::stderr(), "skipped {test}: {variable} is not set");
    }
    path
}

/// A cartridge that behaves much as Flipull does.
pub fn flipull_like() -> Vec<u8> {
    program(7, 3, &[Feature::OamDma, Feature::Pads, Feature::Banks, Feature::VideoMemory, Feature::Blanking])
}

pub fn random_rows(count: usize) -> Vec<Input> {
    let mut random = fastrand::Rng::with_seed(1989);
    (0..count).map(|_| [(); 2].map(|()| Pad(random.u8(..) & random.u8(..))).into()).collect()
}

fn checksum(rom: &[u8]) -> String {
    rom_checksum(&ines::decode(rom).unwrap())
}

fn letters(pad: Pad, buttons: impl IntoIterator<Item = (Pad, char)>) -> String {
    buttons.into_iter().map(|(button, letter)| if pad.any(button) { letter } else { '.' }).collect()
}

/// `keys` are more lines of the header.
pub fn fm2(rom: &[u8], keys: &str, rows: &[Input]) -> String {
    let checksum = BASE64.encode(&HEXUPPER.decode(checksum(rom).as_bytes()).unwrap());
    let guid = "guid 8C5D6721-672B-5CF8-1AAD-FABAA154C4E8";
    let mut text =
        format!("version 3\nemuVersion 20605\nromFilename game\nromChecksum base64:{checksum}\n{guid}\n{keys}");
    text += "port0 1\nport1 1\nport2 0\n";
    for row in rows {
        let [one, two] = row.pads.map(|pad| letters(pad, (0..8).map(|bit| Pad(1 << bit)).zip("RLDUTSBA".chars())));
        text += &format!("|{}|{one}|{two}||\n", u8::from(row.reset) + 2 * u8::from(row.power));
    }
    text
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let (mut entry, config) = archive.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

/// With one pad, and Reset listed before Power.
fn input_log(rows: &[Input]) -> String {
    let buttons = [Pad::UP, Pad::DOWN, Pad::LEFT, Pad::RIGHT, Pad::START, Pad::SELECT, Pad::B, Pad::A];
    let mut log =
        "[Input]\r\nLogKey:#Reset|Power|#P1 Up|P1 Down|P1 Left|P1 Right|P1 Start|P1 Select|P1 B|P1 A|\r\n".to_owned();
    for row in rows {
        let (reset, power) = (if row.reset { 'r' } else { '.' }, if row.power { 'P' } else { '.' });
        log += &format!("|{reset}{power}|{}|\r\n", letters(row.pads[0], buttons.into_iter().zip("UDLRSsBA".chars())));
    }
    log + "[/Input]\r\n"
}

/// `keys` are more lines of the header, and `settings` the core's.
pub fn bk2(rom: &[u8], keys: &str, settings: &str, rows: &[Input]) -> Vec<u8> {
    let header = format!("{keys}Platform NES\r\nGameName game\r\nSHA1 {}\r\nCore NesHawk\r\n", checksum(rom));
    let settings = format!("{{\"o\":{{{settings}}}}}");
    zip(&[
        ("Header.txt", header.as_bytes()),
        ("SyncSettings.json", settings.as_bytes()),
        ("Input Log.txt", input_log(rows).as_bytes()),
    ])
}

/// A user's folder, in which commands run. The data folder is inside it.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    pub fn copy(&self, from: &Path, name: &str) {
        self.write(name, std::fs::read(from).unwrap());
    }

    pub fn run(&self, words: &str) -> Ran {
        let mut command = stackcast();
        command.current_dir(&self.0).env("STACKCAST_DATA_DIR", self.path("data"));
        command.args(words.split_whitespace()).output().unwrap().into()
    }

    #[track_caller]
    pub fn output(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.status, Some(0), "{words}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn assert_fails(&self, words: &str, cause: &str) {
        let ran = self.run(words);
        assert!(ran.status == Some(1) && ran.err.contains(cause), "{words} should say {cause}: {}", ran.err);
    }
}
