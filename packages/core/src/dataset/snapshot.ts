import type { Clock } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import { inTurns, slices } from '../store/slices.ts';
import type { DatasetReader, Entries, Entry, Head, Slice } from '../store/store.ts';
import { NOTED, type Note, type Problem } from './bookkeeping.ts';
import type { Published } from './state.ts';
import { stateOf } from './state-of.ts';
import { fieldTerm, valueText } from './terms.ts';

/** A dataset in a store, with what its readers need to know. */
export interface Place {
  name: string;
  stored: DatasetReader;
  indexes: readonly string[];
  clock: Clock;
  /** The versions that scans in this process are reading. Pruning stops short of them. */
  pins: Set<{ version: number }>;
}

/** A record that was found by the value of a field. */
export interface Match extends Pick<Entry, 'key' | 'data'> {
  record: unknown;
}

const KEYS_NAMED = 10;

/** How many matches {@link Snapshot.only} needs. */
export const ENOUGH_FOR_ONLY = KEYS_NAMED + 1;

/** A dataset's records at one published version, whatever is published meanwhile. */
export class Snapshot {
  readonly name: string;
  readonly uid: string;
  readonly published: Published;
  /** The last version that changed a record. */
  readonly version: number;
  /** Changes after this version are all kept. */
  readonly horizon: number;
  readonly indexes: readonly string[];
  readonly #place: Place;
  /** The store's version, which also moves when only the bookkeeping changes. A search of it reads no history. */
  readonly #notedIn: number;

  constructor(place: Place, head: Head | undefined) {
    const state = stateOf(head);
    if (!state?.published) {
      throw new SyncError(
        'NOT_PUBLISHED',
        `"${place.name}" has not published yet. Run it first, with sync.run() or sync.runAll().`,
      );
    }
    this.#place = place;
    this.#notedIn = head?.version ?? 0;
    this.name = place.name;
    this.indexes = place.indexes;
    this.uid = state.uid;
    this.published = state.published;
    this.version = state.published.changedIn;
    this.horizon = state.horizon;
  }

  static async open(place: Place): Promise<Snapshot> {
    return new Snapshot(place, await place.stored.head());
  }

  /** The JSON of those keys that have a record, here or at an earlier version. */
  async get(keys: readonly string[], at = this.version): Promise<Map<string, string>> {
    const entries = await this.#place.stored.get('records', at, keys);
    return new Map(entries.filter(({ deleted }) => !deleted).map(({ key, data }) => [key, data]));
  }

  /** The records that have each of these values in a field, in key order. It stops once each has `enough`. */
  async findBy(
    field: string,
    values: readonly string[],
    enough = Number.POSITIVE_INFINITY,
  ): Promise<Map<string, Match[]>> {
    if (!this.indexes.includes(field)) {
      throw new SyncError(
        'NOT_INDEXED',
        `"${this.name}" has no index on "${field}". Add it to the strategy's "indexes". It has: ${this.indexes.join(', ') || 'none'}.`,
      );
    }
    const terms = values.map((value) => fieldTerm(field, value));
    const { stored, clock } = this.#place;
    // A new index is built by the strategy's next run.
    const candidates = this.published.indexes.includes(field)
      ? slices(
          inTurns(clock, (slice) => stored.find('records', this.#notedIn, terms, slice)),
          terms.length,
        )
      : this.scan();
    const found = new Map(values.map((value) => [value, new Map<string, Match>()]));
    for await (const entries of candidates) {
      for (const { key, data } of entries) {
        const record = JSON.parse(data);
        const value = valueText(record[field]);
        const matches = value === undefined ? undefined : found.get(value);
        if (matches && matches.size < enough) matches.set(key, { key, data, record });
      }
      if ([...found.values()].every(({ size }) => size >= enough)) break;
    }
    const inKeyOrder = (a: Match, b: Match) => (a.key < b.key ? -1 : 1);
    return new Map([...found].map(([value, entries]) => [value, [...entries.values()].sort(inKeyOrder)]));
  }

  /** The only match, if there is one. Picking among several would be a guess. */
  only(field: string, value: string, matches: readonly Match[] = []): Match | undefined {
    if (matches.length < 2) return matches[0];
    const keys = matches.slice(0, KEYS_NAMED).map(({ key }) => key);
    const count = matches.length > KEYS_NAMED ? `More than ${KEYS_NAMED}` : matches.length;
    throw new SyncError(
      'AMBIGUOUS_MATCH',
      `${count} records of "${this.name}" have ${field} "${value}", with keys ${keys.join(', ')}. ` +
        'Correct them at the source, or read them all with findBy().',
    );
  }

  scan(): AsyncGenerator<Entry[]> {
    return this.#read(this.version, (slice) => this.#place.stored.scan('records', this.version, slice));
  }

  /** The latest change to each key that has changed after `since`. */
  changes(since: number): AsyncGenerator<Entry[]> {
    // A reader that starts from nothing has no use for old deletes, so it needs no history.
    const oldest = since || this.version;
    return this.#read(oldest, (slice) => this.#place.stored.changes('records', this.version, since, slice));
  }

  /** The notes of the source records that are set aside. */
  async *setAside(): AsyncGenerator<{ origin: string; note: Note & { problem: Problem } }[]> {
    if (!this.published.sizes.problems) return;
    const terms = [NOTED.refused, NOTED.standby];
    for await (const entries of this.#read(this.version, (slice) =>
      this.#place.stored.find('origins', this.#notedIn, terms, slice),
    )) {
      yield entries.map(({ key, data }) => ({ origin: key, note: JSON.parse(data) }));
    }
  }

  history(key: string): Promise<Entry[]> {
    return this.#place.stored.history('records', this.version, key);
  }

  /** Fails if the dataset was dropped, or pruned past `oldest`, so that a short read is never taken for whole. */
  async verify(oldest = this.version): Promise<void> {
    const state = stateOf(await this.#place.stored.head());
    if (state?.uid === this.uid && state.horizon <= oldest) return;
    throw new SyncError(
      'HISTORY_PRUNED',
      `Version ${oldest} of "${this.name}" is no longer kept. Read the dataset again from the start.`,
    );
  }

  async *#read(oldest: number, read: (slice: Slice) => Promise<Entries>): AsyncGenerator<Entry[]> {
    const { pins, clock } = this.#place;
    const pin = { version: oldest };
    pins.add(pin);
    try {
      yield* slices(
        inTurns(clock, async (slice) => {
          const entries = await read(slice);
          await this.verify(oldest);
          return entries;
        }),
      );
    } finally {
      pins.delete(pin);
    }
  }
}
