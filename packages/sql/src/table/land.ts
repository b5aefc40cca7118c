import { applyRows } from './apply.ts';
import type { Cells } from './layout.ts';
import { Refusal } from './misfit.ts';
import { alone, inOrder, isOrdered, type Unit } from './order.ts';
import { cellsOf, nullFinder, type Row } from './row.ts';
import type { Transactions } from './transaction.ts';
import { writeUnits } from './units.ts';

/** Says that a row has landed, or why it was refused. */
export type Settle = (row: Row, refusal?: unknown) => void;

/** Lands as many rows as can be. Nearly always that is one transaction; the rest is for when it is refused. */
export async function land(transactions: Transactions, rows: readonly Row[], settle: Settle): Promise<void> {
  const { tables } = transactions;
  if (!(await transactions.attempt(() => applyRows(tables, rows)))) {
    for (const row of rows) settle(row);
    return;
  }
  const inHeader = nullFinder(tables.header.layout);
  const inLine = tables.lines && nullFinder(tables.lines.layout);
  const hopeful = rows.filter((row) => {
    const reason =
      row.op === 'upsert' &&
      (inHeader(row.cells) ?? row.lines?.map((cells) => inLine?.(cells)).find(Boolean));
    if (reason) settle(row, new Refusal(reason));
    return !reason;
  });
  await landUnits(transactions, await unitsOf(transactions, hopeful), settle);
}

async function unitsOf(transactions: Transactions, rows: readonly Row[]): Promise<Unit[]> {
  const { header } = transactions.tables;
  const sorted = [...rows.filter(({ op }) => op === 'delete'), ...rows.filter(({ op }) => op === 'upsert')];
  if (!isOrdered(header.layout)) return sorted.map(alone);
  const stored = new Map<string, Cells>();
  await transactions.read(rows, async (some) => {
    for (const [key, cells] of await header.find(cellsOf(some))) stored.set(key, cells);
  });
  return inOrder(header.layout, sorted, stored);
}

async function landUnits(transactions: Transactions, units: readonly Unit[], settle: Settle): Promise<void> {
  const { tables } = transactions;
  const write = (some: Unit[]) => writeUnits(tables.header, some, (rows) => applyRows(tables, rows));
  for await (const { items, refusal } of transactions.sift(units, write)) {
    const rows = items.flatMap(({ rows }) => rows);
    // Rows that were written as one unit and refused are tried one by one, so that each lands or gets its own reason.
    if (refusal && rows.length > 1) await landUnits(transactions, rows.map(alone), settle);
    else
      for (const row of rows)
        settle(row, refusal && !(await isAbsent(transactions, row)) ? refusal : undefined);
  }
}

/** A key that the database refuses even to look for is not in the table, so its delete has nothing to do. */
async function isAbsent(transactions: Transactions, { op, cells }: Row): Promise<boolean> {
  const { header } = transactions.tables;
  return (
    op === 'delete' && Boolean(await transactions.attempt(() => header.find([cells], header.layout.key)))
  );
}
