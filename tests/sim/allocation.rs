//! A steady frame allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use crate::support::*;
use crate::time::busy_effect;

thread_local! {
    /// For each thread, because other tests run beside these.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_over(play: &mut Play, frames: u32) -> usize {
    let before = ALLOCATIONS.get();
    (0..frames).for_each(|_| play.run_frame());
    ALLOCATIONS.get() - before
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let fountain = json!({ "systems": [{
        "maxParticles": 9000, "space": "world", "gravity": 1, "shape": {}, "emission": { "rate": 3000 },
        "start": { "lifetime": { "min": 1.5, "max": 2.5 } }, "sizeOverLifetime": {}, "renderer": { "sort": "distance" }
    }] });
    let mut play = effect(fountain);
    assert!(allocations_over(&mut play, 300) > 0, "pools grow at first");
    assert_eq!(allocations_over(&mut play, 300), 0);
}

/// A random effect sets a new record for some count now and then. A replay sets none.
#[test]
fn no_module_allocates_once_its_pools_have_grown() {
    let mut play = effect(busy_effect());
    assert!(allocations_over(&mut play, 200) > 0);
    play.seek(0.0);
    assert_eq!(allocations_over(&mut play, 200), 0);
}
