import type { Need } from '../base/need.ts';
import { sameJson } from '../idempotency/fingerprint.ts';
import { slices } from '../store/slices.ts';
import type { DatasetReader, Entries, Slice, Write } from '../store/store.ts';
import type { Delivery, DeliveryState, State } from './state.ts';
import { term } from './terms.ts';
import type { Writer } from './writer.ts';

/**
 * On the `ledger` shelf: where one key stands with the destination. A change that an upserting sink simply took has
 * no entry. This shape is part of the store format.
 */
export interface LedgerEntry {
  state: DeliveryState;
  /** The version of the record that was sent. */
  version: number;
  /** When it entered this state. */
  at: number;
  remoteId?: string;
  /** The destination's last answer. */
  reason?: string;
  /** Why it needs a person, while it does. */
  need?: Need;
  /** What was refused, so that it can be shown and sent again even after its delete has been pruned. */
  change?: { data: string; deleted: boolean };
  /** For a document: the source record that it was made for. */
  origin?: string;
  /**
   * For a document: an unanswered create was presumed lost. In case it lands late and makes a duplicate, the number is
   * looked up again until this time.
   */
  watchUntil?: number;
}

/** Entries to write, by key. `undefined` removes one. */
export type LedgerEdits = ReadonlyMap<string, LedgerEntry | undefined>;

/** The states that count as set aside. */
export const SET_ASIDE = ['refused', 'needs-person'] as const;

export const setAsideAtSink = ({ counts }: Pick<Delivery, 'counts'> = { counts: {} }): number =>
  SET_ASIDE.reduce((sum, state) => sum + (counts[state] ?? 0), 0);

export const originTerm = (origin: string): string => term(`of=${origin}`);

/** The index term for delivered documents that are still being checked for a late duplicate. */
export const WATCHED = 'watched';

/** The terms under which an entry is found. Delivered ones are many, and nothing looks for them all. */
function termsOf({ state, origin, watchUntil }: LedgerEntry): string[] {
  const terms = state !== 'delivered' ? [state] : watchUntil ? [WATCHED] : [];
  return origin === undefined ? terms : [...terms, originTerm(origin)];
}

/** An entry of format 1's `refusals` shelf. */
function fromRefusal(data: string): LedgerEntry {
  const { reason, since, change } = JSON.parse(data);
  const { version, ...rest } = change;
  return { state: 'refused', version, at: since, reason, change: rest };
}

/** A dataset as of its published version. A {@link Writer} is one. */
export interface LedgerSource {
  stored: DatasetReader;
  version: number;
  state: Pick<State, 'delivery'>;
}

/** Reads the ledger. */
export class LedgerReader {
  readonly #source: LedgerSource;

  constructor(source: LedgerSource) {
    this.#source = source;
  }

  async get(keys: readonly string[]): Promise<Map<string, LedgerEntry>> {
    const { stored, version, state } = this.#source;
    if (!keys.length || !Object.values(state.delivery?.counts ?? {}).some(Boolean)) return new Map();
    const entries = await stored.get(this.#onOldShelf ? 'refusals' : 'ledger', version, keys);
    return new Map(
      entries.filter(({ deleted }) => !deleted).map(({ key, data }) => [key, this.#parse(data)]),
    );
  }

  /** One slice of the entries in these states. */
  async slice(states: readonly DeliveryState[], slice: Slice) {
    const { entries, next } = await this.#read(states, slice);
    return { entries: new Map(entries.map(({ key, data }) => [key, this.#parse(data)])), next };
  }

  /** The entries in these states, or all. */
  async *entries(states?: readonly DeliveryState[]): AsyncGenerator<Map<string, LedgerEntry>> {
    const { version } = this.#source;
    for await (const entries of slices((slice) => this.#read(states, slice, version))) {
      yield new Map(entries.map(({ key, data }) => [key, this.#parse(data)]));
    }
  }

  /** The entries that have any of these terms. */
  async *withTerms(terms: readonly string[]): AsyncGenerator<Map<string, LedgerEntry>> {
    const { stored, version } = this.#source;
    for await (const entries of slices(
      (slice) => stored.find('ledger', version, terms, slice),
      terms.length,
    )) {
      yield new Map(entries.map(({ key, data }) => [key, JSON.parse(data)]));
    }
  }

  get #onOldShelf(): boolean {
    return !!this.#source.state.delivery?.onOldShelf;
  }

  async #read(
    states: readonly DeliveryState[] | undefined,
    slice: Slice,
    at = this.#source.version,
  ): Promise<Entries> {
    const { stored, state } = this.#source;
    const counts = Object.entries(state.delivery?.counts ?? {});
    if (!counts.some(([name, count]) => count && (states?.includes(name as DeliveryState) ?? true)))
      return { entries: [] };
    if (this.#onOldShelf) return stored.scan('refusals', at, slice);
    return states ? stored.find('ledger', at, states, slice) : stored.scan('ledger', at, slice);
  }

  #parse(data: string): LedgerEntry {
    return this.#onOldShelf ? fromRefusal(data) : JSON.parse(data);
  }
}

/** The lease holder's ledger. Each write publishes a version, so no draft may be open. */
export class Ledger extends LedgerReader {
  readonly #writer: Writer;

  private constructor(writer: Writer) {
    super(writer);
    this.#writer = writer;
  }

  /** Opens the ledger of a dataset that has a sink, and moves format 1's refusals into it. */
  static async open(writer: Writer): Promise<Ledger> {
    const ledger = new Ledger(writer);
    if (!writer.state.delivery?.onOldShelf) return ledger;
    for await (const entries of ledger.entries()) {
      await writer.send(
        [...entries].flatMap(([key, entry]) => [
          putOf(key, entry),
          { ...putOf(key, undefined), shelf: 'refusals' },
        ]),
      );
    }
    await writer.save({ delivery: { ...ledger.delivery, onOldShelf: undefined } }, [], true);
    return ledger;
  }

  get delivery(): Delivery {
    return this.#writer.state.delivery as Delivery;
  }

  /** Commits entries together with a change to the delivery's progress. `before` is what `get` gave for them. */
  async save(
    progress: Partial<Delivery>,
    edits: LedgerEdits = new Map(),
    before: LedgerEdits = new Map(),
    otherShelves: readonly Write[] = [],
  ): Promise<void> {
    const counts = { ...this.delivery.counts };
    const writes = [...otherShelves];
    for (const [key, entry] of edits) {
      const old = before.get(key);
      if (sameJson(entry, old)) continue;
      if (old) counts[old.state] = (counts[old.state] ?? 0) - 1;
      if (entry) counts[entry.state] = (counts[entry.state] ?? 0) + 1;
      writes.push(putOf(key, entry));
    }
    await this.#writer.save(
      { delivery: { ...this.delivery, ...progress, counts } },
      writes,
      writes.length > 0,
    );
  }

  /** Removes the entries that `picks` picks. */
  async clear(picks: (entry: LedgerEntry) => boolean): Promise<void> {
    for await (const entries of this.entries()) {
      const picked = [...entries].filter(([, entry]) => picks(entry));
      await this.save({}, new Map(picked.map(([key]) => [key, undefined])), entries);
    }
  }
}

const putOf = (key: string, entry: LedgerEntry | undefined): Write => ({
  op: 'put',
  shelf: 'ledger',
  key,
  ...(entry ? { data: JSON.stringify(entry), terms: termsOf(entry) } : { data: '{}', deleted: true }),
});
