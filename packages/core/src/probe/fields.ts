import type { FieldType } from '../base/field.ts';
import { decodeKey, encodeKey } from '../idempotency/key.ts';
import type { Source } from '../source/source.ts';
import type { ProbedField, ProbeResult } from './result.ts';

export const valueIn = (record: unknown, name: string): unknown =>
  Object.hasOwn(Object(record), name) ? Object(record)[name] : undefined;

export const isEmpty = (value: unknown): boolean =>
  value == null || (typeof value === 'string' ? !value.trim() : Array.isArray(value) && value.length === 0);

function typeOf(values: unknown[]): FieldType {
  const present = values.filter((value) => value != null);
  if (!present.length) return 'unknown';
  if (present.every(Number.isSafeInteger)) return 'integer';
  if (present.every((value) => typeof value === 'number')) return 'decimal';
  if (present.every((value) => typeof value === 'boolean')) return 'boolean';
  return present.every((value) => typeof value === 'string') ? 'string' : 'json';
}

/** The sample's top-level fields, in the order in which they first appear. */
export function describeFields<T>(source: Source<T>, records: T[]): ProbedField[] {
  const declared = new Map(Object.entries(source.fields ?? {}));
  const names = new Set(
    records.flatMap((record) => (typeof record === 'object' ? Object.keys(record ?? {}) : [])),
  );
  return [...names].map((name) => {
    const values = records.map((record) => valueIn(record, name));
    const emptyRate = values.filter(isEmpty).length / records.length;
    return { name, type: declared.get(name) ?? typeOf(values), emptyRate };
  });
}

export function checkKeys<T>(source: Source<T>, records: T[]): ProbeResult<T>['key'] {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  let missing = 0;
  for (const record of records) {
    try {
      const key = encodeKey(source.key(record));
      (seen.has(key) ? repeated : seen).add(key);
    } catch {
      missing++;
    }
  }
  return { unique: seen.size === records.length, duplicates: [...repeated].map(decodeKey), missing };
}
