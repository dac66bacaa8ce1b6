//! Trails and ribbons, read from the frame packet.

use crate::support::frame::TrailPoint;
use crate::support::*;

/// A particle that rises at 2 m/s for 4 seconds, with a trail that lasts one.
fn comet(more: Value) -> Play {
    one(merged(json!({ "start": { "speed": 2, "lifetime": 4 }, "trails": { "lifetime": 0.25 } }), more))
}

fn strip(play: &mut Play) -> Vec<TrailPoint> {
    let mut strips = play.draw().strips;
    assert_eq!(strips.len(), 1);
    strips.remove(0)
}

#[track_caller]
fn assert_spans(strip: &[TrailPoint], head: Vec3, tail: Vec3) {
    near(strip[0].position, head, 1e-3);
    near(strip[strip.len() - 1].position, tail, 0.04);
}

#[test]
fn a_trail_runs_from_its_particle_back_for_a_share_of_its_lifetime() {
    let mut play = comet(json!({}));
    assert_spans(&strip(play.after(0.5)), Vec3::Y, Vec3::ZERO);
    assert_spans(&strip(play.until(3.0)), Vec3::Y * 6.0, Vec3::Y * 4.0);
    let large = json!({ "start": { "size": 2 }, "trails": { "sizeAffectsLifetime": true } });
    assert_spans(&strip(comet(large).after(3.0)), Vec3::Y * 6.0, Vec3::Y * 2.0);
}

#[test]
fn points_lie_on_the_path_at_least_the_minimum_distance_apart() {
    let thrown = json!({ "gravity": 0.2, "start": { "velocity": [3, 0, 0] }, "trails": { "minVertexDistance": 0.3 } });
    let strip = strip(comet(thrown).after(2.0));
    let inner = &strip[1..strip.len() - 1];
    assert!(inner.len() >= 8);
    for pair in inner.windows(2) {
        let time = pair[0].position.x / 3.0;
        near(pair[0].position.y, 2.0 * time - 0.981 * time * time, 2e-3);
        near(pair[0].position.distance(pair[1].position), 0.335, 0.036);
    }
}

#[test]
fn width_and_colour_run_from_head_to_tail() {
    let trails = json!({
        "widthOverTrail": ramp(1.0, 0.0), "colorOverTrail": { "gradient": [[0, "#fff"], [1, "#0ff"]] },
        "colorOverLifetime": { "gradient": [[0, "#fff"], [1, "#fff0"]] }
    });
    let start = json!({ "size": 3, "color": "#ff0" });
    for point in strip(comet(json!({ "start": start, "trails": trails })).after(3.0)) {
        let left = (point.position.y - 4.0) / 2.0;
        near(point.width, 3.0 * left, 0.06);
        near(point.color, vec4(left, 1.0, 0.0, 0.25), 0.025);
    }
    let aloof = json!({ "sizeAffectsWidth": false, "inheritParticleColor": false });
    let head = strip(comet(json!({ "start": start, "trails": aloof })).after(3.0))[0];
    assert_eq!((head.width, head.color), (1.0, Vec4::ONE));
}

#[test]
fn each_texture_mode_lays_the_texture_as_it_says() {
    let laid = |mode, seconds| strip(comet(json!({ "trails": { "textureMode": mode } })).after(seconds));
    laid("stretch", 3.0).iter().for_each(|point| near(point.u, (6.0 - point.position.y) / 2.0, 0.02));
    laid("tile", 3.0).iter().for_each(|point| near(point.u, 6.0 - point.position.y, 1e-3));
    let (spread, repeated) = (laid("distributePerSegment", 3.0), laid("repeatPerSegment", 3.0));
    for (index, (point, repeat)) in zip(&spread, repeated).enumerate() {
        near(point.u, index as f32 / (spread.len() - 1) as f32, 1e-4);
        near(repeat.u, index as f32, 1e-4);
    }
    // Fixed in the world: a place keeps its part of the texture as the head moves on.
    let offset = |point: &TrailPoint| point.u + point.position.y;
    let first = offset(&laid("static", 3.0)[0]);
    laid("static", 3.15).iter().for_each(|point| near((offset(point) - first + 0.5).rem_euclid(1.0), 0.5, 1e-3));
}

#[test]
fn a_trail_dies_with_its_particle_or_drains_away() {
    assert!(comet(json!({})).after(4.1).draw().strips.is_empty());
    let mut play = comet(json!({ "duration": 1, "trails": { "dieWithParticles": false } }));
    let lingering = strip(play.after(4.5));
    near(lingering[0].position.y, 8.0, 0.04);
    near(lingering[lingering.len() - 1].position.y, 7.0, 0.04);
    assert_eq!((play.count(), play.is_finished()), (0, false));
    assert!(play.after(0.6).draw().strips.is_empty() && play.is_finished());
}

#[test]
fn a_world_space_trail_stays_behind_a_moving_emitter() {
    for (world_space, tail) in [(false, vec3(3.0, 4.0, 0.0)), (true, vec3(2.0, 4.0, 0.0))] {
        let moving = json!({ "transform": { "position": ["time", 0, 0] }, "trails": { "worldSpace": world_space } });
        assert_spans(&strip(comet(moving).after(3.0)), vec3(3.0, 6.0, 0.0), tail);
    }
}

#[test]
fn ratio_is_the_share_of_particles_with_a_trail() {
    let mut play = cloud(json!({ "start": { "speed": 5, "size": 0.001 }, "trails": { "ratio": 0.25 } }));
    near(play.after(0.2).draw().strips.len() as f32 / CROWD as f32, 0.25, 0.025);
}

#[test]
fn each_trail_stays_with_its_particle_while_others_die() {
    let mut play = system(json!({
        "emission": { "rate": 900 }, "shape": { "type": "point" }, "trails": { "lifetime": 0.3 },
        "start": { "lifetime": { "min": 0.1, "max": 1 }, "size": 0.001 }
    }));
    let strips = play.after(2.0).draw().strips;
    assert!(strips.len() > 400);
    for strip in strips {
        strip.iter().for_each(|point| near(point.position.cross(strip[0].position), Vec3::ZERO, 1e-3));
    }
}

#[test]
fn wrapping_does_not_draw_a_trail_across_the_bounds() {
    let mut play = comet(json!({ "wrap": { "size": [0, 10, 0] } }));
    for strip in play.after(2.8).draw().strips {
        assert!(strip.windows(2).all(|pair| pair[0].position.distance(pair[1].position) < 1.0));
    }
}

/// The heights, in half metres, along each ribbon of a stream in which particles are a metre apart.
fn ribbons(trails: Value) -> Vec<Vec<i32>> {
    let trails = merged(json!({ "mode": "ribbon" }), trails);
    let mut play = system(json!({ "start": { "speed": 10, "lifetime": 0.6 }, "trails": trails }));
    let heights = |strip: &Vec<TrailPoint>| strip.iter().map(|point| (point.position.y * 2.0).round() as i32).collect();
    let mut ribbons: Vec<Vec<i32>> = play.after(3.05).draw().strips.iter().map(heights).collect();
    ribbons.sort();
    ribbons
}

#[test]
fn ribbons_join_particles_by_age() {
    assert_eq!(ribbons(json!({})), [[1, 3, 5, 7, 9, 11]]);
    assert_eq!(ribbons(json!({ "ribbonCount": 2 })), [[1, 5, 9], [3, 7, 11]]);
    assert_eq!(ribbons(json!({ "attachRibbonsToTransform": true })), [[0, 1, 3, 5, 7, 9, 11]]);
}

#[test]
fn ribbons_can_split_by_parent() {
    let parents = lone(json!({
        "start": { "speed": 1 }, "emission": { "bursts": [{ "count": 3 }] }, "shape": { "type": "edge" },
        "subEmitters": [{ "on": "birth", "system": "wake" }]
    }));
    let wake = json!({ "name": "wake", "start": { "speed": 0 }, "trails": { "mode": "ribbon", "splitSubEmitterRibbons": true } });
    let strips = systems(json!([parents, wake])).after(1.05).draw().strips;
    assert_eq!(strips.iter().map(Vec::len).collect::<Vec<_>>(), [10; 3]);
    assert!(strips.iter().all(|strip| strip.iter().all(|point| point.position.x == strip[0].position.x)));
}
