import { chunks } from '../../base/chunks.ts';
import { noteOf } from '../../dataset/bookkeeping.ts';
import type { Ledger } from '../../dataset/ledger.ts';
import { troubledAt } from '../../dataset/set-aside.ts';
import type { Writer } from '../../dataset/writer.ts';
import { hasDocument, type Posting } from '../../documents/posting.ts';
import { slices } from '../../store/slices.ts';
import { excuseKey, isExcuseKey, type Postings, postingsAt, postingsOf } from './postings.ts';

// A baselined or dismissed source record is excused: it gets a document only from a retry that names it.

/**
 * Excuses source records by id, so that it holds even if their keys change. One that is given with a digest is excused
 * only until it changes.
 */
export async function excuse(
  ledger: Ledger,
  as: NonNullable<Posting['excused']>,
  origins: ReadonlyMap<string, string | undefined>,
  at: number,
): Promise<void> {
  const [edits, before]: [Postings, Postings] = [new Map(), new Map()];
  for (const [origin, family] of await postingsOf(ledger, origins.keys())) {
    const excusedAs = origins.get(origin);
    const stronger = (entry: Posting) => entry.excused && entry.excusedAs === undefined;
    if ([...family.values()].some((entry) => hasDocument(entry) || stronger(entry))) continue;
    for (const key of family.size ? family.keys() : [excuseKey(origin)]) {
      const old = family.get(key);
      if (old) before.set(key, old);
      const fresh = { state: as, at, origin, excused: as, excusedAs, reason: undefined, change: undefined };
      edits.set(key, { version: 0, ...old, ...fresh, sourceChanged: undefined, named: undefined });
    }
  }
  if (edits.size) await ledger.save({}, edits, before);
}

/**
 * Excuses every source record that the dataset knew at a version. One that `map` left out is excused only until it
 * changes: an order that ships later gets its bill.
 */
export async function excuseAll(ledger: Ledger, { stored, clock }: Writer, version: number): Promise<void> {
  for await (const entries of slices((slice) => stored.scan('origins', version, slice))) {
    const notes = new Map(entries.map(({ key, data }) => [key, noteOf(data)]));
    const held = await postingsAt(
      ledger,
      [...notes].map(([origin, { key }]) => key ?? origin),
    );
    const digests = [...notes].map(([origin, { key = origin, problem, read }]) => {
      const leftOut = !problem && held.get(key)?.holder !== origin;
      return [origin, leftOut ? (read ?? '') : undefined] as const;
    });
    await excuse(ledger, 'baselined', new Map(digests), clock.now());
  }
}

/**
 * For `sync.retry` with keys: queues these keys, or the source records with these ids, for posting, even if they were
 * excused.
 */
export async function name(
  ledger: Ledger,
  { stored, version }: Writer,
  names: readonly string[],
): Promise<void> {
  for (const some of chunks(names, 500)) {
    const named = await postingsAt(ledger, some);
    const unknown = some.filter((key) => !named.has(key));
    const origins = [
      ...[...named.values()].flatMap(({ origin, holder }) => holder ?? origin),
      ...unknown,
      ...(unknown.length ? (await troubledAt(stored, version, unknown)).keys() : []),
    ];
    const before = new Map([
      ...named,
      ...[...(await postingsOf(ledger, origins)).values()].flatMap((family) => [...family]),
    ]);
    const edits = [...before].map(([key, entry]) => {
      // A retry confirms that no document exists only if the entry's state was there for a person to see. It confirms
      // nothing about one that is pending, or delivered and still in the dataset.
      const told = entry.state !== 'pending' && (entry.state !== 'delivered' || entry.holder === undefined);
      const again = {
        state: 'pending',
        excused: undefined,
        excusedAs: undefined,
        handedOver: undefined,
      } as const;
      return [
        key,
        isExcuseKey(key)
          ? undefined
          : { ...entry, ...again, finished: undefined, leftInDeploy: undefined, named: told || undefined },
      ] as const;
    });
    await ledger.save({}, new Map(edits), before);
  }
}
