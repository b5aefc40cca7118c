import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { virtualClock } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { k3, kapi, yxc } from './vendors.ts';

const MINUTE = 60_000;

/** Posts rows A, B and C as bills, to be audited unless the options say otherwise. */
function flow(vendor, { writes = {}, quirks = {}, master = false, ...options } = {}) {
  const clock = virtualClock();
  const erp = vendor(clock, { writes, quirks });
  const rows = new Map([...'ABC'].map((no) => [no, { no, name: `Item ${no}`, lines: [[2, '9.90']] }]));
  const define = (sink) =>
    defineStrategy({
      name: 'documents',
      source: fromRecords(() => [...rows.values()], { key: (row) => row.no }),
      map: master ? erp.master : erp.bill,
      key: erp.numberOf,
      sink,
    });
  let strategy = define(master ? erp.masterSink(options) : erp.sink({ until: 'audited', ...options }));
  let store = memoryStore();
  const open = () => createSync({ store, strategies: [strategy], clock });
  let sync = open();
  return {
    ...erp,
    rows,
    writes: erp.fake.writes,
    change: (no, values) => rows.set(no, { ...rows.get(no), ...values }),
    /** Runs after some minutes. Gives the report, or the error of a run that failed. */
    async run(minutes = 0, more = {}) {
      await clock.advance(minutes * MINUTE);
      return clock.run(sync.run(strategy, more).catch((error) => error));
    },
    loseStore() {
      store = memoryStore();
      sync = open();
    },
    /** Redeploys under another name for the loopback host. The fake answers in this process, whatever the host. */
    moveTo(site = erp) {
      const baseUrl = site.fake.options.baseUrl.replace('127.0.0.1', 'localhost');
      strategy = define(site.sink({ until: 'audited' }, { baseUrl }));
      sync = open();
    },
    plan: () => clock.run(sync.plan(strategy)),
    anotherSite: () => vendor(clock),
    dismiss: (no) => clock.run(sync.dismiss(strategy, [no])),
    delivery: async (no) => (await sync.trace(strategy, no)).delivery,
    billOf: (no) => erp.bills().find((bill) => bill.no === no),
    statuses: () =>
      erp
        .bills()
        .map(({ no, status }) => `${no} ${status}`)
        .sort(),
  };
}

const ALL_AUDITED = ['A audited', 'B audited', 'C audited'];
const needsPerson = (text) => ({ state: 'needs-person', reason: expect.stringContaining(text) });

describe.each([k3, yxc, kapi].map((vendor) => [vendor.name, vendor]))('%s', (_, vendor) => {
  test('bills are audited once, also after the store is lost, with no duplicate check', async () => {
    const erp = flow(vendor, { writes: { duplicateCheck: false } });
    expect(await erp.run()).toMatchObject({ delivered: 3 });
    erp.loseStore();
    await erp.run();
    expect(erp.statuses()).toEqual(ALL_AUDITED);
    expect(erp.billOf('A').lines).toEqual([[2, 9.9]]);
    expect(await erp.delivery('A')).toMatchObject({
      state: 'delivered',
      remoteId: String(erp.billOf('A').id),
    });
  });

  test('a save whose reply is lost makes one bill', async () => {
    const erp = flow(vendor, { writes: { duplicateCheck: false } });
    erp.writes.loseReply();
    erp.writes.loseReply();
    await erp.run();
    expect(erp.statuses()).toEqual(ALL_AUDITED);
  });

  test('a save that lands minutes after its time-out is waited for', async () => {
    const erp = flow(vendor, { writes: { duplicateCheck: false } });
    erp.writes.landLate(9 * MINUTE);
    for (const minutes of [0, 5]) await erp.run(minutes);
    expect(await erp.delivery('A')).toMatchObject({ state: 'unknown' });
    for (const minutes of [5, 30]) await erp.run(minutes);
    expect(erp.statuses()).toEqual(ALL_AUDITED);
  });

  test('a save that never lands is made again after settleMs, and the twin of one that lands later still is reported', async () => {
    const erp = flow(vendor, { writes: { duplicateCheck: false } });
    erp.writes.landLate(50 * MINUTE);
    for (const minutes of [0, 31]) await erp.run(minutes);
    expect(erp.statuses()).toEqual(ALL_AUDITED);
    await erp.run(60);
    expect(await erp.delivery('A')).toMatchObject(needsPerson('2 documents'));
  });

  test('a respelled baseUrl forgets no save in doubt, no deleted bill and no dismissal', async () => {
    const erp = flow(vendor, { writes: { duplicateCheck: false } });
    const mend = erp.writes.refuse('C', '不能保存');
    await erp.run();
    await erp.dismiss('C');
    mend();
    erp.person.remove(erp.billOf('A').id);
    erp.change('D', { no: 'D', lines: [[1, 1]] });
    erp.writes.landLate(9 * MINUTE);
    await erp.run(1);
    erp.moveTo();
    expect(await erp.plan()).toMatchObject({ toSend: 0 });
    for (const minutes of [1, 10]) await erp.run(minutes);
    expect(erp.statuses()).toEqual(['B audited', 'D audited']);
  });

  test('another site whose book has the same name gets every bill', async () => {
    const erp = flow(vendor);
    await erp.run();
    const real = erp.anotherSite();
    real.person.enter('THEIRS');
    erp.moveTo(real);
    await erp.run(1);
    expect(
      real
        .bills()
        .map(({ no }) => no)
        .sort(),
    ).toEqual([...'ABC', 'THEIRS']);
  });

  test("after a lost reply, an older system's bill that says the same is no twin", async () => {
    const erp = flow(vendor);
    await erp.run();
    erp.loseStore();
    erp.rows.clear();
    erp.change('D', { no: 'D', lines: [[2, '9.90']] });
    erp.writes.loseReply();
    await erp.run(1);
    expect(erp.statuses()).toEqual([...ALL_AUDITED, 'D audited']);
  });

  test.each([false, true])('a replaced number stops the flow at one bill (reply lost: %s)', async (lost) => {
    const erp = flow(vendor, { writes: { replacesNumbers: true } });
    if (lost) erp.writes.loseReply();
    await erp.run();
    expect(await erp.delivery('A')).toMatchObject(needsPerson('AUTO000001'));
    for (const minutes of [31, 31]) await erp.run(minutes);
    expect(erp.statuses()).toEqual(['AUTO000001 saved']);
  });

  test("a refusal keeps the server's every message, and stops only its bill, until it is mended", async () => {
    const erp = flow(vendor);
    const [first, second] = ['客户的信用额度不足'.repeat(80), '第1行的批号不能为空'];
    const mend = erp.writes.refuse('B', first, second);
    await erp.run();
    expect(erp.statuses()).toEqual(['A audited', 'C audited']);
    const { state, reason } = await erp.delivery('B');
    expect([state, reason.includes(first), reason.includes(second)]).toEqual(['refused', true, true]);
    mend();
    await erp.run(10);
    expect(erp.statuses()).toEqual(ALL_AUDITED);
  });

  test('a bill in an approval flow is left to it', async () => {
    const erp = flow(vendor, { writes: { approvalFlow: true } });
    await erp.run();
    erp.writes.quirks.approvalFlow = false;
    erp.person.approve(erp.billOf('A').id);
    await erp.run(60);
    expect(await erp.delivery('A')).toMatchObject({ state: 'delivered' });
    expect(await erp.delivery('B')).toMatchObject({ state: 'awaiting-approval' });
    expect(erp.billOf('B').status).not.toBe('audited');
  });

  test('a bill in a closed period waits for it to be opened', async () => {
    const erp = flow(vendor, { writes: { closedUntil: '2026-03-01' } });
    await erp.run();
    expect(erp.bills()).toEqual([]);
    expect(await erp.delivery('C')).toMatchObject({
      state: 'refused',
      reason: expect.stringMatching(/[关结]账/),
    });
    erp.writes.quirks.closedUntil = undefined;
    await erp.run(10);
    expect(erp.statuses()).toEqual(ALL_AUDITED);
  });

  test('a locked bill is finished once it is closed', async () => {
    const erp = flow(vendor);
    const close = erp.writes.lock('B');
    await erp.run();
    expect(erp.statuses()).toEqual(['A audited', 'B saved', 'C audited']);
    close();
    await erp.run(10);
    expect(erp.statuses()).toEqual(ALL_AUDITED);
  });

  test('a warehouse that was saved blank leaves the bill saved, for a person', async () => {
    const erp = flow(vendor);
    erp.writes.quirks.blankedReference = erp.warehouse;
    await erp.run();
    expect(erp.billOf('A').status).toBe('saved');
    expect(await erp.delivery('A')).toMatchObject(needsPerson(`blank, not "${erp.warehouse}"`));
  });

  test('negative stock is not accepted unasked', async () => {
    const erp = flow(vendor, { writes: { negativeStock: true } });
    await erp.run();
    expect(erp.statuses().filter((text) => text.endsWith('audited'))).toEqual([]);
    expect(await erp.delivery('B')).toMatchObject({
      state: 'refused',
      reason: expect.stringContaining('是否继续'),
    });
  });

  test('a hidden price is never sent', async () => {
    const erp = flow(vendor);
    erp.change('A', { lines: [[2, null]] });
    await erp.run();
    expect(erp.statuses()).toEqual(['B audited', 'C audited']);
    expect(await erp.delivery('A')).toMatchObject({ state: 'refused' });
  });

  test("a stranger's bill under our number is left alone", async () => {
    const erp = flow(vendor);
    erp.person.enter('B');
    const theirs = erp.bills();
    await erp.run();
    expect(erp.bills().filter(({ no }) => no === 'B')).toEqual(theirs);
    expect(await erp.delivery('B')).toMatchObject(needsPerson('other content'));
  });

  test('a change updates a saved bill, but not one that a person has edited or audited', async () => {
    const erp = flow(vendor, { until: 'saved' });
    await erp.run();
    erp.person.edit(erp.billOf('B').id, 7);
    erp.person.approve(erp.billOf('C').id);
    const lines = [
      [3, 9.9],
      [1, 5],
    ];
    for (const no of 'ABC') erp.change(no, { lines });
    await erp.run(1);
    expect([...'ABC'].map((no) => erp.billOf(no).lines)).toEqual([lines, [[7, 9.9]], [[2, 9.9]]]);
    const states = await Promise.all([...'ABC'].map(async (no) => (await erp.delivery(no)).state));
    expect(states).toEqual(['delivered', 'needs-person', 'needs-person']);
  });

  test('what a person deleted or un-audited is not made or audited again', async () => {
    const erp = flow(vendor);
    await erp.run();
    erp.person.remove(erp.billOf('A').id);
    erp.person.unaudit(erp.billOf('B').id);
    const left = erp.statuses();
    erp.change('A', { lines: [[3, 1]] });
    await erp.run(60, { resend: true });
    expect(erp.statuses()).toEqual(left);
    expect(await erp.delivery('A')).toMatchObject(needsPerson('deleted'));
  });

  test.each([
    ['hold', 'audited', ['A', 'B', 'C'], 'needs-person'],
    ['remove', 'audited', ['A', 'C'], 'delivered'],
    ['remove', 'saved', ['A', 'C'], 'delivered'],
  ])('onDelete %s, of a bill that is %s', async (onDelete, until, left, state) => {
    const erp = flow(vendor, { onDelete, until });
    await erp.run();
    erp.rows.delete('B');
    await erp.run(1);
    expect(
      erp
        .bills()
        .map(({ no }) => no)
        .sort(),
    ).toEqual(left);
    expect(await erp.delivery('B')).toMatchObject({ state });
  });

  test('a master is created, updated, disabled and enabled again', async () => {
    const erp = flow(vendor, { master: true, onDelete: 'remove' });
    const held = (no) => erp.masters().flatMap((it) => (it.no === no ? [[it.name, it.enabled]] : []));
    await erp.run();
    const row = erp.rows.get('B');
    erp.change('A', { name: 'Renamed' });
    erp.rows.delete('B');
    await erp.run(1);
    expect([...'AB'].map(held)).toEqual([[['Renamed', true]], [['Item B', false]]]);
    erp.rows.set('B', row);
    await erp.run(1);
    expect(held('B')).toEqual([['Item B', true]]);
  });
});

test.each([
  [k3, ['STK_InvCheckResult']],
  [yxc, true],
])('negative stock is accepted when asked for: %#', async (vendor, acceptPrompts) => {
  const erp = flow(vendor, { writes: { negativeStock: true }, acceptPrompts });
  await erp.run();
  expect(erp.statuses()).toEqual(ALL_AUDITED);
});

test.each([
  [k3, { maxLimit: 1, decimalsAsText: true, emptyText: ' ', errorShape: 'topLevel' }],
  [yxc, { bareNumbers: true, noMatch: 'no-rows', missingDetail: 'vague-error' }],
  [kapi, { bareNumbers: true, isoTimes: true, entries: 'shuffled', bareData: true, refusesRepeats: true }],
])('bills are read back through the quirks of a site: %#', async (vendor, quirks) => {
  const erp = flow(vendor, { quirks });
  erp.change('B', {
    lines: [
      [1, 0],
      ['2.5', '0.125'],
      [3, 100],
    ],
  });
  await erp.run();
  expect(erp.statuses()).toEqual(ALL_AUDITED);
});

test('K3: a price that is sent before its quantity is lost, so the bill stays saved', async () => {
  const priceFirst = (clock, options) => {
    const erp = k3(clock, options);
    return {
      ...erp,
      bill: (row) => ({ ...erp.bill(row), FEntity: [{ FTaxPrice: 5, ...erp.bill(row).FEntity[0] }] }),
    };
  };
  const erp = flow(priceFirst);
  await erp.run();
  expect(erp.billOf('A')).toMatchObject({ status: 'saved', lines: [[2, 99]] });
  expect(await erp.delivery('A')).toMatchObject(needsPerson('FTaxPrice is 99'));
});

test('K3: a voided bill is not made again, and a submitted one can be removed', async () => {
  const erp = flow(k3, { until: 'submitted', onDelete: 'remove' });
  await erp.run();
  erp.person.void(erp.billOf('A').id);
  erp.change('A', { lines: [[3, 1]] });
  erp.rows.delete('B');
  await erp.run(1);
  expect(erp.statuses()).toEqual(['A submitted', 'C submitted']);
  expect(await erp.delivery('A')).toMatchObject(needsPerson('voided'));
});

test.each([k3, yxc])('a line that is taken out of a saved bill is deleted: %#', async (vendor) => {
  const erp = flow(vendor, { until: 'saved' });
  erp.change('A', {
    lines: [
      [1, 1],
      [2, 2],
    ],
  });
  await erp.run();
  erp.change('A', { lines: [[2, 2]] });
  await erp.run(1);
  expect(erp.billOf('A').lines).toEqual([[2, 2]]);
});

test('K3: what a person has added to a line survives a change to the others', async () => {
  const erp = flow(k3, { until: 'saved' });
  const table = erp.fake.form('SAL_OUTSTOCK');
  erp.change('A', {
    lines: [
      [1, 1],
      [2, 2],
      [3, 3],
    ],
  });
  await erp.run();
  const { id } = erp.billOf('A');
  const lines = table.get(id).lines.map((line, i) => ({ ...line, 'FUnitID.FNumber': `UOM0000${i + 1}` }));
  table.edit(id, { lines });
  erp.change('A', {
    lines: [
      [2, 2],
      [4, 3],
    ],
  });
  await erp.run(1);
  expect(erp.billOf('A').lines).toEqual([
    [2, 2],
    [4, 3],
  ]);
  expect(table.get(id).lines.map((line) => line['FUnitID.FNumber'])).toEqual(['UOM00002', 'UOM00003']);
  // A material that is entered again would reset its unit.
  expect(erp.fake.requests.findLast(({ url }) => url.pathname.includes('Save')).body).not.toContain(
    'FMaterialID',
  );
});

test("K3: a stranger's bill whose number differs only in case has our number", async () => {
  const erp = flow(k3, { writes: { duplicateCheck: false } });
  erp.person.enter('b');
  await erp.run();
  expect(erp.billOf('B')).toBeUndefined();
  expect(await erp.delivery('B')).toMatchObject(needsPerson('other content'));
});

test('ten standing refusals cost an idle YXC run at most 25 calls', async () => {
  const erp = flow(yxc);
  for (const no of 'DEFGHIJKLM') {
    erp.change(no, { no, lines: [[1, 1]] });
    erp.writes.refuse(no, '不能保存');
  }
  await erp.run(0, { allowMassWrite: true });
  const { requests, rejected } = await erp.run(11);
  expect(rejected).toBe(10);
  expect(requests).toBeLessThanOrEqual(25);
});

test.each([
  ['K3', 20, k3],
  ['YXC', 400, yxc],
])('100 bills go into %s in at most %i calls, signing in included', async (_, most, vendor) => {
  const erp = flow(vendor);
  for (let n = 3; n < 100; n++)
    erp.rows.set(`N${n}-`, {
      no: `N${n}-`,
      lines: [
        [n, 1],
        [2, 2],
        [3, 3],
      ],
    });
  await erp.run(0, { allowMassWrite: 100 });
  expect(erp.bills().filter(({ status }) => status === 'audited')).toHaveLength(100);
  expect(erp.fake.stats.requests).toBeLessThanOrEqual(most);
});

test('even the first YXC bill takes four calls, beside looking up its unit and its customer', async () => {
  const erp = flow(yxc);
  for (const no of 'BC') erp.rows.delete(no);
  await erp.run();
  expect(erp.statuses()).toEqual(['A audited']);
  expect(erp.fake.requests.filter(({ url }) => /\/(scm|sys)\//.test(url.pathname))).toHaveLength(4);
});
