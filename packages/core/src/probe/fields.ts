import { fieldsOf } from '../base/declarations.ts';
import { FieldLearner } from '../fields/learner.ts';
import type { Row } from '../fields/nesting.ts';
import { Unsent } from '../fields/unsent.ts';
import { decodeKey, usableKey } from '../idempotency/key.ts';
import type { Source } from '../source/source.ts';
import type { ProbedField, ProbeResult } from './result.ts';

export const valueIn = (record: unknown, name: string): unknown =>
  Object.hasOwn(Object(record), name) ? Object(record)[name] : undefined;

export const isEmpty = (value: unknown): boolean =>
  value == null || (typeof value === 'string' ? !value.trim() : Array.isArray(value) && value.length === 0);

/** The sample's top-level fields in the order in which they first appear, then the declared ones that it lacks. */
export function describeFields<T>(source: Source<T>, records: T[]): ProbedField[] {
  if (!records.length) return [];
  const learner = new FieldLearner({ declared: fieldsOf(source.fields, source.timeZone) });
  for (const record of records) if (typeof record === 'object') learner.learn({ ...record } as Row);
  return learner.fields().map((field) => ({
    ...field,
    emptyRate: records.filter((record) => isEmpty(valueIn(record, field.name))).length / records.length,
  }));
}

/** A hint about the declared fields that the sample lacks, if it lacks any. */
export function unsentHint<T>(source: Source<T>, records: T[]): string[] {
  const unsent = new Unsent(fieldsOf(source.fields));
  for (const record of records) unsent.add(record);
  const names = unsent.names();
  return names.length ? [`No sampled record has the declared fields ${names.join(', ')}.`] : [];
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
