//! Textures. Every frame of a sheet is a layer of an array texture with mipmaps of its own, so no
//! filter can reach a neighbouring frame.

use bytemuck::{Pod, Zeroable};

use super::gpu::{self, COLOR, Gpu, Image, Pipeline, Texture};
use super::shaders;
use crate::packet::{BUILT_IN_TEXTURES, BuiltInTexture};

/// What all the sheets of an effect may take. One image can be cut in hundreds of ways, and a pick
/// gives every image the size of its largest, so a short link could otherwise ask for gigabytes.
const EFFECT_TEXELS: u32 = 1 << 27;
const EFFECT_LAYERS: u32 = 1 << 13;

/// 32 tiles of this fit the smallest texture limit.
const STAND_IN_SIDE: u32 = 64;

/// A whole image, before it is cut into frames.
pub struct Picture {
    pub image: Image,
    pub premultiplied: bool,
    /// Keeps texels square when magnified.
    pub nearest: bool,
}

/// The frames of one or more pictures, ready to draw with.
pub struct Sheet {
    _texture: Texture,
    pub(super) group: wgpu::BindGroup,
    pub(super) frames: u32,
    pub(super) keeps_every_frame: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Grid {
    pub columns: u32,
    pub rows: u32,
    pub premultiplied: u32,
    pub nearest: u32,
}

/// Paints the built-in pictures, and cuts pictures into sheets.
pub struct SheetMaker {
    textures: wgpu::ShaderModule,
    /// For each of [`BUILT_IN_TEXTURES`], once it has been asked for.
    painters: Vec<Option<wgpu::RenderPipeline>>,
    cut: wgpu::RenderPipeline,
    halve: wgpu::RenderPipeline,
    grid: gpu::Uniform,
    smooth: wgpu::Sampler,
    nearest: wgpu::Sampler,
}

impl SheetMaker {
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.shader(shaders::SHEET);
        let pipeline = |layouts, fragment| gpu.pipeline(Pipeline::covering(&module, layouts, fragment, COLOR.into()));
        let mipmap_filter = wgpu::MipmapFilterMode::Linear;
        let trilinear = wgpu::SamplerDescriptor { mipmap_filter, ..gpu::linear_sampler() };
        let mag_filter = wgpu::FilterMode::Nearest;
        let cut_layouts = [Some(&gpu.uniform_layout), Some(&gpu.image_layout)];
        let halve_layouts = [Some(&gpu.sheet_layout)];
        SheetMaker {
            textures: gpu.shader(shaders::TEXTURES),
            painters: vec![None; BUILT_IN_TEXTURES.len()],
            cut: pipeline(&cut_layouts[..], "cut"),
            halve: pipeline(&halve_layouts[..], "halve"),
            grid: gpu.uniform(size_of::<Grid>(), 1),
            // Streaks and decals on the ground are far thinner one way than the other.
            smooth: gpu.device.create_sampler(&wgpu::SamplerDescriptor { anisotropy_clamp: 8, ..trilinear }),
            nearest: gpu.device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, ..trilinear }),
        }
    }

    /// Paints a built-in texture. Any other name gives the stand-in for a broken image: the first
    /// built-in, once in each of `tiles`.
    pub fn paint(&mut self, gpu: &Gpu, name: &str, tiles: [u32; 2]) -> Picture {
        let found = BUILT_IN_TEXTURES.iter().position(|texture| texture.name == name);
        let index = found.unwrap_or(0);
        let BuiltInTexture { name, tiles: own_tiles, resolution, .. } = BUILT_IN_TEXTURES[index];
        let ([columns, rows], side) = if found.is_some() { (own_tiles, resolution) } else { (tiles, STAND_IN_SIDE) };
        let painter = self.painters[index]
            .get_or_insert_with(|| gpu.pipeline(Pipeline::covering(&self.textures, &[], name, COLOR.into())));
        let image = gpu.image([columns * side, rows * side], COLOR);
        let mut encoder = gpu.encoder();
        let mut pass = gpu::begin_fresh(&mut encoder, &image.texture.view, painter);
        for frame in 0..columns * rows {
            let (left, top) = (frame % columns * side, frame / columns * side);
            pass.set_viewport(left as f32, top as f32, side as f32, side as f32, 0.0, 1.0);
            pass.draw(0..3, frame..frame + 1);
        }
        drop(pass);
        gpu.submit(encoder);
        Picture { image, premultiplied: true, nearest: false }
    }

    /// Cuts each picture into `tiles`, and stacks the frames in order, picture after picture.
    /// The sheet takes at most one of `shares` equal parts of an effect's allowance.
    pub fn cut(&self, gpu: &Gpu, pictures: &[Picture], tiles: [u32; 2], shares: u32) -> Sheet {
        let frames_each = tiles[0] * tiles[1];
        let frames = frames_each * pictures.len() as u32;
        let layers = frames.min(gpu.limits.max_texture_array_layers).min(EFFECT_LAYERS / shares);
        let largest = pictures.iter().fold([1, 1], |[width, height], picture| {
            let raw = &picture.image.texture.raw;
            [width.max(raw.width()), height.max(raw.height())]
        });
        let size = frame_size(largest, tiles, EFFECT_TEXELS / shares / layers);
        let mut descriptor = gpu::describe_texture(size, COLOR);
        descriptor.size.depth_or_array_layers = layers;
        descriptor.mip_level_count = size[0].max(size[1]).ilog2() + 1;
        descriptor.texture_binding_view_dimension = Some(wgpu::TextureViewDimension::D2Array);
        let texture = gpu.texture(&descriptor);

        for (index, picture) in (0..).zip(pictures) {
            let (premultiplied, nearest) = (picture.premultiplied.into(), picture.nearest.into());
            let grid = Grid { columns: tiles[0], rows: tiles[1], premultiplied, nearest };
            gpu.write(&self.grid.buffer, bytemuck::bytes_of(&grid));
            let mut encoder = gpu.encoder();
            for layer in 0..layers {
                let frame = frame_in_layer(layer, layers, frames);
                if frame / frames_each == index {
                    let target = level_view(&texture, 0, Some(layer));
                    let mut pass = gpu::begin_fresh(&mut encoder, &target, &self.cut);
                    pass.set_bind_group(0, &self.grid.group, &[0]);
                    pass.set_bind_group(1, &picture.image.group, &[]);
                    pass.draw(0..3, frame % frames_each..frame % frames_each + 1);
                }
            }
            gpu.submit(encoder);
        }
        self.make_mipmaps(gpu, &texture);

        let nearest = pictures.iter().any(|picture| picture.nearest);
        let sampler = if nearest { &self.nearest } else { &self.smooth };
        let group = gpu.sampled(&gpu.sheet_layout, &texture.view, sampler);
        Sheet { _texture: texture, group, frames, keeps_every_frame: layers == frames }
    }

    fn make_mipmaps(&self, gpu: &Gpu, texture: &Texture) {
        let mut encoder = gpu.encoder();
        for level in 1..texture.raw.mip_level_count() {
            let larger = level_view(texture, level - 1, None);
            let source = gpu.sampled(&gpu.sheet_layout, &larger, &gpu.linear);
            for layer in 0..texture.raw.depth_or_array_layers() {
                let target = level_view(texture, level, Some(layer));
                let mut pass = gpu::begin_fresh(&mut encoder, &target, &self.halve);
                pass.set_bind_group(0, &source, &[]);
                pass.draw(0..3, layer..layer + 1);
            }
        }
        gpu.submit(encoder);
    }
}

/// One mip level of one layer, to draw into, or of all layers, to sample.
fn level_view(texture: &Texture, level: u32, layer: Option<u32>) -> wgpu::TextureView {
    use wgpu::TextureViewDimension::{D2, D2Array};
    texture.raw.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(if layer.is_some() { D2 } else { D2Array }),
        base_mip_level: level,
        mip_level_count: Some(1),
        base_array_layer: layer.unwrap_or(0),
        array_layer_count: layer.map(|_| 1),
        ..Default::default()
    })
}

/// With more frames than layers, an even selection is kept. The shader's
/// `layer_of` is the inverse.
fn frame_in_layer(layer: u32, layers: u32, frames: u32) -> u32 {
    (layer * frames).div_ceil(layers)
}

fn frame_size(picture: [u32; 2], tiles: [u32; 2], max_texels: u32) -> [u32; 2] {
    let mut size = [picture[0].div_ceil(tiles[0]), picture[1].div_ceil(tiles[1])];
    while size[0] * size[1] > max_texels {
        size = size.map(|side| side.div_ceil(2));
    }
    size
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_keep_their_size_until_memory_forbids() {
        assert_eq!(frame_size([96, 50], [3, 2], 800), [32, 25]);
        assert_eq!(frame_size([4096, 4096], [1, 1], 1 << 24), [4096, 4096]);
        assert_eq!(frame_size([4096, 4096], [1, 1], 1 << 23), [2048, 2048]);
        assert_eq!(frame_size([1, 1], [8, 8], 64), [1, 1]);
    }

    #[test]
    fn a_kept_frame_is_found_in_its_own_layer() {
        for (layers, frames) in [(6, 6), (256, 257), (256, 400), (256, 65_536)] {
            for layer in 0..layers {
                assert_eq!(frame_in_layer(layer, layers, frames) * layers / frames, layer);
            }
        }
    }
}
