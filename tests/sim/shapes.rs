use crate::support::*;

/// Where particles are born, and the way that they leave.
pub fn births(shape: Value) -> Vec<(Vec3, Vec3)> {
    births_of(&cloud(json!({ "start": { "speed": 1 }, "shape": shape })))
}

pub fn births_of(play: &Play) -> Vec<(Vec3, Vec3)> {
    play.each(|particle| (particle.position - particle.velocity * particle.age, particle.velocity))
}

fn places(shape: Value) -> Vec<Vec3> {
    cloud(json!({ "shape": shape })).each(|particle| particle.position)
}

#[track_caller]
fn leave(births: &[(Vec3, Vec3)], direction: impl Fn(Vec3) -> Vec3) {
    births.iter().for_each(|&(place, way)| near(way, direction(place).normalize(), 2e-3));
}

#[test]
fn a_point_emits_in_all_directions() {
    let births = births(json!({ "type": "point" }));
    assert!(births.iter().all(|(place, _)| place.length() < 1e-6));
    isotropic(births.iter().map(|birth| birth.1));
}

#[test]
fn a_sphere_fills_its_volume_down_to_its_thickness() {
    for (thickness, inner) in [(1.0, 0.0), (0.5, 1.0)] {
        let births = births(json!({ "type": "sphere", "radius": 2, "thickness": thickness }));
        uniform(births.iter().map(|(place, _)| place.length().powi(3)), inner, 8.0);
        isotropic(births.iter().map(|birth| birth.0));
        leave(&births, |place| place);
    }
    let surface = places(json!({ "type": "sphere", "radius": 2, "thickness": 0 }));
    surface.iter().for_each(|place| near(place.length(), 2.0, 1e-3));
}

#[test]
fn a_shape_of_radius_zero_still_gives_directions() {
    isotropic(births(json!({ "type": "sphere", "radius": 0 })).iter().map(|birth| birth.1));
    uniform(births(json!({ "type": "circle", "radius": 0 })).iter().map(|birth| bearing(birth.1)), 0.0, 360.0);
    assert!(births(json!({ "radius": 0 })).iter().any(|birth| birth.1.y < 0.93));
}

#[test]
fn a_hemisphere_is_the_upper_half() {
    let births = births(json!({ "type": "hemisphere" }));
    uniform(births.iter().map(|(place, _)| place.normalize().y), 0.0, 1.0);
    uniform(births.iter().map(|(place, _)| place.length().powi(3)), 0.0, 1.0);
    leave(&births, |place| place);
}

#[test]
fn an_ellipsoid_is_a_stretched_ball_with_a_hollow() {
    let places = places(json!({ "type": "ellipsoid", "size": [2, 4, 8], "thickness": 0.5 }));
    let unit = places.iter().map(|&place| place / vec3(1.0, 2.0, 4.0));
    uniform(unit.clone().map(|place| place.length().powi(3)), 0.125, 1.0);
    isotropic(unit);
}

#[test]
fn a_cone_leans_with_the_distance_from_its_axis() {
    let births = births(json!({ "type": "cone", "radius": 2, "angle": 30 }));
    uniform(births.iter().map(|&(place, _)| distance_from_axis(place).powi(2)), 0.0, 4.0);
    uniform(births.iter().map(|&(place, _)| bearing(place)), 0.0, 360.0);
    births.iter().for_each(|(place, _)| near(place.y, 0.0, 1e-5));
    leave(&births, |place| (place / 2.0 * 0.5).with_y(0.75f32.sqrt()));
}

#[test]
fn a_cones_volume_reaches_its_length_along_each_direction() {
    let births = births(json!({ "emitFrom": "volume", "angle": 45, "length": 3, "thickness": 0 }));
    births.iter().for_each(|&(place, _)| near(distance_from_axis(place), 1.0 + place.y, 2e-3));
    uniform(births.iter().map(|(place, way)| place.y / way.y), 0.0, 3.0);
}

#[test]
fn a_box_emits_upward_from_its_volume() {
    let births = births(json!({ "type": "box", "size": [2, 4, 6] }));
    for (axis, half) in [1.0, 2.0, 3.0].into_iter().enumerate() {
        uniform(births.iter().map(|(place, _)| place[axis]), -half, half);
    }
    leave(&births, |_| Vec3::Y);
}

#[test]
fn a_boxs_faces_and_edges_share_by_area_and_length() {
    let sides = |part| {
        let places = places(json!({ "type": "box", "size": [2, 4, 6], "emitFrom": part }));
        share(places.iter().map(|place| place.x > 0.0), 0.5);
        places.into_iter().map(|place| place.abs().cmpgt(vec3(1.0, 2.0, 3.0) - 1e-5).bitmask())
    };
    for (faces, area) in [(0b001, 24.0), (0b010, 12.0), (0b100, 8.0)] {
        share(sides("shell").map(|on| on == faces), area / 44.0);
    }
    for (faces, length) in [(0b110, 2.0), (0b101, 4.0), (0b011, 6.0)] {
        share(sides("edge").map(|on| on == faces), length / 12.0);
    }
}

#[test]
fn a_cylinder_stands_along_y() {
    let places = places(json!({ "type": "cylinder", "radius": 2, "length": 6, "thickness": 0.5 }));
    uniform(places.iter().map(|&place| distance_from_axis(place).powi(2)), 1.0, 4.0);
    uniform(places.iter().map(|place| place.y), -3.0, 3.0);
}

#[test]
fn a_circle_emits_outward_in_its_plane_over_its_arc() {
    let births = births(json!({ "type": "circle", "radius": 3, "arc": 120 }));
    uniform(births.iter().map(|&(place, _)| place.length_squared()), 0.0, 9.0);
    uniform(births.iter().map(|&(place, _)| bearing(place)), 0.0, 120.0);
    leave(&births, |place| place.with_y(0.0));
}

#[test]
fn a_donut_emits_away_from_the_middle_of_its_tube() {
    let from_middle = |place: Vec3| place - place.with_y(0.0).normalize() * 2.0;
    let births = births(json!({ "type": "donut", "radius": 2, "donutRadius": 0.5 }));
    uniform(births.iter().map(|&(place, _)| from_middle(place).length_squared()), 0.0, 0.25);
    uniform(births.iter().map(|&(place, _)| bearing(place)), 0.0, 360.0);
    leave(&births, from_middle);
}

#[test]
fn a_rectangle_lies_in_xz_and_an_edge_along_x() {
    let rectangle = births(json!({ "type": "rectangle", "size": [2, 9, 6] }));
    uniform(rectangle.iter().map(|(place, _)| place.x), -1.0, 1.0);
    uniform(rectangle.iter().map(|(place, _)| place.z), -3.0, 3.0);
    let edge = births(json!({ "type": "edge", "radius": 4 }));
    uniform(edge.iter().map(|(place, _)| place.x), -4.0, 4.0);
    assert!(edge.iter().all(|(place, _)| place.z == 0.0));
    for births in [rectangle, edge] {
        assert!(births.iter().all(|(place, _)| place.y.abs() < 1e-6));
        leave(&births, |_| Vec3::Y);
    }
}

#[test]
fn a_polyline_is_covered_evenly_along_its_length() {
    let corner = json!({ "type": "polyline", "points": [[0, 0, 0], [3, 0, 0], [3, 0, 4]] });
    uniform(places(corner.clone()).iter().map(|place| place.x + place.z), 0.0, 7.0);
    let triangle = places(merged(corner, json!({ "closed": true })));
    share(triangle.iter().map(|place| place.z > 1e-4 && place.x < 2.9999), 5.0 / 12.0);
}

#[test]
fn a_parametric_surface_follows_its_formulas() {
    let surface = json!(["2 * cos(u * tau)", "v * 3", "-2 * sin(u * tau)"]);
    let births = births(json!({ "type": "parametric", "surface": surface }));
    births.iter().for_each(|&(place, _)| near(distance_from_axis(place), 2.0, 1e-3));
    uniform(births.iter().map(|&(place, _)| bearing(place)), 0.0, 360.0);
    uniform(births.iter().map(|(place, _)| place.y), 0.0, 3.0);
    births.iter().for_each(|&(place, way)| near(way.dot(place.with_y(0.0) / 2.0).abs(), 1.0, 1e-2));
}

fn bearings(arc: Value, emission: Value) -> Vec<f32> {
    let shape = merged(json!({ "type": "circle", "thickness": 0 }), arc);
    let mut play = system(json!({ "start": { "speed": 0 }, "shape": shape, "emission": emission }));
    play.after(1.0).each(|particle| bearing(particle.position))
}

#[track_caller]
fn assert_bearings(actual: Vec<f32>, expected: &[f32]) {
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in zip(actual, expected) {
        near((actual - expected + 180.0).rem_euclid(360.0), 180.0, 0.1);
    }
}

#[test]
fn arc_modes_loop_and_ping_pong_at_their_speed() {
    let swept = |mode| bearings(json!({ "arc": 100, "arcMode": mode, "arcSpeed": 2.1 }), json!({ "rate": 7 }));
    assert_bearings(swept("loop"), &[30.0, 60.0, 90.0, 20.0, 50.0, 80.0, 10.0]);
    assert_bearings(swept("pingPong"), &[30.0, 60.0, 90.0, 80.0, 50.0, 20.0, 10.0]);
}

#[test]
fn burst_spread_spaces_a_burst_evenly() {
    let spread = |arc| bearings(json!({ "arc": arc, "arcMode": "burstSpread" }), json!({ "bursts": [{ "count": 4 }] }));
    assert_bearings(spread(360), &[0.0, 90.0, 180.0, 270.0]);
    assert_bearings(spread(90), &[0.0, 30.0, 60.0, 90.0]);
}

#[test]
fn arc_spread_snaps_to_steps() {
    let bearings = bearings(json!({ "arcSpread": 0.25 }), json!({ "rate": 800 }));
    for step in 0..4 {
        share(bearings.iter().map(|bearing| (bearing + 0.1) as u32 % 360 == step * 90), 0.25);
    }
}

#[test]
fn directions_blend_towards_random_and_towards_outward() {
    isotropic(births(json!({ "type": "box", "randomDirection": 1 })).iter().map(|birth| birth.1));
    leave(&births(json!({ "type": "box", "sphericalDirection": 1 })), |place| place);
    leave(&births(json!({ "type": "rectangle", "sphericalDirection": 0.5 })), |place| place.normalize() + Vec3::Y);
}

#[test]
fn a_cones_random_direction_stays_inside_it() {
    let births = births(json!({ "angle": 20, "randomDirection": 1 }));
    assert!(births.iter().all(|(_, way)| way.y > 20.01f32.to_radians().cos()));
    near(correlation(births.iter().map(|(place, way)| (place.x, way.x))), 0.0, 0.06);
}

#[test]
fn random_position_moves_births_by_up_to_its_distance() {
    let places = places(json!({ "type": "point", "randomPosition": 2 }));
    near(places.iter().map(|place| place.length()).fold(0.0, f32::max), 1.99, 0.011);
    isotropic(places.into_iter());
}

#[test]
fn a_shape_is_scaled_then_turned_then_moved_inside_the_emitter() {
    let shape = json!({ "type": "edge", "scale": [3, 1, 1], "rotation": [0, 0, 90], "position": [5, 0, 0] });
    let play = cloud(json!({ "start": { "speed": 1 }, "shape": shape, "transform": { "rotation": [0, 90, 0] } }));
    let births = births_of(&play);
    births.iter().for_each(|(place, _)| near(place.with_y(0.0), vec3(0.0, 0.0, -5.0), 1e-4));
    uniform(births.iter().map(|(place, _)| place.y), -3.0, 3.0);
    leave(&births, |_| Vec3::Z);
}

#[test]
fn aligned_particles_face_the_way_they_leave() {
    let play = cloud(json!({ "start": { "speed": 1 }, "shape": { "type": "sphere", "alignToDirection": true } }));
    for particle in play.particles() {
        let [x, y, z] = particle.rotation.to_array().map(f32::to_radians);
        near(Quat::from_euler(EulerRot::YXZ, y, x, z) * Vec3::Z, particle.velocity, 5e-3);
    }
}
