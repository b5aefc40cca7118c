import type { Field, FieldType } from '@sync/core';
import type { ViewDialect } from './dialect.ts';
import type { TypedColumn } from './exposure.ts';

const isText = (type: FieldType) => type === 'string' || type === 'id' || type === 'unknown';

/** Whether a column that was made for one type shows every value of another. */
function shows(views: ViewDialect, column: TypedColumn, type: FieldType): boolean {
  if (type === column.type || type === 'unknown' || column.type === 'json') return true;
  if (isText(column.type)) return type !== 'json' || !views.textHidesJson;
  if (column.type === 'decimal') return type === 'integer';
  if (column.type !== 'integer' || type !== 'decimal' || column.wholeOnly) return false;
  return views.columnTypes.field(column) === views.columnTypes.field({ ...column, type });
}

/** The fields whose columns would show some values as null. */
export const typedAmong = (views: ViewDialect, fields: readonly Field[]): TypedColumn[] =>
  fields.filter((field) => !shows(views, field, 'json')).map(({ name, type }) => ({ name, type }));

/** The names of the `typed` columns that cannot show every value of `fields`. */
export function outgrownBy(
  views: ViewDialect,
  typed: readonly TypedColumn[],
  fields: readonly Field[],
): string[] {
  const types = new Map(fields.map(({ name, type }) => [name, type]));
  return typed
    .filter((column) => !shows(views, column, types.get(column.name) ?? 'unknown'))
    .map(({ name }) => name);
}
