import type { Field } from '../base/field.ts';
import { Census, isUntyped, type Seen } from './census.ts';
import { widen } from './kinds.ts';
import type { Row } from './nesting.ts';
import { type Lookable, Original, Provenance } from './provenance.ts';

/** The declarations for one level of the records' fields. Where they disagree, an earlier one in this list wins. */
interface Declarations {
  /** The fields of records that are staged, and will not be seen again. Their types can only widen. */
  staged?: readonly Field[];
  /** The strategy's `fields`. */
  declared?: readonly Field[];
  schema?: readonly Field[];
  source?: readonly Field[];
  /** The fields as they were last published. */
  published?: readonly Field[];
}

export interface LearnerOptions extends Declarations {
  /** The text of the code that reshapes the source's records, if any does. */
  reshapedBy?: string;
  lookable?: Lookable;
  /** Whether a published field stays though no record has it any more. */
  keepsNames?: boolean;
  /** Whether a published type stays though the values would now fit a narrower one. */
  keepsTypes?: boolean;
  /** The zone of a date that has none of its own. */
  timeZone?: string;
}

type ByName = Map<string, Field>;

const byName = (fields: readonly Field[] = []): ByName => new Map(fields.map((field) => [field.name, field]));

/** Works out a dataset's fields from what is declared, and from the records. A type holds every value it is shown. */
export class FieldLearner {
  readonly #options: LearnerOptions;
  readonly #provenance: Provenance | undefined;
  readonly #census: Census;

  constructor(options: LearnerOptions) {
    const { staged = [], source = [], reshapedBy, lookable = new Map() } = options;
    this.#options = options;
    this.#provenance =
      reshapedBy !== undefined && (source.length || lookable.size)
        ? new Provenance(source, reshapedBy, lookable)
        : undefined;
    this.#census = new Census(staged, this.#provenance);
  }

  /** What `learn` needs of a source record. Take it before the record is reshaped. */
  original(record: unknown): Original | undefined {
    return this.#provenance && new Original(record);
  }

  learn(record: Row, original?: Original): void {
    this.#census.add(record, original);
  }

  /** Whether any record has had this top-level field. */
  hasSeen(name: string): boolean {
    return this.#census.seen.has(name);
  }

  fields(): Field[] {
    return this.#level(this.#options, this.#census.seen, []);
  }

  #inherited(steps: string[], seen: Seen | undefined): Field | undefined {
    return seen && isUntyped(seen) ? this.#provenance?.inherited(steps, seen.candidates) : undefined;
  }

  #level(declarations: Declarations, level: Map<string, Seen> | undefined, above: string[]): Field[] {
    const { keepsNames, keepsTypes, timeZone } = this.#options;
    const [staged, declared, schema, source, published] = [
      declarations.staged,
      declarations.declared,
      declarations.schema,
      declarations.source,
      declarations.published,
    ].map(byName) as [ByName, ByName, ByName, ByName, ByName];
    const named = [keepsNames ? published : undefined, staged, schema, level, declared];

    return [...new Set(named.flatMap((fields) => [...(fields?.keys() ?? [])]))].map((name) => {
      const steps = [...above, name];
      const seen = level?.get(name);
      const kinds = seen?.kinds ?? 0;
      const inherited = this.#provenance ? this.#inherited(steps, seen) : source.get(name);
      const checked = schema.get(name);
      // To a schema, dates, ids and exact decimals are all just text.
      const stated = checked?.type === 'string' ? [inherited, checked] : [checked, inherited];
      const last = keepsTypes || !kinds ? published.get(name) : undefined;
      const ranked = [staged.get(name), declared.get(name), ...stated, last];

      const type = widen(ranked.find((each) => each && each.type !== 'unknown')?.type ?? 'unknown', kinds);
      const field: Field = { name, type };
      const label = ranked.find((each) => each?.label)?.label;
      if (label) field.label = label;
      const zone = ranked.find((each) => each?.timeZone)?.timeZone ?? timeZone;
      if (type === 'date' && zone) field.timeZone = zone;
      if (type !== 'json') return field;
      const inner = {
        staged: staged.get(name)?.fields,
        declared: declared.get(name)?.fields,
        schema: checked?.fields,
        source: source.get(name)?.fields,
        published: published.get(name)?.fields,
      };
      const fields = this.#level(inner, seen?.inner, steps);
      return fields.length ? { ...field, fields } : field;
    });
  }
}
