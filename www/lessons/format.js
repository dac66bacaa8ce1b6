// The lesson format, as docs/lesson-format.md describes it. Teachers' links depend on every name here.

import { isObject } from '../editor/state/path.js';
import { INSTRUMENTS, STATISTICS } from '../instruments/catalogue.js';
import {
  anything,
  boolean,
  dictionary,
  integer,
  LessonError,
  list,
  number,
  object,
  oneOf,
  optional,
  record,
  refuse,
  string,
} from './reader.js';

/** @import { Localized } from '../editor/i18n.js' */
/** @import { InstrumentSpec } from '../instruments/catalogue.js' */
/** @import { Reader } from './reader.js' */

export const LESSON_VERSION = 1;
const MAX_TEXT_CHARACTERS = 4000;
const MAX_SECONDS = 60;
/** How long a measure watches if it does not say. */
const DEFAULT_SECONDS = 10;

/** @type {Reader<string>} */
function words(value, path) {
  const { length } = string(value, path);
  if (length > MAX_TEXT_CHARACTERS)
    throw new LessonError(path, `${length} characters is above the limit of ${MAX_TEXT_CHARACTERS}`);
  return string(value, path).trim() || refuse(path, value, 'text with something in it');
}

const translations = record({ en: optional(words), zh: optional(words) });

/** @type {Reader<Localized>} */
function text(value, path) {
  if (!isObject(value)) return words(value, path);
  const { en, zh } = translations(value, path);
  return { en: en ?? zh ?? refuse(path, value, 'text, or {"en": text, "zh": text}'), zh };
}

/** @type {Reader<Localized[]>} */
const paragraphs = (value, path) => (Array.isArray(value) ? list(text, 1, 20)(value, path) : [text(value, path)]);

const point = list(number(), 3, 3);
const seconds = number(0, MAX_SECONDS);
const settings = dictionary(anything, 64);

const control = record({
  path: string,
  label: optional(text),
  min: optional(number()),
  max: optional(number()),
  step: optional(number(1e-6)),
  unit: optional(text),
  options: optional(list(record({ label: text, value: anything }), 2, 12)),
});

/** @type {Record<string, Reader<unknown>>} */
const INSTRUMENT_OPTIONS = {
  system: string,
  auto: boolean,
  property: string,
  statistic: oneOf(STATISTICS),
  reference: string,
  seconds: number(0.1, MAX_SECONDS),
  bins: integer(1, 200),
  min: number(),
  max: number(),
  plane: oneOf(['xy', 'xz']),
  effect: object,
  set: settings,
  labels: list(text, 2, 2),
};

/** @typedef {Omit<InstrumentSpec, 'labels'> & { labels?: Localized[], set?: Record<string, unknown> }} LessonInstrument */

/** @type {Reader<LessonInstrument>} */
function instrument(value, path) {
  const kinds = /** @type {InstrumentSpec['kind'][]} */ (Object.keys(INSTRUMENTS));
  const kind = oneOf(kinds)(object(value, path).kind, [...path, 'kind']);
  const keys = [...INSTRUMENTS[kind], ...(kind === 'compare' ? ['set'] : [])];
  const options = Object.fromEntries(keys.map((key) => [key, optional(INSTRUMENT_OPTIONS[key])]));
  return record({ kind: () => kind, ...options })(value, path);
}

const ring = record({
  kind: oneOf(/** @type {const} */ (['ring'])),
  position: point,
  radius: number(0),
  plane: optional(oneOf(['xy', 'xz']), 'xy'),
  label: optional(text),
});
const line = record({ kind: oneOf(/** @type {const} */ (['line'])), from: point, to: point, label: optional(text) });

/** @typedef {ReturnType<typeof ring> | ReturnType<typeof line>} Mark */

/** @type {Reader<Mark>} */
const mark = (value, path) =>
  (oneOf(['ring', 'line'])(object(value, path).kind, [...path, 'kind']) === 'ring' ? ring : line)(value, path);

/** @type {Reader<number | 'birth' | 'death'>} */
function moment(value, path) {
  if (value === 'birth' || value === 'death') return value;
  return typeof value === 'number' ? seconds(value, path) : refuse(path, value, 'seconds, "birth" or "death"');
}

const particleMeasure = record({
  system: optional(string),
  property: string,
  statistic: optional(oneOf(STATISTICS), /** @type {const} */ ('mean')),
  at: optional(moment),
  from: optional(seconds, 0),
  to: optional(seconds, DEFAULT_SECONDS),
  where: dictionary(list(number(), 2, 2), 8),
});
const settingMeasure = record({ setting: string, is: optional(anything) });

/** @typedef {ReturnType<typeof particleMeasure>} ParticleMeasure */
/** @typedef {ParticleMeasure | ReturnType<typeof settingMeasure>} Measure */

/** @type {Reader<Measure>} */
const measure = (value, path) => ('setting' in object(value, path) ? settingMeasure : particleMeasure)(value, path);

const reading = { unit: optional(text), decimals: optional(integer(0, 6), 2) };
const goal = record({ text, check: string, show: optional(string), ...reading });
const readout = record({ text, show: string, ...reading });

const step = record({
  title: text,
  text: paragraphs,
  effect: optional(object),
  set: settings,
  controls: list((value, path) => control(typeof value === 'string' ? { path: value } : value, path), 0, 12),
  instruments: list(instrument, 0, 4),
  marks: list(mark, 0, 16),
  live: optional(boolean, false),
  repeat: optional(number(0.5, MAX_SECONDS)),
  measures: dictionary(measure, 16),
  readouts: list(readout, 0, 6),
  question: optional(record({ text, answer: text })),
  challenge: optional(record({ goals: list(goal, 1, 8), hints: list(text, 0, 8), success: optional(text) })),
});

const lesson = record({
  lessonVersion: integer(1, LESSON_VERSION),
  title: text,
  summary: optional(text),
  effect: optional(object),
  steps: list(step, 1, 30),
});

/** @typedef {ReturnType<typeof control>} Control */
/** @typedef {ReturnType<typeof goal>} Goal */
/** @typedef {ReturnType<typeof readout>} Readout */
/** @typedef {ReturnType<typeof step>} WrittenStep */

/**
 * Checks the form of a lesson and fills in its defaults. What needs the engine is checked by `readLesson`.
 * @param {unknown} json
 */
export function parseLesson(json) {
  const { lessonVersion } = object(json, []);
  if (lessonVersion > LESSON_VERSION && Number.isInteger(lessonVersion)) {
    const problem = `${lessonVersion} needs a newer Sparkyard; this one reads version ${LESSON_VERSION}`;
    throw new LessonError(['lessonVersion'], problem);
  }
  return lesson(json, []);
}
