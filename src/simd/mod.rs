//! Four-wide arithmetic over columns of particles, shared by the simulation and the formulas.

mod column;
pub mod noise;
pub mod random;
mod vector;

pub use column::{Column, GROUPS, LANES};
pub use vector::{V4, Vectors};
pub use wide::{f32x4 as F4, i32x4 as I4, u32x4 as U4};

#[inline(always)]
pub fn splat(value: f32) -> F4 {
    F4::splat(value)
}

#[inline(always)]
pub fn lerp(from: F4, to: F4, amount: F4) -> F4 {
    from + (to - from) * amount
}

/// Clamps with two single instructions. NaN becomes `low`.
#[inline(always)]
pub fn clamp(value: F4, low: F4, high: F4) -> F4 {
    high.fast_min(value.simd_gt(low).select(value, low))
}

#[inline(always)]
pub fn saturate(value: F4) -> F4 {
    clamp(value, F4::ZERO, F4::ONE)
}

/// `base` to the power of `exponent`, where `base` is not negative.
#[inline(never)]
pub fn power(base: F4, exponent: F4) -> F4 {
    let power =
        (base.fast_max(splat(f32::MIN_POSITIVE)).ln() * exponent).fast_min(splat(80.0)).exp();
    power & (base.simd_gt(F4::ZERO) | exponent.simd_eq(F4::ZERO))
}

/// The lanes in which a comparison came out true.
#[inline(always)]
pub fn lanes_of(mask: F4) -> impl Iterator<Item = usize> {
    let mut bits = mask.to_bitmask();
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
