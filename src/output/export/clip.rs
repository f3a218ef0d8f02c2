//! A part of a replay as an MP4 video, encoded by ffmpeg.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{Result, anyhow, bail, ensure};

use crate::engine::SnapshotBuilder;
use crate::fs::{Destination, FileError};
use crate::game::Millis;
use crate::jobs::Job;
use crate::overlay::{Layout, OverlayPainter, Shot, Theme};
use crate::render::{Changes, Gpu, Picture, Size};
use crate::session::Playback;
use crate::sound::{RATE, Soundtrack};
use crate::source::capture::Ffmpeg;
use crate::view::{CameraFrames, MatchContext, Snapshot};

/// How long a clip that runs to the end stays on the post-game screen.
const FINAL_HOLD: Millis = Millis(4000);
/// The most of ffmpeg's complaint that is kept.
const MAX_COMPLAINT: u64 = 4096;

#[derive(Clone, Debug)]
pub struct Clip {
    pub playback: Playback,
    pub match_context: MatchContext,
    pub from: Millis,
    /// None for the end.
    pub to: Option<Millis>,
    pub layout: Layout,
    pub theme: Theme,
    pub size: Size,
    /// Pictures a second.
    pub rate: u32,
    pub is_muted: bool,
    pub snapshots: SnapshotBuilder,
}

/// So that ffmpeg takes no part of a name for a protocol or an option.
fn file_url(path: &Path) -> io::Result<std::ffi::OsString> {
    let mut url = std::ffi::OsString::from("file:");
    url.push(std::path::absolute(path)?);
    Ok(url)
}

impl Clip {
    fn end(&self) -> Millis {
        self.to.unwrap_or(Millis::MAX).min(self.playback.end() + FINAL_HOLD)
    }

    pub fn pictures(&self) -> u64 {
        (u64::from((self.end() - self.from).0) * u64::from(self.rate)).div_ceil(1000)
    }

    /// `goes_on` is given the number of frames done, and stops the work by returning false. The file is written only if all goes well.
    pub fn write(mut self, destination: &Destination, goes_on: impl FnMut(u64) -> bool) -> Result<(), FileError> {
        destination.write_draft(|draft| {
            let soundtrack = draft.with_added_extension("pcm");
            let encoded = self.encode(draft, &soundtrack, goes_on);
            let _ = std::fs::remove_file(soundtrack);
            encoded
        })
    }

    /// Mono, in 16 bits. ffmpeg has only one standard input, so the sound goes through a file.
    fn write_soundtrack(&mut self, path: &Path) -> io::Result<()> {
        const STEP: u32 = 10;
        let (mut file, mut soundtrack) = (BufWriter::new(File::create_new(path)?), Soundtrack::default());
        for time in (self.from.0..self.end().0).step_by(STEP as usize).map(Millis) {
            self.playback.seek(time);
            soundtrack.listen(self.playback.views(time));
            (0..RATE * STEP / 1000).try_for_each(|_| file.write_all(&soundtrack.next_sample().to_le_bytes()))?;
        }
        file.flush()
    }

    fn encode(&mut self, draft: &Path, soundtrack: &Path, goes_on: impl FnMut(u64) -> bool) -> Result<()> {
        let Size { width, height } = self.size;
        ensure!(width % 2 == 0 && height % 2 == 0, "a video's width and height must be even");
        ensure!(self.pictures() > 0, "the clip begins at {} and ends at {}, so it is empty", self.from, self.end());
        let (ffmpeg, gpu) = (Ffmpeg::find()?, Gpu::headless()?);
        File::create_new(draft)?;
        let input = format!("-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -r {} -i pipe:0", self.rate);
        // The encoder is left to ffmpeg, since some builds lack x264; `-q:v` is for those.
        let output = "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 \
            -color_trc bt709 -crf 18 -q:v 2 -preset veryfast -movflags +faststart -f mp4";
        let mut command = ffmpeg.command();
        command.args(input.split(' '));
        if !self.is_muted {
            self.write_soundtrack(soundtrack)?;
            command.args(format!("-f s16le -ar {RATE} -ac 1 -i").split(' ')).arg(file_url(soundtrack)?);
        }
        command.args(output.split_whitespace()).arg(file_url(draft)?);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let mut stderr = child.stderr.take().ok_or_else(|| anyhow!("ffmpeg's messages cannot be read"))?;
        let mut log = Job::start("ffmpeg log", move |_| {
            let mut complaint = String::new();
            let _ = stderr.by_ref().take(MAX_COMPLAINT).read_to_string(&mut complaint);
            let _ = std::io::copy(&mut stderr, &mut std::io::sink());
            complaint
        });
        let fed = self.feed(&gpu, &mut child, goes_on);
        if fed.is_err() {
            let _ = child.kill();
        }
        let status = child.wait()?;
        log.wait();
        let complaint = log.take().unwrap_or_default();
        match complaint.lines().next() {
            Some(cause) if !status.success() => bail!("ffmpeg failed: {cause}"),
            _ => fed.and_then(|()| if status.success() { Ok(()) } else { Err(anyhow!("ffmpeg failed: {status}")) }),
        }
    }

    fn feed(&mut self, gpu: &Gpu, ffmpeg: &mut Child, mut goes_on: impl FnMut(u64) -> bool) -> Result<()> {
        let mut stdin = ffmpeg.stdin.take().ok_or_else(|| anyhow!("ffmpeg takes no input"))?;
        let (mut painter, mut picture, mut changes) = (OverlayPainter::new()?, Picture::new(gpu), Changes::default());
        painter.set_theme(&self.theme);
        let mut pixels = Vec::new();
        for index in 0..self.pictures() {
            let time = self.from + Millis((index * 1000 / u64::from(self.rate)) as u32);
            self.playback.seek(time);
            let mut snapshot =
                self.snapshots.build(Snapshot::new(self.playback.views(time), self.match_context.clone()));
            snapshot.presentation.camera_frames = CameraFrames::LeftOut;
            let painted =
                painter.paint(Shot { snapshot: &snapshot, layout: &self.layout, size: self.size, transparent: false });
            if changes.note(self.size, &painted.scene, &painted.output) {
                picture.draw(gpu, painter.tessellate(painted, self.size))?;
                pixels = picture.read(gpu)?.into_raw();
            }
            stdin.write_all(&pixels)?;
            ensure!(goes_on(index + 1), "the export was stopped");
        }
        Ok(())
    }
}
