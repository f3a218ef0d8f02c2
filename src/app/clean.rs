//! The programme's own window, for OBS or a projector. Nothing is ever drawn over it.

use std::time::{Duration, Instant};

use anyhow::Result;
use egui::Color32;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::outlet::{ANIMATION_STEP, Outlet};
use crate::config::preferences::{Backdrop, Output};
use crate::engine::Engine;
use crate::output::looks::Looks;
use crate::overlay::{Programme, Shot};
use crate::render::{Changes, Picture, Size};
use crate::view::OnAir;

/// OBS finds a window by its title, so this never changes.
const TITLE: &str = "Stackcast programme";
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

pub struct CleanWindow {
    programme: Programme,
    picture: Picture,
    changes: Changes,
    clicked_at: Option<Instant>,
    pub modifiers: egui::Modifiers,
    /// It was opened to be see-through, whether or not it is.
    pub has_tried_alpha: bool,
    pub outlet: Outlet,
}

impl CleanWindow {
    /// A window can be see-through only if it was opened so.
    pub fn open(event_loop: &ActiveEventLoop, size: Option<Size>, looks: &Looks, wants_alpha: bool) -> Result<Self> {
        let (attributes, canvas) = (Window::default_attributes().with_title(TITLE), looks.layout().canvas());
        let usual = canvas * if canvas.x > canvas.y { 2.0 / 3.0 } else { 0.5 };
        let attributes = match size {
            Some(Size { width, height }) => attributes.with_inner_size(PhysicalSize::new(width, height)),
            None => attributes.with_inner_size(LogicalSize::new(usual.x, usual.y)),
        };
        let outlet = Outlet::open(event_loop, attributes, wants_alpha)?;
        let picture = Picture::for_format(outlet.gpu(), outlet.format());
        let (programme, changes) = (Programme::new()?, Changes::default());
        Ok(Self {
            programme,
            picture,
            changes,
            clicked_at: None,
            modifiers: egui::Modifiers::NONE,
            has_tried_alpha: wants_alpha,
            outlet,
        })
    }

    /// A double click fills the screen.
    pub fn click(&mut self) {
        match self.clicked_at.take().filter(|at| at.elapsed() < DOUBLE_CLICK) {
            Some(_) => self.outlet.toggle_fullscreen(),
            None => self.clicked_at = Some(Instant::now()),
        }
    }

    pub fn redraw(&mut self, engine: &Engine, looks: &Looks, output: &Output) -> Result<()> {
        if self.outlet.begin()? {
            self.picture.move_to(self.outlet.gpu(), Some(self.outlet.format()));
        }
        let (early, size) = (self.outlet.early_texture(), self.outlet.size());
        if size.width == 0 || size.height == 0 {
            return Ok(());
        }
        let OnAir { seats, billing } = engine.programme();
        self.programme.set_theme(looks.theme());
        let shot =
            Shot { seats: &seats, layout: looks.layout(), size, transparent: output.backdrop != Backdrop::Solid };
        let mut painted = self.programme.paint_billed(shot, &billing);
        if shot.transparent && !(output.backdrop == Backdrop::Clear && self.outlet.has_alpha()) {
            let [r, g, b] = output.key_colour.0;
            painted.scene.key(Color32::from_rgb(r, g, b));
        }
        if painted.is_moving {
            self.outlet.look_again(ANIMATION_STEP);
        }
        let is_new = self.changes.note(size, &painted.scene, &painted.output);
        let target = self.outlet.target(early, is_new);
        let prepared = self.programme.tessellate(painted, size);
        self.picture.draw_on(self.outlet.gpu(), target.as_ref().map(|target| &target.texture), prepared);
        target.into_iter().for_each(|target| self.outlet.present(target));
        Ok(())
    }
}
