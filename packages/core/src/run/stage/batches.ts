import { abortable, abortScope } from '../../base/abort.ts';
import { toSyncError } from '../../base/errors.ts';
import { type Linger, lingering } from '../../base/linger.ts';
import type { Page, ReadContext, Source } from '../../source/source.ts';
import type { Outcome } from '../../staging/outcome.ts';

// Few enough to be gone before the garbage collector takes them for long-lived.
const BATCH = { records: 250, characters: 1_000_000 };
/** How many records make a batch before their size is known. */
export const FIRST_BATCH = 25;

/** How many records make a batch, going by those of the last one. */
export function batchSizeAfter(outcomes: readonly Outcome[]): number {
  let characters = 0;
  for (const outcome of outcomes) if (outcome.kind === 'mapped') characters += outcome.data.length;
  return characters
    ? Math.min(BATCH.records, (BATCH.characters * outcomes.length) / characters)
    : BATCH.records;
}

/**
 * Reads a source, and groups its pages so that one commit serves several. If the read fails or is stopped, the
 * pages that came before are still handed over, so that their checkpoint is kept.
 */
export async function* batches<T>(
  source: Source<T>,
  context: ReadContext,
  enough: () => number,
): AsyncGenerator<Page<T>[]> {
  const scope = abortScope(context.signal);
  const pages = (async function* () {
    yield* source.read({ ...context, signal: scope.signal });
  })();
  let batch: Page<T>[] = [];
  let size = 0;
  let linger: Linger | undefined;
  let next: Promise<IteratorResult<Page<T>>> | undefined;
  try {
    for (;;) {
      next ??= abortable(pages.next(), scope.signal);
      const step = await (linger ? Promise.race([next, linger.over]) : next);
      if (step?.done) break;
      if (step) {
        next = undefined;
        batch.push(step.value);
        size += step.value.records.length + (step.value.removed?.length ?? 0) || 1;
      }
      // A source with a call for each record has every page committed at once, since it is costly to read again.
      if (step && size < enough() && !source.complete) {
        linger ??= lingering(context.clock);
        continue;
      }
      const full = batch;
      linger?.end();
      [batch, size, linger] = [[], 0, undefined];
      yield full;
    }
  } catch (error) {
    if (batch.length) yield batch;
    context.signal.throwIfAborted();
    throw toSyncError(error, 'SOURCE_FAILED', `Reading "${source.id}" failed`);
  } finally {
    linger?.end();
    scope.end();
    // Not awaited: a source that ignores its signal must not hold the run up.
    pages.return().catch(() => {});
  }
  if (batch.length) yield batch;
}
