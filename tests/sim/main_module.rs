//! A system's main settings and start values.

use crate::support::*;

#[test]
fn a_projectile_follows_its_parabola_to_a_millimetre() {
    let mut play = one(json!({
        "transform": { "position": [1, 2, 3] }, "space": "world", "gravity": 1,
        "start": { "speed": 7, "velocity": [3, 0, -2] }
    }));
    let launch = vec3(3.0, 7.0, -2.0);
    let particle = play.after(2.0).only();
    near(particle.position, vec3(1.0, 2.0, 3.0) + launch * 2.0 + GRAVITY * 2.0, 1e-3);
    near(particle.velocity, launch + GRAVITY * 2.0, 1e-3);
    near(particle.age, 2.0, 1e-4);
}

#[test]
fn births_inside_a_tick_fly_for_their_own_age() {
    let mut play = system(json!({ "gravity": 1, "emission": { "rate": 173 } }));
    let particles = play.after(1.0).particles();
    assert_eq!(particles.len(), 173);
    for particle in particles {
        let age = 1.0 - (particle.id + 1) as f32 / 173.0;
        near(particle.age, age, 1e-4);
        near(particle.position, Vec3::Y * 5.0 * age + GRAVITY * age * age / 2.0, 1e-3);
    }
}

#[test]
fn defaults_are_unitys() {
    let mut play = system(json!({}));
    let particles = play.after(1.0).particles();
    assert_eq!(particles.len(), 10);
    let first = &particles[0];
    assert_eq!((first.id, first.lifetime, first.size), (0, 5.0, Vec3::ONE));
    assert_eq!((first.velocity, first.rotation, first.color), (Vec3::Y * 5.0, Vec3::ZERO, Vec4::ONE));
    assert_eq!(play.after(19.05).count(), 50);
    assert_eq!(system(json!({ "emission": { "rate": 9000 } })).after(1.0).count(), 1000);
}

#[test]
fn gravity_multiplies_the_effects_and_ignores_the_emitters_turn_and_scale() {
    let turned = json!({ "gravity": -0.5, "transform": { "rotation": [30, 60, 90], "scale": 3 } });
    let mut play = effect(json!({ "gravity": [4, 0, 0], "systems": [lone(turned)] }));
    near(play.after(2.0).only().position, vec3(-4.0, 0.0, 0.0), 1e-3);
}

#[test]
fn a_particle_lives_exactly_its_lifetime() {
    let mut play = one(json!({ "start": { "lifetime": 0.51 } }));
    assert_eq!(play.after(0.5).count(), 1);
    assert_eq!(play.after(TICK).count(), 0);
    assert_eq!(one(json!({ "start": { "lifetime": 0 } })).after(TICK).count(), 0);
}

#[test]
fn an_infinite_lifetime_loops_its_curves_over_the_duration() {
    let mut play = one(json!({
        "duration": 2, "start": { "lifetime": "infinity" },
        "sizeOverLifetime": { "size": { "curve": [[0, 0], [1, 1]] } }
    }));
    let particle = play.after(40.5).only();
    assert_eq!(particle.lifetime, f32::INFINITY);
    near(particle.size.x, 0.25, 2e-3);
    assert!(!play.is_finished());
}

#[test]
fn a_system_that_does_not_loop_finishes_once_its_last_particle_dies() {
    let mut play = system(json!({ "duration": 1, "looping": false, "start": { "lifetime": 0.49 } }));
    assert!(!play.after(1.45).is_finished());
    assert!(play.after(0.05).is_finished());
    assert_eq!((play.after(5.0).births(0), play.times_finished), (10, 1));
}

#[test]
fn prewarm_starts_with_particles_of_all_ages() {
    let play = system(json!({
        "prewarm": true, "duration": 5, "startDelay": 3,
        "start": { "lifetime": 4 }, "emission": { "rate": 100 }
    }));
    assert_eq!(play.time(), 0.0);
    near(play.count() as f32, 400.0, 1.0);
    uniform(play.each(|particle| particle.age), 0.0, 4.0);
    assert_eq!(system(json!({ "prewarm": true, "looping": false })).count(), 0);
}

#[test]
fn prewarm_leaves_other_systems_at_their_start() {
    let mut play = systems(json!([{ "prewarm": true, "duration": 2 }, {}, { "prewarm": true, "duration": 1 }]));
    assert_eq!([0, 1, 2].map(|system| play.of(system).len()), [20, 0, 10]);
    play.after(1.0);
    assert_eq!([0, 1, 2].map(|system| play.of(system).len()), [30, 10, 20]);
}

#[test]
fn the_start_delay_happens_once() {
    let mut play = one(json!({ "looping": true, "duration": 1, "startDelay": 0.305 }));
    assert_eq!(play.after(0.3).count(), 0);
    let ages = play.after(2.2).each(|particle| particle.age);
    assert_eq!(ages.len(), 3);
    zip(ages, [2.195, 1.195, 0.195]).for_each(|(age, expected)| near(age, expected, 1e-4));
}

#[test]
fn without_play_on_awake_a_system_waits_to_be_played() {
    let mut play = system(json!({ "playOnAwake": false }));
    assert_eq!(play.after(1.0).count(), 0);
    play.play(Some(0));
    assert_eq!(play.after(1.0).count(), 10);
}

#[test]
fn a_full_system_suspends_emission_and_owes_nothing() {
    let mut play = system(json!({ "maxParticles": 7, "start": { "lifetime": 2 }, "emission": { "rate": 10 } }));
    assert_eq!(play.after(2.0).each(|particle| particle.id), [0, 1, 2, 3, 4, 5, 6]);
    for _ in 0..300 {
        let before = play.births(0);
        assert!(play.after(TICK).count() <= 7 && play.births(0) <= before + 1);
    }
    assert!(play.births(0) >= 20);
}

#[test]
fn simulation_speed_multiplies_time() {
    for speed in [0.25, 3.0, 100.0] {
        let mut play = system(json!({ "simulationSpeed": speed, "gravity": 1, "start": { "lifetime": 99 } }));
        let particles = play.after(5.0 / speed).particles();
        assert_eq!(particles.len(), 50, "at speed {speed}");
        near(particles[0].position, Vec3::Y * 5.0 * 4.9 + GRAVITY * 4.9 * 4.9 / 2.0, 5e-3);
    }
    assert_eq!(system(json!({ "simulationSpeed": 0 })).after(1.0).count(), 0);
}

#[test]
fn a_ring_buffer_holds_particles_until_it_replaces_the_oldest() {
    let mut play = system(json!({
        "ringBuffer": "pause", "maxParticles": 5, "start": { "lifetime": 0.05 },
        "sizeOverLifetime": { "size": { "curve": [[0, 1], [1, 3]] } }
    }));
    let particles = play.after(2.0).particles();
    assert_eq!(play.each(|particle| particle.id), [15, 16, 17, 18, 19]);
    near(particles[0].size.x, 3.0, 1e-2);
}

#[test]
fn a_looping_ring_buffer_repeats_its_range() {
    let mut play = one(json!({
        "ringBuffer": "loop", "loopRange": [0.25, 0.75], "start": { "lifetime": 2 },
        "sizeOverLifetime": { "size": { "curve": [[0, 0], [1, 1]] } }
    }));
    near(play.after(0.2).only().size.x, 0.1, 2e-3);
    near(play.after(3.5).only().size.x, 0.35, 2e-3);
}

#[test]
fn start_size_and_rotation_take_one_number_or_three() {
    let flat = one(json!({ "start": { "size": 2, "rotation": 30 } })).after(TICK).only();
    assert_eq!(flat.size, Vec3::splat(2.0));
    near(flat.rotation, vec3(0.0, 0.0, 30.0), 1e-3);
    let solid = json!({ "start": { "size": { "x": 1, "y": 2, "z": 3 }, "rotation": [10, 20, 30] } });
    let solid = one(solid).after(TICK).only();
    assert_eq!(solid.size, vec3(1.0, 2.0, 3.0));
    near(solid.rotation, vec3(10.0, 20.0, 30.0), 1e-3);
}

#[test]
fn a_random_size_keeps_particles_square() {
    let particles = cloud(json!({ "start": { "size": { "min": 1, "max": 2 } } })).particles();
    assert!(particles.iter().all(|particle| particle.size == Vec3::splat(particle.size.x)));
}

#[test]
fn flipped_particles_start_and_spin_the_other_way() {
    let mut play = cloud(json!({
        "start": { "rotation": 10, "flipRotation": 0.3 }, "rotationOverLifetime": { "angularVelocity": 60 }
    }));
    let turns = play.after(1.0 - TICK).each(|particle| particle.rotation.z);
    turns.iter().for_each(|turn| near(turn.abs(), 70.0, 0.01));
    share(turns.iter().map(|&turn| turn < 0.0), 0.3);
}

#[test]
fn start_curves_run_over_the_loop() {
    let mut play =
        system(json!({ "duration": 2, "start": { "size": { "curve": [[0, 0], [1, 8]] } }, "emission": { "rate": 7 } }));
    for particle in play.after(3.0).particles().iter().filter(|particle| particle.id != 13) {
        near(particle.size.x, ((particle.id + 1) as f32 / 7.0 % 2.0) * 4.0, 0.02);
    }
}

#[test]
fn a_system_that_is_off_emits_nothing_and_a_module_that_is_off_does_nothing() {
    let mut play = systems(json!([
        { "enabled": false },
        { "emission": { "enabled": false, "rate": 50 } },
        lone(json!({ "forceOverLifetime": { "enabled": false, "force": [9, 0, 0] } }))
    ]));
    assert_eq!(play.after(1.0).count(), 1);
    assert_eq!(play.of(2)[0].position, Vec3::ZERO);
}
