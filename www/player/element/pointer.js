/**
 * Reports where the pointer is, in the window's coordinates.
 * @param {HTMLElement} host
 * @param {(x: number, y: number, hasJumped: boolean) => boolean} onMove Returns whether it used the
 *   position. `hasJumped` means that the pointer did not travel here from the last one used.
 * @param {AbortSignal} signal
 */
export function watchPointer(host, onMove, signal) {
  let hasJumped = true;

  /** @param {PointerEvent} event */
  function move(event) {
    // An overlay lets events through, so the window is the only place to hear them.
    if (!event.isPrimary || (event.currentTarget === window) !== host.hasAttribute('overlay')) return;
    const isNewTouch = event.type === 'pointerdown' && event.pointerType !== 'mouse';
    hasJumped = !onMove(event.clientX, event.clientY, hasJumped || isNewTouch);
  }

  function leave() {
    hasJumped = true;
  }

  const options = { signal, passive: true, capture: true };
  for (const target of /** @type {GlobalEventHandlers[]} */ ([host, window])) {
    target.addEventListener('pointermove', move, options);
    target.addEventListener('pointerdown', move, options);
  }
  for (const area of [host, document.documentElement]) area.addEventListener('pointerleave', leave, { signal });
}
