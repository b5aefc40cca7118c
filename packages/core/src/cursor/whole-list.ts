import type { Json } from '../base/json.ts';
import type { Page, ReadContext, Source } from '../source/source.ts';

/**
 * For an API that may refuse its cursor's filter. If a read of a window fails before its first page, with an error
 * for which `warningFor` gives a warning, the whole list is read instead: it holds whatever the window would have.
 */
export function orWholeList<T>(
  source: Source<T>,
  warningFor: (error: unknown) => string | undefined,
): Source<T> {
  async function* read(context: ReadContext): AsyncGenerator<Page<T>> {
    // A place in the whole list means nothing in a window, nor the other way round.
    const checkpoint: Json | undefined = Object(context.checkpoint).wholeList;
    let warning: string | undefined;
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
        warning = windowed && !filterWorks ? warningFor(error) : undefined;
        if (!warning) throw error;
      }
    }
    for await (const page of source.read({ ...context, cursor: undefined, range: undefined, checkpoint })) {
      // Only now is it known that the filter was at fault.
      if (warning) context.warn(warning);
      warning = undefined;
      yield { ...page, checkpoint: page.checkpoint && { wholeList: page.checkpoint } };
    }
  }
  return { ...source, read };
}
