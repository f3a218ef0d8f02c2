//! Draws an output for its browser sources. It is drawn only when one of them asks, and on that one's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::styles::Styles;
use super::tiles::Tiles;
use crate::engine::{EngineHandle, Subject};
use crate::overlay::{OverlayPainter, Shot};
use crate::render::{Changes, Gpu, Picture};

/// Bounds the rate of pictures, while leaving room for each frame of a game that runs at 60 a second.
const MIN_INTERVAL: Duration = Duration::from_millis(8);
const ANIMATION_STEP: Duration = Duration::from_micros(16_667);
/// Even a still picture has a clock in it, and its layout's file may change.
const IDLE_INTERVAL: Duration = Duration::from_millis(500);

pub struct BrowserOutput {
    name: String,
    gpu: Gpu,
    is_lost: Arc<AtomicBool>,
    styles: Styles,
    painter: OverlayPainter,
    picture: Picture,
    changes: Changes,
    pub tiles: Tiles,
    /// When it was last painted, and the engine's count of changes then.
    painted: Option<(Instant, u64)>,
    is_moving: bool,
}

fn open_gpu() -> Result<(Gpu, Arc<AtomicBool>)> {
    let (gpu, is_lost) = (Gpu::headless()?, Arc::new(AtomicBool::new(false)));
    let flag = Arc::clone(&is_lost);
    gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::SeqCst));
    Ok((gpu, is_lost))
}

impl BrowserOutput {
    pub fn new(name: &str) -> Result<Self> {
        let (gpu, is_lost) = open_gpu()?;
        Ok(Self {
            name: name.to_owned(),
            picture: Picture::new(&gpu),
            gpu,
            is_lost,
            styles: Styles::new()?,
            painter: OverlayPainter::new()?,
            changes: Changes::default(),
            tiles: Tiles::default(),
            painted: None,
            is_moving: false,
        })
    }

    /// The engine's count of changes that the picture has.
    pub fn changes_seen(&self) -> u64 {
        self.painted.map_or(0, |(_, changes)| changes)
    }

    /// How long until it is worth painting again, if the engine's count of changes is `changes`.
    pub fn time_to_next(&self, changes: u64) -> Duration {
        let Some((at, seen)) = self.painted else { return Duration::ZERO };
        let interval = match (changes > seen, self.is_moving) {
            (true, _) => MIN_INTERVAL,
            (false, true) => ANIMATION_STEP,
            (false, false) => IDLE_INTERVAL,
        };
        interval.saturating_sub(at.elapsed())
    }

    /// Brings the tiles up to date. `changes` is the engine's count from before this call.
    pub fn draw(&mut self, engine: &EngineHandle, changes: u64) -> Result<()> {
        self.painted = Some((Instant::now(), changes));
        if self.is_lost.load(Ordering::SeqCst) {
            (self.gpu, self.is_lost) = open_gpu()?;
            self.picture.move_to(&self.gpu, None);
            self.changes.forget();
        }
        let output = engine.settings().find_output(&self.name).context("the output has been removed")?;
        self.styles.follow(&output, engine.folders());
        self.painter.set_theme(self.styles.theme());
        let (snapshot, size) = (engine.snapshot_of(&Subject::Output(output.name.clone())), self.styles.size(&output));
        let shot =
            Shot { snapshot: &snapshot, layout: self.styles.layout(), size, transparent: !output.has_background };
        let painted = self.painter.paint(shot);
        self.is_moving = painted.is_moving;
        if !self.changes.note(size, &painted.scene, &painted.output) {
            return Ok(());
        }
        let drawn = self.picture.draw(&self.gpu, self.painter.tessellate(painted, size));
        let read = drawn
            .and_then(|()| self.picture.read_with(&self.gpu, |rows, stride| self.tiles.update(size, rows, stride)));
        Ok(read.inspect_err(|_| self.changes.forget())?)
    }
}
