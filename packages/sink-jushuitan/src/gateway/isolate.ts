import type { SyncError } from '@sync/core';
import { isDataError } from './envelope.ts';

/** Up to this many items of a refused call are sent one by one, which costs at most two calls more than halving. */
const FEW = 6;

/**
 * Sends items, and narrows down a call that is refused for its data until the bad items stand alone. `blamed` gives
 * the reasons for those that an error names itself. Calls go one at a time, so that none is still under way when a
 * failed run is tried again. Gives the reason for each item that was refused.
 */
export async function isolate<Item>(
  items: readonly Item[],
  send: (items: readonly Item[]) => Promise<void>,
  blamed: (error: SyncError, items: readonly Item[]) => Map<Item, string> = () => new Map(),
): Promise<Map<Item, string>> {
  if (!items.length) return new Map();
  try {
    await send(items);
    return new Map();
  } catch (error) {
    if (!isDataError(error)) throw error;
    const reasons = blamed(error, items);
    if (items.length === 1 && !reasons.size) return new Map(items.map((item) => [item, error.message]));
    // Whether the others were saved is not known, so they are sent again.
    for (const part of reasons.size ? [items.filter((item) => !reasons.has(item))] : partsOf(items)) {
      for (const [item, reason] of await isolate(part, send, blamed)) reasons.set(item, reason);
    }
    return reasons;
  }
}

const partsOf = <Item>(items: readonly Item[]) =>
  items.length <= FEW
    ? items.map((item) => [item])
    : [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
