import { defineStrategy, recordsOf } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { HOUR } from '../engine/helpers.ts';
import { timeout } from './books.ts';
import { billOf, orders, shop } from './shop.ts';

const unlessCancelled = (order) => (order.cancelled ? null : billOf(order));
const renumbered = { map: (order) => (order.cancelled ? null : { ...billOf(order), no: `N${order.id}` }) };
const full = { mode: 'full', allowMassDelete: true };

describe('a change', () => {
  test('updates a bill that is only saved, and raising "until" affects only new ones', async () => {
    const it = shop(orders(1), { until: 'saved' });
    await it.run();
    it.deploy({ until: 'audited' });
    it.source.put({ id: '1', qty: 5 }, { id: '2', qty: 1 });
    await it.run();
    expect([it.erp.list(), it.erp.bill('B1').content.lines[0].qty]).toEqual([['B1 saved', 'B2 audited'], 5]);
  });

  test('to an audited bill needs a person, until the bill says the same', async () => {
    const { erp, source, run, delivery, state } = shop();
    await run();
    source.put({ id: '1', qty: 5 });
    expect(await run()).toMatchObject({ rejected: 1 });
    expect(await delivery()).toMatchObject({
      state: 'needs-person',
      reason: expect.stringContaining('qty is 1, not 5'),
    });
    erp.bill('B1').content.lines[0].qty = 5;
    await run();
    expect([await state(), erp.writes().length]).toEqual(['delivered', 3]);
  });

  test('that only new code makes leaves finished bills alone, with one alert and no call', async () => {
    const it = shop(orders(20));
    await it.run({ allowMassWrite: 20 });
    it.source.put(...orders(20, 1, { stamp: 2 }));
    await it.run();
    it.erp.calls.length = 0;
    it.deploy({}, { map: (order) => ({ ...billOf(order), stock: 'W2' }) });
    expect(await it.run()).toMatchObject({ updated: 20, rejected: 0 });
    await it.run();
    expect([it.erp.calls, it.alerts('left-alone').length, await it.state()]).toEqual([[], 1, 'delivered']);
    it.source.put({ id: '1', qty: 9 });
    await it.run();
    expect(await it.state()).toBe('needs-person');
  });

  test('that was made while the record was set aside is not put down to new code', async () => {
    const known = new Set([1]);
    const map = (order) => (known.has(order.qty) ? billOf(order) : order.unknown.fails);
    const { source, run, state } = shop(orders(1), {}, { map });
    await run();
    source.put({ id: '1', qty: 2 });
    await run();
    known.add(2);
    await run();
    expect(await state()).toBe('needs-person');
  });

  test('waits for an update that is in doubt, so that it cannot land after a newer one', async () => {
    const { erp, source, run, clock } = shop(orders(1), { until: 'saved' });
    await run();
    erp.once('update', (work) => {
      clock.sleep(HOUR / 4).then(work);
      throw timeout();
    });
    for (const qty of [2, 3]) {
      source.put({ id: '1', qty });
      await run();
    }
    await clock.advance(HOUR / 3);
    await run();
    expect(erp.bill('B1').content.lines[0].qty).toBe(3);
  });

  test('updates an audited master, which is disabled when it leaves and enabled when it returns', async () => {
    const { erp, source, run } = shop(
      orders(2),
      { kind: 'master', onDelete: 'remove' },
      { map: unlessCancelled },
    );
    await run();
    source.put({ id: '1', qty: 5 }, { id: '2', cancelled: true });
    await run();
    expect(erp.bills).toMatchObject([{ content: { lines: [{ qty: 5 }] } }, { disabled: true }]);
    source.put({ id: '2', qty: 2 });
    await run();
    expect(erp.bills).toMatchObject([{}, { disabled: false, status: 'audited' }]);
  });
});

describe('what a person did', () => {
  test.for([
    ['deleted', (erp) => erp.remove('id1')],
    ['voided', (erp) => Object.assign(erp.bill('B1'), { status: 'voided' })],
    ['un-audited', (erp) => Object.assign(erp.bill('B1'), { status: 'saved' })],
    ['edited', (erp) => Object.assign(erp.bill('B1').content, { stock: 'W9' })],
  ])('a bill that was %s is not written to again', async ([, act]) => {
    const it = shop(orders(1), { onDelete: 'remove' }, { map: unlessCancelled });
    await it.run();
    act(it.erp);
    it.erp.calls.length = 0;
    await it.run({ resend: true });
    expect(await it.state()).toBe('needs-person');
    await it.retry();
    for (const order of [{ qty: 5 }, { cancelled: true }, { qty: 1 }]) {
      it.source.put({ id: '1', ...order });
      await it.run();
    }
    it.deploy({}, renumbered);
    await it.run(full);
    expect(it.erp.writes()).toEqual([]);
  });

  test('an edit made while a run was stalled is seen before the audit', async () => {
    const { erp, run, clock } = shop();
    erp.once('submit', async (work) => {
      const answers = work();
      erp.bill('B1').content.stock = 'W9';
      return clock.sleep(HOUR / 30).then(() => answers);
    });
    await clock.run(run());
    expect(erp.list()).toEqual(['B1 submitted']);
  });

  test('a deleted bill is made again by a retry that names it', async () => {
    const { erp, run, retry } = shop();
    await run();
    erp.remove('id1');
    await retry(['B1']);
    expect(erp.bills).toEqual([]);
    await retry(['B1']);
    expect(erp.list()).toEqual(['B1 audited']);
  });
});

describe('a record that leaves', () => {
  test('needs a person, until its bill is gone or it is dismissed', async () => {
    const { erp, source, run, sync } = shop(orders(3), {}, { map: unlessCancelled });
    await run();
    source.put(...orders(2, 1, { cancelled: true }));
    expect(await run()).toMatchObject({ rejected: 2 });
    erp.remove('id1');
    await sync.dismiss('bills', ['B2']);
    expect(await run({ resend: true })).toMatchObject({ rejected: 0 });
  });

  test('has its bill removed with onDelete: "remove", and gets a new one if it returns', async () => {
    const { erp, source, run } = shop(orders(2), { onDelete: 'remove' }, { map: unlessCancelled });
    await run();
    source.put({ id: '1', cancelled: true });
    await run();
    expect(erp.list()).toEqual(['B2 audited']);
    source.put({ id: '1', qty: 1 });
    await run();
    expect(erp.list()).toEqual(['B1 audited', 'B2 audited']);
  });

  test('only through new code keeps its finished bill', async () => {
    const it = shop(orders(2), { onDelete: 'remove' });
    await it.run();
    it.deploy({}, { map: (order) => (order.id === '1' ? null : billOf(order)) });
    expect(await it.run()).toMatchObject({ deleted: 1, rejected: 0 });
    expect(it.erp.bills).toHaveLength(2);
  });

  test('just as its upstream is redefined has its finished bill removed only by a retry that names it', async () => {
    const it = shop(orders(2), { onDelete: 'remove' });
    const deploy = (map) => {
      const upstream = defineStrategy({ name: 'orders', source: it.source.source, map });
      it.deploy({}, { source: recordsOf(upstream) }, [upstream]);
      return it.sync.runAll();
    };
    await deploy((order) => order);
    await deploy((order) => (order.id === '1' ? null : order));
    await it.retry();
    expect([it.erp.bills.length, await it.state()]).toEqual([2, 'needs-person']);
    await it.retry(['B1']);
    expect(it.erp.list()).toEqual(['B2 audited']);
  });

  test('once the guard lets it is still taken for cancelled, and meanwhile its bill is not audited', async () => {
    const { erp, source, run, state } = shop(orders(2), {}, { map: unlessCancelled });
    erp.refuse = (call, key) => call === 'audit' && key === 'B2' && 'It is open elsewhere.';
    await run();
    erp.refuse = () => undefined;
    source.put(...orders(2, 1, { cancelled: true }));
    await expect(run({ mode: 'full' })).rejects.toMatchObject({ code: 'MASS_DELETE' });
    await run(full);
    expect([erp.list(), await state()]).toEqual([['B1 audited', 'B2 submitted'], 'needs-person']);
  });

  test('while its create is in doubt is still looked for', async () => {
    const { erp, source, run, clock, state } = shop(orders(1), {}, { map: unlessCancelled });
    erp.once('create', (work) => {
      clock.sleep(HOUR / 4).then(work);
      throw timeout();
    });
    await run();
    source.put({ id: '1', cancelled: true });
    await run();
    await clock.advance(HOUR);
    await run();
    expect([erp.list(), await state()]).toEqual([['B1 saved'], 'needs-person']);
  });
});

describe('a new number', () => {
  test('from new code makes no second bill, and a later cancellation reaches the first', async () => {
    const it = shop(orders(15), { onDelete: 'remove' });
    await it.run({ allowMassWrite: true });
    it.deploy({}, renumbered);
    it.source.put(...orders(1, 16));
    expect(await it.run(full)).toMatchObject({ rejected: 0 });
    expect(await it.delivery('N1')).toMatchObject({ reason: expect.stringContaining('B1, with the id id1') });
    it.source.put({ id: '1', cancelled: true }, { id: '2', qty: 7 });
    await it.run();
    expect(it.erp.bills.map(({ number }) => number).sort()).toEqual(
      [...orders(14, 2).map(({ id }) => `B${id}`), 'N16'].sort(),
    );
    expect(await it.state('N2')).toBe('needs-person');
  });

  test.for([
    ['hold', ['B1 audited']],
    ['remove', ['B1-2 audited']],
  ])('from the source, with onDelete: "%s"', async ([onDelete, bills]) => {
    const map = (order) => ({ ...billOf(order), no: order.no ?? 'B1' });
    const { erp, source, run } = shop(orders(1), { onDelete }, { map });
    await run();
    source.put({ id: '1', qty: 1, no: 'B1-2' });
    await run();
    expect(erp.list()).toEqual(bills);
  });

  test('from new code leaves a bill alone whose audit was never recorded', async () => {
    const it = shop(orders(1), { onDelete: 'remove' });
    const stop = new AbortController();
    it.erp.once('audit', (work) => {
      work();
      stop.abort();
      throw timeout();
    });
    await expect(it.run({ signal: stop.signal })).rejects.toMatchObject({ code: 'ABORTED' });
    it.deploy({}, renumbered);
    await it.run(full);
    expect(it.erp.list()).toEqual(['B1 audited']);
  });

  test('that another source record had overwrites nothing', async () => {
    const it = shop(orders(2), { until: 'saved' });
    await it.run();
    it.erp.calls.length = 0;
    it.deploy({}, { map: (order) => ({ ...billOf(order), no: `B${Number(order.id) + 1}` }) });
    await it.run(full);
    expect([it.erp.writes(), await it.state('B2'), await it.state('B3')]).toEqual([
      [],
      'needs-person',
      'needs-person',
    ]);
  });
});
