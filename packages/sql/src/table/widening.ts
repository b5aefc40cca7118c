import { type Field, type FieldType, parseWallTime } from '@sync/core';
import { fieldOf, toCell } from './cell.ts';
import type { TableColumn, TableDialect } from './dialect.ts';
import { Misfit } from './misfit.ts';
import { parseTime, wallText } from './time.ts';

function fits(value: unknown, madeFor: FieldType, column: TableColumn, field: Field): boolean {
  if (value == null || value === '') return true;
  if (madeFor === 'boolean' || typeof value === 'boolean') return madeFor === typeof value;
  if (madeFor === 'date') {
    const written = parseTime(String(value));
    if (!written || !parseWallTime(wallText(written), 'UTC')) return false;
  }
  // MySQL's decimal(65,30), which is the only one with a scale that we create.
  if (column.capacity.kind === 'decimal' && column.capacity.scale && Math.abs(Number(value)) >= 1e35)
    return false;
  const cell = toCell(value, column, field);
  return typeof cell === 'bigint' ? BigInt.asIntN(64, cell) === cell : !(cell instanceof Misfit);
}

/** The type that a column needs, if it has one that we create and its field has outgrown that. */
export function widerType(
  column: TableColumn,
  field: Field,
  records: readonly object[],
  dialect: TableDialect,
): string | undefined {
  const madeFor = dialect.narrowTypes[column.type];
  if (!madeFor || madeFor === field.type || (madeFor === 'decimal' && field.type === 'integer'))
    return undefined;
  if (records.every((record) => fits(fieldOf(record, field.name), madeFor, column, field))) return undefined;
  return dialect.types[madeFor === 'integer' && field.type === 'decimal' ? 'decimal' : 'mixed'];
}
