import type { Field, FieldType } from '../base/field.ts';

/** The narrowest type that holds a JSON value. */
export function typeOf(value: unknown): FieldType {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'decimal';
  return value == null ? 'unknown' : 'json';
}

const isNumeric = (type: FieldType) => type === 'integer' || type === 'decimal';

/** The narrowest type that holds both what `type` holds and `value`. */
export function widen(type: FieldType, value: unknown): FieldType {
  const found = typeOf(value);
  if (found === type || found === 'unknown') return type;
  if (type === 'unknown') return found;
  if (type === 'json' || found === 'json') return 'json';
  // A number too long for a double arrives as its digits.
  const numeric =
    isNumeric(found) || (found === 'string' && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value as string));
  return isNumeric(type) && numeric ? 'decimal' : 'string';
}

/** Gives a function that adds a record's fields to `fields`, and widens their types to fit it. */
export function fieldLearner(fields: Field[], hints: Readonly<Record<string, FieldType>> = {}) {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const firstTypes = new Map(Object.entries(hints));
  return (record: Record<string, unknown>): void => {
    for (const name in record) {
      const value = record[name];
      let field = byName.get(name);
      if (!field) {
        if (value === undefined) continue;
        field = { name, type: firstTypes.get(name) ?? 'unknown' };
        byName.set(name, field);
        fields.push(field);
      }
      if (typeof value !== field.type) field.type = widen(field.type, value);
    }
  };
}

/** How a dataset's fields differ from what they were. */
export interface Drift {
  added: Field[];
  /** Fields whose values no longer fit their old type, with the new one. */
  retyped: Field[];
}

export function driftBetween(before: readonly Field[], after: readonly Field[]): Drift | undefined {
  const types = new Map(before.map(({ name, type }) => [name, type]));
  const added = after.filter(({ name }) => !types.has(name));
  const retyped = after.filter(({ name, type }) => {
    const old = types.get(name) ?? 'unknown';
    return old !== 'unknown' && old !== type && !(isNumeric(old) && isNumeric(type));
  });
  return added.length || retyped.length ? { added, retyped } : undefined;
}
