/** The benchmark page: frame rates on the visitor's own GPU. `?scale=0.1` runs a tenth of the particles. */

import { figure, markdownTable } from './markdown.js';
import { SCENARIOS } from './scenarios.js';
import { fill, median, present } from './sparkyard.js';

const SIZE = { width: 1280, height: 720 };
const WARM_UP_MS = 500;
const SAMPLE_MS = 3000;

const scale = Number(new URLSearchParams(location.search).get('scale')) || 1;
const [form] = document.forms;
const [table] = document.getElementsByTagName('table');
const stage = /** @type {HTMLElement} */ (document.getElementById('stage'));
const status = /** @type {HTMLElement} */ (document.getElementById('status'));
let isRunning = false;

function describeGpu() {
  const gl = document.createElement('canvas').getContext('webgl2');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const name = (info && gl?.getParameter(info.UNMASKED_RENDERER_WEBGL)) || 'unknown';
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  const isSoftware = /swiftshader|llvmpipe|basic render/i.test(name);
  return `GPU: ${name}.${isSoftware ? ' This is a software renderer, so its frame rates say nothing about a GPU.' : ''}`;
}

/**
 * Draws on each animation frame for a while.
 * @param {() => void} frame
 * @param {number} milliseconds
 */
async function play(frame, milliseconds) {
  const times = [];
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  while (now - start < milliseconds) {
    const before = performance.now();
    frame();
    times.push(performance.now() - before);
    now = await new Promise(requestAnimationFrame);
    if (!isRunning) throw new Error('Stopped.');
  }
  return { framesPerSecond: (times.length * 1000) / (now - start), mainThreadMs: median(times) };
}

/**
 * @param {import('./scenarios.js').Scenario} scenario
 * @returns {Promise<string[]>} A row of the table.
 */
async function measure({ title, effect, particles, fillSeconds }) {
  status.textContent = `Running: ${title}`;
  const simulation = await fill(effect(Math.ceil(particles * scale)), { seconds: fillSeconds, ...SIZE });
  let view;
  try {
    view = await present(simulation, { backend: form.backend.value || undefined, parent: stage, ...SIZE });
    await play(view.frame, WARM_UP_MS);
    const { framesPerSecond, mainThreadMs } = await play(view.frame, SAMPLE_MS);
    const figures = [simulation.count, framesPerSecond, mainThreadMs].map(figure);
    return [title, view.surface.backend === 'webgpu' ? 'WebGPU' : 'WebGL2', ...figures];
  } finally {
    view?.surface.dispose();
    simulation.dispose();
  }
}

async function run() {
  isRunning = true;
  form.run.textContent = 'Stop';
  const chosen = SCENARIOS.filter(({ name }) => ['', name].includes(form.scenario.value));
  try {
    for (const scenario of chosen) {
      const cells = await measure(scenario);
      const row = table.tBodies[0].insertRow();
      for (const text of cells) row.insertCell().textContent = text;
      form.copy.disabled = false;
    }
    status.textContent = 'Done.';
  } catch (error) {
    status.textContent = /** @type {Error} */ (error).message;
  }
  stage.replaceChildren();
  isRunning = false;
  Object.assign(form.run, { textContent: 'Run', disabled: false });
}

function stop() {
  form.run.disabled ||= isRunning;
  isRunning = false;
}

async function copy() {
  const rows = Array.from(table.rows, (row) => Array.from(row.cells, (cell) => cell.textContent));
  await navigator.clipboard.writeText(`${markdownTable(rows)}\n\n${table.createCaption().textContent}\n`);
  status.textContent = 'Copied.';
}

form.scenario.append(...SCENARIOS.map(({ name, title }) => new Option(title, name)));
table.createCaption().textContent = describeGpu();
form.addEventListener('submit', (event) => {
  event.preventDefault();
  if (isRunning) stop();
  else run();
});
form.copy.addEventListener('click', () => copy().catch(() => (status.textContent = 'The browser refused to copy.')));
// A hidden page gets no frames, which would count as slow ones.
document.addEventListener('visibilitychange', stop);
