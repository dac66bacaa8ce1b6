//! Frame rates, seeking, restarting and live edits.

use crate::support::*;

/// Uses most modules, and every kind of random draw.
pub fn busy_effect() -> Value {
    let range = json!({ "min": 0.5, "max": 1.5 });
    json!({ "seed": 3, "colliders": [{ "position": [0, "sin(time) - 2", 0] }, { "type": "mesh", "mesh": "torus", "size": 3 }],
        "fields": [{ "gusts": 1 }], "systems": [
        {
            "prewarm": true, "duration": 0.7, "space": "world", "gravity": 1, "transform": { "position": ["cos(time)", 0, 0] },
            "start": { "lifetime": range, "size": 0.1 }, "shape": {}, "noise": { "scrollSpeed": 1 }, "externalForces": {},
            "emission": { "rate": { "min": 50, "max": 90 }, "rateOverDistance": 9, "bursts": [{ "probability": 0.5 }] },
            "forceOverLifetime": { "force": [range, 0, 0], "randomize": true }, "collision": { "bounce": range },
            "subEmitters": [{ "on": "collision", "system": "sparks", "probability": 0.5 }, { "on": "death", "system": "sparks" }],
            "trails": { "lifetime": 0.2, "dieWithParticles": false }, "lights": {}, "renderer": { "sort": "distance" }
        },
        {
            "name": "sparks", "start": { "lifetime": range }, "shape": { "type": "sphere" }, "trails": { "mode": "ribbon" },
            "emission": { "bursts": [{ "count": 1, "cycles": 2, "interval": 0.1 }] }, "script": { "update": "vx += random(-1, 1)" }
        }
    ] })
}

#[test]
fn every_frame_rate_gives_identical_particles() {
    let whole = effect(busy_effect()).after(2.0).state();
    assert!(whole.iter().all(|particles| particles.len() > 50));
    let jittered: Vec<f64> = (1..=100).map(|frame| f64::from(frame * 37 % 101) / 2525.0).collect();
    for frames in [vec![1.0 / 30.0; 60], vec![TICK; 120], vec![1.0 / 144.0; 288], jittered] {
        let mut play = effect(busy_effect());
        for seconds in frames {
            play.after(seconds).draw();
        }
        assert!(play.state() == whole);
    }
}

#[test]
fn seeking_forwards_or_back_equals_playing() {
    let mut sought = effect(busy_effect());
    for seconds in [2.0, 0.5, 0.0, 1.25] {
        sought.seek(seconds);
        let mut played = effect(busy_effect());
        assert!(played.after(seconds).state() == sought.state(), "at {seconds}");
        assert!(played.after(0.5).state() == sought.after(0.5).state(), "after {seconds}");
    }
}

#[test]
fn a_hundred_restarts_give_a_hundred_bursts_and_a_hundred_finishes() {
    let mut play =
        one(json!({ "duration": 0.1, "start": { "lifetime": 0.2 }, "emission": { "bursts": [{ "count": 25 }] } }));
    for round in 1..=100 {
        assert_eq!(play.after(TICK).count(), 25);
        assert_eq!(play.after(0.5).times_finished, round);
        play.restart();
    }
}

#[test]
fn an_edit_to_the_same_effect_changes_nothing() {
    let mut edited = effect(busy_effect());
    edited.after(1.0).edit(busy_effect());
    assert!(edited.after(1.0).state() == effect(busy_effect()).after(2.0).state());
}

#[test]
fn turning_the_rate_off_and_on_causes_no_surge() {
    let at_rate = |rate| json!({ "systems": [{ "start": { "lifetime": 99 }, "emission": { "rate": rate } }] });
    let mut play = effect(at_rate(60));
    play.after(1.0).edit(at_rate(0));
    assert_eq!(play.after(5.0).count(), 60);
    play.edit(at_rate(60));
    assert_eq!((play.after(TICK).count(), play.after(1.0).count()), (61, 121));
}

#[test]
fn the_living_take_a_new_gradient_while_paused() {
    let fading = |to| json!({ "systems": [lone(json!({ "colorOverLifetime": { "color": { "gradient": [[0, "#000"], [1, to]] } } }))] });
    let mut play = effect(fading("#f00"));
    play.after(5.0).edit(fading("#00f"));
    near(play.only().color, vec4(0.0, 0.0, 0.5, 1.0), COLOR_STEP);
    assert_eq!(play.time(), 5.0);
}

#[test]
fn the_living_survive_any_module_coming_and_going() {
    let base = json!({ "name": "kept", "transform": { "position": [1, 2, 3], "rotation": [0, 0, 40] }, "shape": {}, "start": { "size": 2, "rotation": 9 } });
    for change in [
        json!({ "space": "world" }),
        json!({ "maxParticles": 50_000 }),
        json!({ "start": { "rotation": [1, 2, 3] }, "renderer": { "sort": "distance" } }),
        json!({ "noise": { "strength": 0 }, "collision": { "stick": true }, "triggers": {}, "trails": {} }),
        json!({ "script": { "birth": "a = 1", "update": "a += 1" }, "inheritVelocity": {}, "animator": {} }),
    ] {
        let mut play = systems(json!([base]));
        let before = play.after(1.0).particles();
        for (list, index) in [(json!([{}, merged(base.clone(), change.clone())]), 1), (json!([base]), 0)] {
            play.edit(json!({ "systems": list }));
            assert_eq!(play.of(index).len(), 10, "{change}");
            for (now, before) in zip(play.of(index), &before) {
                assert_eq!(
                    (now.id, now.age, now.size, now.color),
                    (before.id, before.age, before.size, before.color),
                    "{change}"
                );
                near(now.position, before.position, 1e-4);
                near(now.velocity, before.velocity, 1e-4);
                near(now.rotation, before.rotation, 1e-3);
            }
        }
    }
}

#[test]
fn an_edited_update_script_keeps_its_variables() {
    let with = |update| json!({ "systems": [lone(json!({ "script": { "birth": "sum = 0", "update": update } }))] });
    let mut play = effect(with("sum += dt"));
    play.after(1.0).edit(with("twice = 2 * dt; sum += twice; x = sum"));
    near(play.after(1.0).only().position.x, 3.0, 1e-3);
}

#[test]
fn the_living_take_an_edited_start_size_as_if_born_with_it() {
    let sized = |max| json!({ "systems": [{ "start": { "size": { "min": 1, "max": max } } }] });
    let mut play = effect(sized(2));
    play.after(1.0).edit(sized(9));
    assert_eq!(play.particles(), effect(sized(9)).after(1.0).particles());
}

#[test]
fn a_shorter_duration_causes_no_surge_of_bursts() {
    let lasting = |duration| json!({ "systems": [lone(json!({ "looping": true, "duration": duration }))] });
    let mut play = effect(lasting(20.0));
    play.after(9.25).edit(lasting(0.5));
    assert!((2..=3).contains(&play.after(0.5).births(0)));
}

#[test]
fn a_day_leaves_emission_exact_and_memory_flat() {
    let emission = json!({ "rate": 7, "bursts": [{ "time": 0.3, "count": 2 }] });
    let mut play = system(json!({ "duration": 0.9, "start": { "lifetime": 0.5 }, "emission": emission }));
    let memory = play.after(90.0).memory_bytes();
    let ages = play.each(|particle| particle.age);
    assert_eq!(play.until(86_400.0).births(0), 86_400 * 7 + 96_000 * 2);
    assert_eq!((play.memory_bytes(), play.count()), (memory, ages.len()));
    zip(play.each(|particle| particle.age), ages).for_each(|(now, then)| near(now, then, 1e-4));
}

#[test]
fn lowering_max_particles_drops_the_oldest() {
    let capped = |most| json!({ "systems": [{ "maxParticles": most }] });
    let mut play = effect(capped(100));
    play.after(1.0).edit(capped(3));
    assert_eq!(play.each(|particle| particle.id), [7, 8, 9]);
}

#[test]
fn frames_between_ticks_move_evenly() {
    let mut play = one(json!({ "start": { "speed": 1.44 } }));
    play.after(0.101);
    let heights: Vec<f32> = (0..100).map(|_| play.after(1.0 / 144.0).draw().sprites[0][0].y).collect();
    heights.windows(2).for_each(|pair| near(pair[1] - pair[0], 0.01, 1e-4));
}
