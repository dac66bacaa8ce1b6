//! Assertions on numbers and on distributions.

use std::fmt::Debug;

use glam::{Vec3, Vec4};

pub trait Distance: Copy + Debug {
    fn distance_to(self, other: Self) -> f32;
}

impl Distance for f32 {
    fn distance_to(self, other: f32) -> f32 {
        (self - other).abs()
    }
}

impl Distance for Vec3 {
    fn distance_to(self, other: Vec3) -> f32 {
        self.distance(other)
    }
}

impl Distance for Vec4 {
    fn distance_to(self, other: Vec4) -> f32 {
        self.distance(other)
    }
}

/// One step of an 8-bit colour, in each of four channels.
pub const COLOR_STEP: f32 = 2.0 / 255.0;

#[track_caller]
pub fn near<T: Distance>(actual: T, expected: T, tolerance: f32) {
    let is_near = actual.distance_to(expected) <= tolerance;
    assert!(is_near, "{actual:?} is not within {tolerance} of {expected:?}");
}

/// Kolmogorov and Smirnov's test that `values` are uniform from `low` to `high`. Other
/// distributions are tested by passing their values through their cumulative function.
#[track_caller]
pub fn uniform(values: impl IntoIterator<Item = f32>, low: f32, high: f32) {
    let mut shares: Vec<f32> = values.into_iter().map(|value| (value - low) / (high - low)).collect();
    shares.sort_by(f32::total_cmp);
    let count = shares.len() as f32;
    assert!(count >= 200.0, "{count} values are too few to test");
    let (least, most) = (shares[0], shares[shares.len() - 1]);
    assert!(least > -1e-3 && most < 1.001, "values span {least} to {most} of the range");
    let gap = |(rank, share): (usize, &f32)| (share - rank as f32 / count).abs();
    let widest = shares.iter().enumerate().map(gap).fold(0.0, f32::max);
    // A fair sample passes 19,999 times in 20,000.
    assert!(widest < 2.3 / count.sqrt(), "the distribution is off by {widest} in {count} values");
}

/// Asserts that the share of `true` is within four standard errors of `chance`.
#[track_caller]
pub fn share(outcomes: impl IntoIterator<Item = bool>, chance: f32) {
    let outcomes: Vec<f32> = outcomes.into_iter().map(f32::from).collect();
    assert!(outcomes.len() >= 200, "{} outcomes are too few to test", outcomes.len());
    let error = (chance * (1.0 - chance) / outcomes.len() as f32).sqrt();
    near(mean(outcomes), chance, 4.0 * error);
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let add = |(sum, count), value| (sum + f64::from(value), count + 1.0);
    let (sum, count) = values.into_iter().fold((0.0, 0.0), add);
    (sum / count) as f32
}

pub fn deviation(values: impl IntoIterator<Item = f32> + Clone) -> f32 {
    let centre = mean(values.clone());
    mean(values.into_iter().map(|value| (value - centre).powi(2))).sqrt()
}

pub fn correlation(pairs: impl Iterator<Item = (f32, f32)> + Clone) -> f32 {
    let (xs, ys) = (pairs.clone().map(|pair| pair.0), pairs.clone().map(|pair| pair.1));
    let covariance = mean(pairs.map(|(x, y)| x * y)) - mean(xs.clone()) * mean(ys.clone());
    covariance / deviation(xs) / deviation(ys)
}

/// The angle about +Y in degrees, from +X and anticlockwise seen from above.
pub fn bearing(point: Vec3) -> f32 {
    (-point.z).atan2(point.x).to_degrees().rem_euclid(360.0)
}

pub fn distance_from_axis(point: Vec3) -> f32 {
    point.x.hypot(point.z)
}

/// Asserts that directions are spread evenly over the sphere, by Archimedes' hat-box theorem.
#[track_caller]
pub fn isotropic(directions: impl Iterator<Item = Vec3> + Clone) {
    for axis in 0..3 {
        uniform(directions.clone().map(|direction| direction.normalize()[axis]), -1.0, 1.0);
    }
}
