import { valueIn } from '../dataset/retired.ts';
import { fieldTerm } from '../dataset/terms.ts';
import { slices } from '../store/slices.ts';
import type { DatasetReader, Entry } from '../store/store.ts';
import type { Sent } from './context.ts';

/**
 * The live records of a dataset that these deletes would hit, by the delete's key: those with the same value in the
 * field that the destination knows records by, or with the same key. `version` is the store's newest, whose search
 * reads no history.
 */
export async function hitBy(
  { stored, version }: { stored: DatasetReader; version: number },
  deletes: readonly Sent[],
  knownBy: string | undefined,
): Promise<Map<string, Entry>> {
  if (!deletes.length) return new Map();
  if (!knownBy) {
    const entries = await stored.get(
      'records',
      version,
      deletes.map(({ key }) => key),
    );
    return new Map(entries.filter(({ deleted }) => !deleted).map((entry) => [entry.key, entry]));
  }
  const values = deletes.flatMap(({ key, data }) => {
    const value = valueIn(data, knownBy);
    return value === undefined ? [] : [{ key, value }];
  });
  const terms = [...new Set(values.map(({ value }) => fieldTerm(knownBy, value)))];
  const live = new Map<string | undefined, Entry>();
  for await (const entries of slices(
    (slice) => stored.find('records', version, terms, slice),
    terms.length,
  )) {
    for (const entry of entries) live.set(valueIn(entry.data, knownBy), entry);
  }
  return new Map(
    values.flatMap(({ key, value }) => (live.has(value) ? [[key, live.get(value) as Entry]] : [])),
  );
}
