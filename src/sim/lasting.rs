//! A [coasting](super::coasting) particle whose look follows its life alone is the same function of
//! time from birth to death. In a large system such a particle goes to the GPU once, as a record
//! that lasts, and the vertex shader places it in every frame. This file decides when.
//!
//! Records lie in a [ring](super::frame) in order of birth, so the pool need not keep that order.

use super::modules::rotation;
use super::pool::Pool;
use super::resources::Sheet;
use crate::effect::color::{Color, ColorForm};
use crate::effect::number::{Form, Number};
use crate::effect::renderer::RenderMode;
use crate::effect::system::System;

/// Records cost little to write anew in a system of fewer particles.
const FEWEST: usize = 16_384;
/// Fills the smallest record texture that a device may have.
pub const LONGEST_SPAN: usize = 1_400_000;
/// Finding the oldest particle reads every id, and a late answer only leaves a few more dead in the ring.
const TICKS_BETWEEN_SEARCHES: i64 = 4;

/// Whether all that changes in a particle's look is one function of its life, the same for all.
pub fn suits(system: &System, sheet: &Sheet) -> bool {
    let is_shared_number = |number: &Number| match number {
        Number::Constant(_) => true,
        Number::Varying(varying) => matches!(varying.form, Form::Curve(_)),
    };
    let is_shared_color = |color: &Color| match color {
        Color::Constant(_) => true,
        Color::Varying { form, .. } => matches!(**form, ColorForm::Gradient(_)),
    };
    let changes_otherwise = system.color_by_speed.is_on()
        || system.size_by_speed.is_on()
        || system.texture_sheet_animation.is_on()
        || sheet.is_animated
        || rotation::spins(system)
        || rotation::is_tumbling(system);
    !changes_otherwise
        && system.renderer.get().is_some_and(|renderer| renderer.mode != RenderMode::None)
        && !system.trails.is_on()
        && !system.lights.is_on()
        && system.color_over_lifetime.get().is_none_or(|it| is_shared_color(&it.color))
        && system.size_over_lifetime.get().is_none_or(|it| it.size.numbers().iter().all(is_shared_number))
}

/// A birth, counted as `births` is, before which none is alive; or `None` if records are not worth
/// keeping. The dead keep their places until all before them have died, so too many of them spoil it.
pub fn review(pool: &Pool, births: u64, before: Option<u64>, tick: i64) -> Option<u64> {
    // It takes more to start than to go on, so that a steady system settles on one way.
    let (fewest, places_each, longest) = match before {
        Some(_) => (FEWEST / 2, 3, LONGEST_SPAN),
        None => (FEWEST, 2, LONGEST_SPAN / 16 * 15),
    };
    if pool.len() < fewest {
        return None;
    }
    let oldest = if tick % TICKS_BETWEEN_SEARCHES == 0 { births - pool.span(births as u32) as u64 } else { before? };
    (births - oldest <= longest.min(places_each * pool.len()) as u64).then_some(oldest)
}
