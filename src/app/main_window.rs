//! The main window: the output's picture, with the controls around it.

use anyhow::Result;
use egui::ViewportId;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::surface::{ANIMATION_STEP, GpuState, IDLE_REDRAW, WindowSurface};
use crate::engine::{Command, Engine};
use crate::output::styles::Styles;
use crate::overlay::{OverlayPainter, Shot};
use crate::render::{Changes, DrawList, Inset, Meshes, Picture, Prepared, Size, take_fills};
use crate::ui::Controls;
use crate::view::Snapshot;

/// OBS finds a window by its title, so this never changes.
const TITLE: &str = "Stackcast";

pub struct MainWindow {
    painter: OverlayPainter,
    picture: Picture,
    inset: Inset,
    picture_changes: Changes,
    controls_layer: Picture,
    controls_changes: Changes,
    input: egui_winit::State,
    pub surface: WindowSurface,
}

#[derive(Default)]
struct DrawnOutput {
    is_new: bool,
    is_moving: bool,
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

impl MainWindow {
    /// `controls` must not have been shown in another window, whose fonts this one would lack.
    pub fn open(event_loop: &ActiveEventLoop, size: Option<Size>, controls: &Controls) -> Result<Self> {
        let surface = WindowSurface::open(event_loop, attributes(event_loop, size), false)?;
        let (gpu, window) = (surface.gpu(), &surface.window);
        let (picture, controls_layer) = (Picture::new(gpu), Picture::for_format(gpu, surface.format()));
        let inset = Inset::new(gpu, surface.format());
        let (scale, max_side) = (Some(window.scale_factor() as f32), Some(gpu.max_side() as usize));
        let input = egui_winit::State::new(controls.context().clone(), ViewportId::ROOT, window, scale, None, max_side);
        let (picture_changes, controls_changes) = Default::default();
        let painter = OverlayPainter::new()?;
        Ok(Self { painter, picture, inset, picture_changes, controls_layer, controls_changes, input, surface })
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        if self.input.on_window_event(&self.surface.window, event).repaint {
            self.surface.redraw_soon();
        }
    }

    fn draw_output(&mut self, engine: &Engine, styles: &Styles, controls: &Controls, size: Size) -> DrawnOutput {
        let (layout, snapshot) = match controls.preview() {
            Some((layout, players)) => (layout, Snapshot::from(players)),
            None => (styles.layout(), engine.snapshot()),
        };
        self.painter.set_theme(styles.theme());
        let painted = self.painter.paint(Shot { snapshot: &snapshot, layout, size, transparent: false });
        let is_moving = painted.is_moving && controls.preview().is_none();
        let is_new = self.picture_changes.note(size, &painted.scene, &painted.output);
        if is_new && let Err(error) = self.picture.draw(self.surface.gpu(), self.painter.tessellate(painted, size)) {
            engine.send(Command::Notify(error.to_string()));
        }
        DrawnOutput { is_new, is_moving }
    }

    pub fn redraw(&mut self, engine: &Engine, styles: &Styles, controls: &mut Controls) -> Result<()> {
        if self.surface.begin()? == GpuState::Restarted {
            let gpu = self.surface.gpu();
            self.picture.move_to(gpu, None);
            self.controls_layer.move_to(gpu, Some(self.surface.format()));
            self.inset = Inset::new(gpu, self.surface.format());
            self.picture_changes.forget();
        }
        let early = self.surface.early_texture();
        let input = self.input.take_egui_input(&self.surface.window);
        let (mut output, outcome) = controls.run(input, engine, styles);
        self.input.handle_platform_output(&self.surface.window, std::mem::take(&mut output.platform_output));
        if outcome.toggle_fullscreen {
            self.surface.toggle_fullscreen();
        }
        let DrawnOutput { is_new, is_moving } =
            outcome.picture.map(|(_, size)| self.draw_output(engine, styles, controls, size)).unwrap_or_default();
        let is_new = self.controls_changes.note(self.surface.size(), &DrawList::default(), &output) || is_new;
        let delay =
            output.viewport_output.get(&ViewportId::ROOT).map_or(IDLE_REDRAW, |viewport| viewport.repaint_delay);
        self.surface.redraw_after(if is_moving { ANIMATION_STEP } else { delay });

        let target = self.surface.target(early, is_new);
        if target.is_none() {
            // Only the fonts' changes are needed.
            output.shapes.clear();
        }
        let plates = take_fills(&mut output.shapes, output.pixels_per_point);
        let scene = DrawList { ground: styles.theme().ground, plates, ..DrawList::default() };
        let (gpu, texture) = (self.surface.gpu(), target.as_ref().map(|target| &target.texture));
        let size = texture.map_or(self.surface.size(), |it| Size { width: it.width(), height: it.height() });
        let prepared = Prepared { size, scene, meshes: Meshes::new(controls.context(), output) };
        self.controls_layer.draw_over(gpu, texture, prepared, |pass| {
            if let Some((at, _)) = outcome.picture {
                self.inset.draw(gpu, pass, self.picture.texture(), at);
            }
        });
        self.surface.present(target);
        Ok(())
    }
}
