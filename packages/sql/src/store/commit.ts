import type { Commit, Shelf, Write } from '@sync/core';
import { sql } from 'kysely';
import type { Column } from '../database/driver.ts';
import type { BulkInsert } from '../database/session.ts';
import { type Locked, updateRow } from './dataset-row.ts';
import { byShelf, type Located, locate, reinstate, supersede, withdraw } from './entries.ts';
import { clearReplaced } from './replaced.ts';
import { firstPosition, NOT_ENDED, shelfId } from './tables.ts';
import { addRows, readyTables } from './view/index-table.ts';
import { shownInViews } from './view/shown.ts';

type Put = Extract<Write, { op: 'put' }>;
type Tagged = { position: bigint; terms?: readonly string[] };

/** Applies a commit to the dataset whose row is locked, and says whether {@link clearReplaced} has more to do. */
export async function commit(
  row: Locked,
  { writes, state, publish, onlyNewKeys, now }: Commit,
): Promise<boolean> {
  const draft = row.version + 1;
  let { drafted, pruneFrom } = row;
  // Reading comes first, so that all the writing goes to the database together.
  const shelves = [];
  for (const [shelf, edits] of byShelf(writes)) {
    const keys = edits.map(({ key }) => key);
    shelves.push({
      shelf,
      edits,
      newest: onlyNewKeys ? [] : await locate(row, shelfId(row.id, shelf), keys, sql`ended = ${NOT_ENDED}`),
    });
  }
  const inserts: BulkInsert[] = [];
  for (const { shelf, edits, newest } of shelves) {
    const replaced = editExisting(row, shelfId(row.id, shelf), edits, newest);
    const puts = edits.filter((write) => write.op === 'put');
    inserts.push(...entryInserts(row, shelf, puts, firstPosition(draft) + BigInt(drafted), now));
    drafted += puts.length;
    if (replaced || puts.some(({ deleted }) => deleted)) pruneFrom ??= firstPosition(draft);
  }
  const progress = publish ? { version: draft, drafted: 0 } : { drafted };
  row.db.queueTogether([...inserts, updateRow(row, { state, prune_from: pruneFrom, ...progress })]);
  if (writes.some(({ shelf, op }) => shelf === 'records' && op === 'put')) {
    const at = (count: number) => firstPosition(draft) + BigInt(count);
    for (const table of readyTables(row)) addRows(row, table, at(row.drafted), at(drafted));
  }
  return publish === true && clearReplaced(row, draft);
}

/** Does what the writes ask of each key's newest entry, and says whether a published one was replaced. */
function editExisting(
  row: Locked,
  shelf: number,
  writes: readonly Write[],
  found: readonly Located[],
): boolean {
  if (found.length === 0) return false;
  const newest = new Map(found.map(({ key, position }) => [key, position]));
  const draftStart = firstPosition(row.version + 1);
  const tagged: Tagged[] = [];
  const withdrawn: bigint[] = [];
  const reverted: string[] = [];
  const replaced: string[] = [];
  for (const write of writes) {
    const position = newest.get(write.key);
    if (position === undefined) continue;
    if (write.op === 'tag') tagged.push({ position, terms: write.terms });
    else if (position >= draftStart) {
      withdrawn.push(position);
      if (write.op === 'revert') reverted.push(write.key);
    } else if (write.op === 'put') replaced.push(write.key);
  }
  row.db.queueTogether([
    { ...termInsert(row, shelf, tagged), onConflict: row.dialect.skipDuplicates('term') },
  ]);
  withdraw(row, withdrawn);
  reinstate(row, shelf, reverted);
  supersede(row, shelf, replaced);
  return replaced.length > 0;
}

function entryInserts(
  row: Locked,
  shelf: Shelf,
  puts: readonly Put[],
  start: bigint,
  now: number,
): BulkInsert[] {
  const placed = puts.map(({ terms }, index) => ({ position: start + BigInt(index), terms }));
  const columns: Column[] = [
    { name: 'dataset', constant: row.id },
    { name: 'shelf', constant: shelfId(row.id, shelf) },
    { name: 'version', constant: row.version + 1 },
    { name: 'ended', constant: NOT_ENDED },
    { name: 'written_at', constant: Math.floor(now) },
    { name: 'position', values: placed.map(({ position }) => position), type: 'bigint' },
    { name: 'key', values: puts.map(({ key }) => key) },
    { name: 'data', values: puts.map(({ data }) => data) },
  ];
  // Most batches need neither of these, and every value sent has a price.
  if (puts.some(({ deleted }) => deleted)) {
    columns.push({ name: 'deleted', values: puts.map(({ deleted }) => (deleted ? 1 : 0)), type: 'smallint' });
  }
  const shown = shelf === 'records' ? puts.map(({ data }) => shownInViews(data)) : [];
  if (shown.some(Boolean)) columns.push({ name: 'shown', values: shown });

  return [
    { table: 'sync_entries', columns, verb: row.dialect.insertVerb },
    termInsert(row, shelfId(row.id, shelf), placed),
  ];
}

function termInsert({ dialect, id }: Locked, shelf: number, entries: readonly Tagged[]): BulkInsert {
  const positions: bigint[] = [];
  const values: string[] = [];
  for (const { position, terms = [] } of entries) {
    for (const term of terms.length > 1 ? new Set(terms) : terms) {
      positions.push(position);
      values.push(term);
    }
  }
  const columns = [
    { name: 'dataset', constant: id },
    { name: 'shelf', constant: shelf },
    { name: 'position', values: positions, type: 'bigint' },
    { name: 'term', values },
  ];
  return { table: 'sync_terms', columns, verb: dialect.insertVerb };
}
