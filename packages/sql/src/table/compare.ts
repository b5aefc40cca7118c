import { type Change, type Differences, decodeKey, encodeKey, type SinkContext } from '@sync/core';
import type { Cell } from '../database/driver.ts';
import { fieldOf } from './cell.ts';
import { identity, recordValue } from './identity.ts';
import { KeySet } from './key-set.ts';
import type { Cells, Layout, Target } from './layout.ts';
import { markFor, markOn } from './mark.ts';
import { type Destination, describeTables, lookAtTables, tableNames } from './prepare.ts';
import { findStale } from './stale.ts';
import type { Table } from './table.ts';
import { type Transactions, withTables } from './transaction.ts';

const KEYS_PER_PAGE = 2000;

/**
 * Looks up each batch of records, and remembers a digest of each key. Only if a table then has more rows than were
 * found is it walked for left-overs.
 */
export async function* compareTables(
  destination: Destination,
  records: AsyncIterable<Change<object>[]>,
  context: SinkContext,
): AsyncIterable<Differences> {
  const layouts = await lookAtTables(destination, context.fields);
  if (!layouts) {
    for await (const changes of records) yield { stale: changes.map(({ key }) => key) };
    return;
  }
  const { header, lines } = layouts;
  const reading = <T>(work: (transactions: Transactions) => Promise<T>) =>
    withTables(destination, layouts, context.signal, work);

  const accounted = { header: new KeySet(), lines: new KeySet() };
  const found = { header: 0, lines: 0 };
  let order: number[] | undefined;
  for await (const changes of records) {
    const { stale, headers, parents, lineCount } = await reading((transactions) =>
      findStale(transactions, changes),
    );
    for (const id of headers) accounted.header.add(id);
    for (const id of parents) accounted.lines.add(id);
    found.header += headers.length;
    found.lines += lineCount;
    order ??= keyOrder(header, changes);
    if (stale.length) yield { stale };
  }

  /** Walks a table's values of `by`, which stand for the header's key. */
  async function* leftOvers(which: 'header' | 'lines', by: Target[]): AsyncIterable<Differences> {
    let left = await reading(async ({ tables }) => (await tables[which]?.count()) ?? 0);
    if (left === found[which]) return;
    for (let last: Cells | undefined; left > 0; left -= KEYS_PER_PAGE) {
      context.signal.throwIfAborted();
      const page = await reading(
        async ({ tables }) => (await tables[which]?.valuesAfter(by, last, KEYS_PER_PAGE)) ?? [],
      );
      last = page.at(-1);
      let strangers = page.filter((cells) => !accounted[which].has(identity(by, cells)));
      if (which === 'lines')
        strangers = await reading(({ tables }) => withoutHeader(tables.header, by, strangers));
      const extra = strangers.map((cells) => changeFor(header, valuesIn(by, cells), order));
      // Ownership is checked after the rows are read. Another strategy removes our mark before it writes, so its rows
      // are never taken for our left-overs.
      if (extra.length) yield { extra, exclusive: await isExclusive(destination, context) };
      if (page.length < KEYS_PER_PAGE) return;
    }
  }
  yield* leftOvers('header', header.key);
  // Lines that point at anything but the key have a foreign key, so they cannot outlive their header.
  const parent = header.key.flatMap((target) => lines?.parent[lines.link.indexOf(target)] ?? []);
  if (parent.length === header.key.length) yield* leftOvers('lines', parent);
}

const valuesIn = (by: readonly Target[], cells: Cells) =>
  by.map(({ column, at }) => recordValue(cells[at], column));

/** The parents that have no header row. The lines of the others go with that row. */
async function withoutHeader(
  header: Table,
  by: readonly Target[],
  parents: readonly Cells[],
): Promise<Cells[]> {
  const { key } = header.layout;
  const asHeader = (cells: Cells) => {
    const keyCells: Cell[] = [];
    for (const [index, { at }] of key.entries()) keyCells[at] = cells[by[index]?.at ?? 0] ?? null;
    return keyCells;
  };
  const stored = await header.find(parents.map(asHeader), key);
  return parents.filter((cells) => !stored.has(identity(key, asHeader(cells))));
}

/** For each part of the strategy's key, if that is a list, the index of its column in the table's key. */
function keyOrder({ key }: Layout, changes: readonly Change<object>[]): number[] | undefined {
  for (const change of changes) {
    const parts = key[0]?.field && decodeKey(change.key);
    if (!Array.isArray(parts)) return undefined;
    const values = key.map(({ field }) => String(fieldOf(change.record, field?.name ?? '')));
    const order = parts.map((part) => values.indexOf(part));
    if (!order.includes(-1) && new Set(order).size === key.length) return order;
  }
  return undefined;
}

/** The key and record by which `write` deletes the row with these values in its key. */
function changeFor({ key }: Layout, values: string[], order: number[] | undefined) {
  const [first = ''] = values;
  if (!key[0]?.field) return { key: first, record: {} };
  const record = Object.fromEntries(key.map(({ field }, index) => [field?.name, values[index]]));
  const parts = order?.map((index) => values[index] ?? '') ?? (values.length > 1 ? values : first);
  try {
    return { key: encodeKey(parts), record };
  } catch {
    // No record could have so blank or so long a key, but a row can.
    return { key: JSON.stringify(values), record };
  }
}

async function isExclusive(destination: Destination, context: SinkContext): Promise<boolean> {
  const shapes = await describeTables(destination);
  return tableNames(destination.settings).every((name, index) => {
    const shape = shapes?.[index];
    return shape !== undefined && markOn(shape) === markFor(context, name);
  });
}
