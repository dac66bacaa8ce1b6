//! Velocity, limit, inheritance, force and noise.

use crate::support::*;

/// Turns the emitter's +X to the world's +Y.
fn rolled() -> Value {
    json!({ "rotation": [0, 0, 90] })
}

fn speed_after(seconds: f64, start: Value, limit: Value) -> f32 {
    one(json!({ "start": start, "limitVelocityOverLifetime": limit })).after(seconds).only().velocity.length()
}

#[test]
fn linear_velocity_adds_and_never_builds_up() {
    let mut play = one(json!({ "start": { "speed": 1 }, "velocityOverLifetime": { "linear": [2, 0, 0] } }));
    let particle = play.after(3.0).only();
    near(particle.position, vec3(6.0, 3.0, 0.0), 1e-3);
    near(particle.velocity, vec3(2.0, 1.0, 0.0), 1e-4);
}

#[test]
fn a_velocity_curve_gives_its_integral() {
    let linear = json!([{ "curve": [[0, 0], [1, 4]] }, 0, 0]);
    let mut play = one(json!({ "start": { "lifetime": 4 }, "velocityOverLifetime": { "linear": linear } }));
    near(play.after(2.0).only().position.x, 2.0, 0.02);
}

#[test]
fn velocity_and_force_follow_their_own_space_in_either_simulation_space() {
    for simulation in ["local", "world"] {
        for (space, way) in [("local", Vec3::Y), ("world", Vec3::X)] {
            let place = |module| {
                let system = merged(json!({ "space": simulation, "transform": rolled() }), module);
                one(system).after(2.0).only().position
            };
            near(place(json!({ "velocityOverLifetime": { "linear": [3, 0, 0], "space": space } })), way * 6.0, 1e-3);
            near(place(json!({ "forceOverLifetime": { "force": [5, 0, 0], "space": space } })), way * 10.0, 1e-3);
        }
    }
}

#[test]
fn an_orbit_keeps_its_radius_about_the_emitter_plus_the_offset() {
    for space in ["local", "world"] {
        let mut play = one(json!({
            "space": space, "transform": { "position": [10, 0, 0] }, "shape": at([3, 0, 0]),
            "velocityOverLifetime": { "orbital": [0, 90, 0], "offset": [1, 0, 0] }
        }));
        near(play.after(1.0).only().position, vec3(11.0, 0.0, -2.0), 1e-3);
        let particle = play.after(7.0).only();
        near(particle.position, vec3(13.0, 0.0, 0.0), 5e-3);
        near(particle.velocity, vec3(0.0, 0.0, -PI), 0.05);
    }
}

#[test]
fn radial_velocity_moves_straight_out() {
    let mut play = one(json!({ "shape": at([3, 4, 0]), "velocityOverLifetime": { "radial": 2.5 } }));
    near(play.after(2.0).only().position, vec3(6.0, 8.0, 0.0), 1e-3);
    assert!(one(json!({ "velocityOverLifetime": { "radial": 1 } })).after(1.0).only().position.is_finite());
}

#[test]
fn the_speed_modifier_scales_all_movement_and_leaves_the_velocity_alone() {
    let modifier = json!({ "curve": [[0, 0.5], [0.2001, 1]], "mode": "step" });
    let mut play =
        one(json!({ "gravity": 1, "velocityOverLifetime": { "linear": [2, 0, 0], "speedModifier": modifier } }));
    near(play.after(2.0).only().position, Vec3::X * 2.0 + GRAVITY, 1e-3);
    near(play.after(1.0).only().velocity, Vec3::X * 2.0 + GRAVITY * 3.0, 1e-3);
}

#[test]
fn dampen_takes_a_share_of_the_excess_speed_thirty_times_a_second() {
    let limit = json!({ "speed": 2, "dampen": 0.1 });
    near(speed_after(0.5, json!({ "speed": 10 }), limit.clone()), 2.0 + 8.0 * 0.9f32.powi(15), 5e-3);
    near(speed_after(0.5, json!({ "speed": 1.5 }), limit), 1.5, 1e-6);
    near(speed_after(TICK, json!({ "speed": 10 }), json!({ "speed": 2, "dampen": 1 })), 2.0, 1e-4);
}

#[test]
fn each_axis_can_have_its_own_limit_in_either_space() {
    let limited = |space| {
        let limit = json!({ "speed": [1, 2, 9], "dampen": 1, "space": space });
        let start = json!({ "worldVelocity": [5, -5, 5] });
        one(json!({ "transform": rolled(), "start": start, "limitVelocityOverLifetime": limit }))
            .after(0.1)
            .only()
            .velocity
    };
    near(limited("world"), vec3(1.0, -2.0, 5.0), 1e-4);
    near(limited("local"), vec3(2.0, -1.0, 5.0), 1e-4);
}

#[test]
fn the_limit_counts_velocity_over_lifetime() {
    let mut play = one(json!({
        "velocityOverLifetime": { "linear": [9, 0, 0] }, "limitVelocityOverLifetime": { "speed": 2, "dampen": 1 }
    }));
    near(play.after(1.0).only().position, Vec3::X * 2.0, 0.07);
}

#[test]
fn drag_is_constant_or_grows_with_area_and_with_the_square_of_the_speed() {
    let start = json!({ "speed": 10, "size": 0.5 });
    let slowed = |seconds, by_size, by_velocity| {
        let drag = json!({ "drag": 2, "multiplyBySize": by_size, "multiplyByVelocity": by_velocity });
        speed_after(seconds, start.clone(), drag)
    };
    near(slowed(2.0, false, false), 6.0, 1e-3);
    near(slowed(6.0, false, false), 0.0, 1e-6);
    near(slowed(2.0, true, false), 10.0 - 4.0 * PI / 16.0, 1e-3);
    // v' = -k v² solves to v = v₀ / (1 + k v₀ t).
    near(slowed(2.0, false, true), 10.0 / 41.0, 5e-3);
}

#[test]
fn a_fall_through_drag_reaches_terminal_velocity() {
    let mut play = one(json!({ "gravity": 1, "limitVelocityOverLifetime": { "drag": 0.1, "multiplyBySize": false } }));
    near(play.after(8.0).only().velocity.y, -(9.81f32 / 0.1).sqrt(), 0.1);
}

#[test]
fn inherited_velocity_is_the_emitters_at_birth_or_at_present() {
    let drift = |space, mode| {
        let mut play = one(json!({
            "space": space, "transform": { "position": ["4 * min(time, 1)", 0, 0] },
            "inheritVelocity": { "mode": mode, "multiplier": 0.5 }
        }));
        play.after(3.0).only().position.x
    };
    near(drift("world", "initial"), 6.0, 1e-3);
    near(drift("world", "current"), 2.0, 1e-3);
    near(drift("local", "initial"), 4.0, 1e-3);
}

#[test]
fn the_emitters_speed_scales_the_lifetime() {
    let mut play = one(json!({
        "transform": { "position": ["3 * time", 0, 0] },
        "lifetimeByEmitterSpeed": { "multiplier": { "curve": [[0, 1], [1, 0.2]] }, "range": [2, 6] }
    }));
    near(play.after(0.1).only().lifetime, 8.0, 0.01);
}

#[test]
fn a_random_force_is_kept_for_life_unless_it_is_randomized() {
    let velocities = |randomize| {
        let force = json!({ "force": [{ "min": -3, "max": 3 }, 0, 0], "randomize": randomize });
        cloud(json!({ "forceOverLifetime": force })).until(1.0).each(|particle| particle.velocity.x)
    };
    uniform(velocities(false), -3.0, 3.0);
    // A random walk of 60 steps, each with a deviation of √3 / 60.
    near(deviation(velocities(true)), (3.0f32 / 60.0).sqrt(), 0.01);
}

#[test]
fn radial_force_pushes_out_and_tangential_force_pushes_round() {
    let pushed = |force, seconds| {
        let system = json!({ "space": "world", "transform": { "position": [0, 0, 7] }, "shape": at([100, 0, 0]) });
        one(merged(system, json!({ "forceOverLifetime": force }))).after(seconds).only()
    };
    near(pushed(json!({ "radial": 3 }), 2.0).position, vec3(106.0, 0.0, 7.0), 2e-3);
    near(pushed(json!({ "tangential": 2 }), 0.5).velocity, Vec3::NEG_Z, 2e-3);
    near(pushed(json!({ "tangential": 2, "axis": [0, 0, 5] }), 0.5).velocity, Vec3::Y, 2e-3);
}

fn stirred(noise: Value) -> Play {
    cloud(json!({ "shape": { "type": "box", "size": 60 }, "noise": noise }))
}

fn typical_speed(noise: Value) -> f32 {
    mean(stirred(noise).each(|particle| particle.velocity.length_squared())).sqrt()
}

#[test]
fn noise_moves_at_about_its_strength_with_no_drift() {
    near(typical_speed(json!({ "strength": 3 })), 3.0, 0.75);
    let velocities = stirred(json!({ "strength": [1, 0, 1] })).each(|particle| particle.velocity);
    assert!(velocities.iter().all(|velocity| velocity.y == 0.0));
    near(mean(velocities.iter().map(|velocity| velocity.x)), 0.0, 0.05);
    near(typical_speed(json!({ "positionAmount": 0 })), 0.0, 0.0);
}

#[test]
fn damping_keeps_the_speed_of_noise_at_any_frequency() {
    let gain = |damping| {
        let at = |frequency| typical_speed(json!({ "frequency": frequency, "damping": damping }));
        at(4.0) / at(1.0)
    };
    near(gain(true), 1.0, 0.1);
    near(gain(false), 4.0, 0.4);
}

#[test]
fn octaves_are_averaged_by_their_weights_and_each_is_finer() {
    // Independent layers of weights 1 and w average to √(1 + w²) / (1 + w) of one layer's speed.
    for weight in [0.25f32, 1.0] {
        let layered = typical_speed(json!({ "octaves": 2, "octaveMultiplier": weight }));
        near(layered / typical_speed(json!({})), weight.hypot(1.0) / (1.0 + weight), 0.03);
    }
    // Over a short way, a layer changes in proportion to its frequency.
    let roughness = |scale: f32| {
        let noise = json!({ "strength": 0.001, "octaves": 2, "octaveMultiplier": 1, "octaveScale": scale });
        let flow = |x| {
            let shape = json!({ "type": "box", "size": 60, "position": [x, 0, 0] });
            cloud(json!({ "shape": shape, "noise": noise })).each(|particle| particle.velocity)
        };
        mean(zip(flow(0.0), flow(0.01)).map(|(here, there)| here.distance_squared(there))).sqrt()
    };
    near(roughness(4.0) / roughness(1.0), (17.0f32 / 2.0).sqrt(), 0.15);
}

#[test]
fn noise_has_curl_and_no_divergence() {
    const STEP: f32 = 0.01;
    let (mut divergence, mut curl) = (0.0, 0.0);
    for centre in [vec3(0.3, 1.7, -2.2), vec3(5.1, -0.6, 0.9), vec3(-3.3, 2.9, 7.4)] {
        let flow = |place: Vec3| {
            // So weak that the particle does not move before it is read.
            let noise = json!({ "strength": 0.001, "octaves": 2 });
            one(json!({ "shape": at(place.to_array()), "noise": noise })).after(TICK).only().velocity
        };
        let [x, y, z] = Vec3::AXES.map(|axis| flow(centre + axis * STEP) - flow(centre - axis * STEP));
        divergence += (x.x + y.y + z.z).abs();
        curl += vec3(y.z - z.y, z.x - x.z, x.y - y.x).length();
    }
    assert!(divergence < curl * 0.02, "a divergence of {divergence} for a curl of {curl}");
}

#[test]
fn noise_changes_only_when_it_scrolls() {
    let likeness = |scroll| {
        let mut play = stirred(json!({ "strength": 0.001, "scrollSpeed": scroll }));
        let before = play.each(|particle| particle.velocity.x);
        correlation(zip(before, play.after(1.0).each(|particle| particle.velocity.x)))
    };
    near(likeness(0.0), 1.0, 1e-3);
    near(likeness(5.3), 0.0, 0.1);
}

#[test]
fn noise_can_spin_and_swell_particles() {
    let mut play = stirred(json!({ "positionAmount": 0, "rotationAmount": 90, "sizeAmount": 0.2 }));
    let (turns, sizes) = (play.until(0.5).each(|p| p.rotation.z), play.each(|p| p.size.x));
    assert!((10.0..60.0).contains(&deviation(turns.clone())));
    zip(turns, play.until(1.0).each(|p| p.rotation.z)).for_each(|(half, whole)| near(half * 2.0, whole, 0.05));
    near(mean(sizes.clone()), 1.0, 0.02);
    assert!((0.04..0.25).contains(&deviation(sizes)));
}
