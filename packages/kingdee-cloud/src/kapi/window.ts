import { formatWallTime, parseWallTime, type ReadContext } from '@sync/core';
import type { Row } from './fields.ts';
import type { Query, Window } from './query-options.ts';

// An API may compare whole seconds, and may leave out its bounds.
const MARGIN_MS = 1000;
const ISO_PATTERN = "yyyy-MM-dd'T'HH:mm:ss.SSSxxx";
const NO_CONDITION = /^\s*(1\s*=\s*1|null)?\s*$/;
const HAS_OFFSET = /T.*(Z|[-+]\d\d:\d\d)$/;

/** Turns a cursor's window into parameters, and tells from rows whether the API heeded them. */
export function createWindowing({ bounds, followed, timeFormat }: Query, timeZone: string) {
  const textOf = (ms: number) => formatWallTime(ms, timeZone, timeFormat === 'iso' ? ISO_PATTERN : undefined);

  function changeOf(row: Row): number | undefined {
    const text = row[followed];
    if (typeof text !== 'string') return undefined;
    return HAS_OFFSET.test(text) ? Date.parse(text) : parseWallTime(text, timeZone)?.getTime();
  }

  function parametersOf(window: Window | undefined): Record<string, string | number> {
    if (!window) return {};
    if (!window.until) return { [bounds.since]: window.since };
    const since = { [bounds.since]: textOf(window.since.getTime() - MARGIN_MS) };
    return bounds.until ? { ...since, [bounds.until]: textOf(window.until.getTime() + MARGIN_MS) } : since;
  }

  return {
    parametersOf,
    /** The conditions of an echo such as `[a = 1 AND b > 2]`, but for those of `window`, which vary with each read. */
    fixedPartOf(echo: string, window: Window | undefined): string {
      const ofWindow = window
        ? [followed, ...Object.values(parametersOf(window)).map((bound) => `'${bound}`)]
        : [];
      const fixed = echo
        .replace(/^\[|\]$/g, '')
        .split(/\s+and\s+/i)
        .filter((term) => !NO_CONDITION.test(term) && !ofWindow.some((part) => term.includes(part)));
      return `[${fixed.sort().join(' AND ')}]`;
    },
    wasIgnored(window: Window, rows: readonly Row[], echo: string | undefined): boolean {
      const since = String(parametersOf(window)[bounds.since]);
      if (echo !== undefined && !echo.includes(followed) && !echo.includes(since)) return true;
      if (!window.until) {
        // Values of one length are in the same order as numbers and as text.
        const marks = rows.map((row) => String(row[followed]));
        return marks.some((mark) => mark.length === since.length && mark < since);
      }
      const earliest = window.since.getTime() - 2 * MARGIN_MS;
      return rows.some((row) => (changeOf(row) ?? earliest) < earliest);
    },
    /** Whether a row belongs in a backfill's range, as far as it shows. Stamps may be cut to the second. */
    isWithin(row: Row, { since, until }: NonNullable<ReadContext['range']>): boolean {
      const changed = changeOf(row);
      if (changed === undefined) return row[followed] !== null;
      return !(since && changed <= since.getTime() - MARGIN_MS) && !(until && changed > until.getTime());
    },
  };
}
