import type { DatasetReader, Entries } from '@sync/core';
import type { Backend } from './backend.ts';
import { type DatasetName, HEAD_COLUMNS, idOf, named, toHead } from './dataset-row.ts';
import { byKeys, entriesAlong } from './entries.ts';
import { currentAt, ENTRY_COLUMNS, type EntryRow, isOn, readable, shelfOf, toEntry } from './entry-row.ts';
import { find } from './find.ts';
import { firstPosition, type StoreSession } from './tables.ts';

/** Makes a slice from a read of one row more than the limit, which tells where the next slice starts. */
function toSlice<Row extends EntryRow>(rows: Row[], limit: number, place: (row: Row) => string): Entries {
  const beyond = rows[limit];
  return { entries: rows.slice(0, limit).map(toEntry), ...(beyond && { next: place(beyond) }) };
}

export function datasetReader(backend: Backend, dataset: DatasetName): DatasetReader {
  const byKey = (db: StoreSession) =>
    db.selectFrom(entriesAlong(backend.dialect, 'sync_entries_by_key')).select(ENTRY_COLUMNS);
  const inOrder = (db: StoreSession) =>
    db.selectFrom(entriesAlong(backend.dialect, 'primary')).select(ENTRY_COLUMNS);

  return {
    head: () =>
      backend.read(async (db) =>
        toHead(
          await db.selectFrom('sync_datasets').select(HEAD_COLUMNS).where(named(dataset)).executeTakeFirst(),
        ),
      ),

    get: (shelf, at, keys) =>
      backend.read(async (db) => {
        const found = [];
        for (const where of byKeys(
          backend.dialect,
          shelfOf(dataset, shelf),
          [...new Set(keys)],
          currentAt(at),
        )) {
          found.push(await byKey(db).where(where).execute());
        }
        return found.flat().map(toEntry);
      }),

    scan: (shelf, at, { after = '', limit }) =>
      backend.readPage(async (db) => {
        const rows = await byKey(db)
          .where('shelf', '=', shelfOf(dataset, shelf))
          .where('key', '>=', after)
          .where(currentAt(at))
          .where('deleted', '=', 0)
          .orderBy('key')
          .limit(limit + 1)
          .execute();
        return toSlice(rows, limit, ({ key }) => key);
      }),

    find: (shelf, at, terms, slice) =>
      backend.readPage((db) => find(db, backend.dialect, { dataset, shelf, at, terms }, slice)),

    changes: (shelf, at, since, { after, limit }) =>
      backend.readPage(async (db) => {
        const rows = await inOrder(db)
          .select('position')
          .where('dataset', '=', idOf(dataset))
          .where('position', '>=', after ? BigInt(after) : firstPosition(since + 1))
          .where('position', '<', firstPosition(readable(at) + 1))
          .where(isOn(shelf))
          .where(currentAt(at))
          .orderBy('position')
          .limit(limit + 1)
          .execute();
        return toSlice(rows, limit, ({ position }) => String(position));
      }),

    history: (shelf, at, key) =>
      backend.read(async (db) => {
        const rows = await byKey(db)
          .where('shelf', '=', shelfOf(dataset, shelf))
          .where('key', '=', key)
          .where('version', '<=', readable(at))
          .orderBy('ended')
          .execute();
        return rows.map(toEntry);
      }),

    runs: (limit) =>
      backend.read(async (db) => {
        const rows = await db
          .selectFrom('sync_runs')
          .select('data')
          .where('dataset', '=', idOf(dataset))
          .orderBy('number', 'desc')
          .limit(limit)
          .execute();
        return rows.map(({ data }) => data);
      }),
  };
}
