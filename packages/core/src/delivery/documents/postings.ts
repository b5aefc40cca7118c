import { chunks } from '../../base/chunks.ts';
import { type LedgerReader, originTerm } from '../../dataset/ledger.ts';
import type { Delivery, DocumentProgress } from '../../dataset/state.ts';
import type { Posting } from '../../documents/posting.ts';

export type Postings = Map<string, Posting>;

/**
 * The ledger key under which a source record is excused when it has no key in the dataset. It cannot collide with a
 * real key.
 */
export const excuseKey = (origin: string): string => `"excuse:${origin}#`;

export const isExcuseKey = (key: string): boolean => key.startsWith('"excuse:') && key.endsWith('#');

export const progressOf = ({ documents }: Delivery) => documents as DocumentProgress;

export const postingsAt = async (ledger: LedgerReader, keys: readonly string[]) =>
  (await ledger.get(keys)) as Postings;

/** The entries of these source records, under whatever keys, by origin. */
export async function postingsOf(
  ledger: LedgerReader,
  origins: Iterable<string>,
): Promise<Map<string, Postings>> {
  const byOrigin = new Map([...origins].map((origin) => [origin, new Map() as Postings]));
  for (const some of chunks([...byOrigin.keys()], 500)) {
    for await (const entries of ledger.withTerms(some.map(originTerm))) {
      for (const [key, posting] of entries as Postings) byOrigin.get(posting.origin)?.set(key, posting);
    }
  }
  return byOrigin;
}

/** The keys of the entries with any of these terms, each with whether a source record still makes it. */
export async function keysWith(
  ledger: LedgerReader,
  terms: readonly string[],
): Promise<Map<string, boolean>> {
  const keys = new Map<string, boolean>();
  for await (const entries of ledger.withTerms(terms)) {
    for (const [key, { holder }] of entries as Postings) keys.set(key, holder !== undefined);
  }
  return keys;
}
