import { defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, rows, table, world } from './helpers.ts';

async function loaded(sourceOptions = {}) {
  const details = { text: 'old', asked: [], down: false };
  async function complete(records) {
    if (details.down) throw new Error('down');
    details.asked.push(...records.map(({ id }) => id));
    return records.map((record) => ({ ...record, detail: details.text }));
  }
  const erp = table(rows(2), { complete, pageSize: 1, ...sourceOptions });
  const { boot } = world();
  const start = (options) => boot([defineStrategy({ name: 'items', source: erp.source, ...options })]);
  const sync = start();
  await sync.run('items');
  Object.assign(details, { text: 'new', asked: [] });
  const stored = async () => (await sync.records('items')).map(({ detail }) => detail);
  return { erp, sync, start, details, stored };
}

test('an incremental run asks for the detail of a stamped record whose list row is as it was', async () => {
  const { erp, sync, stored } = await loaded();
  erp.put(rows(1)[0]);
  await sync.run('items');
  expect(await stored()).toEqual(['new', 'old']);
});

test('a full run asks for no detail when nothing has changed, and deletes nothing', async () => {
  const { sync, details, stored } = await loaded();
  expect(await sync.run('items', { mode: 'full' })).toMatchObject({ unchanged: 2 });
  expect(details.asked).toEqual([]);
  expect(await stored()).toEqual(['old', 'old']);
});

test('a full run asks for the detail of a new record that has no stamp', async () => {
  const { erp, sync, stored } = await loaded();
  erp.slip({ id: 'z' });
  await sync.run('items', { mode: 'full' });
  expect(await stored()).toEqual(['old', 'old', 'new']);
});

test('new code, and a backfill, ask for every detail again', async () => {
  const { start, details, stored } = await loaded();
  const next = start({ version: '2' });
  await next.run('items');
  expect(await stored()).toEqual(['new', 'new']);
  details.text = 'newer';
  await next.run('items', { since: new Date('2026-01-01') });
  expect(await stored()).toEqual(['newer', 'newer']);
});

test('a source with no cursor is asked for every detail, since nothing else would show a change', async () => {
  const read = async function* () {
    yield { records: rows(2) };
  };
  const { sync, stored } = await loaded({ incremental: false, read });
  await sync.run('items');
  expect(await stored()).toEqual(['new', 'new']);
});

test('details that cannot be read fail the run, and the next one has them', async () => {
  const { erp, sync, details, stored } = await loaded();
  erp.put(...rows(2));
  details.down = true;
  await expect(sync.run('items')).rejects.toMatchObject(failsWith('SOURCE_FAILED'));
  details.down = false;
  await sync.run('items');
  expect(await stored()).toEqual(['new', 'new']);
});

test('a full run that stops while it catches up on details does not resume past the rest of the list', async () => {
  const { erp, sync, stored } = await loaded();
  erp.put(...rows(2));
  erp.failOnPage(2);
  await expect(sync.run('items', { mode: 'full' })).rejects.toMatchObject(failsWith('UNAVAILABLE'));
  expect(await sync.run('items', { mode: 'full' })).toMatchObject({ deleted: 0 });
  expect(await stored()).toEqual(['new', 'new']);
});

test('a listed record with no id is set aside once, with no call for it', async () => {
  const { erp, sync, details } = await loaded();
  erp.put({ id: ' ' });
  expect(await sync.run('items')).toMatchObject({ fetched: 1, rejected: 1 });
  expect(details.asked).toEqual([]);
});
