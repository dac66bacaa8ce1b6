//! What every test uses: short ways to write an effect, a player for it, and assertions.

pub mod caps;
mod check;
pub mod frame;
pub mod generate;
mod play;

pub use std::f32::consts::{PI, SQRT_2, TAU};
pub use std::iter::zip;

pub use check::*;
pub use glam::{EulerRot, IVec3, Quat, Vec3, Vec4, vec3, vec4};
pub use play::{Particle, Play, effect, refusal};
pub use serde_json::{Value, json};

pub const TICK: f64 = 1.0 / 60.0;
pub const GRAVITY: Vec3 = vec3(0.0, -9.81, 0.0);
/// Enough particles to tell one distribution from another.
pub const CROWD: usize = 4000;

/// `base` with the settings of `changes`, at any depth.
pub fn merged(base: Value, changes: Value) -> Value {
    let (Value::Object(mut base), Value::Object(changes)) = (base, changes.clone()) else {
        return changes;
    };
    for (key, change) in changes {
        let setting = base.entry(key).or_insert(Value::Null);
        *setting = merged(setting.take(), change);
    }
    base.into()
}

/// A system with one particle, which is born at time 0 and rests for 10 seconds.
pub fn lone(changes: Value) -> Value {
    let start = json!({ "lifetime": 10, "speed": 0 });
    merged(json!({ "looping": false, "start": start, "emission": { "bursts": [{ "count": 1 }] } }), changes)
}

/// Like [`lone`], with a [`CROWD`] of particles.
pub fn crowd(changes: Value) -> Value {
    lone(merged(json!({ "maxParticles": CROWD, "emission": { "bursts": [{ "count": CROWD }] } }), changes))
}

/// A shape that emits from one place, along +Y.
pub fn at<T: Into<Value>>(place: [T; 3]) -> Value {
    json!({ "type": "box", "size": 0, "position": Value::from_iter(place) })
}

pub fn ramp(from: f32, to: f32) -> Value {
    json!({ "curve": [[0, from], [1, to]] })
}

#[track_caller]
pub fn systems(list: Value) -> Play {
    effect(json!({ "systems": list }))
}

#[track_caller]
pub fn system(settings: Value) -> Play {
    systems(json!([settings]))
}

#[track_caller]
pub fn one(changes: Value) -> Play {
    system(lone(changes))
}

/// A [`crowd`], one tick after its birth.
#[track_caller]
pub fn cloud(changes: Value) -> Play {
    let mut play = system(crowd(changes));
    play.after(TICK);
    play
}
