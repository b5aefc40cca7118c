import { type Dataset, decodeKey, encodeKey, type Revision } from '@sync/core';
import { z } from 'zod';

export type Fields = Record<string, unknown>;

export const MOST_MATCHES = 20;

/** The text of a key, unless no record could have it: it is blank or too long, or not a key at all. */
function textOf(read: () => unknown): string[] {
  try {
    return [encodeKey(z.union([z.string(), z.array(z.union([z.string(), z.int()]))]).parse(read()))];
  } catch {
    return [];
  }
}

/** The keys that a person may mean: the text itself, or a composite key's parts as JSON or between commas. */
const readingsOf = (text: string): string[] =>
  [text, text.trim()].flatMap((one) => [
    ...textOf(() => one),
    ...textOf(() => JSON.parse(one)),
    ...textOf(() => one.split(/\s*[,，]\s*/)),
  ]);

/** A record's states, oldest first. There is at least one. */
export type History = Revision<Fields>[];

async function historiesOf(dataset: Dataset<Fields>, keys: string[]): Promise<History[]> {
  const histories: History[] = [];
  for (const key of new Set(keys)) {
    const history = await dataset.history(decodeKey(key));
    if (history.length && histories.push(history) > MOST_MATCHES) break;
  }
  return histories;
}

/** The record with exactly this key, as the dashboard's own links give it. */
export const findKey = (dataset: Dataset<Fields>, key: string): Promise<History[]> =>
  historiesOf(
    dataset,
    textOf(() => decodeKey(key)),
  );

/** The records that have the text as their key or in an indexed field. One more than the most means that there are more. */
export async function search(dataset: Dataset<Fields>, indexes: string[], text: string): Promise<History[]> {
  const keys = readingsOf(text);
  for (const field of indexes) {
    for (const value of new Set([text, text.trim()])) {
      keys.push(...(await dataset.keysBy(field, value, { limit: MOST_MATCHES + 1 })).map(encodeKey));
    }
  }
  return historiesOf(dataset, keys);
}
