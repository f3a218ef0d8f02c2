//! A window with its surface and its device, and when to draw on it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, OwnedDisplayHandle};
use winit::window::{Fullscreen, Icon, Window, WindowAttributes};

use crate::render::{Gpu, Size};

/// Even a still picture has a clock in it, so it is redrawn this often.
pub const IDLE_REDRAW: Duration = Duration::from_millis(500);
pub const ANIMATION_STEP: Duration = Duration::from_millis(12);
/// Bounds the frame rate where presenting does not wait for the monitor.
const MIN_WAIT: Duration = Duration::from_millis(4);
/// A still picture is presented again this often, for a capture that hooks the graphics driver and has only just begun.
const REFRESH: Duration = Duration::from_secs(5);

struct Swapchain {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    gpu: Gpu,
    is_software: bool,
    is_lost: Arc<AtomicBool>,
}

impl Swapchain {
    fn open(window: &Arc<Window>, display: &OwnedDisplayHandle, wants_alpha: bool) -> Result<Self> {
        let descriptor = || {
            let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
            if wants_alpha {
                // Direct3D's usual swap chain is always opaque.
                descriptor.backend_options.dx12.presentation_system = wgpu::Dx12SwapchainKind::DxgiFromVisual;
            }
            descriptor
        };
        let (gpu, surface) = Gpu::with_surface(descriptor, Arc::clone(window))?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the graphics adapter cannot draw to this window")?;
        let offered = surface.get_capabilities(&gpu.adapter);
        let is_plain = |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        config.format = offered.formats.into_iter().find(is_plain).unwrap_or(config.format);
        let tries_alpha = wants_alpha && !draws_nothing_see_through(&gpu.adapter.get_info());
        let alpha = SEE_THROUGH.into_iter().find(|mode| tries_alpha && offered.alpha_modes.contains(mode));
        config.alpha_mode = alpha.unwrap_or(wgpu::CompositeAlphaMode::Auto);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;
        let is_lost = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_lost);
        gpu.device.set_device_lost_callback(move |_, _| flag.store(true, Ordering::SeqCst));
        let adapter = gpu.adapter.get_info();
        tracing::info!("Drawing with {} ({})", adapter.name, adapter.backend);
        let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
        Ok(Self { surface, config, is_configured: false, gpu, is_software, is_lost })
    }
}

/// Metal offers only the second, and composites it as it would the first.
const SEE_THROUGH: [wgpu::CompositeAlphaMode; 2] =
    [wgpu::CompositeAlphaMode::PreMultiplied, wgpu::CompositeAlphaMode::PostMultiplied];

/// Mesa's software driver offers alpha in version 22, and then leaves the window black. Version 26 is known to be mended.
fn draws_nothing_see_through(adapter: &wgpu::AdapterInfo) -> bool {
    let major = adapter.driver_info.strip_prefix("Mesa ").and_then(|version| version.split('.').next()?.parse().ok());
    adapter.device_type == wgpu::DeviceType::Cpu && major.is_some_and(|major: u32| major < 26)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GpuState {
    Same,
    /// Everything must be set up on it again.
    Restarted,
}

pub struct WindowSurface {
    swapchain: Swapchain,
    display: OwnedDisplayHandle,
    redrawn_at: Instant,
    presented_at: Option<Instant>,
    /// The last redraw found something new, so the next one most likely will.
    is_busy: bool,
    /// None while a redraw that it asked for is on its way.
    due: Option<Instant>,
    pub window: Arc<Window>,
}

fn icon() -> Option<Icon> {
    let image = image::load_from_memory(include_bytes!("../../assets/icon.png")).ok()?.into_rgba8();
    Icon::from_rgba(image.to_vec(), image.width(), image.height()).ok()
}

/// Names the window's class, which only Windows has. OBS tells windows apart by it.
#[cfg_attr(not(windows), expect(unused_variables))]
pub fn with_class(attributes: WindowAttributes, class: &str) -> WindowAttributes {
    #[cfg(windows)]
    let attributes = winit::platform::windows::WindowAttributesExtWindows::with_class_name(attributes, class);
    attributes
}

impl WindowSurface {
    /// Where alpha is wanted and cannot be had, the window is an ordinary one.
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes, wants_alpha: bool) -> Result<Self> {
        if wants_alpha
            && let Some(surface) = Self::open_as(event_loop, attributes.clone(), true).ok().filter(Self::has_alpha)
        {
            return Ok(surface);
        }
        Self::open_as(event_loop, attributes, false)
    }

    fn open_as(event_loop: &ActiveEventLoop, attributes: WindowAttributes, wants_alpha: bool) -> Result<Self> {
        let attributes = attributes.with_window_icon(icon()).with_transparent(wants_alpha);
        // The desktop entry has this name too.
        #[cfg(target_os = "linux")]
        let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "stackcast", "stackcast");
        let window = Arc::new(event_loop.create_window(attributes).context("the window could not be opened")?);
        let (display, now) = (event_loop.owned_display_handle(), Instant::now());
        let swapchain = Swapchain::open(&window, &display, wants_alpha)?;
        Ok(Self { swapchain, display, redrawn_at: now, presented_at: None, is_busy: false, due: Some(now), window })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.swapchain.gpu
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.swapchain.config.format
    }

    pub fn has_alpha(&self) -> bool {
        SEE_THROUGH.contains(&self.swapchain.config.alpha_mode)
    }

    pub fn size(&self) -> Size {
        let (size, most) = (self.window.inner_size(), self.gpu().max_side());
        Size { width: size.width.min(most), height: size.height.min(most) }
    }

    pub fn toggle_fullscreen(&self) {
        self.window.set_fullscreen(self.window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)));
    }

    /// Destroys the device, as a failing driver would. The next redraw makes a new one.
    pub fn lose_device(&mut self) {
        self.swapchain.gpu.device.destroy();
        self.swapchain.is_lost.store(true, Ordering::SeqCst);
        self.redraw_soon();
    }

    pub fn redraw_soon(&mut self) {
        self.due = self.due.map(|due| due.min(self.redrawn_at + MIN_WAIT));
    }

    pub fn redraw_after(&mut self, after: Duration) {
        self.due = Some(self.redrawn_at + after.clamp(ANIMATION_STEP, IDLE_REDRAW));
    }

    /// Asks for a redraw if one is due, and says when to wake next.
    pub fn poll(&mut self, now: Instant) -> Option<Instant> {
        if self.due.take_if(|due| *due <= now).is_some() {
            self.window.request_redraw();
        }
        self.due
    }

    /// After these, what the window showed may be gone.
    pub fn notice(&mut self, event: &WindowEvent) {
        if matches!(event, WindowEvent::Resized(_) | WindowEvent::Occluded(false) | WindowEvent::Focused(_)) {
            self.presented_at = None;
            self.redraw_soon();
        }
    }

    /// Begins a redraw, and replaces the device if it was lost.
    pub fn begin(&mut self) -> Result<GpuState> {
        // It is the system that asks, because the window was covered.
        if self.due.is_some() {
            self.presented_at = None;
        }
        self.redrawn_at = Instant::now();
        self.redraw_after(IDLE_REDRAW);
        if !self.swapchain.is_lost.load(Ordering::SeqCst) {
            return Ok(GpuState::Same);
        }
        self.swapchain = Swapchain::open(&self.window, &self.display, self.has_alpha())?;
        self.presented_at = None;
        tracing::info!("The graphics were restarted");
        Ok(GpuState::Restarted)
    }

    /// Getting a texture may wait for the monitor. While things move it comes first, so that the newest frame is drawn.
    pub fn early_texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        self.is_busy.then(|| self.texture()).flatten()
    }

    /// The texture to draw on, unless the window shows the same already or cannot be drawn on.
    pub fn target(&mut self, early: Option<wgpu::SurfaceTexture>, is_new: bool) -> Option<wgpu::SurfaceTexture> {
        let has_tried = std::mem::replace(&mut self.is_busy, is_new);
        // Nothing hooks a software driver, and there one frame costs more than many seconds of waiting.
        let is_needed =
            is_new || self.presented_at.is_none_or(|at| at.elapsed() > REFRESH && !self.swapchain.is_software);
        let target = early.or_else(|| (is_needed && !has_tried).then(|| self.texture()).flatten());
        if is_needed && target.is_none() {
            self.presented_at = None;
        }
        target
    }

    fn texture(&mut self) -> Option<wgpu::SurfaceTexture> {
        let Size { width, height } = self.size();
        let Swapchain { surface, config, is_configured, gpu, is_lost, .. } = &mut self.swapchain;
        if width == 0 || height == 0 {
            return None;
        }
        if !std::mem::replace(is_configured, true) || (width, height) != (config.width, config.height) {
            config.width = width;
            config.height = height;
            surface.configure(&gpu.device, config);
        }
        match surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(texture) | wgpu::CurrentSurfaceTexture::Suboptimal(texture) => {
                return Some(texture);
            }
            wgpu::CurrentSurfaceTexture::Timeout | wgpu::CurrentSurfaceTexture::Occluded => {}
            wgpu::CurrentSurfaceTexture::Lost => is_lost.store(true, Ordering::SeqCst),
            _ => *is_configured = false,
        }
        None
    }

    pub fn present(&mut self, target: Option<wgpu::SurfaceTexture>) {
        let Some(target) = target else { return };
        self.window.pre_present_notify();
        self.swapchain.gpu.queue.present(target);
        self.presented_at = Some(self.redrawn_at);
    }
}
