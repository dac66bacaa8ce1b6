/** Turns results, as `results[scenario][contestant]`, into the tables of docs/performance.md. */

import { figure, markdownTable } from '../www/bench/markdown.js';

export const LABELS = {
  step: 'Step',
  simulation: 'Step and packet',
  webgpu: 'WebGPU',
  webgl2: 'WebGL2',
  babylon: 'Babylon.js',
  quarks: 'three.quarks',
  loop: 'JavaScript loop',
};
export const BACKENDS = ['webgpu', 'webgl2'];

/** Each gives a figure for one of our contestants, or NaN if what it needs was not run. */
function targets(results) {
  const ms = (scenario, contestant) => results[scenario]?.[contestant]?.frameMs;
  const count = (scenario, contestant) => results[scenario]?.[contestant]?.particles;
  const ns = (scenario, contestant) => ms(scenario, contestant) / count(scenario, contestant);
  const speedUp =
    (scenario, ...peers) =>
    (ours) =>
      Math.min(...peers.map((peer) => ms(scenario, peer))) / ms(scenario, ours);
  return [
    ['Fountain, times as fast as Babylon.js', speedUp('fountain', 'babylon'), { least: 10 }],
    ['Fountain, times as fast as three.quarks', speedUp('fountain', 'quarks'), { least: 40 }],
    ['Stepped fountain, times as fast as Babylon.js', (ours) => ms('fountain', 'babylon') / ms('stepped', ours), {}],
    ['Noise, drag and a plane, times as fast as three.quarks', speedUp('forces', 'quarks'), { least: 10 }],
    ['Trails, times as fast as three.quarks', speedUp('trails', 'quarks'), { least: 10 }],
    ['Fireworks, times as fast as the faster peer', speedUp('fireworks', 'babylon', 'quarks'), { least: 10 }],
    ['Many systems, times as fast as the faster peer', speedUp('crowd', 'babylon', 'quarks'), { least: 3 }],
    ['Sorted time over unsorted time', (ours) => ms('sorted', ours) / ms('fountain', ours), { most: 2.5 }],
    [
      'Time per particle, large fountain over fountain',
      (ours) => ns('million', ours) / ns('fountain', ours),
      { most: 1.5 },
    ],
    [
      'Bytes of wasm memory per particle, large fountain',
      (ours) => results.million?.[ours]?.wasmBytes / count('million', ours),
      { most: 160 },
    ],
    ['Halo script, times as fast as a JavaScript loop', speedUp('halo', 'loop'), { least: 1 }],
  ];
}

/** A table without the rows and columns that have no figure, or nothing if none is left. */
function table(headings, rows, fixedColumns) {
  const filled = rows.filter((row) => row.slice(fixedColumns).some(Boolean));
  const isUsed = headings.map((_, column) => filled.some((row) => row[column]));
  const cells = [headings, ...filled].map((row) =>
    row.map((cell) => cell || '–').filter((_, column) => isUsed[column]),
  );
  return filled.length > 0 && markdownTable(cells);
}

function timesTable(scenarios, results, contestants, field) {
  const rows = scenarios.map(({ name, title }) => [
    title,
    figure(Object.values(results[name])[0].particles),
    ...contestants.map((contestant) => results[name][contestant] && figure(results[name][contestant][field])),
  ]);
  return table(['Effect', 'Particles', ...contestants.map((contestant) => LABELS[contestant])], rows, 2);
}

function targetsTable(results) {
  const ours = ['step', 'simulation', ...BACKENDS];
  const rows = targets(results).map(([title, measure, { least = 0, most = Infinity }]) => [
    title,
    least > 0 ? `at least ${least}` : most < Infinity && `at most ${most}`,
    ...ours
      .map(measure)
      .map((value) => Number.isFinite(value) && `${figure(value)}${value < least || value > most ? ' (missed)' : ''}`),
  ]);
  return table(['Measure', 'Target', ...ours.map((contestant) => LABELS[contestant])], rows, 2);
}

function downloadsTable(downloads) {
  const rows = Object.entries(downloads).map(([name, bytes]) => [
    BACKENDS.includes(name) ? `Sparkyard, ${LABELS[name]}` : LABELS[name],
    figure(bytes / 1000),
  ]);
  return table(['Player', 'KB'], rows, 1);
}

export function report({ machine, scenarios, results, downloads }) {
  const sections = [
    ['Main-thread time per frame, in ms', timesTable(scenarios, results, Object.keys(LABELS), 'frameMs')],
    ['Targets', targetsTable(results)],
    ['Wait for the software rasteriser, in ms (not counted above)', timesTable(scenarios, results, BACKENDS, 'waitMs')],
    ['Download to play a fountain, gzip', downloadsTable(downloads)],
  ];
  const shown = sections.filter(([, body]) => body).map(([heading, body]) => `### ${heading}\n\n${body}`);
  return [machine, ...shown].join('\n\n');
}
