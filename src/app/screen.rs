//! The main window: the programme's picture, with the controls around it.

use anyhow::Result;
use egui::ViewportId;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::outlet::{ANIMATION_STEP, IDLE_LOOK, Outlet};
use crate::engine::{Command, Engine};
use crate::overlay::{Programme, Shot};
use crate::render::{Changes, Inset, Meshes, Picture, Prepared, Scene, Size, take_fills};
use crate::ui::Controls;
use crate::view::OnAir;

/// OBS finds a window by its title, so this never changes.
const TITLE: &str = "Stackcast";

pub struct Screen {
    programme: Programme,
    picture: Picture,
    inset: Inset,
    picture_changes: Changes,
    controls_layer: Picture,
    controls_changes: Changes,
    input: egui_winit::State,
    pub outlet: Outlet,
}

fn attributes(event_loop: &ActiveEventLoop, size: Option<Size>) -> WindowAttributes {
    let attributes = Window::default_attributes().with_title(TITLE);
    if let Some(Size { width, height }) = size {
        return attributes.with_inner_size(PhysicalSize::new(width, height));
    }
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let desktop = monitor.map(|it| it.size().to_logical::<f64>(it.scale_factor())).filter(|size| size.width > 0.0);
    let shrink = desktop.map_or(0.8, |desktop| (desktop.width / 1680.0).min(desktop.height / 900.0).min(1.0));
    attributes
        .with_inner_size(LogicalSize::new(1648.0 * shrink, 812.0 * shrink))
        .with_min_inner_size(LogicalSize::new(640, 360))
}

impl Screen {
    /// `controls` must not have been shown in another window, whose fonts this one would lack.
    pub fn open(event_loop: &ActiveEventLoop, size: Option<Size>, controls: &Controls) -> Result<Self> {
        let outlet = Outlet::open(event_loop, attributes(event_loop, size), false)?;
        let (gpu, window) = (outlet.gpu(), &outlet.window);
        let (picture, controls_layer) = (Picture::new(gpu), Picture::for_format(gpu, outlet.format()));
        let inset = Inset::new(gpu, outlet.format());
        let (scale, max_side) = (Some(window.scale_factor() as f32), Some(gpu.max_side() as usize));
        let input = egui_winit::State::new(controls.context().clone(), ViewportId::ROOT, window, scale, None, max_side);
        let (picture_changes, controls_changes) = Default::default();
        let programme = Programme::new()?;
        Ok(Self { programme, picture, inset, picture_changes, controls_layer, controls_changes, input, outlet })
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        if self.input.on_window_event(&self.outlet.window, event).repaint {
            self.outlet.look_soon();
        }
    }

    /// Says whether the picture is new, and whether it is moving.
    fn draw_programme(&mut self, engine: &Engine, controls: &Controls, size: Size) -> (bool, bool) {
        let (layout, OnAir { seats, billing }) = match controls.preview() {
            Some((layout, seats)) => (layout, OnAir { seats, ..OnAir::default() }),
            None => (controls.looks().layout(), engine.programme()),
        };
        self.programme.set_theme(controls.looks().theme());
        let painted = self.programme.paint_billed(Shot { seats: &seats, layout, size, transparent: false }, &billing);
        let is_moving = painted.is_moving && controls.preview().is_none();
        if !self.picture_changes.note(size, &painted.scene, &painted.output) {
            return (false, is_moving);
        }
        if let Err(error) = self.picture.draw(self.outlet.gpu(), self.programme.tessellate(painted, size)) {
            engine.send(Command::Notify(error.to_string()));
        }
        (true, is_moving)
    }

    pub fn redraw(&mut self, engine: &Engine, controls: &mut Controls) -> Result<()> {
        if self.outlet.begin()? {
            let gpu = self.outlet.gpu();
            self.picture.move_to(gpu, None);
            self.controls_layer.move_to(gpu, Some(self.outlet.format()));
            self.inset = Inset::new(gpu, self.outlet.format());
            self.picture_changes.forget();
        }
        let early = self.outlet.early_texture();
        let input = self.input.take_egui_input(&self.outlet.window);
        let (mut output, outcome) = controls.run(input, engine);
        self.input.handle_platform_output(&self.outlet.window, std::mem::take(&mut output.platform_output));
        if outcome.toggle_fullscreen {
            self.outlet.toggle_fullscreen();
        }
        let (is_new, is_moving) =
            outcome.picture.map(|(_, size)| self.draw_programme(engine, controls, size)).unwrap_or_default();
        let is_new = self.controls_changes.note(self.outlet.size(), &Scene::default(), &output) || is_new;
        let delay = output.viewport_output.get(&ViewportId::ROOT).map_or(IDLE_LOOK, |viewport| viewport.repaint_delay);
        self.outlet.look_again(if is_moving { ANIMATION_STEP } else { delay });

        let target = self.outlet.target(early, is_new);
        if target.is_none() {
            // Only the fonts' changes are needed.
            output.shapes.clear();
        }
        let plates = take_fills(&mut output.shapes, output.pixels_per_point);
        let scene = Scene { ground: controls.looks().theme().ground, plates, ..Scene::default() };
        let (gpu, texture) = (self.outlet.gpu(), target.as_ref().map(|target| &target.texture));
        let size = texture.map_or(self.outlet.size(), |it| Size { width: it.width(), height: it.height() });
        let prepared = Prepared { size, scene, meshes: Meshes::new(controls.context(), output) };
        self.controls_layer.draw_over(gpu, texture, prepared, |pass| {
            outcome.picture.into_iter().for_each(|(at, _)| self.inset.draw(gpu, pass, self.picture.texture(), at));
        });
        target.into_iter().for_each(|target| self.outlet.present(target));
        Ok(())
    }
}
