import type { Field } from '../base/field.ts';
import { isBlank, withKindOf } from './kinds.ts';
import { DEEPEST, MOST_NESTED, objectsIn, type Row } from './nesting.ts';
import type { Candidates, Original, Provenance } from './provenance.ts';

/** What records have had in one field. */
export interface Seen {
  kinds: number;
  candidates?: Candidates;
  inner?: Map<string, Seen>;
  /** The field as it already stands, if it does. */
  known?: Field;
}

/** Whether its type is still to be found. */
export const isUntyped = ({ known }: Seen): boolean => !known || known.type === 'unknown';

const named = (fields: readonly Field[] | undefined, name: string) =>
  fields?.find((field) => field.name === name);

/** Notes the fields of records as they pass, the kinds of their values, and where those came from. */
export class Census {
  /** In the order in which they first came. */
  readonly seen = new Map<string, Seen>();
  readonly #known: readonly Field[];
  readonly #provenance: Provenance | undefined;
  #nested = 0;

  constructor(known: readonly Field[], provenance?: Provenance) {
    this.#known = known;
    this.#provenance = provenance;
  }

  add(record: Row, original?: Original): void {
    this.#add(record, this.seen, this.#known, 1, original);
  }

  #add(
    row: Row,
    level: Map<string, Seen>,
    known: readonly Field[] | undefined,
    depth: number,
    original?: Original,
  ) {
    for (const name in row) {
      const value = row[name];
      if (value === undefined) continue;
      let seen = level.get(name);
      if (!seen) {
        const full = depth > 1 && this.#nested >= MOST_NESTED;
        seen = { kinds: 0, known: named(known, name) };
        if (full && !seen.known) continue;
        if (depth > 1) this.#nested++;
        level.set(name, seen);
      }
      if (isBlank(value)) continue;
      seen.kinds = withKindOf(seen.kinds, value);
      if (typeof value === 'object') {
        if (depth === DEEPEST) continue;
        seen.inner ??= new Map();
        for (const inner of objectsIn(value))
          this.#add(inner, seen.inner, seen.known?.fields, depth + 1, original);
      } else if (original && isUntyped(seen)) {
        seen.candidates ??= this.#provenance?.candidates(original);
        seen.candidates?.compare(value, original);
      }
    }
  }
}
