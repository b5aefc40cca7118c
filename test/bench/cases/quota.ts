import { equal } from 'node:assert/strict';
import { createSync, defineStrategy, memoryStore } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc, virtualClock } from '@sync/testing';
import type { Bench } from '../harness/bench.ts';
import { type Row, shown } from '../harness/table.ts';

const PER_MINUTE = 500;

/** A first load on a virtual clock, from the fake that keeps the vendor's quota. */
export async function loadWithinQuota({ materials, pageSize }: { materials: number; pageSize: number }) {
  const clock = virtualClock();
  const fake = fakeYxc({ materials, clock, latencyMs: 400 });
  const sentAt: number[] = [];
  fake.beforeRequest(({ at }) => sentAt.push(at));
  const strategy = defineStrategy({
    name: 'materials',
    source: createKingdeeYxc(fake.options).materials({ pageSize }),
  });
  const sync = createSync({ store: memoryStore(), strategies: [strategy], clock });
  const { created } = await clock.run(sync.run(strategy).finally(() => sync.close()));
  equal(created, materials);
  return { sentAt, throttled: fake.stats.throttled };
}

export default async function quota(bench: Bench): Promise<Row[]> {
  const [materials, pageSize] = [bench.size(200_000, 5000), bench.size(100, 10)];
  const { sentAt, throttled } = await bench.run(loadWithinQuota, { materials, pageSize });
  equal(throttled, 0);
  // The first minute's requests may all leave at once, so what counts is how soon each place is used again.
  const turns = sentAt.slice(PER_MINUTE).map((at, index) => at - (sentAt[index] ?? 0));
  const meanTurnMs = turns.reduce((sum, ms) => sum + ms) / turns.length;
  const least = materials / pageSize;
  return [
    {
      work: `${shown(materials)} materials at 500 requests a minute (virtual clock)`,
      figures: [(100 * 60_000) / meanTurnMs],
      unit: '% of the quota',
      must: { atLeast: 95 },
      aim: { atLeast: 99 },
      detail: 'no throttled reply',
    },
    {
      work: 'Requests for that full scan',
      figures: [sentAt.length / least],
      unit: '× the least',
      must: { atMost: 1.25 + 15 / least },
      detail: `${shown(sentAt.length)} with signing in; least ${shown(least)}`,
    },
  ];
}
