//! Transcendental functions, each compiled once. Scalar callers use them too, which keeps a second
//! maths library out of the player.

use super::{Column, F4, splat};

#[inline(never)]
pub fn sin_cos(radians: F4) -> (F4, F4) {
    radians.sin_cos()
}

pub fn sin_cos_of(radians: f32) -> (f32, f32) {
    let (sin, cos) = sin_cos(splat(radians));
    (sin.to_array()[0], cos.to_array()[0])
}

#[inline(never)]
pub fn atan2(y: F4, x: F4) -> F4 {
    y.atan2(x)
}

#[inline(never)]
pub fn exp(value: F4) -> F4 {
    value.exp()
}

#[inline(never)]
pub fn ln(value: F4) -> F4 {
    value.ln()
}

/// Raises each of `bases`, which are not negative, to `factor` times its exponent.
#[inline(never)]
pub fn raise(groups: usize, bases: &Column, exponents: &Column, factor: f32) {
    let (mut last, mut power) = ([splat(f32::NAN); 2], F4::ZERO);
    for group in 0..groups {
        let (base, exponent) = (bases.get(group), exponents.get(group) * splat(factor));
        // Most groups have the same constant and the same time step as the one before.
        if (base.simd_ne(last[0]) | exponent.simd_ne(last[1])).any() {
            last = [base, exponent];
            power =
                exp((ln(base.fast_max(splat(f32::MIN_POSITIVE))) * exponent).fast_min(splat(80.0)));
            power &= base.simd_gt(F4::ZERO) | exponent.simd_eq(F4::ZERO);
        }
        bases.set(group, power);
    }
}
