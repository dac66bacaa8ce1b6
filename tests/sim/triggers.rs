//! Trigger volumes, and bounds that wrap.

use crate::support::*;

/// Each fills y from 1 to 2 along the Y axis.
fn volumes() -> [Value; 3] {
    ["sphere", "box", "mesh"].map(|kind| json!({ "type": kind, "position": [0, 1.5, 0] }))
}

/// A point that rises at 1 m/s from y = 0.005, beside a system that it can set off.
fn rising(volume: &Value, triggers: Value) -> Play {
    let triggers = merged(json!({ "inside": "ignore", "radiusScale": 0 }), triggers);
    let probe = lone(json!({
        "start": { "speed": 1 }, "shape": at([0.0, 0.005, 0.0]), "triggers": triggers,
        "subEmitters": [{ "on": "trigger", "system": "mark" }]
    }));
    effect(json!({ "colliders": [volume], "systems": [probe, lone(json!({ "name": "mark" }))] }))
}

#[test]
fn enter_and_exit_fire_once_and_inside_and_outside_on_each_tick() {
    for volume in volumes() {
        for (moment, count, first) in [("enter", 1, 1.0), ("exit", 1, 2.0), ("inside", 60, 1.0), ("outside", 120, 0.0)]
        {
            let mut play = rising(&volume, json!({ moment: "event" }));
            assert_eq!(play.after(3.0).hits.len(), count, "{moment} {volume}");
            near(play.hits[0].time as f32, first, 0.02);
            near(play.hits[0].position.y, first, 0.025);
        }
    }
}

#[test]
fn a_trigger_can_kill() {
    for (moment, death) in [("inside", 1.0), ("enter", 1.0), ("exit", 2.0)] {
        let mut play = rising(&volumes()[0], json!({ moment: "kill" }));
        assert_eq!((play.until(death - 0.05).of(0).len(), play.after(0.1).of(0).len()), (1, 0));
    }
    assert_eq!(rising(&volumes()[0], json!({ "outside": "kill" })).after(2.0 * TICK).count(), 0);
}

#[test]
fn a_trigger_can_sub_emit_without_an_event() {
    let mut play = rising(&volumes()[1], json!({ "enter": "subEmit", "exit": "subEmit" }));
    let marks = play.after(3.0).of(1);
    assert_eq!((marks.len(), play.hits.len()), (2, 0));
    near(marks[1].position, Vec3::Y * 2.0, 0.02);
}

#[test]
fn the_tested_ball_has_the_particles_radius() {
    for volume in volumes() {
        let mut play = rising(&volume, json!({ "enter": "event", "radiusScale": 0.5 }));
        near(play.after(3.0).hits[0].time as f32, 0.75, 0.02);
    }
}

#[test]
fn a_planes_inside_is_behind_it() {
    let mut play = rising(&json!({ "position": [0, 1, 0] }), json!({ "inside": "event" }));
    assert_eq!(play.after(3.0).hits.len(), 59);
}

#[test]
fn what_leaves_the_bounds_comes_back_on_the_other_side() {
    let mut play = one(json!({
        "start": { "velocity": [1, -3, 400] }, "wrap": { "center": [0, 1, 0], "size": [0, 4, 3] }
    }));
    let particle = play.after(2.0).only();
    near(particle.position, vec3(2.0, 2.0, -1.0), 1e-2);
    assert_eq!(particle.velocity, vec3(1.0, -3.0, 400.0));
}
