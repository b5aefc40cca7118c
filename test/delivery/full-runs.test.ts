import { defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { DAY, materials, onEveryStore, recorder, table } from './support.ts';

onEveryStore((place) => {
  /** Orders whose lines come from a call for each. */
  async function orders() {
    const asked = [];
    const received = new Map();
    const erp = table(materials(30), {
      complete: async (listed) =>
        listed.map((row) => asked.push(row.id) && { ...row, received: received.get(row.id) ?? 0 }),
      isOpen: ({ id }) => id === 'm1000',
    });
    const destination = recorder();
    const { boot, clock } = await place();
    const deploy = (map) =>
      boot([defineStrategy({ name: 'orders', source: erp.source, sink: destination.sink, map })]);
    const values = (field) => [...new Set([...destination.held.values()].map((record) => record[field]))];
    return { asked, received, deploy, values, clock };
  }

  test("a full run applies today's code to every record, and asks only for the details of open ones", async () => {
    const { asked, deploy, values } = await orders();
    const stamping = (shop) => (order) => ({ ...order, shop });
    await deploy(stamping('old')).run('orders');
    asked.length = 0;
    await deploy(stamping('new')).run('orders', { mode: 'full' });
    expect(values('shop')).toEqual(['new']);
    await deploy((order) => ({ ...order, shop: 'newest' })).run('orders');
    expect([values('shop'), asked]).toEqual([['newest'], ['m1000', 'm1000']]);
  });

  test('every detail is read again within two weeks, a few each day', async () => {
    const { asked, received, deploy, values, clock } = await orders();
    const sync = deploy(undefined);
    await sync.run('orders');
    for (const { id } of materials(30)) received.set(id, 5);
    const daily = [];
    for (let day = 1; day < 14; day++) {
      await clock.advance(DAY);
      asked.length = 0;
      await sync.run('orders');
      daily.push(asked.length);
    }
    expect(values('received')).toEqual([5]);
    expect(daily.slice(0, 6)).toEqual([1, 1, 1, 1, 1, 1]);
    expect(Math.max(...daily)).toBeLessThan(15);
  });
});
