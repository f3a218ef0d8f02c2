//! Finds ffmpeg. It runs as a child process, so a driver that crashes cannot take Stackcast with it.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

/// Names the program, where it is not on the path.
const VARIABLE: &str = "STACKCAST_FFMPEG";
/// The libavcodec of ffmpeg 5.1, which renamed `-vsync`.
const HAS_FPS_MODE: (u32, u32) = (59, 37);
/// A driver that hangs in a listing is given up on.
const PATIENCE: Duration = Duration::from_secs(10);
const MAX_LISTING: u64 = 1 << 20;

const INSTALL: &str = if cfg!(windows) {
    "Run `winget install Gyan.FFmpeg` and start Stackcast again"
} else if cfg!(target_os = "macos") {
    "Run `brew install ffmpeg`"
} else {
    "Run `scripts/install-deps`, or install your system's ffmpeg package"
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("capture and videos need ffmpeg, which {0}. {INSTALL}; or set {VARIABLE} to where it is")]
pub struct NoFfmpeg(String);

#[derive(Clone, Debug)]
pub struct Ffmpeg {
    program: OsString,
    has_fps_mode: bool,
}

impl Ffmpeg {
    /// Looks each time, so that it may be installed while Stackcast runs.
    pub fn find() -> Result<Self, NoFfmpeg> {
        let program = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()).unwrap_or_else(|| "ffmpeg".into());
        let ffmpeg = Self { program, has_fps_mode: true };
        match ffmpeg.command().arg("-version").output() {
            Ok(output) if output.status.success() => {
                let version = libavcodec(&String::from_utf8_lossy(&output.stdout));
                Ok(Self { has_fps_mode: version.is_none_or(|version| version >= HAS_FPS_MODE), ..ffmpeg })
            }
            Ok(output) => Err(NoFfmpeg(format!("does not run ({})", output.status))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(NoFfmpeg("was not found".to_owned())),
            Err(error) => Err(NoFfmpeg(format!("does not run ({error})"))),
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.stdin(Stdio::null()).env("AV_LOG_FORCE_NOCOLOR", "1").env_remove("FFREPORT");
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        }
        command
    }

    /// All that ffmpeg prints. Some lists go to stderr and end in an error status, so the status is not looked at.
    pub(super) fn listing(&self, arguments: &[&str]) -> io::Result<String> {
        let (output, writer) = io::pipe()?;
        let mut child =
            self.command().arg("-hide_banner").args(arguments).stdout(writer.try_clone()?).stderr(writer).spawn()?;
        let (sender, receiver) = mpsc::channel();
        let read = move || {
            let mut bytes = Vec::new();
            let _ = output.take(MAX_LISTING).read_to_end(&mut bytes);
            let _ = sender.send(bytes);
        };
        let reader = crate::jobs::spawn("ffmpeg listing", read);
        let listing = receiver.recv_timeout(PATIENCE);
        let _ = child.kill().and_then(|()| child.wait());
        reader?;
        let listing = listing.map_err(|_| io::Error::other("a driver does not answer"))?;
        Ok(String::from_utf8_lossy(&listing).into_owned())
    }

    /// Without this, ffmpeg drops and invents frames to keep an even rate.
    pub(super) fn every_frame(&self) -> [&'static str; 2] {
        [if self.has_fps_mode { "-fps_mode" } else { "-vsync" }, "passthrough"]
    }
}

/// The program's own version may be a commit's name, but the library's is always numbers.
fn libavcodec(banner: &str) -> Option<(u32, u32)> {
    let mut numbers = banner.lines().find_map(|line| line.strip_prefix("libavcodec"))?.split('.');
    Some((numbers.next()?.trim().parse().ok()?, numbers.next()?.trim().parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ffmpeg_4_is_told_from_5_by_its_library() {
        let old = libavcodec("ffmpeg version 4.4.2\nlibavutil      56. 70.100\nlibavcodec     58.134.100 / 58.134.100");
        let new = libavcodec("ffmpeg version N-1-gabc\nlibavcodec     62.  3.101 / 62.  3.101");
        assert!(old < Some(HAS_FPS_MODE) && old.is_some() && new > Some(HAS_FPS_MODE));
    }
}
