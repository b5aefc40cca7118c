import { type PageReply, totalOf } from '../../page-reply.ts';
import type { Span } from './span.ts';

/** A reply with its offsets in the list. `end` follows its last row, even if the page is short. */
export interface ListPage<Row> extends Span {
  rows: readonly Row[];
  ids: string[];
  /** `stated` is the server's total. `total` is the same, unless this page's rows prove it wrong. */
  stated: number | undefined;
  total: number | undefined;
  /** Whether rows follow, if the reply says. Where its total and its `last` disagree, they do. */
  more: boolean | undefined;
}

/** `counts` says that the server has already stated a total that was not just a page's length. */
export function placed<Row>(
  reply: PageReply<Row>,
  span: Span,
  idOf: (row: Row) => string,
  counts: boolean,
): ListPage<Row> {
  const rows = [...reply.records];
  const end = span.offset + rows.length;
  // Some servers state the page's own length as the total, or 0 past the end. Neither may end the list.
  const ownLength = totalOf(reply) === rows.length && !(counts && rows.length > 0);
  const doubtful = ownLength && (span.offset > 0 || rows.length === span.size);
  const stated = doubtful ? undefined : totalOf(reply);
  const total = stated !== undefined && (stated >= end || rows.length === 0) ? stated : undefined;
  const flagged = typeof reply.last === 'boolean' ? !reply.last : undefined;
  const more = total === undefined ? flagged : flagged || end < total;
  return { ...span, end, rows, ids: rows.map(idOf), stated, total, more };
}

export const sameIds = <Row>(one: ListPage<Row>, other: ListPage<Row>): boolean =>
  one.ids.length === other.ids.length && one.ids.every((id, at) => id === other.ids[at]);

/** Whether two pages have the same ids at the offsets that they share. */
export const linesUp = <Row>(one: ListPage<Row>, other: ListPage<Row>): boolean =>
  one.ids.every((id, at) => id === (other.ids[one.offset + at - other.offset] ?? id));
