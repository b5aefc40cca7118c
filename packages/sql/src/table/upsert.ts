import { identity } from './identity.ts';
import type { Cells, Target } from './layout.ts';
import { Refusal } from './misfit.ts';
import type { Table } from './table.ts';

/**
 * Upserts rows, and throws a {@link Refusal} if one overwrote the row of another key, as "a" may that of "A". No
 * database reports that, so they may have to be read back; it then gives their key and `wanted` columns.
 */
export async function upsertExactly(
  table: Table,
  rows: readonly Cells[],
  wanted: readonly Target[] = [],
): Promise<Map<string, Cells> | undefined> {
  const { key, shape } = table.layout;
  if (shape.upsertsStray) {
    // A new row is inserted plainly, so that it cannot take over one that shares another unique value.
    const stored = await table.find(rows, key);
    await table.upsert(rows.filter((cells) => stored.has(identity(key, cells))));
    await table.insert(rows.filter((cells) => !stored.has(identity(key, cells))));
  } else await table.upsert(rows);
  if (key.every(({ column }) => column.exact)) return undefined;
  const landed = await table.find(rows, [...key, ...wanted]);
  if (rows.every((cells) => landed.has(identity(key, cells)))) return landed;
  throw new Refusal(
    'The table takes this row for another, or changes its key: the key column ignores letter case or trailing spaces. Use a binary collation, or correct the value.',
  );
}
