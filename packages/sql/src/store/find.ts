import type { Entries, Entry, Shelf, Slice } from '@sync/core';
import { sql } from 'kysely';
import type { DatasetName } from './dataset-row.ts';
import type { Lookup, StoreDialect } from './dialect.ts';
import { currentAt, ENTRY_COLUMNS, type EntryRow, shelfOf, toEntry } from './entry-row.ts';
import type { StoreSession } from './tables.ts';

// Old entries keep their terms until they are pruned, so a small slice looks further than its limit.
const FEWEST_POSTINGS = 64;

interface Search {
  dataset: DatasetName;
  shelf: Shelf;
  at: number;
  terms: readonly string[];
}

/** A term of an entry, with the entry if that is live and current. */
type Posting = { term: string; position: string | number | bigint } & (EntryRow | { key: null });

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

  // A term that was left halfway is finished on its own, so that the index is entered at that very place.
  const end = start + (fromPosition === '0' ? dialect.lookupSize : 1);
  const lookup: Lookup = {
    table: 'sync_terms',
    where: sql`shelf = ${shelfOf(search.dataset, search.shelf)} and position >= ${BigInt(fromPosition)}`,
    column: 'term',
    values: terms.slice(start, end),
  };
  const reach = Math.max(limit, FEWEST_POSTINGS);
  // MariaDB sorts if it is asked to order by a term that cannot vary.
  const order = lookup.values.length > 1 ? sql`term, position` : sql`position`;
  const postings =
    dialect.postings?.(lookup, reach + 1) ??
    sql`select dataset, term, position from sync_terms ${dialect.forceIndex?.('sync_terms_by_term') ?? sql``}
      where ${dialect.among(lookup)} order by ${order} limit ${reach + 1}`;
  const { rows } = await sql<Posting>`
    select t.term, t.position, ${sql.join(ENTRY_COLUMNS.map((column) => sql.id('e', column)))}
    from (${postings}) t left join sync_entries e
      on e.dataset = t.dataset and e.position = t.position and ${currentAt(search.at)} and deleted = 0`.execute(
    db,
  );

  // Sorting here spares the database a sort of whole records.
  const rank = new Map(terms.map((term, index) => [term, index]));
  rows.sort(
    (a, b) =>
      Number(rank.get(a.term)) - Number(rank.get(b.term)) || Number(BigInt(a.position) - BigInt(b.position)),
  );
  const entries: Entry[] = [];
  for (const [index, row] of rows.entries()) {
    if (index === reach || (entries.length === limit && row.key !== null)) {
      return { entries, next: slicePlace(row.term, row.position) };
    }
    if (row.key !== null) entries.push(toEntry(row));
  }
  const nextTerm = terms[end];
  return nextTerm === undefined ? { entries } : { entries, next: slicePlace(nextTerm) };
}
