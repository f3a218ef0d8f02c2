//! Finding a graphics adapter, and saying what to do when there is none.

use std::sync::{Arc, LazyLock};

use super::Picture;

const DRIVER_ADVICE: &str = if cfg!(target_os = "linux") {
    "Install a graphics driver (with no GPU, a software one will do: on Debian and Ubuntu, `mesa-vulkan-drivers`). \
    `stackcast stats FILE` and `stackcast live --headless` work without one"
} else {
    "Install or update the graphics driver. `stackcast stats FILE` and `stackcast live --headless` work without one"
};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error("no graphics adapter was found. {DRIVER_ADVICE}")]
    NoAdapter,
    #[error("the graphics adapter could not be opened ({0}). {DRIVER_ADVICE}")]
    Device(wgpu::RequestDeviceError),
    #[error("this graphics adapter draws at most {0} pixels a side; choose a smaller size")]
    TooLarge(u32),
    #[error("the picture could not be read back from the graphics adapter")]
    ReadBack,
}

#[derive(Clone, Debug)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// `WGPU_BACKEND` and wgpu's other variables overrule `backends`.
fn instance(descriptor: wgpu::InstanceDescriptor, backends: wgpu::Backends) -> wgpu::Instance {
    wgpu::Instance::new(
        wgpu::InstanceDescriptor { backends, flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env(),
    )
}

/// Direct3D can have an adapter and yet no compiler that takes the shaders, as under Wine.
static DIRECT3D_DRAWS: LazyLock<bool> = LazyLock::new(|| {
    let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle(), wgpu::Backends::DX12);
    Gpu::new(&instance, None).is_ok_and(|gpu| {
        let [invalid, internal] = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal]
            .map(|filter| gpu.device.push_error_scope(filter));
        drop(Picture::new(&gpu));
        [internal, invalid].map(|scope| pollster::block_on(scope.pop())).iter().all(Option::is_none)
    })
});

/// Tries Direct3D first on Windows, where wgpu would take Vulkan, which cannot make a window see-through there.
fn open_preferred<T>(
    descriptor: impl Fn() -> wgpu::InstanceDescriptor,
    open: impl Fn(&wgpu::Instance) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    if cfg!(windows)
        && *DIRECT3D_DRAWS
        && let Ok(opened) = open(&instance(descriptor(), wgpu::Backends::DX12))
    {
        return Ok(opened);
    }
    open(&instance(descriptor(), !wgpu::Backends::DX12))
}

impl Gpu {
    /// This works without a display.
    pub fn headless() -> Result<Self, GpuError> {
        open_preferred(wgpu::InstanceDescriptor::new_without_display_handle, |instance| Self::new(instance, None))
    }

    pub fn with_surface(
        descriptor: impl Fn() -> wgpu::InstanceDescriptor,
        window: impl Into<wgpu::SurfaceTarget<'static>> + Clone,
    ) -> Result<(Self, wgpu::Surface<'static>), GpuError> {
        open_preferred(descriptor, |instance| {
            // With no driver at all, it is the surface that fails first.
            let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
            Ok((Self::new(instance, Some(&surface))?, surface))
        })
    }

    fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, GpuError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: surface, power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::NoAdapter)?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(GpuError::Device)?;
        // wgpu's default is to panic, which would end the recordings too.
        device.on_uncaptured_error(Arc::new(|error| tracing::error!("Graphics error: {error}")));
        Ok(Self { adapter, device, queue })
    }

    /// A pipeline that draws triangle strips, with no depth and no multisampling.
    pub(super) fn strip_pipeline(
        &self,
        layout: Option<&wgpu::PipelineLayout>,
        vertex: wgpu::VertexState,
        fragment_entry: Option<&str>,
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: fragment_entry,
            layout,
            fragment: Some(wgpu::FragmentState {
                module: vertex.module,
                entry_point: fragment_entry,
                targets: &[Some(target)],
                compilation_options: Default::default(),
            }),
            vertex,
            primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// The longest side of a texture.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}
