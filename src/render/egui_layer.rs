//! Draws one egui context's output onto a texture.

use egui::{ClippedPrimitive, Color32, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

use super::Gpu;

/// One pass of an egui context, tessellated.
pub struct Meshes {
    primitives: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    pixels_per_point: f32,
}

impl Meshes {
    pub fn new(context: &egui::Context, output: egui::FullOutput) -> Self {
        let pixels_per_point = output.pixels_per_point;
        Self {
            primitives: context.tessellate(output.shapes, pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point,
        }
    }
}

/// egui insists that texture changes be applied or cleared, even if nothing is ever drawn.
impl Drop for Meshes {
    fn drop(&mut self) {
        self.textures.clear();
    }
}

pub struct EguiLayer {
    pub renderer: Renderer,
}

impl EguiLayer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            renderer: Renderer::new(&gpu.device, format, RendererOptions { dithering: false, ..Default::default() }),
        }
    }

    /// Clears `target` to `ground`, lets `under` draw on it, and then draws `meshes`.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::Texture,
        ground: Color32,
        meshes: Meshes,
        under: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: meshes.pixels_per_point,
        };
        for (id, deltas) in &meshes.textures.set {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&gpu.device, &gpu.queue, *id, delta));
        }
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &meshes.primitives, &screen);
        let [r, g, b, a] = ground.to_normalized_gamma_f32().map(f64::from);
        let view = target.create_view(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                store: wgpu::StoreOp::Store,
            },
        };
        let descriptor = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        let mut pass = encoder.begin_render_pass(&descriptor).forget_lifetime();
        under(&mut pass);
        self.renderer.render(&mut pass, &meshes.primitives, &screen);
        drop(pass);
        gpu.queue.submit(uploads.into_iter().chain([encoder.finish()]));
        meshes.textures.free.iter().for_each(|id| self.renderer.free_texture(id));
    }
}
