import { identity } from './identity.ts';
import type { Cells, LinesLayout, Target } from './layout.ts';
import { billsOf, writeLines } from './lines.ts';
import { Refusal } from './misfit.ts';
import { selfReferences } from './order.ts';
import { cellsOf, type Row } from './row.ts';
import type { Table } from './table.ts';
import { upsertExactly } from './upsert.ts';

/** A sink's tables, in one transaction. */
export interface SinkTables {
  header: Table;
  lines?: Table<LinesLayout>;
}

/** Applies rows that do not wait for each other, with their lines. Deletes go first, since they free unique values. */
export async function applyRows({ header, lines }: SinkTables, rows: readonly Row[]): Promise<void> {
  const deletes = rows.filter(({ op }) => op === 'delete');
  const upserts = rows.filter(({ op }) => op === 'upsert');
  if (lines) await writeLines(lines, await billsOf(header, lines, deletes));
  await deleteExactly(header, cellsOf(deletes));
  const landed = await upsertExactly(header, cellsOf(upserts), lines?.layout.link);
  if (lines) await writeLines(lines, await billsOf(header, lines, upserts, landed));
}

/** Where the table's idea of equal keys may be looser than ours, only an exact match is deleted. */
async function deleteExactly(table: Table, rows: readonly Cells[]): Promise<void> {
  const { key } = table.layout;
  const cascades = selfReferences(table.layout).filter(({ cascades }) => cascades);
  if (cascades.length === 0 && key.every(({ column }) => column.exact)) return table.delete(key, rows);
  const stored = await table.find(rows, cascades.length ? undefined : key);
  const doomed = rows.map((cells) => stored.get(identity(key, cells))).filter((cells) => cells !== undefined);
  for (const { from, to } of cascades) await refuseCascade(table, doomed, from, to);
  await table.delete(key, doomed);
}

/** A cascade within the table would delete the rows of records that are still live. */
async function refuseCascade(table: Table, doomed: readonly Cells[], from: Target[], to: Target[]) {
  const { key } = table.layout;
  const pointers = from.map((target, index) => ({ ...target, at: to[index]?.at ?? 0 }));
  const going = new Set(doomed.map((cells) => identity(key, cells)));
  const child = (await table.select(pointers, doomed, key)).find((cells) => !going.has(identity(key, cells)));
  if (!child) return;
  throw new Refusal(
    `The row ${identity(key, child)} points at this one, and the table's foreign key would delete it too. This row goes once no other points at it.`,
  );
}
