import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { playingEffect } from '../support/share.js';
import { importPlayer, ROOT, readPreset } from '../support/site.js';

const session = useBrowser();
const PRESETS = readdirSync(join(ROOT, 'www/effects'))
  .filter((file) => file.endsWith('.json') && file !== 'index.json')
  .map((file) => file.slice(0, -'.json'.length));
const VIEWPORT = { width: 160, height: 120 };
/** Between two ticks, so that the part of a tick must travel too. */
const MOMENT = 0.7625;

/** Digests of the particles and the picture, and how much there is of each. */
const fingerprint = (page) =>
  page.evaluate(async () => {
    const digest = async (arrays) => {
      const hash = await crypto.subtle.digest('SHA-256', await new Blob(arrays).arrayBuffer());
      return btoa(String.fromCharCode(...new Uint8Array(hash)));
    };
    const element = document.querySelector('sparkyard-effect');
    await element.ready;
    const { simulation } = element;
    const columns = simulation.systems.flatMap((name) => Object.values(simulation.getParticles(name)));
    const { data } = element.snapshot();
    return {
      tick: simulation.tick,
      count: simulation.count,
      colors: new Set(new Uint32Array(data.buffer)).size,
      particles: await digest(columns.filter(ArrayBuffer.isView)),
      picture: await digest([data]),
    };
  });

test('every preset’s link is short, and gives the same particles and picture in another profile', async (t) => {
  const { encodeLink } = await importPlayer();
  const element = '<sparkyard-effect paused resolution="1" style="height: 100vh"></sparkyard-effect>';
  const sender = await session.openHtml(element, { viewport: VIEWPORT, keep: true });
  const receiver = await session.newPage({ viewport: VIEWPORT, keep: true });
  assert.ok(PRESETS.length >= 17);

  for (const name of PRESETS) {
    await t.test(name, async () => {
      const effect = readPreset(name);
      const seed = await sender.evaluate(
        async ([effect, time]) => {
          const player = document.querySelector('sparkyard-effect');
          await player.load(effect, { time });
          return player.simulation.seed;
        },
        [effect, MOMENT],
      );
      const options = { seed, time: MOMENT, paused: true, view: 'player' };
      const published = await encodeLink(effect, { ...options, base: 'https://someone.github.io/sparkyard/' });
      assert.ok(published.length < 2000, `${published.length} characters`);

      await receiver.goto(await encodeLink(effect, { ...options, base: session.site.url }));
      await playingEffect(receiver, effect.name);
      const sent = await fingerprint(sender);
      assert.ok(sent.count > 0 && sent.colors > 4, `${sent.count} particles in ${sent.colors} colours`);
      assert.deepEqual(await fingerprint(receiver), sent);
    });
  }
});
