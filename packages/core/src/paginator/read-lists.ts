import { abortScope } from '../base/abort.ts';
import { toSyncError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { type Cursor, noCursor } from '../cursor/cursor.ts';
import type { Page, ReadContext } from '../source/source.ts';
import { listOpener, type Part } from './open-list.ts';
import type { PagedSettings } from './paged-options.ts';
import { type ListCheckpoint, Stitcher } from './stitch.ts';

type Checkpoint = {
  position: Json;
  /** Rows moved, so later rows no longer advance the position. */
  held: boolean;
  /** Which parts were split, in turn, for a window that the server refused. */
  splits: number[];
  /** How many parts are done, and how many rows they had. */
  done: number;
  rowsBefore: number;
  /** Whether any part has stated a total. */
  stated: boolean;
  list?: ListCheckpoint;
};

/** A page of the read, and whether its list had been seen to shift by then. */
export type ListsPage<T> = Page<T> & { shifted: boolean };

/** Reads every list under every window of the cursor, in turn, as one run of pages. */
export async function* readLists<Row, Window, List, T>(
  settings: PagedSettings<Row, Window, List, T>,
  context: ReadContext,
): AsyncGenerator<ListsPage<T>> {
  const scope = abortScope(context.signal);
  try {
    yield* readParts(settings, { ...context, signal: scope.signal });
  } finally {
    scope.end();
  }
}

async function* readParts<Row, Window, List, T>(
  settings: PagedSettings<Row, Window, List, T>,
  context: ReadContext,
): AsyncGenerator<ListsPage<T>> {
  const cursor: Cursor<Window> = settings.cursor ?? (noCursor as Cursor<Window>);
  const transform = settings.transform?.(context) ?? ((rows: readonly Row[]) => rows as unknown as T[]);
  const pagesOf = listOpener(settings, context);
  const state: Checkpoint = context.checkpoint
    ? structuredClone(context.checkpoint as Checkpoint)
    : {
        position: await cursor.start(context),
        held: false,
        splits: [],
        done: 0,
        rowsBefore: 0,
        stated: false,
      };

  const parts: Part<Row, Window, List>[] = cursor
    .windows(context, state.position)
    .flatMap((window) => settings.lists.map((list) => ({ window, list })));
  const split = (at: number) => {
    const { window, list } = parts[at] as Part<Row, Window, List>;
    parts.splice(at, 1, ...cursor.split(window as Window).map((half) => ({ window: half, list })));
  };
  state.splits.forEach(split);

  const pageOf = (records: readonly T[], moved: boolean, shifted: boolean, rows = 0): ListsPage<T> => ({
    records,
    moved,
    shifted,
    checkpoint: { ...state },
    cursor: state.position ?? undefined,
    total: state.stated ? state.rowsBefore + rows : undefined,
  });
  if (state.done === parts.length) yield pageOf([], false, false);

  for (let part = parts[state.done]; part; part = parts[state.done]) {
    const pages = pagesOf(part);
    const stitcher = new Stitcher(pages, state.list);
    // A record can pass from one list or window to the next while they are read.
    let first = !state.list && (state.done > 0 || state.splits.length > 0);
    try {
      for await (const { rows, moved, checkpoint } of stitcher.read()) {
        // A row that arrived behind the read may hold a smaller value than rows still to come.
        state.held ||= stitcher.moving;
        if (!state.held) state.position = cursor.advance(state.position, rows);
        state.stated ||= pages.total !== undefined;
        state.list = checkpoint;
        if (!checkpoint) {
          state.done++;
          state.rowsBefore += pages.total ?? stitcher.end;
        }
        const records = rows.length ? await transform(rows, part.list) : [];
        yield pageOf(records, moved || first, stitcher.moving, checkpoint && (pages.total ?? stitcher.end));
        first = false;
        if (
          checkpoint &&
          (pages.total ?? Number.POSITIVE_INFINITY) - stitcher.end > settings.width() * pages.sizes.size
        )
          continue;
        const next = state.done + (checkpoint ? 1 : 0);
        for (const later of parts.slice(next, next + settings.width()))
          if (!later.pages) pagesOf(later).open();
      }
    } catch (error) {
      context.signal.throwIfAborted();
      if (part.window === undefined || !cursor.refused(part.window, error)) {
        throw toSyncError(error, 'SOURCE_FAILED', `"${settings.id}" could not be read`);
      }
      split(state.done);
      state.splits = [...state.splits, state.done];
      state.list = undefined;
    } finally {
      pages.dropReadAhead();
    }
  }
}
