//! Meshes on the GPU, for mesh particles and the stage's solids.

use super::gpu::{Buffer, Gpu};
use crate::geometry;

pub struct Mesh {
    vertices: Buffer,
    indices: Buffer,
    index_count: u32,
}

/// Position, normal and texture coordinate.
type Vertex = [f32; 8];

impl Mesh {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
    };

    pub fn new(gpu: &Gpu, mesh: &geometry::Mesh) -> Self {
        let vertices: Vec<Vertex> = (mesh.positions.iter().zip(&mesh.normals).zip(&mesh.uvs))
            .map(|((p, n), uv)| [p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y])
            .collect();
        let upload = |usage, bytes: &[u8]| {
            let buffer = gpu.buffer(usage, bytes.len());
            gpu.write(&buffer, bytes);
            buffer
        };
        Mesh {
            vertices: upload(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&vertices)),
            indices: upload(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&mesh.indices)),
            index_count: mesh.indices.len() as u32,
        }
    }

    pub(super) fn draw(&self, pass: &mut wgpu::RenderPass, instances: u32) {
        pass.set_vertex_buffer(0, self.vertices.0.slice(..));
        pass.set_index_buffer(self.indices.0.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.index_count, 0, 0..instances);
    }
}
