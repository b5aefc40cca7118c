import type { Clock, Key, Source } from '@sync/core';

/** A source under test, and the system behind it. An id is what the source's `idOf`, or else its `key`, gives. */
export interface SourceSubject<T = unknown> {
  /** Its system should begin with a few pages of records, all changed before the suite's clock starts. */
  source: Source<T>;
  /** What an incremental read finds: every change (the default), or only new records, as by a watermark. */
  follows?: 'changes' | 'additions';
  /** The ids of all the records that the system holds now. */
  ids(): readonly Key[] | Promise<readonly Key[]>;
  /** Adds a record, stamped `at`, and gives its id. It should land anywhere in the list that the system allows. */
  add(at: Date): Key | Promise<Key>;
  /** Changes what the source gives for a record, but not its id. It should also move it in the list, if it can. */
  edit(id: Key, at: Date): unknown;
  remove(id: Key): unknown;
  /** Has `hook` called, and awaited, before each request is answered. Gives a function that stops this. */
  beforeRequest(hook: () => unknown): () => void;
  close?(): unknown;
}

/** Makes a fresh subject. Give `clock` to any client or fake that takes one: it is virtual, so waits cost nothing. */
export type SourceFactory<T = unknown> = (context: {
  clock: Clock;
}) => SourceSubject<T> | Promise<SourceSubject<T>>;
