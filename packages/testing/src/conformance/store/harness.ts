import assert from 'node:assert/strict';
import {
  type Entries,
  type Entry,
  type Head,
  type Lease,
  type Slice,
  type Store,
  type StoredDataset,
  SyncError,
  type Write,
} from '@sync/core';

export const NOW = Date.UTC(2026, 2, 2);
export const LATER = NOW + 60_000;

/** What each check is given. */
export interface Bench {
  store: Store;
  /** Used by no other check. */
  namespace: string;
  /** The dataset `items`, which has never been written. */
  dataset: StoredDataset;
}

/** Checks by the behaviour that they state. */
export type Checks = Record<string, (bench: Bench) => Promise<void>>;

export const put = (
  key: string,
  value: unknown,
  more: Partial<Extract<Write, { op: 'put' }>> = {},
): Write => ({
  op: 'put',
  shelf: 'records',
  key,
  data: JSON.stringify(value),
  ...more,
});

export const tombstone = (key: string, value: unknown): Write => put(key, value, { deleted: true });
export const revert = (key: string): Write => ({ op: 'revert', shelf: 'records', key });
export const tag = (key: string, ...terms: string[]): Write => ({ op: 'tag', shelf: 'records', key, terms });

export async function leaseOn(dataset: StoredDataset, now = NOW): Promise<Lease> {
  const lease = await dataset.acquire(now, now + 60_000);
  assert.ok(lease, 'the lease should be free');
  return lease;
}

export const stage = (lease: Lease, ...writes: Write[]) =>
  lease.commit({ writes, state: '"staged"', now: NOW });

export const publish = (lease: Lease, ...writes: Write[]) =>
  lease.commit({ writes, state: '"published"', now: NOW, publish: true });

/** Reads slice after slice to the end. */
export async function drain(
  read: (slice: Slice) => Promise<Entries>,
  limit = 1000,
  from?: string,
): Promise<Entry[]> {
  const all: Entry[] = [];
  const visited = new Set<string | undefined>();
  let after = from;
  do {
    assert.ok(!visited.has(after), 'each slice should make progress');
    visited.add(after);
    const { entries, next } = await read({ after, limit });
    assert.ok(entries.length <= limit, 'a slice should keep to its limit');
    all.push(...entries);
    after = next;
  } while (after !== undefined);
  return all;
}

/** A head without anything else that a store may keep in it. */
export const bare = ({ version, state, memo, leasedUntil }: Head): Head => ({
  version,
  state,
  memo,
  leasedUntil,
});

/** Entries as `key=data@version`, with a `-` before a tombstone. */
export const brief = (entries: Entry[]): string[] =>
  entries.map(({ key, data, deleted, version }) => `${deleted ? '-' : ''}${key}=${data}@${version}`);

export const scanned = async (dataset: StoredDataset, at: number) =>
  brief(await drain((slice) => dataset.scan('records', at, slice)));

export const found = async (dataset: StoredDataset, at: number, ...terms: string[]) =>
  [...new Set(brief(await drain((slice) => dataset.find('records', at, terms, slice))))].sort();

export const refuses = (work: Promise<unknown>, code: SyncError['code']) =>
  assert.rejects(work, (error) => {
    assert.ok(error instanceof SyncError, `expected a SyncError, not ${error}`);
    assert.equal(error.code, code);
    return true;
  });

export const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));
