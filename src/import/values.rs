//! Small builders for the values of an effect file.

use std::collections::HashSet;

use glam::{DMat3, DQuat, DVec3, DVec4};
use serde_json::{Value, json};

use super::tidy::round;

/// A number drawn evenly between two others, in either order.
pub fn range(a: f64, b: f64) -> Value {
    if a == b { json!(a) } else { json!({ "min": a.min(b), "max": a.max(b) }) }
}

/// As [`range`], for use inside a formula.
pub fn random(a: f64, b: f64) -> String {
    let (low, high) = (round(a.min(b)), round(a.max(b)));
    if low == high { low.to_string() } else { format!("random({low}, {high})") }
}

/// A range that reaches below zero keeps its share of zeros only as a formula.
pub fn range_from_zero(a: f64, b: f64) -> Value {
    if a.min(b) < 0.0 && a.max(b) > 0.0 { random(a, b).into() } else { range(a.max(0.0), b.max(0.0)) }
}

pub fn vector(vector: DVec3) -> Value {
    json!(vector.to_array())
}

/// One number where all three agree.
pub fn size(size: DVec3) -> Value {
    let [x, y, z] = size.to_array().map(round);
    if x == y && y == z { json!(x) } else { vector(size) }
}

pub fn css(color: DVec4) -> String {
    let bytes = color.to_array().map(|part| (part.clamp(0.0, 1.0) * 255.0).round() as u8);
    let hex = format!("#{:08x}", u32::from_be_bytes(bytes));
    hex.strip_suffix("ff").unwrap_or(&hex).to_owned()
}

/// A plain colour where all the stops agree.
pub fn gradient(stops: impl IntoIterator<Item = (f64, DVec4)>, mode: Option<&str>) -> Value {
    let mut stops: Vec<_> = stops.into_iter().map(|(time, color)| (time, css(color))).collect();
    stops.dedup();
    match stops.first() {
        None => json!("#ffffff"),
        Some(first) if stops.iter().all(|stop| stop.1 == first.1) => json!(first.1),
        Some(_) => json!({ "gradient": stops, "mode": mode }),
    }
}

/// Straight lines between keys, or a plain number where they all agree.
pub fn curve(keys: impl IntoIterator<Item = (f64, f64)>) -> Value {
    let keys: Vec<_> = keys.into_iter().collect();
    match keys.first() {
        Some(first) if keys.iter().any(|key| key.1 != first.1) => json!({ "curve": keys }),
        first => json!(first.map_or(0.0, |key| key.1)),
    }
}

/// Degrees about X, Y and Z, which apply in the order Z, X, Y.
pub fn euler(rotation: DQuat) -> Value {
    let m = DMat3::from_quat(rotation);
    let level = m.z_axis.x.hypot(m.z_axis.z);
    let x = (-m.z_axis.y).atan2(level);
    // Looking straight up or down, Y and Z turn about one line, and Z is left at zero.
    let (y, z) = match level > 1e-5 {
        true => (m.z_axis.x.atan2(m.z_axis.z), m.x_axis.y.atan2(m.y_axis.y)),
        false => ((-m.x_axis.z).atan2(m.x_axis.x), 0.0),
    };
    json!([x, y, z].map(|angle| (angle.to_degrees() * 1000.0).round() / 1000.0))
}

/// Hands out names that are unique, by numbering those already taken.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    pub fn claim(&mut self, wanted: &str, otherwise: &str) -> String {
        let wanted = if wanted.trim().is_empty() { otherwise } else { wanted.trim() };
        let wanted: String = wanted.chars().filter(|c| !c.is_control()).take(80).collect();
        let mut names = (1..).map(|n| if n == 1 { wanted.clone() } else { format!("{wanted} {n}") });
        names.find(|name| !name.is_empty() && self.0.insert(name.clone())).unwrap_or_default()
    }
}

/// Adds the keys of `more` to `object`.
pub fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}
