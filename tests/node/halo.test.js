// The halo is measured from its particles' positions alone, as someone watching it would.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importPlayer, readPreset } from '../support/site.js';

const { Simulation } = await importPlayer();
const COUNT = 10_000;

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function deviation(values) {
  const middle = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - middle) ** 2)));
}

const assertNear = (found, expected, tolerance) =>
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not within ${tolerance} of ${expected}`);

async function startHalo(t) {
  const simulation = await Simulation.create(readPreset('halo'));
  t.after(() => simulation.dispose());
  simulation.advance(1);
  return simulation;
}

/** By id. Seen from above with +X to the right, +Z points down, so `degrees` grows clockwise. */
function observe(simulation) {
  const { count, id, position, size, color } = simulation.getParticles('halo');
  const particles = [];
  for (let slot = 0; slot < count; slot++) {
    const [x, y, z] = position.subarray(slot * 3, slot * 3 + 3);
    particles[id[slot]] = {
      radius: Math.hypot(x, z),
      degrees: (Math.atan2(z, x) * 180) / Math.PI,
      height: y,
      size: size[slot * 3],
      color: [...color.subarray(slot * 4, slot * 4 + 3)],
    };
  }
  return particles;
}

/** Each particle's clockwise degrees a second, times its radius, over the next three ticks. */
function measureRates(simulation) {
  const before = observe(simulation);
  simulation.advance(0.05);
  return observe(simulation).map(({ degrees, radius }, id) => {
    const turned = ((degrees - before[id].degrees + 540) % 360) - 180;
    return (turned / 0.05) * ((radius + before[id].radius) / 2);
  });
}

function assertTiers(simulation, speed) {
  for (const [id, rate] of measureRates(simulation).entries()) {
    const expected = (60 * ((id % 12) + 1) * speed) / 12;
    assertNear(rate, expected, Math.abs(expected) * 0.01);
  }
}

test('10,000 blue particles of size 0.03 lie evenly round a ring in XZ, for good', async (t) => {
  const simulation = await startHalo(t);
  simulation.advance(11);
  const particles = observe(simulation);
  assert.deepEqual([simulation.count, particles.length], [COUNT, COUNT]);
  const sectors = new Array(8).fill(0);
  for (const { height, size, color, degrees } of particles) {
    assert.ok(height === 0 && color[2] > 0.9 && color[0] < 0.3 && color[1] < 0.6);
    assertNear(size, 0.03, 1e-6);
    sectors[Math.floor((degrees + 180) / 45) % 8]++;
  }
  for (const count of sectors) assertNear(count, COUNT / 8, 130);
});

test('radii are normal about 8.5 with a deviation of 0.7', async (t) => {
  const radii = observe(await startHalo(t)).map(({ radius }) => radius);
  assertNear(mean(radii), 8.5, 0.03);
  assertNear(deviation(radii), 0.7, 0.025);
  assertNear(mean(radii.map((radius) => Math.abs(radius - 8.5) < 0.7)), 0.683, 0.02);
  assertNear(mean(radii.map((radius) => Math.abs(radius - 8.5) < 1.4)), 0.954, 0.01);
});

test('particles circle clockwise from above, in twelve tiers of speed', async (t) => {
  assertTiers(await startHalo(t), 2);
});

test('each radius wanders 0.36 m to and fro, out of phase with the others', async (t) => {
  const simulation = await startHalo(t);
  const history = Array.from({ length: 60 }, () => {
    simulation.advance(0.05);
    return observe(simulation).map(({ radius }) => radius);
  });
  for (let id = 0; id < COUNT; id += 7) {
    const radii = history.map((moment) => moment[id]);
    assertNear(Math.max(...radii) - Math.min(...radii), 0.36, 0.02);
  }
  for (let moment = 1; moment < history.length; moment += 10) {
    assertNear(mean(history[moment].map((radius, id) => radius > history[moment - 1][id])), 0.5, 0.03);
  }
});

test('knobs move the living particles', async (t) => {
  const simulation = await startHalo(t);
  simulation.setKnob('speed', 5);
  assertTiers(simulation, 5);
  simulation.setKnob('direction', 'anticlockwise');
  assertTiers(simulation, -5);

  const before = observe(simulation);
  simulation.setKnob('minRadius', 2);
  simulation.setKnob('maxRadius', 16);
  simulation.setKnob('tint', 'red');
  simulation.advance(1 / 60);
  const after = observe(simulation);
  const radii = after.map(({ radius }) => radius);
  assert.equal(after.length, COUNT);
  assertNear(mean(radii), 9, 0.06);
  assertNear(deviation(radii), 1.4, 0.05);
  for (const [id, { degrees, color }] of after.entries()) {
    assertNear((degrees - before[id].degrees + 540) % 360, 180, 2);
    assert.deepEqual(color, [1, 0, 0]);
  }
});
