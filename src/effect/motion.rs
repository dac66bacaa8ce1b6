//! The modules that move particles, and the fields that they can feel.

use super::number::{Number, Size, Vector, fixed, uniform, vector};
use super::plain::{List, Reference};
use super::reader::Named;
use super::system::Space;
use super::table::{choices, params};

choices! {
    pub enum InheritMode { Initial = "initial", Current = "current" }
    pub enum FieldType { Wind = "wind", Attractor = "attractor", Vortex = "vortex", Drag = "drag" }
    pub enum Falloff { None = "none", Linear = "linear", InverseSquare = "inverseSquare" }
}

params! {
    pub struct VelocityOverLifetime over Life {
        /// Velocity added to a particle's own.
        linear: Vector, [unit("m/s"), slider(-10.0, 10.0), common()];
        /// Whether the linear velocity follows the emitter's axes or the world's.
        space: Space;
        /// Circles the emitter about each of its axes.
        orbital: Vector, [unit("°/s"), slider(-360.0, 360.0), common()];
        /// Moves the centre of the orbit.
        offset: Vector, [unit("m"), slider(-10.0, 10.0)];
        /// Speed away from the centre.
        radial: Number, [unit("m/s"), slider(-10.0, 10.0), common()];
        /// Multiplies all of a particle's movement.
        speed_modifier: Number = fixed(1.0), [unit("×"), slider(0.0, 4.0)];
    }

    pub struct LimitVelocity over Life {
        /// The speed above which particles are slowed, or a limit for each axis.
        speed: Size = uniform(1.0), [min(0.0), unit("m/s"), slider(0.0, 20.0), common()];
        /// Whether limits for each axis follow the emitter's axes or the world's.
        space: Space;
        /// The share of the excess speed lost in each thirtieth of a second.
        dampen: Number, [fraction(), common()];
        /// Deceleration at any speed.
        drag: Number, [min(0.0), slider(0.0, 10.0), common()];
        /// Multiplies the drag by the particle's cross-section.
        multiply_by_size: bool = true;
        /// Multiplies the drag by the square of the speed.
        multiply_by_velocity: bool = true;
    }

    pub struct InheritVelocity over Life {
        /// Keeps the emitter's velocity at birth, or follows it as it changes.
        mode: InheritMode, [common()];
        /// How much of the velocity is passed on.
        multiplier: Number, [unit("×"), slider(-2.0, 2.0), common()];
    }

    pub struct LifetimeByEmitterSpeed over Birth {
        /// Multiplies the lifetime. A curve runs across the speed range.
        multiplier: Number = fixed(1.0), [over(Over::Speed), min(0.0), unit("×"), slider(0.0, 4.0), common()];
        /// The emitter speeds at the two ends of a curve.
        range: [f64; 2] = [0.0, 1.0], [min(0.0), unit("m/s"), slider(0.0, 20.0), common()];
    }

    pub struct ForceOverLifetime over Life {
        /// Acceleration along each axis.
        force: Vector, [unit("m/s²"), slider(-20.0, 20.0), common()];
        /// Whether the force and the axis follow the emitter's axes or the world's.
        space: Space;
        /// Draws random values again on every tick.
        randomize: bool;
        /// Acceleration away from the emitter.
        radial: Number, [unit("m/s²"), slider(-20.0, 20.0), common()];
        /// Acceleration round the axis, anticlockwise seen from its tip.
        tangential: Number, [unit("m/s²"), slider(-20.0, 20.0), common()];
        /// The axis of the tangential acceleration.
        axis: Vector = vector(0.0, 1.0, 0.0), [over(Over::Loop), slider(-1.0, 1.0)];
    }

    pub struct ExternalForces over Life {
        /// How strongly fields act on these particles.
        multiplier: Number = fixed(1.0), [unit("×"), slider(0.0, 4.0), common()];
        /// The fields that act. Left out, all do.
        fields: Option<List<Reference>>, [names(Named::Field), common()];
    }

    pub struct Noise over Life {
        /// The typical speed of the turbulence, or one for each axis.
        strength: Size = uniform(1.0), [unit("m/s"), slider(0.0, 10.0), common()];
        /// Swirls in each metre. Low is broad and slow; high is fine and jittery.
        frequency: Number = fixed(0.5), [over(Over::Loop), range(0.0, 10000.0), unit("/m"), slider(0.0, 4.0), common()];
        /// How fast the pattern changes.
        scroll_speed: Number, [over(Over::Loop), unit("/s"), slider(0.0, 4.0), common()];
        /// Keeps the speed the same at any frequency. Otherwise it grows with the frequency.
        damping: bool = true;
        /// Layers of ever finer swirls.
        octaves: u32 = 1, [range(1.0, 4.0), slider(1.0, 4.0)];
        /// The strength of each layer against the one before.
        octave_multiplier: f64 = 0.5, [fraction()];
        /// The frequency of each layer against the one before.
        octave_scale: f64 = 2.0, [range(1.0, 4.0), unit("×"), slider(1.0, 4.0)];
        /// How much the noise moves particles.
        position_amount: Number = fixed(1.0), [unit("×"), slider(0.0, 2.0)];
        /// How much the noise spins particles.
        rotation_amount: Number, [unit("°/s"), slider(0.0, 360.0)];
        /// How much the noise swells and shrinks particles.
        size_amount: Number, [unit("×"), slider(0.0, 1.0)];
    }

    pub struct Animator over Life {
        /// Multiplies the velocity over each second. 1 changes nothing, and 0.5 halves it.
        damping: Number = fixed(1.0), [range(0.0, 1000.0), unit("×"), slider(0.0, 2.0), common()];
        /// The share by which the size grows each second, compounded.
        size_grow: Number, [range(-1.0, 1000.0), unit("/s"), slider(-1.0, 2.0), common()];
        /// Turns the velocity about an axis of the world. Its length is the rate.
        world_rotation_axis: Vector, [unit("°/s"), slider(-360.0, 360.0)];
        /// Turns the velocity about an axis of the emitter. Its length is the rate.
        local_rotation_axis: Vector, [unit("°/s"), slider(-360.0, 360.0)];
    }

    pub struct ForceField over Time {
        /// The name by which systems choose this field.
        name: String;
        /// A field that is off keeps its settings.
        enabled: bool = true;
        /// Wind pushes one way, an attractor pulls in, a vortex swirls and drag slows. A system
        /// feels fields through its external forces.
        r#type: FieldType, [common()];
        /// The field's centre.
        position: Vector, [unit("m"), slider(-10.0, 10.0), common()];
        /// The way the wind blows. The default is +X.
        direction: Vector = vector(1.0, 0.0, 0.0), [slider(-1.0, 1.0), when("type", "wind"), common()];
        /// The line that the vortex swirls round, anticlockwise seen from its tip.
        axis: Vector = vector(0.0, 1.0, 0.0), [slider(-1.0, 1.0), when("type", "vortex"), common()];
        /// Acceleration in m/s², or for drag, the rate at which speed decays each second. A
        /// negative attractor repels.
        strength: Number = fixed(1.0), [over(Over::Distance), slider(-20.0, 20.0), common()];
        /// How far from its centre the field reaches.
        range: Number = fixed(f64::INFINITY), [min(0.0), or_infinity(), unit("m"), slider(0.0, 20.0), common()];
        /// How the strength fades: not at all, evenly to nothing at the range, or with the square
        /// of the distance beyond one metre.
        falloff: Falloff;
        /// How far gusts raise and lower the wind, as a share of its strength.
        gusts: Number, [min(0.0), unit("×"), slider(0.0, 2.0), when("type", "wind"), common()];
        /// Gusts each second.
        gust_frequency: Number = fixed(0.5), [range(0.0, 1000.0), unit("/s"), slider(0.0, 4.0), when("type", "wind")];
        /// Acceleration towards the vortex's axis.
        pull: Number, [unit("m/s²"), slider(-20.0, 20.0), when("type", "vortex"), common()];
    }
}
