//! Formulas, scripts and knobs, as the simulation runs them.

use crate::support::*;

fn scripted(birth: &str, update: &str) -> Play {
    one(json!({ "script": { "birth": birth, "update": update } }))
}

#[test]
fn a_birth_script_reads_and_sets_the_start_values() {
    let birth = "x = 1; vy = vy + 2; size *= 3; rotation = 40; lifetime = 7; color = hsv(0, 1, 1); color.a = 0.5";
    let particle = one(json!({ "start": { "speed": 1, "size": 2 }, "script": { "birth": birth } })).after(1.0).only();
    near(particle.position, vec3(1.0, 3.0, 0.0), 1e-3);
    assert_eq!((particle.size, particle.lifetime), (Vec3::splat(6.0), 7.0));
    near(particle.rotation.z, 40.0, 1e-3);
    near(particle.color, vec4(1.0, 0.0, 0.0, 0.5), COLOR_STEP);
}

#[test]
fn an_update_script_has_the_last_word_in_a_tick() {
    let script = json!({ "update": "x = time; y = age; z = life" });
    let mut play = one(json!({ "start": { "speed": 5 }, "gravity": 1, "script": script }));
    near(play.after(2.0).only().position, vec3(2.0, 2.0, 0.2), 1e-4);
}

#[test]
fn the_steps_of_a_particle_add_up_to_its_age() {
    let mut play = system(json!({
        "emission": { "rate": 173 }, "simulationSpeed": 2, "script": { "birth": "sum = 0", "update": "sum += dt; x = sum; z = id" }
    }));
    for particle in play.after(1.0).particles() {
        near(particle.position.x, particle.age, 1e-4);
        assert_eq!(particle.position.z, particle.id as f32);
    }
}

#[test]
fn variables_stay_with_their_particle_while_others_die() {
    let mut play = system(json!({
        "maxParticles": 9000, "emission": { "rate": 5000 }, "start": { "lifetime": { "min": 0, "max": 1 } },
        "script": { "birth": "mine = id * 2" }, "sizeOverLifetime": { "size": "mine" }
    }));
    let particles = play.after(2.0).particles();
    near(particles.len() as f32, 2500.0, 150.0);
    particles.iter().for_each(|particle| assert_eq!(particle.size.x, particle.id as f32 * 2.0));
}

#[test]
fn random_draws_differ_by_particle_by_call_and_in_an_update_by_tick() {
    let mut play =
        cloud(json!({ "script": { "birth": "x = random(0, 1); y = random(0, 1)", "update": "z = random(2, 4)" } }));
    let (first, second) = (play.each(|p| p.position), play.after(TICK).each(|p| p.position));
    uniform(first.iter().map(|place| place.x), 0.0, 1.0);
    uniform(second.iter().map(|place| place.z), 2.0, 4.0);
    near(correlation(first.iter().map(|place| (place.x, place.y))), 0.0, 0.06);
    near(correlation(zip(&first, &second).map(|(first, second)| (first.z, second.z))), 0.0, 0.06);
}

#[test]
fn a_script_can_end_a_life_or_make_it_endless() {
    let mut play = scripted("", "lifetime = age > 1 ? 0 : lifetime");
    assert_eq!((play.after(0.9).count(), play.after(0.2).count()), (1, 0));
    assert_eq!(scripted("lifetime = infinity", "").after(30.0).count(), 1);
}

#[test]
fn a_particle_that_turns_non_finite_is_removed_and_reported_once() {
    for target in ["x", "vy", "size", "rotation", "lifetime", "color.r"] {
        let mut play = system(json!({ "script": { "update": format!("{target} = id % 2 ? sqrt(-1 - age) : 2") } }));
        assert_eq!(play.after(1.05).each(|particle| particle.id), [0, 2, 4, 6, 8], "{target}");
        assert_eq!(play.warnings, ["nonFinite"], "{target}");
    }
}

#[test]
fn formulas_read_the_pointer_and_the_view() {
    let mut play = scripted("", "x = pointer.x + pointer.y + pointer.z; y = viewWidth / viewHeight");
    play.point_at(vec3(1.0, 2.0, 4.0), [300.0, 100.0]);
    near(play.after(TICK).only().position, vec3(7.0, 3.0, 0.0), 1e-4);
}

fn with_knobs(system: Value) -> Play {
    let knobs = json!({
        "power": { "value": 2, "min": 1, "max": 10 }, "tint": { "value": "#ff0000" },
        "mood": { "value": "calm", "options": ["still", "calm", "wild"] }
    });
    effect(json!({ "knobs": knobs, "systems": [system] }))
}

#[test]
fn a_knob_changes_later_births_and_is_clamped_to_its_range() {
    let mut play = with_knobs(json!({ "start": { "speed": "power", "color": "tint" }, "emission": { "rate": 1 } }));
    play.after(1.5).set_knob("power", json!(99)).unwrap();
    play.set_knob("tint", json!("blue")).unwrap();
    let looks = play.after(1.0).each(|particle| (particle.velocity.y, particle.color.z));
    assert_eq!(looks, [(2.0, 0.0), (10.0, 1.0)]);
}

#[test]
fn a_knob_changes_the_living_even_while_paused() {
    let mut play = with_knobs(lone(
        json!({ "sizeOverLifetime": { "size": "mood + 1" }, "colorOverLifetime": { "color": "tint" } }),
    ));
    assert_eq!(play.after(1.0).only().size.x, 2.0);
    play.set_knob("mood", json!("wild")).unwrap();
    play.set_knob("tint", json!("#0f0")).unwrap();
    assert_eq!((play.only().size.x, play.only().color), (3.0, vec4(0.0, 1.0, 0.0, 1.0)));
}

#[test]
fn a_bad_knob_setting_says_what_is_accepted() {
    let mut play = with_knobs(json!({}));
    assert!(play.set_knob("powr", json!(1)).unwrap_err().contains("power"));
    assert!(play.set_knob("mood", json!("sad")).unwrap_err().contains("\"wild\""));
    assert!(play.set_knob("tint", json!(3)).unwrap_err().starts_with("knobs.tint"));
}

#[test]
fn a_knob_shadows_inputs_and_colour_names() {
    let knobs = json!({ "time": { "value": 7 }, "red": { "value": "#00f" } });
    let system = lone(json!({ "start": { "size": "time", "color": "red" } }));
    let particle = effect(json!({ "knobs": knobs, "systems": [system] })).after(TICK).only();
    assert_eq!((particle.size.x, particle.color), (7.0, vec4(0.0, 0.0, 1.0, 1.0)));
}

#[test]
fn a_scripts_size_and_colour_are_held_to_their_ranges() {
    let particle = scripted("", "size = 1 - 3 * age; color.r = 5 * age; color.a = -age").after(1.0).only();
    assert_eq!((particle.size, particle.color), (Vec3::ZERO, vec4(1.0, 1.0, 1.0, 0.0)));
}
