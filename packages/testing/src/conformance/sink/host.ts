import assert from 'node:assert/strict';
import { createSync, defineStrategy, fromRecords, memoryStore, systemClock } from '@sync/core';
import type { SinkDestination, SinkItem } from './destination.ts';
import { type Tripwire, untilCrash, withTripwire } from './faults.ts';

const LEASE_MS = 60_000;

/** How a process differs from the usual one. */
export interface Deploy {
  ordeal?: Ordeal;
  /** By default an item's `sku_id`. */
  key?(item: SinkItem): string;
  resend?: boolean;
}

/** The faults to inject into a process. It gets a function that crashes the process. */
export type Ordeal = (crash: () => void) => Tripwire;

const comparable = (items: readonly SinkItem[]) =>
  items
    .map(({ sku_id, i_id, name, unit }) => ({ sku_id, i_id, name, unit }))
    .sort((a, b) => (a.sku_id < b.sku_id ? -1 : 1));

/** A host program with one strategy, which delivers to the destination through the real engine. */
export function hostOf(destination: SinkDestination) {
  let store = memoryStore();
  let downtimeMs = 0;
  const clock = { now: () => systemClock.now() + downtimeMs, sleep: systemClock.sleep };

  const drifts: string[] = [];

  return {
    /** What the engine has said of differences that it found in the destination. */
    drifts,
    /** Starts a process, syncs these items and stops. Gives the keys that were set aside. */
    async sync(items: readonly SinkItem[], { ordeal, key, resend }: Deploy = {}): Promise<string[]> {
      let crashed = false;
      const crash = () => {
        crashed = true;
      };
      const sink = await destination.sink();
      const strategy = defineStrategy({
        name: 'items',
        source: fromRecords(() => items, { key: (item) => item.sku_id }),
        key,
        sink: ordeal ? withTripwire(sink, ordeal(crash)) : sink,
      });
      const sync = createSync({
        store: untilCrash(store, () => crashed),
        strategies: [strategy],
        leaseMs: LEASE_MS,
        clock,
      });
      sync.on('alert', ({ kind, status, message }) => {
        if (kind === 'destination-drift' && status === 'firing') drifts.push(message);
      });
      try {
        await sync.run(strategy, { allowMassDelete: true, resend });
        return (await sync.rejectedRecords(strategy)).map(({ key }) => String(key));
      } finally {
        await sync.close();
        if (crashed) downtimeMs += 2 * LEASE_MS;
      }
    },
    /** Loses the store, so that the next run sends everything again. */
    forget(): void {
      store = memoryStore();
    },
    async assertHolds(items: readonly SinkItem[]): Promise<void> {
      assert.deepEqual(comparable(await destination.read()), comparable(items));
    },
  };
}

export type Host = ReturnType<typeof hostOf>;
