import { z } from 'zod';
import { SyncError } from '../base/errors.ts';
import type { Field, FieldValue } from '../base/field.ts';
import { parseOptions } from '../base/options.ts';
import { decodeKey, encodeKey, type Key } from '../idempotency/key.ts';
import type { Change } from '../sink/sink.ts';
import type { Entry } from '../store/store.ts';
import { changeOf } from './change.ts';
import { type Found, type SearchOptions, search, searchOptions } from './search.ts';
import { ENOUGH_FOR_ONLY, type Place, Snapshot } from './snapshot.ts';
import { valueText } from './terms.ts';

/** One state that a record has been in. */
export interface Revision<T> extends Change<T> {
  stagedAt: Date;
}

export const revisionOf = <T>(uid: string, entry: Entry): Revision<T> => ({
  ...changeOf<T>(uid, entry),
  stagedAt: new Date(entry.writtenAt),
});

/** Reads a strategy's published records. Each call sees one version whole; before the first, it fails. */
export interface Dataset<T> {
  get(key: Key): Promise<T | undefined>;
  /** The record with this value in an indexed field. Fails with `AMBIGUOUS_MATCH` if there are several. */
  getBy(field: keyof T & string, value: FieldValue): Promise<T | undefined>;
  /** Every record with this value in an indexed field. */
  findBy(field: keyof T & string, value: FieldValue): Promise<T[]>;
  /** The keys of the records that `findBy` gives, for `get` and `history`. With a `limit`, any that many. */
  keysBy(field: keyof T & string, value: FieldValue, options?: { limit?: number }): Promise<Key[]>;
  /**
   * The records, deleted ones too, that hold some text in their key or any value, whatever its case or width. It uses
   * no index, so it reads a bounded number of records.
   */
  search(text: string, options?: SearchOptions): Promise<Found<T>>;
  count(): Promise<number>;
  /** Every record, in key order. */
  scan(): AsyncIterable<T>;
  /**
   * The latest change to each key after version `since`, oldest first. Once you have read them all, pass the last
   * one's `version` next time. With no `since`, it starts from the beginning.
   */
  changes(options?: { since?: number }): AsyncIterable<Change<T>>;
  /** The states of one record that are still kept, oldest first. */
  history(key: Key): Promise<Revision<T>[]>;
  /** The published version. It rises whenever a record changes. */
  version(): Promise<number>;
  /** The records' top-level fields, declared or inferred. */
  fields(): Promise<Field[]>;
}

const changesOptions = z.strictObject({
  since: z.int('expected a version, from a change, a report or version()').nonnegative().default(0),
});

const keysOptions = z.strictObject({ limit: z.int().positive().optional() });

export function openDataset<T>(place: Place): Dataset<T> {
  const open = () => Snapshot.open(place);

  async function find(field: string, value: FieldValue, enough?: number) {
    const snapshot = await open();
    const text = valueText(value);
    if (text === undefined) {
      throw new SyncError(
        'INVALID_OPTION',
        `Cannot look "${field}" up by ${value}. Pass text, a number or a boolean.`,
      );
    }
    return { snapshot, text, matches: (await snapshot.findBy(field, [text], enough)).get(text) ?? [] };
  }

  return {
    async get(key) {
      const text = encodeKey(key);
      const data = (await (await open()).get([text])).get(text);
      return data && JSON.parse(data);
    },
    async getBy(field, value) {
      const { snapshot, text, matches } = await find(field, value, ENOUGH_FOR_ONLY);
      return snapshot.only(field, text, matches)?.record as T | undefined;
    },
    findBy: async (field, value) => (await find(field, value)).matches.map(({ record }) => record as T),
    async keysBy(field, value, options = {}) {
      const { limit } = parseOptions('keysBy', keysOptions, options);
      return (await find(field, value, limit)).matches.map(({ key }) => decodeKey(key));
    },
    search: async (text, options = {}) =>
      search(place, parseOptions('search', searchOptions, { ...options, text })),
    count: async () => (await open()).published.sizes.records,
    async *scan() {
      for await (const entries of (await open()).scan())
        for (const { data } of entries) yield JSON.parse(data);
    },
    async *changes(options = {}) {
      const { since } = parseOptions('changes', changesOptions, options);
      const snapshot = await open();
      if (since > snapshot.version) {
        throw new SyncError(
          'INVALID_OPTION',
          `"${place.name}" is at version ${snapshot.version}, so it has no changes since ${since}. Pass one of its versions, or none.`,
        );
      }
      for await (const entries of snapshot.changes(since)) {
        for (const entry of entries) yield changeOf<T>(snapshot.uid, entry);
      }
    },
    async history(key) {
      const snapshot = await open();
      const entries = await snapshot.history(encodeKey(key));
      return entries.map((entry) => revisionOf<T>(snapshot.uid, entry));
    },
    version: async () => (await open()).version,
    fields: async () => (await open()).published.fields,
  };
}
