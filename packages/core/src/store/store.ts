import type { Field } from '../base/field.ts';

/**
 * A dataset's entries stand on shelves that are versioned together. Only `records` means anything to a store,
 * which may show it as a view; the others hold the engine's bookkeeping. Only format 1 has `refusals`.
 */
export type Shelf =
  'records' | 'origins' | 'owners' | 'ledger' | 'retired' | 'archive' | 'derived' | 'seen' | 'refusals';

/** What one key held from one version on. */
export interface Entry {
  /** Well-formed text with no NUL, of up to 1,100 UTF-8 bytes, compared byte for byte. */
  key: string;
  /** JSON text, given back exactly as it was written. */
  data: string;
  /** A tombstone: the key holds nothing from this version on, and `data` is what it held last. */
  deleted: boolean;
  version: number;
  /** When it was written, in epoch milliseconds. */
  writtenAt: number;
}

/** One edit of the draft, which is the version after the published one. */
export type Write =
  /** Sets the key's entry in the draft, in place of any that the draft has. A term is like a key, of up to 255 bytes. */
  | { op: 'put'; shelf: Shelf; key: string; data: string; deleted?: boolean; terms?: readonly string[] }
  /** Takes the key's entry out of the draft, if it has one, so that the published entry shows again. */
  | { op: 'revert'; shelf: Shelf; key: string }
  /** Adds terms to the key's newest entry, at once and for good, making no new entry. */
  | { op: 'tag'; shelf: Shelf; key: string; terms: readonly string[] };

/** What is written in one transaction. */
export interface Commit {
  /** At most one for each key of a shelf. */
  writes: readonly Write[];
  /** Replaces the head's state. */
  state: string;
  /** Makes the draft, with these writes, the published version. */
  publish?: boolean;
  /** A hint, which a store may ignore: none of the keys has an entry, in any version. */
  onlyNewKeys?: boolean;
  /** Epoch milliseconds, for the entries' `writtenAt`. */
  now: number;
}

/** A dataset's one mutable row. A dataset that was never written has zeros and no text. */
export interface Head {
  /** The published version. */
  version: number;
  /** The engine's JSON, written with the entries: cursor, checkpoint, counts. */
  state: string | undefined;
  /** The engine's JSON, written without the lease: schedule and alerts. */
  memo: string | undefined;
  /** When the lease lapses, in epoch milliseconds; 0 if it was released. */
  leasedUntil: number;
}

/** Which part of a long result to read. */
export interface Slice {
  /** The `next` of the slice before. */
  after?: string;
  limit: number;
}

/** Part of a long result. It may hold fewer entries than asked for, even none, before the end. */
export interface Entries {
  entries: Entry[];
  /** Where to go on; absent at the end. A store's own text, which stays valid across restarts. */
  next?: string;
}

/** Reads a dataset. An entry is *current at* a version if it is the key's newest up to that version. */
export interface DatasetReader {
  head(): Promise<Head>;
  /** The entries of these keys that are current at `at`, tombstones too, in any order. */
  get(shelf: Shelf, at: number, keys: readonly string[]): Promise<Entry[]>;
  /** The live entries current at `at`, in the byte order of their keys. */
  scan(shelf: Shelf, at: number, slice: Slice): Promise<Entries>;
  /** The live entries current at `at` that have any of the terms. One that has several may come once for each. */
  find(shelf: Shelf, at: number, terms: readonly string[], slice: Slice): Promise<Entries>;
  /**
   * The entries current at `at` that are newer than `since`, tombstones too, oldest version first. Its cost
   * follows the number of changes, and its `next` stays valid with a later `at`.
   */
  changes(shelf: Shelf, at: number, since: number, slice: Slice): Promise<Entries>;
  /** Every entry that is kept of one key up to `at`, oldest first. */
  history(shelf: Shelf, at: number, key: string): Promise<Entry[]>;
  /** The newest run records, newest first. */
  runs(limit: number): Promise<string[]>;
}

/**
 * Writes a dataset. Once a newer lease has been granted, or this one was released, every method but `release`
 * changes nothing and rejects with `LEASE_LOST`.
 */
export interface Lease {
  /** How many writes may queue for one commit while the store is busy. They wait in memory. Default 1,000. */
  readonly commitSize?: number;
  renew(until: number): Promise<void>;
  release(): Promise<void>;
  commit(commit: Commit): Promise<void>;
  /** Empties the draft. It may take several transactions: the engine calls it again after a crash. */
  rollback(): Promise<void>;
  /** Removes the entries that no version from `floor` on shows, and tombstones up to it. */
  prune(floor: number): Promise<void>;
  /**
   * Shows the published records to outside readers, where the store can: as a view with these columns, of which
   * those named in `indexes` are indexed. No commit is under way meanwhile. A failure is only a warning, unless it is
   * `VIEW_BLOCKED`: the view has, or may have, a column that would hide values of a new type, so nothing is published.
   */
  expose(fields: readonly Field[], indexes?: readonly string[]): Promise<void>;
  /** Moves everything to a name that has no state, and ends the lease. Rejects with `INVALID_OPTION` otherwise. */
  rename(name: string): Promise<void>;
  /** Removes everything, and ends the lease. */
  drop(): Promise<void>;
}

/** One dataset in a store. Reading one that does not exist finds nothing and creates nothing. */
export interface StoredDataset extends DatasetReader {
  /** Grants the lease, unless another one lasts beyond `now`. */
  acquire(now: number, until: number): Promise<Lease | undefined>;
  /** Replaces the memo if it is still `expected`, and says whether it did. */
  swapMemo(expected: string | undefined, memo: string): Promise<boolean>;
  /** Adds a run record, and keeps only the newest `keep`. */
  addRun(run: string, keep: number): Promise<void>;
}

/** The middle layer. Its methods reject with a `SyncError`, by default `STORE_FAILED`. */
export interface Store {
  /** A handle, made with no I/O. Names and namespaces have up to 200 UTF-8 bytes, compared byte for byte. */
  dataset(namespace: string, name: string): StoredDataset;
  /** The head of every dataset in the namespace, by name. */
  heads(namespace: string): Promise<Map<string, Head>>;
  /** Releases what the store opened, never the host's pool. Using the store again opens it again. */
  close(): Promise<void>;
  /**
   * For a store that is costly to open. Each sync calls it, and calls the result in place of `close`, so that the store
   * can stay open until the last of the syncs that share it has closed.
   */
  retain?(): () => Promise<void>;
}
