import type { Field } from '@sync/core';
import type { ViewDialect } from './dialect.ts';

/** The fields whose columns are not text. */
export const typedAmong = ({ columnTypes }: ViewDialect, fields: readonly Field[]): Field[] =>
  fields
    .filter((field) => columnTypes.field(field) !== columnTypes.field({ ...field, type: 'string' }))
    .map(({ name, type }) => ({ name, type }));

/** The names of the `typed` columns that cannot hold every value of `fields`. */
export function outgrownBy(
  { columnTypes }: ViewDialect,
  typed: readonly Field[],
  fields: readonly Field[],
): string[] {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const isOutgrown = (column: Field, field = column) =>
    columnTypes.field(field) !== columnTypes.field(column) &&
    field.type !== 'unknown' &&
    !(column.type === 'decimal' && field.type === 'integer');
  return typed.filter((column) => isOutgrown(column, byName.get(column.name))).map(({ name }) => name);
}
