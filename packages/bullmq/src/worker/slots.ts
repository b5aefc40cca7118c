import type { Worker } from 'bullmq';

const LONG_AFTER_MS = 3000;

/** Bounds the memory of a worker that meets very many first loads at once. */
const LONG_VISITS_PER_SLOT = 3;

/** Raises the worker's concurrency while a visit runs long, so that it keeps no other tenant waiting. */
export function lendSlots(
  worker: Pick<Worker, 'concurrency' | 'pause' | 'resume'>,
  slots: number,
  signal: AbortSignal,
) {
  let long = 0;

  function resize(by: number): void {
    long += by;
    worker.concurrency = slots + Math.min(long, slots * LONG_VISITS_PER_SLOT);
  }

  return async function inSlot<T>(work: () => Promise<T>): Promise<T> {
    let isLong = false;
    const timer = setTimeout(async () => {
      isLong = true;
      resize(1);
      // A full worker looks at its concurrency only when a job ends, or when it is resumed.
      await worker.pause(true);
      if (!signal.aborted) await worker.resume();
    }, LONG_AFTER_MS).unref();
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      if (isLong) resize(-1);
    }
  };
}
