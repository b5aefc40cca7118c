import { type Call, formatWallTime, parseWallTime, SyncError, type TimeWindow, timeWindow } from '@sync/core';
import type { Connection } from './connection.ts';
import { quote } from './filter.ts';
import { fetchRows } from './rows.ts';

const SECOND_MS = 1000;
// Windows end a century ahead, so that a changed row is found even if its stamp is in the future.
const CENTURY_MS = 100 * 365 * 24 * 3600 * SECOND_MS;

interface ChangeFields {
  form: string;
  /** The first is the one that every edit stamps. */
  changedAt: readonly string[];
  lookbackMs: number;
}

/** How to find a form's changed records: a cursor on the server's own stamps, and the condition for its window. */
export function changesOf(connection: Connection, { form, changedAt, lookbackMs }: ChangeFields) {
  const { clock, timeZone } = connection;
  const [stamp] = changedAt;
  if (stamp === undefined) return undefined;
  const wallTime = (time: Date | number) => quote(formatWallTime(time, timeZone));
  let newest = { time: Number.NaN, firstSeenAt: 0 };

  /** A time that the server's clock has certainly reached: its newest stamp that is not in the future. */
  const serverTime = async (call: Call) => {
    const conditions = [`${stamp} <= ${wallTime(clock.now() + SECOND_MS)}`];
    const query = { form, keys: [stamp], conditions, order: `${stamp} DESC`, limit: 1 };
    const { rows, sentAt } = await fetchRows(connection, query, call);
    const cell = rows[0]?.[0];
    if (cell == null) return undefined;
    const time = parseWallTime(String(cell), timeZone)?.getTime();
    if (time === undefined) {
      throw new SyncError(
        'INVALID_OPTION',
        `${stamp} of ${form} is not a date. Name a date field in "changedAt".`,
      );
    }
    if (time !== newest.time) newest = { time, firstSeenAt: clock.now() };
    // Time passes on a quiet form too. Without this, its last bulk import would be read again by every run.
    const quietMs = Math.min(Math.max(clock.now() - newest.firstSeenAt, 0), lookbackMs + SECOND_MS);
    return new Date(Math.min(time + quietMs, sentAt || Number.POSITIVE_INFINITY));
  };

  return {
    cursor: timeWindow({ lookbackMs, aheadMs: CENTURY_MS, serverTime }),
    /** A row with no stamp may have changed at any time, so every run reads it. */
    within({ since, until }: TimeWindow): string {
      const [from, to] = [wallTime(since), wallTime(until.getTime() + SECOND_MS)];
      const stamped = changedAt.map((field) => `(${field} >= ${from} and ${field} < ${to})`);
      return `(${stamped.join(' or ')} or ${stamp} is null)`;
    },
  };
}
