//! What pictures come from, and the arguments with which ffmpeg opens it.
//!
//! A user's name for a file or device is always one argument, and never an option, a protocol or a pattern.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::config::Device;
use crate::fs::FileError;

pub const VIDEO_EXTENSIONS: [&str; 16] =
    ["mp4", "mkv", "mov", "ts", "flv", "avi", "webm", "m4v", "m2ts", "mts", "mpg", "mpeg", "wmv", "ogv", "nut", "y4m"];
const PICTURE_EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "ppm"];
/// The containers that a file may be. Playlists, which name other files and addresses, and text are not among them.
const FORMATS: &str = "mov,matroska,mpegts,mpeg,flv,avi,asf,ogg,nut,ivf,dv,mxf,gif,h264,hevc,m4v,mpegvideo,mjpeg,\
    yuv4mpegpipe,image2pipe,jpeg_pipe,bmp_pipe,webp_pipe,tiff_pipe,ppm_pipe";

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// By its name.
pub fn is_video(path: &Path) -> bool {
    has_extension(path, &VIDEO_EXTENSIONS)
}

/// ffmpeg's ways to a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    V4l2,
    DirectShow,
    AvFoundation,
}

impl Driver {
    pub const NATIVE: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::DirectShow,
        (_, true) => Self::AvFoundation,
        _ => Self::V4l2,
    };

    /// Tried in turn until one gives a picture. An HDMI stick has 60 frames a second only if asked for them, and
    /// an analogue card is best left in its own mode.
    pub(super) fn modes(self) -> &'static [&'static str] {
        match self {
            Self::V4l2 => &["-f v4l2 -input_format mjpeg -video_size 1280x720 -framerate 60", "-f v4l2"],
            Self::DirectShow => {
                &["-f dshow -rtbufsize 128M -video_size 1280x720 -framerate 60", "-f dshow -rtbufsize 128M"]
            }
            Self::AvFoundation => &[
                "-f avfoundation -pixel_format uyvy422 -video_size 1280x720 -framerate 60",
                "-f avfoundation -pixel_format uyvy422 -framerate 60",
                "-f avfoundation -pixel_format uyvy422 -framerate 30",
                "-f avfoundation -pixel_format uyvy422 -framerate 30000/1001",
                "-f avfoundation -pixel_format uyvy422 -framerate 25",
            ],
        }
    }
}

impl Device {
    /// An error says why ffmpeg cannot be given this device.
    pub(super) fn arguments(&self, driver: Driver, mode: &str) -> Result<Vec<OsString>, &'static str> {
        let address = match driver {
            Driver::V4l2 if self.id.starts_with('/') => self.id.clone(),
            Driver::V4l2 => return Err("a device is a path such as /dev/video0"),
            // Both drivers take what follows a colon for a sound device.
            _ if self.id.contains(':') => return Err("ffmpeg cannot open a device by a name with a colon in it"),
            Driver::DirectShow => format!("video={}", self.id),
            Driver::AvFoundation if self.id.starts_with('-') => return Err("a device's name cannot begin with a dash"),
            Driver::AvFoundation => format!("{}:none", self.id),
        };
        let words = "-fflags nobuffer -probesize 32 -threads 1".split(' ').chain(mode.split(' '));
        Ok(words.chain(["-i", &address]).map(OsString::from).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Device(Device),
    File(PathBuf),
}

impl Input {
    /// A file if there is one at `path`, and else a device. That may be unplugged for now.
    pub fn named(path: &Path) -> Result<Self, FileError> {
        let is_device = match (Driver::NATIVE, std::fs::metadata(path)) {
            (_, Ok(metadata)) => !metadata.is_file() && !metadata.is_dir(),
            (Driver::V4l2, _) => path.starts_with("/dev"),
            _ => !is_video(path) && !has_extension(path, &PICTURE_EXTENSIONS),
        };
        if !is_device {
            return check_file(path).map(|()| Self::File(path.to_owned()));
        }
        let name = path.to_string_lossy().into_owned();
        let device = Device { id: name.clone(), name };
        device.arguments(Driver::NATIVE, "").map_err(|why| FileError::new(path, why))?;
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

pub(super) fn file_arguments(path: &Path) -> Vec<OsString> {
    let mut words = vec!["-protocol_whitelist", "file", "-format_whitelist", FORMATS];
    if has_extension(path, &PICTURE_EXTENSIONS) {
        // Left to itself, ffmpeg takes a `%d` in a picture's name for a series of files.
        words.extend(["-f", "image2pipe"]);
    }
    let mut address = OsString::from("file:");
    address.push(path);
    words.into_iter().chain(["-i"]).map(OsString::from).chain([address]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(driver: Driver, id: &str) -> Option<OsString> {
        Device { id: id.to_owned(), name: String::new() }.arguments(driver, driver.modes()[0]).ok()?.pop()
    }

    #[test]
    fn a_devices_name_is_one_argument_and_names_nothing_else() {
        assert_eq!(address(Driver::V4l2, "/dev/video0"), Some("/dev/video0".into()));
        assert_eq!(address(Driver::DirectShow, "USB Video -y"), Some("video=USB Video -y".into()));
        assert_eq!(address(Driver::AvFoundation, "Cam Link 4K"), Some("Cam Link 4K:none".into()));
        assert_eq!(address(Driver::V4l2, "-version"), None);
        assert_eq!(address(Driver::DirectShow, "card:audio=Microphone"), None);
    }
}
