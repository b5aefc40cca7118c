import { expect, test } from 'vitest';
import { erpNames } from './cluster.ts';
import { simulate as simulateDeploys } from './deploys/history.ts';
import { erpOf, simulate } from './history.ts';
import { failureOf } from './replay.ts';
import { chances } from './world/faults.ts';

// `pnpm simulate` plays many more.
const SEEDS = 300;

test(`${SEEDS} histories, in which every fault fires, break no promise`, { timeout: 900_000 }, async () => {
  const awaited = new Set([
    ...Object.keys(chances),
    'transport: replies reordered',
    'source: a record vanishes before its detail is read',
    'histories: keeping what is missing',
    'histories: numberedList, followed by watermark',
    'process: sink write outlives its lease',
    'runs: resumed',
    'runs: ended LEASE_LOST',
  ]);
  // A rare event may take more.
  for (let seed = 1; seed <= SEEDS || (awaited.size && seed <= 10 * SEEDS); seed++) {
    const counts = await simulate(seed).catch((error) => expect.fail(failureOf(seed, error)));
    for (const event of counts.keys()) awaited.delete(event);
  }
  expect([...awaited]).toEqual([]);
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

test('100 histories of deploys, in memory and in SQLite, break no promise', async () => {
  const happened = new Set();
  for (let seed = 1; seed <= 100; seed++) {
    const counts = await simulateDeploys(seed).catch((error) =>
      expect.fail(failureOf(seed, error, 'deploys')),
    );
    for (const event of counts.keys()) happened.add(event);
  }
  const expected = [
    'histories: in SQLite',
    'store: restored from a backup',
    'runs: ended SUPERSEDED',
    'runs: ended MASS_DELETE',
  ];
  expect(expected.filter((event) => !happened.has(event))).toEqual([]);
}, 300_000);
