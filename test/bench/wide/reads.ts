import { equal, ok, rejects } from 'node:assert/strict';
import type { Bench } from '../harness/bench.ts';
import { feed, material, materialsOf, spread } from './support/data.ts';
import { growth } from './support/growth.ts';
import { pagesOf } from './support/pages.ts';
import { lengthOf, type Trial, withRig } from './support/rig.ts';

export function reads(trial: Trial) {
  const { size } = trial;
  const erp = feed(size, material);
  const materials = materialsOf(erp.source);
  const some = (index: number) => material(spread(index, size));

  return withRig(trial, [materials], async ({ sync, measure, calls }) => {
    const { version: since } = await sync.run(materials);
    erp.edits.push(...Array.from({ length: 10 }, (_, index) => material(spread(index, size), 1)));
    await sync.run(materials);
    const dataset = sync.dataset(materials);

    await calls('`get`', 300, async (index) => ok(await dataset.get(some(index).id)));
    await measure('`get`, 1,000 at once', 1000, 'call', () =>
      Promise.all(Array.from({ length: 1000 }, async (_, index) => ok(await dataset.get(some(index).id)))),
    );
    await calls('`getBy`', 300, async (index) => ok(await dataset.getBy('number', some(index).number)));
    await calls('`getBy` a value that every record has', 3, () =>
      rejects(dataset.getBy('group', 'fasteners'), { code: 'AMBIGUOUS_MATCH' }),
    );
    await measure('`findBy` a value that every record has', size, 'record', async () =>
      equal((await dataset.findBy('group', 'fasteners')).length, size),
    );
    await calls('`count`', 300, async () => equal(await dataset.count(), size));
    await measure('`scan`', size, 'record', async () => equal(await lengthOf(dataset.scan()), size));
    await measure('`changes`, all', size, 'record', async () =>
      equal(await lengthOf(dataset.changes()), size),
    );
    await calls('`changes`, the last 10', 100, async () =>
      equal(await lengthOf(dataset.changes({ since })), 10),
    );
    await calls('`history`', 300, async (index) => ok((await dataset.history(some(index).id)).length));
    await calls('`status`', 100, async () => equal((await sync.status()).strategies[0]?.count, size));

    const page = pagesOf(sync);
    const { id, number, name } = some(1);
    const record = { strategy: 'materials', view: 'record' };
    await calls('Dashboard: overview', 20, () => page({}, 'materials'));
    await calls('Dashboard: a record by key', 20, () => page({ ...record, key: id }, name));
    await calls('Dashboard: a record by code', 20, () => page({ ...record, q: number }, name));
    await calls('Dashboard: a value that every record has', 3, () =>
      page({ ...record, q: 'fasteners' }, 'SP'),
    );
    await calls(
      'Dashboard: a search that finds nothing, and reads all that it may',
      3,
      () => page({ q: 'no such text' }, 'reads at most 50,000'),
      [Math.min(size, 50_000), 'record'],
    );

    erp.size -= 5;
    await measure('A full run with 5 deletes', size, 'record', async () =>
      equal((await sync.run(materials, { mode: 'full' })).deleted, 5),
    );
  });
}

export default (bench: Bench) => growth(bench, reads, bench.size(100_000, 400));
