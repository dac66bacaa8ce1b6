//! The modules that change a particle's colour, size, rotation and frame.

use super::color::Color;
use super::number::{Number, Rotation, Size, about_z, fixed, ramp};
use super::table::{choices, params};

choices! {
    pub enum SheetAnimation { WholeSheet = "wholeSheet", SingleRow = "singleRow" }
    pub enum TimeMode { Lifetime = "lifetime", Speed = "speed", Fps = "fps" }
}

params! {
    pub struct ColorOverLifetime over Life {
        /// Multiplies the start colour.
        color: Color, [common()];
    }

    pub struct ColorBySpeed over Speed {
        /// Multiplies the colour. A gradient runs across the speed range.
        color: Color, [common()];
        /// The speeds at the two ends of a gradient.
        range: [f64; 2] = [0.0, 1.0], [min(0.0), unit("m/s"), slider(0.0, 20.0), common()];
    }

    pub struct SizeOverLifetime over Life {
        /// Multiplies the start size.
        size: Size = Size::Uniform(ramp()), [min(0.0), unit("×"), slider(0.0, 2.0), common()];
    }

    pub struct SizeBySpeed over Speed {
        /// Multiplies the size. A curve runs across the speed range.
        size: Size = Size::Uniform(ramp()), [min(0.0), unit("×"), slider(0.0, 2.0), common()];
        /// The speeds at the two ends of a curve.
        range: [f64; 2] = [0.0, 1.0], [min(0.0), unit("m/s"), slider(0.0, 20.0), common()];
    }

    pub struct RotationOverLifetime over Life {
        /// Spin on the screen, clockwise, or spins about three axes.
        angular_velocity: Rotation = about_z(45.0), [unit("°/s"), slider(-360.0, 360.0), common()];
    }

    pub struct RotationBySpeed over Speed {
        /// Spin. A curve runs across the speed range.
        angular_velocity: Rotation = about_z(45.0), [unit("°/s"), slider(-360.0, 360.0), common()];
        /// The speeds at the two ends of a curve.
        range: [f64; 2] = [0.0, 1.0], [min(0.0), unit("m/s"), slider(0.0, 20.0), common()];
    }

    pub struct TextureSheet over Life {
        /// Columns and rows of frames. Left out, a built-in sheet's own, or else one frame.
        tiles: Option<[u32; 2]>, [range(1.0, 32.0), slider(1.0, 16.0), common()];
        /// Plays every frame, or those of one row.
        animation: SheetAnimation;
        /// The row to play, from 0 at the top.
        row: u32, [max(31.0), slider(0.0, 15.0), when("animation", "singleRow")];
        /// Gives each particle a row of its own.
        random_row: bool, [when("animation", "singleRow")];
        /// What moves the frames on: age, speed, or a steady rate.
        time_mode: TimeMode, [common()];
        /// The place in the animation, from 0 at the first frame to 1 at the end of the last.
        frame_over_time: Number = ramp(), [slider(0.0, 1.0), when("timeMode", "lifetime"), common()];
        /// The speeds at the first and the last frame.
        speed_range: [f64; 2] = [0.0, 1.0], [min(0.0), unit("m/s"), slider(0.0, 20.0), when("timeMode", "speed"), common()];
        /// Frames each second.
        fps: Number = fixed(30.0), [min(0.0), unit("/s"), slider(0.0, 60.0), when("timeMode", "fps"), common()];
        /// Frames added to each particle's place. A range from 0 to the number of frames starts
        /// each at random.
        start_frame: Number, [min(0.0), slider(0.0, 64.0), common()];
        /// How many times the animation plays.
        cycles: Number = fixed(1.0), [min(0.0), slider(0.0, 10.0), when("timeMode", "lifetime speed")];
        /// Fades each frame into the next.
        blend_frames: bool;
    }
}
