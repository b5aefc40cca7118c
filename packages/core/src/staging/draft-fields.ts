import { isDeepStrictEqual } from 'node:util';
import { fieldsOf } from '../base/declarations.ts';
import type { Field } from '../base/field.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { DraftState, Published } from '../dataset/state.ts';
import { isDerived, upstreamOf } from '../derived/derived-source.ts';
import { FieldLearner } from '../fields/learner.ts';
import type { Row } from '../fields/nesting.ts';
import type { Original } from '../fields/provenance.ts';
import { Unsent } from '../fields/unsent.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { Source } from '../source/source.ts';
import type { Entry } from '../store/store.ts';
import type { Definition } from '../strategy/define-strategy.ts';

/** A digest of the types that are declared, here and upstream, if any are. Only a full run can apply new ones. */
export function typingOf(
  { source, fields }: Definition,
  dependencies: readonly Snapshot[],
): string | undefined {
  const upstream = isDerived(source) ? dependencies.find(({ name }) => name === source.upstream) : undefined;
  const parts = [source.fields, source.timeZone, fields, upstream?.published.typing];
  return parts.some((part) => Object.keys(part ?? {}).length) ? fingerprint(parts) : undefined;
}

const zoneIn = (fields: readonly Field[] = []): string | undefined =>
  fields.map((field) => field.timeZone ?? zoneIn(field.fields)).find(Boolean);

/** The fields of one draft, from its first record to its publish. A full run learns them afresh. */
export class DraftFields {
  readonly #strategy: Definition;
  readonly #draft: DraftState;
  readonly #published: Published | undefined;
  readonly #learner: FieldLearner;
  readonly #unsent: Unsent | undefined;
  #hasLearned = false;

  constructor(
    strategy: Definition,
    source: Source<unknown>,
    draft: DraftState,
    dependencies: readonly Snapshot[],
    published?: Published,
  ) {
    const { map, schema, digests } = strategy;
    const offered = fieldsOf(source.fields, source.timeZone);
    const same = published?.baseline?.source === digests.source && published.baseline.code === digests.code;
    const upstream = upstreamOf(strategy.source, dependencies);
    const others = dependencies.filter((dependency) => dependency !== upstream);
    this.#strategy = strategy;
    this.#draft = draft;
    this.#published = published;
    this.#learner = new FieldLearner({
      staged: draft.fields,
      declared: fieldsOf(strategy.fields),
      schema: strategy.declared,
      source: offered,
      published: published?.fields,
      reshapedBy: map || schema ? String(map ?? '') : undefined,
      lookable: new Map(others.map(({ name, published }) => [name, published.fields])),
      keepsNames: same,
      keepsTypes: same && published.typing === draft.typing,
      timeZone: source.timeZone ?? zoneIn(offered),
    });
    // A part of the records, as in a resumed run, cannot show that a field is never sent.
    const isWhole = draft.mode === 'full' && !draft.checkpoint;
    this.#unsent = isWhole ? new Unsent(isDerived(strategy.source) ? [] : offered) : undefined;
  }

  /** Takes a source record before it is reshaped, and gives what `learn` needs of it. */
  receive(record: unknown): Original | undefined {
    this.#unsent?.add(record);
    return this.#learner.original(record);
  }

  learn(stored: Row, original?: Original): void {
    this.#hasLearned = true;
    this.#learner.learn(stored, original);
  }

  /** Puts what has been learned in the draft's state, to be saved with its batch. */
  save(): void {
    this.#draft.fields = this.#learner.fields();
  }

  /** Gives the draft the fields to publish. `records` are all that it holds. */
  async settle(records: () => AsyncIterable<readonly Entry[]>, warn: (text: string) => void): Promise<void> {
    this.save();
    const draft = this.#draft;
    const before = this.#published;
    if (draft.mode === 'full' && before?.sizes.records && !isDeepStrictEqual(draft.fields, before.fields)) {
      // Records that were set aside or kept are still as an earlier run left them.
      const all = new FieldLearner({ staged: draft.fields, published: before.fields, keepsTypes: true });
      for await (const entries of records()) for (const { data } of entries) all.learn(JSON.parse(data));
      draft.fields = all.fields();
    }
    for (const warning of this.#warnings()) warn(warning);
  }

  *#warnings(): Generator<string> {
    const { source, fields } = this.#strategy;
    const draft = this.#draft;
    if (!this.#unsent) return;
    const unsent = this.#unsent.names().join(', ');
    if (unsent)
      yield `No record of "${source.id}" has the declared fields ${unsent}. Check their names with probe(), and that the API is set up to send them.`;
    for (const { name, type } of this.#hasLearned ? fieldsOf(fields) : []) {
      const found = draft.fields.find((field) => field.name === name)?.type;
      if (!this.#learner.hasSeen(name)) yield `No record has "${name}". Check its name in "fields".`;
      else if (found !== type && type !== 'unknown')
        yield `"${name}" is declared as ${type}, but some of its values are not, so it is ${found}. Convert them in "map".`;
    }
  }
}
