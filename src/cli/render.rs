//! `stackcast render`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::{Common, RenderArgs, RenderTime};
use super::{Loader, print_message};
use crate::config::SettingsFile;
use crate::engine::{ShowPictures, SnapshotBuilder};
use crate::fs::{Destination, Folders};
use crate::library::{Library, LibraryHandle};
use crate::output::export;
use crate::output::export::Clip;
use crate::output::styles::StyleFile;
use crate::overlay::{Layout, Shot, Theme};
use crate::render::Size;
use crate::session::Playback;
use crate::view::{MatchContext, Presentation};

pub fn run(args: &RenderArgs, common: &Common) -> Result<()> {
    with_snapshots(common, args.hints, |snapshots| draw(args, common, snapshots))
}

/// The avatars, flags and motion that the settings have, if they can be read.
fn presentation(folders: &Folders) -> Option<Presentation> {
    let (settings, mut pictures) = (SettingsFile::open(&folders.settings).ok()?, ShowPictures::default());
    let show = &settings.settings().show;
    for error in pictures.follow(show, folders) {
        print_message("warning", error);
    }
    Some(pictures.presentation(show))
}

/// Personal bests come from the library if there is one. Drawing never creates it.
pub fn with_snapshots(common: &Common, hints: bool, draw: impl FnOnce(SnapshotBuilder) -> Result<()>) -> Result<()> {
    let folders = Folders::new(common.data_dir.as_deref());
    let presentation = folders.as_ref().and_then(presentation).unwrap_or_default();
    let library = folders
        .filter(Library::exists)
        .map(|folders| LibraryHandle::start(&folders, |text| print_message("warning", text), || {}))
        .transpose()?;
    let drawn = draw(SnapshotBuilder::for_export(library.clone(), hints).presenting(presentation));
    if let Some(library) = library {
        library.close();
    }
    drawn
}

fn draw(args: &RenderArgs, common: &Common, snapshots: SnapshotBuilder) -> Result<()> {
    let (folders, loader) = (Folders::new(common.data_dir.as_deref()), Loader::new(common, &args.rom));
    let (layout, theme) = (Layout::load(&args.layout, folders.as_ref())?, Theme::load(&args.theme, folders.as_ref())?);
    for fault in layout.faults() {
        print_message("warning", format!("{}: {fault}", args.layout));
    }
    let snapshots = snapshots.for_layout(&layout).rng_safe(args.rng_safe);
    let inputs = [&args.files[..], &[args.layout.clone().into(), args.theme.clone().into()]].concat();
    let destination = Destination::new(&args.out, &inputs)?;
    let size = args.size.unwrap_or(Size { width: layout.canvas().x as u32, height: layout.canvas().y as u32 });
    let mut playback = Playback::new(args.files.iter().map(|path| loader.games(path)).collect::<Result<_, _>>()?);
    let game = args.game as usize;
    ensure!(game <= playback.games(), "there is no game {game}: the last one is {}", playback.games());
    playback.select_game(game - 1);
    if args.is_video() {
        let to = if let Some(RenderTime::At(time)) = args.to { Some(time) } else { None };
        let (from, rate) = (args.from.unwrap_or_default(), args.fps.unwrap_or(60));
        let (match_context, is_muted) = (MatchContext::default(), args.mute);
        let clip = Clip { playback, match_context, from, to, layout, theme, size, rate, is_muted, snapshots };
        return write_clip(clip, &destination);
    }
    let moment = if let Some(RenderTime::At(time)) = args.at { time } else { playback.end() };
    playback.seek(moment);
    let snapshot = snapshots.build(playback.views(moment));
    Ok(export::write_png(
        Shot { snapshot: &snapshot, layout: &layout, size, transparent: args.transparent },
        &theme,
        &destination,
    )?)
}

fn write_clip(clip: Clip, destination: &Destination) -> Result<()> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_interrupted);
    // So that no half-written file is left behind. A program that calls this may have its own handler.
    let _ = ctrlc::set_handler(move || flag.store(true, Ordering::SeqCst));
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} pictures, {eta} left")?;
    let bar = ProgressBar::new(clip.pictures()).with_style(style);
    let written = clip.write(destination, |done| {
        bar.set_position(done);
        !is_interrupted.load(Ordering::SeqCst)
    });
    bar.finish_and_clear();
    Ok(written?)
}
