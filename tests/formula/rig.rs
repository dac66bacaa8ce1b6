//! A chunk of particles with no simulation behind it.

use proptest::test_runner::{Config, RngSeed};
use sparkyard::formula::*;
use sparkyard::simd::{Column, GROUPS, LANES};
use std::cell::{Cell, RefCell};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// The knobs `power` (3) and `tint` (orange, half clear).
pub fn scope() -> Scope {
    let knob = |name: &str, is_color| KnobName { name: name.into(), is_color };
    Scope { knobs: vec![knob("power", false), knob("tint", true)], variables: Vec::new() }
}

pub struct Rig {
    pub globals: Globals,
    pub scope: Scope,
    pub key: u32,
    /// How many times a channel has been read.
    pub reads: Cell<usize>,
    ids: Column,
    channels: RefCell<Vec<(Channel, Column)>>,
    machine: Machine,
}

impl Rig {
    pub fn new() -> Self {
        let knobs = vec![[3.0, 0.0, 0.0, 0.0], [1.0, 0.5, 0.0, 0.5]];
        let globals = Globals { time: 2.5, pointer: [7.0, 8.0, 9.0], view: [16.0, 10.0], knobs };
        let (reads, ids, channels, machine) = Default::default();
        let rig = Self { globals, scope: scope(), key: 1, reads, ids, channels, machine };
        (0..LANES).for_each(|lane| rig.ids.set_lane_bits(lane, lane as u32));
        rig.set(Channel::Id, |lane| lane as f32);
        rig
    }

    pub fn set(&self, channel: Channel, value: impl Fn(usize) -> f32) {
        let column = Column::default();
        (0..LANES).for_each(|lane| column.set_lane(lane, value(lane)));
        self.write(channel, &column);
    }

    pub fn get(&self, channel: Channel, lane: usize) -> f32 {
        self.read(channel, &Column::default()).lane(lane)
    }

    pub fn run(&self, program: &Program) -> [Vec<f32>; 4] {
        let results: [Column; 4] = Default::default();
        program.run(&self.machine, &self.globals, self.key, self, &results);
        results.map(|column| (0..LANES).map(|lane| column.lane(lane)).collect())
    }

    pub fn once(&self, program: &Program) -> [f64; 4] {
        program.once(&self.machine, &self.globals, self.key)
    }

    pub fn compile(&self, text: &str) -> Program {
        Program::number(text, &self.scope, Context::Living).unwrap_or_else(|error| panic!("{text}: {error:?}"))
    }

    pub fn numbers(&self, text: &str) -> Vec<f32> {
        let [numbers, ..] = self.run(&self.compile(text));
        numbers
    }

    /// Runs the birth script, then the update script for some ticks.
    pub fn play(&mut self, birth: &str, update: &str, ticks: usize) {
        let scripts = Scripts::compile(birth, update, &self.scope)
            .unwrap_or_else(|error| panic!("{birth} / {update}: {error:?}"));
        for program in scripts.birth.iter().chain(scripts.update.iter().cycle().take(ticks)) {
            self.run(program);
        }
        self.scope.variables = scripts.variables;
    }
}

impl Particles for Rig {
    fn groups(&self) -> usize {
        GROUPS
    }

    fn ids(&self) -> &Column {
        &self.ids
    }

    fn read<'a>(&'a self, channel: Channel, spare: &'a Column) -> &'a Column {
        self.reads.set(self.reads.get() + 1);
        match self.channels.borrow().iter().find(|(known, _)| *known == channel) {
            Some((_, column)) => spare.copy_from(GROUPS, column),
            None => spare.fill(GROUPS, 0.0),
        }
        spare
    }

    fn write(&self, channel: Channel, values: &Column) {
        let mut channels = self.channels.borrow_mut();
        channels.retain(|(known, _)| *known != channel);
        channels.push((channel, values.clone()));
    }
}
