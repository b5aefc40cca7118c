import { fingerprint } from '../../../idempotency/fingerprint.ts';

/** How to tell the rows of a list apart. */
export interface RowTraits<Row> {
  /** Quick to compare. Rows that share one are then told apart by their content. */
  idOf(row: Row): string;
  sortKey?(row: Row): unknown;
  uniqueIds?: boolean;
}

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
  #tie: string | undefined;

  constructor(row: Row, traits: RowTraits<Row>) {
    this.row = row;
    this.id = traits.idOf(row);
    this.#traits = traits;
  }

  get print(): string {
    this.#print ??= fingerprint(this.row);
    return this.#print;
  }

  /** Shared by the rows that tie in sort order; `undefined` if the order is not known. */
  get tie(): string | undefined {
    const key = this.#traits.sortKey?.(this.row);
    if (key !== undefined) this.#tie ??= fingerprint(key);
    return this.#tie;
  }
}
