//! The engine's shortcuts must not show: coasting, start values read once, and joined draws.

use crate::support::*;

/// A wrap box that nothing reaches makes the same system take every step.
fn fountain(is_stepped: bool, changes: Value) -> Value {
    let system = json!({
        "space": "world", "gravity": 1, "transform": { "position": [1, 2, 3], "rotation": [20, 0, 10] },
        "start": { "lifetime": { "min": 1, "max": 3 } }, "emission": { "rate": 300 }, "shape": {},
        "wrap": { "enabled": is_stepped, "size": [1e4, 1e4, 1e4] }
    });
    json!({ "systems": [merged(system, changes)] })
}

#[track_caller]
fn assert_alike(coasting: &mut Play, stepped: &mut Play) {
    assert!(coasting.count() > 100 && coasting.count() == stepped.count());
    for (a, b) in zip(coasting.particles(), stepped.particles()) {
        near(a.position, b.position, 1e-3);
        near(a.velocity, b.velocity, 1e-3);
    }
    // Between ticks, a stepped particle is drawn on the chord of its arc.
    let (drawn, expected) = (coasting.draw().sprites.remove(0), stepped.draw().sprites.remove(0));
    assert_eq!(drawn.len(), expected.len());
    zip(drawn, expected).for_each(|(a, b)| near(a, b, 3e-3));
}

#[test]
fn coasting_gives_what_stepping_gives_through_any_edit() {
    let [mut coasting, mut stepped] = [false, true].map(|is_stepped| effect(fountain(is_stepped, json!({}))));
    for changes in [
        json!({}),
        json!({ "gravity": -2 }),
        json!({ "forceOverLifetime": { "force": [3, 0, 0] } }),
        json!({ "gravity": 0 }),
        json!({ "gravity": 0, "space": "local" }),
        json!({ "gravity": 0, "space": "local", "transform": { "position": [0, 5, 0] }, "simulationSpeed": 2 }),
        json!({}),
    ] {
        coasting.edit(fountain(false, changes.clone()));
        stepped.edit(fountain(true, changes));
        assert_alike(coasting.after(0.51), stepped.after(0.51));
    }
}

#[test]
fn a_late_particle_that_differs_is_drawn_as_itself() {
    let changing = |early: Value, late: Value| json!({ "curve": [[0, early], [0.1, late]], "mode": "step" });
    let start = json!({
        "color": { "gradient": [[0, "#ff0000"], [0.1, "#0000ff"]], "mode": "step" },
        "size": [1, changing(json!(1), json!(2)), 1], "rotation": changing(json!(0), json!(90)),
    });
    let bursts = json!([{ "count": 600 }, { "time": 1, "count": 1 }]);
    let mut play = effect(json!({ "systems": [{ "start": start, "emission": { "bursts": bursts } }] }));
    let (red_square, blue_upright) = ([0xff00_00ff, 0x3c00_3c00, 0], [0xffff_0000, 0x4000_3c00, 0x4000]);
    assert_eq!(play.after(0.5).draw().looks, [red_square; 600]);
    assert_eq!(play.after(1.0).draw().looks[599..], [red_square, blue_upright]);
}

#[test]
fn a_crowd_of_like_systems_shares_a_draw_and_loses_no_particle() {
    let blend = |index| if index == 60 { "additive" } else { "alpha" };
    let system = |index| lone(json!({ "renderer": { "blend": blend(index) } }));
    let sprites = effect(json!({ "systems": (0..100).map(system).collect::<Value>() })).after(0.1).draw().sprites;
    let counts: Vec<usize> = sprites.iter().map(Vec::len).collect();
    assert_eq!((&counts[..31], &counts[31..]), (&[1; 31][..], &[29, 1, 39][..]));
}
