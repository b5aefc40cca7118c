import assert from 'node:assert/strict';
import type { Field, FieldType, Store, Write } from '@sync/core';

/** Takes the lease on a dataset whose last holder, if any, started at an earlier `now`. */
export async function leaseOn(store: Store, name: string, { namespace = 'default', now = 0 } = {}) {
  const lease = await store.dataset(namespace, name).acquire(now, now + 1000);
  assert.ok(lease);
  return lease;
}

export const puts = (records: Record<string, unknown>): Write[] =>
  Object.entries(records).map(([key, record]) => ({
    op: 'put',
    shelf: 'records',
    key,
    data: JSON.stringify(record),
  }));

export const staging = (writes: Write[]) => ({ writes, state: '{}', now: 0 });
export const publishing = (writes: Write[]) => ({ ...staging(writes), publish: true });

export async function keysIn(store: Store, name: string): Promise<string[]> {
  const dataset = store.dataset('default', name);
  const { entries } = await dataset.scan('records', (await dataset.head()).version, { limit: 10_000 });
  return entries.map(({ key }) => key);
}

/** A view's rows without the column that only MySQL has. */
export const withoutKeyBytes = (rows: Record<string, unknown>[]) => rows.map(({ _key_bytes, ...row }) => row);

export const fieldsOf = (types: Record<string, FieldType>): Field[] =>
  Object.entries(types).map(([name, type]) => ({ name, type }));
