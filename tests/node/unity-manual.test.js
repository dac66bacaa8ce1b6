import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, SITE } from '../support/site.js';

const schema = JSON.parse(readFileSync(join(SITE, 'schema.json'), 'utf8'));
const manual = readFileSync(join(ROOT, 'docs/unity.md'), 'utf8');

function child(property, key) {
  const { $ref } = property?.items ?? property ?? {};
  return ($ref ? schema.$defs[$ref.split('/').at(-1)] : property)?.properties?.[key];
}

test('every key that the Unity page names is in the schema', () => {
  const paths = Array.from(manual.matchAll(/`(\/[\w.]+|\w+\.[\w.]+)`/g), ([, path]) => path);
  assert.ok(paths.length > 150);
  const keysOf = (path) => (path.startsWith('/') ? path.slice(1) : `systems.${path}`).split('.');
  assert.deepEqual(
    paths.filter((path) => !keysOf(path).reduce(child, schema)),
    [],
  );
});
