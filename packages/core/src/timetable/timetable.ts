import { DAY_MS } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import { isDerived } from '../derived/derived-source.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import { anyOf, type Ticks, ticksOf } from './cron.ts';

/** When a strategy may run, and when it should. */
export interface Timetable {
  timeZone: string | undefined;
  /** Whether it runs without being asked: it has a cron, or follows another dataset. */
  automatic: boolean;
  /** It has no cron, and runs after its upstream. */
  follower: boolean;
  /** It runs after each read of its upstream, even one that changed nothing, so that groups can close. */
  followsReads?: boolean;
  incremental: Ticks;
  full: Ticks;
  /** The ticks of both tracks. */
  any: Ticks;
  /** The first moment from `at` on that is in no blackout. */
  clear(at: number): number;
  /** When the next blackout begins. */
  nextBlackout: Ticks;
}

interface Window {
  starts: Ticks;
  /** The end of the window that holds `at`, or `at` if none does. */
  end(at: number): number;
}

export function timetableOf(strategy: Definition, timeZone: string | undefined, now: number): Timetable {
  const { name, schedule, blackout } = strategy;
  const ticks = (option: string) => (pattern: string) => {
    if (timeZone) return ticksOf(pattern, timeZone, `the ${option} of "${name}"`, now);
    throw new SyncError(
      'INVALID_OPTION',
      `"${name}" has a ${option}, but its source has no time zone. Give createSync one, such as timeZone: 'Asia/Shanghai'.`,
    );
  };
  const incremental = (schedule?.incremental ?? []).map(ticks('schedule'));
  const full = (schedule?.full ?? []).map(ticks('schedule'));

  const windows = blackout.map((window): Window => {
    const starts = ticks('blackout')(window.cron);
    if ('until' in window) {
      const ends = ticks('blackout')(window.until);
      return { starts, end: (at) => (ends(at) < starts(at) ? ends(at) : at) };
    }
    const { durationMs } = window;
    return {
      starts,
      end: (at) => (starts(at - durationMs) <= at ? starts(at - durationMs) + durationMs : at),
    };
  });
  const clear = (at: number): number => {
    let [from, to] = [at, at];
    for (let steps = 0; steps < 1000 && !(to - at > 60 * DAY_MS); steps++) {
      to = Number.isFinite(from) ? Math.max(from, ...windows.map(({ end }) => end(from))) : from;
      if (to === from) return to;
      from = to;
    }
    throw new SyncError(
      'INVALID_OPTION',
      `The blackouts of "${name}" never end, so it could never run. Shorten them.`,
    );
  };
  clear(now);

  const crons = [...incremental, ...full];
  const follower = isDerived(strategy.source) && crons.length === 0;
  return {
    timeZone,
    automatic: follower || crons.length > 0,
    follower,
    incremental: anyOf(incremental),
    full: anyOf(full),
    any: anyOf(crons),
    clear,
    nextBlackout: anyOf(windows.map(({ starts }) => starts)),
  };
}
