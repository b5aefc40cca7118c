import { hash } from 'node:crypto';
import { chunks } from '../base/chunks.ts';
import type { ErrorCode } from '../base/error-code.ts';
import { messageOf, SyncError } from '../base/errors.ts';
import { merged } from '../base/merged.ts';
import { describeIssues } from '../base/options.ts';
import { freeze, serialize } from '../dataset/serialize.ts';
import type { DraftState } from '../dataset/state.ts';
import { indexTerms } from '../dataset/terms.ts';
import { isDerived } from '../derived/derived-source.ts';
import { isAmount } from '../documents/content.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Original } from '../fields/provenance.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import { encodeKey } from '../idempotency/key.ts';
import { idIn } from '../idempotency/origin.ts';
import type { Identity } from '../source/identify.ts';
import type { Source } from '../source/source.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import type { Answer } from './answer.ts';
import type { DraftFields } from './draft-fields.ts';
import type { Lookups } from './lookups.ts';
import type { Outcome, Trail } from './outcome.ts';
import { RecordFault } from './record-fault.ts';

/** A source record on its way in. */
export interface Reading extends Identity {
  record: unknown;
  /** If the rest of it came from a further call: a digest of its list row, and the day of that call. */
  detail?: Pick<Trail, 'listed' | 'completedOn'>;
  exempt?: Outcome['exempt'];
}

// Enough for a usual batch to share one look-up query, and few enough for a `map` that calls out.
const MAPPED_AT_ONCE = 350;

/** Whether the strategy's own code has a say in what becomes of a record. */
export const reshapes = ({ map, schema, key }: Definition): boolean => !!(map || schema || key);

/** Turns source records into outcomes: map, check, key. Whatever goes wrong with one record stops only that one. */
export class Mapper {
  readonly #strategy: Definition;
  readonly #source: Source<unknown>;
  readonly #lookups: Lookups;
  readonly #draft: DraftState;
  readonly #fields: DraftFields;
  /** Its source may give a record again that has not changed, and only a digest can tell. */
  readonly #mayRepeat: boolean;
  /** An amount that is `undefined` must be refused as blank. Left out, it would be filled in by the ERP. */
  readonly #isAmount: ((field: string) => boolean) | undefined;

  constructor(
    strategy: Definition,
    source: Source<unknown>,
    lookups: Lookups,
    draft: DraftState,
    fields: DraftFields,
  ) {
    this.#strategy = strategy;
    this.#source = source;
    this.#lookups = lookups;
    this.#draft = draft;
    this.#fields = fields;
    this.#mayRepeat = !!source.incremental && !isDerived(strategy.source);
    const { sink } = strategy;
    this.#isAmount = isDocumentSink(sink) ? (field) => isAmount(sink.documents, field) : undefined;
  }

  async map(readings: readonly Reading[]): Promise<Outcome[]> {
    // Taken first, because `map` may change a record in place.
    const digests = isDocumentSink(this.#strategy.sink)
      ? readings.map(({ record }) => fingerprint(record))
      : [];
    const asTheyAre = !reshapes(this.#strategy);
    const outcomes = asTheyAre ? readings.map((reading) => this.#asItIs(reading)) : [];
    for (const some of asTheyAre ? [] : chunks(readings, MAPPED_AT_ONCE)) {
      outcomes.push(...(await Promise.all(some.map((reading) => this.#reshaped(reading)))));
      if (this.#lookups.fault) throw this.#lookups.fault;
    }
    digests.forEach((read, i) => {
      const outcome = outcomes[i] as Outcome & { trail?: Trail };
      outcome.trail = merged(outcome.trail, { read });
    });
    this.#draft.lookedUp = [...new Set([...this.#draft.lookedUp, ...this.#lookups.used])];
    this.#fields.save();
    return outcomes;
  }

  #asItIs(reading: Reading): Outcome {
    let key = idIn(reading.origin);
    try {
      key = this.#sourceKey(reading);
      this.#fields.receive(reading.record);
      return this.#mapped(reading, key, reading.record, reading.detail);
    } catch (error) {
      return refused(reading, key, error, 'INVALID_RECORD', { raw: freeze(reading.record) });
    }
  }

  async #reshaped(reading: Reading): Promise<Outcome> {
    const { map, schema } = this.#strategy;
    // Taken first, because `map` may change the record in place.
    const raw = freeze(reading.record);
    const uses: string[] = [];
    const answers: Answer<unknown>[] = [];
    let key = idIn(reading.origin);
    let code: ErrorCode = 'INVALID_RECORD';
    try {
      key = this.#sourceKey(reading);
      const original = this.#fields.receive(reading.record);
      code = 'MAP_FAILED';
      let record = map
        ? await map(reading.record, { lookup: this.#lookups.for(uses, answers, original) })
        : reading.record;
      if (answers.some(({ awaited }) => !awaited))
        throw new SyncError(code, '"map" did not wait for a look-up. Write "await" before each lookup().');
      const trail = this.#trail(reading, uses, raw);
      const { origin, first, exempt } = reading;
      if (record === null) return { kind: 'left-out', origin, first, exempt, trail };
      code = 'INVALID_RECORD';
      if (schema) {
        const draft = this.#draft;
        if (draft.absent.length)
          draft.absent = draft.absent.filter((name) => Object(record)[name] === undefined);
        const verdict = await schema['~standard'].validate(record);
        if (verdict.issues) {
          const named = verdict.issues.flatMap(({ path }) => Object(path?.[0]).key ?? path?.[0] ?? []);
          const fields = [...new Set(named.map(String))].slice(0, 20);
          throw new RecordFault(code, `It does not fit the schema: ${describeIssues(verdict)}.`, { fields });
        }
        record = verdict.value;
      }
      return this.#mapped(reading, key, record, trail, original);
    } catch (error) {
      return refused(reading, key, error, code, { raw });
    }
  }

  #sourceKey({ origin, record, problem }: Reading): string {
    if (problem) throw problem;
    if (!this.#source.idOf) return idIn(origin);
    const key = this.#source.key(record);
    return this.#strategy.key ? idIn(origin) : encodeKey(key);
  }

  #mapped(
    { origin, first, exempt }: Reading,
    sourceKey: string,
    record: unknown,
    trail: Trail | undefined,
    original?: Original,
  ): Outcome {
    const { data, stored } = serialize(record, this.#isAmount);
    const { key: keyOf, indexes } = this.#strategy;
    const key = keyOf ? encodeKey(keyOf(record)) : sourceKey;
    this.#fields.learn(stored, original);
    return { kind: 'mapped', origin, first, exempt, key, data, terms: indexTerms(stored, indexes), trail };
  }

  /** The record is kept as the source gave it if it may have to be mapped again with no request. */
  #trail({ detail }: Reading, uses: readonly string[], raw: string | undefined): Trail | undefined {
    const digest = this.#mayRepeat && raw ? hash('sha1', raw, 'base64url').slice(0, 11) : undefined;
    if (uses.length) return { raw, uses: [...new Set(uses)].sort(), ...detail, digest };
    if (detail || this.#source.archives) return { raw, ...detail, digest };
    return digest ? { digest } : undefined;
  }
}

function refused(
  { origin, first, problem }: Reading,
  key: string,
  error: unknown,
  fallback: ErrorCode,
  trail: Trail,
): Outcome {
  const code = error instanceof SyncError ? error.code : fallback;
  const reason = messageOf(error).slice(0, 2000);
  const facts = error instanceof RecordFault ? error.facts : {};
  return {
    kind: 'refused',
    origin,
    first,
    problem: { code, reason, ...facts, key, unread: problem && true },
    trail,
  };
}
