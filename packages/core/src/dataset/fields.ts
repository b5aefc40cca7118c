import type { Field } from '../base/field.ts';
import { includes } from '../fields/kinds.ts';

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
    // Sums and joins go on working when whole numbers turn out to be decimals, or ids.
    return (
      old !== 'unknown' &&
      !includes(old, type) &&
      !(old === 'integer' && (type === 'decimal' || type === 'id'))
    );
  });
  return added.length || retyped.length ? { added, retyped } : undefined;
}
