//! Walks a packet's solids and draws, in the same way for every pass.

use super::gpu::Gpu;
use super::pipelines::{Attachments, Pass, Pipelines, Recipe, is_grid};
use super::uniforms::{CAMERA_OFFSET, ITEMS_OFFSET, SLOT, SUN_OFFSET};
use super::view::{Inputs, View};
use crate::packet::{Draw, Mode, Packet, flags};

const QUAD_VERTICES: u32 = 6;

pub struct ScenePainter<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a mut Pipelines,
    pub packet: &'a Packet<'a>,
    pub view: &'a View,
    pub inputs: &'a Inputs,
    pub draw_calls: u32,
}

/// A render pass that remembers what is bound: each call that it saves would cross into the browser.
struct Recorder<'a> {
    pass: wgpu::RenderPass<'a>,
    attachments: Attachments,
    recipe: Option<Recipe>,
    texture: Option<u32>,
}

impl ScenePainter<'_> {
    pub fn paint(&mut self, mut pass: wgpu::RenderPass, kind: Pass, attachments: Attachments, maps: &wgpu::BindGroup) {
        let scene = if kind == Pass::Shadow { SUN_OFFSET } else { CAMERA_OFFSET };
        pass.set_bind_group(0, &self.inputs.scene_group, &[scene]);
        pass.set_bind_group(1, maps, &[]);
        let mut recorder = Recorder { pass, attachments, recipe: None, texture: None };
        let draws = (self.packet.solids.len()..).zip(self.packet.draws);

        self.solids(&mut recorder, kind, false);
        for (slot, draw) in draws.clone() {
            self.particles(&mut recorder, slot, draw, Recipe::opaque(draw, kind));
        }
        self.solids(&mut recorder, kind, true);
        for (slot, draw) in draws {
            let recipe = Recipe::translucent(draw, kind, self.is_plain(draw));
            self.particles(&mut recorder, slot, draw, recipe);
        }
    }

    /// Whether a texel times the particle's colour is all there is to it.
    fn is_plain(&self, draw: &Draw) -> bool {
        draw.flags & (flags::LIT | flags::RECEIVE_SHADOWS | flags::BLEND_FRAMES) == 0
            && draw.softness <= 0.0
            && self.view.sheet(draw.texture).is_some_and(|sheet| sheet.keeps_every_frame)
    }

    fn solids(&mut self, recorder: &mut Recorder, kind: Pass, grids: bool) {
        for (slot, solid) in self.packet.solids.iter().enumerate() {
            if is_grid(solid.style) == grids
                && let Some(recipe) = Recipe::solid(solid.style, kind)
                && let Some(mesh) = self.view.mesh(solid.mesh)
            {
                // A solid's slot takes the sheet's place.
                recorder.texture = None;
                self.begin(recorder, recipe, 2, slot);
                mesh.draw(&mut recorder.pass, 1);
            }
        }
    }

    fn particles(&mut self, recorder: &mut Recorder, slot: usize, draw: &Draw, recipe: Option<Recipe>) {
        let (Some(recipe), Some(sheet)) = (recipe, self.view.sheet(draw.texture)) else { return };
        let mesh = self.view.mesh(draw.mesh).filter(|_| draw.mode == Mode::Mesh);
        let room = self.inputs.record_capacity().saturating_sub(draw.first_word) / draw.stride.max(1);
        // A trail has a quad between each two points.
        let count = draw.count.min(room).saturating_sub((draw.mode == Mode::Trail).into());
        if count == 0 || draw.mode == Mode::Mesh && mesh.is_none() {
            return;
        }
        if recorder.texture.replace(draw.texture) != Some(draw.texture) {
            recorder.pass.set_bind_group(2, &sheet.group, &[]);
        }
        self.begin(recorder, recipe, 3, slot);
        match mesh {
            Some(mesh) => mesh.draw(&mut recorder.pass, count),
            None => recorder.pass.draw(0..count * QUAD_VERTICES, 0..1),
        }
    }

    fn begin(&mut self, recorder: &mut Recorder, recipe: Recipe, group: u32, slot: usize) {
        if recorder.recipe.replace(recipe) != Some(recipe) {
            recorder.pass.set_pipeline(self.pipelines.get(self.gpu, recipe, recorder.attachments));
        }
        let offset = ITEMS_OFFSET + (slot * SLOT) as u32;
        recorder.pass.set_bind_group(group, &self.inputs.uniforms.group, &[offset]);
        self.draw_calls += 1;
    }
}
