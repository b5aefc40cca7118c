import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { sqliteStore, sqliteTable } from '@sync/sink-sqlite';
import { expect, test } from 'vitest';
import { query, useDatabases, useStore } from '../servers/index.ts';
import { startProcess } from './start-process.ts';
import { keysIn, leaseOn, publishing, puts } from './support.ts';

const files = useDatabases('sqlite');

test('after close() the one file holds everything', async () => {
  const path = await files.create();
  const store = sqliteStore(path);
  await (await leaseOn(store, 'items')).commit(publishing(puts({ k: 1 })));
  await store.close();
  expect(readdirSync(dirname(path))).toEqual(['sync.db']);
  const copy = await files.create();
  copyFileSync(path, copy);
  expect(await keysIn(useStore(copy), 'items')).toEqual(['k']);
});

test('a store stays open until the last of the syncs that share it has closed', async () => {
  // What is in memory goes with its connection.
  const store = sqliteStore(':memory:');
  const items = defineStrategy({
    name: 'items',
    source: fromRecords(() => [{ id: 'k' }], { key: ({ id }) => id }),
  });
  const syncOf = (namespace: string) => createSync({ namespace, store, strategies: [items] });
  const [staying, leaving] = [syncOf('a'), syncOf('b')];
  await staying.run(items);
  await leaving.close();
  await leaving.close();
  expect(await staying.dataset(items).get('k')).toEqual({ id: 'k' });
  await staying.close();
  expect((await store.heads('a')).size).toBe(0);
  await store.close();
});

test('a file of a newer format keeps every byte, its journal mode too', async () => {
  const path = await files.create();
  await query(path, 'create table sync_format as select 99 as version');
  const before = readFileSync(path);
  const store = sqliteStore(path);
  await expect(store.migrate()).rejects.toMatchObject({ code: 'STORE_TOO_NEW' });
  await store.close();
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(['sync.db']);
});

test('a file that is no database is refused untouched', async () => {
  const path = await files.create();
  const text = 'number,name\n'.repeat(100);
  writeFileSync(path, text);
  await expect(useStore(path).migrate()).rejects.toMatchObject({
    code: 'STORE_FAILED',
    message: expect.stringContaining('not a database'),
  });
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('a missing folder is created, and a folder in place of the file is refused', async () => {
  const folder = dirname(await files.create());
  await useStore(join(folder, 'data', 'sync.db')).migrate();
  expect(readdirSync(join(folder, 'data'))).toContain('sync.db');
  await expect(useStore(folder).migrate()).rejects.toMatchObject({ code: 'STORE_FAILED' });
});

test('the engine is one that cannot lose a commit when connections checkpoint together', async () => {
  const path = await files.create();
  await query(path, 'create table made (_key text primary key, engine text default (sqlite_version()))');
  const items = defineStrategy({
    name: 'items',
    source: fromRecords(() => [{ id: 'k' }], { key: ({ id }) => id }),
    map: () => ({}),
    sink: sqliteTable({ path, table: 'made' }),
  });
  const sync = createSync({ store: useStore(path), strategies: [items] });
  await sync.run(items).finally(() => sync.close());
  const [{ engine }] = await query(path, 'select engine from made');
  expect(engine.localeCompare('3.51.3', 'en', { numeric: true })).toBeGreaterThanOrEqual(0);
});

test('a path is required', () => {
  expect(() => sqliteStore({ path: 'sync.db' } as never)).toThrow('expected the path of a file');
  expect(() => sqliteStore('')).toThrow('sqliteStore');
});

test('while another process holds the write lock, timers run and reads are answered', async () => {
  const path = await files.create();
  const frozen = startProcess('freeze', path, 'theirs');
  await frozen.heard();
  const store = useStore(path);
  let acquired = false;
  const waiting = leaseOn(store, 'ours').then(() => {
    acquired = true;
  });
  await sleep(200);
  expect(await keysIn(store, 'theirs')).toEqual([]);
  expect(acquired).toBe(false);
  frozen.child.kill('SIGKILL');
  await waiting;
  expect(await keysIn(store, 'theirs')).toEqual([]);
});

test.for([
  ['forget', 'that never closes its store', ['k']],
  ['exit', 'that calls exit() during a commit', ['first']],
] as const)('%s: a process %s ends cleanly, with what it published', async ([job, , keys]) => {
  const path = await files.create();
  expect(await startProcess(job, path, 'items').exitCode).toBe(0);
  expect(await keysIn(useStore(path), 'items')).toEqual(keys);
});
