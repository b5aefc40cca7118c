import { expect, test } from 'vitest';
import { failureOf } from '../replay.ts';
import { simulate } from './history.ts';
import { chances } from './host.ts';

test('300 histories of posting, in which every fault fires, keep promise 13', async () => {
  const happened = new Set();
  for (let seed = 1; seed <= 300; seed++) {
    const counts = await simulate(seed).catch((error) => expect.fail(failureOf(seed, error, 'documents')));
    for (const event of counts.keys()) happened.add(event);
  }
  const expected = [
    ...Object.keys(chances),
    ...['edits', 'deletes', 'voids', 'un-audits'].map((act) => `a person: ${act} a bill`),
    'store: restored from a backup',
    'store: lost',
    'deploys: prefix',
    'process: thaws',
    'orders: ended baselined',
    'runs: ended MASS_WRITE',
  ];
  expect(expected.filter((event) => !happened.has(event))).toEqual([]);
}, 300_000);
