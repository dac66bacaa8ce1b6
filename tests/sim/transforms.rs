//! Parents, simulation space and scaling.

use crate::support::*;

#[test]
fn local_particles_follow_the_emitter_and_world_particles_stay() {
    for (space, expected) in [("local", vec3(3.0, 0.0, 0.0)), ("world", Vec3::Y * 2.0)] {
        let mut play = one(json!({ "space": space, "start": { "speed": 1 } }));
        play.after(1.0).place(Vec3::X * 5.0, vec3(0.0, 0.0, 90.0), Vec3::ONE, false);
        near(play.after(1.0).only().position, expected, 1e-3);
    }
}

#[test]
fn rotations_turn_about_z_then_x_then_y() {
    let mut play = one(json!({ "transform": { "rotation": [20, 50, 70] }, "start": { "speed": 1 } }));
    let [x, y, z] = [20f32, 50.0, 70.0].map(f32::to_radians);
    near(play.after(1.0).only().position, Vec3::Y.rotate_z(z).rotate_x(x).rotate_y(y), 1e-4);
}

#[test]
fn a_child_is_placed_within_its_parent() {
    let mut play = systems(json!([
        lone(json!({ "parent": "arm", "transform": { "position": [1, 0, 0] } })),
        { "name": "arm", "parent": "base", "transform": { "position": [0, 2, 0], "scale": 3 } },
        { "name": "base", "transform": { "position": [10, 0, 0], "rotation": [0, "90 * time", 0] } }
    ]));
    near(play.after(1.0).of(0)[0].position, vec3(10.0, 2.0, -3.0), 1e-3);
}

#[test]
fn a_formula_sweeps_the_emitter_between_ticks() {
    let mut play = system(json!({
        "space": "world", "start": { "speed": 0 }, "emission": { "rate": 600 },
        "transform": { "rotation": [0, "360 * time", 0] }, "shape": at([2, 0, 0])
    }));
    for particle in play.after(1.0).particles() {
        near(particle.position, (Vec3::X * 2.0).rotate_y(TAU * (1.0 - particle.age)), 5e-3);
    }
}

/// A particle of size 1, born at x = 1 and rising at 1 m/s, after a second.
fn scaled(space: &str, mode: &str, scale: [i32; 3]) -> Particle {
    let child = lone(json!({
        "parent": "root", "space": space, "scalingMode": mode, "transform": { "scale": scale },
        "shape": at([1, 0, 0]), "start": { "speed": 1 }
    }));
    let root = json!({ "name": "root", "transform": { "scale": 5 }, "emission": {} });
    systems(json!([child, root])).after(1.0).only()
}

#[test]
fn each_scaling_mode_scales_what_it_says() {
    for space in ["local", "world"] {
        for (mode, place, size) in
            [("local", [2.0, 2.0], 2.0), ("hierarchy", [10.0, 10.0], 10.0), ("shape", [10.0, 1.0], 1.0)]
        {
            let particle = scaled(space, mode, [2, 2, 2]);
            near(particle.position, vec3(place[0], place[1], 0.0), 1e-3);
            near(particle.size, Vec3::splat(size), 1e-4);
        }
    }
}

#[test]
fn uneven_mirrored_and_zero_scales_are_well_behaved() {
    for space in ["local", "world"] {
        for scale in [[2, 1, 1], [-1, -1, -1], [0, 0, 0], [1, 0, 1]] {
            let (particle, scale) = (scaled(space, "local", scale), IVec3::from(scale).as_vec3());
            near(particle.position, vec3(1.0, 1.0, 0.0) * scale, 1e-3);
            near(particle.size, scale.abs(), 1e-4);
        }
    }
}

#[test]
fn passing_through_scale_zero_loses_no_particle() {
    for space in ["local", "world"] {
        let mut play = effect(json!({ "colliders": [{ "position": [0, -1, 0] }], "fields": [{}], "systems": [{
            "space": space, "transform": { "scale": "1 - time" }, "gravity": 1, "shape": {}, "collision": {},
            "externalForces": {}, "velocityOverLifetime": { "space": "world", "orbital": [0, 9, 0] }
        }] }));
        assert!(play.after(2.0).particles().iter().all(Particle::is_finite));
        assert_eq!((play.count(), &play.warnings[..]), (20, &[][..]));
    }
}

#[test]
fn scaling_the_whole_effect_scales_the_picture() {
    let mut play = one(json!({ "shape": at([1, 0, 0]), "start": { "speed": 1 } }));
    play.place(Vec3::ZERO, Vec3::ZERO, Vec3::splat(3.0), true);
    let particle = play.after(1.0).only();
    near(particle.position, vec3(3.0, 3.0, 0.0), 1e-3);
    near(particle.size, Vec3::splat(3.0), 1e-4);
}
