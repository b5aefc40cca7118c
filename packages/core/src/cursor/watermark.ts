import { z } from 'zod';
import { SyncError } from '../base/errors.ts';
import { parseOptions } from '../base/options.ts';
import type { Cursor } from './cursor.ts';

type Mark = string | number;

/** Asks for the rows whose field is `since` or more. Include `since` itself: a later row may share it. */
export interface WatermarkWindow<Value extends Mark = Mark> {
  since: Value;
  until?: undefined;
}

const DECIMAL = /^(-?\d+)(?:\.(\d+))?$/;

// `SO-10` follows `SO-9`. A server that sorts them the other way only gives more rows for it, never fewer.
const natural = new Intl.Collator('en', { numeric: true });

/** Numbers and digits compare by exact value, and other text in natural order. */
function exceeds(a: Mark, b: Mark): boolean {
  if (typeof a === 'number' && typeof b === 'number') return a > b;
  const [, wholeA, partA = ''] = DECIMAL.exec(String(a)) ?? [];
  const [, wholeB, partB = ''] = DECIMAL.exec(String(b)) ?? [];
  if (!wholeA || !wholeB) return natural.compare(String(a), String(b)) > 0;
  const places = Math.max(partA.length, partB.length);
  return BigInt(wholeA + partA.padEnd(places, '0')) > BigInt(wholeB + partB.padEnd(places, '0'));
}

function markOf(value: unknown): Mark | undefined {
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Date) return value.toJSON() ?? undefined;
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  return typeof value === 'string' && value.trim() ? value : undefined;
}

/**
 * Reads from the largest value of `field` seen so far. Unless the field rises with every edit, edits wait for
 * the next full run, so prefer `timeWindow` where the API has a time filter.
 */
export function watermark<Value extends Mark = Mark>(field: string): Cursor<WatermarkWindow<NoInfer<Value>>> {
  parseOptions('watermark', z.string().min(1), field);
  return {
    field,
    start: async ({ cursor }) => cursor ?? null,
    windows({ cursor, range }) {
      if (range) {
        throw new SyncError(
          'INVALID_OPTION',
          `A source that follows "${field}" cannot read a range of time. Leave out "since" and "until".`,
        );
      }
      const since = markOf(cursor);
      return [since === undefined ? undefined : { since: since as Value }];
    },
    advance(position, rows) {
      let largest = markOf(position);
      for (const row of rows) {
        const mark = markOf(Object(row)[field]);
        if (mark !== undefined && (largest === undefined || exceeds(mark, largest))) largest = mark;
      }
      return largest ?? null;
    },
    refused: () => false,
    split: (window) => [window],
  };
}
