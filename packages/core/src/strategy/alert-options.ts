import { z } from 'zod';

/** When a strategy raises alerts. `false` turns one off. */
export interface AlertOptions {
  /** Failed runs in a row. Default 3. */
  failures?: number | false;
  /** The slowest acceptable response. Default 10,000. */
  slowResponseMs?: number | false;
  /** The longest time with no successful run. Default: until an hour after a run was due. */
  staleAfterMs?: number | false;
  /** Runs in a row that read no record. Off by default. */
  emptyRuns?: number | false;
}

const threshold = z.union(
  [z.int().positive(), z.literal(false)],
  'expected a positive whole number, or false',
);

export const alertOptions = z.strictObject({
  failures: threshold.default(3),
  slowResponseMs: threshold.default(10_000),
  staleAfterMs: threshold.optional(),
  emptyRuns: threshold.default(false),
});

export type AlertThresholds = z.output<typeof alertOptions>;
