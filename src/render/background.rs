//! The picture behind the panels.

use wgpu::util::DeviceExt;

use super::Gpu;
use crate::format::image::Image;

/// It is made for one picture, at one of its sizes.
pub(super) struct BackgroundLayer {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    /// The picture's id and its width.
    holds: (u64, u32),
}

impl BackgroundLayer {
    /// `earlier` is kept if it holds the right picture. None for a picture that cannot be read.
    pub fn for_image(
        earlier: Option<Self>,
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        viewport: &wgpu::Buffer,
        image: &Image,
        width: u32,
    ) -> Option<Self> {
        let pixels = image.pixels(width as f32).ok()?;
        let holds = (image.id(), pixels.width());
        let pipeline = match earlier {
            Some(earlier) if earlier.holds == holds => return Some(earlier),
            Some(earlier) => earlier.pipeline,
            None => pipeline(gpu, format),
        };
        let descriptor = wgpu::TextureDescriptor {
            label: Some("background"),
            size: wgpu::Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), pixels);
        let linear = wgpu::FilterMode::Linear;
        let sampler = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let (view, sampler) = (texture.create_view(&Default::default()), gpu.device.create_sampler(&sampler));
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("background"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&sampler) },
                wgpu::BindGroupEntry { binding: 2, resource: viewport.as_entire_binding() },
            ],
        });
        Some(Self { pipeline, bindings, holds })
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..4, 0..1);
    }
}

fn pipeline(gpu: &Gpu, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/background.wgsl"));
    let vertex = wgpu::VertexState { module, entry_point: None, buffers: &[], compilation_options: Default::default() };
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    gpu.strip_pipeline(None, vertex, None, wgpu::ColorTargetState { blend, ..format.into() })
}
