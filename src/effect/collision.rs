//! Colliders, and the modules that meet them.

use super::color::{Color, rgba};
use super::number::{Number, Size, Vector, fixed, uniform, vector};
use super::plain::{List, Reference};
use super::reader::Named;
use super::table::{choices, params};

choices! {
    pub enum ColliderType { Plane = "plane", Sphere = "sphere", Box = "box", Mesh = "mesh" }
    pub enum Display { None = "none", Solid = "solid", Grid = "grid" }
    pub enum Action { Ignore = "ignore", Kill = "kill", Event = "event", SubEmit = "subEmit" }
}

params! {
    pub struct Collider over Time {
        /// The name by which systems choose this collider.
        name: String;
        /// A collider that is off keeps its settings.
        enabled: bool = true;
        /// Its form. A plane is endless.
        r#type: ColliderType, [common()];
        /// Its centre, or a point of the plane.
        position: Vector, [unit("m"), slider(-10.0, 10.0), common()];
        /// The way the plane faces.
        normal: Vector = vector(0.0, 1.0, 0.0), [slider(-1.0, 1.0), when("type", "plane"), common()];
        /// Turns about Z, then X, then Y.
        rotation: Vector, [unit("°"), slider(-180.0, 180.0), when("type", "plane box mesh")];
        /// The sphere's radius.
        radius: Number = fixed(0.5), [min(0.0), unit("m"), slider(0.0, 5.0), when("type", "sphere"), common()];
        /// The box's full size, or the mesh's scale.
        size: Size = uniform(1.0), [min(0.0), unit("m"), slider(0.0, 10.0), when("type", "box mesh"), common()];
        /// A built-in mesh or one of the effect's. The default is the cube.
        mesh: Option<Reference>, [names(Named::Mesh), when("type", "mesh"), common()];
        /// Only a volume for triggers: particles pass through unless a collision module names it.
        is_trigger: bool;
        /// Whether and how the collider is drawn.
        display: Display, [common()];
        /// The colour in which it is drawn.
        color: Color = rgba(0x8088_98ff), [when("display", "solid grid")];
        /// How wide the plane is drawn.
        display_size: Number = fixed(10.0), [min(0.0), unit("m"), slider(0.0, 50.0), when("type", "plane")];
    }

    pub struct Collision over Life {
        /// The colliders to meet. Left out, all that are not triggers.
        colliders: Option<List<Reference>>, [names(Named::Collider)];
        /// The share of the speed into the surface that comes back out.
        bounce: Number = fixed(1.0), [range(0.0, 2.0), slider(0.0, 1.0), common()];
        /// The share of all speed lost in a hit.
        dampen: Number, [fraction(), common()];
        /// The share of the whole lifetime lost in a hit.
        lifetime_loss: Number, [fraction(), common()];
        /// Seconds of life lost in a hit.
        energy_loss: Number, [min(0.0), unit("s"), slider(0.0, 5.0)];
        /// A particle that is slower than this after a hit dies.
        min_kill_speed: Number, [over(Over::Loop), min(0.0), unit("m/s"), slider(0.0, 10.0)];
        /// A particle that is faster than this after a hit dies.
        max_kill_speed: Number = fixed(10000.0), [over(Over::Loop), min(0.0), unit("m/s"), slider(0.0, 100.0)];
        /// The size of the ball that collides, against the particle's own.
        radius_scale: Number = fixed(1.0), [min(0.0), unit("×"), slider(0.0, 2.0)];
        /// Particles stay where they land, and ride on a collider that moves.
        stick: bool, [common()];
    }

    pub struct Triggers over Life {
        /// The colliders to watch. Left out, all of them. A plane's inside is behind it.
        colliders: Option<List<Reference>>, [names(Named::Collider), common()];
        /// What happens on each tick inside. "event" tells the page and sets off trigger
        /// sub-emitters; "subEmit" only sets them off.
        inside: Action = Action::Kill, [common()];
        /// What happens on each tick outside.
        outside: Action, [common()];
        /// What happens on the way in.
        enter: Action, [common()];
        /// What happens on the way out.
        exit: Action, [common()];
        /// The size of the ball that is tested, against the particle's own.
        radius_scale: Number = fixed(1.0), [min(0.0), unit("×"), slider(0.0, 2.0)];
    }

    pub struct Wrap over Loop {
        /// The centre of the box, in the system's simulation space.
        center: Vector, [unit("m"), slider(-10.0, 10.0), common()];
        /// The box's full size. An axis of size 0 does not wrap.
        size: Vector = vector(10.0, 10.0, 10.0), [min(0.0), unit("m"), slider(0.0, 50.0), common()];
    }
}
