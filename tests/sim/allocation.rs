//! A steady frame allocates nothing.

use crate::support::*;
use crate::time::busy_effect;

fn allocations_over(play: &mut Play, frames: u32) -> usize {
    let before = caps::allocations();
    (0..frames).for_each(|_| play.run_frame());
    caps::allocations() - before
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let fountain = json!({
        "space": "world", "gravity": 1, "shape": {},
        "start": { "lifetime": { "min": 1.5, "max": 2.5 } }, "sizeOverLifetime": {}, "renderer": { "sort": "distance" }
    });
    // The larger has lasting records.
    for rate in [3000, 12_000] {
        let mut play =
            system(merged(fountain.clone(), json!({ "maxParticles": 3 * rate, "emission": { "rate": rate } })));
        assert!(allocations_over(&mut play, 300) > 0, "pools grow at first");
        assert_eq!(allocations_over(&mut play, 300), 0);
    }
}

/// A random effect sets a new record for some count now and then. A replay sets none.
#[test]
fn no_module_allocates_once_its_pools_have_grown() {
    let mut play = effect(busy_effect());
    assert!(allocations_over(&mut play, 200) > 0);
    play.seek(0.0);
    assert_eq!(allocations_over(&mut play, 200), 0);
}
