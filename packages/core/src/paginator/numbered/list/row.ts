import { fingerprint } from '../../../idempotency/fingerprint.ts';

/** How to tell the rows of a list apart. */
export interface RowTraits<Row> {
  /** Quick to compare. Rows that share one are then told apart by their content. */
  idOf(row: Row): string;
  sortKey?(row: Row): unknown;
  uniqueIds?: boolean;
}

/** The name under which a row gives its `sortKey`, as if that were one more field. */
export const SORT_KEY = '';

/** A row that was accepted. One from a checkpoint has only its fingerprint. */
export interface KnownRow {
  readonly id?: string;
  readonly print: string;
}

/** A row as one reply listed it. Its fingerprints are taken only if a seam needs them. */
export class ListedRow<Row> implements KnownRow {
  readonly row: Row;
  readonly id: string;
  readonly #traits: RowTraits<Row>;
  #print: string | undefined;
  #keyPrint: string | undefined;

  constructor(row: Row, traits: RowTraits<Row>) {
    this.row = row;
    this.id = traits.idOf(row);
    this.#traits = traits;
  }

  get print(): string {
    this.#print ??= fingerprint(this.row);
    return this.#print;
  }

  /** All that the list might be sorted by, as far as the row shows. */
  get fields(): string[] {
    return [SORT_KEY, ...(typeof this.row === 'object' ? Object.keys(this.row ?? {}) : [])];
  }

  /** A field's value, in a form that `===` compares. */
  valueIn(field: string): unknown {
    if (field === SORT_KEY) {
      const key = this.#traits.sortKey?.(this.row);
      if (typeof key !== 'object') return key;
      this.#keyPrint ??= fingerprint(key);
      return this.#keyPrint;
    }
    const value = (this.row as Record<string, unknown> | null)?.[field];
    return value instanceof Date ? value.getTime() : value;
  }
}
