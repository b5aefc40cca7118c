import { tz, tzOffset } from '@date-fns/tz';
import { format } from 'date-fns/format';
import { isValid } from 'date-fns/isValid';
import { parseISO } from 'date-fns/parseISO';
import { DAY_MS, MINUTE_MS } from '../base/clock.ts';

const WALL_TIME = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?$/;

/** What a wall clock in `timeZone` shows at `time`, in a date-fns `pattern`. */
export const formatWallTime = (
  time: Date | number,
  timeZone: string,
  pattern = 'yyyy-MM-dd HH:mm:ss',
): string => format(time, pattern, { in: tz(timeZone) });

/**
 * The moment at which a wall clock in `timeZone` shows `text`: `2026-03-02 15:04:05`, with a `T` or a fraction
 * or as a bare date. Gives `undefined` for anything else. A time that comes twice in a night means the first.
 */
export function parseWallTime(text: string, timeZone: string): Date | undefined {
  const [, date, time = '00:00'] = WALL_TIME.exec(text.trim()) ?? [];
  // Read as UTC first: a date built from parts passes through the host's zone, and its gaps.
  const wall = parseISO(`${date}T${time}Z`);
  if (!isValid(wall)) return undefined;
  const offsetAt = (ms: number) => tzOffset(timeZone, new Date(ms)) * MINUTE_MS;
  const shown = wall.getTime();
  const offset = offsetAt(shown - offsetAt(shown - DAY_MS));
  return new Date(shown - offset);
}
