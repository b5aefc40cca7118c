import type { Head } from '@sync/core';
import { type Expression, type Selectable, type SqlBool, sql, type Updateable } from 'kysely';
import type { Backend } from './backend.ts';
import type { StoreDialect } from './dialect.ts';
import type { StoreSession, Tables } from './tables.ts';
import { type Exposure, exposureOf } from './view/exposure.ts';

export interface DatasetName {
  namespace: string;
  name: string;
}

/** A transaction that has locked a dataset's row, and what the row held. */
export interface Locked {
  db: StoreSession;
  dialect: StoreDialect;
  id: number;
  version: number;
  floor: number;
  /** How many entries have been written to the draft, withdrawn ones included. */
  drafted: number;
  /** Where pruning goes on; absent while no entry has ever been replaced or deleted. */
  pruneFrom: bigint | undefined;
  leasedUntil: number;
  exposure: Exposure;
}

/** Runs one transaction on a dataset's locked row. */
export type Transact = <T>(work: (row: Locked) => Promise<T>, options?: { patient?: boolean }) => Promise<T>;

export const HEAD_COLUMNS = ['version', 'state', 'memo', 'leased_until'] as const;

export const toHead = (
  row?: Pick<Selectable<Tables['sync_datasets']>, (typeof HEAD_COLUMNS)[number]>,
): Head => ({
  version: Number(row?.version ?? 0),
  state: row?.state ?? undefined,
  memo: row?.memo ?? undefined,
  leasedUntil: Number(row?.leased_until ?? 0),
});

export const named = ({ namespace, name }: DatasetName) =>
  sql<SqlBool>`namespace = ${namespace} and name = ${name}`;

/** The dataset's id, looked up within each query because another process may rename or drop it at any time. */
export const idOf = (dataset: DatasetName) =>
  sql<number>`(select id from sync_datasets where ${named(dataset)})`;

export async function lockRow(
  db: StoreSession,
  dialect: StoreDialect,
  which: Expression<SqlBool>,
): Promise<Locked | undefined> {
  const row = await db
    .selectFrom('sync_datasets')
    .select(['id', 'version', 'floor', 'drafted', 'prune_from', 'leased_until', 'fields'])
    .where(which)
    .$if(dialect.rowLocks, (query) => query.forUpdate())
    .executeTakeFirst();
  return (
    row && {
      db,
      dialect,
      id: Number(row.id),
      version: Number(row.version),
      floor: Number(row.floor),
      drafted: Number(row.drafted),
      pruneFrom: row.prune_from === null ? undefined : BigInt(row.prune_from),
      leasedUntil: Number(row.leased_until),
      exposure: exposureOf(row.fields),
    }
  );
}

export const selectRow = ({ db, id }: Locked) => db.selectFrom('sync_datasets').where('id', '=', id);

type Edit = Updateable<Tables['sync_datasets']>;

export const updateRow = ({ db, id }: Locked, values: Edit) =>
  db.updateTable('sync_datasets').set(values).where('id', '=', id);

export const editRow = (row: Locked, values: Edit): void => row.db.queue(updateRow(row, values));

/** Runs a transaction that needs no lease on the dataset's row, which it creates if need be. */
export function withRow<T>(
  backend: Backend,
  dataset: DatasetName,
  work: (row: Locked) => Promise<T>,
  stallMs?: number,
): Promise<T> {
  const { dialect } = backend;
  const lockOrCreate = async (db: StoreSession): Promise<Locked> => {
    const row = await lockRow(db, dialect, named(dataset));
    if (row) return row;
    await db.insertInto('sync_datasets').values(dataset).modifyEnd(dialect.skipDuplicates('id')).execute();
    return lockOrCreate(db);
  };
  return backend.write(
    async (db) => work(await lockOrCreate(db)),
    { stallMs },
    async (db) => dialect.evict?.(db, named(dataset)),
  );
}
