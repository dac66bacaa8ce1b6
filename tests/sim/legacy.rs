//! The abilities of Unity's legacy emitters and Particle Animator that no current module has.

use crate::shapes::births;
use crate::support::*;

#[test]
fn start_velocity_sums_world_local_random_and_emitter_velocities() {
    let random = json!({ "min": -1, "max": 1 });
    let play = cloud(json!({
        "space": "world", "transform": { "rotation": [0, 0, 90], "position": ["20 * time", 0, 0] },
        "start": { "velocity": [2, 0, 0], "worldVelocity": [3, 0, random] }, "inheritVelocity": { "multiplier": 0.05 }
    }));
    let velocities = play.each(|particle| particle.velocity);
    velocities.iter().for_each(|velocity| near(velocity.with_z(0.0), vec3(4.0, 2.0, 0.0), 1e-3));
    uniform(velocities.iter().map(|velocity| velocity.z), -1.0, 1.0);
}

#[test]
fn tangent_velocity_runs_across_the_surface() {
    let shape = |tangent| json!({ "type": "sphere", "thickness": 0, "tangentVelocity": tangent });
    for (place, velocity) in births(shape([2, 3, 4])) {
        let round = Vec3::Y.cross(place).normalize();
        near(velocity, round * 2.0 + place.cross(round) * 3.0 + place * 5.0, 0.02);
    }
}

#[test]
fn a_range_of_rates_emits_at_its_mean() {
    let mut play = system(json!({ "start": { "lifetime": 0.1 }, "emission": { "rate": { "min": 20, "max": 100 } } }));
    near(play.after(100.0).births(0) as f32, 6000.0, 120.0);
}

#[test]
fn one_shot_releases_all_together_and_again_once_all_have_died() {
    let mut play = system(
        json!({ "start": { "lifetime": { "min": 0.5, "max": 1 } }, "emission": { "rate": 40, "oneShot": true } }),
    );
    assert_eq!(play.after(TICK).count(), 40);
    assert_eq!(play.until(0.9).births(0), 40);
    assert_eq!((play.until(1.1).births(0), play.count()), (80, 40));
}

#[test]
fn five_animated_colours_are_a_gradient() {
    let stops = json!([[0, "#f00"], [0.25, "#0f0"], [0.5, "#00f"], [0.75, "#fff"], [1, "#0000"]]);
    let mut play = one(json!({ "start": { "lifetime": 8 }, "colorOverLifetime": { "color": { "gradient": stops } } }));
    near(play.until(3.0).only().color, vec4(0.0, 0.5, 0.5, 1.0), COLOR_STEP);
    near(play.until(7.0).only().color, Vec4::splat(0.5), COLOR_STEP);
}

#[test]
fn damping_multiplies_the_velocity_each_second() {
    for damping in [0.0, 0.5, 2.0f32] {
        let mut play = one(json!({ "start": { "speed": 3 }, "animator": { "damping": damping } }));
        near(play.after(2.0).only().velocity.y, 3.0 * damping * damping, 5e-3);
    }
}

#[test]
fn size_grow_compounds() {
    for (grow, size) in [(1.0, 16.0), (-0.5, 0.25), (-1.0, 0.0)] {
        let mut play = one(json!({ "start": { "size": 2 }, "animator": { "sizeGrow": grow } }));
        near(play.after(3.0).only().size, Vec3::splat(size), 0.02);
    }
}

#[test]
fn a_rotation_axis_turns_the_velocity_and_keeps_the_speed() {
    let turned = |animator| {
        let system = json!({ "transform": { "rotation": [0, 90, 0] }, "start": { "speed": 2 }, "animator": animator });
        one(system).after(5.0).only()
    };
    let about_world = turned(json!({ "worldRotationAxis": [90, 0, 0] }));
    near(about_world.velocity, Vec3::Z * 2.0, 2e-3);
    // A turn and a quarter round a circle of radius v / ω.
    near(about_world.position, vec3(0.0, 1.0, 1.0) * 4.0 / PI, 0.03);
    near(turned(json!({ "localRotationAxis": [90, 0, 0] })).velocity, Vec3::X * 2.0, 2e-3);
}
