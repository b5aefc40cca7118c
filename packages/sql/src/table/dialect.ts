import type { FieldType } from '@sync/core';
import type { RawBuilder } from 'kysely';
import type { Cell, Driver } from '../database/driver.ts';
import type { Session } from '../database/session.ts';

export type Db = Session<unknown>;
export type Sql = RawBuilder<unknown>;

/** What a column can hold without changing it. Only what the database would lose in silence is listed. */
export type Capacity =
  /** An enum takes a text for the choice that has its number, or that differs only in letter case. */
  | { kind: 'text'; length?: number; choices?: readonly string[] }
  | { kind: 'integer' | 'boolean' | 'json' }
  | { kind: 'decimal'; scale?: number }
  | { kind: 'float'; bits: 32 | 64; scale?: number }
  /** `fraction` is the digits kept of a second; a date has no time of day at all. */
  | { kind: 'time'; fraction?: number; zoned?: boolean; dateless?: boolean }
  /** SQLite's columns, which keep any value: a `numeric` one first turns what it can into a number. */
  | { kind: 'numeric' | 'untyped' };

export interface TableColumn {
  name: string;
  /** As the database spells it. */
  type: string;
  capacity: Capacity;
  /** As a key, it matches a row only if that holds the very same value, so keys need not be read back. */
  exact?: boolean;
  /** What a value is cast to on its way in, where the driver needs telling. */
  cast?: string;
  /** A value as it is compared with the column, where a bare parameter will not do. */
  operand?(value: Cell): Sql;
}

export interface TableShape {
  columns: TableColumn[];
  /** The columns of each unique index that covers whole values of every row, the primary key first. */
  uniqueKeys: string[][];
}

export interface TableName {
  schema?: string;
  table: string;
}

/** What differs between databases for a table sink. */
export interface TableDialect {
  readonly driver: Driver;
  /** Names the database, with no secret. */
  readonly address: string;
  /** The column type that is created for each type of field, as `describe` would give it back. */
  readonly types: Record<Exclude<FieldType, 'unknown'>, string>;
  /** Names that the database keeps for columns of its own. */
  readonly reservedNames?: readonly string[];
  readonly holdsNul?: boolean;
  /** Statements that begin each write. */
  readonly settings?: readonly string[];
  /** Gives no columns if there is no such table. */
  describe(db: Db, name: TableName): Promise<TableShape>;
  /** The type of a created key column, of which there are `count`, and what follows `create table (…)`. */
  creation?(db: Db, count: number): Promise<{ keyType: string; options: string }>;
  /** The statements that give a column a wider type. */
  retype(table: Sql, column: string, type: string): Sql[];
  /** Makes an insert update the row that has its key. By default the standard's `on conflict`. */
  onConflict?(key: readonly string[], others: readonly string[]): Sql;
  /** A column's value as text. By default a cast. */
  asText?(column: Sql): Sql;
  /** Whether an error is the database refusing a row, rather than failing. */
  refuses(error: unknown): boolean;
}

/** Groups the rows of a query over index columns, given in order, into `uniqueKeys`. */
export function groupKeys(rows: readonly { index: string; name: string }[]): string[][] {
  const keys = new Map<string, string[]>();
  for (const { index, name } of rows) keys.set(index, [...(keys.get(index) ?? []), name]);
  return [...keys.values()];
}
