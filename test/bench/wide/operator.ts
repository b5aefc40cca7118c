import { equal } from 'node:assert/strict';
import { defineSink, defineStrategy } from '@sync/core';
import type { Bench } from '../harness/bench.ts';
import { feed, material, spread } from './support/data.ts';
import { growth } from './support/growth.ts';
import { type Trial, withRig } from './support/rig.ts';

export function operator(trial: Trial) {
  const { size } = trial;
  let revision = 0;
  const erp = feed(size, (n) => material(n, revision));
  let refuses = false;
  const sink = defineSink({
    id: 'shop',
    knownBy: 'number',
    write: (changes) => ({ rejected: refuses ? changes.map(({ key }) => ({ key, reason: 'No.' })) : [] }),
  });
  const items = defineStrategy({ name: 'items', source: erp.source, sink });

  return withRig(trial, [items], async ({ sync, measure, calls }) => {
    await measure('`baseline`', size, 'record', async () =>
      equal((await sync.baseline(items)).created, size),
    );
    revision++;
    await measure('`plan`, with every record changed', size, 'record', async () =>
      equal((await sync.plan(items)).toSend, size),
    );
    refuses = true;
    await measure('A run whose every change is refused', size, 'record', async () =>
      equal((await sync.run(items, { mode: 'full' })).rejected, size),
    );
    await calls('An idle run beside those refusals', 5, () => sync.run(items));
    refuses = false;
    await measure('`retry`', size, 'record', async () => equal((await sync.retry(items)).delivered, size));
    await calls('`trace`', 20, async (index) =>
      equal((await sync.trace(items, material(spread(index, size)).id)).delivery?.state, 'delivered'),
    );
    erp.size = size / 2;
    await measure('A run whose deletes are held', size, 'record', async () =>
      equal(await sync.run(items, { mode: 'full' }).catch(({ code }) => code), 'MASS_DELETE'),
    );
    await measure('The run that has consent', size, 'record', async () =>
      equal((await sync.run(items, { allowMassDelete: size / 2 })).deleted, size / 2),
    );
  });
}

export default (bench: Bench) => growth(bench, operator, bench.size(30_000, 300));
