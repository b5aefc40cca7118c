import type { Row } from '../erps/erp.ts';
import type { Item } from '../world/ledger.ts';

/** A published dataset. */
export interface Publication {
  records: Map<string, Row>;
  /** The source ids of the records that are set aside. */
  setAside: Set<string>;
  /** Those of them that vanished between their list row and their detail. */
  withoutDetail?: Set<string>;
  /** The keys whose delete the guard holds. */
  held?: Set<string>;
}

/** A publication as it would be if its held deletes had gone ahead. */
export const released = (publication: Publication): Publication => ({
  ...publication,
  records: new Map([...publication.records].filter(([key]) => !publication.held?.has(key))),
});

/** A record in a dataset, traced back to its source. */
export interface Staged {
  id: string;
  revision: number;
  text: string;
}

/** What a strategy should make of one state of a source record. */
export type Fate = { key: string; text: string } | 'missing' | 'left out' | 'refused';

/** How one strategy turns items into records. */
export interface Shape {
  fateOf(item: Item | undefined): Fate;
  trace(record: Row): Staged;
}

export type Breach = [promise: string, how: string];

/** What a run may publish. */
export interface Expectation {
  shape: Shape;
  /** For each source record, the states that the run may have found it in. */
  states: Map<string, (Item | undefined)[]>;
  before: Publication;
  /** Nothing can have been staged between the last publish and the state that this run read. */
  readOnce: boolean;
  /** The strategy has `onMissing: 'keep'`. */
  keeps: boolean;
  /** The ids that have had two records. Either may stand for both. */
  twinned: Pick<Set<string>, 'has'>;
}

/** The first way in which a publication falls short, if there is one. */
export function breachIn(after: Publication, expected: Expectation): Breach | undefined {
  const { shape, states, before, readOnce, keeps, twinned } = expected;
  const fates = new Map(Array.from(states, ([id, items]) => [id, items.map(shape.fateOf)]));
  const holders = new Map(Array.from(after.records, ([key, record]) => [key, shape.trace(record)]));
  const earlier = new Map(
    Array.from(released(before).records, ([key, row]) => [shape.trace(row).id, { key, ...shape.trace(row) }]),
  );
  const staged = new Set<string>();
  // Of two records with one key, the larger id is kept, unless it has left the source.
  const yields = (id: string, key: string) => {
    const holder = holders.get(key)?.id ?? '';
    return holder >= id && fates.get(holder)?.some((fate) => fate !== 'missing');
  };

  for (const [key, { id, revision, text }] of holders) {
    if (staged.has(id) && !twinned.has(id)) return ['One record per key', `${id} is under two keys.`];
    staged.add(id);
    const possible = fates.get(id) ?? [];
    const current = possible.some(
      (fate) => typeof fate === 'object' && fate.key === key && fate.text === text,
    );
    const refused = possible.includes('refused') || after.withoutDetail?.has(id);
    const lastGood = refused && (twinned.has(id) || revision >= (earlier.get(id)?.revision ?? 0));
    const kept = keeps && possible.includes('missing') && earlier.get(id)?.text === text;
    // A held record is as it was until its source record is read again.
    const stillHeld = before.held?.has(key) && shape.trace(before.records.get(key) as Row).text === text;
    if (!current && !lastGood && !kept && !(stillHeld && possible.includes('missing') && keeps))
      return ['Nothing is missed', `${key} is ${text}, not one of ${JSON.stringify(possible)}.`];
  }

  for (const [id, possible] of fates) {
    const key = onlyKey(possible);
    if (key !== undefined && !holders.has(key)) {
      return [
        earlier.get(id)?.key === key ? 'Deletes are earned' : 'Nothing is missed',
        `${id} is not under ${key}.`,
      ];
    }
    if (key !== undefined && !yields(id, key))
      return ['One record per key', `${id} lost ${key} to a smaller id.`];

    const refused = possible.every((fate) => fate === 'refused');
    if ((refused || (key !== undefined && !staged.has(id))) && !after.setAside.has(id)) {
      return ['A bad record stops only itself', `${id} is neither staged nor set aside.`];
    }
    const lastGood = earlier.get(id);
    if (refused && readOnce && lastGood && !yields(id, lastGood.key)) {
      return ['A bad record stops only itself', `${id} lost its last good version.`];
    }
  }
  return undefined;
}

/** Whether a strategy that keeps what is missing has given up a key that neither `map` nor another record took. */
export function unkeptIn(after: Publication, { shape, states, before }: Expectation): Breach | undefined {
  const keysOf = (items: (Item | undefined)[]) =>
    items
      .map(shape.fateOf)
      .flatMap((fate) => (typeof fate === 'object' ? fate.key : fate === 'left out' ? '' : []));
  for (const [key, record] of released(before).records) {
    if (after.records.has(key)) continue;
    const owner = shape.trace(record).id;
    const excused = [...states].some(([id, items]) =>
      keysOf(items).some((wanted) => (id === owner ? wanted !== key : wanted === key)),
    );
    if (!excused) return ['Deletes are earned', `${key} was to be kept.`];
  }
  return undefined;
}

/** The key that a record has in every one of these fates, if there is one. */
export function onlyKey(fates: readonly Fate[]): string | undefined {
  const keys = new Set(fates.map((fate) => (typeof fate === 'object' ? fate.key : undefined)));
  return keys.size === 1 ? [...keys][0] : undefined;
}
