import type { Field } from '@sync/core';
import type { IndexTable } from './index-table.ts';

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
