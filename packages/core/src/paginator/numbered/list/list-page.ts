import { SyncError } from '../../../base/errors.ts';
import { type PageReply, totalOf } from '../../page-reply.ts';
import { ListedRow, type RowTraits } from './row.ts';
import type { Slot } from './slot.ts';

/** A reply, placed in its list. */
export interface ListPage<Row> {
  rows: ListedRow<Row>[];
  /** How many rows were asked for. */
  size: number;
  offset: number;
  end: number;
  /** The total as stated, right or wrong. */
  total: number | undefined;
  /** Whether rows follow, if the reply says. Where its total and its `last` disagree, they do. */
  more: boolean | undefined;
}

/** Whether the page states a total that its own rows do not belie. Some servers state 0 past the end. */
export function isBorneOut<Row>({ rows, end, total }: ListPage<Row>): boolean {
  return total !== undefined && (total >= end || (rows.length === 0 && total > 0));
}

export function placed<Row>(
  reply: PageReply<Row>,
  { size, offset }: Slot,
  traits: RowTraits<Row>,
): ListPage<Row> {
  const rows = reply.records.map((row) => new ListedRow(row, traits));
  const more = typeof reply.last === 'boolean' ? !reply.last : undefined;
  // A total that may only be the page's own length must not end the list.
  const doubtful = totalOf(reply) === rows.length && rows.length > 0 && (offset > 0 || rows.length === size);
  const page = {
    rows,
    size,
    offset,
    end: offset + rows.length,
    total: doubtful ? undefined : totalOf(reply),
    more,
  };
  if (isBorneOut(page)) page.more ||= page.end < Number(page.total);
  return page;
}

export function shortPageError<Row>(id: string, { rows, size, end, total }: ListPage<Row>): SyncError {
  const stated = total === undefined || total <= end ? 'more follow' : `the list has ${total}`;
  return new SyncError(
    'INCOMPLETE_READ',
    `"${id}" gave ${rows.length} rows for a page of ${size}, ending at row ${end}, yet says that ${stated}. ` +
      'Check that fetchPage counts pages from 1, and returns every row of the reply and the total for the same filter.',
  );
}
