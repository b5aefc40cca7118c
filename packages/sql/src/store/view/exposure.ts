import type { Field } from '@sync/core';

/**
 * The table under a view: one narrow row for each record that is published or in the draft, with its key and its
 * indexed fields in columns of their own. Entries cannot serve: all datasets share their table, with all their history.
 */
export interface IndexTable {
  name: string;
  fields: Field[];
  /** Whether it has been filled and indexed. From then on, each commit keeps it up to date. */
  ready: boolean;
}

/** A column of a view, by the field that it was made for. 0.1.0 made those for integers `wholeOnly`. */
export type TypedColumn = Field & { wholeOnly?: boolean };

/** What has been made to show a dataset to outside readers. It is kept in the dataset's row. */
export interface Exposure {
  view: boolean;
  /** The view's columns that would show a value of another type as null. */
  typed?: TypedColumn[];
  /** More than one only while the view moves from one to another, or while an earlier form of the view is kept. */
  tables: IndexTable[];
}

export function exposureOf(stored: string | null): Exposure {
  const found = JSON.parse(stored ?? 'null');
  if (!Array.isArray(found)) return found ?? { view: false, tables: [] };
  // Format 1 kept the list of the view's fields here, and its views read the entries alone.
  return { view: true, typed: found.map((field) => ({ ...field, wholeOnly: true })), tables: [] };
}
