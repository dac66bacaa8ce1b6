// How instruments keep up with the running effect without slowing it down.

import { useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import { Projection } from '../editor/viewport/projection.js';
import { Simulation } from '../player/simulation.js';

/** @import { Editor } from '../editor/state/editor.js' */
/** @import { Inspection } from './properties.js' */

/** Copying particles out of the simulation takes time, so the more there are, the longer readings rest. */
const PARTICLES_PER_MS_OF_REST = 400;
const LONGEST_REST_MS = 500;
/** Particle-ticks that filling in a history may simulate. */
const REPLAY_BUDGET = 3e6;

/** @type {WeakMap<Simulation, {revision: number, systems: Map<string, Inspection>}>} */
const inspections = new WeakMap();

/**
 * A system's particles, copied once however many instruments ask.
 * @param {Simulation | null} simulation
 * @param {string | undefined} system
 */
export function inspect(simulation, system) {
  if (!simulation || system === undefined || !simulation.systems.includes(system)) return undefined;
  let cache = inspections.get(simulation);
  if (cache?.revision !== simulation.revision) {
    cache = { revision: simulation.revision, systems: new Map() };
    inspections.set(simulation, cache);
  }
  if (!cache.systems.has(system)) cache.systems.set(system, simulation.inspect(system));
  return cache.systems.get(system);
}

/**
 * Renders the component again as frames are drawn, and always after the last.
 * @param {Editor} editor
 */
export function useSimulation({ player }) {
  const [, refresh] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useEffect(() => {
    let [due, timer] = [0, 0];
    const read = () => {
      due =
        performance.now() +
        Math.min((player.element.simulation?.count ?? 0) / PARTICLES_PER_MS_OF_REST, LONGEST_REST_MS);
      refresh(undefined);
    };
    const stop = player.onFrame(() => {
      clearTimeout(timer);
      if (performance.now() >= due) read();
      else timer = window.setTimeout(read, due - performance.now());
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [player]);
  // The signal still holds the last simulation for a moment after the element has disposed of it.
  return player.simulation.value && (player.element.simulation ?? null);
}

/**
 * Measurements over the last `seconds`, oldest first. A seek skips the moments in between, so those are filled in by
 * replaying a private copy of the effect, where that is quick.
 * @template T
 * @param {Editor} editor
 * @param {Simulation | null} simulation
 * @param {{subject: string, seconds: number}} options The history starts afresh when the subject changes.
 * @param {(simulation: Simulation) => T | undefined} measure
 * @returns {{time: number, value: T}[]}
 */
export function useHistory({ player }, simulation, { subject, seconds }, measure) {
  const history = useRef(/** @type {{time: number, value: T}[]} */ ([]));
  const [, refresh] = useReducer((/** @type {number} */ count) => count + 1, 0);
  const isSeeking = player.seekingTo.value !== null;
  const recorded = useRef({ simulation, subject });
  if (recorded.current.simulation !== simulation || recorded.current.subject !== subject || isSeeking)
    history.current = [];
  recorded.current = { simulation, subject };

  useEffect(() => {
    let isWanted = true;
    if (simulation && !isSeeking) {
      replay(simulation, seconds, measure).then((past) => {
        if (!isWanted || past.length === 0) return;
        history.current = [...past, ...history.current.filter(({ time }) => time > past[past.length - 1].time)];
        refresh(undefined);
      });
    }
    return () => {
      isWanted = false;
    };
  }, [simulation, subject, isSeeking]);

  if (simulation && !simulation.pending) {
    const [{ time }, value] = [simulation, measure(simulation)];
    history.current = history.current.filter((sample) => sample.time < time && sample.time >= time - seconds);
    if (value !== undefined) history.current.push({ time, value });
  }
  return history.current;
}

/**
 * @template T
 * @param {Simulation} original
 * @param {number} seconds
 * @param {(simulation: Simulation) => T | undefined} measure
 * @returns {Promise<{time: number, value: T}[]>} Nothing if the copy does not end up as the original is, as after
 *   live edits.
 */
async function replay(original, seconds, measure) {
  const { tick, count, effect } = original;
  if (tick === 0 || tick * (count + 200) > REPLAY_BUDGET || effect.meshes || effect.textures) return [];
  const [present, knobs] = [JSON.stringify(measure(original)), knobsOf(original)];
  const copy = await Simulation.create(effect, { seed: original.seed });
  for (const [name, value] of knobs) copy.setKnob(name, value);
  copy.seek(Math.max(0, tick / 60 - seconds));
  const past = [];
  for (;;) {
    const value = measure(copy);
    if (value !== undefined) past.push({ time: copy.time, value });
    if (copy.tick >= tick) break;
    copy.advance(1 / 60);
  }
  const agrees = JSON.stringify(measure(copy)) === present;
  copy.dispose();
  return agrees ? past : [];
}

/**
 * @param {Simulation} simulation
 * @returns {[string, number | string][]}
 */
export function knobsOf(simulation) {
  return Object.keys(simulation.effect.knobs ?? {}).map((name) => [name, simulation.getKnob(name) ?? 0]);
}

/**
 * Shows `content` over the canvas for as long as the calling component is mounted.
 * @param {Editor} editor
 * @param {import('preact').ComponentChildren} content
 */
export function useOverlay({ viewport }, content) {
  const shown = useSignal(content);
  useLayoutEffect(() => {
    shown.value = content;
  });
  useEffect(() => viewport.addOverlay(() => shown.value), [viewport, shown]);
}

/** @param {Simulation} simulation */
export function projectionOf({ camera: { viewProjection, pixels } }) {
  return new Projection(viewProjection, pixels[0], pixels[1]);
}

/**
 * The settings of a system, as its author wrote them.
 * @param {Simulation} simulation
 * @param {string} system
 * @returns {Record<string, any>}
 */
export function settingsOf(simulation, system) {
  return simulation.effect.systems[simulation.systems.indexOf(system)] ?? {};
}
