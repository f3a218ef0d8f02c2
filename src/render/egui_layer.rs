//! Draws one egui context's output onto a texture.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, Color32, ImageData, TextureId, TexturesDelta};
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

pub(super) struct EguiLayer {
    renderer: Renderer,
    /// egui sends each texture once, so a new device gets them from these copies.
    textures: HashMap<TextureId, ImageDelta>,
}

impl EguiLayer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = Renderer::new(&gpu.device, format, RendererOptions { dithering: false, ..Default::default() });
        Self { renderer, textures: HashMap::new() }
    }

    /// Starts again on another device, with the textures that it had.
    pub fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) {
        self.renderer = Self::new(gpu, format).renderer;
        self.textures.iter().for_each(|(&id, whole)| self.renderer.update_texture(&gpu.device, &gpu.queue, id, whole));
    }

    /// Takes the textures of `meshes` that will not be drawn.
    pub fn skip(&mut self, gpu: &Gpu, meshes: Meshes) {
        self.set_textures(gpu, &meshes);
        self.free_textures(&meshes);
    }

    fn set_textures(&mut self, gpu: &Gpu, meshes: &Meshes) {
        for (&id, deltas) in &meshes.textures.set {
            for delta in deltas {
                match delta.pos.zip(self.textures.get_mut(&id)) {
                    Some((at, whole)) => patch(&mut whole.image, &delta.image, at),
                    None => drop(self.textures.insert(id, delta.clone())),
                }
                self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
        }
    }

    fn free_textures(&mut self, meshes: &Meshes) {
        for id in &meshes.textures.free {
            self.renderer.free_texture(id);
            self.textures.remove(id);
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
        self.set_textures(gpu, &meshes);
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
        self.free_textures(&meshes);
    }
}

fn patch(ImageData::Color(whole): &mut ImageData, ImageData::Color(part): &ImageData, [left, top]: [usize; 2]) {
    let (whole, width) = (Arc::make_mut(whole), part.width().max(1));
    let stride = whole.width().max(1);
    for (row, pixels) in whole.pixels_mut().chunks_mut(stride).skip(top).zip(part.pixels().chunks(width)) {
        row.iter_mut().skip(left).zip(pixels).for_each(|(old, new)| *old = *new);
    }
}
