import { abortable, abortScope } from '../base/abort.ts';
import { toSyncError } from '../base/errors.ts';
import { type Linger, lingering } from '../base/linger.ts';
import type { Page, ReadContext, Source } from '../source/source.ts';

// Few enough to be gone before the garbage collector takes them for long-lived.
const RECORDS_PER_BATCH = 250;

/**
 * Reads a source, and groups its pages so that one commit serves several. If the read fails or is stopped, the
 * pages that came before are still handed over, so that their checkpoint is kept.
 */
export async function* batches<T>(source: Source<T>, context: ReadContext): AsyncGenerator<Page<T>[]> {
  // A call for each record makes a page too dear to lose.
  const enough = source.complete ? 1 : RECORDS_PER_BATCH;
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
      if (step && size < enough) {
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
