import type { FieldValue } from '../base/field.ts';
import type { Key } from '../idempotency/key.ts';
import type { StrategyRef } from './strategy.ts';

interface Finder<Missing> {
  /** The record with this key. */
  <T = Record<string, unknown>>(strategy: StrategyRef<T>, key: Key | null | undefined): Promise<T | Missing>;
  /** The one record with this value in an indexed field. Several matches set the record being mapped aside. */
  by<T = Record<string, unknown>>(
    strategy: StrategyRef<T>,
    field: NoInfer<keyof T & string>,
    value: FieldValue | null | undefined,
  ): Promise<T | Missing>;
}

/**
 * Reads the datasets named in `dependsOn`, each at one version for the whole run. A miss sets the record being
 * mapped aside. When what it looked up changes, the record is mapped again.
 */
export interface Lookup extends Finder<never> {
  /** The same look-ups, giving `undefined` for a miss. */
  optional: Finder<undefined>;
}
