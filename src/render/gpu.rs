//! Finding a graphics adapter, and saying what to do when there is none.

use std::sync::Arc;

const DRIVER_ADVICE: &str = "Install a graphics driver (with no GPU, a software one will do: on Debian and Ubuntu, \
    `mesa-vulkan-drivers`). `stackcast stats FILE` and `stackcast live --headless` work without one";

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

impl Gpu {
    /// This works without a display.
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(&Self::instance(wgpu::InstanceDescriptor::new_without_display_handle()), None)
    }

    /// `WGPU_BACKEND` and wgpu's other variables apply.
    pub fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env())
    }

    pub fn with_surface(
        instance: &wgpu::Instance,
        window: impl Into<wgpu::SurfaceTarget<'static>>,
    ) -> Result<(Self, wgpu::Surface<'static>), GpuError> {
        // With no driver at all, it is the surface that fails first.
        let surface = instance.create_surface(window).map_err(|_| GpuError::NoAdapter)?;
        Ok((Self::new(instance, Some(&surface))?, surface))
    }

    fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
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
