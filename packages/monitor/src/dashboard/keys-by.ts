import { isDeepStrictEqual } from 'node:util';
import { type Dataset, decodeKey, type Key } from '@sync/core';

type Fields = Record<string, unknown>;

/** The records' values of one field, if those are their keys. */
async function keysIn(
  dataset: Dataset<Fields>,
  records: Fields[],
  field: string,
): Promise<Key[] | undefined> {
  const keys = records.map((record) => record[field] as Key);
  if (new Set(keys).size < keys.length) return undefined;
  for (const [index, key] of keys.entries()) {
    // A value that cannot be a key is refused before the store is asked.
    if (!isDeepStrictEqual(await dataset.get(key).catch(() => undefined), records[index])) return undefined;
  }
  return keys;
}

/**
 * The keys of records with a value in an indexed field, which `findBy` does not give. A key is nearly always one of
 * its record's fields. Any other has to be found in the change feed.
 */
export async function keysBy(
  dataset: Dataset<Fields>,
  field: string,
  value: string,
  limit: number,
): Promise<Key[]> {
  const records = (await dataset.findBy(field, value)).slice(0, limit);
  if (!records[0]) return [];
  for (const candidate of Object.keys(records[0])) {
    const keys = await keysIn(dataset, records, candidate);
    if (keys) return keys;
  }
  const keys: Key[] = [];
  for await (const { op, key, record } of dataset.changes()) {
    const matches = op === 'upsert' && String(record[field]) === value;
    if (matches && keys.push(decodeKey(key)) === records.length) break;
  }
  return keys;
}
