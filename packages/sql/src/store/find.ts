import type { Entries, Shelf, Slice } from '@sync/core';
import { type RawBuilder, type SqlBool, sql } from 'kysely';
import type { DatasetName } from './dataset-row.ts';
import type { IndexSearch, StoreDialect } from './dialect.ts';
import { currentAt, ENTRY_COLUMNS, type EntryRow, readable, shelfOf, toEntry } from './entry-row.ts';
import type { StoreSession } from './tables.ts';

interface Search {
  dataset: DatasetName;
  shelf: Shelf;
  at: number;
  terms: readonly string[];
}

/** A term, with an entry that has it. */
type Posting = { term: string; position: string | number | bigint } & EntryRow;

const inByteOrder = (terms: readonly string[]) =>
  Array.from(new Set(terms), (term) => Buffer.from(term))
    .sort(Buffer.compare)
    .map(String);

const slicePlace = (term: string, position: Posting['position'] = 0) =>
  JSON.stringify([term, String(position)]);

/** Selects a search's first postings, by term and then position. */
function postings(dialect: StoreDialect, search: IndexSearch, limit: number): RawBuilder<unknown> {
  // MariaDB sorts if it is asked to order by a term that cannot vary.
  const order = search.values.length > 1 ? sql`term, position` : sql`position`;
  const first =
    dialect.postings?.(search, limit) ??
    sql`select dataset, term, position from sync_terms ${dialect.forceIndex?.('sync_terms_by_term') ?? sql``}
      where ${dialect.among(search)} order by ${order} limit ${limit}`;
  return sql`select t.term, t.position, ${sql.join(ENTRY_COLUMNS.map((column) => sql.id('e', column)))}
    from (${first}) t left join sync_entries e on e.dataset = t.dataset and e.position = t.position`;
}

/** One slice of the entries that have any of the terms, by term and then in the order of writing. */
export async function find(
  db: StoreSession,
  dialect: StoreDialect,
  { dataset, shelf, at, terms: wanted }: Search,
  { after, limit }: Slice,
): Promise<Entries> {
  const terms = inByteOrder(wanted);
  const [fromTerm, fromPosition]: [string, string] = after ? JSON.parse(after) : [terms[0], '0'];
  const start = terms.indexOf(fromTerm);
  if (start < 0) return { entries: [] };

  // A term that the last slice ended in is queried alone, so that the index can seek straight to its next position.
  const end = start + (fromPosition === '0' ? dialect.searchSize : 1);
  const values = terms.slice(start, end);
  const on = (shelf: RawBuilder<unknown>) => {
    // Unlike a join, a scalar subquery keeps the index's order.
    const isLive = sql`(select deleted from sync_entries e
      where e.dataset = sync_terms.dataset and e.position = sync_terms.position and ${currentAt(at)}) = 0`;
    const where = sql<SqlBool>`shelf = ${shelf} and position >= ${BigInt(fromPosition)} and ${isLive}`;
    return postings(dialect, { table: 'sync_terms', where, column: 'term', values }, limit + 1);
  };
  // The terms of replaced records are under the shelf's negative, which only a read of an earlier version needs.
  const past = sql`-${shelfOf(dataset, shelf, sql`version > ${readable(at)}`)}`;
  const { rows } = await sql<Posting>`${on(shelfOf(dataset, shelf))} union all ${on(past)}`.execute(db);

  // Sorting here spares the database a sort of whole records.
  const rank = new Map(terms.map((term, index) => [term, index]));
  rows.sort(
    (a, b) =>
      Number(rank.get(a.term)) - Number(rank.get(b.term)) || Number(BigInt(a.position) - BigInt(b.position)),
  );
  const entries = rows.slice(0, limit).map(toEntry);
  const beyond = rows[limit];
  if (beyond) {
    const halfway = beyond.term === rows[limit - 1]?.term;
    return { entries, next: slicePlace(beyond.term, halfway ? beyond.position : 0) };
  }
  const nextTerm = terms[end];
  return nextTerm === undefined ? { entries } : { entries, next: slicePlace(nextTerm) };
}
