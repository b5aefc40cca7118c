import type { Field } from '../base/field.ts';
import { objectsIn, type Row } from './nesting.ts';

/** Finds the fields that a source declares and none of its records has. A blank counts as sent. */
export class Unsent {
  #own: string[];
  readonly #inner: [string, Unsent][];
  #hasRows = false;

  constructor(declared: readonly Field[]) {
    this.#own = declared.map(({ name }) => name);
    this.#inner = declared.flatMap(({ name, fields }) => (fields ? [[name, new Unsent(fields)]] : []));
  }

  add(record: unknown): void {
    const row: Row = Object(record);
    this.#hasRows = true;
    if (this.#own.some((name) => row[name] !== undefined))
      this.#own = this.#own.filter((name) => row[name] === undefined);
    for (const [name, inner] of this.#inner) {
      if (inner.#isOpen()) for (const item of objectsIn(row[name])) inner.add(item);
    }
  }

  /** As in `lines.amount`. With no rows to look at, nothing is missing. */
  names(): string[] {
    const inner = this.#inner.flatMap(([name, unsent]) => unsent.names().map((field) => `${name}.${field}`));
    return this.#hasRows ? [...this.#own, ...inner] : [];
  }

  #isOpen(): boolean {
    return this.#own.length > 0 || this.#inner.some(([, inner]) => inner.#isOpen());
  }
}
