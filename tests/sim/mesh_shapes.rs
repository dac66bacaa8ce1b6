//! Emitting from meshes, images and text.

use sparkyard::geometry::{Mask, Mesh};

use crate::shapes::{births, births_of};
use crate::support::*;

/// Two right triangles facing +Y: one of area 0.5 at y = 0, and one of area 4.5 at y = 1.
const STEPS: [[f32; 3]; 6] =
    [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 1.0, 3.0], [3.0, 1.0, 0.0]];

fn from_steps(shape: Value) -> Vec<(Vec3, Vec3)> {
    let shape = merged(json!({ "type": "mesh", "mesh": "steps" }), shape);
    let system = crowd(json!({ "start": { "speed": 1 }, "shape": shape }));
    let mut play = effect(json!({ "meshes": { "steps": "steps.obj" }, "systems": [system] }));
    play.give_mesh(Mesh::from_arrays(STEPS.as_flattened(), &[], &[], &[]).unwrap());
    births_of(play.after(TICK))
}

/// Emits from a picture of 4 × 2 pixels: clear, but for red at the top left and blue at the bottom right.
fn from_picture(shape: Value) -> Vec<Particle> {
    let mut rgba = vec![0; 32];
    rgba[..4].copy_from_slice(&[255, 0, 0, 255]);
    rgba[28..].copy_from_slice(&[0, 0, 255, 255]);
    let system = crowd(json!({ "shape": merged(json!({ "width": 8 }), shape) }));
    let mut play = effect(json!({ "textures": { "picture": "picture.png" }, "systems": [system] }));
    play.give_mask(Mask { width: 4, height: 2, rgba });
    play.after(TICK).particles()
}

#[test]
fn triangles_emit_in_proportion_to_their_area_and_along_their_normals() {
    let births = from_steps(json!({}));
    share(births.iter().map(|(place, _)| place.y > 0.5), 0.9);
    births.iter().for_each(|&(_, way)| near(way, Vec3::Y, 1e-5));
    // The part of the large triangle with x + z < s has an area that grows as s².
    let large = births.iter().map(|birth| birth.0).filter(|place| place.y > 0.5);
    uniform(large.clone().map(|place| (place.x + place.z).powi(2)), 0.0, 9.0);
    uniform(large.map(|place| place.x / (place.x + place.z)), 0.0, 1.0);
}

#[test]
fn without_area_weighting_each_triangle_gets_the_same() {
    share(from_steps(json!({ "areaWeighted": false })).iter().map(|(place, _)| place.y > 0.5), 0.5);
}

#[test]
fn edges_emit_in_proportion_to_their_length() {
    let births = from_steps(json!({ "emitFrom": "edge" }));
    share(births.iter().map(|(place, _)| place.y > 0.5), 0.75);
    share(births.iter().map(|(place, _)| place.x.min(place.z) > 1e-5), SQRT_2 / (2.0 + SQRT_2));
}

#[test]
fn vertices_emit_at_random_or_in_order() {
    let random = from_steps(json!({ "emitFrom": "vertex" }));
    for vertex in STEPS {
        share(random.iter().map(|(place, _)| place.distance(vertex.into()) < 1e-5), 1.0 / 6.0);
    }
    let ordered = from_steps(json!({ "emitFrom": "vertex", "order": "sequential", "normalOffset": 0.5 }));
    for (&(place, _), &vertex) in zip(&ordered, STEPS.iter().cycle()) {
        near(place, Vec3::from(vertex) + Vec3::Y * 0.5, 1e-5);
    }
}

#[test]
fn triangles_in_order_take_turns() {
    for (index, (place, _)) in from_steps(json!({ "order": "sequential" })).iter().enumerate() {
        near(place.y, (index % 2) as f32, 1e-5);
    }
}

#[test]
fn a_stretched_mesh_emits_along_its_stretched_normals() {
    for (place, way) in births(json!({ "type": "mesh", "mesh": "sphere", "scale": [2, 6, 2] })) {
        near((place / vec3(1.0, 3.0, 1.0)).length(), 0.99, 0.011);
        assert!(way.dot((place / vec3(1.0, 9.0, 1.0)).normalize()) > 0.99, "{way} at {place}");
    }
}

#[test]
fn an_image_emits_from_its_opaque_pixels_in_their_colours() {
    let particles = from_picture(json!({ "type": "image", "texture": "picture" }));
    let (red, blue): (Vec<_>, Vec<_>) = particles.iter().partition(|particle| particle.color.x == 1.0);
    share(particles.iter().map(|particle| particle.color.z == 1.0), 0.5);
    uniform(red.iter().map(|particle| particle.position.x), -4.0, -2.0);
    uniform(red.iter().map(|particle| particle.position.z), -2.0, 0.0);
    uniform(blue.iter().map(|particle| particle.position.x), 2.0, 4.0);
    uniform(blue.iter().map(|particle| particle.position.z), 0.0, 2.0);
}

#[test]
fn text_and_an_image_without_colour_keep_the_start_colour() {
    let image = json!({ "type": "image", "texture": "picture", "useColor": false });
    for shape in [image, json!({ "type": "text", "text": "Hi" })] {
        let particles = from_picture(shape);
        assert!(particles.iter().all(|particle| particle.color == Vec4::ONE));
        uniform(particles.iter().map(|particle| particle.position.x.abs()), 2.0, 4.0);
    }
}

#[test]
fn a_shape_whose_asset_is_broken_plays_on() {
    for shape in [json!({ "type": "mesh", "mesh": "lost" }), json!({ "type": "image", "texture": "lost" })] {
        let assets = json!({ "lost": "lost.bin" });
        let mut play = effect(json!({ "meshes": assets, "textures": assets, "systems": [{ "shape": shape }] }));
        play.supply(None);
        assert_eq!(play.after(1.0).count(), 10);
    }
}
