import type { Field } from '@sync/core';
import { sql } from 'kysely';
import { fieldOf, Misfit, toCell } from './cell.ts';
import type { Sql, TableColumn, TableDialect } from './dialect.ts';

const NARROW_TYPES = ['boolean', 'integer', 'decimal'] as const;

/** The statements that widen a column, if it has a type that we create and its field has outgrown that. */
export function widening(
  table: Sql,
  column: TableColumn,
  field: Field,
  records: readonly object[],
  dialect: TableDialect,
): Sql[] {
  const madeFor = NARROW_TYPES.find((type) => dialect.types[type] === column.type);
  if (!madeFor || madeFor === field.type || (madeFor === 'decimal' && field.type === 'integer')) return [];

  function fits(value: unknown): boolean {
    if (madeFor === 'boolean') return [true, false, 0, 1, null].some((held) => held === (value ?? null));
    const cell = toCell(value, column.capacity, field.type);
    return typeof cell === 'bigint' ? BigInt.asIntN(64, cell) === cell : !(cell instanceof Misfit);
  }
  if (records.every((record) => fits(fieldOf(record, field.name)))) return [];

  const wider = madeFor === 'integer' && field.type === 'decimal' ? 'decimal' : 'string';
  const retype = dialect.retype(table, column.name, dialect.types[wider]);
  if (madeFor !== 'boolean') return retype;
  const id = sql.id(column.name);
  return [
    ...retype,
    sql`update ${table} set ${id} = case ${id} when '1' then 'true' else 'false' end where ${id} in ('0', '1')`,
  ];
}
