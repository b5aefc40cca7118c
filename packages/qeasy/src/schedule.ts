import { untranslatable } from './document/refuse.ts';

const NEVER = '1 1 1 1 1';
const FIVE_FIELDS = /^[\w*,/-]+( [\w*,/-]+){4}$/;

/** A crontab as a list of crons: empty if there is none, or if it is the platform's way to say "never". */
export function cronsOf(crontab: string | null | undefined, path: string): string[] {
  const cron = crontab?.trim().split(/\s+/).join(' ');
  if (!cron || cron === NEVER) return [];
  if (FIVE_FIELDS.test(cron)) return [cron];
  throw untranslatable(path, 'expected a cron of five fields');
}

/** A query with no time window reads everything on each run. The extra pull for missed records becomes a full run. */
export function scheduleOf(own: string[], remedy: string[], hasWindow: boolean) {
  const incremental = hasWindow ? own : [];
  const full = hasWindow ? remedy : [...own, ...remedy];
  if (incremental.length + full.length === 0) return undefined;
  return { incremental: incremental.length ? incremental : undefined, full: full.length ? full : undefined };
}
