import { z } from 'zod';

type Crons = string | readonly string[];

/**
 * Five-field crons. A bare cron, like `incremental`, reads what has changed, and everything once a day. `full` names
 * the times of full runs instead; `full: false` leaves them to be asked for.
 */
export type Schedule = Crons | { incremental?: Crons; full?: Crons | false };

/** A daily stretch of wall time, as in `{ from: '23:30', to: '01:00' }`, or one that starts on a cron. */
export type Blackout = { from: string; to: string } | { cron: string; durationMs: number };

const crons = z.union([z.string(), z.array(z.string()).min(1)]);

export const scheduleOption = z
  .union(
    [
      crons,
      z.strictObject({ incremental: crons.optional(), full: z.union([crons, z.literal(false)]).optional() }),
    ],
    'expected a cron, a list of crons, or { incremental, full }',
  )
  .transform((schedule) => {
    const bare = typeof schedule === 'string' || Array.isArray(schedule);
    const { incremental = [], full = undefined } = bare ? { incremental: schedule } : schedule;
    return { incremental: [incremental].flat(), full: [full || []].flat(), dailyFull: full === undefined };
  });

const wallTime = z.string().regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'expected a time of day, such as 23:30');
const dailyCron = (time: string) => `${time.split(':').map(Number).reverse().join(' ')} * * *`;

const blackout = z.union([
  z.strictObject({ cron: z.string(), durationMs: z.int().positive() }),
  z
    .strictObject({ from: wallTime, to: wallTime })
    .refine(({ from, to }) => dailyCron(from) !== dailyCron(to), '"from" and "to" must differ'),
]);

export const blackoutOption = z
  .union(
    [blackout, z.array(blackout)],
    "expected { from: '23:30', to: '01:00' } or { cron, durationMs }, or a list of them",
  )
  .transform((given) =>
    [given]
      .flat()
      .map((window) =>
        'cron' in window ? window : { cron: dailyCron(window.from), until: dailyCron(window.to) },
      ),
  );
