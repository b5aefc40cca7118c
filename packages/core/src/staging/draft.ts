import { isSetAside, ownerOf } from '../dataset/bookkeeping.ts';
import type { DraftState, Sizes } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import type { Notebook } from '../derived/derived-source.ts';
import { slices } from '../store/slices.ts';
import type { Entries, Entry, Shelf, Slice, Write } from '../store/store.ts';
import { type Slot, Slots } from './slot.ts';

type Staged = 'records' | 'origins' | 'owners';

/** The slots that one batch touches, by shelf. */
export type Batch = Record<Staged, Slots>;

export const newBatch = (): Batch => ({ records: new Slots(), origins: new Slots(), owners: new Slots() });

export const NO_SIZES: Sizes = { records: 0, origins: 0, owners: 0, problems: 0, leaving: 0 };

const liveData = (entry: Entry) => (entry.deleted ? undefined : entry.data);
const one = (condition: boolean) => (condition ? 1 : 0);

/** The next version of a dataset while it is being written, and the count of how it differs from the last. */
export class Draft {
  readonly state: DraftState;
  /** The sizes of the published version. */
  readonly base: Sizes;
  readonly #writer: Writer;
  readonly #version: number;
  /** A commit that may still be on its way changes what a read would find. */
  #unsettled = false;

  constructor(writer: Writer, state: DraftState) {
    this.state = state;
    this.base = writer.state.published?.sizes ?? NO_SIZES;
    this.#writer = writer;
    this.#version = writer.version + 1;
  }

  /** The notes of a derived source, as the draft has them. */
  readonly notebook: Notebook = {
    get: (keys) => this.#get('derived', this.#version, [...keys]),
    entries: (terms) => this.entries('derived', terms),
  };

  /** Fills the batch's slots for these keys, unless it has them already. */
  async load(batch: Batch, shelf: Staged, keys: Iterable<string>): Promise<void> {
    if (this.#isEmpty(shelf)) return;
    const slots = batch[shelf];
    const wanted: string[] = [];
    for (const key of keys) if (!slots.has(key)) wanted.push(slots.at(key).key);
    const redrafted: string[] = [];
    for (const entry of await this.#get(shelf, this.#version, wanted)) {
      const slot = slots.at(entry.key);
      slot.loaded = liveData(entry);
      slot.data = slot.loaded;
      if (entry.version === this.#version) redrafted.push(entry.key);
      else slot.published = slot.loaded;
    }
    if (this.base[shelf] === 0) return;
    for (const entry of await this.#get(shelf, this.#version - 1, redrafted)) {
      slots.at(entry.key).published = liveData(entry);
    }
  }

  /** The shelf's live entries as the draft has them: all, or those with any of the terms. */
  async *entries(shelf: Staged | 'retired' | 'derived', terms?: readonly string[]): AsyncGenerator<Entry[]> {
    if (shelf !== 'retired' && shelf !== 'derived' && this.#isEmpty(shelf)) return;
    const { stored } = this.#writer;
    yield* this.#slices((slice) =>
      terms ? stored.find(shelf, this.#version, terms, slice) : stored.scan(shelf, this.#version, slice),
    );
  }

  /** The records that differ from the published version, each with its entry there, which may be a tombstone. */
  async *changes(): AsyncGenerator<{ after: Entry; before: Entry | undefined }[]> {
    const { stored, version } = this.#writer;
    for await (const entries of this.#slices((slice) =>
      stored.changes('records', this.#version, version, slice),
    )) {
      const keys = version ? entries.map(({ key }) => key) : [];
      const published = new Map(
        (await this.#get('records', version, keys)).map((entry) => [entry.key, entry]),
      );
      yield entries.map((after) => ({ after, before: published.get(after.key) }));
    }
  }

  /** Commits edits that no batch counts. */
  async write(writes: readonly Write[]): Promise<void> {
    if (!writes.length) return;
    this.state.written = true;
    this.#unsettled = true;
    await this.#writer.send(writes);
  }

  /** Commits a batch, with the origins that it met for the first time. */
  async commit(batch: Batch, met: readonly string[] = []): Promise<void> {
    const { state } = this;
    const writes: Write[] = [];
    let allNew = true;
    for (const shelf of ['records', 'origins', 'owners'] as const) {
      for (const slot of batch[shelf].values()) {
        const write = slot.write(shelf);
        if (!write) continue;
        writes.push(write);
        allNew &&= slot.loaded === undefined;
        this.#count(shelf, slot, slot.loaded, -1);
        this.#count(shelf, slot, slot.data, 1);
      }
    }
    const changes = writes.length > 0;
    state.written ||= changes;
    this.#unsettled ||= changes;
    if (met.length)
      writes.push({ op: 'put', shelf: 'seen', key: String(state.journal++), data: JSON.stringify(met) });
    await (allNew ? this.#writer.gather(writes, !changes) : this.#writer.send(writes));
  }

  /** The origins that earlier attempts met. */
  async *journal(): AsyncGenerator<string[]> {
    for (let index = 0; index < this.state.journal; index++) {
      for (const { data } of await this.#get('seen', this.#version, [String(index)])) yield JSON.parse(data);
    }
  }

  /** The edits that take the journal out again, since only an unfinished run needs it. */
  dropJournal(): Write[] {
    return Array.from({ length: this.state.journal }, (_, index) => ({
      op: 'revert',
      shelf: 'seen',
      key: String(index),
    }));
  }

  #slices(read: (slice: Slice) => Promise<Entries>): AsyncGenerator<Entry[]> {
    return slices(async (slice) => {
      await this.#writer.settled();
      await this.#writer.clock.sleep(0);
      return read(slice);
    });
  }

  #isEmpty(shelf: Staged): boolean {
    return this.base[shelf] === 0 && this.state.sizes[shelf] === 0;
  }

  async #get(shelf: Shelf, at: number, keys: string[]): Promise<Entry[]> {
    if (!keys.length) return [];
    if (this.#unsettled) await this.#writer.settled();
    this.#unsettled = false;
    return this.#writer.stored.get(shelf, at, keys);
  }

  /** Adds to the counts, or takes from them, what a slot contributes while it holds `data`. */
  #count(shelf: Staged, { key, published }: Slot, data: string | undefined, sign: number): void {
    const { sizes, tally } = this.state;
    sizes[shelf] += sign * one(data !== undefined);
    if (shelf === 'origins' && isSetAside(data)) {
      sizes.problems += sign;
      tally.newProblems += sign * one(!isSetAside(published));
    }
    if (shelf === 'owners' && ownerOf(key, data).leaving) sizes.leaving += sign;
    if (shelf === 'records' && data !== published) {
      tally[published === undefined ? 'created' : data === undefined ? 'deleted' : 'updated'] += sign;
    }
  }
}
