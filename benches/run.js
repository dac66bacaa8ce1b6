// `./build.sh bench`. Progress goes to stderr and the tables to stdout; docs/performance.md gives the method.

import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../tools/files.js';
import { figure } from '../www/bench/markdown.js';
import { SCENARIOS } from '../www/bench/scenarios.js';
import { openHarness } from './harness.js';
import { BACKENDS, LABELS, report } from './report.js';

const OURS = ['simulation', ...BACKENDS];

/** A peer runs where it has the modules. */
const CONTESTANTS = {
  fountain: [...OURS, 'babylon', 'quarks'],
  stepped: OURS,
  forces: [...OURS, 'quarks'],
  trails: [...OURS, 'quarks'],
  fireworks: [...OURS, 'babylon', 'quarks'],
  sorted: OURS,
  crowd: [...OURS, 'babylon', 'quarks'],
  million: OURS,
  halo: ['step', 'loop'],
};

/** How far living counts may differ before a comparison is refused. */
const COUNT_TOLERANCE = 0.05;

const PARTS = [...SCENARIOS.map(({ name }) => name), 'downloads'];
const USAGE = `Usage: ./build.sh bench [PART...] [--only CONTESTANT,...] [--scale FACTOR] [--seconds SECONDS]
  PART        ${PARTS.join(', ')} (default: all)
  --only      ${Object.keys(LABELS).join(', ')} (default: all that a part has)
  --scale     multiplies every particle count (default: 1)
  --seconds   how long each contestant is sampled (default: 5)`;

function readOptions() {
  const text = (fallback) => ({ type: 'string', default: fallback });
  const options = { only: text(Object.keys(LABELS).join()), scale: text('1'), seconds: text('5') };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const only = values.only.split(',');
  const unknown = positionals.find((part) => !PARTS.includes(part)) ?? only.find((name) => !(name in LABELS));
  if (unknown !== undefined) throw new Error(`Unknown name "${unknown}"`);
  if (!(values.scale > 0 && values.seconds > 0)) throw new Error('--scale and --seconds must be above 0');
  const parts = positionals.length > 0 ? positionals : PARTS;
  return { parts, only, scale: Number(values.scale), sampleMs: values.seconds * 1000 };
}

async function runScenario(harness, { name, effect, particles, fillSeconds }, { only, scale, sampleMs }) {
  const expected = Math.ceil(particles * scale);
  const results = {};
  for (const contestant of CONTESTANTS[name].filter((contestant) => only.includes(contestant))) {
    const result = await harness.measure(effect(expected), { contestant, fillSeconds, sampleMs });
    const label = `${name}, ${LABELS[contestant]}`;
    console.error(`${label}: ${figure(result.frameMs)} ms, ${result.particles} particles, ${result.frames} frames`);
    if (Math.abs(result.particles / expected - 1) > COUNT_TOLERANCE) {
      throw new Error(`${label} has ${result.particles} particles, not ${expected}: the comparison would be unfair`);
    }
    results[contestant] = result;
  }
  return results;
}

async function weigh(harness, { only }) {
  const downloads = {};
  for (const name of [...BACKENDS, 'babylon', 'quarks'].filter((name) => only.includes(name))) {
    const isOurs = BACKENDS.includes(name);
    downloads[name] = await (isOurs ? harness.weighPlayer(name, SCENARIOS[0].effect(100)) : harness.weighPeer(name));
  }
  return downloads;
}

function describeMachine(harness) {
  const version = (name) => JSON.parse(readFileSync(join(ROOT, 'node_modules', name, 'package.json'))).version;
  return (
    `Measured on ${new Date().toISOString().slice(0, 10)}: ${cpus()[0].model.trim()}, ${availableParallelism()} cores; ` +
    `Chromium ${harness.browserVersion}, rendering in software; Babylon.js ${version('@babylonjs/core')}; ` +
    `three.quarks ${version('three.quarks')}.`
  );
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}

const harness = await openHarness();
try {
  const scenarios = SCENARIOS.filter(
    ({ name }) => options.parts.includes(name) && CONTESTANTS[name].some((name) => options.only.includes(name)),
  );
  const results = {};
  for (const scenario of scenarios) results[scenario.name] = await runScenario(harness, scenario, options);
  const downloads = options.parts.includes('downloads') ? await weigh(harness, options) : {};
  console.log(report({ machine: describeMachine(harness), scenarios, results, downloads }));
} finally {
  await harness.close();
}
