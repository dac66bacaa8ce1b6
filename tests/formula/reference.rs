//! Random formulas agree with a plain scalar evaluator that shares no code with the compiler.

use crate::rig::{Rig, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use sparkyard::formula::Channel;
use std::cell::Cell;

/// Text with `$` for each operand, how tightly it binds, and what it means.
type Rule = (&'static str, u8, fn([f64; 3]) -> f64);

const CALL: u8 = 8;
const PREFIX: u8 = 7;

const RULES: &[Rule] = &[
    ("$ ? $ : $", 0, |[a, b, c]| if a != 0.0 { b } else { c }),
    ("$ || $", 1, |[a, b, _]| (a != 0.0 || b != 0.0).into()),
    ("$ && $", 2, |[a, b, _]| (a != 0.0 && b != 0.0).into()),
    ("$ == $", 3, |[a, b, _]| (a == b).into()),
    ("$ != $", 3, |[a, b, _]| (a != b).into()),
    ("$ < $", 4, |[a, b, _]| (a < b).into()),
    ("$ > $", 4, |[a, b, _]| (a > b).into()),
    ("$ <= $", 4, |[a, b, _]| (a <= b).into()),
    ("$ >= $", 4, |[a, b, _]| (a >= b).into()),
    ("$ + $", 5, |[a, b, _]| a + b),
    ("$ - $", 5, |[a, b, _]| a - b),
    ("$ * $", 6, |[a, b, _]| a * b),
    ("$ / $", 6, |[a, b, _]| a / b),
    ("$ % $", 6, |[a, b, _]| (a % b + b) % b),
    ("-$", PREFIX, |[a, ..]| -a),
    ("!$", PREFIX, |[a, ..]| (a == 0.0).into()),
    ("sin($)", CALL, |[a, ..]| a.sin()),
    ("cos($)", CALL, |[a, ..]| a.cos()),
    ("tan($)", CALL, |[a, ..]| a.tan()),
    ("asin($)", CALL, |[a, ..]| a.asin()),
    ("acos($)", CALL, |[a, ..]| a.acos()),
    ("atan2($, $)", CALL, |[a, b, _]| a.atan2(b)),
    ("sqrt($)", CALL, |[a, ..]| a.sqrt()),
    ("pow($, $)", CALL, |[a, b, _]| a.powf(b)),
    ("exp($)", CALL, |[a, ..]| a.exp()),
    ("log($)", CALL, |[a, ..]| a.ln()),
    ("abs($)", CALL, |[a, ..]| a.abs()),
    ("sign($)", CALL, |[a, ..]| if a == 0.0 { 0.0 } else { a.signum() }),
    ("floor($)", CALL, |[a, ..]| a.floor()),
    ("ceil($)", CALL, |[a, ..]| a.ceil()),
    ("round($)", CALL, |[a, ..]| if a.fract() == -0.5 { a.ceil() } else { a.round() }),
    ("fract($)", CALL, |[a, ..]| a.rem_euclid(1.0)),
    ("min($, $)", CALL, |[a, b, _]| a.min(b)),
    ("max($, $)", CALL, |[a, b, _]| a.max(b)),
    ("clamp($, $, $)", CALL, |[a, b, c]| a.max(b).min(c)),
    ("mix($, $, $)", CALL, |[a, b, c]| a * (1.0 - c) + b * c),
    ("smoothstep($, $, $)", CALL, |[a, b, c]| {
        let t = ((c - a) / (b - a)).clamp(0.0, 1.0);
        3.0 * t * t - 2.0 * t * t * t
    }),
    ("radians($)", CALL, |[a, ..]| a.to_radians()),
    ("degrees($)", CALL, |[a, ..]| a.to_degrees()),
    ("pingpong($, abs($))", CALL, |[a, b, _]| {
        let phase = a.rem_euclid(2.0 * b.abs());
        phase.min(2.0 * b.abs() - phase)
    }),
];

/// Constants, shared inputs and particle inputs, so that folding and hoisting both happen.
const LEAVES: &[&str] = &["0", "1", "2", "0.75", "6.5", "time", "power", "x", "x", "age", "id"];

fn leaf(name: &str, lane: usize) -> f64 {
    match name {
        "time" => 2.5,
        "power" => 3.0,
        "x" => (lane * 37 % 64) as f64 / 16.0 - 2.0,
        "age" => (lane % 7) as f64 / 8.0,
        "id" => lane as f64,
        number => number.parse().unwrap(),
    }
}

#[derive(Clone, Debug)]
enum Tree {
    Leaf(&'static str),
    Apply(Rule, Vec<Tree>),
}

/// A value, and how far rounding to `f32` along the way could have moved it.
#[derive(Clone, Copy, Default)]
struct Estimate {
    value: f64,
    error: f64,
}

impl Tree {
    /// With only the brackets that precedence calls for.
    fn text(&self, least_precedence: u8) -> String {
        let (template, precedence, operands) = match self {
            Tree::Leaf(name) => return name.to_string(),
            Tree::Apply((template, precedence, _), operands) => (template, *precedence, operands),
        };
        let mut text = template.to_string();
        for (index, operand) in operands.iter().enumerate() {
            let least = match (precedence, index) {
                (CALL, _) | (0, 1..) => 0,
                (1.., 0) => precedence,
                _ => precedence + 1,
            };
            text = text.replacen('$', &operand.text(least), 1);
        }
        if precedence < least_precedence { format!("({text})") } else { text }
    }

    /// `None` where rounding decides the answer, or there is no finite one.
    fn estimate(&self, lane: usize) -> Option<Estimate> {
        let (template, meaning, operands) = match self {
            Tree::Leaf(name) => return Some(Estimate { value: leaf(name, lane), error: 0.0 }),
            Tree::Apply((template, _, meaning), operands) => (*template, meaning, operands),
        };
        let mut inputs = [Estimate::default(); 3];
        for (input, operand) in inputs.iter_mut().zip(operands) {
            *input = operand.estimate(lane)?;
        }
        let [a, b, _] = inputs;
        let may_be_zero = |input: &Estimate| input.value.abs() < input.error;
        let may_tie = (a.value - b.value).abs() < a.error + b.error;
        let has_signed_zero = template.starts_with("atan2") && a.value == 0.0;
        // The corners below would miss a whole tooth of a saw that fits between them.
        let may_skip_a_period = (template == "$ % $" || template.starts_with("pingpong"))
            && a.error + b.error * (a.value / b.value).abs() > 0.1 * b.value.abs();
        if inputs.iter().any(may_be_zero) || may_tie || has_signed_zero || may_skip_a_period {
            return None;
        }
        let value = meaning(inputs.map(|input| input.value));
        let mut error = 0.0f64;
        for corner in 0..8 {
            let side = |axis: usize| if corner >> axis & 1 == 0 { -1.0 } else { 1.0 };
            let moved = meaning([0, 1, 2].map(|i| inputs[i].value + side(i) * inputs[i].error));
            error = error.max(moved.is_finite().then(|| (moved - value).abs())?);
        }
        let approximates = ["sin", "cos", "tan", "pow", "exp", "log", "smooth"];
        if (value * 1024.0).fract() != 0.0
            || value.abs() > 1024.0
            || approximates.iter().any(|name| template.starts_with(name))
        {
            let scale = inputs.iter().fold(1.0 + value.abs(), |sum, input| sum + input.value.abs());
            error += 2e-6 * scale * if template == "tan($)" { 1.0 + value.abs() } else { 1.0 };
        }
        // The two products round even where their sum comes out as a tidy number.
        if template.starts_with("mix") {
            let size = (a.value.abs() + b.value.abs()) * (1.0 + inputs[2].value.abs());
            error += 2.0 * f64::from(f32::EPSILON) * size;
        }
        (error < 0.01).then_some(Estimate { value, error })
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    select(LEAVES).prop_map(Tree::Leaf).prop_recursive(5, 24, 2, |operand| {
        (select(RULES), prop::collection::vec(operand, 3)).prop_map(|(rule, mut operands)| {
            operands.truncate(rule.0.matches('$').count());
            Tree::Apply(rule, operands)
        })
    })
}

#[test]
fn compiled_formulas_agree_with_a_scalar_evaluator() {
    const CASES: u32 = 20_000;
    const LANES: [usize; 8] = [0, 1, 2, 3, 13, 46, 131, 255];
    let rig = Rig::new();
    rig.set(Channel::X, |lane| leaf("x", lane) as f32);
    rig.set(Channel::Age, |lane| leaf("age", lane) as f32);
    let compared = Cell::new(0);
    let outcome = TestRunner::new(seeded(CASES)).run(&trees(), |tree| {
        let text = tree.text(0);
        let numbers = rig.numbers(&text);
        for lane in LANES {
            let Some(Estimate { value, error }) = tree.estimate(lane) else { continue };
            let found = f64::from(numbers[lane]);
            prop_assert!((found - value).abs() <= error, "{text} at {lane}: {found}, not {value}");
            compared.set(compared.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    let share = f64::from(compared.get()) / f64::from(CASES) / LANES.len() as f64;
    assert!(share > 0.5, "only {share} of the results could be compared");
}
