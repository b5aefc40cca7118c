import { randomBytes } from 'node:crypto';
import type { Call } from '@sync/core';
import { isDataError } from '../gateway/envelope.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { isolate } from '../gateway/isolate.ts';
import { findItems, LAG_MS } from '../skus/find.ts';
import type { Level } from './level.ts';
import type { Warehouse } from './warehouse.ts';

/**
 * Sets levels by one count under `number`, which is the same on a retry. Its reply proves little: a repeated number
 * and a count that changes nothing may each be refused or accepted, and a bad line may be skipped. So the stock is
 * read back, and what did not take is counted again under new numbers. Gives the reason for each level that is refused.
 */
export async function setLevels(
  gateway: Gateway,
  warehouse: Warehouse,
  { number, levels }: { number: string; levels: readonly Level[] },
  call: Call,
): Promise<Map<Level, string>> {
  const reasons = new Map<Level, string>();
  /** The levels that the inventory query does not show, whether right or wrong. */
  const unreadable = new Set<Level>();
  /** Those whose item has been found, although it has no stock yet. */
  const known = new Set<Level>();

  /**
   * The levels that the count did not set. One that differs only because goods have moved since is not counted again,
   * which would put sold goods back in stock.
   */
  async function notSet(some: readonly Level[]): Promise<Level[]> {
    if (!some.length) return [];
    const held = await warehouse.read(some, call);
    const differing = some.filter((level) => (held(level) === 'none' ? 0 : held(level)) !== level.qty);
    for (const level of differing) if (held(level) === 'unknown') unreadable.add(level);

    const strangers = differing.filter((level) => held(level) === 'none' && !known.has(level));
    const found = await findItems(
      gateway,
      strangers.map(({ sku_id }) => sku_id),
      call,
    );
    for (const level of strangers) {
      if (found(level.sku_id)) known.add(level);
      else reasons.set(level, `Jushuitan has no item "${level.sku_id}". Upload it first, with skus().`);
    }
    const doubtful = differing.filter((level) => !reasons.has(level));
    const counted = doubtful.length ? await warehouse.countedUnder(number, call) : undefined;
    return doubtful.filter((level) => !counted?.(level));
  }

  async function notSetInTime(some: readonly Level[]): Promise<Level[]> {
    const doubtful = await notSet(some);
    if (doubtful.length) await gateway.clock.sleep(LAG_MS, call.signal);
    return notSet(doubtful);
  }

  const accepted = await warehouse.count(number, levels, call).then(
    () => true,
    (error) => (isDataError(error) ? false : Promise.reject(error)),
  );
  const left = await (accepted ? notSetInTime : notSet)(levels);
  const refused = await isolate(left, (some) =>
    warehouse.count(`${number}-${randomBytes(4).toString('hex')}`, some, call),
  );
  for (const [level, reason] of refused) reasons.set(level, reason);
  for (const level of await notSetInTime(
    left.filter((each) => !refused.has(each) && !unreadable.has(each)),
  )) {
    reasons.set(
      level,
      `Jushuitan accepted the count, but does not show ${level.qty}. Check that it keeps stock of this item.`,
    );
  }
  return reasons;
}
