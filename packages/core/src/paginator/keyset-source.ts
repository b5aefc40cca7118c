import { abortScope } from '../base/abort.ts';
import { toSyncError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { type Cursor, noCursor } from '../cursor/cursor.ts';
import type { TimeWindow } from '../cursor/time-window.ts';
import type { Page, ReadContext, Source } from '../source/source.ts';
import { advanceMarks, cursorOf, type Marks, marksIn } from './keyset-cursor.ts';
import { keysetList } from './keyset-list.ts';
import { type KeysetSettings, type KeysetSourceOptions, keysetSettings } from './keyset-options.ts';
import type { Position } from './keyset-position.ts';
import { readRanges } from './keyset-ranges.ts';
import { groupStream, rowStream } from './keyset-stream.ts';
import { describedBy } from './paged-options.ts';

type Checkpoint = {
  marks: Marks;
  /** Which windows were split, in turn, after the server refused them. */
  splits: number[];
  /** How many windows are done. */
  done: number;
  /** What is left of the next one, once it has begun. */
  ranges?: Json[];
  total?: number;
};

async function* readWindows<Row, Window, T>(
  settings: KeysetSettings<Row, Window, T>,
  context: ReadContext,
): AsyncGenerator<Page<T>> {
  const cursor = settings.cursor ?? (noCursor as Cursor<Window>);
  const { trusted, seen } = marksIn(context.cursor);
  const start = context.checkpoint ? null : await cursor.start({ ...context, cursor: seen });
  const state: Checkpoint = {
    marks: { trusted: start, seen: start },
    splits: [],
    done: 0,
    ...Object(context.checkpoint),
  };
  const windows = cursor.windows({ ...context, cursor: trusted }, state.marks.trusted);
  const split = (at: number) => windows.splice(at, 1, ...cursor.split(windows[at] as Window));
  state.splits.forEach(split);
  const progress = () => ({ checkpoint: { ...state }, cursor: cursorOf(state.marks), total: state.total });
  if (state.done === windows.length) yield { ...progress(), records: [] };

  while (state.done < windows.length) {
    const window = windows[state.done];
    const scope = abortScope(context.signal);
    const list = keysetList(settings, { ...context, signal: scope.signal }, window);
    const pages = readRanges({
      concurrency: settings.concurrency,
      checkpoint: state.ranges,
      position: list.position,
      stream: (after) => (settings.group ? groupStream : rowStream)(list, after),
    });
    try {
      for await (const { rows, ranges } of pages) {
        // A record can pass from one window to the next while they are read.
        const moved = !state.ranges && (state.done > 0 || state.splits.length > 0);
        const last = rows.at(-1);
        const first = !state.ranges && !moved;
        if (last !== undefined) {
          state.marks = advanceMarks(cursor, state.marks, { rows, end: list.position(last), first });
        }
        if (windows.length === 1) state.total ??= list.total;
        state.ranges = ranges.length > 0 ? ranges : undefined;
        if (!state.ranges) state.done++;
        yield { ...progress(), records: list.records(rows), moved };
      }
    } catch (error) {
      context.signal.throwIfAborted();
      if (window === undefined || !cursor.refused(window, error)) {
        throw toSyncError(error, 'SOURCE_FAILED', `"${settings.id}" could not be read`);
      }
      split(state.done);
      state.splits = [...state.splits, state.done];
      state.ranges = undefined;
    } finally {
      scope.end();
    }
  }
}

/**
 * A source over an API that pages by last key. Edits during a read cannot shift its pages, so prefer it to
 * `pagedSource` wherever the API allows. It ends on an empty page, or on one marked `last`.
 *
 * @example
 * const orders = keysetSource({
 *   id: 'wms/orders',
 *   fetchPage: async ({ after, pageSize, signal }) => ({ records: await wms.orders({ after, pageSize }, signal) }),
 *   key: (order) => order.id,
 * });
 */
export function keysetSource<Row, After extends Position = string | number, Window = TimeWindow, T = Row>(
  options: KeysetSourceOptions<Row, After, Window, T>,
): Source<NoInfer<T>> {
  const settings = keysetSettings<Row, Window, T>(options);
  return { ...describedBy(settings), read: (context) => readWindows(settings, context) };
}
