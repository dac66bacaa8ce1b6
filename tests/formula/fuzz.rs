//! No text makes the compiler panic, hang or overflow its stack.

use crate::rig::{Rig, scope, seeded};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sparkyard::color;
use sparkyard::formula::*;

const SOUND: [&str; 4] = [
    "r = normal(8.5, 0.7); a += dt / r\nx = r * cos(a) // 注释\ncolor.a *= life > 0.5 ? 1 : 0",
    "c = mix(#f80, hsl(20, 50%, 40%), life); color = c * tint; 半径 = c.r + pointer.x",
    "mix(rgb(255, 0, 0), hsv(time, 1, 1, .5), !(id % 3) || -speed <= 1e-3)",
    "pingpong(time + id, power) * noise(x, y, 2.) + pow(tint.g, 3)",
];

fn fragments() -> impl Strategy<Value = String> {
    let words = "( ) , ? : ; . = += *= == && ! - / % // # #fff e 1e999 0 9. x c color tint .r u \
                 pointer speed sin( mix( rgb( hsl( random( red é （ \n \r \0 \u{feff} 🎆";
    prop_oneof![
        8 => select(words.split(' ').map(String::from).collect::<Vec<_>>()),
        1 => Just(" ".into()),
        1 => any::<char>().prop_map(String::from),
    ]
}

/// Sound text with a few stretches replaced, which gets further into the parser than noise does.
fn damaged() -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), 0..6usize, fragments()), 0..4);
    (select(&SOUND[..]), edits).prop_map(|(text, edits)| {
        let mut characters: Vec<char> = text.chars().collect();
        for (place, removed, inserted) in edits {
            let start = place.index(characters.len());
            characters.splice(start..(start + removed).min(characters.len()), inserted.chars());
        }
        characters.into_iter().collect()
    })
}

/// Whatever compiles must run, and every error must point into the text.
fn try_every_way(text: &str) {
    let (rig, scope) = (Rig::new(), scope());
    let mut outcomes = vec![
        Program::number(text, &scope, Context::Once).map(Some),
        Program::number(text, &scope, Context::Surface).map(Some),
        Program::color(text, &scope, Context::Living).map(Some),
    ];
    let scripts = Scripts::compile(text, text, &scope);
    outcomes.push(scripts.map(|scripts| scripts.update).map_err(|(_, error)| error));
    for outcome in outcomes {
        match outcome {
            Ok(program) => program.iter().for_each(|program| {
                rig.run(program);
                rig.once(program);
            }),
            Err(Error { line, column, .. }) => {
                let length = text.split('\n').nth(line - 1).unwrap().chars().count();
                assert!((1..=length + 1).contains(&column), "{text:?} at {line}:{column}");
            }
        }
    }
    color::parse(text);
    is_name(text);
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn survives_noise(fragments in prop::collection::vec(fragments(), 0..12)) {
        try_every_way(&fragments.concat());
    }

    #[test]
    fn survives_damage(text in damaged()) {
        try_every_way(&text);
    }
}

#[test]
fn the_longest_texts_fit_a_small_stack() {
    let units = "( - ! sin( x? x?x: x+ x% 1||x&&x==x<x+x*( mix(red,red, hsv(x,x, color%=color; \
                 x=tan(x+time); rgb( 9 a . # //";
    let attempt = move || {
        for unit in units.split(' ') {
            let text = unit.repeat(8180 / unit.len());
            [format!("{text}1"), format!("x={text}1"), text].iter().for_each(|t| try_every_way(t));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(attempt).unwrap().join().unwrap();
}
