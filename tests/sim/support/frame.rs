//! Reads a frame packet, as the renderer would.

use sparkyard::packet::{Draw, LASTING_WORDS, Mode, PROFILE_WORDS, Packet, flags};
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
    /// Draws whose records last.
    pub lasting: usize,
    /// The words in the records, and those of them that would go to the GPU.
    pub words: usize,
    pub changed_words: u32,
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

/// Where the vertex shader puts a lasting record, unless it hides it.
fn fly(draw: &Draw, words: &[u32], index: u32) -> Option<Vec3> {
    let flight = &draw.flight;
    let place = match draw.flags {
        set if set & flags::ORDERED != 0 => words[(flight.profile_word + index) as usize + PROFILE_WORDS],
        set if set & flags::REVERSED != 0 => draw.count - 1 - index,
        _ => index,
    };
    let slot = ((flight.first_slot + place) % flight.slots) as usize;
    let record = &words[draw.first_word as usize + slot * LASTING_WORDS..];
    let velocity = position_of(&[record[6] & !0x7ff, record[7] & !0x7ff, record[6] << 21 | (record[7] & 0x7ff) << 10]);
    let ticked = flight.now - f32::from_bits(record[8]);
    let age = (ticked - flight.lag).max(0.0);
    let local = position_of(record) + velocity * age + Vec3::from(flight.acceleration) * age * age / 2.0;
    let is_alive = (ticked >= flight.lag || ticked == 0.0) && ticked + 1e-3 < f32::from_bits(record[9]);
    is_alive.then(|| flight.to_world.map(|row| Vec4::from(row).dot(local.extend(1.0))).into())
}

impl Picture {
    /// Reads from `uploaded`, which like the GPU is given only the words that a frame says have changed.
    pub fn read(frame: &Frame, uploaded: &mut Vec<u32>) -> Self {
        let mut picture = Self { words: frame.records.len(), ..Self::default() };
        if uploaded.is_empty() {
            uploaded.extend(frame.records);
        }
        uploaded.resize(uploaded.len().max(frame.records.len()), 0);
        for &[start, end] in frame.changes {
            let run = start as usize..end as usize;
            uploaded[run.clone()].copy_from_slice(&frame.records[run]);
            picture.changed_words += end - start;
        }
        for draw in Packet::read(frame.tables).unwrap().draws {
            if draw.flags & flags::LASTING != 0 {
                picture.sprites.push((0..draw.count).filter_map(|index| fly(draw, uploaded, index)).collect());
                picture.lasting += 1;
                continue;
            }
            let words = &uploaded[draw.first_word as usize..][..(draw.count * draw.stride) as usize];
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
