import type { Field } from '@sync/core';
import type { RawBuilder } from 'kysely';
import type { StoreSession } from '../tables.ts';

type Sql = RawBuilder<unknown>;

/** The SQL that takes a record's JSON apart. */
export interface Projection {
  /** Ends the `from` clause. */
  join?: Sql;
  /** One value for each field. A blank, or a value that does not fit the field's type, gives null and never an error. */
  values: Sql[];
}

/** A view of one dataset. */
export interface View {
  name: string;
  dataset: number;
}

/** What differs between the databases in how they show a dataset. */
export interface ViewDialect {
  /**
   * Reads fields from `json`, a column of the entry `e`. If `entry` is given, `e` is not yet in the `from` clause: look
   * it up by that condition, in a way that costs nothing when a query uses none of the fields.
   */
  project(json: Sql, fields: readonly Field[], entry?: Sql): Projection;
  /** The types in an index table. A field's is the type that `project` gives it. */
  columnTypes: { position: string; key: string; field(field: Field): string };
  /** What follows `create index … on table`, for a column that holds the key or a field. */
  indexOn(column: Sql, holds: 'key' | Field): Sql;
  /** Tells the query planner about a table that has just been filled. */
  analyze?(db: StoreSession, table: string): Promise<void>;
  /** Whether keys are stored as bytes, which the view then also shows. */
  keyBytes?: boolean;
  /** Whether a column of text shows a list or an object as null. */
  textHidesJson?: boolean;
  /** A setting by which this transaction gives up on a lock before the readers queued behind it would notice. */
  impatience?(): string;
  /** Makes or replaces the view, keeping its grants and the views that users built on it. */
  replace(db: StoreSession, view: View, query: Sql): Promise<void>;
  /** Moves users' views off the earlier forms that `replace` had to keep, and drops those. Names what could not be moved. */
  dropKept?(db: StoreSession, view: View): Promise<string[]>;
  /** Does nothing if there is no such view. */
  rename(db: StoreSession, from: string, to: string): Promise<void>;
}

// No backslash in these patterns, since its meaning depends on a setting.
const LEAP_YEAR = '([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)';
const MONTH_AND_DAY = '((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)';
const TIME = '([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,6})?)?';

/** Matches the wall time that a `date` starts with, only if it is on the calendar: casting any other is an error. */
export const WALL_TIME = `^(?!0000)(?:[0-9]{4}-${MONTH_AND_DAY}|${LEAP_YEAR}-02-29)(?:[ T]${TIME}|$)`.replace(
  /\((?!\?)/g,
  '(?:',
);
