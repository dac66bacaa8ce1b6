use crate::support::*;

fn in_field(field: Value, system: Value) -> Play {
    let system = lone(merged(json!({ "externalForces": {} }), system));
    effect(json!({ "fields": [field], "systems": [system] }))
}

/// The acceleration of a particle at rest.
fn pull_at(field: &Value, place: [f32; 3]) -> Vec3 {
    in_field(field.clone(), json!({ "shape": at(place) })).after(TICK).only().velocity * 60.0
}

#[test]
fn wind_accelerates_along_the_worlds_axes() {
    let wind = json!({ "type": "wind", "direction": [0, 0, 5], "strength": 3 });
    let turned = json!({ "transform": { "rotation": [40, 50, 60] }, "externalForces": { "multiplier": 0.5 } });
    near(in_field(wind, turned).after(2.0).only().position, Vec3::Z * 3.0, 1e-3);
}

#[test]
fn gusts_vary_the_wind_about_its_strength() {
    let wind = json!({ "type": "wind", "strength": 2, "gusts": 0.5, "gustFrequency": 2 });
    let mut play = in_field(wind, json!({ "start": { "lifetime": 99 } }));
    let speeds: Vec<f32> = (0..3000).map(|_| play.after(TICK).only().velocity.x).collect();
    let pushes: Vec<f32> = speeds.windows(2).map(|pair| (pair[1] - pair[0]) * 60.0).collect();
    near(mean(pushes.clone()), 2.0, 0.2);
    assert!(pushes.iter().all(|push| (0.9..3.1).contains(push)) && deviation(pushes) > 0.15);
}

#[test]
fn an_attractor_pulls_and_a_negative_one_repels() {
    let field = |strength| json!({ "type": "attractor", "position": [1, 1, 1], "strength": strength });
    near(pull_at(&field(5), [4.0, 5.0, 1.0]), vec3(-3.0, -4.0, 0.0), 1e-3);
    near(pull_at(&field(-5), [4.0, 5.0, 1.0]), vec3(3.0, 4.0, 0.0), 1e-3);
    assert_eq!(pull_at(&field(5), [1.0; 3]), Vec3::ZERO);
}

#[test]
fn an_inverse_square_attractor_holds_a_circular_orbit() {
    let sun = json!({ "type": "attractor", "strength": 16, "falloff": "inverseSquare" });
    let planet = json!({ "shape": at([4, 0, 0]), "start": { "velocity": [0, 0, 2], "lifetime": 200 } });
    let mut play = in_field(sun, planet);
    // Ten orbits of 4π seconds each.
    for _ in 0..126 {
        near(play.after(1.0).only().position.length(), 4.0, 0.08);
    }
}

#[test]
fn a_vortex_swirls_round_its_axis_and_pulls_towards_it() {
    let vortex = json!({ "type": "vortex", "strength": 3, "pull": 2 });
    near(pull_at(&vortex, [5.0, 9.0, 0.0]), vec3(-2.0, 0.0, -3.0), 1e-2);
    near(pull_at(&merged(vortex, json!({ "axis": [0, 0, 2] })), [5.0, 0.0, 9.0]), vec3(-2.0, 3.0, 0.0), 1e-2);
}

#[test]
fn a_drag_zone_decays_speed_exponentially() {
    let speed = |strength| {
        let mut play = in_field(json!({ "type": "drag", "strength": strength }), json!({ "start": { "speed": 8 } }));
        play.after(1.0).only().velocity.y
    };
    near(speed(2), 8.0 * (-2f32).exp(), 0.02);
    near(speed(1000), 0.0, 1e-4);
}

#[test]
fn every_field_ends_at_its_range_and_can_fade_towards_it() {
    for kind in ["wind", "attractor", "vortex"] {
        let field = json!({ "type": kind, "strength": 8, "range": 4, "position": [0, 0, 1] });
        let strength = |more, x| pull_at(&merged(field.clone(), more), [x, 0.0, 1.0]).length();
        near(strength(json!({}), 3.9), 8.0, 0.01);
        near(strength(json!({}), 4.1), 0.0, 0.0);
        near(strength(json!({ "falloff": "linear" }), 3.0), 2.0, 0.01);
        near(strength(json!({ "falloff": "inverseSquare" }), 2.0), 2.0, 0.01);
        near(strength(json!({ "strength": { "curve": [[0, 0], [1, 4]] } }), 3.0), 3.0, 0.01);
    }
}

#[test]
fn a_system_feels_only_the_fields_that_it_chooses() {
    let fields = json!([
        { "name": "east", "type": "wind" },
        { "name": "up", "type": "wind", "direction": [0, 1, 0] },
        { "type": "wind", "direction": [0, 0, 1], "enabled": false }
    ]);
    let chosen = [json!({}), json!({ "externalForces": {} }), json!({ "externalForces": { "fields": ["up"] } })];
    let mut play = effect(json!({ "fields": fields, "systems": chosen.map(lone) }));
    play.after(1.0);
    for (system, expected) in [Vec3::ZERO, vec3(1.0, 1.0, 0.0), Vec3::Y].into_iter().enumerate() {
        near(play.of(system)[0].velocity, expected, 1e-4);
    }
}

#[test]
fn a_formula_moves_a_field() {
    let mut play = in_field(json!({ "type": "wind", "range": 1, "position": [0, "time < 1 ? 50 : 0", 0] }), json!({}));
    assert_eq!(play.after(0.9).only().velocity, Vec3::ZERO);
    near(play.until(2.0).only().velocity.x, 1.0, 0.02);
}
