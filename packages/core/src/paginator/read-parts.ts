import { abortScope } from '../base/abort.ts';
import { toSyncError } from '../base/errors.ts';
import type { Json } from '../base/json.ts';
import { type Cursor, noCursor } from '../cursor/cursor.ts';
import { cursorToSave } from '../cursor/trailing.ts';
import type { Page, ReadContext } from '../source/source.ts';

/** One list under one window of the cursor. */
export interface Part<Window, List> {
  window: Window | undefined;
  list: List;
}

/** One step of reading a part. */
export interface PartPage<T, Saved> {
  records: readonly T[];
  /** The page's raw rows, repeated ones included, from which the cursor advances. */
  rows: readonly unknown[];
  /** Where to resume the part; `undefined` on its last page, and only there. */
  saved: Saved | undefined;
  /** How many rows the part has, if the API says. */
  total?: number;
  /** How many rows of the part have been read. The overall total uses it if the part states none. */
  count?: number;
  /** The totals of the parts after it, in order, as far as they are known. */
  later?: (number | undefined)[];
  moved?: boolean;
  /** The total has changed, so a row may have arrived behind the read. */
  shifted?: boolean;
}

/** Reads one part. */
export type PartReader<Window, List, T, Saved> = (
  part: Part<Window, List>,
  saved: Saved | undefined,
  around: {
    /** The parts after it, for a reader that looks ahead. */
    upcoming(count: number): Part<Window, List>[];
    /** The window of its rows that have changed since the read began, if the cursor has one. */
    changes: Window | undefined;
  },
) => AsyncIterable<PartPage<T, Saved>>;

/** A page of a whole read. It is `disturbed` if rows were out of place within its part. */
export type PartsPage<T> = Page<T> & { disturbed: boolean };

type Checkpoint<Saved> = {
  position: Json;
  /** Rows have shifted, so the cursor must not advance: it could pass a row that the read missed. */
  shifted: boolean;
  /** Which parts were split, in turn, because the server refused their window. */
  splits: number[];
  /** How many parts are done, and how many rows they had. */
  done: number;
  rowsBefore: number;
  /** Whether any part has stated a total. */
  stated: boolean;
  saved?: Saved;
};

const FRESH = { shifted: false, splits: [], done: 0, rowsBefore: 0, stated: false };

/**
 * Reads every list under every window of the cursor, in turn, as one run of pages with one checkpoint. The reader
 * gets a context whose signal aborts as soon as the read stops, for whatever reason.
 */
export async function* readParts<Window, List, T, Saved extends Json>(
  { id, lists, ...source }: { id: string; lists: readonly List[]; cursor?: Cursor<Window> },
  given: ReadContext,
  reader: (context: ReadContext) => PartReader<Window, List, T, Saved>,
): AsyncGenerator<PartsPage<T>> {
  const cursor = source.cursor ?? (noCursor as Cursor<Window>);
  const scope = abortScope(given.signal);
  const context = { ...given, signal: scope.signal };
  try {
    const read = reader(context);
    const state: Checkpoint<Saved> = given.checkpoint
      ? { ...(given.checkpoint as Checkpoint<Saved>) }
      : { ...FRESH, position: await cursor.start(context) };
    const parts = cursor
      .windows(context, state.position)
      .flatMap((window) => lists.map((list) => ({ window, list })));
    const split = (at: number) => {
      const { window, list } = parts[at] as { window: Window; list: List };
      parts.splice(at, 1, ...cursor.split(window).map((half) => ({ window: half, list })));
    };
    state.splits.forEach(split);
    if (state.done >= parts.length) yield pageOf(state, { records: [], rows: [], saved: undefined });

    for (let at = state.done, part = parts[at]; part; at = state.done, part = parts[at]) {
      // A record can pass from one list or window to the next while they are read.
      let crossing = state.saved === undefined && (at > 0 || state.splits.length > 0);
      const upcoming = (count: number) => parts.slice(at + 1, at + 1 + count);
      const changes = cursor.changesSince?.(state.position, part.window);
      try {
        for await (const page of read(part, state.saved, { upcoming, changes })) {
          note(state, page, cursor);
          yield pageOf(state, page, crossing, parts.length - at - 1);
          crossing = false;
        }
      } catch (error) {
        if (part.window === undefined || !cursor.refused(part.window, error)) throw error;
        split(at);
        state.splits = [...state.splits, at];
        state.saved = undefined;
      }
    }
    if (
      cursor.field &&
      cursorToSave(state.position) === undefined &&
      state.rowsBefore > 0 &&
      !state.shifted
    ) {
      given.warn(`No row of "${id}" has a value in "${cursor.field}", so every run reads it whole.`);
    }
  } catch (error) {
    given.signal.throwIfAborted();
    throw toSyncError(error, 'SOURCE_FAILED', `"${id}" could not be read`);
  } finally {
    scope.end();
  }
}

function note<Saved, Window>(
  state: Checkpoint<Saved>,
  page: PartPage<unknown, Saved>,
  cursor: Cursor<Window>,
): void {
  state.shifted ||= page.shifted === true;
  if (!state.shifted) state.position = cursor.advance(state.position, page.rows);
  state.stated ||= page.total !== undefined;
  state.saved = page.saved;
  if (page.saved !== undefined) return;
  state.done++;
  state.rowsBefore += page.total ?? page.count ?? 0;
}

function pageOf<T, Saved extends Json>(
  state: Checkpoint<Saved>,
  page: PartPage<T, Saved>,
  crossing = false,
  partsLeft = 0,
): PartsPage<T> {
  const unfinished = page.saved === undefined ? 0 : (page.total ?? page.count ?? 0);
  const later = page.later?.filter((total) => total !== undefined) ?? [];
  return {
    records: page.records,
    moved: page.moved === true || crossing,
    disturbed: page.moved === true,
    checkpoint: { ...state },
    cursor: cursorToSave(state.position),
    total: state.stated
      ? later.reduce((sum, total) => sum + total, state.rowsBefore + unfinished)
      : undefined,
    totalIsPartial: later.length < partsLeft,
  };
}
