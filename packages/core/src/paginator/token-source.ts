import { z } from 'zod';
import type { Call } from '../base/call.ts';
import { SyncError } from '../base/errors.ts';
import { functionOption, parseOptions } from '../base/options.ts';
import { type Cursor, cursorOption } from '../cursor/cursor.ts';
import type { TimeWindow } from '../cursor/time-window.ts';
import { trailing } from '../cursor/trailing.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import { SeenSet } from '../idempotency/seen.ts';
import type { ReadContext, Source } from '../source/source.ts';
import { countFetch } from './count-fetch.ts';
import { type Described, describedBy, describedShape } from './described.ts';
import { isRefusal, type PageReply, totalOf } from './page-reply.ts';
import { type PartReader, readParts } from './read-parts.ts';

/** One page to fetch. It is also a {@link Call}, to hand on to the HTTP client. */
export interface TokenRequest<Token = string, Window = TimeWindow> extends Call {
  /** The `next` of the page before; `undefined` for the first page. */
  token: Token | undefined;
  /** What the cursor asks for; `undefined` is everything. */
  window: Window | undefined;
}

/** What an API that pages by token answered. */
export interface TokenReply<T, Token = string> extends Omit<PageReply<T>, 'last'> {
  /** The token of the next page. Left out, `null` or empty, it ends the read. */
  next?: Token | null;
}

/** Options of {@link tokenSource}. */
export interface TokenSourceOptions<T, Token = string, Window = TimeWindow>
  extends Pick<Source<T>, Described> {
  fetchPage(request: TokenRequest<Token, Window>): TokenReply<T, Token> | Promise<TokenReply<T, Token>>;
  /** `timeWindow()` or `watermark(field)`. Without one, every run is full. */
  cursor?: Cursor<Window>;
}

const schema = z.strictObject({
  ...describedShape,
  fetchPage: functionOption(),
  cursor: cursorOption().optional(),
});

const replySchema = z.object({
  records: z.custom(Array.isArray),
  next: z.union([z.string(), z.number()]).nullish(),
});

// A filtered list may have some empty pages, but a change feed gives them for ever, so there must be a limit.
const MOST_EMPTY_PAGES = 1000;

/** Gives a function that counts a page's rows, but for any that an earlier page had, and tells the count so far. */
function rowCounter() {
  const seen = new SeenSet();
  let [pages, count] = [0, 0];
  return (rows: readonly unknown[]) => {
    pages++;
    for (const row of rows) if ([0, pages].includes(seen.mark(fingerprint(row), pages))) count++;
    return count;
  };
}

function tokenReader<T, Token extends string | number, Window>(
  { id, fetchPage }: TokenSourceOptions<T, Token, Window>,
  context: ReadContext,
): PartReader<Window, undefined, T, Token> {
  return async function* ({ window }, saved) {
    const fetch = (token?: Token) => countFetch(context, (call) => fetchPage({ ...call, token, window }));
    const used = new Set([saved]);
    let moved = false;
    let reply = await fetch(saved).catch((error) => {
      if (saved === undefined || !isRefusal(error)) throw error;
      // A checkpoint's token may have expired, so the list is read from its start.
      used.clear();
      moved = true;
      return fetch();
    });

    // Only a read from the start can be counted, and only while every page states the same total.
    let total = saved === undefined || moved ? totalOf(reply ?? {}) : undefined;
    const count = rowCounter();

    for (let empty = 0; ; moved = false) {
      if (!replySchema.safeParse(reply).success) {
        throw new SyncError(
          'BAD_RESPONSE',
          `fetchPage of "${id}" must return { records, next }: an array, and text or a number if more follow.`,
        );
      }
      const { records } = reply;
      const next = reply.next === '' ? undefined : (reply.next ?? undefined);
      empty = records.length > 0 ? 0 : empty + 1;
      if (next !== undefined && (used.has(next) || empty > MOST_EMPTY_PAGES)) {
        throw new SyncError(
          'PAGING_STUCK',
          `"${id}" ${used.has(next) ? 'gave a token twice' : 'gives only empty pages'}. ` +
            'Check that fetchPage sends the token that it is given, and returns no "next" on the last page.',
        );
      }
      if (total !== totalOf(reply)) total = undefined;
      const found = total ? count(records) : 0;
      if (next === undefined && total && found < total) {
        throw new SyncError(
          'INCOMPLETE_READ',
          `"${id}" says that it has ${total} rows, but gave only ${found} different ones. ` +
            'Check that fetchPage returns "next", and return no total if it is an estimate.',
        );
      }
      yield { records, rows: records, total: totalOf(reply), saved: next, moved };
      if (next === undefined) return;
      used.add(next);
      reply = await fetch(next);
    }
  };
}

/**
 * A source over an API whose every page gives a token for the next. It ends on a page with no `next`.
 *
 * @example
 * ```ts
 * import { readAll, tokenSource } from '@sync/core';
 *
 * const orders = tokenSource({
 *   id: 'wms/orders',
 *   async fetchPage({ token = '', signal }) {
 *     const reply = await fetch(`https://wms.example/orders?token=${encodeURIComponent(token)}`, { signal });
 *     return (await reply.json()) as { records: { id: string }[]; next?: string };
 *   },
 *   key: (order) => order.id,
 * });
 * console.log(await readAll(orders));
 * ```
 */
export function tokenSource<T, Token extends string | number = string, Window = TimeWindow>(
  options: TokenSourceOptions<T, Token, Window>,
): Source<NoInfer<T>> {
  const settings = parseOptions('tokenSource', schema, options) as typeof options;
  // The order of the list is not known, so a row may be edited behind the read.
  const cursor = settings.cursor?.field ? trailing(settings.cursor, () => false) : settings.cursor;
  return {
    ...describedBy(settings),
    read: (context) =>
      readParts({ id: settings.id, lists: [undefined], cursor }, context, (scoped) =>
        tokenReader(settings, scoped),
      ),
  };
}
