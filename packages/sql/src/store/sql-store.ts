import type { Store, StoredDataset } from '@sync/core';
import { viewName } from '../database/names.ts';
import { Backend } from './backend.ts';
import { type DatasetName, editRow, HEAD_COLUMNS, selectRow, toHead, withRow } from './dataset-row.ts';
import type { StoreDialect } from './dialect.ts';
import { acquire } from './lease.ts';
import { datasetReader } from './reader.ts';

/** A store in a SQL database. */
export interface SqlStore extends Store {
  /**
   * Creates the store's tables, or brings them up to date. First use does so too: call this ahead of time, with
   * a role that may change tables, if the application's role may not.
   */
  migrate(): Promise<void>;
  /** The name of the view that shows a strategy's published records. */
  viewName(strategy: string, namespace?: string): string;
}

function storedDataset(backend: Backend, dataset: DatasetName): StoredDataset {
  const reader = datasetReader(backend, dataset);
  return {
    ...reader,
    acquire: (now, until) => acquire(backend, dataset, now, until),

    async swapMemo(expected, memo) {
      if ((await reader.head()).memo !== expected) return false;
      return withRow(backend, dataset, async (row) => {
        const found = await selectRow(row).select('memo').executeTakeFirstOrThrow();
        if ((found.memo ?? undefined) !== expected) return false;
        editRow(row, { memo });
        return true;
      });
    },

    addRun: (data, keep) =>
      withRow(backend, dataset, async ({ db, id }) => {
        const last = await db
          .selectFrom('sync_runs')
          .select('number')
          .where('dataset', '=', id)
          .orderBy('number', 'desc')
          .limit(1)
          .executeTakeFirst();
        const number = Number(last?.number ?? 0) + 1;
        await db.insertInto('sync_runs').values({ dataset: id, number, data }).execute();
        if (number <= keep) return;
        await db
          .deleteFrom('sync_runs')
          .where('dataset', '=', id)
          .where('number', '<=', number - keep)
          .execute();
      }),
  };
}

export function sqlStore(dialect: StoreDialect): SqlStore {
  const backend = new Backend(dialect);
  let users = 0;
  return {
    dataset: (namespace, name) => storedDataset(backend, { namespace, name }),
    heads: (namespace) =>
      backend.read(async (db) => {
        const rows = await db
          .selectFrom('sync_datasets')
          .select(['name', ...HEAD_COLUMNS])
          .where('namespace', '=', namespace)
          .execute();
        return new Map(rows.map((row) => [String(row.name), toHead(row)]));
      }),
    migrate: () => backend.open(),
    viewName,
    close: () => backend.close(),
    retain() {
      users++;
      return async () => (--users === 0 ? backend.close() : undefined);
    },
  };
}
