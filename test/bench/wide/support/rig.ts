import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSync, memoryStore, type Store, type Sync, type SyncOptions } from '@sync/core';
import { open } from '../../contenders/store.ts';
import { median } from '../../harness/table.ts';
import { timed } from '../../harness/timed.ts';

/** A database's URL or file, or none for `memoryStore`, and how much data to work on. */
export interface Trial {
  database?: string;
  size: number;
}

/** What one piece of work cost. */
export interface Sample {
  work: string;
  /** What it is counted in, such as `record` or `call`. */
  item: string;
  items: number;
  ms: number;
  cpuMs: number;
  stallMs: number;
  /** Its calls to the store, apart from those under a lease, which write. */
  reads: number;
}

export interface Rig {
  sync: Sync;
  /** Times `run`, which does `items` of `item`. */
  measure<T>(work: string, items: number, item: string, run: () => Promise<T>): Promise<T>;
  /** Times a short call: the median of many, made one after another. */
  calls(
    work: string,
    times: number,
    call: (index: number) => Promise<unknown>,
    each?: [items: number, item: string],
  ): Promise<void>;
}

function counting(store: Store, count: () => void): Store {
  const dataset: Store['dataset'] = (namespace, name) =>
    new Proxy(store.dataset(namespace, name), {
      get(stored, method) {
        count();
        return Reflect.get(stored, method);
      },
    });
  return { ...store, dataset };
}

/** Calls `script` with a sync on the trial's store, and gives what it measured. */
export async function withRig(
  { database }: Trial,
  strategies: SyncOptions['strategies'],
  script: (rig: Rig) => Promise<void>,
): Promise<{ samples: Sample[] }> {
  const { store, end } = database ? await open(database) : { store: memoryStore() };
  const samples: Sample[] = [];
  let reads = 0;
  const sync = createSync({ store: counting(store, () => reads++), strategies });

  const measure: Rig['measure'] = async (work, items, item, run) => {
    reads = 0;
    const { result, ms, cpuMs, stallMs } = await stalls(() => timed(run));
    samples.push({ work, item, items, ms, cpuMs, stallMs, reads });
    return result;
  };
  const calls: Rig['calls'] = async (work, times, call, [items, item] = [1, 'call']) => {
    const durations: number[] = [];
    await measure(work, times * items, item, async () => {
      for (let index = 0; index < times; index++) {
        const startedAt = performance.now();
        await call(index);
        durations.push(performance.now() - startedAt);
        await new Promise(setImmediate);
      }
    });
    (samples.at(-1) as Sample).ms = median(durations) * times;
  };

  try {
    // Opens the store, so that no sample pays for that.
    await sync.status();
    await script({ sync, measure, calls });
    return { samples };
  } finally {
    await sync.close();
    await end?.();
  }
}

/** Adds the longest wait for the event loop. Node's own monitor misses work that never lets the loop turn at all. */
async function stalls<T>(work: () => Promise<T>): Promise<T & { stallMs: number }> {
  let [last, stallMs] = [performance.now(), 0];
  function tick() {
    stallMs = Math.max(stallMs, performance.now() - last);
    last = performance.now();
  }
  const timer = setInterval(tick, 2);
  const result = await work().finally(() => clearInterval(timer));
  tick();
  return { ...result, stallMs };
}

export async function inFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'sync-wide-'));
  return work(folder).finally(() => rmSync(folder, { recursive: true }));
}

export async function lengthOf(items: AsyncIterable<unknown>): Promise<number> {
  let length = 0;
  for await (const _ of items) length++;
  return length;
}
