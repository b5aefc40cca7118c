import pLimit from 'p-limit';

const START = 8;
// With so few in flight, the server's latency is not of our making.
const LIGHT = 2;
const SAMPLES = 8;
const MOST_PATHS = 100;
// Multiples of the usual latency, past a slack that covers our own event loop.
const HOLDING = 1.5;
const SLOWING = 2;
const SLACK_MS = 50;

interface Latency {
  samples: number;
  recentMs: number;
  usualMs: number;
}

/** Limits the requests in flight, first come first served, to a width that follows how the server copes. */
export function createWidth(cap: number) {
  let width = Math.min(START, cap);
  // Below this the width doubles each round trip; above it, it gains one.
  let safe = cap;
  let narrowings = 0;
  const slots = pLimit(width);
  const latencies = new Map<string, Latency>();

  function resize(to: number): void {
    width = Math.min(Math.max(to, 1), cap);
    if (slots.concurrency !== Math.floor(width)) slots.concurrency = Math.floor(width);
  }

  function slowdown(path: string, ms: number): number {
    const latency = latencies.get(path) ?? { samples: 0, recentMs: 0, usualMs: 0 };
    latencies.set(path, latency);
    latency.recentMs += (ms - latency.recentMs) / Math.min(++latency.samples, SAMPLES);
    if (latency.samples <= SAMPLES || latency.recentMs < latency.usualMs) latency.usualMs = latency.recentMs;
    return (latency.recentMs - SLACK_MS) / Math.max(latency.usualMs, 1);
  }

  return {
    current: () => slots.concurrency,
    inSlot: <T>(work: () => Promise<T>) => slots(work),
    /** Watches one request as it leaves. Tell it how the request ended. */
    watch(path: string) {
      const round = narrowings;
      const load = slots.activeCount;
      return {
        answered(ms: number): void {
          if (load <= LIGHT || latencies.size > MOST_PATHS) latencies.clear();
          const ratio = slowdown(path, ms);
          const inUse = 2 * Math.max(load, slots.activeCount) >= slots.concurrency;
          if (ratio > SLOWING && width > LIGHT) resize(Math.max(width - 0.5, LIGHT));
          else if (ratio <= HOLDING && inUse) resize(width + (width < safe ? 1 : 1 / width));
        },
        overloaded(): void {
          // Requests that were in flight together count as one sign.
          if (round !== narrowings) return;
          narrowings++;
          resize(Math.min(width, Math.max(load, slots.activeCount)) / 2);
          safe = width;
        },
      };
    },
  };
}
