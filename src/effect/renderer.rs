//! How particles, their trails and their light are drawn.

use super::asset::Textures;
use super::color::Color;
use super::number::{Number, Vector, fixed};
use super::plain::Reference;
use super::reader::Named;
use super::table::{choices, params};
use crate::packet::{Alignment, Blend, MAX_LIGHTS};

choices!(impl Blend {
    Alpha = "alpha",
    Additive = "additive",
    Premultiplied = "premultiplied",
    Multiply = "multiply",
    Screen = "screen",
});

choices!(impl Alignment {
    View = "view",
    Facing = "facing",
    World = "world",
    Local = "local",
    Velocity = "velocity",
});

choices! {
    pub enum RenderMode {
        Billboard = "billboard",
        Stretched = "stretched",
        Horizontal = "horizontal",
        Vertical = "vertical",
        Mesh = "mesh",
        Quad = "quad",
        Point = "point",
        None = "none",
    }
    pub enum Sort {
        None = "none",
        Distance = "distance",
        Depth = "depth",
        OldestInFront = "oldestInFront",
        YoungestInFront = "youngestInFront",
    }
    pub enum SizeUnit { World = "world", Pixels = "pixels" }
    pub enum TrailMode { Particles = "particles", Ribbon = "ribbon" }
    pub enum TextureMode {
        Stretch = "stretch",
        Tile = "tile",
        DistributePerSegment = "distributePerSegment",
        RepeatPerSegment = "repeatPerSegment",
        Static = "static",
    }
}

const FLAT: &str = "billboard stretched horizontal vertical quad";

params! {
    pub struct Renderer over Loop {
        /// A billboard faces the camera; "stretched" lies along the velocity; "horizontal" lies
        /// flat; "vertical" stays upright; a quad tumbles freely; a point is an upright sprite.
        mode: RenderMode, [common()];
        /// "alpha" covers what is behind, like smoke. "additive" adds light to it, like fire.
        blend: Blend, [common()];
        /// A built-in texture or one of the effect's. The default is "glow", or for meshes "square".
        texture: Option<Textures>, [common()];
        /// A built-in mesh or one of the effect's. The default is the cube.
        mesh: Option<Reference>, [names(Named::Mesh), when("mode", "mesh"), common()];
        /// Multiplies every particle's colour.
        tint: Color;
        /// Multiplies the brightness. Above 1, colours burn towards white.
        intensity: Number = fixed(1.0), [range(0.0, 1000.0), unit("×"), slider(0.0, 8.0), common()];
        /// Length against the particle's height.
        length_scale: Number = fixed(2.0), [unit("×"), slider(0.0, 10.0), when("mode", "stretched"), common()];
        /// Length added for each m/s of speed.
        speed_scale: Number, [unit("s"), slider(0.0, 0.5), when("mode", "stretched"), common()];
        /// How much the camera's own movement stretches particles.
        camera_scale: Number, [unit("×"), slider(0.0, 2.0), when("mode", "stretched")];
        /// What a particle's rotation is relative to. The default is "view" for billboards, and
        /// the simulation space for quads and meshes.
        alignment: Option<Alignment>, [when("mode", "billboard mesh quad")];
        /// Shifts each particle off its position, in multiples of its size.
        pivot: Vector, [slider(-1.0, 1.0)];
        /// The shares of particles that are mirrored left to right, and top to bottom.
        flip: [f64; 2], [fraction()];
        /// The order in which this system's particles are drawn. Sorting by distance or depth
        /// puts the nearest on top.
        sort: Sort, [common()];
        /// Systems of a higher order are drawn on top of those of a lower one.
        sorting_order: f64, [slider(-10.0, 10.0)];
        /// Counts the system as this much farther away. Lower is drawn on top.
        sorting_fudge: f64, [unit("m"), slider(-10.0, 10.0)];
        /// The smallest size on screen, as a share of the view's height.
        min_size: Number, [min(0.0), slider(0.0, 0.1), when("mode", FLAT)];
        /// The largest size on screen, as a share of the view's height.
        max_size: Number = fixed(0.5), [min(0.0), slider(0.0, 4.0), when("mode", FLAT)];
        /// Whether a point's size is in metres or in pixels.
        size_unit: SizeUnit, [when("mode", "point"), common()];
        /// A point sized in pixels has its size at this distance, and shrinks beyond. 0 keeps it
        /// the same at all distances.
        attenuation_distance: Number, [min(0.0), unit("m"), slider(0.0, 50.0), when("mode", "point")];
        /// The smallest size of a point.
        min_pixels: Number, [min(0.0), unit("px"), slider(0.0, 32.0), when("mode", "point")];
        /// The largest size of a point.
        max_pixels: Number = fixed(256.0), [min(0.0), unit("px"), slider(0.0, 512.0), when("mode", "point")];
        /// Lets solids and meshes hide the particles behind them.
        depth_test: bool = true;
        /// Fades particles within this distance of a solid, which hides the line where they cut it.
        softness: Number, [min(0.0), unit("m"), slider(0.0, 2.0)];
        /// Shades particles by the stage's light.
        lit: bool;
        /// Takes the ambient light from the stage's probes.
        light_probes: bool, [when("lit", "true")];
        /// Where the probes are read. Left out, at the emitter.
        probe_anchor: Option<Vector>, [unit("m"), slider(-10.0, 10.0), when("lightProbes", "true")];
        /// Shades the stage from the sun.
        cast_shadows: bool;
        /// Darkens particles that are in shadow.
        receive_shadows: bool;
    }

    pub struct Trails over Life {
        /// A trail behind each particle, or a ribbon that joins them in order of age.
        mode: TrailMode, [common()];
        /// The share of particles that have a trail.
        ratio: Number = fixed(1.0), [over(Over::Loop), fraction(), when("mode", "particles")];
        /// How long a trail's points last, against the particle's lifetime, or for particles that
        /// never die, the system's duration.
        lifetime: Number = fixed(1.0), [range(0.0, 100.0), unit("×"), slider(0.0, 1.0), when("mode", "particles"), common()];
        /// How far a particle moves before its trail gains a point.
        min_vertex_distance: Number = fixed(0.2), [over(Over::Loop), min(0.0), unit("m"), slider(0.0, 1.0), when("mode", "particles")];
        /// Leaves trails behind when a local-space emitter moves.
        world_space: bool, [when("mode", "particles")];
        /// Removes a trail with its particle. Otherwise it fades away by itself.
        die_with_particles: bool = true, [when("mode", "particles")];
        /// How many ribbons share the particles.
        ribbon_count: u32 = 1, [range(1.0, 1024.0), slider(1.0, 16.0), when("mode", "ribbon")];
        /// Gives each parent particle of a sub-emitter its own ribbons.
        split_sub_emitter_ribbons: bool, [when("mode", "ribbon")];
        /// Starts each ribbon at the emitter.
        attach_ribbons_to_transform: bool, [when("mode", "ribbon")];
        /// Multiplies the width by the particle's size.
        size_affects_width: bool = true;
        /// Multiplies the trail's lifetime by the particle's size.
        size_affects_lifetime: bool, [when("mode", "particles")];
        /// Multiplies the colour by the particle's.
        inherit_particle_color: bool = true;
        /// The whole trail's colour as its particle ages.
        color_over_lifetime: Color;
        /// Width, from the head to the tail.
        width_over_trail: Number = fixed(1.0), [over(Over::Trail), min(0.0), slider(0.0, 2.0), common()];
        /// Colour, from the head to the tail.
        color_over_trail: Color, [over(Over::Trail), common()];
        /// Stretches the texture over the length, tiles it each metre, spreads it evenly over the
        /// points, repeats it between them, or tiles it fixed in the world.
        texture_mode: TextureMode;
        /// A built-in texture or one of the effect's. The default is "trail".
        texture: Option<Reference>, [names(Named::Texture)];
        /// How trails blend. Left out, as the particles do.
        blend: Option<Blend>;
        /// Multiplies the brightness.
        intensity: Number = fixed(1.0), [over(Over::Loop), range(0.0, 1000.0), unit("×"), slider(0.0, 8.0)];
    }

    pub struct Lights over Life {
        /// The share of particles that give light.
        ratio: Number = fixed(1.0), [over(Over::Loop), fraction(), common()];
        /// The most lights at once. A whole effect has at most 32.
        max_lights: u32 = 20, [max(MAX_LIGHTS as f64), slider(0.0, 32.0), common()];
        /// The light's colour.
        color: Color, [common()];
        /// The light's brightness.
        intensity: Number = fixed(1.0), [range(0.0, 1000.0), unit("×"), slider(0.0, 8.0), common()];
        /// How far the light reaches.
        range: Number = fixed(10.0), [min(0.0), unit("m"), slider(0.0, 20.0), common()];
        /// Multiplies the light's colour by the particle's.
        use_particle_color: bool = true;
        /// Multiplies the range by the particle's size.
        size_affects_range: bool = true;
        /// Multiplies the brightness by the particle's opacity.
        alpha_affects_intensity: bool = true;
    }
}
