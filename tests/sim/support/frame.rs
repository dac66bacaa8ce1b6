//! Reads a frame packet, as the renderer would.

use sparkyard::packet::{Mode, Packet};
use sparkyard::sim::Frame;

use super::*;

#[derive(Clone, Copy, Debug)]
pub struct TrailPoint {
    pub position: Vec3,
    pub color: Vec4,
    pub width: f32,
    pub u: f32,
}

#[derive(Default)]
pub struct Picture {
    /// For each draw of particles, the positions of those that have a size, in drawing order.
    pub sprites: Vec<Vec<Vec3>>,
    /// The words for colour, size and rotation, of every particle.
    pub looks: Vec<[u32; 3]>,
    /// Each trail and ribbon, from head to tail.
    pub strips: Vec<Vec<TrailPoint>>,
}

fn position_of(record: &[u32]) -> Vec3 {
    Vec3::from_slice(bytemuck::cast_slice(record))
}

fn trail_point(record: &[u32]) -> TrailPoint {
    TrailPoint {
        position: position_of(record),
        color: Vec4::from_array(record[3].to_le_bytes().map(f32::from)) / 255.0,
        width: f32::from_bits(record[4]).abs(),
        u: f32::from_bits(record[5]),
    }
}

impl Picture {
    pub fn read(frame: &Frame) -> Self {
        let mut picture = Self::default();
        for draw in Packet::read(frame.tables).unwrap().draws {
            let words = &frame.records[draw.first_word as usize..][..(draw.count * draw.stride) as usize];
            let records: Vec<&[u32]> = words.chunks(draw.stride as usize).collect();
            if draw.mode == Mode::Trail {
                let strips = records.split_inclusive(|record| f32::from_bits(record[4]).is_sign_negative());
                picture.strips.extend(strips.map(|strip| strip.iter().copied().map(trail_point).collect()));
            } else {
                picture.looks.extend(records.iter().map(|record| [record[3], record[4], record[5]]));
                picture.sprites.push(records.into_iter().filter(|record| record[4] != 0).map(position_of).collect());
            }
        }
        picture
    }

    pub fn assert_finite(&self) {
        assert!(self.sprites.iter().flatten().all(|position| position.is_finite()), "a sprite is nowhere");
        for point in self.strips.iter().flatten() {
            assert!(point.position.is_finite() && point.width.is_finite() && point.u.is_finite(), "{point:?}");
        }
    }
}
