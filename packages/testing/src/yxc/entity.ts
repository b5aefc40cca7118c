import type { Json } from '@sync/core';

/** Some fields of a record, under the vendor's names. */
export type YxcFields = { [field: string]: Json | undefined };

/** All that is kept of a record. Its other fields are generated when it is read, so a million records fit. */
export interface Entry {
  /** Its place in the order of creation, from 1. */
  readonly serial: number;
  readonly id: string;
  /** A seeded whole number, from which generated fields are picked. */
  readonly dice: number;
  readonly createdAt: number;
  name: string;
  number: string;
  enabled: boolean;
  modifiedAt: number;
  /** Fields that a test has set. */
  edits?: YxcFields;
}

/** What generated records can refer to. */
export interface References {
  /** One of the records that a table began with, picked by `dice`. It may have been removed since. */
  pick(table: string, dice: number): Pick<Entry, 'id' | 'name' | 'number'>;
  find(table: string, id: string): Entry | undefined;
  timeText(at: number): string;
}

/** How one list of the API behaves, and what its records hold. */
export interface Entity {
  path: string;
  /** How many records it begins with, unless told. */
  count: number;
  /** Ids count up from here. */
  firstId: bigint;
  number(serial: number): string;
  name(serial: number, dice: number): string;
  order: 'name' | 'number' | 'newest';
  /** Whether the list takes `enable`. */
  filtersEnable?: boolean;
  /** Whether contact fields are sent encrypted. */
  encrypts?: boolean;
  /** The list row. */
  row(entry: Entry, book: References): YxcFields;
  /** What only the detail holds. Without it there is no detail call. */
  detail?(entry: Entry, book: References): YxcFields;
  /** The fields of the list row that the detail lacks. */
  listOnly?: readonly string[];
}

export const pick = <T>(items: readonly T[], dice: number): T => items[dice % items.length] as T;

export const numbered =
  (prefix: string, digits = 5) =>
  (serial: number): string =>
    prefix + String(serial).padStart(digits, '0');

/** Goes through `names` in turn, and numbers them once they run out. */
export const inTurn =
  (names: readonly string[]) =>
  (serial: number): string =>
    pick(names, serial - 1) + (serial > names.length ? Math.ceil(serial / names.length) : '');

export const basics = ({ id, number, name }: Entry): YxcFields => ({ id, number, name });

export const enableOf = (entry: Entry): string => (entry.enabled ? '1' : '0');

export const timesOf = (entry: Entry, book: References): YxcFields => ({
  create_time: book.timeText(entry.createdAt),
  modify_time: book.timeText(entry.modifiedAt),
});

/** The three fields by which one record names another, such as `customer_id`, `_number` and `_name`. */
export function reference(prefix: string, { id, number, name }: ReturnType<References['pick']>): YxcFields {
  return { [`${prefix}_id`]: id, [`${prefix}_number`]: number, [`${prefix}_name`]: name };
}
