//! Finds the blend mode nearest to a pair of blend factors.

use super::message::{Report, say};
use super::tree::same_key;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Factor {
    Zero,
    One,
    SrcColor,
    OneMinusSrcColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    DstColor,
    OneMinusDstColor,
    SrcAlphaSaturate,
}
use Factor::*;

/// Each factor with its numbers in OpenGL and in Unity.
const FACTORS: [(Factor, i64, i64); 11] = [
    (Zero, 0, 0),
    (One, 1, 1),
    (SrcColor, 768, 3),
    (OneMinusSrcColor, 769, 6),
    (SrcAlpha, 770, 5),
    (OneMinusSrcAlpha, 771, 10),
    (DstAlpha, 772, 7),
    (OneMinusDstAlpha, 773, 8),
    (DstColor, 774, 2),
    (OneMinusDstColor, 775, 4),
    (SrcAlphaSaturate, 776, 9),
];

impl Factor {
    pub fn from_gl(number: i64) -> Option<Self> {
        FACTORS.iter().find(|row| row.1 == number).map(|row| row.0)
    }

    pub fn from_unity(number: i64) -> Option<Self> {
        FACTORS.iter().find(|row| row.2 == number).map(|row| row.0)
    }

    /// `GL_SRC_ALPHA`, `SrcAlpha` or `sourceAlpha`.
    pub fn from_name(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("source", "src").replace("destination", "dst");
        let name = name.strip_prefix("gl").unwrap_or(&name).trim_start_matches('.');
        FACTORS.iter().map(|row| row.0).find(|factor| same_key(&format!("{factor:?}"), name))
    }
}

/// The name of the nearest mode. What is behind an effect is taken to be opaque.
pub fn nearest(source: Factor, destination: Factor, report: &Report) -> &'static str {
    let on_opaque = |factor| match factor {
        DstAlpha => One,
        OneMinusDstAlpha => Zero,
        other => other,
    };
    let stand_in = match (on_opaque(source), on_opaque(destination)) {
        (SrcAlpha | One, One) => return "additive",
        (SrcAlpha, OneMinusSrcAlpha) => return "alpha",
        (One, OneMinusSrcAlpha) => return "premultiplied",
        (DstColor, Zero | OneMinusSrcAlpha) | (Zero, SrcColor) => return "multiply",
        (OneMinusDstColor, One) | (One, OneMinusSrcColor) => return "screen",
        (DstColor, SrcColor) => "multiply",
        (_, One) => "additive",
        (_, OneMinusSrcColor) => "screen",
        _ => "alpha",
    };
    report.add(say!(OddBlend, format!("{source:?} {destination:?}"), stand_in));
    stand_in
}
