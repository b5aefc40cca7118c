import { defineDocumentSink, documentsOf, memoryStore, SyncError } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { DAY, failsWith, gate, HOUR, hooked, MINUTE } from '../engine/helpers.ts';
import { timeout } from './books.ts';
import { billOf, orders, shop } from './shop.ts';

const loseReply = (work) => {
  work();
  throw timeout();
};
const loseRequest = () => Promise.reject(timeout());

describe('creating', () => {
  test('looks, creates the first document alone, reads back and advances, in batches', async () => {
    const { erp, run, delivery } = shop(orders(3), { batchSize: 10 });
    expect(await run()).toMatchObject({ delivered: 3, rejected: 0 });
    expect(erp.calls).toEqual([
      'find B1,B2,B3',
      'create B1',
      'find B1',
      'create B2,B3',
      'find B2,B3',
      'submit B1,B2,B3',
      'audit B1,B2,B3',
    ]);
    expect(await delivery()).toMatchObject({ state: 'delivered', remoteId: 'id1' });
    await run({ mode: 'full' });
    expect(erp.calls).toHaveLength(7);
  });

  test('posts batches side by side, once the first has shown that numbers are kept', async () => {
    const { erp, run, clock } = shop(orders(9), { until: 'saved', concurrency: 4 });
    erp.through = (_name, _keys, work) => clock.sleep(1000).then(work);
    expect(await clock.run(run())).toMatchObject({ delivered: 9, durationMs: 9000 });
  });

  test.for([[null], [''], [undefined]])('sends no bill whose price is %j', async ([price]) => {
    const map = ({ id, qty }) => ({
      no: `B${id}`,
      note: undefined,
      lines: [{ qty, price: id === '1' ? price : 2 }],
    });
    const { erp, run, delivery } = shop(orders(2), {}, { map });
    expect(await run()).toMatchObject({ delivered: 1, rejected: 1 });
    expect(erp.calls.filter((call) => call.startsWith('create'))).toEqual(['create B2']);
    expect((await delivery()).reason).toContain('lines.0.price is blank');
  });

  test('sends fields in the order that map gave them', async () => {
    const map = ({ id }) => ({ z: '\'"; 螺栓', no: `B${id}`, a: { y: 1, b: 2 } });
    const { erp, run } = shop(orders(1), {}, { map });
    await run();
    expect(JSON.stringify(erp.bill('B1').content)).toBe(
      JSON.stringify({ z: '\'"; 螺栓', a: { y: 1, b: 2 } }),
    );
  });

  test('a refusal stops one document, keeps its message, and is tried again by itself', async () => {
    const it = shop(orders(3), { batchSize: 10 }, { schedule: '0 3 * * *' });
    it.erp.refuse = (_call, key) => key === 'B2' && 'The period is closed.';
    expect(await it.run()).toMatchObject({ delivered: 2, rejected: 1 });
    expect(await it.sync.rejectedRecords('bills')).toMatchObject([
      { key: 'B2', code: 'SINK_REJECTED', reason: 'The period is closed.', record: { no: 'B2' } },
    ]);
    it.sync.start();
    await it.clock.advance(20 * MINUTE);
    expect(it.alerts('set-aside')).toHaveLength(1);
    it.erp.refuse = () => undefined;
    await it.clock.advance(6 * MINUTE);
    expect(it.erp.list()).toEqual(['B1 audited', 'B2 audited', 'B3 audited']);
    await it.sync.close();
  });

  test('standing refusals cost an idle run little, and all land once their cause is gone', async () => {
    const { erp, run } = shop(orders(60));
    erp.refuse = () => 'No.';
    await run({ allowMassWrite: 60 });
    erp.calls.length = 0;
    await run();
    expect(erp.calls.length).toBeLessThanOrEqual(12);
    erp.refuse = () => undefined;
    expect(await run()).toMatchObject({ delivered: 60, rejected: 0 });
  });

  test('a document that fails every call that it is in ends up alone', async () => {
    const { erp, run, clock } = shop(orders(5), { batchSize: 10 });
    erp.through = async (name, keys, work) =>
      name === 'create' && keys.includes('B3') ? loseRequest() : work();
    for (let i = 0; i < 3; i++) await run().then(() => clock.advance(HOUR));
    expect(erp.list()).toEqual(['B1 audited', 'B2 audited', 'B4 audited', 'B5 audited']);
  });

  test.for([[null], [''], [' ']])('never sends a price of %j', async ([price]) => {
    const { erp, run, delivery } = shop(
      orders(1),
      {},
      { map: ({ id }) => ({ no: `B${id}`, lines: [{ qty: 1, price }] }) },
    );
    await run();
    expect(erp.calls).toEqual([]);
    expect(await delivery()).toMatchObject({
      state: 'refused',
      reason: expect.stringContaining('lines.0.price'),
    });
  });

  test.for([
    ['a blanked reference', { stock: null }, 'stock is blank, not "W1"'],
    ['another price', { lines: [{ qty: 1, price: '99' }] }, 'lines.0.price is "99"'],
    ['a missing line', { lines: [] }, 'lines.length is 0, not 1'],
  ])('%s leaves the document saved, for a person', async ([, stored, reason]) => {
    const { erp, run, retry, sync } = shop();
    erp.stores = (record) => ({ ...record, ...stored });
    await run();
    expect(await sync.rejectedRecords('bills')).toMatchObject([
      { code: 'NEEDS_PERSON', remoteId: 'id1', reason: expect.stringContaining(reason) },
    ]);
    erp.bill('B1').content = { stock: 'W1', lines: [{ qty: '1.0000', price: 2.5 }] };
    await run();
    expect(erp.list()).toEqual(['B1 saved']);
    await retry();
    expect(erp.list()).toEqual(['B1 audited']);
  });

  test('adopts a document that says what it would send, and no other', async () => {
    const { erp, run, state } = shop(orders(4));
    erp.enter('B1', billOf({ qty: 1 }), 'submitted');
    erp.enter('B2', billOf({ qty: 7 }));
    for (const _twin of [1, 2]) erp.enter('B3', billOf({ qty: 3 }));
    erp.enter('B4', {});
    await run();
    expect(erp.writes()).toEqual(['audit B1']);
    expect(await Promise.all(['B1', 'B2', 'B3', 'B4'].map(state))).toEqual([
      'delivered',
      ...Array(3).fill('needs-person'),
    ]);
  });

  test('a replaced number stops all further creates, until a retry', async () => {
    const { erp, run, retry, delivery } = shop(orders(3), { batchSize: 10 });
    erp.numberFor = () => 'AUTO1';
    for (const _run of [1, 2])
      await expect(run()).rejects.toMatchObject(
        failsWith('SINK_FAILED', { message: expect.stringContaining('AUTO1') }),
      );
    expect(await delivery()).toMatchObject({ state: 'needs-person', remoteId: 'id1' });
    erp.numberFor = (key) => key;
    await retry();
    expect(erp.list()).toEqual(['AUTO1 saved', 'B2 audited', 'B3 audited']);
  });

  test('a replaced number is noticed even if the reply is lost', async () => {
    const { erp, run, clock, state } = shop();
    erp.numberFor = () => 'AUTO1';
    erp.once('create', loseReply);
    await run();
    await clock.advance(HOUR);
    await run();
    expect([erp.list(), await state()]).toEqual([['AUTO1 saved'], 'needs-person']);
  });

  test('a document that the account cannot read is not made again, and nor are others', async () => {
    const { erp, run, clock } = shop(orders(2));
    erp.through = async (name, _keys, work) => (name === 'find' ? [] : work());
    await run();
    await clock.advance(HOUR);
    await expect(run()).rejects.toMatchObject(failsWith('SINK_FAILED'));
    expect(erp.list()).toEqual(['B1 saved']);
  });

  test('leaves a bill in an approval flow to it, and notices its end', async () => {
    const { erp, run, state } = shop(orders(2));
    erp.approvalFlow = true;
    expect(await run()).toMatchObject({ rejected: 0 });
    expect(await state()).toBe('awaiting-approval');
    erp.calls.length = 0;
    await run();
    erp.bill('B1').status = 'audited';
    erp.bill('B2').status = 'reopened';
    await run();
    expect([erp.writes(), await state('B1'), await state('B2')]).toEqual([[], 'delivered', 'needs-person']);
  });
});

describe('with no clear answer', () => {
  test.for(['create', 'submit', 'audit'])(
    'a lost reply to %s makes one audited bill, in the same run',
    async (call) => {
      const { erp, run } = shop();
      erp.once(call, loseReply);
      expect(await run()).toMatchObject({ delivered: 1 });
      expect(erp.list()).toEqual(['B1 audited']);
    },
  );

  test('waits for a save that lands late, with runs that fall due by themselves', async () => {
    const it = shop(orders(1), {}, { schedule: '0 3 * * *' });
    it.erp.once('create', (work) => {
      it.clock.sleep(29 * MINUTE).then(work);
      throw timeout();
    });
    await it.run();
    expect(await it.delivery()).toMatchObject({
      state: 'unknown',
      reason: expect.stringContaining('No reply came'),
    });
    await it.retry(['B1']);
    it.sync.start();
    await it.clock.advance(32 * MINUTE);
    expect(it.erp.writes()).toEqual(['create B1', 'submit B1', 'audit B1']);
    await it.sync.close();
  });

  test('creates again only after settleMs, and a look-up that succeeded', async () => {
    const { erp, run, clock } = shop();
    erp.once('create', loseRequest);
    await run();
    await clock.advance(30 * MINUTE - 1);
    await run();
    await clock.advance(1);
    erp.once('find', loseRequest);
    await expect(run()).rejects.toMatchObject(failsWith('TIMEOUT'));
    expect(erp.bills).toEqual([]);
    await run();
    expect(erp.list()).toEqual(['B1 audited']);
  });

  test('a look-up that began before settleMs had passed proves nothing', async () => {
    const { erp, run, clock } = shop();
    erp.once('create', (work) => {
      clock.sleep(29.5 * MINUTE).then(work);
      throw timeout();
    });
    await run();
    await clock.advance(29 * MINUTE);
    erp.once('find', (work) => {
      const found = work();
      return clock.sleep(2 * MINUTE).then(() => found);
    });
    await clock.run(run());
    expect(erp.list()).toEqual(['B1 saved']);
  });

  test('with settleMs: false a person decides', async () => {
    const { erp, run, retry, clock, state } = shop(orders(1), { settleMs: false });
    erp.once('create', loseRequest);
    await run();
    await clock.advance(DAY);
    await run();
    await retry();
    expect([erp.bills, await state()]).toEqual([[], 'needs-person']);
    await retry(['B1']);
    expect(erp.list()).toEqual(['B1 audited']);
  });

  test('reports the twin of a save that lands after settleMs', async () => {
    const { erp, run, clock, delivery } = shop();
    erp.once('create', (work) => {
      clock.sleep(2 * HOUR).then(work);
      throw timeout();
    });
    for (let i = 0; i < 3; i++) await run().then(() => clock.advance(HOUR));
    expect(await delivery()).toMatchObject({
      state: 'needs-person',
      reason: expect.stringContaining('id1, id2'),
    });
  });

  test('a request that was surely not carried out is sent again at once', async () => {
    const { erp, run } = shop();
    erp.once('create', () =>
      Promise.reject(new SyncError('UNAVAILABLE', 'Refused.', { notCarriedOut: true })),
    );
    await expect(run()).rejects.toMatchObject(failsWith('UNAVAILABLE'));
    await run();
    expect(erp.list()).toEqual(['B1 audited']);
  });

  test('stops at a system that answers no write, rather than put every document in doubt', async () => {
    const { erp, run } = shop(orders(9));
    erp.through = async (name, _keys, work) => (name === 'create' ? loseRequest() : work());
    await expect(run()).rejects.toMatchObject(failsWith('TIMEOUT'));
    expect(erp.writes()).toHaveLength(3);
  });

  test('a process that freezes once its intent is recorded sends nothing when it thaws', async () => {
    const it = shop();
    const [store, thaw, frozen] = [memoryStore(), gate(), gate()];
    const freezing = hooked(store, { renew: () => thaw.opened });
    it.store = {
      ...freezing,
      dataset: (...name) => {
        const stored = freezing.dataset(...name);
        const acquire = async (...times) => {
          const lease = await stored.acquire(...times);
          const commit = async (commit) => {
            await lease.commit(commit);
            if (!commit.writes.some(({ data }) => data?.includes('"intent"'))) return;
            frozen.open();
            await thaw.opened;
          };
          return new Proxy(
            { commit },
            { get: (own, method) => own[method] ?? (method === 'then' ? undefined : lease[method]) },
          );
        };
        return new Proxy({ acquire }, { get: (own, method) => own[method] ?? stored[method] });
      },
    };
    it.deploy();
    const first = it.run().catch(() => {});
    await frozen.opened;
    await it.clock.advance(MINUTE + 1);
    it.store = store;
    it.deploy();
    await it.run();
    thaw.open();
    await first;
    await it.clock.advance(HOUR);
    expect(it.erp.bills).toEqual([]);
    await it.run();
    expect(it.erp.list()).toEqual(['B1 audited']);
  });

  test('a lost store makes no duplicate, and needs no consent', async () => {
    const it = shop(orders(30), { batchSize: 7 });
    await it.run({ allowMassWrite: true });
    it.loseStore();
    it.source.put(...orders(2, 31));
    expect(await it.run()).toMatchObject({ delivered: 32 });
    expect(it.erp.bills).toHaveLength(32);
  });
});

test('reconcile shows what is missing, different or there twice', async () => {
  const { erp, run, sync, strategy } = shop(orders(5));
  await run();
  erp.bill('B1').content.lines[0].price = 2.5;
  erp.remove('id2');
  erp.bill('B3').content.stock = 'W2';
  erp.enter('B4', billOf({ qty: 4 }));
  erp.bill('B5').status = 'voided';
  expect(
    await sync.reconcile({ left: { from: strategy }, right: { from: documentsOf(strategy) } }),
  ).toMatchObject({
    matched: 1,
    onlyLeft: [{ key: 'B2' }, { key: 'B5' }],
    different: [{ key: 'B3', fields: [{ field: 'stock', left: 'W1', right: 'W2' }] }],
    duplicates: [{ key: 'B4', rightCount: 2 }],
  });
});

test.for([
  [{ until: 'audited' }, 'cannot audit'],
  [{ until: 'submitted', advance() {}, steps: ['audit'] }, 'cannot submit'],
  [{ onDelete: 'remove' }, 'cannot withdraw'],
  [{ settleMs: 0 }, 'settleMs'],
])('refuses the options %j', ([options, message]) => {
  expect(() => defineDocumentSink({ id: 'x', find() {}, create() {}, ...options })).toThrow(message);
});
