import type { Field } from '../base/field.ts';
import { isBlank } from './kinds.ts';
import { MapText } from './map-text.ts';
import { DEEPEST, MOST_NESTED, objectsIn, type Row } from './nesting.ts';

/** The path to a field in the source's records, as in `['lines', 'qty']`. Positions in lists are not part of it. */
interface SourcePath {
  steps: string[];
  /** What the source declares of it. */
  field?: Field;
}

/** Records that `map` looked up count as part of the source's record, under this and their dataset's name. */
const LOOKED_UP = '\0';

/** The fields of the datasets that `map` may look up, by their names. */
export type Lookable = ReadonlyMap<string, readonly Field[]>;

/** As it would be stored. */
const stored = (value: unknown) =>
  typeof value === 'bigint' ? String(value) : value instanceof Date ? value.toJSON() : value;

const placeId = (steps: readonly string[]) => JSON.stringify(steps);

/** Collects the values, other than blanks, that `steps` lead to from `value`, starting at the step `at`. */
function collect(value: unknown, steps: readonly string[], at: number, values: Set<unknown>): Set<unknown> {
  const step = steps[at];
  if (step !== undefined) for (const row of objectsIn(value)) collect(row[step], steps, at + 1, values);
  else if (!isBlank(value)) values.add(stored(value));
  return values;
}

/** A source record as it was before `map`, which may change it in place. */
export class Original {
  readonly record: Row;
  #nested: Map<SourcePath, Set<unknown>> | undefined;

  constructor(record: unknown) {
    this.record = { ...(record as Row) };
  }

  /** Takes a record that `map` has looked up. */
  include(dataset: string, record: Row): void {
    this.record[LOOKED_UP + dataset] ??= [];
    (this.record[LOOKED_UP + dataset] as Row[]).push({ ...record });
  }

  /** Whether the record has `value` at `place`; `undefined` if it is blank there. */
  has(place: SourcePath, value: unknown): boolean | undefined {
    const { steps } = place;
    const top = this.record[steps[0] as string];
    if (isBlank(top)) return undefined;
    if (steps.length === 1) return top === value || stored(top) === value;
    this.#nested ??= new Map();
    let values = this.#nested.get(place);
    if (!values) {
      values = collect(top, steps, 1, new Set());
      this.#nested.set(place, values);
    }
    return values.size ? values.has(value) : undefined;
  }
}

/** The places in the source that one mapped field may have been passed on from. */
export class Candidates {
  /** Source fields that have had the mapped field's value in every record in which they were not blank. */
  matched: SourcePath[] = [];
  first: unknown;
  varied = false;
  /** Places that have been blank whenever they were compared. */
  #untried: SourcePath[];

  constructor(places: SourcePath[]) {
    this.#untried = places;
  }

  /** Takes a value that is not blank, with the record that it was made from. */
  compare(value: unknown, original: Original): void {
    this.first ??= value;
    this.varied ||= value !== this.first;
    for (const place of this.matched) {
      if (original.has(place, value) === false) this.matched = this.matched.filter((kept) => kept !== place);
    }
    if (this.matched.length || !this.#untried.length) return;
    this.matched = this.#untried.filter((place) => original.has(place, value));
    this.#untried = this.#untried.filter((place) => original.has(place, value) === undefined);
  }
}

/**
 * Finds the source field that a mapped field was passed on from: one that had the same value in every record.
 * It never calls `map`, which may have effects, and gives nothing where the records leave two types open.
 */
export class Provenance {
  readonly #places = new Map<string, SourcePath>();
  readonly #code: MapText;
  #explored: Original | undefined;

  /** `code` is the text of `map`. */
  constructor(declared: readonly Field[], code: string, lookable: Lookable) {
    this.#code = new MapText(code);
    const add = (fields: readonly Field[], above: string[]) => {
      for (const field of fields) {
        const steps = [...above, field.name];
        this.#places.set(placeId(steps), { steps, field });
        add(field.fields ?? [], steps);
      }
    };
    add(declared, []);
    for (const [dataset, fields] of lookable) add(fields, [LOOKED_UP + dataset]);
  }

  /** Starts on a mapped field, whose first value was made from `original`. */
  candidates(original: Original): Candidates {
    if (this.#explored !== original) this.#explore(original.record, []);
    this.#explored = original;
    return new Candidates([...this.#places.values()]);
  }

  /**
   * The declaration that the mapped field at `steps` inherits. `candidates` is absent if it has held only blanks, lists
   * or objects.
   */
  inherited(steps: readonly string[], candidates: Candidates | undefined): Field | undefined {
    const name = steps.at(-1) as string;
    const isOwn = (place: SourcePath) => !place.steps[0]?.startsWith(LOOKED_UP);
    const nameOf = (place: SourcePath) => place.steps.at(-1) as string;
    const isConstant = candidates && !candidates.varied && this.#code.hasLiteral(candidates.first);
    let places = (candidates?.matched ?? [...this.#places.values()].filter(isOwn)).filter(
      ({ field }) => field?.type !== 'unknown',
    );
    const prefer = (test: (place: SourcePath) => boolean) => {
      const some = places.filter(test);
      if (some.length) places = some;
      return some.length > 0;
    };
    // Values cannot tell apart two source fields that are always equal, nor a constant from a field that never varies.
    // So the names in `map` decide.
    const isNamed = [
      candidates && prefer((place) => this.#code.pairs(name, nameOf(place))),
      prefer((place) => placeId(place.steps) === placeId(steps)),
      prefer((place) => nameOf(place) === name),
      candidates && !isConstant && prefer((place) => this.#code.names(nameOf(place))),
    ].includes(true);
    prefer(isOwn);
    const isSure = isNamed || candidates?.varied;
    // Without proof, only text that is no literal in `map` inherits a type. That is harmless if wrong, while a quantity
    // that stayed text would sort wrongly.
    if (!isSure && (isConstant || typeof candidates?.first !== 'string')) return undefined;

    const [first, ...others] = places.map(({ field }) => field);
    if (!first || others.some((other) => other?.type !== first.type)) return undefined;
    // A label such as 名称 would not say whose name was looked up.
    const keepsLabel = isSure && places.every((place) => isOwn(place) && place.field?.label === first.label);
    return keepsLabel ? first : { ...first, label: undefined };
  }

  /**
   * Adds the fields that the source does not declare, so that a copy of one does not inherit the type of a declared
   * field with the same value.
   */
  #explore(row: Row, above: string[]): void {
    for (const [name, value] of Object.entries(row)) {
      if (this.#places.size > MOST_NESTED) return;
      if (name.startsWith(LOOKED_UP)) continue;
      const steps = [...above, name];
      if (!this.#places.has(placeId(steps))) this.#places.set(placeId(steps), { steps });
      const [inner] = objectsIn(value);
      if (inner && steps.length < DEEPEST) this.#explore(inner, steps);
    }
  }
}
