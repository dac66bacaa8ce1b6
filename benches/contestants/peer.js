export const TICK = 1 / 60;
export const GRAVITY = 9.81;

/**
 * The time steps that fill a peer's systems. Long ones keep the run short; the last quarter of a
 * second is in ticks, so that trails have their true spacing.
 */
export const fillSteps = (seconds) => [...Array(Math.ceil(seconds * 20) - 5).fill(3 * TICK), ...Array(15).fill(TICK)];
