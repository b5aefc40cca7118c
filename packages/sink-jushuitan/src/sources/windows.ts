import { timeWindow } from '@sync/core';
import { z } from 'zod';

const HOUR_MS = 3_600_000;

/** Options of every Jushuitan source. */
export interface JushuitanSourceOptions {
  /** How far back an incremental run reads again, for rows that commit late. Default: ten minutes. */
  lookbackMs?: number;
  /** Nothing was last modified before this. Reads by time start here, at a request a week. Default: 2014-01-01. */
  earliest?: Date;
}

export const sourceOptionsSchema = z.strictObject({
  lookbackMs: z.number().min(0).default(600_000),
  earliest: z.date().default(() => new Date('2014-01-01T00:00:00+08:00')),
});

export type SourceSettings = z.output<typeof sourceOptionsSchema>;

/** The API demands a window of at most seven days. Whether exactly seven pass is not known. */
export const weeklyWindows = (settings: SourceSettings) =>
  timeWindow({ ...settings, maxSpanMs: (7 * 24 - 1) * HOUR_MS });
