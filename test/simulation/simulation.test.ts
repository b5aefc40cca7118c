import { expect, test } from 'vitest';
import { erpNames } from './cluster.ts';
import { erpOf, simulate } from './history.ts';
import { failureOf } from './replay.ts';
import { patched } from './sabotage/patch.ts';
import { sabotages } from './sabotage/sabotages.ts';
import { chances } from './world/faults.ts';

const SEEDS = 1800;

test(`${SEEDS} histories, in which every fault fires, break no promise`, { timeout: 900_000 }, async () => {
  const happened = new Set();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const counts = await simulate(seed).catch((error) => expect.fail(failureOf(seed, error)));
    for (const event of counts.keys()) happened.add(event);
  }
  const expected = [
    ...Object.keys(chances),
    'transport: replies reordered',
    'source: a record vanishes before its detail is read',
    'histories: keeping what is missing',
    'histories: numberedList, followed by watermark',
    'process: sink write outlives its lease',
    'runs: resumed',
    'runs: ended LEASE_LOST',
  ];
  expect(expected.filter((event) => !happened.has(event))).toEqual([]);
});

test.for(erpNames)('a seed replays the same history of %s', async (erp) => {
  const seeds = Array.from({ length: 100 }, (_, seed) => seed).filter((seed) => erpOf(seed) === erp);
  for (const seed of seeds.slice(0, 4)) {
    const [first, second] = [[], []];
    await simulate(seed, (line) => first.push(line));
    await simulate(seed, (line) => second.push(line));
    expect(second).toEqual(first);
  }
});

test.for(Object.keys(sabotages))('the sabotage "%s" still applies to the source', (name) => {
  expect(() => patched(name)).not.toThrow();
});
