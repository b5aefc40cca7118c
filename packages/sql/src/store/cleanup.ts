import { sql } from 'kysely';
import type { Backend } from './backend.ts';
import { editRow, type Locked, lockRow, type Transact } from './dataset-row.ts';
import { byShelf, entriesAlong, locate, reinstate, remove, withdraw } from './entries.ts';
import { firstPosition, NOT_ENDED } from './tables.ts';
import { dropTables } from './view/expose.ts';

// Large clean-ups run as many short transactions, each of which leaves the dataset consistent.
const STEP_ENTRIES = 1000;

/** One step's entries, in the order of writing, and where the next step starts if there may be more. */
async function readStep({ db, dialect, id }: Locked, from: bigint, below = firstPosition(NOT_ENDED)) {
  const rows = await db
    .selectFrom(entriesAlong(dialect, 'primary'))
    .select(['position', 'shelf', 'key', 'version', 'deleted'])
    .where('dataset', '=', id)
    .where('position', '>=', from)
    .where('position', '<', below)
    .orderBy('position')
    .limit(STEP_ENTRIES)
    .execute();
  const entries = rows.map((row) => ({ ...row, position: BigInt(row.position), shelf: Number(row.shelf) }));
  const last = entries[STEP_ENTRIES - 1];
  return { entries, next: last && last.position + 1n };
}

const positionsOf = (entries: { position: bigint }[]) => entries.map(({ position }) => position);
const keysOf = (entries: { key: string }[]) => [...new Set(entries.map(({ key }) => key))];

/** Empties the draft. */
export async function rollback(transact: Transact): Promise<void> {
  let from: bigint | undefined;
  do {
    from = await transact(async (row) => {
      if (row.drafted === 0) return undefined;
      const { entries, next } = await readStep(row, from ?? firstPosition(row.version + 1));
      withdraw(row, positionsOf(entries));
      for (const [shelf, group] of byShelf(entries)) reinstate(row, shelf, keysOf(group));
      if (!next) editRow(row, { drafted: 0 });
      return next;
    });
  } while (from);
}

/**
 * Removes the history before version `wanted`. Only entries written since the last prune can have replaced others, so
 * it visits just those.
 */
export async function prune(transact: Transact, wanted: number): Promise<void> {
  const step = async (row: Locked) => {
    const floor = Math.max(row.floor, Math.min(wanted, row.version));
    if (floor > row.floor) editRow(row, { floor });
    const end = firstPosition(floor + 1);
    if (row.pruneFrom === undefined || row.pruneFrom >= end) return undefined;

    const { entries, next } = await readStep(row, row.pruneFrom, end);
    const reached = Number(entries.at(-1)?.version);
    for (const [shelf, group] of byShelf(entries)) {
      remove(row, positionsOf(await locate(row, shelf, keysOf(group), sql`ended <= ${reached}`)));
    }
    remove(row, positionsOf(entries.filter(({ deleted }) => Number(deleted))));
    editRow(row, { prune_from: next ?? end });
    return next;
  };
  while (await transact(step));
}

/** Takes a dataset out of sight at once, and ends its lease. {@link sweep} then removes it. */
export const discard = (row: Locked) => editRow(row, { namespace: null, name: null, lease: null });

/** Removes every discarded dataset, those that a crash left behind too. */
export async function sweep(backend: Backend): Promise<void> {
  const discarded = await backend.read((db) =>
    db.selectFrom('sync_datasets').select('id').where('namespace', 'is', null).execute(),
  );
  for (const { id } of discarded) {
    let from: bigint | undefined;
    do {
      from = await backend.write(async (db) => {
        const row = await lockRow(db, backend.dialect, sql`id = ${Number(id)}`);
        if (!row) return undefined;
        await dropTables(row);
        const { entries, next } = await readStep(row, from ?? 0n);
        remove(row, positionsOf(entries));
        if (next) return next;
        await db.deleteFrom('sync_runs').where('dataset', '=', row.id).execute();
        await db.deleteFrom('sync_datasets').where('id', '=', row.id).execute();
        return undefined;
      });
    } while (from);
  }
}
