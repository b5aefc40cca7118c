import { widen } from '../dataset/fields.ts';
import { decodeKey, usableKey } from '../idempotency/key.ts';
import type { Source } from '../source/source.ts';
import type { ProbedField, ProbeResult } from './result.ts';

export const valueIn = (record: unknown, name: string): unknown =>
  Object.hasOwn(Object(record), name) ? Object(record)[name] : undefined;

export const isEmpty = (value: unknown): boolean =>
  value == null || (typeof value === 'string' ? !value.trim() : Array.isArray(value) && value.length === 0);

/** The sample's top-level fields, in the order in which they first appear. */
export function describeFields<T>(source: Source<T>, records: T[]): ProbedField[] {
  const declared = new Map(Object.entries(source.fields ?? {}));
  const names = new Set(
    records.flatMap((record) => (typeof record === 'object' ? Object.keys(record ?? {}) : [])),
  );
  return [...names].map((name) => {
    const values = records.map((record) => valueIn(record, name));
    const emptyRate = values.filter(isEmpty).length / records.length;
    return { name, type: values.reduce(widen, declared.get(name) ?? 'unknown'), emptyRate };
  });
}

export function checkKeys<T>(source: Source<T>, records: T[]): ProbeResult<T>['key'] {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  let missing = 0;
  for (const record of records) {
    const key = usableKey(() => source.key(record));
    if (key === undefined) missing++;
    else (seen.has(key) ? repeated : seen).add(key);
  }
  return { unique: seen.size === records.length, duplicates: [...repeated].map(decodeKey), missing };
}
