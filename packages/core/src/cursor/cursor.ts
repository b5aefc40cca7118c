import type { Json } from '../base/json.ts';
import { objectOption } from '../base/options.ts';
import type { ReadContext } from '../source/source.ts';

/**
 * How a source finds what changed. A read has a position: `start` gives it, rows `advance` it, checkpoints keep
 * it, and once the read has ended it is the next read's cursor. `null` stands for no position.
 */
export interface Cursor<Window> {
  /** The field that it follows, if it takes its position from rows. */
  readonly field?: string;
  /** The position of a new read. A resumed read takes its position from its checkpoint instead. */
  start(context: ReadContext): Promise<Json>;
  /** The windows to read, oldest first and the same on every attempt. `undefined` is the whole list. */
  windows(context: ReadContext, position: Json): (Window | undefined)[];
  /** The part of `window` that holds the rows changed since a read began at `position`, if any part does. */
  changesSince?(position: Json, window: Window | undefined): Window | undefined;
  /** The position after these rows. */
  advance(position: Json, rows: readonly unknown[]): Json;
  /** Whether `error` may be the server's refusal of this window for its length, so that `split` can help. */
  refused(window: Window, error: unknown): boolean;
  /** Shorter windows that cover this one. */
  split(window: Window): Window[];
}

/** The cursor of a source that is always read whole. */
export const noCursor: Cursor<never> = {
  start: async () => null,
  windows: () => [undefined],
  advance: (position) => position,
  refused: () => false,
  split: (window) => [window],
};

export const cursorOption = <Window>() =>
  objectOption<Cursor<Window>>(Object.keys(noCursor), 'timeWindow() or watermark(field)');
