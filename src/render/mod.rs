//! Draws a frame [`Packet`] with wgpu. It knows nothing of effects or of the browser.
//!
//! A frame has up to five steps, each left out unless the effect needs it: the sun's maps, a depth
//! map for soft particles, the scene, bloom, and the copy to the canvas.

mod gpu;
mod mesh;
mod pipelines;
mod post;
mod scene;
mod shaders;
mod sheet;
mod targets;
mod uniforms;
mod view;

use bytemuck::bytes_of;
use glam::Vec4;
use wgpu::{TextureFormat, TextureFormatFeatureFlags as FormatFlags};

pub use gpu::{COLOR, Gpu};
pub use mesh::Mesh;
pub use sheet::{Picture, Sheet, SheetMaker};
pub use uniforms::Observer;
pub use view::View;

use crate::packet::{Mode, Packet, SolidStyle, flags};
use pipelines::{Attachments, Pass, Pipelines};
use post::Post;
use scene::ScenePainter;
use targets::{Maps, Needs, Targets};
use uniforms::{DrawExtras, Finish, Scene, push_slot};
use view::Inputs;

const SAMPLES: u32 = 4;
/// Past this, pixels are too small for their steps to show, and multisampling too costly.
const MAX_MULTISAMPLED_PIXELS: u32 = 3_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum DebugView {
    Wireframe,
    /// Colours quads by their place in the draw order.
    Order,
    /// Colours pixels by how many quads cover them.
    Overdraw,
}

/// Where and how to draw a frame.
pub struct Output<'a> {
    /// In the format [`COLOR`]. The picture goes to its top left.
    pub canvas: &'a wgpu::Texture,
    pub size: [u32; 2],
    /// In place of the effect's, with straight alpha.
    pub background: Option<Vec4>,
    pub debug: Option<DebugView>,
    pub observer: Option<Observer>,
}

pub struct Renderer {
    pub gpu: Gpu,
    pub sheets: SheetMaker,
    pipelines: Pipelines,
    post: Post,
    /// Bound while the real maps are being drawn.
    no_maps: Maps,
    /// Keeps light above 1 for the bloom, where the device can draw in floats.
    bloom_format: TextureFormat,
    uniforms: Vec<u8>,
}

impl Renderer {
    /// Asks for no more than WebGL2 promises, but for the adapter's largest textures.
    ///
    /// # Errors
    /// When the adapter gives no device.
    pub async fn new(adapter: &wgpu::Adapter) -> Result<Self, wgpu::RequestDeviceError> {
        let offered = adapter.limits();
        let limits = wgpu::Limits {
            max_texture_dimension_2d: offered.max_texture_dimension_2d,
            max_texture_array_layers: offered.max_texture_array_layers,
            ..wgpu::Limits::downlevel_webgl2_defaults()
        };
        let descriptor = wgpu::DeviceDescriptor { required_limits: limits.clone(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await?;
        let gpu = Gpu::new(device, queue, limits);

        // WebGPU always can, and asking would link wgpu's table of every format.
        let has_float = cfg!(feature = "webgpu") || can_draw_floats(adapter);
        let pipelines = Pipelines::new(&gpu);
        Ok(Renderer {
            sheets: SheetMaker::new(&gpu),
            post: Post::new(&gpu),
            no_maps: pipelines.map_layout.maps(&gpu, [1, 1], 1),
            bloom_format: if has_float { TextureFormat::Rgba16Float } else { COLOR },
            uniforms: Vec::new(),
            pipelines,
            gpu,
        })
    }

    /// Returns the texture for the next frame's records, which the caller fills row after row
    /// before [`Self::draw`]. They can then go there straight from the simulation's memory.
    pub fn prepare<'a>(&self, view: &'a mut View, packet: &Packet, record_words: u32) -> &'a wgpu::Texture {
        let slots = packet.solids.len() + packet.draws.len();
        let bytes = uniforms::ITEMS_OFFSET as usize + slots * uniforms::SLOT;
        &view.reserve(&self.gpu, &self.pipelines.scene_layout, record_words, bytes).records.raw
    }

    /// Draws the packet that `view` was prepared for. Returns the draw calls made for solids and
    /// particles.
    pub fn draw(&mut self, view: &mut View, packet: &Packet, output: &Output) -> u32 {
        let background = match output.background.unwrap_or(packet.header.background.into()) {
            _ if output.debug == Some(DebugView::Overdraw) => Vec4::ZERO,
            color => color * Vec4::new(color.w, color.w, color.w, 1.0),
        };
        let needs = self.needs(packet, output, background.w >= 1.0);
        view.targets.take_if(|targets| targets.needs != needs);
        view.targets.get_or_insert_with(|| Targets::new(&self.gpu, &self.pipelines.map_layout, needs));
        let (Some(targets), Some(inputs)) = (&view.targets, &view.inputs) else { return 0 };
        self.write_uniforms(view, inputs, packet, output, &needs, background);

        let canvas = output.canvas.create_view(&Default::default());
        let mut encoder = self.gpu.encoder();
        let (gpu, pipelines) = (&self.gpu, &mut self.pipelines);
        let mut painter = ScenePainter { gpu, pipelines, packet, view, inputs, draw_calls: 0 };
        if needs.shadows {
            let veil = gpu::attachment(&targets.maps.sun_veil.view, Some(wgpu::Color::WHITE));
            let pass = gpu::begin_pass(&mut encoder, Some(veil), Some(&targets.maps.sun_depth.view));
            let into = Attachments { color: Some(COLOR), has_depth: true, samples: 1 };
            painter.paint(pass, Pass::Shadow, into, &self.no_maps.group);
        }
        if needs.soft {
            let pass = gpu::begin_pass(&mut encoder, None, Some(&targets.maps.solid_depth.view));
            let into = Attachments { color: None, has_depth: true, samples: 1 };
            painter.paint(pass, Pass::Depth, into, &self.no_maps.group);
        }
        let pass = targets.begin_scene(&mut encoder, &canvas, background);
        let into = Attachments { color: Some(needs.format), has_depth: needs.depth, samples: needs.samples };
        painter.paint(pass, output.debug.map_or(Pass::Color, Pass::Debug), into, &targets.maps.group);

        if let Some(scene) = &targets.color {
            let uniforms = &inputs.uniforms.group;
            let mut chain = post::Chain { post: &mut self.post, gpu, encoder: &mut encoder, uniforms };
            let (entry, glow) = match chain.bloom(scene, &targets.bloom) {
                Some(glow) => ("present_bloom", glow),
                None if output.debug == Some(DebugView::Overdraw) => ("present_heat", scene),
                None => ("present", scene),
            };
            chain.present(entry, scene, glow, &canvas);
        }
        gpu.submit(encoder);
        painter.draw_calls
    }

    fn needs(&self, packet: &Packet, output: &Output, is_opaque: bool) -> Needs {
        let Output { size, canvas, debug, .. } = *output;
        let (mut all_flags, mut has_meshes, mut has_soft) = (0, false, false);
        for draw in packet.draws {
            all_flags |= draw.flags;
            has_meshes |= draw.mode == Mode::Mesh;
            has_soft |= draw.softness > 0.0;
        }
        let has_solid = packet.solids.iter().any(|solid| solid.style == SolidStyle::Solid);
        let depth = has_meshes || !packet.solids.is_empty();
        let has_casters = has_solid || all_flags & flags::CAST_SHADOWS != 0;
        let has_receivers = !packet.solids.is_empty() || all_flags & flags::RECEIVE_SHADOWS != 0;
        let bloom = debug.is_none() && packet.header.bloom.intensity > 0.0;
        // Textures and the ground have soft edges of their own.
        let has_edges = (has_meshes || has_solid) && debug != Some(DebugView::Overdraw);
        Needs {
            size,
            format: if bloom { self.bloom_format } else { COLOR },
            samples: if has_edges && size[0] * size[1] <= MAX_MULTISAMPLED_PIXELS { SAMPLES } else { 1 },
            offscreen: bloom || !is_opaque || size != [canvas.width(), canvas.height()],
            depth,
            soft: has_soft && debug.is_none(),
            shadows: has_casters && has_receivers && packet.header.lighting.shadow_strength > 0.0,
            bloom,
        }
    }

    fn write_uniforms(
        &mut self,
        view: &View,
        inputs: &Inputs,
        packet: &Packet,
        output: &Output,
        needs: &Needs,
        background: Vec4,
    ) {
        let (header, [width, height]) = (packet.header, output.size);
        let mut scene = Scene::new(packet, height, inputs.records.raw.width().ilog2());
        let mut sun = scene;
        if needs.shadows {
            sun = scene.cast_shadows(header.camera.target.into(), header.lighting.shadow_strength);
        }
        if let Some(observer) = &output.observer {
            scene.observe(observer, width as f32 / height as f32);
        }

        let bytes = &mut self.uniforms;
        bytes.clear();
        push_slot(bytes, &[bytes_of(&scene)]);
        push_slot(bytes, &[bytes_of(&sun)]);
        push_slot(bytes, &[bytes_of(&Finish::new(background, &header.bloom))]);
        for solid in packet.solids {
            push_slot(bytes, &[bytes_of(solid)]);
        }
        let total: u32 = packet.draws.iter().map(|draw| draw.count).sum();
        let mut rank = [0.0, 1.0 / (total.max(2) - 1) as f32];
        for draw in packet.draws {
            let frames = view.sheet(draw.texture).map_or(1, |sheet| sheet.frames);
            push_slot(bytes, &[bytes_of(draw), bytes_of(&DrawExtras { rank, frames })]);
            rank[0] += rank[1] * draw.count as f32;
        }
        self.gpu.write(&inputs.uniforms.buffer, bytes);
    }
}

fn can_draw_floats(adapter: &wgpu::Adapter) -> bool {
    let float = adapter.get_texture_format_features(TextureFormat::Rgba16Float);
    float.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
        && float.flags.contains(FormatFlags::BLENDABLE | FormatFlags::MULTISAMPLE_X4)
}
