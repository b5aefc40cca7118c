import { DAY_MS, MINUTE_MS } from '../base/clock.ts';
import type { RunMode } from '../base/report.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { Published, State } from '../dataset/state.ts';
import { isDerived } from '../derived/derived-source.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import { isMassDelete } from '../strategy/mass-delete.ts';
import type { Request } from './request.ts';

/** When the daily full run falls due. The slack keeps it on the same tick each day. */
export const dailyFullAt = ({ schedule }: Definition, { lastFull }: Published): number =>
  schedule?.dailyFull === false ? Number.POSITIVE_INFINITY : (lastFull?.startedAt ?? 0) + DAY_MS - MINUTE_MS;

/** Whether the published records were made from another source, or by other code. */
export function isRedefined({ digests }: Definition, published: Published | undefined): boolean {
  return published?.baseline?.source !== digests.source || published.baseline.code !== digests.code;
}

/** A digest of what decides which source records a strategy gets: its source, and its upstreams' definitions. */
export const lineageOf = ({ digests }: Definition, upstream: Published | undefined): string =>
  fingerprint([digests.source, upstream?.lineage, upstream?.baseline?.code]);

/** A digest of a definition whose deletes are held. It changes when the user corrects this strategy or an upstream. */
export const heldAs = (strategy: Definition, upstream: Published | undefined): string =>
  fingerprint([strategy.digests, strategy.maxDeletes, lineageOf(strategy, upstream)]);

/** Whether only a full run will do: the definition is new, or held deletes are now few enough to go ahead. */
export function needsFullRun(strategy: Definition, published: Published): boolean {
  const { held } = published;
  const isFew = held && held.serverFilter === undefined && !isMassDelete(strategy, held.count, held.of);
  const releasable = isFew || held?.definition !== undefined;
  return isRedefined(strategy, published) || releasable;
}

/** Whether every change to these dependencies since the last publish can still be read. */
export const canFollow = (
  dependencies: readonly Snapshot[],
  consumed: Record<string, number> = {},
): boolean => dependencies.every(({ uid, horizon }) => (consumed[uid] ?? -1) >= horizon);

export function modeOf(
  strategy: Definition,
  state: State | undefined,
  request: Request,
  now: number,
): RunMode {
  if (request.range) return 'backfill';
  const { published, delivery, draft } = state ?? {};
  // Only a full read can show that records whose delete was held are still gone.
  const consents = request.allowMassDelete && (published?.held || delivery?.held);
  if (request.full || consents || !published || needsFullRun(strategy, published)) return 'full';
  // A retry would throw an unfinished run's draft away, and saves no request if the source is another dataset.
  if (request.skipRead && !draft?.checkpoint && !isDerived(strategy.source)) return 'retry';
  const hasCursor = strategy.source.incremental && published.cursor !== undefined;
  return hasCursor && now < dailyFullAt(strategy, published) ? 'incremental' : 'full';
}
