import { type Change, type Field, SyncError } from '@sync/core';
import { fieldOf } from './cell.ts';
import type { TableSettings } from './options.ts';

/** The records that are to be written to one table, and their fields. */
export interface Content {
  fields: Field[];
  records: object[];
}

export const isItem = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The items of a record's list. An object alone is a list of one. */
export function itemsOf(record: object, list: string): unknown[] {
  const value = fieldOf(record, list);
  return value == null || value === '' ? [] : [value].flat();
}

/**
 * Adds the fields that records have and the dataset does not list, as after a change of `map` that left only deletes.
 * One with no zone of its own gets the dataset's.
 */
function completed(fields: readonly Field[], records: readonly object[], timeZone?: string): Field[] {
  const byName = new Map(
    fields.map((field) => [field.name, { ...field, timeZone: field.timeZone ?? timeZone }]),
  );
  for (const record of records) {
    for (const name in record) if (!byName.has(name)) byName.set(name, { name, type: 'string', timeZone });
  }
  return [...byName.values()];
}

/** Divides the changes' content between the header table and the line table. */
export function contentOf(
  changes: readonly Change<object>[],
  known: readonly Field[],
  { lines }: TableSettings,
): { header: Content; lines: Content } {
  const records = changes.filter(({ op }) => op === 'upsert').map(({ record }) => record);
  const timeZone = known.find((field) => field.timeZone)?.timeZone;
  const fields = completed(known, records.length ? records : changes.map(({ record }) => record), timeZone);
  const list = fields.find(({ name }) => name === lines?.field);
  if (lines && !list && records.length) throw unknownField('lines.field', lines.field, fields);
  const items = list ? records.flatMap((record) => itemsOf(record, list.name)).filter(isItem) : [];
  return {
    header: { fields: fields.filter((field) => field !== list), records },
    lines: { fields: completed(list?.fields ?? [], items, timeZone), records: items },
  };
}

export const unknownField = (option: string, name: string, fields: readonly Field[]): SyncError =>
  new SyncError(
    'INVALID_OPTION',
    `"${option}" names "${name}", which no record has. The fields are ${fields.map(({ name }) => name).join(', ')}.`,
  );
