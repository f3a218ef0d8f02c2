//! What a button, a key or an HTTP command does with the last seconds of an output.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::export::Clip;
use super::styles::Styles;
use crate::engine::{Command, CommandError, EngineHandle, Excerpt};
use crate::fs::Destination;
use crate::session::RecentFrames;
use crate::source::capture::Ffmpeg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Mark,
    InstantReplay,
    /// The clip is written in the background, and a notice says when it is there.
    Clip,
}

impl Highlight {
    pub fn take(self, engine: &EngineHandle, output: &str) -> Result<(), CommandError> {
        match self {
            Self::Mark => engine.execute(Command::MarkMoment(output.to_owned())),
            Self::InstantReplay => engine.execute(Command::InstantReplay(output.to_owned())),
            Self::Clip => start_clip(engine, output),
        }
    }
}

/// A second clip at the same time would take the cores that the show needs.
struct Turn(Arc<AtomicBool>);

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.store(false, Ordering::SeqCst);
    }
}

fn start_clip(engine: &EngineHandle, output: &str) -> Result<(), CommandError> {
    let (excerpt, output) = (engine.excerpt(output, RecentFrames::LENGTH)?, output.to_owned());
    Ffmpeg::find().map_err(|error| std::io::Error::other(error.to_string()))?;
    if engine.clip_flag().swap(true, Ordering::SeqCst) {
        return Err(CommandError::NotNow("The last clip is still being saved"));
    }
    let turn = Turn(Arc::clone(engine.clip_flag()));
    Ok(engine.start_worker("clip", move |engine| {
        let path = free_path(&engine.folders().clips());
        let written = write_clip(engine, &output, excerpt, &path);
        drop(turn);
        match written {
            Ok(()) => engine.inform(format!("Saved {}", path.display())),
            Err(error) => engine.send(Command::Notify(format!("No clip was saved: {error:#}"))),
        }
    })?)
}

fn free_path(folder: &Path) -> PathBuf {
    let time = jiff::Zoned::now().strftime("%Y-%m-%d_%H-%M-%S").to_string();
    let names = std::iter::once(format!("{time}.mp4")).chain((2..100).map(|number| format!("{time}_{number}.mp4")));
    names.map(|name| folder.join(name)).find(|path| !path.exists()).unwrap_or_default()
}

fn write_clip(engine: &EngineHandle, output: &str, excerpt: Excerpt, path: &Path) -> anyhow::Result<()> {
    let (settings, mut styles) = (engine.settings(), Styles::new()?);
    let output = settings.find_output(output).unwrap_or_else(|| settings.main_output());
    styles.follow(&output, engine.folders());
    std::fs::create_dir_all(engine.folders().clips())?;
    let (Excerpt { playback, from, to, match_context }, mut size) = (excerpt, styles.size(&output));
    size.width -= size.width % 2;
    size.height -= size.height % 2;
    let clip = Clip {
        playback,
        match_context,
        from,
        to: Some(to),
        layout: styles.layout().clone(),
        theme: styles.theme().clone(),
        size,
        rate: 60,
        is_muted: settings.sound.is_muted,
        snapshots: engine.export_snapshots().for_layout(styles.layout()),
    };
    Ok(clip.write(&Destination::new(path, &[])?, |_| !engine.is_closed())?)
}
