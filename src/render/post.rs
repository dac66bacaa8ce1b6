//! The passes after the scene: bloom, and the picture's last step onto the canvas.

use wgpu::{CommandEncoder, TextureFormat, TextureView};

use super::gpu::{self, COLOR, Gpu, Image, Pipeline};
use super::shaders;
use super::uniforms::FINISH_OFFSET;

/// The glow is a blend of this many of the coarsest levels. Finer ones only lead down to them.
const GLOW_LEVELS: usize = 6;

pub struct Post {
    module: wgpu::ShaderModule,
    made: Vec<(&'static str, wgpu::RenderPipeline)>,
}

/// What every post pass of one frame needs.
pub struct Chain<'a> {
    pub post: &'a mut Post,
    pub gpu: &'a Gpu,
    pub encoder: &'a mut CommandEncoder,
    pub uniforms: &'a wgpu::BindGroup,
}

impl Post {
    pub fn new(gpu: &Gpu) -> Self {
        Post { module: gpu.shader(shaders::POST), made: Vec::new() }
    }

    /// Each entry point only ever draws to one format.
    fn pipeline(&mut self, gpu: &Gpu, entry: &'static str, format: TextureFormat) -> &wgpu::RenderPipeline {
        let index = self.made.iter().position(|made| made.0 == entry).unwrap_or_else(|| {
            let layouts = [&gpu.uniform_layout, &gpu.image_layout, &gpu.image_layout].map(Some);
            let blend = (entry == "spread").then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let target = wgpu::ColorTargetState { blend, ..format.into() };
            self.made.push((entry, gpu.pipeline(Pipeline::covering(&self.module, &layouts, entry, target))));
            self.made.len() - 1
        });
        &self.made[index].1
    }
}

impl Chain<'_> {
    /// Blurs the bright parts of `scene` down through `levels` and back up. Returns the glow.
    pub fn bloom<'a>(&mut self, scene: &Image, levels: &'a [Image]) -> Option<&'a Image> {
        let mut source = (scene, "extract");
        for level in levels {
            self.blur(source.1, source.0, level);
            source = (level, "shrink");
        }
        let glow = &levels[levels.len().saturating_sub(GLOW_LEVELS)..];
        for pair in glow.windows(2).rev() {
            self.blur("spread", &pair[1], &pair[0]);
        }
        glow.first()
    }

    /// Draws `scene` into the top left of `canvas`.
    pub fn present(&mut self, entry: &'static str, scene: &Image, glow: &Image, canvas: &TextureView) {
        self.draw(entry, [scene, glow], canvas, COLOR, &scene.texture.raw);
    }

    fn blur(&mut self, entry: &'static str, source: &Image, target: &Image) {
        let gpu::Texture { raw, view } = &target.texture;
        self.draw(entry, [source; 2], view, raw.format(), raw);
    }

    fn draw(
        &mut self,
        entry: &'static str,
        sources: [&Image; 2],
        view: &TextureView,
        format: TextureFormat,
        area: &wgpu::Texture,
    ) {
        let clear = (entry != "spread").then_some(wgpu::Color::TRANSPARENT);
        let mut pass = gpu::begin_pass(self.encoder, Some(gpu::attachment(view, clear)), None);
        pass.set_viewport(0.0, 0.0, area.width() as f32, area.height() as f32, 0.0, 1.0);
        pass.set_pipeline(self.post.pipeline(self.gpu, entry, format));
        pass.set_bind_group(0, self.uniforms, &[FINISH_OFFSET]);
        pass.set_bind_group(1, &sources[0].group, &[]);
        pass.set_bind_group(2, &sources[1].group, &[]);
        pass.draw(0..3, 0..1);
    }
}
