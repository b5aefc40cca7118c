import { groupBy } from './dialect.ts';
import { identity, isFilled, recordValue } from './identity.ts';
import type { Cells, LinesLayout } from './layout.ts';
import { Refusal } from './misfit.ts';
import { inOrder, isOrdered } from './order.ts';
import { cellOf, cellsOf, orRefusal, type Row } from './row.ts';
import type { Table } from './table.ts';
import { writeUnits } from './units.ts';

/** The lines that one header is to have. */
export interface Bill {
  row: Row;
  /** The cells that name the header in each line. */
  parent: Cells;
  lines: Cells[];
}

/**
 * Gives the rows' lines the cells that name their header. If those are not the header's key, they are taken from
 * `known` or read, and a row that is not in the table is left out.
 */
export async function billsOf(
  header: Table,
  { layout, dialect }: Table<LinesLayout>,
  rows: readonly Row[],
  known?: Map<string, Cells>,
): Promise<Bill[]> {
  const { key } = header.layout;
  const { link } = layout;
  const read = [...new Set([...key, ...link])];
  const stored = read.length > key.length ? (known ?? (await header.find(cellsOf(rows), read))) : undefined;
  return rows.flatMap((row) => {
    const cells = stored ? stored.get(identity(key, row.cells)) : row.cells;
    if (!cells) return [];
    const parent = orRefusal(() => {
      if (!isFilled(link, cells))
        throw new Refusal(`The header has no value for the lines of "${layout.name.table}" to point at.`);
      const values = link.map(({ column, at }) => recordValue(cells[at], column));
      return layout.parent.map((target) => cellOf(values[target.at], target, layout, dialect));
    });
    if (!(parent instanceof Refusal))
      return [
        { row, parent, lines: (row.lines ?? []).map((line) => [...parent, ...line.slice(parent.length)]) },
      ];
    if (row.lines?.length) throw parent;
    return [];
  });
}

/** The lines that the table holds for these bills, by the identity of their parent. */
export async function storedLines(
  table: Table<LinesLayout>,
  bills: readonly Bill[],
): Promise<Map<string, Cells[]>> {
  const { parent } = table.layout;
  const stored = await table.select(
    parent,
    bills.map((bill) => bill.parent),
  );
  return groupBy(stored, (cells) => identity(parent, cells));
}

/**
 * Makes the table hold just these lines for each bill. Lines that a unique index tells apart are updated in place, so
 * that they keep their other columns and whatever points at them. Others are replaced.
 */
export async function writeLines(table: Table<LinesLayout>, bills: readonly Bill[]): Promise<void> {
  const { layout } = table;
  const { key, parent } = layout;
  const stored = await storedLines(table, bills);
  const replaced: Cells[] = [];
  const added: Cells[] = [];
  const kept: Row[] = [];
  const gone = new Map<string, Cells>();
  const old = new Map<string, Cells>();
  for (const bill of bills) {
    const held = stored.get(identity(parent, bill.parent)) ?? [];
    const inPlace =
      held.length > 0 && key.length > 0 && [...held, ...bill.lines].every((cells) => isFilled(key, cells));
    if (inPlace) for (const cells of held) gone.set(identity(key, cells), cells);
    else if (held.length) replaced.push(bill.parent);
    for (const cells of bill.lines) {
      const id = inPlace ? identity(key, cells) : '';
      const before = gone.get(id);
      // A plain insert, so that the database refuses a line whose key another line has.
      if (!before) added.push(cells);
      else {
        gone.delete(id);
        old.set(id, before);
        kept.push({ key: id, op: 'upsert', cells });
      }
    }
  }
  const asked = new Set(bills.map((bill) => identity(parent, bill.parent)));
  if (replaced.length && [...stored.keys()].some((id) => !asked.has(id))) {
    throw new Refusal(
      `"${layout.name.table}" takes another header's lines for this one's: its parent column ignores letter case or trailing spaces. Use a binary collation.`,
    );
  }
  await table.delete(parent, replaced);
  if (gone.size) await table.delete(key, [...gone.values()]);
  const update = (rows: Row[]) => table.upsert(cellsOf(rows));
  if (isOrdered(layout)) await writeUnits(table, inOrder(layout, kept, old), update);
  else await update(kept);
  await table.insert(added);
}
