//! Which pipeline draws what in each pass. Pipelines are made on first use and kept.

use wgpu::BlendFactor::{One, OneMinusSrc, OneMinusSrcAlpha, Src, Zero};
use wgpu::{BlendComponent, BlendState, CompareFunction, TextureFormat};

use super::gpu::{self, DEPTH, Gpu, Pipeline};
use super::mesh::Mesh;
use super::targets::MapLayout;
use super::{DebugView, shaders};
use crate::packet::{Blend, Draw, Mode, SolidStyle, flags};

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// Fills the sun's depth map and veil.
    Shadow,
    /// Fills the depth map that soft particles read.
    Depth,
    Color,
    Debug(DebugView),
}

/// The attachments of a pass.
#[derive(Clone, Copy, PartialEq)]
pub struct Attachments {
    pub color: Option<TextureFormat>,
    pub has_depth: bool,
    pub samples: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Geometry {
    Quads,
    Meshes,
    Trails,
    Solid,
}

#[derive(Clone, Copy, PartialEq)]
enum Output {
    Nothing,
    /// Also serves added light, whose alpha is 0.
    Over,
    Multiply,
    Screen,
    Veil,
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Ignore,
    Test,
    Write,
}

/// How to draw one thing in one pass.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    geometry: Geometry,
    fragment: &'static str,
    output: Output,
    depth: Depth,
}

/// Whether a system has opaque parts that hide what is behind them.
fn can_occlude(draw: &Draw) -> bool {
    draw.mode == Mode::Mesh
        && draw.flags & flags::DEPTH_TEST != 0
        && matches!(draw.blend, Blend::Alpha | Blend::Premultiplied)
}

impl Recipe {
    /// Solids and the opaque parts of meshes come first in every pass.
    pub fn opaque(draw: &Draw, pass: Pass) -> Option<Recipe> {
        let (fragment, output) = match pass {
            Pass::Shadow if draw.flags & flags::CAST_SHADOWS == 0 => return None,
            Pass::Shadow | Pass::Depth => ("opaque_depth", Output::Nothing),
            Pass::Color => ("opaque", Output::Over),
            Pass::Debug(_) => return None,
        };
        // A mesh cannot both fade into the depth map and be part of it.
        let recipe = Recipe { geometry: Geometry::Meshes, fragment, output, depth: Depth::Write };
        (can_occlude(draw) && (pass == Pass::Shadow || draw.softness <= 0.0)).then_some(recipe)
    }

    /// All else follows in the packet's order. What [`Self::opaque`] drew now fails the depth test.
    pub fn translucent(draw: &Draw, pass: Pass, is_plain: bool) -> Option<Recipe> {
        let geometry = match draw.mode {
            Mode::Mesh => Geometry::Meshes,
            Mode::Trail => Geometry::Trails,
            _ => Geometry::Quads,
        };
        let tested = if draw.flags & flags::DEPTH_TEST != 0 { Depth::Test } else { Depth::Ignore };
        let (fragment, output, depth) = match (pass, draw.blend) {
            (Pass::Shadow, _) if draw.flags & flags::CAST_SHADOWS != 0 => ("veil", Output::Veil, Depth::Test),
            (Pass::Shadow | Pass::Depth, _) => return None,
            (Pass::Color, Blend::Multiply) => ("shaded", Output::Multiply, tested),
            (Pass::Color, Blend::Screen) => ("shaded", Output::Screen, tested),
            (Pass::Color, _) if is_plain && geometry == Geometry::Quads => ("plain", Output::Over, tested),
            (Pass::Color, _) => ("shaded", Output::Over, tested),
            (Pass::Debug(DebugView::Wireframe), _) => ("wireframe", Output::Over, tested),
            (Pass::Debug(DebugView::Order), _) => ("order", Output::Over, tested),
            (Pass::Debug(DebugView::Overdraw), _) => ("overdraw", Output::Over, Depth::Ignore),
        };
        Some(Recipe { geometry, fragment, output, depth })
    }

    pub fn solid(style: SolidStyle, pass: Pass) -> Option<Recipe> {
        let (fragment, output, depth) = match (pass, is_grid(style)) {
            (Pass::Debug(DebugView::Overdraw), _) | (Pass::Shadow | Pass::Depth, true) => {
                return None;
            }
            (Pass::Shadow | Pass::Depth, false) => ("solid_depth_only", Output::Nothing, Depth::Write),
            (_, false) => ("solid_lit", Output::Over, Depth::Write),
            (_, true) => ("solid_grid", Output::Over, Depth::Test),
        };
        Some(Recipe { geometry: Geometry::Solid, fragment, output, depth })
    }
}

pub fn is_grid(style: SolidStyle) -> bool {
    matches!(style, SolidStyle::Grid | SolidStyle::GroundGrid)
}

impl Output {
    fn target(self, format: TextureFormat) -> wgpu::ColorTargetState {
        let over = gpu::blend(One, OneMinusSrcAlpha);
        let minimum = BlendComponent { operation: wgpu::BlendOperation::Min, ..gpu::blend(One, One) };
        let (color, alpha) = match self {
            Output::Nothing | Output::Over => (over, over),
            Output::Multiply => (gpu::blend(Zero, Src), over),
            Output::Screen => (gpu::blend(One, OneMinusSrc), over),
            Output::Veil => (minimum, gpu::blend(Zero, OneMinusSrcAlpha)),
        };
        let write_mask = if self == Output::Nothing { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
        wgpu::ColorTargetState { format, blend: Some(BlendState { color, alpha }), write_mask }
    }
}

pub struct Pipelines {
    module: wgpu::ShaderModule,
    /// The frame's uniforms and its records.
    pub scene_layout: wgpu::BindGroupLayout,
    pub map_layout: MapLayout,
    made: Vec<(Recipe, Attachments, wgpu::RenderPipeline)>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let records = gpu::texture_2d(wgpu::TextureSampleType::Uint);
        Pipelines {
            module: gpu.shader(shaders::SCENE),
            scene_layout: gpu::layout(&gpu.device, &[gpu::UNIFORM, records]),
            map_layout: MapLayout::new(gpu),
            made: Vec::new(),
        }
    }

    pub fn get(&mut self, gpu: &Gpu, recipe: Recipe, into: Attachments) -> &wgpu::RenderPipeline {
        let found = self.made.iter().position(|made| made.0 == recipe && made.1 == into);
        let index = found.unwrap_or_else(|| {
            self.made.push((recipe, into, self.make(gpu, recipe, into)));
            self.made.len() - 1
        });
        &self.made[index].2
    }

    fn make(&self, gpu: &Gpu, recipe: Recipe, into: Attachments) -> wgpu::RenderPipeline {
        let (scene, maps) = (&self.scene_layout, &self.map_layout.layout);
        let particles = [scene, maps, &gpu.sheet_layout, &gpu.uniform_layout].map(Some);
        let solids = [scene, maps, &gpu.uniform_layout].map(Some);
        let (vertex, buffers, layouts): (_, &[_], &[_]) = match recipe.geometry {
            Geometry::Quads => ("quad_vertex", &[], &particles),
            Geometry::Trails => ("trail_vertex", &[], &particles),
            Geometry::Meshes => ("mesh_vertex", &[Some(Mesh::LAYOUT)], &particles),
            Geometry::Solid => ("solid_vertex", &[Some(Mesh::LAYOUT)], &solids),
        };
        let compare = if recipe.depth == Depth::Ignore { CompareFunction::Always } else { CompareFunction::Less };
        // Solids give way a little, so that a decal lying exactly on one shows.
        let bias = match recipe.geometry {
            Geometry::Solid => wgpu::DepthBiasState { constant: 8, slope_scale: 1.0, clamp: 0.0 },
            _ => Default::default(),
        };
        gpu.pipeline(Pipeline {
            module: &self.module,
            layouts,
            vertex,
            buffers,
            fragment: recipe.fragment,
            color: into.color.map(|format| recipe.output.target(format)),
            depth: into.has_depth.then(|| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(recipe.depth == Depth::Write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias,
            }),
            samples: into.samples,
        })
    }
}
