import { hash } from 'node:crypto';
import type { Change } from '../sink/sink.ts';
import type { Entry } from '../store/store.ts';

/** The change that an entry of the dataset `uid` stands for. */
export const changeOf = <T>(
  uid: string,
  { key, data, deleted, version }: Omit<Entry, 'writtenAt'>,
): Change<T> => ({
  op: deleted ? 'delete' : 'upsert',
  key,
  record: JSON.parse(data),
  version,
  // The content counts too, because a store restored from a backup gives its versions out again.
  idempotencyKey: hash('sha256', `${uid}:${version}:${key}\0${data}`, 'hex').slice(0, 32),
});
