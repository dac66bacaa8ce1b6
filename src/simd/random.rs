//! Random numbers as hashes, so that a value depends on what it is for and never on call order.
//!
//! A *key* names a purpose: the seed, the system, the property and, for per-tick draws, the tick,
//! folded together with [`mix`]. A key and a particle's id give that particle's number.

use super::math::{ln, sin_cos};
use super::{F4, I4, U4, splat, splat_bits};
use std::f32::consts::TAU;

/// 2³² divided by the golden ratio: spreads consecutive ids over the whole range.
const SPREAD: u32 = 0x9e37_79b9;
/// The multipliers of Chris Wellons's public-domain `lowbias32` permutation.
const MULTIPLIERS: [u32; 2] = [0x7feb_352d, 0x846c_a68b];
const UNIT: f32 = 1.0 / (1 << 24) as f32;

pub const fn mix(key: u32, value: u32) -> u32 {
    let mut x = value.wrapping_mul(SPREAD).wrapping_add(key);
    x = (x ^ (x >> 16)).wrapping_mul(MULTIPLIERS[0]);
    x = (x ^ (x >> 15)).wrapping_mul(MULTIPLIERS[1]);
    x ^ (x >> 16)
}

pub const fn mix_name(mut key: u32, name: &str) -> u32 {
    let mut index = 0;
    while index < name.len() {
        key = mix(key, name.as_bytes()[index] as u32);
        index += 1;
    }
    key
}

#[inline(always)]
pub fn scramble(mut x: U4) -> U4 {
    x = (x ^ (x >> 16u32)) * splat_bits(MULTIPLIERS[0]);
    x = (x ^ (x >> 15u32)) * splat_bits(MULTIPLIERS[1]);
    x ^ (x >> 16u32)
}

/// Uniform in [0, 1).
pub fn uniform(key: u32, id: u32) -> f32 {
    (mix(key, id) >> 8) as f32 * UNIT
}

/// [`uniform`] for four particles.
#[inline(always)]
pub fn uniform4(key: u32, ids: U4) -> F4 {
    let bits = scramble(ids * splat_bits(SPREAD) + splat_bits(key)) >> 8u32;
    bytemuck::cast::<U4, I4>(bits).round_float() * splat(UNIT)
}

/// Standard normal, by the Box–Muller transform.
#[inline(never)]
pub fn normal4(key: u32, ids: U4) -> F4 {
    let radius = (ln(F4::ONE - uniform4(key, ids)) * splat(-2.0)).sqrt();
    radius * sin_cos(uniform4(mix(key, 1), ids) * splat(TAU)).1
}

/// [`normal4`] for one particle.
pub fn normal(key: u32, id: u32) -> f32 {
    normal4(key, splat_bits(id)).to_array()[0]
}
