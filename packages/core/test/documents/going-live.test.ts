import { defineStrategy, fromRecords, groupsOf, recordsOf } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { failsWith, recorder, rows, table, world } from '../engine/helpers.ts';
import { billOf, orders, shop } from './shop.ts';

const held = (count) =>
  failsWith('MASS_WRITE', { message: expect.stringContaining(`allowMassWrite: ${count}`) });

describe('MASS_WRITE', () => {
  test('holds a first delivery of more than ten, until a run allows as many', async () => {
    const it = shop([]);
    await it.run();
    it.source.put(...orders(25));
    expect(await it.sync.plan('bills')).toMatchObject({ toSend: 25 });
    for (const options of [{}, {}, { allowMassWrite: 24 }])
      await expect(it.run(options)).rejects.toMatchObject(held(25));
    expect([it.erp.writes(), it.alerts('mass-write').length, await it.state()]).toEqual([[], 1, 'pending']);
    expect(await it.sync.plan('bills')).toMatchObject({ created: 0, toSend: 25 });
    expect(await it.run({ allowMassWrite: 25 })).toMatchObject({ delivered: 25 });
    expect(await it.sync.plan('bills')).toMatchObject({ toSend: 0 });
  });

  test('holds no new source records, not in a full run or after a deploy either', async () => {
    const it = shop(orders(10));
    await it.run();
    it.source.put(...orders(20, 11));
    await it.run({ mode: 'full' });
    it.source.put(...orders(20, 31));
    it.deploy({}, { version: '2' });
    await it.run();
    expect(it.erp.bills).toHaveLength(50);
  });

  test('holds a re-mapping that takes in old records, even where the text of map is the same', async () => {
    let from = 20;
    const it = shop(orders(25), {}, { map: (order) => (order.qty > from ? billOf(order) : null) });
    await it.run();
    from = 0;
    await expect(it.run({ mode: 'full' })).rejects.toMatchObject(held(20));
    await expect(it.run()).rejects.toMatchObject(held(20));
  });

  test('holds the history that a wider upstream brings', async () => {
    const it = shop();
    const deploy = (count) => {
      const source = { ...fromRecords(() => orders(count), { key: ({ id }) => id }), scope: count };
      const upstream = defineStrategy({ name: 'orders', source });
      it.deploy({}, { source: recordsOf(upstream) }, [upstream]);
      return it.sync.run('orders').then(() => it.run());
    };
    await deploy(2);
    await expect(deploy(22)).rejects.toMatchObject(held(20));
  });

  test('holds a resend that would create more than ten', async () => {
    const { erp, run } = shop(orders(12));
    erp.refuse = () => 'No.';
    await run({ allowMassWrite: true });
    await expect(run({ resend: true })).rejects.toMatchObject(held(12));
  });

  test('holds the first delivery to a change sink that asks for it, and no later one', async () => {
    const [erp, stock] = [table(rows(11)), recorder({ holdsFirstDelivery: true })];
    const sync = world().boot([defineStrategy({ name: 'stock', source: erp.source, sink: stock.sink })]);
    for (const _run of [1, 2]) await expect(sync.run('stock')).rejects.toMatchObject(held(11));
    expect(stock.sent).toEqual([]);
    await sync.run('stock', { allowMassWrite: 11 });
    erp.put(...rows(40));
    expect(await sync.run('stock')).toMatchObject({ delivered: 29 });
  });
});

describe('a baseline', () => {
  const start = async () => {
    const rules = { known: false, takesAll: false };
    const map = (order) => {
      if (order.shop && !rules.known) throw new Error('No such shop.');
      return order.unshipped && !rules.takesAll ? null : billOf(order);
    };
    const initial = [
      ...orders(20),
      { id: 'aside', qty: 1, shop: 9 },
      { id: 'a', qty: 1, unshipped: true },
      { id: 'b', qty: 1, unshipped: true },
    ];
    const it = shop(initial, {}, { map });
    await it.sync.baseline('bills');
    return Object.assign(it, { rules });
  };

  test('covers what it read, whatever changes afterwards', async () => {
    const it = await start();
    it.rules.known = true;
    it.rules.takesAll = true;
    it.source.put({ id: '1', qty: 9 }, { id: 'aside', qty: 2, shop: 9 });
    await it.run({ mode: 'full', resend: true });
    await it.retry();
    expect([await it.state('B1'), await it.state('Baside'), await it.state('Ba')]).toEqual(
      Array(3).fill('baselined'),
    );
    it.deploy({ id: 'another book' }, { map: (order) => ({ ...billOf(order), no: `N${order.id}` }) });
    await it.run({ allowMassDelete: true, allowMassWrite: true });
    expect(it.erp.calls).toEqual([]);
  });

  test('does not cover an order that ships afterwards, or a new one', async () => {
    const it = await start();
    it.source.put({ id: 'a', qty: 1 }, { id: 'new', qty: 1 });
    expect(await it.sync.plan('bills')).toMatchObject({ toSend: 2 });
    await it.run();
    expect(it.erp.list()).toEqual(['Ba audited', 'Bnew audited']);
  });

  test('gives way to a retry that names a key, or a source record that is set aside', async () => {
    const it = await start();
    it.rules.known = true;
    await it.retry(['B2', 'aside']);
    expect(it.erp.list()).toEqual(['B2 audited', 'Baside audited']);
  });

  test('still lets a change reach a master that the older system made', async () => {
    const { erp, source, sync, run, state } = shop(orders(3), { kind: 'master' });
    erp.enter('B1', billOf({ qty: 1 }), 'audited');
    erp.enter('B2', billOf({ qty: 7 }), 'audited');
    await sync.baseline('bills');
    source.put(...orders(3, 1, { qty: 9 }));
    await run();
    expect([erp.writes(), await state('B2'), await state('B3')]).toEqual([
      ['update B1'],
      'needs-person',
      'baselined',
    ]);
  });

  test('that was taken with another sink covers what this one had still to send', async () => {
    const it = shop(orders(11));
    await expect(it.run()).rejects.toMatchObject(held(11));
    it.deploy({ id: 'another book' });
    await it.sync.baseline('bills');
    it.deploy();
    await it.run({ allowMassWrite: true });
    expect(it.erp.bills).toEqual([]);
  });

  test.each([
    ['groups', {}, (upstream) => groupsOf(upstream, ({ id }) => id)],
    ['records with a key of its making', { key: ({ id }) => `SO${id}` }, recordsOf],
  ])(
    'of %s is refused while the upstream has set aside what it could not cover',
    async (_, options, sourceOf) => {
      const it = shop(orders(3));
      let mended = false;
      const map = (order) => (order.id === '1' && !mended ? order.unknown.fails : order);
      const upstream = defineStrategy({ name: 'orders', source: it.source.source, map, ...options });
      it.deploy({}, { source: sourceOf(upstream), map: (each) => billOf(each.records?.[0] ?? each) }, [
        upstream,
      ]);
      await it.sync.run('orders');
      await expect(it.sync.baseline('bills')).rejects.toMatchObject(failsWith('NEEDS_PERSON'));
      mended = true;
      await it.sync.run('orders');
      expect(await it.sync.baseline('bills')).toMatchObject({ created: 3 });
      await it.sync.runAll();
      expect(it.erp.bills).toEqual([]);
    },
  );

  test('ends a hold, and covers what the upstream has set aside', async () => {
    const it = shop(orders(20));
    let mended = false;
    const map = (order) => (order.id === '1' && !mended ? order.unknown.fails : order);
    const upstream = defineStrategy({ name: 'orders', source: it.source.source, map });
    it.deploy({}, { source: recordsOf(upstream) }, [upstream]);
    await it.sync.run('orders');
    await expect(it.run()).rejects.toMatchObject(held(19));
    await it.sync.baseline('bills');
    mended = true;
    it.source.put(...orders(12, 21));
    await it.sync.runAll();
    expect([it.erp.bills.length, await it.state()]).toEqual([12, 'baselined']);
  });
});

test('a dismissed record gets a document only from a retry that names it', async () => {
  let known = false;
  const map = (order) => (order.id === '2' && !known ? order.unknown.fails : billOf(order));
  const it = shop(orders(3), {}, { map });
  it.erp.refuse = (_call, key) => key === 'B1' && 'No.';
  await it.run();
  expect(await it.sync.dismiss('bills', ['B1', '2'])).toBe(2);
  it.erp.refuse = () => undefined;
  known = true;
  expect(await it.run({ mode: 'full', resend: true })).toMatchObject({ rejected: 0 });
  it.source.put({ id: '1', qty: 8 }, { id: '2', qty: 8 });
  expect(await it.run()).toMatchObject({ rejected: 2 });
  await it.retry();
  expect(it.erp.list()).toEqual(['B3 audited']);
  await it.retry(['B1', 'B2']);
  expect(it.erp.bills).toHaveLength(3);
});

test.for([
  [
    'another document sink',
    (it) => it.deploy({ id: 'typo', find: () => Promise.reject(new Error('No such book.')) }),
  ],
  ['a plain sink', (it) => it.deploy({}, { sink: recorder().sink })],
])('the ledger outlasts a deploy with %s', async ([, deploy]) => {
  const it = shop(orders(2), { onDelete: 'remove' });
  const renumbered = { map: (order) => ({ ...billOf(order), no: `N${order.id}` }) };
  await it.run();
  it.erp.remove('id1');
  it.deploy({}, renumbered);
  await it.run({ allowMassDelete: true });
  deploy(it);
  await it.run({ allowMassDelete: true }).catch(() => {});
  it.source.put(...orders(1, 3));
  it.deploy({}, renumbered);
  await it.run({ allowMassDelete: true });
  expect(it.erp.list()).toEqual(['B2 audited', 'N3 audited']);
});
