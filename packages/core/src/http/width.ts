import pLimit from 'p-limit';

const START = 8;
// With this few requests in flight we cannot be what slows the server, so its usual latency is measured again.
const LIGHT = 2;
const SAMPLES = 8;
const MOST_PATHS = 100;
// Thresholds for recent latency as a multiple of the usual. `SLACK_MS` is taken off first, to allow for our own event
// loop.
const STEADY = 1.2;
const HOLDING = 1.6;
const SLOWING = 2;
const SLACK_MS = 50;
// Roughly our CPU time for one reply. More than (server latency / this) requests in flight would only queue in this
// process.
const OWN_COST_MS = 2;
const ALWAYS_USEFUL = 4;

/**
 * Tracks one path's latency. Call it as a request leaves; call what it returns with the time that the request took, to
 * learn how much slower than usual the server is.
 */
function latencyGauge() {
  let [sent, answered, learnt, recentMs, usualMs] = [0, 0, 0, 0, 0];
  const ratioOf = (ms: number) => (ms - SLACK_MS) / Math.max(usualMs, 1);
  let quickestMs = Number.POSITIVE_INFINITY;
  return () => {
    // The usual latency comes from the first requests sent. Taking the first to be answered would make it too low.
    const teaches = ++sent <= SAMPLES;
    return (ms: number) => {
      // The minimum rises slowly, in case the server is no longer as quick as it was.
      quickestMs = Math.min(ms, quickestMs + ms / 500);
      recentMs += (ms - recentMs) / Math.min(++answered, SAMPLES);
      if (teaches) usualMs += (ms - usualMs) / ++learnt;
      else usualMs = learnt ? Math.min(usualMs, recentMs * SLOWING) : recentMs;
      // The average lags, so it counts as slowing only while the replies themselves are slow.
      return { ratio: Math.min(ratioOf(recentMs), Math.max(ratioOf(ms), SLOWING)), quickestMs };
    };
  };
}

/**
 * Limits the requests in flight, first come first served. The limit, or width, grows while the server keeps up, and
 * halves when it slows down or throttles.
 */
export function createWidth(cap: number) {
  let width = Math.min(START, cap);
  // Below this the width may double each round trip; above it, it gains one.
  let safe = cap;
  let narrowings = 0;
  const slots = pLimit(width);
  const gauges = new Map<string, ReturnType<typeof latencyGauge>>();

  function resize(to: number): void {
    width = Math.min(Math.max(to, 1), cap);
    if (slots.concurrency !== Math.floor(width)) slots.concurrency = Math.floor(width);
  }

  return {
    current: () => slots.concurrency,
    inSlot: <T>(work: () => Promise<T>) => slots(work),
    /** Watches one request as it leaves. Tell it how the request ended. */
    watch(path: string) {
      const round = narrowings;
      const load = slots.activeCount;
      if (load <= LIGHT || gauges.size > MOST_PATHS) gauges.clear();
      const gauge = gauges.get(path) ?? latencyGauge();
      gauges.set(path, gauge);
      const slowdownAt = gauge();
      return {
        answered(ms: number): void {
          const { ratio, quickestMs } = slowdownAt(ms);
          const useful = Math.max(ALWAYS_USEFUL, quickestMs / OWN_COST_MS);
          const inUse = 2 * Math.max(load, slots.activeCount) >= slots.concurrency;
          // Halve the number that were in flight when this request left. Halving the current width would cut it again
          // for each slow reply of the same burst.
          if (ratio > SLOWING) resize(Math.min(width, Math.max(load / 2, LIGHT)));
          else if (width >= useful) resize(Math.max(useful, width - 1 / width));
          else if (ratio <= HOLDING && inUse)
            resize(width + (ratio <= STEADY && width < safe ? 1 : 1 / width));
        },
        /**
         * Halves the width. Gives false, and does nothing, if it was halved since this request left: one burst of
         * failures counts once.
         */
        overloaded(): boolean {
          if (round !== narrowings) return false;
          narrowings++;
          resize(Math.min(width, Math.max(load, slots.activeCount)) / 2);
          safe = width;
          return true;
        },
      };
    },
  };
}
