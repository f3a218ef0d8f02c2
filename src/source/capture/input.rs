//! What pictures come from, and the arguments with which ffmpeg opens it.
//!
//! A user's name for a file or device is always one argument, and never an option, a protocol or a pattern.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::driver::Driver;
use crate::config::Device;
use crate::fs::FileError;

pub const VIDEO_EXTENSIONS: [&str; 16] =
    ["mp4", "mkv", "mov", "ts", "flv", "avi", "webm", "m4v", "m2ts", "mts", "mpg", "mpeg", "wmv", "ogv", "nut", "y4m"];
const PICTURE_EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "ppm"];
/// The containers that a file may be. Playlists, which name other files and addresses, and text are not among them.
pub(super) const FORMATS: &str = "mov,matroska,mpegts,mpeg,flv,avi,asf,ogg,nut,ivf,dv,mxf,gif,h264,hevc,m4v,mpegvideo,mjpeg,\
    yuv4mpegpipe,image2pipe,jpeg_pipe,bmp_pipe,webp_pipe,tiff_pipe,ppm_pipe";
/// Those with an index and unbroken timestamps, in which a seek can be trusted.
pub(super) const SEEKABLE_FORMATS: &str = "mov,matroska,flv";

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// By its name.
pub fn is_video(path: &Path) -> bool {
    has_extension(path, &VIDEO_EXTENSIONS)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Device(Device),
    File(PathBuf),
}

impl Input {
    /// A file if there is one at `path`, and else a device. That may be unplugged for now.
    pub fn named(path: &Path) -> Result<Self, FileError> {
        let is_device = match (Driver::current(), std::fs::metadata(path)) {
            (_, Ok(metadata)) => !metadata.is_file() && !metadata.is_dir(),
            (Driver::V4l2, _) => path.starts_with("/dev"),
            _ => !is_video(path) && !has_extension(path, &PICTURE_EXTENSIONS),
        };
        if !is_device {
            return check_file(path).map(|()| Self::File(path.to_owned()));
        }
        let name = path.to_string_lossy().into_owned();
        let device = Device { id: name.clone(), name };
        Driver::current().address(&device).map_err(|why| FileError::new(path, why))?;
        Ok(Self::Device(device))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Device(device) => device.name.clone(),
            Self::File(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
        }
    }
}

pub(super) fn check_file(path: &Path) -> Result<(), FileError> {
    match std::fs::metadata(path).map_err(|error| FileError::new(path, error))? {
        it if it.is_dir() => Err(FileError::new(path, "this is a folder; choose a file in it")),
        it if !it.is_file() => Err(FileError::new(path, "this is not a file; `live --capture` follows a device")),
        it if it.len() == 0 => Err(FileError::new(path, "the file is empty")),
        _ => Ok(()),
    }
}

/// `formats` are the containers that the file may be.
pub(super) fn file_arguments(path: &Path, formats: &str) -> Vec<OsString> {
    let mut words = vec!["-protocol_whitelist", "file", "-format_whitelist", formats];
    if has_extension(path, &PICTURE_EXTENSIONS) {
        // Left to itself, ffmpeg takes a `%d` in a picture's name for a series of files.
        words.extend(["-f", "image2pipe"]);
    }
    let mut address = OsString::from("file:");
    address.push(path);
    words.into_iter().chain(["-i"]).map(OsString::from).chain([address]).collect()
}
