import type { Field } from '@sync/core';

/**
 * The table under a view: one narrow row for each record that is published or in the draft, with its key and its
 * indexed fields in columns of their own. Entries cannot serve: all datasets share their table, with all their history.
 */
export interface IndexTable {
  name: string;
  fields: Field[];
  /** Whether it is whole. From then on, each commit keeps it so. */
  ready: boolean;
}

/** What has been made to show a dataset to outside readers. It is kept in the dataset's row. */
export interface Exposure {
  view: boolean;
  /** The view's fields that are not shown as text, and so cannot show just any value. */
  typed?: Field[];
  /** More than one only while the view moves from one to another, or while an earlier form of the view is kept. */
  tables: IndexTable[];
}

export function exposureOf(stored: string | null): Exposure {
  const found = JSON.parse(stored ?? 'null');
  // Format 1 kept the list of the view's fields here, and its views read the entries alone.
  return found === null || Array.isArray(found) ? { view: found !== null, tables: [] } : found;
}
