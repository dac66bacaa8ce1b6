use crate::support::*;

fn among(colliders: Value, system: Value) -> Play {
    let system = lone(merged(json!({ "space": "world", "collision": { "radiusScale": 0 } }), system));
    effect(json!({ "colliders": colliders, "systems": [system] }))
}

/// Meets the floor at (3, 0, 0) after 0.505 s, which is inside a tick.
fn thrown(collision: Value) -> Play {
    let start = json!({ "velocity": [3, -4, 0] });
    among(json!([{}]), json!({ "shape": at([1.485, 2.02, 0.0]), "start": start, "collision": collision }))
}

#[test]
fn bounce_heights_fall_by_the_square_of_the_bounce() {
    let mut play = among(json!([{}]), json!({ "gravity": 1, "shape": at([0, 5, 0]), "collision": { "bounce": 0.8 } }));
    let heights: Vec<f32> = (0..420).map(|_| play.after(TICK).only().position.y).collect();
    let peaks: Vec<f32> = heights.windows(3).filter(|h| h[1] > h[0] && h[1] >= h[2]).map(|h| h[1]).collect();
    assert!(peaks.len() >= 5);
    for (bounces, &peak) in zip(1.., &peaks) {
        near(peak, 5.0 * 0.64f32.powi(bounces), 0.01);
    }
}

#[test]
fn a_perfect_bounce_gains_no_energy() {
    let mut play = among(json!([{}]), json!({ "gravity": 1, "shape": at([0, 1, 0]), "start": { "lifetime": 99 } }));
    let particle = play.after(60.0).only();
    near(particle.position.y + particle.velocity.length_squared() / (2.0 * 9.81), 1.0, 0.02);
}

#[test]
fn a_hit_has_its_own_time_place_and_velocity() {
    let mut play = thrown(json!({ "bounce": 0.5, "dampen": 0.2 }));
    let leaving = vec3(2.4, 1.6, 0.0);
    near(play.after(1.0).only().position, Vec3::X * 3.0 + leaving * 0.495, 1e-3);
    let [hit] = play.hits[..] else { panic!("{} hits", play.hits.len()) };
    assert_eq!((hit.system, hit.id), (0, 0));
    near(hit.time as f32, 0.505, 1e-4);
    near(hit.position, Vec3::X * 3.0, 1e-3);
    near(hit.velocity, leaving, 1e-4);
}

#[test]
fn a_hit_costs_a_share_of_the_whole_lifetime_or_some_seconds() {
    for (loss, death) in [(json!({ "lifetimeLoss": 0.3 }), 7.0), (json!({ "energyLoss": 2 }), 8.0)] {
        let mut play = thrown(loss);
        assert_eq!((play.until(death - 0.05).count(), play.after(0.1).count()), (1, 0));
    }
    assert_eq!(thrown(json!({ "lifetimeLoss": 1 })).after(0.55).count(), 0);
}

#[test]
fn an_infinite_lifetime_ignores_lifetime_loss() {
    let start = json!({ "lifetime": "infinity", "speed": -1 });
    let mut play =
        among(json!([{}]), json!({ "shape": at([0, 1, 0]), "start": start, "collision": { "lifetimeLoss": 1 } }));
    near(play.after(3.0).only().position.y, 2.0, 1e-3);
}

#[test]
fn kill_speeds_apply_to_the_speed_after_the_hit() {
    let survives = |limit| thrown(merged(json!({ "bounce": 0 }), limit)).after(1.0).count() == 1;
    assert!(survives(json!({ "minKillSpeed": 2.9, "maxKillSpeed": 3.1 })));
    assert!(!survives(json!({ "minKillSpeed": 3.1 })) && !survives(json!({ "maxKillSpeed": 2.9 })));
}

#[test]
fn a_particle_comes_to_rest_one_radius_above_the_floor() {
    let floors = [
        json!({}),
        json!({ "type": "box", "size": [9, 2, 9], "position": [0, -1, 0] }),
        json!({ "type": "mesh", "mesh": "plane", "size": 9 }),
    ];
    for floor in floors {
        let mut play = among(
            json!([floor]),
            json!({
                "gravity": 1, "shape": at([0.3, 2.0, 0.1]), "start": { "size": 0.4 },
                "sizeOverLifetime": { "size": 2 }, "collision": { "bounce": 0.5, "radiusScale": 0.5 }
            }),
        );
        play.after(5.0);
        for _ in 0..10 {
            near(play.after(TICK).only().position, vec3(0.3, 0.2, 0.1), 2e-3);
        }
    }
}

#[test]
fn a_particle_slides_down_a_slope_as_gravity_says() {
    let tilt = [0.0, 0.0, -0.6f32.asin().to_degrees()];
    for kind in ["plane", "box", "mesh"] {
        let slope = json!([{ "type": kind, "size": [40, 0.0001, 40], "rotation": tilt }]);
        let mut play =
            among(slope, json!({ "gravity": 1, "shape": at([0.0, 0.001, 0.0]), "collision": { "bounce": 0 } }));
        near(play.after(2.0).only().position, vec3(0.8, -0.6, 0.0) * 9.81 * 0.6 * 2.0, 0.1);
    }
}

#[test]
fn each_solid_reflects_about_its_normal() {
    // Each shows a face that is tilted by 45° to a particle falling along x = 0.
    for solid in [
        json!({ "normal": [1, 1, 0] }),
        json!({ "rotation": [0, 0, -45] }),
        json!({ "type": "sphere", "radius": SQRT_2, "position": [-1, -1, 0] }),
        json!({ "type": "box", "size": 2.0 * SQRT_2, "position": [-1, -1, 0], "rotation": [0, 0, 45] }),
        json!({ "type": "mesh", "size": 2.0 * SQRT_2, "position": [-1, -1, 0], "rotation": [0, 0, 45] }),
    ] {
        let mut play = among(json!([solid]), json!({ "shape": at([0.0, 2.03, 0.0]), "start": { "speed": -4 } }));
        near(play.after(1.0).only().position, Vec3::X * 1.97, 2e-3);
    }
}

#[test]
fn nothing_tunnels_at_500_metres_a_second() {
    for wall in [
        json!({}),
        json!({ "type": "sphere", "radius": 0.5 }),
        json!({ "type": "box", "size": [50, 0.001, 50] }),
        json!({ "type": "mesh", "mesh": "plane", "size": 50 }),
    ] {
        for radius_scale in [0, 1] {
            let mut play = effect(json!({ "colliders": [wall], "systems": [{
                "emission": { "rate": 997 }, "start": { "speed": -500, "size": 0.01 },
                "shape": { "type": "rectangle", "size": 0.2, "position": [0, 3, 0] }, "collision": { "radiusScale": radius_scale }
            }] }));
            let heights = play.after(0.5).each(|particle| particle.position.y);
            assert!(heights.len() == 498 && heights.iter().all(|&y| y >= 0.0), "{wall}");
        }
    }
}

#[test]
fn nothing_escapes_a_closed_room() {
    let walls = Vec3::AXES
        .map(|axis| [axis, -axis].map(|out| json!({ "position": out.to_array(), "normal": (-out).to_array() })));
    let rooms = [
        json!(walls.as_flattened()),
        json!([{ "type": "mesh", "size": 2 }]),
        json!([{ "type": "mesh", "mesh": "sphere", "size": 2 }]),
    ];
    for room in rooms {
        let mut play = among(
            room.clone(),
            json!({
                "gravity": 1, "shape": { "type": "point" }, "start": { "speed": { "min": 0, "max": 500 } },
                "emission": { "bursts": [{ "count": 300 }] }
            }),
        );
        let reaches = play.after(2.0).each(|particle| particle.position.abs().max_element());
        assert!(reaches.len() == 300 && reaches.iter().all(|&reach| reach < 1.001), "{room}");
    }
}

#[test]
fn a_moving_collider_strikes_a_resting_particle_at_twice_its_speed() {
    for (kind, reach) in [("plane", 0.0), ("sphere", 0.5), ("box", 0.5), ("mesh", 0.5)] {
        for speed in [3.0, 300.0] {
            let bat = json!([{ "type": kind, "position": [0, format!("{speed} * time - 2.02"), 0] }]);
            let particle = among(bat, json!({})).after(1.0).only();
            near(particle.velocity / speed, Vec3::Y * 2.0, 1e-3);
            near(particle.position.y / speed, 2.0 * (1.0 - (2.02 - reach) / speed), 1e-3);
        }
    }
}

#[test]
fn a_local_space_particle_meets_the_worlds_colliders() {
    let transform = json!({ "position": [0, 2.02, 0], "rotation": [0, 0, 180], "scale": 2 });
    let mut play = among(json!([{}]), json!({ "space": "local", "transform": transform, "start": { "speed": 2 } }));
    near(play.after(1.0).only().position, Vec3::Y * 1.98, 1e-3);
}

#[test]
fn a_system_meets_the_colliders_it_names_or_all_that_are_solid() {
    let floors = json!([
        { "name": "off", "position": [0, -1, 0], "enabled": false },
        { "name": "sensor", "position": [0, -2, 0], "isTrigger": true },
        { "name": "upper", "position": [0, -3, 0] },
        { "name": "lower", "position": [0, -4, 0] }
    ]);
    let rest = |choice| {
        let collision = merged(json!({ "bounce": 0 }), choice);
        among(floors.clone(), json!({ "start": { "speed": -5 }, "collision": collision })).after(1.0).only().position.y
    };
    near(rest(json!({})), -3.0, 1e-3);
    near(rest(json!({ "colliders": ["lower"] })), -4.0, 1e-3);
    near(rest(json!({ "colliders": ["sensor"] })), -2.0, 1e-3);
    near(rest(json!({ "colliders": [] })), -5.0, 1e-3);
}

#[test]
fn snow_settles_and_stays_through_wind_noise_and_spin() {
    let mut play = among(
        json!([{}]),
        json!({
            "gravity": 1, "shape": at([0, 1, 0]), "noise": {}, "rotationOverLifetime": {},
            "velocityOverLifetime": { "linear": [1, 0, 0] }, "collision": { "stick": true }
        }),
    );
    let (landed, later) = (play.after(2.0).only(), play.after(3.0).only());
    near(landed.position.y, 0.0, 1e-3);
    near(later.position, landed.position, 1e-5);
    assert_eq!((later.rotation, later.velocity, play.hits.len()), (landed.rotation, Vec3::ZERO, 1));
}

#[test]
fn a_stuck_particle_rides_its_collider() {
    let cart = json!([{ "type": "box", "size": [9, 1, 9], "position": ["max(time - 1, 0)", 0, 0], "rotation": [0, "90 * max(time - 1, 0)", 0] }]);
    let mut play = among(cart, json!({ "gravity": 1, "shape": at([2, 1, 0]), "collision": { "stick": true } }));
    near(play.after(2.0).only().position, vec3(1.0, 0.5, -2.0), 2e-3);
}

#[test]
fn seeking_and_prewarming_report_no_hits() {
    let mut play =
        among(json!([{ "position": [0, -1, 0] }]), json!({ "looping": true, "prewarm": true, "gravity": 1 }));
    play.seek(3.0);
    assert!(play.hits.is_empty());
    assert!(!play.after(1.0).hits.is_empty());
}

#[test]
fn a_speed_modifier_does_not_change_the_bounce() {
    for modifier in [0.5, 2.0] {
        let mut play = among(
            json!([{}]),
            json!({
                "shape": at([0.0, 1.01, 0.0]), "start": { "speed": -4 },
                "velocityOverLifetime": { "speedModifier": modifier }, "collision": { "bounce": 0.5 }
            }),
        );
        near(play.after(1.0).only().velocity, Vec3::Y * 2.0 * modifier, 1e-3);
    }
}

#[test]
fn a_growing_solid_pushes_particles_out_of_its_way() {
    for kind in ["sphere", "box", "mesh"] {
        let balloon = json!([{ "type": kind, "radius": "0.5 + time", "size": "1 + 2 * time" }]);
        let mut play = among(balloon, json!({ "shape": at([0.0, 1.005, 0.0]), "collision": { "bounce": 0 } }));
        near(play.after(2.0).only().position, Vec3::Y * 2.5, 0.02);
    }
}

#[test]
fn a_resting_particle_rides_a_lift_up_and_down_and_counts_as_one_hit() {
    for kind in ["plane", "box", "mesh"] {
        let lift = json!([{ "type": kind, "size": [9, 0.001, 9], "position": [0, "sin(time)", 0] }]);
        let mut play = among(lift, json!({ "gravity": 1, "shape": at([0.3, 0.5, 0.1]), "collision": { "bounce": 0 } }));
        for second in 1..8 {
            near(play.after(1.0).only().position.y, (second as f32).sin(), 5e-3);
        }
        assert_eq!(play.hits.len(), 1, "{kind}");
    }
}

#[test]
fn a_turning_paddle_bats_a_particle() {
    for kind in ["box", "mesh"] {
        let paddle = json!([{ "type": kind, "size": [6, 1, 0.001], "rotation": [0, "90 * time - 45.3", 0] }]);
        let velocity = among(paddle, json!({ "shape": at([2, 0, 0]) })).after(0.55).only().velocity;
        // The normal is the paddle's at the end of the tick, which is up to 1.5° on.
        near(velocity / TAU, Vec3::NEG_Z, 1.5f32.to_radians());
    }
}

#[test]
fn a_heap_in_a_funnel_does_not_leak() {
    let walls = json!([{ "normal": [1, 0.3, 0] }, { "normal": [-1, 0.3, 0] }]);
    let cup =
        json!([{ "type": "mesh", "mesh": "cone", "size": [4, 8, 4], "position": [0, 4, 0], "rotation": [180, 0, 0] }]);
    for funnel in [walls, cup] {
        for radius_scale in [0.0, 0.1] {
            let mut play = among(
                funnel.clone(),
                json!({
                    "gravity": 1, "shape": { "type": "sphere", "radius": 0.3, "position": [0, 3, 0] },
                    "emission": { "bursts": [{ "count": 40 }] }, "collision": { "bounce": 0.3, "radiusScale": radius_scale }
                }),
            );
            let heights = play.after(6.0).each(|particle| particle.position.y);
            assert!(heights.iter().all(|y| (-0.01..0.3).contains(y)), "{funnel}: {heights:?}");
        }
    }
}

#[test]
fn a_particle_that_grows_on_the_floor_is_lifted_by_its_radius() {
    for floor in [json!({}), json!({ "type": "mesh", "mesh": "plane", "size": 9 })] {
        let mut play = among(
            json!([floor]),
            json!({
                "gravity": 1, "shape": at([0.3, 0.2, 2.0]), "sizeOverLifetime": { "size": ramp(0.0, 2.0) },
                "collision": { "bounce": 0, "radiusScale": 1 }
            }),
        );
        near(play.after(5.0).only().position, vec3(0.3, 0.5, 2.0), 0.01);
    }
}
