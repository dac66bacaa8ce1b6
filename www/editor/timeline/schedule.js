/** When things happen in an effect, as far as its settings tell. */

import { typicalNumber } from '../inspector/forms.js';
import { clamp } from '../kit/numbers.js';
import { isOn, valueAt } from '../state/parameters.js';
import { namesIn } from '../state/structure.js';
import { causesOf } from '../viewport/diagnose.js';

/** @import { Effect } from '../state/document.js' */

const SPAN = { min: 1, max: 60 };
/** More marks than this are a smear. */
const MAX_MARKS = 200;

/**
 * The clocks of the systems that emit by themselves, in the effect's seconds.
 * @param {Effect} effect
 */
function clocksOf(effect) {
  return namesIn(effect, 'systems').flatMap((name, index) => {
    /** @param {string[]} keys */
    const at = (...keys) => valueAt(effect, ['systems', index, ...keys]);
    /** @param {unknown} value */
    const number = (value) => typicalNumber(value, effect.knobs ?? {});
    const speed = number(at('simulationSpeed')) ?? 1;
    if (!at('enabled') || !at('playOnAwake') || speed <= 0 || causesOf(effect, index).length) return [];
    const lifetime = at('start', 'lifetime');
    return {
      name,
      speed,
      looping: at('looping'),
      delay: at('looping') && at('prewarm') ? 0 : (number(at('startDelay')) ?? 0) / speed,
      duration: at('duration') / speed,
      lifetime: (number(lifetime.max ?? lifetime) ?? 0) / speed,
      bursts: /** @type {any[]} */ (isOn(effect, ['systems', index, 'emission']) ? at('emission', 'bursts') : []),
    };
  });
}

/**
 * The seconds that the timeline shows at once: the longest loop, or the whole of an effect that ends.
 * @param {Effect} effect
 */
export function spanOf(effect) {
  const ends = clocksOf(effect).map(({ looping, delay, duration, lifetime }) =>
    looping ? duration : delay + duration + lifetime,
  );
  return clamp(Math.max(...ends), SPAN.min, SPAN.max);
}

/**
 * The bursts that are due in [from, to).
 * @param {Effect} effect
 * @param {number} from
 * @param {number} to
 */
export function burstsBetween(effect, from, to) {
  /** @type {{ system: string, time: number }[]} */
  const marks = [];
  for (const { name, speed, looping, delay, duration, bursts } of clocksOf(effect)) {
    const firstLoop = looping ? Math.max(0, Math.floor((from - delay) / duration)) : 0;
    for (let loop = firstLoop; loop < firstLoop + (looping ? MAX_MARKS : 1) && delay + loop * duration < to; loop++) {
      for (const { time = 0, cycles = 1, interval = 0.01 } of bursts) {
        for (let cycle = 0; cycle < Math.min(cycles || Infinity, MAX_MARKS) && marks.length < MAX_MARKS; cycle++) {
          const offset = (time + cycle * interval) / speed;
          const at = delay + loop * duration + offset;
          if (offset < duration && at >= from && at < to) marks.push({ system: name, time: at });
        }
      }
    }
  }
  return marks;
}
