//! The members of a zip archive, read within a limit.

use std::io::{Read, Write};

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use super::MovieError;
use crate::format::MAX_FILE_BYTES;

pub const MAGIC: &[u8] = b"PK";

fn damaged(cause: impl ToString) -> MovieError {
    MovieError::Archive(cause.to_string())
}

/// The member with this name. An archive that was packed again may have it in a folder, and then the outermost counts.
pub fn member(bytes: &[u8], name: &'static str) -> Result<Option<Vec<u8>>, MovieError> {
    let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
    let (mut entries, mut found) = (archive.entries(), Vec::new());
    while let Some(entry) = entries.next_entry().map_err(damaged)? {
        if entry.file_path().as_ref().rsplit(|byte| b"/\\".contains(byte)).next() == Some(name.as_bytes()) {
            found.push(entry);
        }
    }
    let Some(entry) = found.iter().min_by_key(|entry| entry.file_path().as_ref().len()) else { return Ok(None) };
    if entry.uncompressed_size_hint() > MAX_FILE_BYTES as u64 {
        return Err(MovieError::TooLarge(name));
    }
    let stored = archive.get_entry(entry.wayfinder()).map_err(damaged)?;
    let reader: Box<dyn Read> = match entry.compression_method() {
        CompressionMethod::STORE => Box::new(stored.data()),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(stored.data())),
        _ => return Err(damaged(format!("\"{name}\" is packed by a method other than deflate"))),
    };
    let mut unpacked = Vec::new();
    stored.verifying_reader(reader).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut unpacked).map_err(damaged)?;
    if unpacked.len() > MAX_FILE_BYTES { Err(MovieError::TooLarge(name)) } else { Ok(Some(unpacked)) }
}

pub fn pack<'a>(members: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, MovieError> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in members {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().map_err(damaged)?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::default()));
        writer.write_all(bytes).map_err(damaged)?;
        let (encoder, descriptor) = writer.finish().map_err(damaged)?;
        encoder.finish().map_err(damaged)?;
        entry.finish(descriptor).map_err(damaged)?;
    }
    archive.finish().map_err(damaged)
}
