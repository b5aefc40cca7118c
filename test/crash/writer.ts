// The host process that gets killed: writer.ts <database> <name>. It runs when told to, and its source is its parent.
import { createSync, defineStrategy, pagedSource, systemClock, timeWindow } from '@sync/core';
import type { Item } from './catalogue.ts';

const [url = '', name = ''] = process.argv.slice(2);
const table = { table: name, create: true, batchSize: 500 };

async function open() {
  if (url.startsWith('postgres')) {
    const { postgresStore, postgresTable } = await import('@sync/sink-postgres');
    const pool = new (await import('pg')).default.Pool({ connectionString: url });
    return { store: postgresStore({ pool }), sink: postgresTable({ pool, ...table }) };
  }
  if (url.startsWith('mysql:')) {
    const { mysqlStore, mysqlTable } = await import('@sync/sink-mysql');
    const pool = (await import('mysql2/promise')).default.createPool(url);
    return { store: mysqlStore({ pool }), sink: mysqlTable({ pool, ...table }) };
  }
  const { sqliteStore, sqliteTable } = await import('@sync/sink-sqlite');
  return { store: sqliteStore(url), sink: sqliteTable({ path: url, ...table }) };
}

const tell = (type: string, details: object) => process.send?.({ type, ...details });
const answers = new Map();
let asked = 0;
const ask = <T>(type: string, details: object) =>
  new Promise<T>((resolve) => {
    answers.set(++asked, resolve);
    tell(type, { ...details, ticket: asked });
  });

const source = pagedSource({
  id: 'catalogue',
  fetchPage: ({ page, pageSize, window }) =>
    ask<{ records: Item[]; total: number }>('page', { page, pageSize, since: window?.since.getTime() }),
  exists: (id) => ask<boolean>('exists', { id }),
  key: (item) => item.id,
  cursor: timeWindow(),
});

let aheadMs = 0;
const { store, sink } = await open();
// Each page and each write waits for the parent, so a busy parent cannot miss the moment that it has picked.
const write: typeof sink.write = (changes, context) =>
  ask('write', {}).then(() => sink.write(changes, context));
const sync = createSync({
  store,
  strategies: [defineStrategy({ name, source, sink: { ...sink, write } })],
  leaseMs: 300,
  pollMs: 50,
  clock: { ...systemClock, now: () => Date.now() + aheadMs },
});
for (const event of ['started', 'progress', 'published'] as const)
  sync.on(event, (details) => tell(event, details));

process.on('disconnect', () => process.exit());
process.on('message', async (message: { ticket?: number; answer?: unknown; aheadMs: number }) => {
  if (message.ticket) return answers.get(message.ticket)(message.answer);
  aheadMs = message.aheadMs;
  tell('ended', { report: await sync.run(name).catch((error) => error.report) });
});
tell('ready', {});
