export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** The wall time at a fixed offset, by default China's, as in `2026-03-02 15:04:05`. */
export const wallTime = (ms: number, utcOffsetHours = 8): string =>
  new Date(ms + utcOffsetHours * HOUR_MS).toISOString().slice(0, 19).replace('T', ' ');
