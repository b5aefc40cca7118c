import type { Call } from '../base/call.ts';
import type { Clock } from '../base/clock.ts';
import type { FieldTypes } from '../base/field.ts';
import type { Json } from '../base/json.ts';
import type { Key } from '../idempotency/key.ts';

/** What a source is asked to read. With neither `cursor` nor `range`, it reads everything. */
export interface ReadContext extends Call {
  clock: Clock;
  /** When the run's first attempt began, in epoch milliseconds. */
  startedAt: number;
  /** Read what changed since this cursor, which an earlier read gave. */
  cursor?: Json;
  /** With `cursor`, in the full run of a source that `archives`: also read again what is recent enough to change. */
  lookAgain?: boolean;
  /** Read what changed in this range. The cursor that such a read gives is ignored. */
  range?: { since?: Date; until?: Date };
  /** Go on after the page that gave this checkpoint. The rest of the context is as it was then. */
  checkpoint?: Json;
  /** Ask for no more than this many records a request. Only `probe` sets it. */
  pageSize?: number;
  /** Reports something that the read noticed and coped with. */
  warn(message: string): void;
}

/** One step of a read. It may hold no records. */
export interface Page<T> {
  records: readonly T[];
  /** The records' ids, in order, where records do not hold their own. They serve as keys too. */
  ids?: readonly Key[];
  /** The ids of records that the source says are gone. */
  removed?: readonly Key[];
  /** Small state from which a read goes on after this page. A read that gives none starts over. */
  checkpoint?: Json;
  /** Where the next incremental read starts. The last one given is saved, once the read has ended. */
  cursor?: Json;
  /** How many records the source says this whole read has. The last one given counts. */
  total?: number;
  /** `total` leaves out lists that are still to be counted, so the run's progress does not show it. */
  totalIsPartial?: boolean;
  /**
   * The server's own account of which records it lists, less the cursor's window. If it differs from the last full
   * read's, missing records may only be hidden, so their deletes wait for consent.
   */
  serverFilter?: string;
  /**
   * Rows moved, or are being read again, so records of earlier pages may come again from this page on. Without
   * it, an id that comes twice is two records.
   */
  moved?: boolean;
  /**
   * For a page that follows another dataset: how its changes came about there, if not by an incremental read.
   * After `bulk`, a full run or a re-mapping, the guard counts the keys that leave. After `consented`, a run that
   * was allowed its mass delete, it lets `removed` pass.
   */
  cause?: 'bulk' | 'consented';
}

/** Where records come from. `pagedSource`, `keysetSource` and `fromRecords` build one. */
export interface Source<T> {
  /** Names the source in messages, as in `wms/orders`. */
  readonly id: string;
  /** Whatever decides which records it gives: site, tenant, filter, fields. A change forces a full run. No secrets. */
  readonly scope?: Json;
  /** The zone of the source's wall clock, in which schedules run. */
  readonly timeZone?: string;
  /** The fields that people look records up by. */
  readonly indexes?: readonly string[];
  /** Types that values alone do not show, such as decimals held as text. A full run warns of a field never sent. */
  readonly fields?: FieldTypes;
  /** Whether it gives a cursor and can read from one. */
  readonly incremental?: boolean;
  /**
   * Old records drop out of its lists though they still exist. So absence deletes nothing until `scope` changes, and
   * only a first or redefined run reads everything: other full runs give `cursor` and `lookAgain`.
   */
  readonly archives?: boolean;
  /** The system guarantees that no two records share an id, so an id that comes twice is a newer reading. */
  readonly uniqueIds?: boolean;
  /** The record's key in a dataset, unless the strategy has its own. */
  key(record: T): Key;
  /** What identifies the record in its own system, if that is not its key. */
  idOf?(record: T): Key;
  /** Reads page by page. It must throw rather than end if it knows that it has missed records. */
  read(context: ReadContext): AsyncIterable<Page<T>>;
  /**
   * Completes listed records with a call each, in order; `undefined` for one that has just vanished. A full run
   * of an incremental source leaves out records that are listed as they were last time.
   */
  complete?(records: readonly T[], call: Call): Promise<(T | undefined)[]>;
  /** Whether a listed record's detail may still change with no sign in the list. Every full run completes those. */
  isOpen?(listed: T): boolean;
  /** A second look at records that a full read lacked. Gives the ids of those that still exist. */
  recheck?(ids: readonly (string | string[])[], context: ReadContext): Promise<readonly Key[]>;
}
