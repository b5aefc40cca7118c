import { sameContent } from '../idempotency/fingerprint.ts';
import type { Shelf, Write } from '../store/store.ts';

// A class and not an object literal, to save memory. V8 would notice that such literals outlive a wait for the store,
// and allocate them all in the old generation, where they keep every record's text alive until a full collection.
class Put {
  readonly op = 'put';
  readonly shelf: Shelf;
  readonly key: string;
  readonly data: string;
  readonly terms: readonly string[] | undefined;

  constructor(shelf: Shelf, key: string, data: string, terms: readonly string[] | undefined) {
    this.shelf = shelf;
    this.key = key;
    this.data = data;
    this.terms = terms;
  }
}

/** One key of a shelf while a batch is staged. `undefined` means that it holds nothing. */
export class Slot {
  readonly key: string;
  /** What readers see. */
  published: string | undefined;
  /** What the draft showed before this batch. */
  loaded: string | undefined;
  /** What the draft is to show. */
  data: string | undefined;
  #terms: readonly string[] | undefined;

  constructor(key: string) {
    this.key = key;
  }

  /** The same content in another field order is no change. */
  set(data: string | undefined, terms?: readonly string[]): void {
    const { published } = this;
    this.data =
      data !== undefined && published !== undefined && sameContent(data, published) ? published : data;
    this.#terms = terms;
  }

  /** The edit that brings the draft up to date. A key that is back to what was published leaves no trace. */
  write(shelf: Shelf): Write | undefined {
    const { key, data, published } = this;
    if (data === this.loaded) return undefined;
    if (data === published) return { op: 'revert', shelf, key };
    if (data !== undefined) return new Put(shelf, key, data, this.#terms);
    return { op: 'put', shelf, key, data: published as string, deleted: true };
  }
}

/** The slots of one shelf that a batch touches. */
export class Slots extends Map<string, Slot> {
  /** The key's slot. One that was not loaded is known to be empty. */
  at(key: string): Slot {
    let slot = this.get(key);
    if (!slot) {
      slot = new Slot(key);
      this.set(key, slot);
    }
    return slot;
  }
}
