//! The output's off-screen texture. Windows, browser sources and exports all show this one picture.

use std::sync::mpsc;

use egui::Color32;
use image::RgbaImage;

use super::egui_layer::EguiLayer;
use super::scene_layer::SceneLayer;
use super::{DrawList, Gpu, GpuError, Meshes, Size};

/// Not an sRGB format: egui and the shaders both blend in gamma space.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const NO_SIZE: Size = Size { width: 1, height: 1 };

/// Everything that the CPU works out for one picture.
pub struct Prepared {
    pub size: Size,
    pub scene: DrawList,
    pub meshes: Meshes,
}

pub struct Picture {
    texture: wgpu::Texture,
    scene: SceneLayer,
    text: EguiLayer,
    /// Kept from one reading to the next.
    read_back: Option<wgpu::Buffer>,
}

fn texture(gpu: &Gpu, Size { width, height }: Size) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("output"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    })
}

impl Picture {
    pub fn new(gpu: &Gpu) -> Self {
        Self::for_format(gpu, FORMAT)
    }

    /// Creates a renderer that is used only through [`Self::draw_on`], with targets of this format.
    pub fn for_format(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            texture: texture(gpu, NO_SIZE),
            scene: SceneLayer::new(gpu, format),
            text: EguiLayer::new(gpu, format),
            read_back: None,
        }
    }

    /// Starts again on another device. `format` is as for [`Self::for_format`].
    pub fn move_to(&mut self, gpu: &Gpu, format: Option<wgpu::TextureFormat>) {
        let format = format.unwrap_or(FORMAT);
        self.texture = texture(gpu, NO_SIZE);
        self.scene = SceneLayer::new(gpu, format);
        self.read_back = None;
        self.text.move_to(gpu, format);
    }

    /// Draws straight onto a window, which saves copying every pixel. With no target, it only updates the fonts.
    pub fn draw_on(&mut self, gpu: &Gpu, target: Option<&wgpu::Texture>, prepared: Prepared) {
        self.draw_over(gpu, target, prepared, |_| {});
    }

    /// Like [`Self::draw_on`], but `under` draws on the background first.
    pub fn draw_over(
        &mut self,
        gpu: &Gpu,
        target: Option<&wgpu::Texture>,
        Prepared { size, scene, meshes }: Prepared,
        under: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let Some(target) = target else { return self.text.skip(gpu, meshes) };
        self.scene.upload(gpu, &scene, size);
        self.text.draw(gpu, target, scene.ground, meshes, |pass| {
            under(pass);
            pass.set_viewport(0.0, 0.0, size.width as f32, size.height as f32, 0.0, 1.0);
            self.scene.draw(pass, &scene);
        });
    }

    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    pub fn draw(&mut self, gpu: &Gpu, prepared: Prepared) -> Result<(), GpuError> {
        let size = prepared.size;
        if size.width.max(size.height) > gpu.max_side() {
            self.draw_on(gpu, None, prepared);
            return Err(GpuError::TooLarge(gpu.max_side()));
        }
        if (self.texture.width(), self.texture.height()) != (size.width, size.height) {
            self.texture = texture(gpu, size);
        }
        self.draw_on(gpu, Some(&self.texture.clone()), prepared);
        Ok(())
    }

    /// The last picture drawn, with straight alpha as image files have it.
    pub fn read(&mut self, gpu: &Gpu) -> Result<RgbaImage, GpuError> {
        let (width, height) = (self.texture.width(), self.texture.height());
        let mut pixels = Vec::with_capacity((width * height * 4) as usize);
        self.read_with(gpu, |rows, stride| {
            for row in rows.chunks(stride) {
                pixels.extend_from_slice(&row[..width as usize * 4]);
            }
        })?;
        unmultiply(&mut pixels);
        RgbaImage::from_vec(width, height, pixels).ok_or(GpuError::ReadBack)
    }

    /// Lends `read` the last picture drawn, as rows of premultiplied RGBA, and the bytes from one row to the next.
    pub fn read_with(&mut self, gpu: &Gpu, read: impl FnOnce(&[u8], usize)) -> Result<(), GpuError> {
        let stride = (self.texture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let size = u64::from(stride) * u64::from(self.texture.height());
        let buffer = self.read_back.take().filter(|buffer| buffer.size() == size).unwrap_or_else(|| {
            let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("read-back"),
                size,
                usage,
                mapped_at_creation: false,
            })
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| sender.send(outcome.is_ok()).unwrap_or_default());
        if gpu.device.poll(wgpu::PollType::wait_indefinitely()).is_err() || mapped.try_recv() != Ok(true) {
            return Err(GpuError::ReadBack);
        }
        read(&buffer.get_mapped_range(..).map_err(|_| GpuError::ReadBack)?, stride as usize);
        buffer.unmap();
        self.read_back = Some(buffer);
        Ok(())
    }
}

/// Turns premultiplied RGBA into straight RGBA.
pub fn unmultiply(pixels: &mut [u8]) {
    for pixel in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let [r, g, b, a] = *pixel;
        *pixel = Color32::from_rgba_premultiplied(r, g, b, a).to_srgba_unmultiplied();
    }
}
