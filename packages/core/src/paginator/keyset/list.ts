import { SyncError } from '../../base/errors.ts';
import type { ReadContext } from '../../source/source.ts';
import { countFetch } from '../count-fetch.ts';
import { totalOf } from '../page-reply.ts';
import type { KeysetSettings } from './options.ts';
import { type Position, samePosition } from './position.ts';
import type { KeysetList } from './stream.ts';

/** The user's list under one window, with each reply checked. */
export function keysetList<Row, Window, T>(
  settings: KeysetSettings<Row, Window, T>,
  context: ReadContext,
  window: Window | undefined,
) {
  const {
    id,
    group,
    positionOf: position,
    toRecord = (row: Row) => row as unknown as T,
    idOf = settings.key,
  } = settings;
  const pageSize = Math.min(settings.pageSize, context.pageSize ?? settings.pageSize);
  const warn = (message: string) => context.warn(message);

  function check(rows: readonly Row[]): void {
    if (!Array.isArray(rows)) {
      throw new SyncError(
        'BAD_RESPONSE',
        `fetchPage of "${id}" gave no "records" array. Return { records }.`,
      );
    }
    const positions = rows.map((row) => position(row));
    if (rows.length > 0 && positions.at(-1) == null) {
      throw new SyncError(
        'INVALID_KEY',
        `A page of "${id}" ends on a row with no position. Page by a field that every row has.`,
      );
    }
    if (group || !settings.position) return;
    const idAt = (i: number) => idOf(toRecord(rows[i] as Row));
    const tie = positions.find(
      (at, i) => i > 0 && samePosition(at, positions[i - 1]) && !samePosition(idAt(i), idAt(i - 1)),
    );
    if (tie === undefined) return;
    throw new SyncError(
      'INCOMPLETE_READ',
      `Two records of "${id}" share the position ${tie}, and a page that ends between them would lose one. Make "position" unique, as in [time, id].`,
    );
  }

  const list: KeysetList<Row> & { total?: number; records(rows: readonly Row[]): T[] } = {
    id,
    pageSize,
    position,
    async fetch(after: Position | undefined, lastRow?: Row) {
      const reply = await countFetch(context, (call) =>
        settings.fetchPage({ ...call, after, lastRow, pageSize, window, warn }),
      );
      check(reply?.records);
      // Later replies may count only the rows that are left.
      if (after === undefined) list.total = totalOf(reply);
      return { rows: reply.records, done: reply.last === true || reply.records.length === 0 };
    },
    records(rows) {
      if (!group) return rows.map((row) => toRecord(row));
      const groups: Row[][] = [];
      let previous: Position | undefined;
      for (const row of rows) {
        const at = position(row);
        if (groups.length > 0 && samePosition(at, previous)) groups.at(-1)?.push(row);
        else groups.push([row]);
        previous = at;
      }
      return groups.map((own) => group(own));
    },
  };
  return list;
}
