//! Time as a whole number of ticks, so that an effect runs the same at any frame rate and is as
//! smooth after a week as at first.

pub const TICKS_PER_SECOND: f64 = 60.0;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
/// Rounding error, in ticks, that must not carry a moment across the end of a tick.
pub const SLACK: f64 = 1e-6;

pub struct Clock {
    /// Ticks that have run. Prewarm runs the ticks before 0.
    pub tick: i64,
    /// The part of the next tick that has already passed.
    pub remainder: f64,
    /// Where a frame lies between the last two ticks, from 0 to 1.
    pub blend: f32,
}

impl Clock {
    pub fn at(tick: i64) -> Self {
        Self { tick, remainder: 0.0, blend: 1.0 }
    }

    /// Lets time pass, and gives the number of ticks that fall due.
    ///
    /// To interpolate, frames trail the clock by one tick. A caller that steps in whole ticks
    /// needs no interpolation and is shown the last tick itself. Frames never go backwards.
    pub fn pass(&mut self, seconds: f64) -> u64 {
        let was_whole = self.remainder == 0.0;
        let total = self.remainder + seconds * TICKS_PER_SECOND;
        let due = (total + SLACK).floor();
        self.remainder = if total - due < SLACK { 0.0 } else { total - due };
        if due == 0.0 {
            self.blend = self.blend.max(self.remainder as f32);
        } else if was_whole && self.remainder == 0.0 {
            self.blend = 1.0;
        } else {
            self.blend = self.remainder as f32;
        }
        due as u64
    }

    pub fn seconds(&self) -> f64 {
        self.tick as f64 / TICKS_PER_SECOND
    }

    /// The moment that a frame shows.
    pub fn shown_seconds(&self) -> f64 {
        (self.tick as f64 - 1.0 + f64::from(self.blend)) / TICKS_PER_SECOND
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_split_of_a_second_is_sixty_ticks() {
        for parts in [1, 7, 30, 60, 144, 1000] {
            let mut clock = Clock::at(0);
            assert_eq!((0..parts).map(|_| clock.pass(1.0 / f64::from(parts))).sum::<u64>(), 60);
            assert_eq!(clock.remainder, 0.0);
        }
    }

    #[test]
    fn frames_move_evenly_at_144_hertz() {
        let mut clock = Clock::at(0);
        for frame in 1..300 {
            clock.tick += clock.pass(1.0 / 144.0) as i64;
            let expected = (f64::from(frame) / 144.0 - 1.0 / 60.0).max(0.0);
            assert!((clock.shown_seconds() - expected).abs() < 1e-7, "frame {frame}");
        }
    }
}
