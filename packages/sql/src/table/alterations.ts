import { type Field, SyncError } from '@sync/core';
import { sql } from 'kysely';
import { describeFailure } from '../database/database.ts';
import { fieldOf } from './cell.ts';
import type { Db, Sql, TableColumn, TableDialect, TableName, TableShape } from './dialect.ts';
import type { Content } from './fields.ts';
import { type Placement, place, tableId } from './layout.ts';
import { markOn } from './mark.ts';
import { widerType } from './widening.ts';

/** A table as a write wants it. */
export interface Blueprint extends Content {
  name: TableName;
  create: boolean;
  /** The host's own column types, by field. */
  types: ReadonlyMap<string, string>;
  /** The mark of the strategy that writes. */
  mark: string;
  /** The types of the primary key's columns, by name, for a table that has to be created. */
  primaryKey(db: Db, placements: readonly Placement[]): Promise<Map<string, string>>;
}

/** One change to a table's definition. */
export interface Alteration {
  /** Tells it from the others. */
  id: string;
  run(db: Db): Promise<unknown>;
  /** For a change of type, which a write can do without: the column. */
  retypes?: string;
  /** What to throw in place of the database's error. */
  explain?(error: unknown): Error;
}

const typeFor = ({ name, type }: Field, { types }: Blueprint, dialect: TableDialect) =>
  types.get(name) ?? dialect.types[type === 'unknown' ? 'string' : type];

const definition = (name: string, type: string): Sql => sql`${sql.id(name)} ${sql.raw(type)}`;

/** What must change before this write. */
export async function alterationsOf(
  db: Db,
  dialect: TableDialect,
  blueprint: Blueprint,
  shape: TableShape,
): Promise<Alteration[]> {
  const { name, create, records, fields } = blueprint;
  const placements = place(fields, shape, dialect);
  if (shape.columns.length === 0) {
    return create ? [{ id: 'create', run: (db) => createTable(db, dialect, blueprint, placements) }] : [];
  }
  const mark = markOn(shape);
  const alterations = mark && mark !== blueprint.mark ? [sharing(db, dialect, name, mark)] : [];
  if (!create) return alterations;
  const keys = new Set(shape.uniqueKeys[0]);
  const isOurs = mark === blueprint.mark;
  for (const { field, column, name: columnName } of placements) {
    const type = typeFor(field, blueprint, dialect);
    if (!column) {
      const statement = sql`alter table ${tableId(name)} add column ${definition(columnName, type)}`;
      alterations.push({ id: `add ${columnName}`, run: (db) => statement.execute(db) });
      continue;
    }
    // A type that the host chose stays, and what does not fit it is refused.
    const isHosts = blueprint.types.has(field.name) || (column.capacity.kind === 'time' && !isOurs);
    if (isHosts || keys.has(column.name) || column.filledBy === 'formula') continue;
    // A field that had only been blank got a text column.
    const isNewlyTyped =
      isOurs &&
      column.capacity.kind === 'text' &&
      type !== dialect.types.string &&
      records.some((record) => (fieldOf(record, field.name) ?? '') !== '') &&
      (await isBlank(db, name, column.name));
    const wanted = isNewlyTyped ? type : widerType(column, field, records, dialect);
    if (wanted !== undefined) alterations.push(retyping(dialect, name, column, wanted));
  }
  return alterations;
}

/** Gives a column another type. Empty text is a blank, so it becomes null. */
export const retyping = (
  dialect: TableDialect,
  name: TableName,
  column: TableColumn,
  type: string,
): Alteration => ({
  id: `retype ${column.name}`,
  retypes: column.name,
  async run(db) {
    const id = sql.id(column.name);
    if (column.capacity.kind === 'text')
      await sql`update ${tableId(name)} set ${id} = null where ${id} = ''`.execute(db);
    await dialect.retype(db, name, column, type);
  },
});

async function isBlank(db: Db, name: TableName, column: string): Promise<boolean> {
  const { rows } = await sql`select 1 from ${tableId(name)} where ${sql.id(column)} <> '' limit 1`.execute(
    db,
  );
  return rows.length === 0;
}

async function createTable(db: Db, dialect: TableDialect, blueprint: Blueprint, placements: Placement[]) {
  const key = await blueprint.primaryKey(db, placements);
  const types = new Map([
    ...[...key].filter(([name]) => !placements.some((placement) => placement.name === name)),
    ...placements.map(({ name, field }) => [name, typeFor(field, blueprint, dialect)] as const),
  ]);
  for (const [name, type] of key) types.set(name, `${type} not null`);
  const columns = Array.from(types, ([name, type]) => definition(name, type));
  const definitions = sql`${sql.join(columns)}, primary key (${sql.join(Array.from(key.keys(), (name) => sql.id(name)))})`;
  for (const statement of dialect.create(tableId(blueprint.name), definitions, blueprint.mark))
    await statement.execute(db);
}

/** Takes away another strategy's mark. While it is there, that strategy deletes every row that is not its own. */
function sharing(db: Db, dialect: TableDialect, name: TableName, mark: string): Alteration {
  const statement = dialect.unmark(tableId(name), mark);
  const text = statement.compile(db).sql;
  return {
    id: 'share',
    run: (db) => statement.execute(db),
    explain: (error) =>
      new SyncError(
        'SINK_FAILED',
        `Another strategy created the table "${name.table}" and would delete this one's rows. It could not be marked as shared: ${describeFailure(error, dialect.driver)}. Have its owner run: ${text}`,
      ),
  };
}
