import { abortable, abortScope } from '../base/abort.ts';
import { systemClock } from '../base/clock.ts';
import { SyncError, toSyncError } from '../base/errors.ts';
import type { Lookup } from '../strategy/lookup.ts';
import { fromLine } from './entry.ts';
import { type ReconcileOptions, type ReconcileSide, resolveOptions } from './options.ts';
import { type SideRecord, sideReader } from './read-side.ts';
import type { Reconciliation, SideName } from './result.ts';
import { LineSorter } from './sorter.ts';
import { createTally } from './tally.ts';

export type { ReconcileOptions, Reconciliation };

/** How a reconciliation reaches records. */
export interface Opener {
  /** Reads a dataset at one snapshot, or a live source. */
  pages(from: ReconcileSide<unknown>['from'], signal: AbortSignal): AsyncIterable<readonly SideRecord[]>;
  lookup(): Promise<Lookup>;
}

const RECORDS_PER_TURN = 500;

/** Compares two sets of records by key: sorts both into one sequence, then walks it once. */
export async function reconcile<L = Record<string, unknown>, R = Record<string, unknown>>(
  options: ReconcileOptions<L, R>,
  open: Opener,
): Promise<Reconciliation> {
  const { rules, signal, ...sides } = resolveOptions(options);
  const scope = abortScope(signal);
  const sorter = new LineSorter();

  async function* inTurns<T>(pages: AsyncIterable<readonly T[]>): AsyncGenerator<T[]> {
    for await (const page of pages) {
      for (let from = 0; from < page.length; from += RECORDS_PER_TURN) {
        await systemClock.sleep(0);
        scope.signal.throwIfAborted();
        yield page.slice(from, from + RECORDS_PER_TURN);
      }
    }
  }

  /** Reads a side into the sorter, and gives the positions of the readings that no longer count. */
  async function read(side: SideName, lookup: Lookup): Promise<Set<number>> {
    const reader = sideReader(side, sides[side], rules, lookup);
    try {
      for await (const readings of inTurns(open.pages(sides[side].from, scope.signal))) {
        const lines = await reader.linesOf(readings);
        scope.signal.throwIfAborted();
        await sorter.add(lines);
      }
    } catch (error) {
      throw toSyncError(error, 'SOURCE_FAILED', `The ${side} side could not be read`);
    }
    return reader.replaced;
  }

  try {
    const lookup = await open.lookup();
    const reads = Promise.all([read('left', lookup), read('right', lookup)]);
    const [left, right] = await abortable(reads, scope.signal);
    const replaced = { left, right };
    const tally = createTally(rules);
    for await (const lines of inTurns(sorter.sorted())) {
      for (const entry of lines.map(fromLine)) {
        if (!replaced[entry.side].has(entry.position)) tally.add(entry);
      }
    }
    return tally.finish();
  } catch (error) {
    if (!signal?.aborted) throw error;
    throw new SyncError('ABORTED', 'The reconciliation was stopped by its signal.', { cause: signal.reason });
  } finally {
    scope.end();
    await sorter.close();
  }
}
