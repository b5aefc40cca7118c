import { chunks } from '@sync/core';
import { sql } from 'kysely';
import type { Cell } from '../database/driver.ts';
import { type Db, groupBy, type Sql, type TableColumn, type TableDialect } from './dialect.ts';
import { identity } from './identity.ts';
import { type Cells, columnsOf, type Layout, type Target, tableId } from './layout.ts';

// From 1,000 values on, MariaDB turns a list into a join and SQLite finds an expression too deep.
const CELLS_PER_LIST = 900;

function onConflict(key: readonly string[], updated: readonly string[]): Sql {
  const updates = updated.map((name) => sql`${sql.id(name)} = excluded.${sql.id(name)}`);
  const action = updated.length ? sql`update set ${sql.join(updates)}` : sql`nothing`;
  return sql`on conflict (${sql.join(key.map((name) => sql.id(name)))}) do ${action}`;
}

const operand = (column: TableColumn, cell: Cell = null) => column.operand?.(cell) ?? sql.val(cell);
const compared = ({ column, at }: Target, operator: '=' | '>', cells: Cells) =>
  sql`${sql.id(column.name)} ${sql.raw(operator)} ${operand(column, cells[at])}`;
const all = (conditions: Sql[]) => sql.join(conditions, sql` and `);
const any = (conditions: Sql[]) => sql.join(conditions, sql` or `);
const names = (targets: readonly Target[]) => sql.join(targets.map(({ column }) => sql.id(column.name)));

/** The conditions that between them match the rows which equal any of `rows` in the columns `by`. */
function among(by: readonly Target[], rows: readonly Cells[]): Sql[] {
  const [only] = by;
  return chunks(rows, Math.floor(CELLS_PER_LIST / by.length)).map((some) =>
    only && by.length === 1
      ? sql`${names(by)} in (${sql.join(some.map((cells) => operand(only.column, cells[only.at])))})`
      : // SQLite scans the table for a list of tuples.
        any(some.map((cells) => all(by.map((target) => compared(target, '=', cells))))),
  );
}

/** The statements on one table's rows, in the caller's transaction. Rows go in and come out as cells. */
export class Table<L extends Layout = Layout> {
  readonly layout: L;
  readonly dialect: TableDialect;
  readonly #db: Db;
  readonly #id: Sql;

  constructor(db: Db, dialect: TableDialect, layout: L) {
    this.layout = layout;
    this.dialect = dialect;
    this.#db = db;
    this.#id = tableId(layout.name);
  }

  /** The rows that the database takes as equal to any of `rows` in the columns `by`. */
  async select(
    by: readonly Target[],
    rows: readonly Cells[],
    targets = this.layout.targets,
  ): Promise<Cells[]> {
    const found: Cells[][] = [];
    for (const condition of among(by, rows)) found.push(await this.#read(targets, sql`where ${condition}`));
    return found.flat();
  }

  /**
   * Reads the stored rows that have these rows' keys, mapped by their exact key. One that matches only through a
   * collation, as "a" does "A", stands under its own spelling.
   */
  async find(rows: readonly Cells[], targets = this.layout.targets): Promise<Map<string, Cells>> {
    const { key } = this.layout;
    return new Map((await this.select(key, rows, targets)).map((cells) => [identity(key, cells), cells]));
  }

  /** The next distinct values of these columns, in the table's own order. */
  valuesAfter(by: readonly Target[], last: Cells | undefined, limit: number): Promise<Cells[]> {
    const conditions = by.map(({ column }) => sql`${sql.id(column.name)} is not null`);
    if (last) conditions.push(sql`(${this.#after(by, last)})`);
    // Qualified, since a bare name could be taken for one of the selection's.
    const order = sql.join(by.map(({ column }) => sql`${this.#id}.${sql.id(column.name)}`));
    return this.#read(
      by,
      sql`where ${all(conditions)} group by ${order} order by ${order} limit ${sql.lit(limit)}`,
    );
  }

  async count(): Promise<number> {
    const { rows } = await sql<{ n: Cell }>`select count(*) as n from ${this.#id}`.execute(this.#db);
    return Number(rows[0]?.n);
  }

  async highest({ column }: Target): Promise<Cell> {
    const highest = this.dialect.show(sql`max(${sql.id(column.name)})`, column);
    const { rows } = await sql<{ n: Cell }>`select ${highest} as n from ${this.#id}`.execute(this.#db);
    return rows[0]?.n ?? null;
  }

  /** These values as the column would show them, if it held them. */
  async respell({ column }: Target, values: readonly Cell[]): Promise<Cell[]> {
    const spelled: Cell[] = [];
    for (const some of chunks(values, CELLS_PER_LIST)) {
      const shown = some.map((value) => this.dialect.show(column.respell?.(value) ?? sql.val(value), column));
      spelled.push(...((await this.#values(shown, sql``))[0] ?? []));
    }
    return spelled;
  }

  async delete(by: readonly Target[], rows: readonly Cells[]): Promise<void> {
    for (const condition of among(by, rows))
      await sql`delete from ${this.#id} where ${condition}`.execute(this.#db);
  }

  /** Sets one value in the row that has the key of `row`. */
  async set(row: Cells, { column }: Target, value: Cell): Promise<void> {
    const where = all(this.layout.key.map((target) => compared(target, '=', row)));
    await sql`update ${this.#id} set ${sql.id(column.name)} = ${value} where ${where}`.execute(this.#db);
  }

  insert(rows: readonly Cells[]): Promise<void> {
    return this.#insert(rows, () => undefined);
  }

  /** A value that is left to a default gets it in an update too. One that a counter gave stays. */
  upsert(rows: readonly Cells[]): Promise<void> {
    const { targets, key } = this.layout;
    const keyNames = columnsOf(key).map(({ name }) => name);
    return this.#insert(rows, (given) => {
      const updated = targets.filter((target) => {
        const { filledBy } = target.column;
        if (key.includes(target) || filledBy === 'fixed-counter') return false;
        return filledBy !== 'counter' || given.includes(target);
      });
      return (this.dialect.onConflict ?? onConflict)(
        keyNames,
        columnsOf(updated).map(({ name }) => name),
      );
    });
  }

  /** Rows that leave the same columns to their defaults share a statement, which does not name those. */
  async #insert(rows: readonly Cells[], onConflict: (given: Target[]) => Sql | undefined): Promise<void> {
    const { targets } = this.layout;
    const optional = targets.filter(({ column }) => column.filledBy);
    const leftOut = (cells: Cells) => optional.map(({ at }) => Number(cells[at] === undefined)).join('');
    for (const some of groupBy(rows, leftOut).values()) {
      const given = targets.filter(({ at }) => some[0]?.[at] !== undefined);
      await this.#db.insertColumns({
        table: this.#id,
        columns: given.map(({ column, at }) => ({
          name: column.name,
          type: column.cast,
          values: some.map((cells) => cells[at] ?? null),
        })),
        onConflict: onConflict(given),
      });
    }
  }

  #after(by: readonly Target[], last: Cells): Sql {
    if (this.dialect.seeksTuples)
      return sql`(${names(by)}) > (${sql.join(by.map(({ column, at }) => operand(column, last[at])))})`;
    return any(
      by.map((target, index) =>
        all([
          ...by.slice(0, index).map((earlier) => compared(earlier, '=', last)),
          compared(target, '>', last),
        ]),
      ),
    );
  }

  async #read(targets: readonly Target[], rest: Sql): Promise<Cells[]> {
    const shown = targets.map(({ column }) => this.dialect.show(sql.id(column.name), column));
    const rows = await this.#values(shown, sql`from ${this.#id} ${rest}`);
    if (targets === this.layout.targets) return rows;
    return rows.map((values) => {
      const cells: Cell[] = [];
      for (const [index, { at }] of targets.entries()) cells[at] = values[index] ?? null;
      return cells;
    });
  }

  async #values(expressions: readonly Sql[], rest: Sql): Promise<Cell[][]> {
    const aliases = expressions.map((_, index) => `v${index}`);
    const selection = sql.join(expressions.map((value, index) => sql`${value} as ${sql.raw(`v${index}`)}`));
    const { rows } = await sql<Record<string, Cell>>`select ${selection} ${rest}`.execute(this.#db);
    return rows.map((row) => aliases.map((alias) => row[alias] ?? null));
  }
}
