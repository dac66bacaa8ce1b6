// The `sparkyard` module. Importing it starts nothing: wasm is fetched when an effect first loads.

import { SparkyardEffect } from './element.js';

export { decodeLink, encodeLink } from '../share/link.js';
export { EffectError } from './errors.js';
export { Simulation, validateEffect } from './simulation.js';
export { setWasmAddress } from './wasm.js';
export { SparkyardEffect };

// A server has no registry, and a page may hold two copies of this module.
if (globalThis.customElements && !customElements.get('sparkyard-effect')) {
  customElements.define('sparkyard-effect', SparkyardEffect);
}
