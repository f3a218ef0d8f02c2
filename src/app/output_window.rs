//! An output's own window, for OBS or a projector. Nothing is ever drawn over it.

use std::time::{Duration, Instant};

use anyhow::Result;
use egui::Color32;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::surface::{ANIMATION_STEP, GpuState, WindowSurface, with_class};
use crate::config::Settings;
use crate::config::outputs::OutputSettings;
use crate::config::preferences::Backdrop;
use crate::engine::{Engine, Subject};
use crate::output::styles::Styles;
use crate::overlay::{OverlayPainter, Shot};
use crate::render::{Changes, Picture, Size};

/// OBS treats a class with "Chrome" in it in two ways that an output needs. It captures it by Windows Graphics Capture,
/// which keeps alpha, and it matches it by title alone, so that a closed output is never replaced by another window.
const CLASS: &str = "Stackcast output (captured like Chrome)";
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

pub struct OutputWindow {
    /// That of its output.
    pub name: String,
    painter: OverlayPainter,
    picture: Picture,
    changes: Changes,
    clicked_at: Option<Instant>,
    pub modifiers: egui::Modifiers,
    /// It was opened to be see-through, whether or not it is.
    pub has_tried_alpha: bool,
    pub surface: WindowSurface,
}

/// What lies behind the panels in the window of the output with this name.
pub fn backdrop_of(settings: &Settings, name: &str) -> Backdrop {
    let has_background = settings.find_output(name).is_some_and(|output| output.has_background);
    if has_background { Backdrop::Solid } else { settings.output.backdrop }
}

impl OutputWindow {
    /// A window can be see-through only if it was opened so.
    pub fn open(
        event_loop: &ActiveEventLoop,
        output: &OutputSettings,
        size: Option<Size>,
        styles: &Styles,
        wants_alpha: bool,
    ) -> Result<Self> {
        let attributes = with_class(Window::default_attributes(), CLASS).with_title(output.window_title());
        let canvas = styles.layout().canvas();
        let size = size.or(output.size.map(|_| styles.size(output)));
        let usual = canvas * if canvas.x > canvas.y { 2.0 / 3.0 } else { 0.5 };
        let attributes = match size {
            Some(Size { width, height }) => attributes.with_inner_size(PhysicalSize::new(width, height)),
            None => attributes.with_inner_size(LogicalSize::new(usual.x, usual.y)),
        };
        let surface = WindowSurface::open(event_loop, attributes, wants_alpha)?;
        let picture = Picture::for_format(surface.gpu(), surface.format());
        let (painter, changes) = (OverlayPainter::new()?, Changes::default());
        Ok(Self {
            name: output.name.clone(),
            painter,
            picture,
            changes,
            clicked_at: None,
            modifiers: egui::Modifiers::NONE,
            has_tried_alpha: wants_alpha,
            surface,
        })
    }

    /// A double click fills the screen.
    pub fn click(&mut self) {
        match self.clicked_at.take().filter(|at| at.elapsed() < DOUBLE_CLICK) {
            Some(_) => self.surface.toggle_fullscreen(),
            None => self.clicked_at = Some(Instant::now()),
        }
    }

    pub fn redraw(&mut self, engine: &Engine, styles: &Styles, settings: &Settings) -> Result<()> {
        if self.surface.begin()? == GpuState::Restarted {
            self.picture.move_to(self.surface.gpu(), Some(self.surface.format()));
        }
        let (early, size) = (self.surface.early_texture(), self.surface.size());
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let snapshot = engine.snapshot_of(&Subject::Output(self.name.clone()));
        let backdrop = backdrop_of(settings, &self.name);
        self.painter.set_theme(styles.theme());
        let shot =
            Shot { snapshot: &snapshot, layout: styles.layout(), size, transparent: backdrop != Backdrop::Solid };
        let mut painted = self.painter.paint(shot);
        if shot.transparent && !(backdrop == Backdrop::Clear && self.surface.has_alpha()) {
            let [r, g, b] = settings.output.key_colour.0;
            painted.scene.key(Color32::from_rgb(r, g, b));
        }
        if painted.is_moving {
            self.surface.redraw_after(ANIMATION_STEP);
        }
        let is_new = self.changes.note(size, &painted.scene, &painted.output);
        let target = self.surface.target(early, is_new);
        let prepared = self.painter.tessellate(painted, size);
        self.picture.draw_on(self.surface.gpu(), target.as_ref().map(|target| &target.texture), prepared);
        self.surface.present(target);
        Ok(())
    }
}
