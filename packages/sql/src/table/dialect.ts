import type { FieldType } from '@sync/core';
import type { RawBuilder } from 'kysely';
import type { Cell, Driver } from '../database/driver.ts';
import type { Session } from '../database/session.ts';

export type Db = Session<unknown>;
export type Sql = RawBuilder<unknown>;

/** A column for dates and times. */
export interface TimeCapacity {
  kind: 'time';
  /** The digits kept of a second. A column with none has no time of day at all. */
  fraction?: number;
  dateless?: boolean;
  /** It holds instants, not wall times. */
  zoned?: boolean;
  /** If a zoned column takes no offset with a value: the offset at which it reads and shows every time. */
  offsetSeconds?: number;
}

/** What a column can hold without changing it. Only what the database would lose in silence is listed. */
export type Capacity =
  /** An enum takes a text for the choice that has its number, or that differs only in letter case. */
  | { kind: 'text'; length?: number; dropsEndSpaces?: boolean; choices?: readonly string[] }
  | { kind: 'integer' | 'boolean' | 'json' }
  | { kind: 'decimal'; scale?: number }
  | { kind: 'float'; bits: 32 | 64; scale?: number }
  | TimeCapacity
  /** SQLite's columns, which keep any value: a `numeric` one first turns what it can into a number. */
  | { kind: 'numeric' | 'untyped' };

export interface TableColumn {
  name: string;
  /** As the database spells it. */
  type: string;
  capacity: Capacity;
  nullable: boolean;
  /**
   * How it gets a value when an insert gives none. A `counter` numbers new rows, and a `fixed-counter` also refuses
   * updates. A `formula` takes no value at all.
   */
  filledBy?: 'default' | 'counter' | 'fixed-counter' | 'formula';
  /** As a key, it matches a row only if that holds the very same value, so keys need not be read back. */
  exact?: boolean;
  /** What a value is cast to on its way in, where the driver needs telling. */
  cast?: string;
  /** A value as it is compared with the column, where a bare parameter will not do. */
  operand?(value: Cell): Sql;
  /** A value as the column would hold it, for types that take several spellings of one value. */
  respell?(value: Cell): Sql;
}

/** A foreign key that points at the described table. */
export interface Reference {
  /** The table that has the foreign key. */
  table: string;
  columns: string[];
  /** The columns of the described table that they point at. */
  targets: string[];
  /** Deleting a row deletes those that point at it. */
  cascades: boolean;
}

export interface TableShape {
  columns: TableColumn[];
  /** The columns of each unique index that covers whole values of every row, the primary key first. */
  uniqueKeys: string[][];
  /** The columns of the other unique indexes: those on expressions, or on some of the rows. */
  partialKeys: string[][];
  references: Reference[];
  hasTriggers: boolean;
  /** An upsert may update a row with another key, because it takes any that it meets in a unique index. */
  upsertsStray?: boolean;
  /** What may be an owner's mark: the table's comment, or the like. */
  mark?: string;
  /** A setting that reads and writes of this table need, and that no transaction undoes. */
  borrow?: { enter: Sql; leave: Sql };
}

export interface TableName {
  schema?: string;
  table: string;
}

/** What differs between databases for a table sink. */
export interface TableDialect {
  readonly driver: Driver;
  /** Names the database as the host spelled it, with no secret. */
  readonly address: string;
  /** The column type that is created for each type of field, and for one whose type has outgrown its column. */
  readonly types: Record<Exclude<FieldType, 'unknown'> | 'mixed', string>;
  /** The column types that `create` widens, as `describe` spells them, and what each was made for. */
  readonly narrowTypes: Readonly<Record<string, FieldType>>;
  /** Names that the database keeps for columns of its own. */
  readonly reservedNames?: readonly string[];
  readonly holdsNul?: boolean;
  /** Statements that begin each transaction on rows. */
  readonly settings?: readonly string[];
  /** Statements that make a transaction give up on a lock quickly. */
  readonly impatience?: readonly string[];
  /** Ends a transaction and begins the next, where one statement can do both. */
  chain?(end: 'commit' | 'rollback'): string;
  /** Names the server, the database and the table, the same way for every client. */
  locate(db: Db, name: TableName): Promise<unknown[]>;
  /** Gives no columns if there is no such table. */
  describe(db: Db, name: TableName): Promise<TableShape>;
  /** The type of a created key column, of which there are `count`, with room for a line's number if `numbered`. */
  keyType?(db: Db, count: number, numbered: boolean): Promise<string>;
  /** The statements that create a table, so that nobody sees it without its mark. */
  create(table: Sql, definitions: Sql, mark: string): Sql[];
  unmark(table: Sql, mark: string): Sql;
  /** Gives a column another type, and keeps its values. */
  retype(db: Db, name: TableName, column: TableColumn, type: string): Promise<void>;
  /** Makes an insert update `updated` in the row that has its key. By default the standard's `on conflict`. */
  onConflict?(key: readonly string[], updated: readonly string[]): Sql;
  /** A value of this column's type as it is selected, with every digit. */
  show(value: Sql, column: TableColumn): Sql;
  /** Whether an index serves `(a, b) > (?, ?)`. */
  readonly seeksTuples?: boolean;
  /** Whether an error is the database refusing a row, rather than failing. */
  refuses(error: unknown): boolean;
}

/** Groups items by a text, and keeps their order. */
export function groupBy<T>(items: Iterable<T>, groupOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groupOf(item);
    if (!groups.get(group)?.push(item)) groups.set(group, [item]);
  }
  return groups;
}

/** One column of a unique index. It has no name if it is an expression. */
export interface IndexPart {
  index: string;
  name: string | null;
  partial: boolean;
}

/** Makes a shape's unique keys of their columns, given in order. */
export function keysOf(parts: readonly IndexPart[]): Pick<TableShape, 'uniqueKeys' | 'partialKeys'> {
  const indexes = [...groupBy(parts, ({ index }) => index).values()];
  const names = (whole: boolean) =>
    indexes
      .filter((index) => index.every(({ name, partial }) => name !== null && !partial) === whole)
      .map((index) => index.flatMap(({ name }) => name ?? []));
  return { uniqueKeys: names(true), partialKeys: names(false) };
}

/** One column of a foreign key. */
export interface ReferencePart {
  id: string;
  table: string;
  name: string;
  target: string;
  /** As in `CASCADE`. */
  onDelete: string;
}

/** Makes a shape's references of their columns, given in order. */
export const referencesOf = (parts: readonly ReferencePart[]): Reference[] =>
  Array.from(groupBy(parts, ({ table, id }) => `${table} ${id}`).values(), (columns) => ({
    table: columns[0]?.table ?? '',
    columns: columns.map(({ name }) => name),
    targets: columns.map(({ target }) => target),
    cascades: columns[0]?.onDelete === 'CASCADE',
  }));
