/** What the Add menu adds. A new collider or field is felt at once, since one that did nothing would look broken. */

import { isOn, withSwitch } from '../state/parameters.js';
import { NEW_COLLIDERS, NEW_FIELDS, NEW_KNOBS, NEW_SYSTEM } from '../state/starters.js';
import { add, namesIn } from '../state/structure.js';

/** @import { Editor } from '../state/editor.js' */

/** @param {Editor} editor */
export function addSystem(editor) {
  editor.restructure(add(editor.document.effect.peek(), 'systems', 'particles', NEW_SYSTEM));
}

/**
 * @param {Editor} editor
 * @param {keyof typeof NEW_COLLIDERS} type
 */
export function addCollider(editor, type) {
  addFeltBy(
    editor,
    'collision',
    add(editor.document.effect.peek(), 'colliders', type === 'plane' ? 'floor' : type, NEW_COLLIDERS[type]),
  );
}

/**
 * @param {Editor} editor
 * @param {keyof typeof NEW_FIELDS} type
 */
export function addField(editor, type) {
  addFeltBy(editor, 'externalForces', add(editor.document.effect.peek(), 'fields', type, NEW_FIELDS[type]));
}

/**
 * @param {Editor} editor
 * @param {keyof typeof NEW_KNOBS} name
 */
export function addKnob(editor, name) {
  editor.restructure(add(editor.document.effect.peek(), 'knobs', name, NEW_KNOBS[name]));
}

/**
 * Switches a module on in the present system, unless some system has it already.
 * @param {Editor} editor
 * @param {string} module
 * @param {import('../state/structure.js').Edit} edit
 */
function addFeltBy(editor, module, { effect, path }) {
  const systems = namesIn(effect, 'systems');
  const index = systems.indexOf(editor.systemName.peek());
  const felt = index < 0 || systems.some((_, i) => isOn(effect, ['systems', i, module]));
  editor.restructure({ effect: felt ? effect : withSwitch(effect, ['systems', index, module], true), path });
  editor.viewport.gizmos.value = true;
}
