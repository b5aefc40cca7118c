import type { FieldValue } from '../base/field.ts';
import { ENOUGH_FOR_ONLY, type Match, type Snapshot } from '../dataset/snapshot.ts';
import { fieldTerm, usesKey, usesValue, valueText } from '../dataset/terms.ts';
import type { Row } from '../fields/nesting.ts';
import type { Original } from '../fields/provenance.ts';
import { type Key, usableKey } from '../idempotency/key.ts';
import type { Lookup } from '../strategy/lookup.ts';
import { nameOf, type StrategyRef } from '../strategy/strategy.ts';
import { Answer } from './answer.ts';
import { RecordFault } from './record-fault.ts';

const MOST_CACHED = 10_000;

type Uses = { push(term: string): unknown };

/** Turns the look-ups that records make at the same time into one query, and remembers recent answers. */
function batched<Found>(load: (texts: string[]) => Promise<Map<string, Found>>) {
  const cache = new Map<string, Promise<Map<string, Found>>>();
  let open: { texts: string[]; answers: Promise<Map<string, Found>> } | undefined;
  return async (text: string): Promise<Found | undefined> => {
    let answers = cache.get(text);
    if (!answers) {
      if (!open) {
        const texts: string[] = [];
        // A tick queued from a promise job runs once every record's `map` has got as far as it can.
        const gathered = Promise.resolve().then(() => new Promise((resolve) => process.nextTick(resolve)));
        open = {
          texts,
          answers: gathered.then(() => {
            open = undefined;
            return load(texts);
          }),
        };
        if (cache.size > MOST_CACHED) cache.clear();
      }
      open.texts.push(text);
      answers = open.answers;
      cache.set(text, answers);
    }
    return (await answers).get(text);
  };
}

/** Serves one run's look-ups. */
export class Lookups {
  /** A failure that is not the record's fault. It fails the run, even if `map` catches it. */
  fault: unknown;
  /** The uids of the datasets that were looked up. */
  readonly used = new Set<string>();
  readonly #open: (name: string) => Snapshot;
  readonly #byKey = new Map<Snapshot, (key: string) => Promise<string | undefined>>();
  readonly #byField = new Map<string, (value: string) => Promise<Match[] | undefined>>();

  constructor(open: (name: string) => Snapshot) {
    this.#open = open;
  }

  /**
   * The `lookup` for one record. Terms for whatever it asks about are added to `uses`, what it gives to `given`, and
   * the records that it finds to `original`.
   */
  for(uses: Uses, given?: Answer<unknown>[], original?: Original): Lookup {
    const give = (strategy: StrategyRef, found: Promise<Row | undefined>): Promise<unknown> => {
      const answer = new Answer<unknown>(
        found.then((record) => {
          if (record) original?.include(nameOf(strategy), record);
          return record;
        }),
      );
      given?.push(answer);
      return answer;
    };
    const finder = (optional: boolean) =>
      Object.assign(
        (strategy: StrategyRef, key?: Key | null) => give(strategy, this.#get(uses, optional, strategy, key)),
        {
          by: (strategy: StrategyRef, field: string, value?: FieldValue | null) =>
            give(strategy, this.#getBy(uses, optional, strategy, field, value)),
        },
      );
    return Object.assign(finder(false), { optional: finder(true) }) as Lookup;
  }

  async #get(uses: Uses, optional: boolean, strategy: StrategyRef, key: Key | null | undefined) {
    const snapshot = this.#snapshot(strategy);
    const text = usableKey(() => key);
    let data: string | undefined;
    if (text !== undefined) {
      uses.push(usesKey(snapshot.uid, text));
      const load = this.#byKey.get(snapshot) ?? batched((keys) => this.#guard(snapshot.get(keys)));
      this.#byKey.set(snapshot, load);
      data = await load(text);
    }
    return data ? JSON.parse(data) : missed(optional, snapshot, undefined, text ?? key);
  }

  async #getBy(uses: Uses, optional: boolean, strategy: StrategyRef, field: string, value: unknown) {
    const snapshot = this.#snapshot(strategy);
    const text = valueText(value);
    if (text === undefined) return missed(optional, snapshot, field, value);
    uses.push(usesValue(snapshot.uid, fieldTerm(field, text)));
    const index = `${snapshot.uid}.${field}`;
    const load =
      this.#byField.get(index) ??
      batched((values) => this.#guard(snapshot.findBy(field, values, ENOUGH_FOR_ONLY)));
    this.#byField.set(index, load);
    const matches = (await load(text)) ?? [];
    // By these the record is mapped again when a match changes, even to another value.
    for (const { key } of matches.slice(0, 2)) uses.push(usesKey(snapshot.uid, key));
    const match = snapshot.only(field, text, matches);
    // Parsed again, since `map` may change what it is given.
    return match ? JSON.parse(match.data) : missed(optional, snapshot, field, text);
  }

  #snapshot(strategy: StrategyRef): Snapshot {
    try {
      const snapshot = this.#open(nameOf(strategy));
      this.used.add(snapshot.uid);
      return snapshot;
    } catch (error) {
      return this.#fail(error);
    }
  }

  #guard<T>(read: Promise<T>): Promise<T> {
    return read.catch((error) => this.#fail(error));
  }

  #fail(error: unknown): never {
    this.fault ??= error;
    throw error;
  }
}

function missed(optional: boolean, { name }: Snapshot, field: string | undefined, value: unknown): undefined {
  if (optional) return undefined;
  throw new RecordFault(
    'LOOKUP_MISSED',
    `"${name}" has no record with ${field ?? 'the key'} "${value}". Add one, or use lookup.optional if there may be none.`,
    { missing: { strategy: name, field, value: String(value).slice(0, 200) } },
  );
}
