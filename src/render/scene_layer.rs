//! The pipelines that draw a [`DrawList`].

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use egui::{Color32, Rect};
use strum::VariantArray;

use super::background::BackgroundLayer;
use super::{DrawList, Gpu, Size, Skin};

/// Matches `Instance` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    rect: [f32; 4],
    colours: [[u8; 4]; 3],
    params: [f32; 3],
}

const ATTRIBUTES: [wgpu::VertexAttribute; 5] =
    wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Float32x3];

impl Instance {
    fn new(rect: Rect, colours: [Color32; 3], params: [f32; 3]) -> Self {
        Self {
            rect: [rect.min.x, rect.min.y, rect.max.x, rect.max.y],
            colours: colours.map(|colour| colour.to_array()),
            params,
        }
    }
}

/// A software rasteriser pays for every branch of a shader at every pixel, so each pipeline does as little as it can.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum Pipeline {
    /// The whole of a small plate.
    Plate,
    /// A large plate is a rim and a core.
    Rim,
    Core,
    OpaqueCore,
    Block,
    Symbol,
}

impl Pipeline {
    fn entry_points(self, skin: Skin) -> (&'static str, &'static str) {
        match self {
            Self::Plate => ("plate_vertex", "plate_fragment"),
            Self::Rim => ("rim_vertex", "plate_fragment"),
            Self::Core | Self::OpaqueCore => ("core_vertex", "core_fragment"),
            Self::Block => {
                ("block_vertex", ["glossy_block", "flat_block", "glass_block", "outline_block"][skin as usize])
            }
            Self::Symbol => {
                ("block_vertex", ["glossy_symbol", "flat_symbol", "glass_symbol", "outline_symbol"][skin as usize])
            }
        }
    }

    fn vertices(self) -> u32 {
        if self == Self::Rim { 10 } else { 4 }
    }
}

/// Which instances each pipeline draws, in order.
fn batches(scene: &DrawList) -> Vec<(Pipeline, Range<u32>)> {
    let plates = scene.plates.iter().map(|plate| {
        if !plate.has_core() {
            &[Pipeline::Plate][..]
        } else if plate.top.is_opaque() && plate.bottom.is_opaque() {
            &[Pipeline::Rim, Pipeline::OpaqueCore]
        } else {
            &[Pipeline::Rim, Pipeline::Core]
        }
    });
    let blocks = scene
        .blocks
        .iter()
        .map(|block| if block.mark.is_symbol() { &[Pipeline::Symbol][..] } else { &[Pipeline::Block] });
    let cut_outs = scene.cut_outs.iter().map(|_| &[Pipeline::OpaqueCore][..]);
    let mut batches: Vec<(Pipeline, Range<u32>)> = Vec::new();
    for (index, pipelines) in (0..).zip(cut_outs.chain(plates).chain(blocks)) {
        for &pipeline in pipelines {
            match batches.last_mut() {
                Some((last, instances)) if *last == pipeline => instances.end += 1,
                _ => batches.push((pipeline, index..index + 1)),
            }
        }
    }
    batches
}

struct PipelineMaker {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
}

impl PipelineMaker {
    fn make(&self, gpu: &Gpu, kind: Pipeline, skin: Skin) -> wgpu::RenderPipeline {
        let instances = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &ATTRIBUTES,
        };
        let (vertex_entry, fragment_entry) = kind.entry_points(skin);
        let vertex = wgpu::VertexState {
            module: &self.module,
            entry_point: Some(vertex_entry),
            buffers: &[Some(instances)],
            compilation_options: Default::default(),
        };
        let blend = (kind != Pipeline::OpaqueCore).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let target = wgpu::ColorTargetState { blend, ..self.format.into() };
        gpu.strip_pipeline(Some(&self.layout), vertex, Some(fragment_entry), target)
    }
}

pub(super) struct SceneLayer {
    /// In the order of [`Pipeline`].
    pipelines: Vec<wgpu::RenderPipeline>,
    skin: Skin,
    maker: PipelineMaker,
    background: Option<BackgroundLayer>,
    viewport: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    instances: wgpu::Buffer,
}

fn buffer(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: Some("scene"), size, usage, mapped_at_creation: false })
}

impl SceneLayer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let module = device.create_shader_module(wgpu::include_wgsl!("../../shaders/scene.wgsl"));
        let bindings_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("scene"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("scene"),
            bind_group_layouts: &[Some(&bindings_layout)],
            immediate_size: 0,
        });
        let (maker, skin) = (PipelineMaker { module, layout, format }, Skin::default());
        let viewport = buffer(gpu, size_of::<[f32; 4]>() as u64, wgpu::BufferUsages::UNIFORM);
        Self {
            pipelines: Pipeline::VARIANTS.iter().map(|&kind| maker.make(gpu, kind, skin)).collect(),
            skin,
            maker,
            background: None,
            bindings: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("scene"),
                layout: &bindings_layout,
                entries: &[wgpu::BindGroupEntry { binding: 0, resource: viewport.as_entire_binding() }],
            }),
            viewport,
            instances: buffer(gpu, 1 << 14, wgpu::BufferUsages::VERTEX),
        }
    }

    pub fn upload(&mut self, gpu: &Gpu, scene: &DrawList, size: Size) {
        if std::mem::replace(&mut self.skin, scene.skin) != scene.skin {
            for kind in [Pipeline::Block, Pipeline::Symbol] {
                self.pipelines[kind as usize] = self.maker.make(gpu, kind, scene.skin);
            }
        }
        let earlier = self.background.take();
        self.background = scene.background.as_ref().and_then(|image| {
            BackgroundLayer::for_image(earlier, gpu, self.maker.format, &self.viewport, image, size.width)
        });
        let cut_outs = scene.cut_outs.iter().map(|&rect| Instance::new(rect, [scene.ground; 3], [0.0; 3]));
        let plates = scene.plates.iter().map(|plate| {
            let radius = plate.radius.min(plate.rect.size().min_elem() / 2.0);
            Instance::new(plate.rect, [plate.top, plate.bottom, plate.border], [radius, plate.border_width, plate.blur])
        });
        let blocks = scene.blocks.iter().map(|block| {
            let params = [f32::from(block.mark as u8), block.flash, block.opacity];
            Instance::new(block.rect, [block.body, block.light, Color32::TRANSPARENT], params)
        });
        let instances: Vec<Instance> = cut_outs.chain(plates).chain(blocks).collect();
        let bytes: &[u8] = bytemuck::cast_slice(&instances);
        if bytes.len() as u64 > self.instances.size() {
            self.instances = buffer(gpu, bytes.len().next_power_of_two() as u64, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
        let viewport = [size.width as f32, size.height as f32, 0.0, 0.0];
        gpu.queue.write_buffer(&self.viewport, 0, bytemuck::bytes_of(&viewport));
    }

    /// Draws the scene that was last uploaded.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, scene: &DrawList) {
        if let Some(background) = &self.background {
            background.draw(pass);
        }
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        for (pipeline, instances) in batches(scene) {
            pass.set_pipeline(&self.pipelines[pipeline as usize]);
            pass.draw(0..pipeline.vertices(), instances);
        }
    }
}
