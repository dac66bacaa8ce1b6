//! The textures that one view's passes draw into. An effect pays only for those that it needs.

use glam::Vec4;
use wgpu::{BindingResource, BindingType, TextureFormat, TextureSampleType};

use super::gpu::{self, COLOR, DEPTH, Gpu, Image, Texture};

pub const SHADOW_MAP_SIDE: u32 = 1024;

/// The bloom's coarsest level has this many texels on its shorter side.
const SMALLEST_BLOOM_SIDE: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Needs {
    pub size: [u32; 2],
    pub format: TextureFormat,
    pub samples: u32,
    /// The scene is drawn to a texture, and a last pass takes it to the canvas.
    pub offscreen: bool,
    pub depth: bool,
    /// Soft particles read a copy of the depth: WebGL2 cannot sample what it is testing against.
    pub soft: bool,
    pub shadows: bool,
    pub bloom: bool,
}

pub struct Targets {
    pub needs: Needs,
    pub color: Option<Image>,
    pub multisampled: Option<Texture>,
    pub depth: Option<Texture>,
    pub maps: Maps,
    /// From the finest level to the coarsest.
    pub bloom: Vec<Image>,
}

/// What earlier passes leave for the colour pass to read. One that is not needed is a single texel.
pub struct Maps {
    pub solid_depth: Texture,
    pub sun_depth: Texture,
    pub sun_veil: Texture,
    pub group: wgpu::BindGroup,
}

pub struct MapLayout {
    pub layout: wgpu::BindGroupLayout,
    nearest: wgpu::Sampler,
    comparison: wgpu::Sampler,
}

impl MapLayout {
    pub fn new(gpu: &Gpu) -> Self {
        let types = [
            gpu::texture_2d(TextureSampleType::Float { filterable: false }),
            BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
            gpu::texture_2d(TextureSampleType::Depth),
            BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            gpu::texture_2d(gpu::FILTERABLE),
            gpu::SAMPLER,
        ];
        let compare = Some(wgpu::CompareFunction::LessEqual);
        let comparison = wgpu::SamplerDescriptor { compare, ..gpu::linear_sampler() };
        MapLayout {
            layout: gpu::layout(&gpu.device, &types),
            nearest: gpu.device.create_sampler(&Default::default()),
            comparison: gpu.device.create_sampler(&comparison),
        }
    }

    pub fn maps(&self, gpu: &Gpu, depth_size: [u32; 2], shadow_side: u32) -> Maps {
        let solid_depth = gpu.texture(&gpu::describe_texture(depth_size, DEPTH));
        let sun_depth = gpu.texture(&gpu::describe_texture([shadow_side; 2], DEPTH));
        let sun_veil = gpu.texture(&gpu::describe_texture([shadow_side; 2], COLOR));
        let resources = [
            BindingResource::TextureView(&solid_depth.view),
            BindingResource::Sampler(&self.nearest),
            BindingResource::TextureView(&sun_depth.view),
            BindingResource::Sampler(&self.comparison),
            BindingResource::TextureView(&sun_veil.view),
            BindingResource::Sampler(&gpu.linear),
        ];
        Maps { group: gpu.group(&self.layout, &resources), solid_depth, sun_depth, sun_veil }
    }
}

impl Targets {
    pub fn new(gpu: &Gpu, map_layout: &MapLayout, needs: Needs) -> Self {
        let attachment = |format| {
            let mut descriptor = gpu::describe_texture(needs.size, format);
            // WebGL2 multisamples only what is never sampled.
            descriptor.usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            descriptor.sample_count = needs.samples;
            gpu.texture(&descriptor)
        };
        let mut bloom = Vec::new();
        if needs.bloom {
            bloom.extend(bloom_sizes(needs.size).map(|size| gpu.image(size, needs.format)));
        }
        Targets {
            needs,
            color: needs.offscreen.then(|| gpu.image(needs.size, needs.format)),
            multisampled: (needs.samples > 1).then(|| attachment(needs.format)),
            depth: needs.depth.then(|| attachment(DEPTH)),
            maps: map_layout.maps(
                gpu,
                if needs.soft { needs.size } else { [1, 1] },
                if needs.shadows { SHADOW_MAP_SIDE } else { 1 },
            ),
            bloom,
        }
    }

    /// Begins the pass that draws the scene, over a premultiplied `background`.
    pub fn begin_scene<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        canvas: &wgpu::TextureView,
        background: Vec4,
    ) -> wgpu::RenderPass<'a> {
        let [r, g, b, a] = background.to_array().map(f64::from);
        let destination = self.color.as_ref().map_or(canvas, |color| &color.texture.view);
        let mut color = gpu::attachment(destination, Some(wgpu::Color { r, g, b, a }));
        if let Some(samples) = &self.multisampled {
            (color.view, color.resolve_target) = (&samples.view, Some(destination));
            color.ops.store = wgpu::StoreOp::Discard;
        }
        gpu::begin_pass(encoder, Some(color), self.depth.as_ref().map(|depth| &depth.view))
    }
}

/// The shorter sides are powers of two whatever the view's size, so a glow covers the same share
/// of the picture at every resolution.
fn bloom_sizes(size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let shorter = size[0].min(size[1]);
    let finest = (shorter - 1).max(1).ilog2();
    (finest.min(SMALLEST_BLOOM_SIDE.ilog2())..finest + 1)
        .rev()
        .map(move |power| size.map(|side| (side << power).div_ceil(shorter)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bloom_levels_end_alike_at_any_resolution() {
        let sizes = |size| bloom_sizes(size).collect::<Vec<_>>();
        assert_eq!(sizes([128, 64]), [[64, 32], [32, 16], [16, 8]]);
        assert_eq!(sizes([1400, 700])[0], [1024, 512]);
        assert_eq!(sizes([1400, 700]).last(), Some(&[16, 8]));
        assert_eq!(sizes([1, 1]), [[1, 1]]);
        assert_eq!(sizes([3, 2048]), [[2, 1366]]);
    }
}
