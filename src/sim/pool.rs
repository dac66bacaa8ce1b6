//! A system's living particles, packed into the front of a list of chunks.
//!
//! Chunks are allocated one by one and kept, so growing copies nothing and a steady effect
//! allocates nothing.

use super::chunk::Chunk;
use crate::simd::{Column, LANES};

#[derive(Default)]
pub struct Pool {
    chunks: Vec<Chunk>,
    len: usize,
}

impl Pool {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.chunks.len() * LANES
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * self.chunks.first().map_or(0, |chunk| size_of_val(&chunk.columns[..]))
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Each chunk in use, with the slot of its first particle and its number of particles.
    pub fn chunks(&self) -> impl Iterator<Item = (&Chunk, usize, usize)> {
        let firsts = (0..self.len).step_by(LANES);
        self.chunks
            .iter()
            .zip(firsts)
            .map(|(chunk, first)| (chunk, first, LANES.min(self.len - first)))
    }

    /// Makes room for `count` more particles, and gives how many fit in the memory left.
    pub fn reserve(&mut self, count: usize, width: usize, bytes_left: &mut usize) -> usize {
        let bytes = width * size_of::<Column>();
        while self.capacity() < self.len + count && *bytes_left >= bytes {
            let Some(chunk) = Chunk::new(width) else { break };
            self.chunks.push(chunk);
            *bytes_left -= bytes;
        }
        count.min(self.capacity() - self.len)
    }

    pub fn release_spare_chunks(&mut self) {
        self.chunks.truncate(self.len.div_ceil(LANES));
    }

    /// Adds the first `count` particles of `source`, less the lanes in `dead`, which ascend.
    pub fn append(&mut self, source: &Chunk, count: usize, dead: &[u32]) {
        let mut from = 0;
        for end in dead.iter().map(|&lane| lane as usize).chain([count]) {
            while from < end {
                let run = (end - from).min(LANES - self.len % LANES);
                self.copy(self.len, source, from, run);
                (from, self.len) = (from + run, self.len + run);
            }
            from = end + 1;
        }
    }

    /// Fills each of the ascending slots in `dead` with the last particle.
    pub fn remove_swapping(&mut self, dead: &[u32]) {
        for slot in dead.iter().rev().map(|&slot| slot as usize) {
            self.len -= 1;
            let (to, from) = (&self.chunks[slot / LANES], &self.chunks[self.len / LANES]);
            for (to, from) in to.columns.iter().zip(&from.columns) {
                to.set_lane_bits(slot, from.lane_bits(self.len));
            }
        }
    }

    /// Closes the gaps at the ascending slots in `dead`, so that particles stay in order of birth.
    pub fn remove_in_order(&mut self, dead: &[u32]) {
        for (index, &slot) in dead.iter().enumerate() {
            let end = dead.get(index + 1).map_or(self.len, |&next| next as usize);
            self.shift_down(slot as usize + 1, end, index + 1);
        }
        self.len -= dead.len();
    }

    fn shift_down(&self, mut from: usize, end: usize, distance: usize) {
        while from < end {
            let to = from - distance;
            let run = (end - from).min(LANES - from % LANES).min(LANES - to % LANES);
            self.copy(to, &self.chunks[from / LANES], from % LANES, run);
            from += run;
        }
    }

    fn copy(&self, slot: usize, source: &Chunk, lane: usize, count: usize) {
        for (to, from) in self.chunks[slot / LANES].columns.iter().zip(&source.columns) {
            to.copy_lanes(slot % LANES, from, lane, count);
        }
    }

    /// Puts particles back in order of birth. `next_id` is the id that the next one will have.
    pub fn restore_order(&mut self, next_id: u32) {
        let lane = |column: usize, slot: usize| &self.chunks[slot / LANES].columns[column];
        let ages = (0..self.len).map(|slot| next_id.wrapping_sub(lane(0, slot).lane_bits(slot)));
        let youngest_last: Vec<u32> = ages.map(|age| !age).collect();
        let order = super::sort::order_of(&youngest_last);
        let mut moved = Vec::with_capacity(self.len);
        for column in 0..self.chunks.first().map_or(0, |chunk| chunk.columns.len()) {
            moved.clear();
            moved.extend(
                order.iter().map(|&slot| lane(column, slot as usize).lane_bits(slot as usize)),
            );
            moved
                .iter()
                .enumerate()
                .for_each(|(slot, &bits)| lane(column, slot).set_lane_bits(slot, bits));
        }
    }

    /// Gives every chunk new columns, each a copy of its source or else zero. Particles that no
    /// longer fit in memory are lost.
    pub fn rearrange(&mut self, sources: &[Option<usize>], bytes_left: &mut usize) {
        let (len, old) = (std::mem::take(&mut self.len), std::mem::take(&mut self.chunks));
        for old in old {
            let count = self.reserve(LANES.min(len - self.len), sources.len(), bytes_left);
            let Some(new) = self.chunks.last().filter(|_| count > 0) else { break };
            for (column, source) in new.columns.iter().zip(sources) {
                source.inspect(|&source| column.copy_lanes(0, &old.columns[source], 0, count));
            }
            self.len += count;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pool_of(count: u32) -> Pool {
        let (mut pool, source) = (Pool::default(), Chunk::new(2).unwrap());
        for id in 0..count {
            source.columns.iter().for_each(|column| column.set_lane_bits(0, id));
            assert_eq!(pool.reserve(1, 2, &mut { usize::MAX }), 1);
            pool.append(&source, 1, &[]);
        }
        pool
    }

    fn column(pool: &Pool, index: usize) -> Vec<u32> {
        let lanes =
            pool.chunks().flat_map(|(chunk, _, len)| (0..len).map(move |lane| (chunk, lane)));
        lanes.map(|(chunk, lane)| chunk.columns[index].lane_bits(lane)).collect()
    }

    #[test]
    fn both_ways_of_removing_keep_exactly_the_living() {
        let is_dead = |id: &u32| id.is_multiple_of(7) || (250..520).contains(id) || *id == 999;
        let (dead, living): (Vec<u32>, Vec<u32>) = (0..1000).partition(is_dead);
        let (mut ordered, mut swapped) = (pool_of(1000), pool_of(1000));
        ordered.remove_in_order(&dead);
        swapped.remove_swapping(&dead);
        assert_ne!(column(&swapped, 1), living);
        swapped.restore_order(1000);
        assert_eq!((column(&ordered, 1), column(&swapped, 1)), (living.clone(), living));
    }

    #[test]
    fn growth_stops_at_the_memory_left() {
        let mut bytes_left = 2 * 3 * size_of::<Column>() + 1;
        assert_eq!(Pool::default().reserve(10_000, 3, &mut bytes_left), 2 * LANES);
        assert_eq!(bytes_left, 1);
    }
}
