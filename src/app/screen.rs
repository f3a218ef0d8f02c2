//! The open window: the programme's picture, with the controls around it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use egui::{TextureId, ViewportId};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::window::{Fullscreen, Window, WindowId};

use super::Options;
use super::keys::Keys;
use crate::engine::{Command, Engine, OnAir};
use crate::overlay::{Layout, Programme, Shot};
use crate::render::{EguiLayer, Gpu, Meshes, Picture, Size};
use crate::ui::Controls;

/// OBS finds a window by its title, so this never changes.
const TITLE: &str = "Stackcast";
/// Likewise, for the window that has only the programme.
const BARE_TITLE: &str = "Stackcast programme";
/// Even a still picture has a clock in it.
const IDLE_REDRAW: Duration = Duration::from_millis(500);
/// Bounds the rate of pictures where presenting does not wait for the monitor.
const MIN_REDRAW: Duration = Duration::from_millis(4);
const ANIMATION_STEP: Duration = Duration::from_millis(12);

pub struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    needs_configuring: bool,
    gpu: Gpu,
    programme: Programme,
    picture: Picture,
    picture_id: TextureId,
    controls: Controls,
    controls_layer: EguiLayer,
    input: egui_winit::State,
    keys: Keys,
    /// Files dropped together come one event at a time.
    dropped: Vec<PathBuf>,
    drawn_at: Instant,
    /// None while a redraw is on its way.
    due: Option<Instant>,
    window: Arc<Window>,
}

fn create_window(event_loop: &ActiveEventLoop, size: Option<Size>) -> Result<Window> {
    let attributes = Window::default_attributes().with_title(TITLE);
    let attributes = match size {
        Some(Size { width, height }) => attributes.with_inner_size(PhysicalSize::new(width, height)),
        None => {
            let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
            let desktop = monitor
                .map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()))
                .filter(|size| size.width > 0.0);
            let shrink = desktop.map_or(0.8, |desktop| (desktop.width / 1680.0).min(desktop.height / 900.0).min(1.0));
            attributes
                .with_inner_size(LogicalSize::new(1648.0 * shrink, 812.0 * shrink))
                .with_min_inner_size(LogicalSize::new(640, 360))
        }
    };
    event_loop.create_window(attributes).context("the window could not be opened")
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, engine: &Engine, options: Options) -> Result<Self> {
        Self::fill(create_window(event_loop, options.size)?, event_loop, engine, options)
    }

    /// A window for [`Self::redraw_bare`].
    pub fn open_bare(event_loop: &ActiveEventLoop, engine: &Engine, options: Options) -> Result<Self> {
        let attributes =
            Window::default_attributes().with_title(BARE_TITLE).with_inner_size(LogicalSize::new(1280, 720));
        let window = event_loop.create_window(attributes).context("the programme's window could not be opened")?;
        Self::fill(window, event_loop, engine, options)
    }

    pub fn is(&self, window: WindowId) -> bool {
        self.window.id() == window
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    fn fill(window: Window, event_loop: &ActiveEventLoop, engine: &Engine, options: Options) -> Result<Self> {
        let window = Arc::new(window);
        let instance = Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(
            event_loop.owned_display_handle(),
        )));
        let (gpu, surface) = Gpu::with_surface(&instance, Arc::clone(&window))?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the graphics adapter cannot draw to this window")?;
        let is_plain = |format: &wgpu::TextureFormat| {
            matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
        };
        config.format =
            surface.get_capabilities(&gpu.adapter).formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;

        let programme = Programme::new()?;
        let picture = Picture::new(&gpu);
        let mut controls_layer = EguiLayer::new(&gpu, config.format);
        let picture_id =
            controls_layer.renderer.register_native_texture(&gpu.device, &picture.view(), wgpu::FilterMode::Nearest);
        let controls = Controls::new(programme.theme(), engine, options.tab, options.layout, options.hide_controls)?;
        let (scale, max_side) = (window.scale_factor() as f32, gpu.max_side() as usize);
        let input = egui_winit::State::new(
            controls.context().clone(),
            ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            Some(max_side),
        );
        let now = Instant::now();
        Ok(Self {
            surface,
            config,
            needs_configuring: true,
            gpu,
            programme,
            picture,
            picture_id,
            controls,
            controls_layer,
            input,
            keys: Keys::default(),
            dropped: Vec::new(),
            drawn_at: now,
            due: Some(now),
            window,
        })
    }

    pub fn redraw_soon(&mut self) {
        self.due = self.due.map(|due| due.min(self.drawn_at + MIN_REDRAW));
    }

    /// Does what has come due, and says when to wake next.
    pub fn poll(&mut self, engine: &Engine, now: Instant) -> Option<Instant> {
        if !self.dropped.is_empty() {
            engine.send(Command::Open(std::mem::take(&mut self.dropped)));
        }
        if self.due.take_if(|due| *due <= now).is_some() {
            self.window.request_redraw();
        }
        self.due
    }

    pub fn handle(&mut self, event: &WindowEvent, engine: &Engine) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if self.press_pad(event, engine) => return,
            WindowEvent::DroppedFile(path) => self.dropped.push(path.clone()),
            WindowEvent::Focused(false) => self.keys.release().into_iter().for_each(|command| engine.send(command)),
            _ => {}
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.redraw_soon();
        }
    }

    /// Sends a key straight to the game, without waiting for a picture. Says whether it was the game's.
    fn press_pad(&mut self, event: &KeyEvent, engine: &Engine) -> bool {
        let PhysicalKey::Code(key) = event.physical_key else { return false };
        if event.repeat {
            return self.keys.is_down(key);
        }
        if event.state.is_pressed() && self.controls.take_key(key) {
            self.redraw_soon();
            return true;
        }
        let was_taken = self.keys.is_down(key);
        let commands = self.keys.set(key, event.state.is_pressed(), self.controls.keyboard());
        // The controls must see the release of a key whose press they saw.
        let is_taken = commands.is_some() && (event.state.is_pressed() || was_taken);
        commands.into_iter().flatten().for_each(|command| engine.send(command));
        is_taken
    }

    fn next_surface_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let PhysicalSize { width, height } = self.window.inner_size();
        let size = (width.min(self.gpu.max_side()), height.min(self.gpu.max_side()));
        if width == 0 || height == 0 {
            return None;
        }
        if std::mem::take(&mut self.needs_configuring) || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(texture) | wgpu::CurrentSurfaceTexture::Suboptimal(texture) => {
                Some(texture)
            }
            wgpu::CurrentSurfaceTexture::Timeout | wgpu::CurrentSurfaceTexture::Occluded => None,
            _ => {
                self.needs_configuring = true;
                None
            }
        }
    }

    /// Says whether the picture is moving.
    fn draw_programme(&mut self, engine: &Engine, layout: Option<&Layout>, size: Size) -> bool {
        let OnAir { seats, billing } = engine.programme();
        let shot = Shot { seats: &seats, layout: layout.unwrap_or(self.controls.layout()), size, transparent: false };
        let (prepared, is_moving) = self.programme.prepare_billed(shot, &billing);
        let old_texture = self.picture.texture().clone();
        if let Err(error) = self.picture.draw(&self.gpu, prepared) {
            engine.send(Command::Notify(error.to_string()));
        }
        if *self.picture.texture() != old_texture {
            let (renderer, view) = (&mut self.controls_layer.renderer, self.picture.view());
            renderer.update_egui_texture_from_wgpu_texture(
                &self.gpu.device,
                &view,
                wgpu::FilterMode::Nearest,
                self.picture_id,
            );
        }
        is_moving
    }

    pub fn redraw(&mut self, engine: &Engine) {
        self.draw(engine, None);
    }

    /// Draws the programme in `layout`, and no controls.
    pub fn redraw_bare(&mut self, engine: &Engine, layout: &Layout) {
        self.draw(engine, Some(layout));
    }

    fn draw(&mut self, engine: &Engine, bare: Option<&Layout>) {
        self.drawn_at = Instant::now();
        self.due = Some(self.drawn_at + IDLE_REDRAW);
        // This may wait for the monitor, so the engine is read after it, for the newest frame.
        let Some(target) = self.next_surface_texture() else { return };

        let input = self.input.take_egui_input(&self.window);
        let (mut output, outcome) = match bare {
            Some(_) => self.controls.run_bare(input, self.picture_id),
            None => self.controls.run(input, engine, self.picture_id),
        };
        self.input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        if outcome.toggle_fullscreen {
            self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
        }
        let is_moving = outcome.picture_size.is_some_and(|size| self.draw_programme(engine, bare, size));

        let controls_delay =
            output.viewport_output.get(&ViewportId::ROOT).map_or(IDLE_REDRAW, |viewport| viewport.repaint_delay);
        let meshes = Meshes::new(self.controls.context(), output);
        self.controls_layer.draw(&self.gpu, &target.texture, self.programme.theme().ground, meshes, |_| {});
        self.window.pre_present_notify();
        self.gpu.queue.present(target);
        let delay = if is_moving { ANIMATION_STEP } else { controls_delay.clamp(ANIMATION_STEP, IDLE_REDRAW) };
        self.due = Some(self.drawn_at + delay);
    }
}
