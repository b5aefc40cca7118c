import type { Entries, Shelf, Slice } from '@sync/core';
import { sql } from 'kysely';
import type { DatasetName } from './dataset-row.ts';
import type { IndexSearch, StoreDialect } from './dialect.ts';
import { currentAt, ENTRY_COLUMNS, type EntryRow, shelfOf, toEntry } from './entry-row.ts';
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

/** One slice of the entries that have any of the terms, by term and then in the order of writing. */
export async function find(
  db: StoreSession,
  dialect: StoreDialect,
  search: Search,
  { after, limit }: Slice,
): Promise<Entries> {
  const terms = inByteOrder(search.terms);
  const [fromTerm, fromPosition]: [string, string] = after ? JSON.parse(after) : [terms[0], '0'];
  const start = terms.indexOf(fromTerm);
  if (start < 0) return { entries: [] };

  // A term that the last slice ended in is queried alone, so that the index can seek straight to its next position.
  const end = start + (fromPosition === '0' ? dialect.searchSize : 1);
  // Replaced entries keep their terms until pruned, so filter them out. Unlike a join, a scalar subquery keeps the
  // index's order.
  const isLive = sql`(select deleted from sync_entries e
    where e.dataset = sync_terms.dataset and e.position = sync_terms.position and ${currentAt(search.at)}) = 0`;
  const byTerm: IndexSearch = {
    table: 'sync_terms',
    where: sql`shelf = ${shelfOf(search.dataset, search.shelf)} and position >= ${BigInt(fromPosition)} and ${isLive}`,
    column: 'term',
    values: terms.slice(start, end),
  };
  // MariaDB sorts if it is asked to order by a term that cannot vary.
  const order = byTerm.values.length > 1 ? sql`term, position` : sql`position`;
  const postings =
    dialect.postings?.(byTerm, limit + 1) ??
    sql`select dataset, term, position from sync_terms ${dialect.forceIndex?.('sync_terms_by_term') ?? sql``}
      where ${dialect.among(byTerm)} order by ${order} limit ${limit + 1}`;
  const { rows } = await sql<Posting>`
    select t.term, t.position, ${sql.join(ENTRY_COLUMNS.map((column) => sql.id('e', column)))}
    from (${postings}) t left join sync_entries e on e.dataset = t.dataset and e.position = t.position`.execute(
    db,
  );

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
