//! Colour, size, rotation and frame, over lifetime and by speed.

use crate::support::*;

#[test]
fn colours_multiply_over_lifetime_and_by_speed() {
    let mut play = one(json!({
        "start": { "color": "#ff80ffcc", "speed": 3 },
        "colorOverLifetime": { "color": { "gradient": [[0, "#fff"], [1, "#00ffff00"]] } },
        "colorBySpeed": { "color": { "gradient": [[0, "#fff"], [1, "#ff0"]] }, "range": [2, 6] }
    }));
    near(play.after(5.0).only().color, vec4(0.5, 0.5, 0.75, 0.4), COLOR_STEP);
}

#[test]
fn sizes_multiply_over_lifetime_and_by_speed() {
    let mut play = one(json!({
        "start": { "size": 2, "speed": 3 },
        "sizeOverLifetime": { "size": { "x": ramp(1.0, 0.0), "y": 3, "z": 1 } },
        "sizeBySpeed": { "size": ramp(1.0, 5.0), "range": [2, 6] }
    }));
    near(play.after(2.5).only().size, vec3(3.0, 12.0, 4.0), 5e-3);
}

#[test]
fn speed_counts_all_movement_and_is_clamped_to_the_range() {
    let size = |speed, range: [f32; 2]| {
        let by_speed = json!({ "size": ramp(1.0, 2.0), "range": range });
        let system = json!({ "velocityOverLifetime": { "linear": [speed, 0, 0] }, "sizeBySpeed": by_speed });
        one(system).after(0.1).only().size.x
    };
    for (speed, expected) in [(0, 1.0), (3, 1.5), (50, 2.0)] {
        near(size(speed, [2.0, 4.0]), expected, 2e-3);
    }
    assert_eq!([size(1, [2.0, 2.0]), size(3, [2.0, 2.0])], [1.0, 2.0]);
}

#[test]
fn rotation_modules_give_angular_velocities_that_add() {
    near(one(json!({ "rotationOverLifetime": {} })).after(2.0).only().rotation, Vec3::Z * 90.0, 0.01);
    let mut play = one(json!({
        "start": { "rotation": [1, 2, 3], "speed": 5 },
        "rotationOverLifetime": { "angularVelocity": [10, -20, 30] },
        "rotationBySpeed": { "angularVelocity": ramp(0.0, 40.0), "range": [0, 10] }
    }));
    near(play.after(2.0).only().rotation, vec3(21.0, -38.0, 103.0), 0.02);
}

#[test]
fn a_spin_stays_smooth_after_hours() {
    let mut play =
        one(json!({ "start": { "lifetime": "infinity" }, "rotationOverLifetime": { "angularVelocity": 700 } }));
    let before = play.after(7200.0).only().rotation.z;
    near((play.after(0.1).only().rotation.z - before).rem_euclid(360.0), 70.0, 0.1);
}

/// The frame in the middle of each of `steps` equal parts of a life of 4 seconds.
fn frames(sheet: Value, steps: u32) -> Vec<u32> {
    let mut play = one(json!({ "start": { "lifetime": 4 }, "textureSheetAnimation": sheet }));
    (0..steps).map(|step| play.until((f64::from(step) + 0.5) * 4.0 / f64::from(steps)).only().frame).collect()
}

#[test]
fn a_sheet_shows_each_frame_once_in_order() {
    for (columns, rows) in [(3, 2), (2, 3), (1, 7)] {
        assert_eq!(frames(json!({ "tiles": [columns, rows] }), columns * rows), Vec::from_iter(0..columns * rows));
    }
}

#[test]
fn a_sheet_follows_its_cycles_curve_row_and_start_frame() {
    let with = |more| frames(merged(json!({ "tiles": [3, 2] }), more), 6);
    assert_eq!(frames(json!({ "tiles": [3, 1], "cycles": 2 }), 6), [0, 1, 2, 0, 1, 2]);
    assert_eq!(with(json!({ "frameOverTime": ramp(1.0, 0.0) })), [5, 4, 3, 2, 1, 0]);
    assert_eq!(with(json!({ "frameOverTime": 1 })), [5; 6]);
    assert_eq!(with(json!({ "animation": "singleRow", "row": 1 })), [3, 3, 4, 4, 5, 5]);
    assert_eq!(with(json!({ "startFrame": 4 })), [4, 5, 0, 1, 2, 3]);
    assert_eq!(with(json!({ "timeMode": "fps", "fps": 2.4 })), [0, 2, 4, 5, 1, 2]);
}

#[test]
fn speed_can_choose_the_frame() {
    let sheet = json!({ "tiles": [4, 1], "timeMode": "speed", "speedRange": [0, 8] });
    let frame =
        |speed| one(json!({ "start": { "speed": speed }, "textureSheetAnimation": sheet })).after(0.1).only().frame;
    assert_eq!([1, 3, 5, 7, 99].map(frame), [0, 1, 2, 3, 3]);
}

#[test]
fn random_rows_and_start_frames_are_even_and_kept() {
    let row = json!({ "tiles": [1, 4], "animation": "singleRow", "randomRow": true });
    let start = json!({ "tiles": [2, 2], "frameOverTime": 0, "startFrame": { "min": 0, "max": 4 } });
    for sheet in [row, start] {
        let mut play = cloud(json!({ "textureSheetAnimation": sheet }));
        let frames = play.each(|particle| particle.frame);
        (0..4).for_each(|frame| share(frames.iter().map(|&shown| shown == frame), 0.25));
        assert_eq!(play.after(0.5).each(|particle| particle.frame), frames);
    }
}
