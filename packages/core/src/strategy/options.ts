import type { FieldTypes } from '../base/field.ts';
import type { Key } from '../idempotency/key.ts';
import type { Sink } from '../sink/sink.ts';
import type { Source } from '../source/source.ts';
import type { AlertOptions } from './alert-options.ts';
import type { Lookup } from './lookup.ts';
import type { Blackout, Schedule } from './schedule-options.ts';
import type { Schema } from './schema.ts';
import type { StrategyRef } from './strategy.ts';

/** A record as a dataset gives it back: dates and big integers are stored as their text. */
export type Stored<T> = T extends Date | bigint
  ? string
  : T extends object
    ? { [K in keyof T]: Stored<T[K]> }
    : T;

/** What `defineStrategy` takes. `Raw` comes from the source, `Mapped` from `map`, `Checked` from `schema`. */
export interface StrategyOptions<Raw, Mapped, Checked> {
  /** Names the dataset in the store. To change it and keep the data, see `sync.rename`. */
  name: string;
  /** What people call it, such as 物料. The dashboard and alerts show it in place of the name. */
  label?: string;
  source: Source<Raw>;
  /** Reshapes a record. `null` leaves it out, and removes it if it was staged. Throwing sets it aside. */
  map?: (record: Raw, context: { lookup: Lookup }) => Mapped | null | Promise<Mapped | null>;
  /** Checks the mapped record, and gives the dataset's columns. A record that fails is set aside. */
  schema?: Schema<Checked>;
  /** Types for SQL and files, as in `{ total: 'decimal' }`. A field that `map` passes on unchanged needs none. */
  fields?: FieldTypes;
  /** The key of the mapped record. Default: the source's own key. */
  key?: (record: NoInfer<Checked>) => Key;
  /** Fields to look records up by, besides those that the source brings. */
  indexes?: readonly NoInfer<keyof Checked & string>[];
  /** Receives every published change. Without one, the strategy is query-only. */
  sink?: Sink<NoInfer<Stored<Checked>>>;
  /** Strategies that run first, that `map` may look up, and whose publishes wake this one. */
  dependsOn?: readonly StrategyRef[];
  /** When it runs after `sync.start()`. Default: never, or after its upstream for `recordsOf` and `linesOf`. */
  schedule?: Schedule;
  /** Times at which nothing runs. A run that meets one pauses, and resumes afterwards. */
  blackout?: Blackout | readonly Blackout[];
  alerts?: AlertOptions;
  /** What becomes of a record that has left the source. Default `delete`. */
  onMissing?: 'delete' | 'keep';
  /**
   * The most records that one run may delete without consent: a share below 1, or a count. By default a run is
   * held if it would delete more than a fifth and more than ten, or all.
   */
  maxDeletes?: number;
  /** Any text. Change it to force a full run, for instance when a function that `map` calls has changed. */
  version?: string;
}
