import { Cron } from 'croner';
import { MINUTE_MS } from '../base/clock.ts';
import { messageOf, SyncError } from '../base/errors.ts';

/** The first tick after a time, in epoch milliseconds; infinity if there is none. */
export type Ticks = (after: number) => number;

export const NEVER = Number.POSITIVE_INFINITY;

/** The ticks of one cron in a zone. `owner` names the option in errors. */
export function ticksOf(pattern: string, timeZone: string, owner: string, now: number): Ticks {
  const refuse = (why: string) => new SyncError('INVALID_OPTION', `The cron "${pattern}" in ${owner} ${why}`);
  const fields = pattern.trim().split(/\s+/);
  if (fields.length !== 5) throw refuse('must have five fields: minute, hour, day, month and weekday.');
  if (fields.every((field) => field === '1')) {
    throw refuse(
      'does not mean "never": it runs each January. For a manual strategy, leave the schedule out.',
    );
  }
  // A parsed cron holds a table of ten thousand years, so none is kept.
  const parse = () => new Cron(fields.join(' '), { timezone: timeZone });
  try {
    parse();
  } catch (error) {
    throw refuse(`is not valid: ${messageOf(error)}`);
  }

  // Working in a zone is slow, and the same few times are asked about at every poll.
  const known: { after: number; tick: number }[] = [];
  const next: Ticks = (after) => {
    const found = known.find((span) => span.after <= after && after < span.tick);
    if (found) return found.tick;
    const cron = parse();
    let tick = after;
    // In the hour that repeats when clocks go back, a wall time may resolve to its first, past, occurrence.
    for (let from = after; tick <= after; from += MINUTE_MS)
      tick = cron.nextRun(new Date(from))?.getTime() ?? NEVER;
    known.unshift({ after, tick });
    known.splice(6);
    return tick;
  };
  if (next(now) === NEVER) throw refuse('names a day that never comes. Correct its day or month.');
  return next;
}

/** The ticks of several crons together. */
export const anyOf =
  (all: readonly Ticks[]): Ticks =>
  (after) =>
    Math.min(...all.map((next) => next(after)));
