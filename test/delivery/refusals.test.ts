import { defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { MINUTE, materials, onEveryStore, shop, table } from './support.ts';

onEveryStore((place) => {
  async function refusing(count, refuse, options = {}) {
    const erp = table([{ id: 'good', code: 'good' }, ...materials(count)]);
    const destination = Object.assign(shop({ batchSize: 500 }), { refuse });
    const { boot, clock } = await place();
    const sync = boot([
      defineStrategy({ name: 'skus', source: erp.source, sink: destination.sink, ...options }),
    ]);
    await sync.run('skus');
    destination.sent.length = 0;
    return { erp, destination, sync, clock };
  }
  const allButOne = ({ key }) => key !== 'good' && 'No such unit.';

  test('an idle run tries ten of the standing refusals, and each gets its turn', async () => {
    const { destination, sync } = await refusing(95, allButOne);
    for (let runs = 1; runs <= 10; runs++) {
      expect(await sync.run('skus')).toMatchObject({ rejected: 95 });
      expect(destination.sent).toHaveLength(10 * runs);
    }
    expect(new Set(destination.sent.map(({ key }) => key)).size).toBe(95);
  });

  test('once their cause is mended, one run delivers a thousand', async () => {
    const { destination, sync } = await refusing(1000, allButOne);
    await sync.run('skus');
    destination.refuse = () => undefined;
    expect(await sync.run('skus')).toMatchObject({ delivered: 1000, rejected: 0 });
  });

  test('retry tries them all, with no request to the source', async () => {
    const { erp, destination, sync } = await refusing(95, allButOne);
    destination.refuse = ({ key }) => key !== 'm1094' && 'No such unit.';
    expect(await sync.retry('skus')).toMatchObject({ delivered: 1, rejected: 94 });
    expect([destination.sent.length, erp.reads.length]).toEqual([95, 1]);
  });

  test('a refusal is tried again within minutes, though the source is read only at night', async () => {
    const { erp, destination, sync, clock } = await refusing(1, allButOne, {
      schedule: { full: '0 3 * * *' },
    });
    expect((await sync.runDue('skus')).nextAt.getTime()).toBe(clock.now() + 5 * MINUTE);
    await clock.advance(5 * MINUTE);
    expect((await sync.runDue('skus')).report).toMatchObject({ mode: 'retry', rejected: 1 });
    destination.refuse = () => undefined;
    await clock.advance(5 * MINUTE);
    const { nextAt } = await sync.runDue('skus');
    expect([destination.enabled(), erp.reads.length]).toEqual([['01.1000', 'good'], 1]);
    expect(nextAt.toISOString()).toBe('2026-03-01T19:00:00.000Z');
  });

  test('a change that needs a later one lands in the same run', async () => {
    const destination = shop({ batchSize: 2 });
    destination.refuse = ({ record }) =>
      record.parent && !destination.items.has(record.parent) && 'No parent.';
    const chain = materials(7).map((m, i, all) => ({ ...m, parent: all[i + 1]?.code }));
    const sync = (await place()).boot([
      defineStrategy({ name: 'skus', source: table(chain).source, sink: destination.sink }),
    ]);
    await sync.run('skus');
    expect(destination.enabled()).toHaveLength(7);
  });
});
