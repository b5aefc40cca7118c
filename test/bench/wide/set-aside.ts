import { equal } from 'node:assert/strict';
import { defineStrategy } from '@sync/core';
import type { Bench } from '../harness/bench.ts';
import { feed, material } from './support/data.ts';
import { growth } from './support/growth.ts';
import { pagesOf } from './support/pages.ts';
import { type Trial, withRig } from './support/rig.ts';

export function setAside(trial: Trial) {
  const { size } = trial;
  const { source } = feed(size + 1, material);
  let mended = false;
  const refusing = defineStrategy({
    name: 'refusing',
    source,
    map(record) {
      if (mended || record.id === material(0).id) return record;
      throw new Error('It has no barcode.');
    },
  });
  const colliding = defineStrategy({ name: 'colliding', source, key: ({ group }) => group });

  return withRig(trial, [refusing, colliding], async ({ sync, measure, calls }) => {
    const run = (work: string, name: string, rejected: number) =>
      measure(work, size, 'record', async () => equal((await sync.run(name)).rejected, rejected));

    await run('A run that sets every record aside', 'refusing', size);
    await run('The idle run after it, which tries each again', 'refusing', size);
    await measure('`rejectedRecords`', size, 'record', async () =>
      equal((await sync.rejectedRecords(refusing)).length, size),
    );
    const page = pagesOf(sync);
    await calls('Dashboard: records set aside', 5, () =>
      page({ strategy: 'refusing', view: 'set-aside' }, 'barcode'),
    );
    mended = true;
    await run('The run that takes them all back', 'refusing', 0);
    await calls('An idle run after that', 10, () => sync.run(refusing));

    await run('A run with every record under one key', 'colliding', size);
    await run('The idle run after it', 'colliding', size);
  });
}

export default (bench: Bench) => growth(bench, setAside, bench.size(20_000, 100));
