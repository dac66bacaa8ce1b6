//! The operators and built-in functions, written in terms of [`Op`].

use super::graph::{Graph, Id, Node, ONE, ZERO};
use super::op::Op::{self, *};
use crate::simd::noise::PERIOD;
use std::f64::consts::{PI, TAU};

/// A number, or red, green, blue and alpha.
#[derive(Clone, Copy)]
pub struct Value {
    /// A number fills all four.
    pub parts: [Id; 4],
    pub is_color: bool,
}

impl Value {
    pub fn number(id: Id) -> Self {
        Self { parts: [id; 4], is_color: false }
    }

    pub fn color(parts: [Id; 4]) -> Self {
        Self { parts, is_color: true }
    }

    pub fn width(&self) -> usize {
        if self.is_color { 4 } else { 1 }
    }
}

pub type Build = fn(&mut Graph, &[Id; 4]) -> Id;

pub struct Operator {
    pub symbol: &'static str,
    pub precedence: u8,
    pub build: Build,
}

/// Operators that bind at least this tightly also work on colours.
pub const ARITHMETIC: u8 = 5;

const fn operator(symbol: &'static str, precedence: u8, build: Build) -> Operator {
    Operator { symbol, precedence, build }
}

static OPERATORS: [Operator; 13] = [
    operator("||", 1, |g, &[a, b, ..]| {
        let b = g.truth(b);
        g.ternary(Select, a, ONE, b)
    }),
    operator("&&", 2, |g, &[a, b, ..]| {
        let b = g.truth(b);
        g.ternary(Select, a, b, ZERO)
    }),
    operator("==", 3, |g, &[a, b, ..]| g.binary(Equal, a, b)),
    operator("!=", 3, |g, &[a, b, ..]| g.chain(Equal, a, b, Equal, ZERO)),
    operator("<", 4, |g, &[a, b, ..]| g.binary(Less, a, b)),
    operator(">", 4, |g, &[a, b, ..]| g.binary(Less, b, a)),
    operator("<=", 4, |g, &[a, b, ..]| g.binary(AtMost, a, b)),
    operator(">=", 4, |g, &[a, b, ..]| g.binary(AtMost, b, a)),
    operator("+", 5, |g, &[a, b, ..]| g.binary(Add, a, b)),
    operator("-", 5, |g, &[a, b, ..]| g.binary(Subtract, a, b)),
    operator("*", 6, |g, &[a, b, ..]| g.binary(Multiply, a, b)),
    operator("/", 6, |g, &[a, b, ..]| g.binary(Divide, a, b)),
    operator("%", 6, |g, &[a, b, ..]| g.cycle(a, b)),
];

#[derive(Clone, Copy)]
pub enum Body {
    Number(Build),
    /// Takes two numbers or two colours.
    Mix,
    Rgb,
    Hsv,
}

pub struct Function {
    pub name: &'static str,
    /// As an error shows them.
    pub parameters: &'static str,
    pub least: u8,
    pub most: u8,
    pub body: Body,
}

const fn fixed(name: &'static str, count: u8, parameters: &'static str, build: Build) -> Function {
    Function { name, parameters, least: count, most: count, body: Body::Number(build) }
}

const fn of_one(name: &'static str, build: Build) -> Function {
    fixed(name, 1, "x", build)
}

pub static FUNCTIONS: [Function; 29] = [
    of_one("sin", |g, &[x, ..]| g.sin_cos(x).0),
    of_one("cos", |g, &[x, ..]| g.sin_cos(x).1),
    of_one("tan", |g, &[x, ..]| {
        let (sine, cosine) = g.sin_cos(x);
        g.binary(Divide, sine, cosine)
    }),
    of_one("asin", |g, &[x, ..]| {
        let cosine = g.other_leg(x);
        g.binary(Atan2, x, cosine)
    }),
    of_one("acos", |g, &[x, ..]| {
        let sine = g.other_leg(x);
        g.binary(Atan2, sine, x)
    }),
    fixed("atan2", 2, "y, x", |g, &[y, x, ..]| g.binary(Atan2, y, x)),
    of_one("sqrt", |g, &[x, ..]| g.unary(Sqrt, x)),
    fixed("pow", 2, "x, power", |g, &[x, power, ..]| g.power(x, power)),
    of_one("exp", |g, &[x, ..]| g.unary(Exp, x)),
    of_one("log", |g, &[x, ..]| g.unary(Log, x)),
    of_one("abs", |g, &[x, ..]| g.unary(Abs, x)),
    of_one("sign", |g, &[x, ..]| {
        let negative = g.binary(Less, x, ZERO);
        g.chain(Less, ZERO, x, Subtract, negative)
    }),
    of_one("floor", |g, &[x, ..]| g.unary(Floor, x)),
    of_one("ceil", |g, &[x, ..]| {
        let below = g.chain(Subtract, ZERO, x, Floor, ZERO);
        g.binary(Subtract, ZERO, below)
    }),
    of_one("round", |g, &[x, ..]| {
        let raised = g.with_constant(Add, x, 0.5);
        g.unary(Floor, raised)
    }),
    of_one("fract", |g, &[x, ..]| g.cycle(x, ONE)),
    fixed("min", 2, "a, b", |g, &[a, b, ..]| g.binary(Min, a, b)),
    fixed("max", 2, "a, b", |g, &[a, b, ..]| g.binary(Max, a, b)),
    fixed("clamp", 3, "x, low, high", |g, &[x, low, high, _]| g.chain(Max, x, low, Min, high)),
    Function { name: "mix", parameters: "a, b, amount", least: 3, most: 3, body: Body::Mix },
    fixed("smoothstep", 3, "from, to, x", |g, &[from, to, x, _]| g.smoothstep(from, to, x)),
    of_one("radians", |g, &[x, ..]| g.with_constant(Multiply, x, PI / 180.0)),
    of_one("degrees", |g, &[x, ..]| g.with_constant(Multiply, x, 180.0 / PI)),
    fixed("pingpong", 2, "t, length", |g, &[t, length, ..]| g.pingpong(t, length)),
    fixed("random", 2, "from, to", |g, &[from, to, ..]| {
        let amount = g.draw(false);
        g.lerp(from, to, amount)
    }),
    fixed("normal", 2, "mean, deviation", |g, &[mean, deviation, ..]| {
        let draw = g.draw(true);
        g.chain(Multiply, draw, deviation, Add, mean)
    }),
    Function { least: 1, ..fixed("noise", 3, "x, y, z", |g, &[x, y, z, _]| g.noise(x, y, z)) },
    Function { name: "rgb", parameters: "r, g, b, alpha", least: 3, most: 4, body: Body::Rgb },
    Function { name: "hsv", parameters: "h, s, v, alpha", least: 3, most: 4, body: Body::Hsv },
];

#[inline(never)]
pub fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name == name)
}

#[inline(never)]
pub fn find_operator(symbol: &str) -> Option<&'static Operator> {
    OPERATORS.iter().find(|operator| operator.symbol == symbol)
}

/// How many terms deep [`Graph::unwind`] looks into a sum.
const UNWIND_DEPTH: u32 = 4;

impl Graph {
    /// `(a first b) second c`
    #[inline(never)]
    pub fn chain(&mut self, first: Op, a: Id, b: Id, second: Op, c: Id) -> Id {
        let inner = self.binary(first, a, b);
        self.binary(second, inner, c)
    }

    /// Exact at both ends, which [`Self::lerp`] is not: `1e8 + (1 - 1e8)` is 0 in `f32`.
    #[inline(never)]
    pub fn mix(&mut self, from: Id, to: Id, amount: Id) -> Id {
        if from == to {
            return from;
        }
        let kept = self.chain(Subtract, ONE, amount, Multiply, from);
        self.chain(Multiply, to, amount, Add, kept)
    }

    #[inline(never)]
    fn lerp(&mut self, from: Id, to: Id, amount: Id) -> Id {
        let step = self.chain(Subtract, to, from, Multiply, amount);
        self.binary(Add, from, step)
    }

    pub fn hsv(&mut self, hue: Id, saturation: Id, value: Id, thirds: f64) -> Id {
        let turn = self.with_constant(Add, hue, thirds / 3.0);
        let turn = self.cycle(turn, ONE);
        let centred = self.with_constant(Subtract, turn, 0.5);
        let distance = self.unary(Abs, centred);
        let sixths = self.with_constant(Multiply, distance, 6.0);
        let ramp = self.binary(Subtract, sixths, ONE);
        let pure = self.chain(Max, ramp, ZERO, Min, ONE);
        let tinted = self.lerp(ONE, pure, saturation);
        self.binary(Multiply, tinted, value)
    }

    fn truth(&mut self, x: Id) -> Id {
        match self.entry(x).node {
            Node::Apply(Less | AtMost | Equal, _) => x,
            _ => self.ternary(Select, x, ONE, ZERO),
        }
    }

    #[inline(never)]
    fn modulo(&mut self, x: Id, period: Id) -> Id {
        let cycles = self.chain(Divide, x, period, Floor, ZERO);
        let whole = self.binary(Multiply, cycles, period);
        self.binary(Subtract, x, whole)
    }

    #[inline(never)]
    fn cycle(&mut self, x: Id, period: Id) -> Id {
        let x = self.unwind(x, period, UNWIND_DEPTH);
        self.modulo(x, period)
    }

    /// `x` less some whole periods, taken off the terms that all particles share while those are
    /// still `f64`. In `f32`, the sum in `sin(time * 2 + id)` would move in visible steps by day two.
    #[inline(never)]
    fn unwind(&mut self, x: Id, period: Id, depth: u32) -> Id {
        let entry = self.entry(x);
        match entry.node {
            _ if self.entry(period).varies => x,
            Node::Constant(_) => x,
            _ if !entry.varies && depth < UNWIND_DEPTH => {
                // Wrapping a small negative term would only cost it digits.
                let size = self.unary(Abs, x);
                let span = self.unary(Abs, period);
                let is_small = self.binary(Less, size, span);
                let wrapped = self.modulo(x, period);
                self.ternary(Select, is_small, x, wrapped)
            }
            Node::Apply(op @ (Add | Subtract), [a, b, _]) if entry.varies && depth > 0 => {
                let a = self.unwind(a, period, depth - 1);
                let b = self.unwind(b, period, depth - 1);
                self.binary(op, a, b)
            }
            _ => x,
        }
    }

    /// Keeps the two next to each other, where the machine computes them as one.
    #[inline(never)]
    fn sin_cos(&mut self, angle: Id) -> (Id, Id) {
        let turn = self.constant(TAU);
        let angle = self.unwind(angle, turn, UNWIND_DEPTH);
        (self.unary(Sin, angle), self.unary(Cos, angle))
    }

    /// `sqrt(1 - x²)`, factored to stay accurate near 1.
    #[inline(never)]
    fn other_leg(&mut self, x: Id) -> Id {
        let sum = self.binary(Add, ONE, x);
        let square = self.chain(Subtract, ONE, x, Multiply, sum);
        self.unary(Sqrt, square)
    }

    /// Small whole powers become products, which are exact and ten times as fast.
    fn power(&mut self, x: Id, power: Id) -> Id {
        match self.value_of(power) {
            Some(count @ 0.0..=8.0) if count == count.floor() => {
                (0..count as u32).fold(ONE, |product, _| self.binary(Multiply, product, x))
            }
            _ => self.binary(Pow, x, power),
        }
    }

    fn smoothstep(&mut self, from: Id, to: Id, x: Id) -> Id {
        let width = self.binary(Subtract, to, from);
        let along = self.chain(Subtract, x, from, Divide, width);
        // In this order, the NaN of an edge with no width becomes 0.
        let t = self.chain(Max, ZERO, along, Min, ONE);
        let minus_twice = self.with_constant(Multiply, t, -2.0);
        let falling = self.with_constant(Add, minus_twice, 3.0);
        self.chain(Multiply, t, t, Multiply, falling)
    }

    fn pingpong(&mut self, t: Id, length: Id) -> Id {
        let period = self.binary(Add, length, length);
        let phase = self.cycle(t, period);
        let from_top = self.chain(Subtract, phase, length, Abs, ZERO);
        let height = self.binary(Subtract, length, from_top);
        // A knob turned down to 0 should still the motion, not turn it into NaN.
        self.ternary(Select, length, height, ZERO)
    }

    fn noise(&mut self, x: Id, y: Id, z: Id) -> Id {
        let period = self.constant(PERIOD.into());
        let mut axis = |axis| self.unwind(axis, period, UNWIND_DEPTH - 1);
        let (x, y, z) = (axis(x), axis(y), axis(z));
        self.ternary(Noise, x, y, z)
    }
}
