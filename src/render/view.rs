//! What the renderer keeps for one effect on the page.

use std::rc::Rc;

use super::gpu::{self, Gpu, Texture, Uniform};
use super::mesh::Mesh;
use super::sheet::Sheet;
use super::targets::Targets;
use super::uniforms::{SCENE_SIZE, SLOT};

/// Words in a texel of the record texture.
const TEXEL_WORDS: u32 = 4;
/// The widest texture that WebGL2 promises.
const NARROW_WIDTH: u32 = 2048;

#[derive(Default)]
pub struct View {
    /// In the order that draws refer to them. A draw waits until its own has arrived.
    pub sheets: Vec<Option<Rc<Sheet>>>,
    pub meshes: Vec<Option<Rc<Mesh>>>,
    pub(super) targets: Option<Targets>,
    pub(super) inputs: Option<Inputs>,
}

/// Where a frame's records and uniforms are uploaded to.
pub(super) struct Inputs {
    pub records: Texture,
    /// Its group binds one slot.
    pub uniforms: Uniform,
    pub scene_group: wgpu::BindGroup,
}

impl View {
    pub(super) fn sheet(&self, index: u32) -> Option<&Sheet> {
        self.sheets.get(index as usize)?.as_deref()
    }

    pub(super) fn mesh(&self, index: u32) -> Option<&Mesh> {
        self.meshes.get(index as usize)?.as_deref()
    }

    /// Makes room for a frame. Both sizes move in powers of two, and shrink only when far too large.
    pub(super) fn reserve(
        &mut self,
        gpu: &Gpu,
        scene_layout: &wgpu::BindGroupLayout,
        record_words: u32,
        uniform_bytes: usize,
    ) -> &Inputs {
        let size = record_texture_size(record_words, gpu.limits.max_texture_dimension_2d);
        let texels = size[0] * size[1];
        self.inputs.take_if(|inputs| {
            let held = inputs.record_capacity() / TEXEL_WORDS;
            held < texels
                || held > (texels * 8).max(NARROW_WIDTH * 64)
                || inputs.uniforms.buffer.0.size() < uniform_bytes as u64
        });
        self.inputs.get_or_insert_with(|| Inputs::new(gpu, scene_layout, size, uniform_bytes))
    }
}

impl Inputs {
    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, size: [u32; 2], uniform_bytes: usize) -> Self {
        let records = gpu.texture(&gpu::describe_texture(size, wgpu::TextureFormat::Rgba32Uint));
        // wgpu clears a texture before its first read unless it has seen it written, and it does
        // not see the records arrive.
        let mut encoder = gpu.encoder();
        let cleared = gpu::attachment(&records.view, Some(wgpu::Color::TRANSPARENT));
        gpu::begin_pass(&mut encoder, Some(cleared), None);
        gpu.submit(encoder);

        let uniforms = gpu.uniform(SLOT, uniform_bytes.next_power_of_two() / SLOT);
        let resources = [uniforms.buffer.window(SCENE_SIZE), wgpu::BindingResource::TextureView(&records.view)];
        Inputs { scene_group: gpu.group(layout, &resources), records, uniforms }
    }

    /// In words.
    pub fn record_capacity(&self) -> u32 {
        self.records.raw.width() * self.records.raw.height() * TEXEL_WORDS
    }
}

/// The width is a power of two, so that the shader finds a texel by shifting.
fn record_texture_size(words: u32, max_side: u32) -> [u32; 2] {
    let max_side = 1 << max_side.ilog2();
    let texels = words.div_ceil(TEXEL_WORDS).next_power_of_two();
    let width = (texels / max_side).max(NARROW_WIDTH).min(max_side);
    [width, texels.div_ceil(width).min(max_side)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_fit_within_the_limits() {
        assert_eq!(record_texture_size(0, 2048), [2048, 1]);
        assert_eq!(record_texture_size(100_000 * 6, 8192), [2048, 128]);
        // The most that an effect can have: 4 million long records, and as many trail points.
        assert_eq!(record_texture_size(4_000_000 * 16, 4096), [4096, 4096]);
        assert_eq!(record_texture_size(4_000_000 * 16, 16_383), [2048, 8192]);
        assert_eq!(record_texture_size(4_000_000 * 16, 2048), [2048, 2048]);
    }
}
