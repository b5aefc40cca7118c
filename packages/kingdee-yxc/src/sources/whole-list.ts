import type { Json, Page, ReadContext, Source } from '@sync/core';
import { failedInBook, refusedByBook } from '../gateway/errors.ts';

const wholeListAt = (checkpoint: Json | undefined): Json | undefined => Object(checkpoint).wholeList;

/**
 * Some master lists are reported to fail on any time filter. The whole list holds whatever the window would have,
 * so it is read instead.
 */
export function orWholeList<T>(source: Source<T>): Source<T> {
  async function* read(context: ReadContext): AsyncGenerator<Page<T>> {
    const checkpoint = wholeListAt(context.checkpoint);
    if (checkpoint === undefined) {
      let filterWorks = context.checkpoint !== undefined;
      try {
        for await (const page of source.read(context)) {
          filterWorks = true;
          yield page;
        }
        return;
      } catch (error) {
        const windowed = context.cursor !== undefined || context.range !== undefined;
        if (filterWorks || !windowed || !(failedInBook(error) || refusedByBook(error))) throw error;
        context.warn(`"${source.id}" failed on a time filter, so it was read whole. ${error.message}`);
      }
    }
    for await (const page of source.read({ ...context, cursor: undefined, range: undefined, checkpoint })) {
      yield { ...page, checkpoint: page.checkpoint && { wholeList: page.checkpoint } };
    }
  }
  return { ...source, read };
}
