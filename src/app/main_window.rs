//! The control window: the controls, over the pictures that they ask for.

use anyhow::Result;
use egui::ViewportId;
use egui_winit::accesskit_winit::WindowEvent as AccessEvent;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Window, WindowAttributes};

use super::UserEvent;
use super::surface::{ANIMATION_STEP, GpuState, IDLE_REDRAW, WindowSurface, with_class};
use crate::engine::Engine;
use crate::output::styles::OutputStyles;
use crate::overlay::{OverlayPainter, Shot};
use crate::render::{Changes, DrawList, Gpu, Inset, Meshes, Picture, Prepared, Size, take_fills};
use crate::ui::{self, Controls, PictureRequest, Players};
use crate::view::{CameraFrames, Snapshot};

/// OBS finds a window by its title, so this never changes.
const TITLE: &str = "Stackcast";
const CLASS: &str = "Stackcast controls";
/// In points. The workspaces are laid out for this size and up. In a smaller window the controls shrink to fit.
const FULL_SIZE: (f32, f32) = (1240.0, 680.0);
const MIN_SIZE: (u32, u32) = (940, 520);
const MIN_ZOOM: f32 = 0.75;
const USUAL_SIZE: (u32, u32) = (1440, 860);

/// One picture inside the controls, drawn off screen.
struct InnerPicture {
    painter: OverlayPainter,
    picture: Picture,
    changes: Changes,
    is_moving: bool,
}

impl InnerPicture {
    fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            painter: OverlayPainter::new()?,
            picture: Picture::new(gpu),
            changes: Changes::default(),
            is_moving: false,
        })
    }

    /// True if it differs from the last.
    fn draw(&mut self, gpu: &Gpu, engine: &Engine, request: &PictureRequest) -> Result<bool> {
        let mut snapshot = match &request.players {
            Players::Of(subject) => engine.snapshot_of(subject),
            Players::Sample(sample) => Snapshot::clone(sample),
        };
        if request.labels_cameras {
            snapshot.presentation.camera_frames = CameraFrames::Labelled;
        }
        self.painter.set_theme(&request.theme);
        let shot = Shot { snapshot: &snapshot, layout: &request.layout, size: request.size, transparent: false };
        let painted = self.painter.paint(shot);
        self.is_moving = painted.is_moving && matches!(request.players, Players::Of(_));
        let is_new = self.changes.note(request.size, &painted.scene, &painted.output);
        if is_new {
            self.picture.draw(gpu, self.painter.tessellate(painted, request.size))?;
        }
        Ok(is_new)
    }
}

pub struct MainWindow {
    pictures: Vec<InnerPicture>,
    /// Where they were in the last redraw.
    places: Vec<egui::Pos2>,
    thumbnails: Option<InnerPicture>,
    inset: Inset,
    controls_layer: Picture,
    controls_changes: Changes,
    input: egui_winit::State,
    /// The zoom that fits the window's size. The user may have zoomed since, with Ctrl and plus or minus.
    fitting_zoom: f32,
    pub surface: WindowSurface,
}

/// `size` is from the command line, in pixels, and `remembered` in points.
fn attributes(event_loop: &ActiveEventLoop, size: Option<Size>, remembered: Option<(u32, u32)>) -> WindowAttributes {
    // AccessKit must be set up before the window is first shown.
    let attributes = with_class(Window::default_attributes(), CLASS).with_title(TITLE).with_visible(false);
    if let Some(Size { width, height }) = size {
        return attributes.with_inner_size(PhysicalSize::new(width, height));
    }
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let desktop = monitor.map(|it| it.size().to_logical::<u32>(it.scale_factor())).filter(|size| size.width > 0);
    let (most_width, most_height) = desktop.map_or(USUAL_SIZE, Into::into);
    let (width, height) =
        remembered.unwrap_or((USUAL_SIZE.0.min(most_width * 9 / 10), USUAL_SIZE.1.min(most_height * 9 / 10)));
    attributes
        .with_inner_size(LogicalSize::new(
            width.min(most_width).max(MIN_SIZE.0),
            height.min(most_height).max(MIN_SIZE.1),
        ))
        .with_min_inner_size(LogicalSize::<u32>::from(MIN_SIZE))
}

impl MainWindow {
    /// `controls` must not have been shown in another window, whose fonts this one would lack.
    pub fn open(
        event_loop: &ActiveEventLoop,
        proxy: EventLoopProxy<UserEvent>,
        size: Option<Size>,
        engine: &Engine,
        controls: &Controls,
    ) -> Result<Self> {
        let surface =
            WindowSurface::open(event_loop, attributes(event_loop, size, engine.settings().window.size), false)?;
        let (gpu, window) = (surface.gpu(), &surface.window);
        let (scale, max_side) = (Some(window.scale_factor() as f32), Some(gpu.max_side() as usize));
        let mut input =
            egui_winit::State::new(controls.context().clone(), ViewportId::ROOT, window, scale, None, max_side);
        input.init_accesskit(event_loop, window, proxy);
        window.set_visible(true);
        Ok(Self {
            pictures: Vec::new(),
            places: Vec::new(),
            thumbnails: None,
            inset: Inset::new(gpu, surface.format()),
            controls_layer: Picture::for_format(gpu, surface.format()),
            controls_changes: Changes::default(),
            input,
            fitting_zoom: 1.0,
            surface,
        })
    }

    /// In points. None while it fills the screen or is minimized, which is not worth remembering.
    pub fn size_to_remember(&self) -> Option<(u32, u32)> {
        let window = &self.surface.window;
        let size = window.inner_size().to_logical::<u32>(window.scale_factor());
        (window.fullscreen().is_none() && size.width > 0).then_some(size.into())
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        if self.input.on_window_event(&self.surface.window, event).repaint {
            self.surface.redraw_soon();
        }
    }

    /// The tree of labels is built only while a screen reader asks for it.
    pub fn handle_screen_reader(&mut self, event: AccessEvent) {
        match event {
            AccessEvent::InitialTreeRequested => self.input.egui_ctx().enable_accesskit(),
            AccessEvent::ActionRequested(request) => self.input.on_accesskit_action_request(request),
            AccessEvent::AccessibilityDeactivated => self.input.egui_ctx().disable_accesskit(),
        }
    }

    /// It goes in steps, since each zoom needs letters of its own.
    fn fit_zoom(&mut self) {
        let window = &self.surface.window;
        let size = window.inner_size().to_logical::<f32>(window.scale_factor());
        let share = (size.width / FULL_SIZE.0).min(size.height / FULL_SIZE.1);
        let zoom = ((share * 20.0).floor() / 20.0).clamp(MIN_ZOOM, 1.0);
        if std::mem::replace(&mut self.fitting_zoom, zoom) != zoom {
            self.input.egui_ctx().set_zoom_factor(zoom);
        }
    }

    /// True if any is new, or has moved.
    fn draw_pictures(&mut self, engine: &Engine, requests: &[PictureRequest]) -> Result<bool> {
        let gpu = self.surface.gpu();
        while self.pictures.len() < requests.len() {
            self.pictures.push(InnerPicture::new(gpu)?);
        }
        let places: Vec<_> = requests.iter().map(|request| request.at).collect();
        let mut is_new = std::mem::replace(&mut self.places, places) != self.places;
        for (picture, request) in self.pictures.iter_mut().zip(requests) {
            is_new |= picture.draw(gpu, engine, request)?;
        }
        Ok(is_new)
    }

    fn draw_thumbnail(&mut self, engine: &Engine, request: &PictureRequest, controls: &mut Controls) -> Result<()> {
        let gpu = self.surface.gpu();
        let thumbnails = match &mut self.thumbnails {
            Some(thumbnails) => thumbnails,
            none => none.insert(InnerPicture::new(gpu)?),
        };
        thumbnails.draw(gpu, engine, request)?;
        controls.set_thumbnail(&thumbnails.picture.read(gpu)?);
        Ok(())
    }

    pub fn redraw(&mut self, engine: &Engine, styles: &OutputStyles, controls: &mut Controls) -> Result<()> {
        if self.surface.begin()? == GpuState::Restarted {
            let gpu = self.surface.gpu();
            self.pictures.clear();
            self.thumbnails = None;
            self.controls_layer.move_to(gpu, Some(self.surface.format()));
            self.inset = Inset::new(gpu, self.surface.format());
        }
        self.fit_zoom();
        let early = self.surface.early_texture();
        let input = self.input.take_egui_input(&self.surface.window);
        let (mut output, outcome) = controls.run(input, engine, styles);
        self.input.handle_platform_output(&self.surface.window, std::mem::take(&mut output.platform_output));
        if outcome.toggle_fullscreen {
            self.surface.toggle_fullscreen();
        }
        // The controls are drawn whatever becomes of the pictures, since they show the error.
        let drawn = self.draw_pictures(engine, &outcome.pictures);
        let pictures = || self.pictures.iter().zip(&outcome.pictures);
        let is_new =
            self.controls_changes.note(self.surface.size(), &DrawList::default(), &output) | matches!(drawn, Ok(true));
        let is_busy = outcome.thumbnail.is_some() || pictures().any(|(picture, _)| picture.is_moving);
        let delay =
            output.viewport_output.get(&ViewportId::ROOT).map_or(IDLE_REDRAW, |viewport| viewport.repaint_delay);
        self.surface.redraw_after(if is_busy { ANIMATION_STEP } else { delay });

        let target = self.surface.target(early, is_new);
        if target.is_none() {
            // Only the fonts' changes are needed.
            output.shapes.clear();
        }
        let plates = take_fills(&mut output.shapes, output.pixels_per_point);
        let ground = if outcome.is_bare { styles.main().theme().ground } else { ui::GROUND };
        let scene = DrawList { ground, plates, ..DrawList::default() };
        let (gpu, texture) = (self.surface.gpu(), target.as_ref().map(|target| &target.texture));
        let size = texture.map_or(self.surface.size(), |it| Size { width: it.width(), height: it.height() });
        let prepared = Prepared { size, scene, meshes: Meshes::new(controls.context(), output) };
        self.controls_layer.draw_over(gpu, texture, prepared, |pass| {
            for (picture, request) in pictures() {
                self.inset.draw(gpu, pass, picture.picture.texture(), request.at);
            }
        });
        self.surface.present(target);
        drawn?;
        outcome.thumbnail.map_or(Ok(()), |request| self.draw_thumbnail(engine, &request, controls))
    }
}
