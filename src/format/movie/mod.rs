//! Input movies: FCEUX's `.fm2`, and BizHawk's `.bk2` and `.tasproj`. `docs/movies.md` says what is read.

mod archive;
mod bk2;
mod fm2;

use std::fmt;

use data_encoding::HEXUPPER;
use md5::Md5;
use sha1::{Digest, Sha1};

use super::MAX_FILE_BYTES;
use crate::nes::{Cartridge, Input, Movie};

pub const EXTENSIONS: [&str; 3] = ["fm2", "bk2", "tasproj"];
/// Nine hours.
pub const MAX_ROWS: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MovieError {
    #[error("this is not a movie; Stackcast reads FCEUX's .fm2 and BizHawk's .bk2 and .tasproj")]
    Foreign,
    #[error("the movie starts from {0}, and Stackcast can play a movie only from power-on")]
    NotFromPowerOn(&'static str),
    #[error("the movie uses {0}, which Stackcast's console does not have")]
    Unsupported(String),
    #[error("the archive is damaged or truncated: {0}")]
    Archive(String),
    #[error("the archive has no \"{0}\", so it is not a BizHawk movie")]
    Missing(&'static str),
    #[error("\"{0}\" in the archive is too large: the limit is {limit} MiB", limit = MAX_FILE_BYTES >> 20)]
    TooLarge(&'static str),
    #[error("the movie is too long: the limit is {MAX_ROWS} rows")]
    TooLong,
    #[error("the movie has no rows of input")]
    Empty,
    #[error("row {0} of the input is damaged or cut short")]
    Row(usize),
    #[error("the movie's \"{0}\" cannot be read")]
    Setting(&'static str),
}

/// The ROM that a movie was recorded with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WantedRom {
    pub name: String,
    /// MD5 or SHA-1, of the whole file or of what follows its header. Emulators differ, and mislabel them.
    pub checksums: Vec<Vec<u8>>,
}

impl WantedRom {
    pub fn matches(&self, file: &[u8], cartridge: &Cartridge) -> bool {
        let is_wanted = |digest: &[u8]| self.checksums.iter().any(|checksum| checksum == digest);
        [&contents(cartridge)[..], file]
            .iter()
            .any(|bytes| is_wanted(&Md5::digest(bytes)) || is_wanted(&Sha1::digest(bytes)))
    }
}

impl fmt::Display for WantedRom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.name.is_empty() {
            f.write_str("one with no name")?
        } else {
            write!(f, "\"{}\"", self.name)?
        }
        match self.checksums.first() {
            Some(checksum) if checksum.len() == Md5::output_size() => write!(f, " (MD5 {})", HEXUPPER.encode(checksum)),
            Some(checksum) => write!(f, " (SHA-1 {})", HEXUPPER.encode(checksum)),
            None => Ok(()),
        }
    }
}

fn contents(cartridge: &Cartridge) -> Vec<u8> {
    [&cartridge.prg[..], &cartridge.chr].concat()
}

/// The MD5 of a ROM without its header, in hexadecimal.
pub fn rom_checksum(cartridge: &Cartridge) -> String {
    HEXUPPER.encode(&Md5::digest(contents(cartridge)))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MovieFile {
    pub movie: Movie,
    pub rom: WantedRom,
    pub author: String,
    /// Why it may not sync.
    pub doubt: Option<&'static str>,
    frame: Frame,
}

/// All of a file but its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Frame {
    Fm2(fm2::Header),
    Bk2(bk2::Members),
}

impl MovieFile {
    /// Of the files that [`Self::encode`] gives.
    pub fn extension(&self) -> &'static str {
        match self.frame {
            Frame::Fm2(_) => "fm2",
            Frame::Bk2(_) => "bk2",
        }
    }

    /// The same movie with other rows.
    pub fn encode(&self, rows: &[Input]) -> Result<Vec<u8>, MovieError> {
        match &self.frame {
            Frame::Fm2(header) => Ok(fm2::encode(header, self.movie.setup.controllers, rows)),
            Frame::Bk2(members) => bk2::encode(members, rows),
        }
    }
}

/// Goes by the content, and not the name.
pub fn decode(bytes: &[u8]) -> Result<MovieFile, MovieError> {
    if bytes.starts_with(archive::MAGIC) { bk2::decode(bytes) } else { fm2::decode(bytes) }
}

/// The value of a header's line `key value`.
fn value<'a>(header: &'a str, key: &str) -> Option<&'a str> {
    let pairs = header.lines().map(|line| line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), "")));
    pairs.filter(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value.trim()).next()
}

fn is_on(header: &str, key: &str) -> bool {
    value(header, key).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
}

/// `header` without the lines that have one of `keys`.
fn without_keys(header: &str, keys: &[&str]) -> String {
    header.split_inclusive('\n').filter(|line| keys.iter().all(|key| value(line, key).is_none())).collect()
}

fn collect_rows(rows: impl Iterator<Item = Option<Input>>) -> Result<Vec<Input>, MovieError> {
    let checked = |(index, row): (usize, Option<Input>)| match row {
        _ if index == MAX_ROWS => Err(MovieError::TooLong),
        row => row.ok_or(MovieError::Row(index)),
    };
    let rows: Vec<Input> = rows.enumerate().map(checked).collect::<Result<_, _>>()?;
    if rows.is_empty() { Err(MovieError::Empty) } else { Ok(rows) }
}
