//! When particles are born.

use super::MIN_INTERVAL;
use super::number::{Number, fixed};
use super::plain::{List, Reference};
use super::reader::Named;
use super::table::{choices, params};

choices! {
    pub enum Moment { Birth = "birth", Death = "death", Collision = "collision", Trigger = "trigger" }
    pub enum Inheritance {
        Color = "color",
        Size = "size",
        Rotation = "rotation",
        Lifetime = "lifetime",
        Velocity = "velocity",
    }
}

params! {
    pub struct Emission over Loop {
        /// Particles born each second.
        rate: Number, [min(0.0), unit("/s"), slider(0.0, 1000.0), common()];
        /// Particles born for each metre that the emitter moves.
        rate_over_distance: Number, [min(0.0), unit("/m"), slider(0.0, 100.0)];
        /// Many particles at once, at set times in each loop.
        bursts: List<Burst, 256>, [common()];
        /// Releases the rate's number of particles together, whenever none is alive.
        one_shot: bool;
    }

    pub struct Burst over Loop {
        /// When in the loop it fires. A time at or past the duration never comes.
        time: f64, [min(0.0), unit("s"), slider(0.0, 5.0), common()];
        /// Particles in the burst.
        count: Number = fixed(30.0), [min(0.0), slider(0.0, 500.0), common()];
        /// How many times it fires in each loop. 0 repeats until the loop ends.
        cycles: u32 = 1, [slider(0.0, 20.0)];
        /// The time between cycles.
        interval: f64 = 0.01, [min(MIN_INTERVAL), unit("s"), slider(0.01, 2.0)];
        /// The chance that each cycle fires.
        probability: Number = fixed(1.0), [fraction()];
    }

    pub struct SubEmitter over Loop {
        /// A sub-emitter that is off keeps its settings.
        enabled: bool = true;
        /// On "birth" the other system emits along a particle's whole life. Otherwise its bursts
        /// fire where the event happens.
        on: Moment, [common()];
        /// The system that emits. It no longer emits by itself.
        system: Option<Reference>, [names(Named::System), common()];
        /// The chance that a particle, or an event, sets it off.
        probability: Number = fixed(1.0), [fraction()];
        /// What the new particles take from their parent. Colour and size multiply, rotation and
        /// velocity add, and lifetime is scaled by the share of life that the parent has left.
        inherit: List<Inheritance, 5>, [common()];
    }
}

impl Emission {
    pub fn at_rate(rate: f64) -> Self {
        Self { rate: fixed(rate), ..Self::default() }
    }
}
