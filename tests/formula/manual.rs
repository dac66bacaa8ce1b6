//! The examples of the manual's page on formulas do what it says.

use crate::rig::Rig;
use sparkyard::effect::{Effect, Json};
use sparkyard::formula::{Context, Program};

const PAGE: &str = include_str!("../../docs/formulas.md");

fn blocks(language: &str) -> Vec<&'static str> {
    let code = PAGE.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = code.filter_map(|block| block.strip_prefix(language)).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn effects_are_valid() {
    for block in blocks("json") {
        let json: Json = serde_json::from_str(block).unwrap();
        assert_eq!(Effect::read(&json).err().map(|error| error.to_string()), None);
    }
}

/// Each line is `formula // results`, or `formula // line:column message`.
#[test]
fn formulas_give_the_results_shown() {
    let rig = Rig::new();
    let lines = blocks("js\n").into_iter().flat_map(str::lines);
    for (text, shown) in lines.map(|line| line.split_once(" // ").unwrap()) {
        let expected: Vec<f64> = shown.split(", ").map_while(|part| part.parse().ok()).collect();
        let compile = if expected.len() == 4 { Program::color } else { Program::number };
        match compile(text, &rig.scope, Context::Living) {
            Err(error) => {
                assert_eq!(format!("{}:{} {}", error.line, error.column, error.message), shown);
            }
            Ok(program) => {
                let found = rig.once(&program);
                let is_near = expected.iter().zip(found).all(|(a, b)| (a - b).abs() < 0.005);
                assert!(is_near && !expected.is_empty(), "{text} gives {found:?}");
            }
        }
    }
}
