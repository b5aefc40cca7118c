import { defineSink, defineStrategy, recordsOf } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, recorder, rows, table, world } from './helpers.ts';

function running(read, options = {}) {
  const source = { id: 'erp/items', key: (record) => record.id, read };
  return world().boot([defineStrategy({ name: 'items', source, ...options })]);
}

test('a run reports its requests and its warnings, each warning once and twenty at most', async () => {
  const sync = running(async function* ({ onRequest, warn }) {
    for (const durationMs of [10, 60, 20]) onRequest({ durationMs });
    for (const { id } of [...rows(2), ...rows(30)]) warn(id);
    yield { records: rows(1) };
  });
  const heard = { request: [], warning: [] };
  for (const name of Object.keys(heard)) sync.on(name, (event) => void heard[name].push(event));
  const warnings = rows(20).map(({ id }) => id);
  expect(await sync.run('items')).toMatchObject({
    requests: 3,
    meanRequestMs: 30,
    slowestRequestMs: 60,
    warnings,
  });
  expect(heard.request.map(({ durationMs }) => durationMs)).toEqual([10, 60, 20]);
  expect(heard.warning).toMatchObject(warnings.map((message) => ({ strategy: 'items', message })));
});

test('listeners hear of a run as it starts, reads, publishes, delivers and ends', async () => {
  const sync = running(table(rows(2)).source.read, { sink: recorder().sink });
  const report = await sync.run('items');
  expect(sync.heard).toMatchObject({
    started: [{ strategy: 'items', mode: 'full', resumed: false }],
    progress: [
      { phase: 'reading', fetched: 2, delivered: 0 },
      { phase: 'delivering', fetched: 2, delivered: 2 },
    ],
    published: [{ strategy: 'items', version: 1, count: 2 }],
    finished: [{ strategy: 'items', report }],
    skipped: [],
    drift: [],
  });
});

test('a backfill that succeeds does not clear the failures before it', async () => {
  const erp = table(rows(1));
  const sync = world().boot([defineStrategy({ name: 'items', source: erp.source })]);
  erp.failOnPage(1);
  await sync.run('items').catch(() => {});
  await sync.run('items', { since: new Date('2026-01-01') });
  expect((await sync.status()).strategies[0].failures).toBe(1);
});

test('runAll skips the dependent of a failed run, though it has an older version to go by', async () => {
  const erp = table(rows(1));
  const items = defineStrategy({ name: 'items', source: erp.source });
  const sync = world().boot([items, defineStrategy({ name: 'copy', source: recordsOf(items) })]);
  await sync.runAll();
  erp.failOnPage(1);
  const reports = [{ status: 'failed' }, { status: 'skipped', error: { code: 'UNAVAILABLE' } }];
  await expect(sync.runAll()).rejects.toMatchObject(failsWith('UNAVAILABLE', { reports }));
  expect(sync.heard.skipped).toMatchObject([{ strategy: 'copy', reason: 'dependency' }]);
});

test('a dependent that is started with its dependency waits for it', async () => {
  const items = defineStrategy({ name: 'items', source: table(rows(2)).source });
  const { boot, clock } = world();
  const sync = boot([items, defineStrategy({ name: 'copy', source: recordsOf(items) })]);
  await clock.run(Promise.all([sync.run('copy'), sync.run(items)]));
  expect(await sync.records('copy')).toEqual(rows(2));
});

test('a total is not held against a read in which rows moved', async () => {
  const sync = running(async function* () {
    yield { records: rows(2), total: 3, moved: true };
  });
  await sync.run('items');
  expect(sync.heard.alert).toEqual([]);
});

test('a sink is told every field that records have had, until new code makes them', async () => {
  const erp = table([{ id: 'a', old: 1 }]);
  const told = [];
  const sink = defineSink({
    id: 'fields',
    write: (_, { fields }) => void told.push(fields.map(({ name }) => name)),
  });
  const { boot } = world();
  const run = (version) =>
    boot([defineStrategy({ name: 'items', source: erp.source, sink, version })]).run('items', {
      mode: 'full',
    });
  await run('1');
  erp.put({ id: 'a', n: 1 });
  await run('1');
  erp.put({ id: 'a', n: 2 });
  await run('2');
  expect(told.map(String)).toEqual(['id,old', 'id,old,n', 'id,n']);
});
