//! The forms that a number or a colour can take.

use crate::support::*;

/// What a value comes to at these shares of a particle's life.
fn over_life<const N: usize>(value: Value, shares: [f64; N]) -> [f32; N] {
    let mut play = one(json!({ "start": { "lifetime": 2 }, "sizeOverLifetime": { "size": value } }));
    shares.map(|share| play.until(share * 2.0).only().size.x)
}

fn color_at(color: &Value, share: f64) -> Vec4 {
    let mut play = one(json!({ "start": { "lifetime": 2 }, "colorOverLifetime": { "color": color } }));
    play.after(share * 2.0).only().color
}

fn start_colors(color: Value) -> Vec<Vec4> {
    cloud(json!({ "start": { "color": color } })).each(|particle| particle.color)
}

#[track_caller]
fn all_near<const N: usize>(actual: [f32; N], expected: [f32; N]) {
    zip(actual, expected).for_each(|(actual, expected)| near(actual, expected, 5e-3));
}

#[test]
fn a_range_is_uniform_and_properties_are_independent() {
    let range = json!({ "min": 2, "max": 6 });
    let play = cloud(json!({ "start": { "size": range, "lifetime": range, "velocity": [range, range, 0] } }));
    let draws = play.each(|p| [p.size.x, p.lifetime, p.velocity.x, p.velocity.y]);
    for first in 0..4 {
        uniform(draws.iter().map(|draw| draw[first]), 2.0, 6.0);
        near(correlation(draws.windows(2).map(|pair| (pair[0][first], pair[1][first]))), 0.0, 0.06);
        for second in 0..first {
            near(correlation(draws.iter().map(|draw| (draw[first], draw[second]))), 0.0, 0.06);
        }
    }
}

#[test]
fn a_normal_value_has_a_bell_curve() {
    let speeds = cloud(json!({ "start": { "speed": { "mean": 10, "deviation": 2 } } })).each(|p| p.velocity.y);
    near(mean(speeds.clone()), 10.0, 0.12);
    near(deviation(speeds.clone()), 2.0, 0.1);
    share(speeds.iter().map(|speed| (speed - 10.0).abs() < 2.0), 0.6827);
    share(speeds.iter().map(|speed| (speed - 10.0).abs() < 4.0), 0.9545);
}

#[test]
fn samples_are_clamped_to_the_parameters_range() {
    let sizes = cloud(json!({ "start": { "size": { "mean": 0, "deviation": 1 } } })).each(|p| p.size.x);
    share(sizes.iter().map(|&size| size == 0.0), 0.5);
    assert_eq!(over_life(json!("-3"), [0.5]), [0.0]);
}

#[test]
fn curves_are_linear_smooth_or_stepped_and_hold_outside_their_keys() {
    let keys = json!([[0.2, 1], [0.6, 3], [0.8, 2]]);
    let shares = [0.1, 0.3, 0.4, 0.7, 0.9];
    all_near(over_life(json!({ "curve": keys }), shares), [1.0, 1.5, 2.0, 2.5, 2.0]);
    all_near(over_life(json!({ "curve": keys, "mode": "step" }), shares), [1.0, 1.0, 1.0, 3.0, 2.0]);
    // Smoothstep, between keys that are each a peak or a trough.
    all_near(over_life(json!({ "curve": keys, "mode": "smooth" }), shares), [1.0, 1.3125, 2.0, 2.5, 2.0]);
}

#[test]
fn a_step_falls_on_its_key() {
    let curve = json!({ "curve": [[0, 1], [0.503, 9]], "mode": "step" });
    assert_eq!(over_life(curve, [0.5, 0.5 + TICK / 2.0]), [1.0, 9.0]);
}

#[test]
fn slopes_make_a_hermite_segment() {
    // t³ has slopes 0 and 3 at its ends.
    let cubic = json!({ "curve": [[0, 0, 0, 0], [1, 1, 3, 3]] });
    all_near(over_life(cubic, [0.25, 0.5, 0.9]), [0.015_625, 0.125, 0.729]);
}

#[test]
fn a_particle_keeps_its_place_between_two_curves() {
    let between = json!({ "min": { "curve": [[0, 0], [1, 4]] }, "max": { "curve": [[0, 2], [1, 10]] } });
    let mut play = cloud(json!({ "start": { "lifetime": 2 }, "sizeOverLifetime": { "size": between } }));
    let early = play.until(0.5).each(|particle| (particle.size.x - 1.0) / 3.0);
    let late = play.until(1.5).each(|particle| (particle.size.x - 3.0) / 5.0);
    zip(&early, late).for_each(|(&early, late)| near(early, late, 2e-3));
    uniform(early, 0.0, 1.0);
}

#[test]
fn css_colours_mean_what_they_do_in_css() {
    for (css, expected) in [
        ("#f80", vec4(255.0, 136.0, 0.0, 255.0)),
        ("#10203040", vec4(16.0, 32.0, 48.0, 64.0)),
        ("rgb(255 0 51 / 20%)", vec4(255.0, 0.0, 51.0, 51.0)),
        ("hsl(120, 100%, 25%)", vec4(0.0, 127.5, 0.0, 255.0)),
        ("rebeccapurple", vec4(102.0, 51.0, 153.0, 255.0)),
    ] {
        near(one(json!({ "start": { "color": css } })).after(TICK).only().color, expected / 255.0, COLOR_STEP);
    }
}

#[test]
fn two_colours_blend_by_one_draw() {
    let colors = start_colors(json!({ "min": "#ff0000", "max": "#0000ff" }));
    colors.iter().for_each(|color| near(color.x + color.z, 1.0, COLOR_STEP));
    uniform(colors.iter().map(|color| color.z), 0.0, 1.0);
}

#[test]
fn a_palette_gives_each_colour_evenly_and_no_blend() {
    let colors = start_colors(json!({ "pick": ["#f00", "#0f0", "#00f"] }));
    for channel in 0..3 {
        share(colors.iter().map(|color| color[channel] == 1.0), 1.0 / 3.0);
    }
    assert!(colors.iter().all(|color| color.element_sum() == 2.0));
}

#[test]
fn a_gradient_blends_or_when_fixed_takes_the_next_stop() {
    let stops = json!([[0.2, "#ff0000"], [0.6, "#0000ff00"]]);
    let blend = json!({ "gradient": stops });
    near(color_at(&blend, 0.1), vec4(1.0, 0.0, 0.0, 1.0), COLOR_STEP);
    near(color_at(&blend, 0.3), vec4(0.75, 0.0, 0.25, 0.75), COLOR_STEP);
    near(color_at(&blend, 0.9), vec4(0.0, 0.0, 1.0, 0.0), COLOR_STEP);
    near(color_at(&json!({ "gradient": stops, "mode": "fixed" }), 0.3), vec4(0.0, 0.0, 1.0, 0.0), COLOR_STEP);
    near(color_at(&json!({ "gradient": stops, "mode": "step" }), 0.3), vec4(1.0, 0.0, 0.0, 1.0), COLOR_STEP);
}

#[test]
fn a_particle_keeps_its_place_between_two_gradients() {
    let color =
        json!({ "min": { "gradient": [[0, "#f00"], [1, "#000"]] }, "max": { "gradient": [[0, "#000"], [1, "#00f"]] } });
    let mut play = cloud(json!({ "start": { "lifetime": 2 }, "colorOverLifetime": { "color": color } }));
    let early = play.until(0.5).each(|particle| 1.0 - particle.color.x / 0.75);
    let late = play.until(1.5).each(|particle| particle.color.z / 0.75);
    zip(&early, &late).for_each(|(&early, &late)| near(early, late, 2.0 * COLOR_STEP));
    near(deviation(late), 12f32.sqrt().recip(), 0.01);
}

#[test]
fn a_seed_fixes_the_draws_and_a_new_module_or_system_does_not_reshuffle_them() {
    let spray = json!({ "name": "spray", "start": { "speed": { "min": 1, "max": 2 } }, "shape": {} });
    let positions = |seed, systems: Value| {
        let last = systems.as_array().unwrap().len() - 1;
        let particles = effect(json!({ "seed": seed, "systems": systems })).after(1.0).of(last);
        particles.iter().map(|particle| particle.position).collect::<Vec<_>>()
    };
    let spinning =
        merged(spray.clone(), json!({ "rotationOverLifetime": { "angularVelocity": { "min": 0, "max": 9 } } }));
    assert_eq!(positions(7, json!([spray])), positions(7, json!([{ "shape": {} }, spinning])));
    assert_ne!(positions(7, json!([spray])), positions(8, json!([spray])));
    assert_ne!(positions(7, json!([spray])), positions(7, json!([merged(spray.clone(), json!({ "name": "mist" }))])));
}
