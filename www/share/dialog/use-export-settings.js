// What the Export tab's controls hold, and the clip they describe.

import { useMemo, useState } from 'preact/hooks';
import { measureDuration } from '../export/frames.js';
import { createCanvas } from '../export/png.js';
import { MAX_LINK_TIME } from '../link.js';
import { useTask } from './use-task.js';

/** @typedef {import('../export/index.js').Format} Format */
/** @typedef {Exclude<Format, 'html' | 'json'>} PictureFormat */
/** @typedef {ReturnType<typeof useExportSettings>} ExportSettings */

/**
 * @typedef {object} Choices
 * @property {number} width
 * @property {number} height
 * @property {boolean} transparent
 * @property {number} fps
 * @property {number} duration
 * @property {number} start
 * @property {boolean} seamless
 * @property {boolean} [ground] Until it is chosen, the ground goes with the background.
 */

/** GIF counts time in hundredths of a second, so only some rates play evenly. */
export const PICTURE_FORMATS = {
  png: { maxSide: 4096, maxDuration: 0, rates: [] },
  gif: { maxSide: 1280, maxDuration: 20, rates: [10, 20, 25, 50] },
  video: { maxSide: 3840, maxDuration: 120, rates: [24, 30, 60] },
  sheet: { maxSide: 1024, maxDuration: 20, rates: [12, 15, 24, 30, 60] },
};

const DEFAULTS = {
  png: { width: 1920, height: 1080, transparent: true, fps: 1, duration: 1 },
  gif: { width: 480, height: 270, transparent: false, fps: 25, duration: 3 },
  video: { width: 1280, height: 720, transparent: false, fps: 60, duration: 6 },
  sheet: { width: 256, height: 256, transparent: true, fps: 24, duration: 2 },
};

const DEFAULT_BACKGROUND = '#0b0c10';
/** An export replays from 0, so a moment that nobody chose is not taken from later than this. */
const LATEST_DEFAULT_START = 10;

/** @param {import('../dialog.jsx').Scene} scene */
export function useExportSettings(scene) {
  const [format, setFormat] = useState(/** @type {Format} */ ('png'));
  const [chosen, setChosen] = useState(/** @type {Partial<Record<Format, Partial<Choices>>>} */ ({}));
  const [color, setColor] = useState(() => toHex(scene.source.effect.background));
  const ending = useTask(
    async (signal) =>
      loops(scene.source.effect) ? null : measureDuration(sourceOf(scene), LATEST_DEFAULT_START, signal),
    [scene],
  );

  const solidColor = fromHex(color);
  const picture = format === 'html' || format === 'json' ? null : format;
  const choices = { ...defaultsFor(picture ?? 'png', scene, ending.value), ...chosen[format] };
  const ground = !picture || (choices.ground ?? !choices.transparent);
  const source = useMemo(() => sourceOf(scene, ground), [scene, ground]);
  const ownGround = scene.source.effect.stage?.ground;
  return {
    format,
    setFormat,
    picture,
    choices,
    /** @param {Partial<Choices>} change */
    choose: (change) => setChosen((all) => ({ ...all, [format]: { ...all[format], ...change } })),
    color,
    setColor,
    ground,
    hasGround: Boolean(ownGround) && ownGround.enabled !== false,
    source,
    settled: !ending.pending,
    solidColor,
    clip: clipOf(format, choices, solidColor),
  };
}

/**
 * Pictures take the editor's seed, so that they show the particles that were on screen.
 * @param {import('../dialog.jsx').Scene} scene
 * @returns {import('../export/frames.js').Source}
 */
function sourceOf({ source, seed }, withGround = true) {
  const { ground: _leftOut, ...bareStage } = source.effect.stage ?? {};
  return { ...source, effect: { ...source.effect, seed, ...(!withGround && { stage: bareStage }) } };
}

/**
 * @param {PictureFormat} format
 * @param {import('../dialog.jsx').Scene} scene
 * @param {number | null} [end] When the effect finishes, if it does.
 * @returns {Choices}
 */
function defaultsFor(format, { time, paused }, end) {
  const now = Math.min(time, paused ? MAX_LINK_TIME : LATEST_DEFAULT_START);
  if (!end) return { ...DEFAULTS[format], start: now, seamless: format === 'gif' || format === 'sheet' };
  const tenths = (/** @type {number} */ seconds) => Math.ceil(seconds * 10) / 10;
  if (format === 'png') return { ...DEFAULTS.png, start: now < end ? now : tenths(end / 5), seamless: false };
  return { ...DEFAULTS[format], start: 0, duration: tenths(end), seamless: false };
}

/**
 * @param {Format} format
 * @param {Choices} choices
 * @param {[number, number, number]} color
 * @returns {import('../export/index.js').Clip}
 */
function clipOf(format, { width, height, transparent, fps, duration, start, seamless }, color) {
  // Video keeps one colour for each square of four pixels.
  const side = (/** @type {number} */ pixels) => (format === 'video' ? pixels + (pixels % 2) : pixels);
  return {
    width: side(width),
    height: side(height),
    start,
    fps,
    frameCount: Math.max(1, Math.round(duration * fps)),
    background: transparent ? null : color,
    seamless,
  };
}

/**
 * Whether some system goes on emitting by itself; a sub-emitter's target never does.
 * @param {Record<string, any>} effect
 */
function loops(effect) {
  /** @type {Record<string, any>[]} */
  const systems = effect.systems;
  const targets = systems.flatMap((system) => system.subEmitters ?? []).map((subEmitter) => subEmitter.system);
  return systems.some((system) => system.looping !== false && !targets.includes(system.name));
}

/** @param {string} [background] Any CSS colour. What shows through it is the default background. */
function toHex(background = DEFAULT_BACKGROUND) {
  const context = createCanvas(1, 1);
  for (const color of [DEFAULT_BACKGROUND, background]) {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
  }
  const rgb = [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  return `#${rgb.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * @param {string} hex As `#rrggbb`.
 * @returns {[number, number, number]}
 */
function fromHex(hex) {
  const rgb = Number.parseInt(hex.slice(1), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}
