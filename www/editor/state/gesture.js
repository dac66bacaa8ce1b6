/**
 * A gesture lasts from pressing a pointer or key to releasing it. Watching the window for that
 * gives every control one undo step per drag or held key, with no code of its own.
 */

/** @type {object | undefined} */
let current;

/** A token that stays the same throughout one gesture, or undefined between gestures. */
export function currentGesture() {
  return current;
}

/** @param {EventTarget} target */
export function watchGestures(target) {
  /** @type {(type: string, listener: (event: any) => void) => void} */
  const on = (type, listener) => target.addEventListener(type, listener, true);
  let pointerIsDown = false;

  on('pointerdown', () => {
    pointerIsDown = true;
    current = {};
  });
  for (const type of ['pointerup', 'pointercancel']) {
    on(type, () => {
      pointerIsDown = false;
      current = undefined;
    });
  }
  // A modifier pressed in the middle of a drag belongs to the drag.
  on('keydown', (event) => {
    if (!pointerIsDown && !event.repeat) current = {};
  });
  on('keyup', () => {
    if (!pointerIsDown) current = undefined;
  });
  // Pressing on a control first commits the field that had the focus, which is a step of its own.
  on('focusout', () => {
    current &&= {};
  });
}
