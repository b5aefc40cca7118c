import type { Change } from '@sync/core';
import type { Cell } from '../database/driver.ts';
import { fieldOf } from './cell.ts';
import { itemsOf } from './fields.ts';
import { cellIdentity, identity } from './identity.ts';
import type { Cells, Layout, Target } from './layout.ts';
import { billsOf, storedLines } from './lines.ts';
import { markOn } from './mark.ts';
import { Refusal } from './misfit.ts';
import { cellsOf, keyCells, orRefusal, type Row, toRow } from './row.ts';
import type { Table } from './table.ts';
import type { Transactions } from './transaction.ts';

/** What a table should hold for one record, and what it does. */
interface Holding {
  key: string;
  wanted: readonly Cells[];
  stored: readonly Cells[];
}

/** What the tables hold of a batch of records. */
export interface Comparison {
  stale: string[];
  /** The identity of each header row that a record accounts for. */
  headers: string[];
  /** The identity of each parent that a record accounts for and that has lines. */
  parents: string[];
  lineCount: number;
}

export async function findStale(
  transactions: Transactions,
  changes: readonly Change<object>[],
): Promise<Comparison> {
  const { header, lines } = transactions.tables;
  const layouts = { header: header.layout, lines: lines?.layout };
  const stale = new Set<string>();
  const rows = changes.flatMap((change): Row[] => {
    const row = orRefusal(() => toRow(change, layouts, header.dialect));
    const items = lines ? itemsOf(change.record, lines.layout.list) : [];
    const isWhole = hasColumns(header.layout, [change.record]) && (!lines || hasColumns(lines.layout, items));
    if (row instanceof Refusal || !isWhole) stale.add(change.key);
    if (!(row instanceof Refusal)) return [row];
    // The table may hold an earlier version of a record that it now refuses. That row is no left-over.
    const cells = orRefusal(() => keyCells(change, header.layout, header.dialect));
    return cells instanceof Refusal ? [] : [{ key: change.key, op: 'delete', cells }];
  });

  const found = new Map<string, Cells>();
  await transactions.read(rows, async (some) => {
    for (const [id, cells] of await header.find(cellsOf(some))) found.set(id, cells);
  });
  const headers = new Set<string>();
  const holdings = rows.map(({ key, cells }) => {
    const id = identity(header.layout.key, cells);
    const stored = found.get(id);
    if (stored) headers.add(id);
    return { key, wanted: [cells], stored: stored ? [stored] : [] };
  });
  for (const key of await differing(transactions, header, holdings)) stale.add(key);

  const parents = new Map<string, Holding>();
  if (lines) {
    const unread = new Set(rows);
    await transactions.read(rows, async (some) => {
      const bills = await billsOf(header, lines, some);
      const stored = await storedLines(lines, bills);
      for (const { row, parent, lines: wanted } of bills) {
        const id = identity(lines.layout.parent, parent);
        parents.set(id, { key: row.key, wanted, stored: stored.get(id) ?? [] });
      }
      for (const row of some) unread.delete(row);
    });
    for (const { key } of unread) stale.add(key);
    for (const key of await differing(transactions, lines, [...parents.values()])) stale.add(key);
  }
  return {
    stale: changes.map(({ key }) => key).filter((key) => stale.has(key)),
    headers: [...headers],
    parents: [...parents.keys()],
    lineCount: [...parents.values()].reduce((count, { stored }) => count + stored.length, 0),
  };
}

/** Whether each value has a column. Someone may have dropped one. */
const hasColumns = ({ placements }: Layout, records: readonly unknown[]) =>
  placements.every(
    ({ column, field }) => column || records.every((record) => fieldOf(Object(record), field.name) == null),
  );

/** 0.1.0, which made no marks, wrote the empty text of a typed field as it is. An upgrade does not send that again. */
const isBlankText = (cell: Cell | undefined, { column, field }: Target) =>
  field?.type !== 'string' && cell === (column.capacity.kind === 'json' ? '""' : '');

/** Whether the stored rows are the wanted ones, in any order. A value that the database fills in may be anything. */
function agrees({ targets, shape }: Layout, { wanted, stored }: Holding): boolean {
  if (wanted.length !== stored.length) return false;
  const isOpen = (cell: Cell | undefined) => cell === undefined || (cell === null && shape.hasTriggers);
  const same = (a: Cells, b: Cells | undefined, target: Target) =>
    isOpen(a[target.at]) ||
    a[target.at] === b?.[target.at] ||
    (a[target.at] === null && !markOn(shape) && isBlankText(b?.[target.at], target)) ||
    cellIdentity(a[target.at], target) === cellIdentity(b?.[target.at], target);
  const inTurn = (a: readonly Cells[], b: readonly Cells[]) =>
    a.every((cells, index) => targets.every((target) => same(cells, b[index], target)));
  if (inTurn(wanted, stored)) return true;
  const given = targets.filter(({ at }) => !wanted.some((cells) => isOpen(cells[at])));
  const texts = (rows: readonly Cells[]) => rows.map((cells) => identity(given, cells)).sort();
  const [ours, theirs] = [texts(wanted), texts(stored)];
  // Rows that the given values tell apart are paired, so that their other values are compared too.
  if (new Set(ours).size < ours.length) return ours.every((text, index) => text === theirs[index]);
  const byText = new Map(stored.map((cells) => [identity(given, cells), cells]));
  const paired = wanted.map((cells) => byText.get(identity(given, cells)));
  return paired.every((cells) => cells !== undefined) && inTurn(wanted, paired);
}

/** The keys of the records that differ. Before a value counts as different, the database is asked how it would spell it. */
async function differing(
  transactions: Transactions,
  table: Table,
  holdings: readonly Holding[],
): Promise<string[]> {
  const { layout } = table;
  const suspects = holdings.filter((holding) => !agrees(layout, holding));
  const doubtful = suspects.flatMap(({ wanted, stored }) => (wanted.length === stored.length ? wanted : []));
  const spellings = layout.targets.map(() => new Map<Cell | undefined, Cell>());
  for (const target of layout.targets.filter(({ column }) => column.respell)) {
    const values = new Set(doubtful.flatMap((cells) => cells[target.at] ?? []));
    await transactions.read([...values], async (some) => {
      for (const [index, spelled] of (await table.respell(target, some)).entries())
        spellings[target.at]?.set(some[index], spelled);
    });
  }
  const respelled = (cells: Cells) => cells.map((cell, at) => spellings[at]?.get(cell) ?? cell);
  return suspects
    .filter((holding) => !agrees(layout, { ...holding, wanted: holding.wanted.map(respelled) }))
    .map(({ key }) => key);
}
