//! Meshes and image masks, as emitters, colliders and the renderer use them.

mod bvh;
mod mesh;
pub mod solids;
mod triangle;

pub use bvh::Bvh;
use glam::Vec3;
pub use mesh::{MAX_TRIANGLES, Mesh};
pub use triangle::Hit;

/// An image or a line of text to emit from.
#[derive(Clone, Default)]
pub struct Mask {
    pub width: u32,
    pub height: u32,
    /// Four bytes for each pixel, not premultiplied, in rows from the top.
    pub rgba: Vec<u8>,
}

#[inline(never)]
fn bounds_of(points: &[Vec3]) -> (Vec3, Vec3) {
    let empty = (Vec3::INFINITY, Vec3::NEG_INFINITY);
    points.iter().fold(empty, |(low, high), &point| (low.min(point), high.max(point)))
}
