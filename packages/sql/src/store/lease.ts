import { randomUUID } from 'node:crypto';
import { type Lease, SyncError, storeErrors } from '@sync/core';
import { type SqlBool, sql } from 'kysely';
import type { Backend } from './backend.ts';
import { discard, prune, rollback, sweep } from './cleanup.ts';
import { commit } from './commit.ts';
import {
  type DatasetName,
  editRow,
  type Locked,
  lockRow,
  named,
  selectRow,
  type Transact,
  withRow,
} from './dataset-row.ts';
import { readFormat } from './format.ts';
import { clearReplaced } from './replaced.ts';
import { dropView, expose, renameView } from './view/expose.ts';

/** Grants the lease, unless another one lasts beyond `now`. */
export async function acquire(backend: Backend, dataset: DatasetName, now: number, until: number) {
  // Check without a lock first, so that a waiting process does not queue behind the holder's transactions.
  const held = await backend.read((db) =>
    db
      .selectFrom('sync_datasets')
      .select('id')
      .where(named(dataset))
      .where('leased_until', '>', Math.floor(now))
      .execute(),
  );
  if (held.length > 0) return undefined;

  // A process that is silent for a whole lease has lost it, so its locks need not last any longer.
  const stallMs = until - now;
  // Random, because a counter would repeat after a dataset is dropped and created again.
  const token = randomUUID();
  const grant = async (row: Locked) => {
    // A newer release may have migrated the store since this process opened it.
    await readFormat(row.db);
    if (row.leasedUntil > now) return undefined;
    editRow(row, { lease: token, leased_until: Math.ceil(until) });
    return leaseOn(backend, dataset, { id: row.id, token, stallMs });
  };
  return withRow(backend, dataset, grant, stallMs);
}

function leaseOn(
  backend: Backend,
  dataset: DatasetName,
  { id, token, stallMs }: { id: number; token: string; stallMs: number },
): Lease {
  // With no parameters, the lock shares a round trip with the start of the transaction.
  const ours = sql<SqlBool>`id = ${sql.lit(id)} and lease = ${sql.lit(token)}`;
  const fenced: Transact = (work, options) =>
    backend.write(
      async (db) => {
        const row = await lockRow(db, backend.dialect, ours);
        if (!row) throw storeErrors.leaseLost(dataset.name);
        return work(row);
      },
      { ...options, stallMs },
    );

  return {
    commitSize: backend.dialect.commitSize,
    async renew(until) {
      await fenced(async (row) => editRow(row, { leased_until: Math.ceil(until) }));
    },
    async release() {
      await fenced(async (row) => editRow(row, { lease: null, leased_until: 0 })).catch((error) => {
        if (!(error instanceof SyncError && error.code === 'LEASE_LOST')) throw error;
      });
    },
    async commit(batch) {
      let more = await fenced((row) => commit(row, batch));
      // The commit stands whatever happens here. The next publish clears what is left.
      while (more) more = await fenced(clearReplaced).catch(() => false);
    },
    rollback: () => rollback(fenced),
    prune: (floor) => prune(fenced, floor),
    expose: (fields, indexes = []) => expose(backend, fenced, dataset, fields, indexes),
    async rename(name) {
      await fenced((row) => rename(row, dataset, { ...dataset, name }));
      await sweep(backend);
    },
    async drop() {
      await fenced(async (row) => {
        discard(row);
        await dropView(row, dataset);
      });
      await sweep(backend);
    },
  };
}

async function rename(row: Locked, from: DatasetName, to: DatasetName): Promise<void> {
  const target = await lockRow(row.db, row.dialect, named(to));
  if (target) {
    const { state } = await selectRow(target).select('state').executeTakeFirstOrThrow();
    if (state !== null || target.id === row.id) throw storeErrors.nameTaken(to.name);
    discard(target);
  }
  editRow(row, { name: to.name, lease: null, leased_until: 0 });

  // Views come last, because MySQL commits before it changes one.
  if (target) await dropView(target, to);
  await renameView(row, from, to);
}
