import { sql } from 'kysely';
import type { Cell } from '../database/driver.ts';
import { chunks } from '../database/split.ts';
import { plainDigits } from './cell.ts';
import type { Db, Sql, TableColumn, TableDialect } from './dialect.ts';
import type { Layout } from './layout.ts';
import type { Row } from './row.ts';

/** A row did not land under its own key, which no database reports. */
export class KeyClash extends Error {
  override readonly message =
    'The table takes this row for another, or changes its key: the key column ignores letter case or trailing spaces, or another unique column has the same value. Use a binary collation, or correct the value.';
}

// From 1,000 values on, MariaDB turns a list into a join and SQLite finds an expression too deep.
const KEY_CELLS_PER_STATEMENT = 900;

function onConflict(key: readonly string[], others: readonly string[]): Sql {
  const updates = others.map((name) => sql`${sql.id(name)} = excluded.${sql.id(name)}`);
  const action = others.length ? sql`update set ${sql.join(updates)}` : sql`nothing`;
  return sql`on conflict (${sql.join(key.map((name) => sql.id(name)))}) do ${action}`;
}

/**
 * Applies rows in the caller's transaction. Where the table's idea of equal keys may be looser than ours, they are
 * read back: only an exact match is deleted, and an upsert that fell on another row throws {@link KeyClash}.
 */
export async function applyRows(
  db: Db,
  dialect: TableDialect,
  table: Sql,
  layout: Layout,
  rows: readonly Row[],
) {
  const columns = layout.targets.map(({ column }) => column);
  const key = columns.slice(0, layout.keyCount);
  const keysPerStatement = Math.floor(KEY_CELLS_PER_STATEMENT / key.length);
  const asText = dialect.asText ?? ((column) => sql`cast(${column} as text)`);
  const selection = sql.join(
    key.map(({ name }, index) => sql`${asText(sql.id(name))} as ${sql.id(`k${index}`)}`),
  );

  async function present(wanted: readonly Row[]): Promise<readonly Row[]> {
    if (key.every(({ exact }) => exact)) return wanted;
    const stored = new Set<string>();
    for (const some of chunks(wanted, keysPerStatement)) {
      const found = await sql<
        Record<string, Cell>
      >`select ${selection} from ${table} where ${among(key, some)}`.execute(db);
      for (const row of found.rows)
        stored.add(
          identity(
            key,
            key.map((_, index) => row[`k${index}`] ?? null),
          ),
        );
    }
    return wanted.filter(({ cells }) => stored.has(identity(key, cells)));
  }

  for (const some of chunks(await present(rows.filter(({ op }) => op === 'delete')), keysPerStatement)) {
    await sql`delete from ${table} where ${among(key, some)}`.execute(db);
  }
  const upserts = rows.filter(({ op }) => op === 'upsert');
  const names = columns.map(({ name }) => name);
  await db.insertColumns({
    table,
    columns: columns.map(({ name, cast }, index) => ({
      name,
      type: cast,
      values: upserts.map(({ cells }) => cells[index] ?? null),
    })),
    onConflict: (dialect.onConflict ?? onConflict)(names.slice(0, key.length), names.slice(key.length)),
  });
  if ((await present(upserts)).length < upserts.length) throw new KeyClash();
}

/** Looks for a row's key. The database refuses that only if the key's columns could not hold it. */
export function lookFor(db: Db, table: Sql, { targets, keyCount }: Layout, row: Row): Promise<unknown> {
  const key = targets.slice(0, keyCount).map(({ column }) => column);
  return sql`select 1 from ${table} where ${among(key, [row])}`.execute(db);
}

function among(key: readonly TableColumn[], rows: readonly Row[]): Sql {
  const operand = (column: TableColumn, cell: Cell = null) => column.operand?.(cell) ?? sql.val(cell);
  const [only] = key;
  if (only && key.length === 1) {
    return sql`${sql.id(only.name)} in (${sql.join(rows.map(({ cells }) => operand(only, cells[0])))})`;
  }
  // SQLite scans the table for a list of tuples.
  const matches = rows.map(({ cells }) =>
    sql.join(
      key.map((column, index) => sql`${sql.id(column.name)} = ${operand(column, cells[index])}`),
      sql` and `,
    ),
  );
  return sql.join(matches, sql` or `);
}

/** One text for a key, whether from our cells or from the table, which may show 12 as 12.00. */
function identity(key: readonly TableColumn[], cells: readonly Cell[]): string {
  const parts = key.map(({ capacity: { kind } }, index) => {
    const text = String(cells[index]);
    return kind === 'decimal' || kind === 'float' ? plainDigits(text) : text;
  });
  return JSON.stringify(parts);
}
