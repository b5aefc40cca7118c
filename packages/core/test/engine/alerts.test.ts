import { defineStrategy, SyncError } from '@sync/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { HOUR, MINUTE, rows, table, world } from './helpers.ts';

function setUp(options = {}, count = 3) {
  const erp = table(rows(count));
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world();
  /** Runs in a new process each time, and gives the alerts that it raised. */
  const run = async (how) => {
    const sync = place.boot([items]);
    await sync.run(items, how).catch(() => {});
    return sync.heard.alert.map(({ kind, status }) => `${kind} ${status}`).join();
  };
  return { erp, items, run, full: (how) => run({ mode: 'full', ...how }), ...place };
}

test('the third failure in a row is told once, across restarts, and so is the recovery', async () => {
  const { erp, items, run, boot } = setUp();
  erp.beforePage = () => Promise.reject(new Error('down'));
  expect([await run(), await run(), await run(), await run()]).toEqual(['', '', 'failures firing', '']);
  expect((await boot([items]).status()).strategies[0]).toMatchObject({
    health: 'failing',
    failures: 4,
    alerts: [{ kind: 'failures' }],
  });
  erp.beforePage = async () => {};
  expect([await run(), await run()]).toEqual(['failures resolved', '']);
});

test('a response of ten seconds is slow', async () => {
  const { erp, run } = setUp();
  const after = (latencyMs) => Object.assign(erp, { latencyMs }) && run();
  expect([await after(9999), await after(10_000), await after(20_000), await after(5)]).toEqual([
    '',
    'slow-response firing',
    '',
    'slow-response resolved',
  ]);
});

test("a count that differs from the source's total is told until a full run agrees", async () => {
  const { erp, run, full } = setUp();
  erp.total = 4;
  expect(await run()).toBe('count-mismatch firing');
  erp.total = undefined;
  expect([await run(), await full()]).toEqual(['', 'count-mismatch resolved']);
});

test('a refused mass delete is told until it is settled', async () => {
  const { erp, run, full } = setUp({}, 1);
  await run();
  erp.remove('r0000');
  expect([await full(), await run(), await full({ allowMassDelete: true })]).toEqual([
    'mass-delete firing',
    '',
    'mass-delete resolved',
  ]);
});

test('an empty first run is told until records arrive', async () => {
  const { erp, run } = setUp({}, 0);
  expect([await run(), await run()]).toEqual(['empty-first-run firing', '']);
  erp.put({ id: 'a' });
  expect(await run()).toBe('empty-first-run resolved');
});

test('each newly set-aside record is told, but not the old ones again', async () => {
  const { erp, run } = setUp({ schema: z.object({ id: z.string(), n: z.number() }) });
  const after = (...records) => erp.put(...records) ?? run();
  expect([await after({ id: 'a' }), await after({ id: 'a', n: '' }), await after({ id: 'b' })]).toEqual([
    'set-aside firing',
    '',
    'set-aside firing',
  ]);
  expect(await after({ id: 'a', n: 1 }, { id: 'b', n: 1 })).toBe('set-aside resolved');
});

test('a new field is drift', async () => {
  const { erp, items, run, full, boot } = setUp();
  await run();
  erp.put({ id: 'a', n: 'text', colour: 'red' });
  const sync = boot([items]);
  await sync.run(items);
  expect(sync.heard.drift).toMatchObject([
    { added: [{ name: 'colour', type: 'string' }], retyped: [{ name: 'n', type: 'string' }] },
  ]);
  expect(sync.heard.alert).toMatchObject([
    { kind: 'schema-drift', message: 'New fields: colour. Fields of a new type: n.' },
  ]);
  expect([await run(), await full()]).toEqual(['', 'schema-drift resolved']);
});

test('a declared field that no record has is drift, even with a default', async () => {
  const { items, boot } = setUp({ schema: z.object({ id: z.string(), nmae: z.string().default('') }) });
  const sync = boot([items]);
  await sync.run(items);
  expect(sync.heard.alert).toMatchObject([
    { kind: 'schema-drift', message: expect.stringContaining('nmae') },
  ]);
});

test.each([
  [{}, ['', '', '', '', '']],
  [{ emptyRuns: 3 }, ['', '', '', 'empty-runs firing', 'empty-runs resolved']],
])('empty runs are told on request (%j)', async (alerts, expected) => {
  const { erp, run } = setUp({ alerts });
  expect([await run(), await run(), await run(), await run(), erp.put({ id: 'a' }) ?? (await run())]).toEqual(
    expected,
  );
});

test('data is stale an hour after a run was due, even if the run hangs, but not overnight', async () => {
  const { erp, items, boot, clock } = setUp({ schedule: '0 8-9 * * *' });
  const replicas = [boot([items], { stuckMs: 4 * HOUR }), boot([items], { stuckMs: 4 * HOUR })];
  for (const sync of replicas) sync.start();
  await clock.advance(31 * HOUR);
  erp.beforePage = () => erp.pages === 3 && clock.sleep(3 * HOUR);
  await clock.advance(5 * HOUR);
  expect(
    replicas
      .flatMap(({ heard }) => heard.alert)
      .map(({ kind, status, at }) => `${kind} ${status} ${at.toISOString()}`)
      .sort(),
  ).toEqual(['stale firing 2026-03-03T01:00:00.000Z', 'stale resolved 2026-03-03T03:00:00.000Z']);
});

test('a store that stays down is told, and schedules go on when it is back', async () => {
  const { items, boot, clock, store, erp } = setUp({ schedule: '*/5 * * * *' });
  let down = true;
  const heads = (namespace) =>
    down ? Promise.reject(new SyncError('STORE_FAILED', 'refused')) : store.heads(namespace);
  const sync = boot([items], {
    store: { dataset: (...names) => store.dataset(...names), heads, close() {} },
  });
  sync.start();
  await clock.advance(10 * MINUTE);
  down = false;
  await clock.advance(6 * MINUTE);
  expect(sync.heard.alert.map(({ kind, status }) => `${kind} ${status}`)).toEqual([
    'store-unreachable firing',
    'store-unreachable resolved',
  ]);
  expect(erp.reads).toHaveLength(1);
});

test('listeners and loggers that throw harm nothing', async () => {
  const { items, boot } = setUp();
  const lines = [];
  const logger = { info: () => JSON.parse('{'), warn() {}, error: (line) => lines.push(line) };
  const sync = boot([items], { logger });
  sync.on('progress', () => JSON.parse('{'));
  sync.on('published', () => Promise.reject(new Error('later')));
  await sync.run(items);
  expect(await sync.records(items)).toEqual(rows(3));
  expect(lines).toEqual([
    expect.stringContaining('"progress" threw'),
    expect.stringContaining('"published" threw: later'),
  ]);
});
