/** Movement under this many pixels is a click with an unsteady hand. */
const CLICK_SLOP = 3;

/**
 * Follows a pointer from its `pointerdown` until release, wherever it goes.
 * @param {PointerEvent} start
 * @param {{
 *   move: (event: PointerEvent, offset: { x: number, y: number }) => void,
 *   click?: (event: PointerEvent) => void,
 *   end?: (event: PointerEvent) => void,
 * }} handlers `click` runs instead of `move` and `end` when the pointer stayed put.
 */
export function drag(start, { move, click, end }) {
  if (start.button !== 0) return;
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let moved = false;

  /** @param {PointerEvent} event */
  const onMove = (event) => {
    if (event.pointerId !== start.pointerId) return;
    const offset = { x: event.clientX - start.clientX, y: event.clientY - start.clientY };
    moved ||= Math.hypot(offset.x, offset.y) > CLICK_SLOP;
    if (moved) move(event, offset);
  };
  /** @param {PointerEvent} event */
  const onRelease = (event) => {
    if (event.pointerId !== start.pointerId) return;
    listening.abort();
    if (moved) end?.(event);
    else if (event.type === 'pointerup') click?.(event);
  };
  addEventListener('pointermove', onMove, options);
  addEventListener('pointerup', onRelease, options);
  addEventListener('pointercancel', onRelease, options);
}

/**
 * Where a pointer is inside an element, from 0 to 1 on each axis, held to its edges.
 * @param {MouseEvent} event
 * @param {Element} element
 */
export function fractionIn(event, element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  /** @param {number} value */
  const held = (value) => Math.min(1, Math.max(0, value));
  return { x: held((event.clientX - left) / width), y: held((event.clientY - top) / height) };
}

/**
 * The direction of an arrow key, with Y up and ten times as far with Shift; otherwise undefined.
 * @param {KeyboardEvent} event
 */
export function arrowOffset({ key, shiftKey }) {
  const x = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
  const y = Number(key === 'ArrowUp') - Number(key === 'ArrowDown');
  const scale = shiftKey ? 10 : 1;
  return x || y ? { x: x * scale, y: y * scale } : undefined;
}
