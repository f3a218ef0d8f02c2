//! Puts the finished output into a window, under the controls.
//!
//! egui could show it as an image, but on a software rasteriser that costs several times as much as drawing the output.

use egui::Pos2;

use super::Gpu;

pub struct Inset(wgpu::RenderPipeline);

impl Inset {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/inset.wgsl"));
        let vertex =
            wgpu::VertexState { module, entry_point: None, buffers: &[], compilation_options: Default::default() };
        Self(gpu.strip_pipeline(None, vertex, None, format.into()))
    }

    /// `at` is the top left corner, in pixels. It leaves the viewport there.
    pub fn draw(&self, gpu: &Gpu, pass: &mut wgpu::RenderPass, picture: &wgpu::Texture, at: Pos2) {
        let view = picture.create_view(&Default::default());
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("inset"),
            layout: &self.0.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }],
        });
        pass.set_viewport(at.x, at.y, picture.width() as f32, picture.height() as f32, 0.0, 1.0);
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..4, 0..1);
    }
}
