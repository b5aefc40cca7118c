import { decodeKey, encodeKey, type Sync } from '@sync/core';
import { z } from 'zod';
import type { Judged } from '../verdict.ts';
import { MOST_READ, readSetAside } from './set-aside.ts';

export const MOST_MATCHES = 20;

/** The most records that one search reads, in all strategies together. */
export const MOST_SEARCHED = 50_000;

/** A record that a search found. */
export interface Hit {
  key: string;
  record: unknown;
  deleted?: boolean;
  setAside?: boolean;
}

/** What a search found in one strategy. One hit more than the most means that there are more. */
export interface Searched {
  strategy: Judged;
  hits: Hit[];
  read: number;
  /** Where to go on, if there are records that it did not read. */
  next: string | undefined;
  /** There are set-aside records that it did not read. */
  moreSetAside: boolean;
}

/** The text of a key, unless no record could have it: it is blank or too long, or not a key at all. */
function textOf(read: () => unknown): string[] {
  try {
    return [encodeKey(z.union([z.string(), z.array(z.union([z.string(), z.int()]))]).parse(read()))];
  } catch {
    return [];
  }
}

/** Whether this could be a key as the dashboard's own links give it. */
export const isKey = (key: string): boolean => textOf(() => decodeKey(key)).length > 0;

/** The keys that a person may mean: the text itself, or a composite key's parts as JSON or between commas. */
const readingsOf = (text: string): string[] => [
  ...textOf(() => text),
  ...textOf(() => JSON.parse(text)),
  ...textOf(() => text.split(/\s*,\s*/)),
];

/** The records that have the text as their key or in an indexed field. This reads no others, however many there are. */
export async function exactHits(
  sync: Sync,
  { name, indexes, version }: Judged,
  text: string,
  limit: number,
): Promise<Hit[]> {
  if (!version) return [];
  const dataset = sync.dataset(name);
  const plain = text.normalize('NFKC').trim();
  const spellings = [...new Set([text, text.trim(), plain, plain.toUpperCase(), plain.toLowerCase()])];
  const keys = spellings.flatMap(readingsOf);
  for (const field of indexes) {
    for (const value of spellings)
      keys.push(...(await dataset.keysBy(field, value, { limit })).map(encodeKey));
  }
  const hits: Hit[] = [];
  for (const key of new Set(keys)) {
    const latest = (await dataset.history(decodeKey(key))).at(-1);
    if (latest) hits.push({ key, record: latest.record, deleted: latest.op === 'delete' });
    if (hits.length === limit) break;
  }
  return hits;
}

async function searchOne(
  sync: Sync,
  strategy: Judged,
  q: string,
  within: number,
  after?: string,
): Promise<Searched> {
  const { name, version, rejected } = strategy;
  const limit = MOST_MATCHES + 1;
  const exact = after ? [] : await exactHits(sync, strategy, q, limit);
  const aside =
    rejected && !after
      ? await readSetAside(sync, name, { q }, { enough: 500, within: Math.min(within, MOST_READ) })
      : undefined;
  const found =
    version && exact.length < limit
      ? await sync.dataset(name).search(q, { limit, within, after })
      : undefined;
  const hits = new Map<string, Hit>();
  for (const hit of [
    ...exact,
    ...(aside?.records ?? []).map(({ key, record }) => ({ key, record, setAside: true })),
    ...(found?.matches ?? []).map(({ key, record, op }) => ({ key, record, deleted: op === 'delete' })),
  ])
    hits.set(hit.key, { ...hit, ...hits.get(hit.key) });
  return {
    strategy,
    hits: [...hits.values()].slice(0, limit),
    read: found?.read ?? 0,
    next: found?.next,
    moreSetAside: aside?.next !== undefined,
  };
}

/** Searches strategies, the smallest first, so that what one leaves of its share goes to the larger ones. */
export async function search(
  sync: Sync,
  strategies: Judged[],
  q: string,
  after?: string,
): Promise<Searched[]> {
  const results: Searched[] = [];
  let left = MOST_SEARCHED;
  for (const strategy of strategies.toSorted((a, b) => a.count - b.count)) {
    const share = Math.max(1, Math.floor(left / (strategies.length - results.length)));
    const result = await searchOne(sync, strategy, q, share, after);
    results.push(result);
    left -= result.read;
  }
  return results.sort((a, b) => strategies.indexOf(a.strategy) - strategies.indexOf(b.strategy));
}
