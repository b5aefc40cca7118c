import { type Field, SyncError } from '@sync/core';
import { sql } from 'kysely';
import { KEY_COLUMN } from '../database/names.ts';
import type { Db, Sql, TableDialect, TableName } from './dialect.ts';
import { type Layout, layoutOf, type Placement, place } from './layout.ts';
import type { TableSettings } from './options.ts';
import { widening } from './widening.ts';

export const tableId = ({ schema, table }: TableName): Sql =>
  schema ? sql.id(schema, table) : sql.id(table);

/** Looks at the table as it is now, and with `create`, first makes it fit these records. */
export async function prepareTable(
  db: Db,
  dialect: TableDialect,
  settings: TableSettings,
  fields: readonly Field[],
  records: readonly object[],
): Promise<Layout> {
  let shape = await dialect.describe(db, settings);
  if (settings.create) {
    const placements = place(fields, shape, dialect);
    const statements = shape.columns.length
      ? placements.flatMap((placement) => alterations(placement, dialect, settings, records))
      : [await creation(db, placements, dialect, settings)];
    for (const statement of statements) await statement.execute(db);
    if (statements.length) shape = await dialect.describe(db, settings);
  }
  if (shape.columns.length === 0) {
    throw new SyncError(
      'SINK_FAILED',
      `${dialect.driver.name} has no table "${settings.table}" that this user may see. Create it, or set "create: true".`,
    );
  }
  return layoutOf(place(fields, shape, dialect), shape, settings);
}

const typeOf = ({ name, type }: Field, dialect: TableDialect, { types }: TableSettings) =>
  types.get(name) ?? dialect.types[type === 'unknown' ? 'string' : type];

async function creation(db: Db, placements: Placement[], dialect: TableDialect, settings: TableSettings) {
  const key = (settings.key ?? []).map((name) => {
    const placement = placements.find(({ field }) => field.name === name);
    if (placement) return placement;
    const known = placements.map(({ field }) => field.name).join(', ');
    throw new SyncError(
      'INVALID_OPTION',
      `"key" names "${name}", which no record has. The fields are ${known}.`,
    );
  });
  const { keyType = dialect.types.string, options = '' } =
    (await dialect.creation?.(db, key.length || 1)) ?? {};
  const define = (name: string, type: string) => sql`${sql.id(name)} ${sql.raw(type)}`;
  const columns = placements.map((placement) =>
    key.includes(placement)
      ? define(placement.name, `${settings.types.get(placement.field.name) ?? keyType} not null`)
      : define(placement.name, typeOf(placement.field, dialect, settings)),
  );
  if (key.length === 0) columns.unshift(define(KEY_COLUMN, `${keyType} not null`));
  const keyNames = key.length ? key.map(({ name }) => sql.id(name)) : [sql.id(KEY_COLUMN)];
  return sql`create table if not exists ${tableId(settings)}
    (${sql.join(columns)}, primary key (${sql.join(keyNames)})) ${sql.raw(options)}`;
}

function alterations(
  placement: Placement,
  dialect: TableDialect,
  settings: TableSettings,
  records: readonly object[],
): Sql[] {
  const { field, name, column } = placement;
  const table = tableId(settings);
  if (!column)
    return [
      sql`alter table ${table} add column ${sql.id(name)} ${sql.raw(typeOf(field, dialect, settings))}`,
    ];
  // A type that the host declared stays, and what does not fit it is refused.
  return settings.types.has(field.name) ? [] : widening(table, column, field, records, dialect);
}
