//! Seeded ways to spoil a file.

/// SplitMix64.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0xd134_2543_de82_ef95))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit.max(1) as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

const NUMBERS: &str = "0 1 2 3 4 6 12 13 19 101 102 202 -1 0.5 1e-40 1e39 -1e308 Infinity -Infinity NaN 1,000 \
    4294967296 9223372036854775807 -9223372036854775808 18446744073709551615";
const MARKS: [&str; 20] = [
    "{",
    "}",
    "[",
    "]",
    "- ",
    ": ",
    ",",
    "\"",
    "'",
    "\\",
    "\n",
    "\n  ",
    "<",
    "</dict>",
    "&#x110000;",
    "/*",
    "#",
    "火",
    "\0",
    "\n--- !u!198 &102\n",
];

/// A copy of `bytes` with a few faults, some of them pieces of `other`.
pub fn damage(bytes: &[u8], other: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=dice.below(4) {
        let at = dice.below(bytes.len());
        let until = |start: usize, ends: fn(&u8) -> bool| {
            bytes[start..].iter().position(ends).map_or(bytes.len(), |length| start + length)
        };
        let line = until(at, |&byte| byte == b'\n');
        let line = line..until((line + 1).min(bytes.len()), |&byte| byte == b'\n');
        let (range, replacement) = match dice.below(16) {
            0 => (at..bytes.len(), Vec::new()),
            1 => (at..(at + 1).min(bytes.len()), vec![dice.below(256) as u8]),
            2 => (at..(at + 1).min(bytes.len()), vec![*dice.pick(&[0, 1, 2, 0x10, 0x7f, 0x80, 0xff])]),
            3 => (at..at, dice.pick(&MARKS).repeat(*dice.pick(&[1, 1, 300])).into_bytes()),
            4 => (at..at, other.iter().skip(dice.below(other.len())).take(dice.below(200)).copied().collect()),
            5 | 6 => (line, Vec::new()),
            7 => (line.clone(), bytes[line].repeat(*dice.pick(&[2, 300]))),
            // Mostly the syntax stays sound, so that the converters are reached.
            _ => {
                let start = until(at, u8::is_ascii_digit);
                let numbers: Vec<_> = NUMBERS.split_whitespace().collect();
                (
                    start..until(start, |byte| !byte.is_ascii_digit() && *byte != b'.'),
                    dice.pick(&numbers).as_bytes().to_vec(),
                )
            }
        };
        bytes.splice(range, replacement);
    }
    bytes
}
