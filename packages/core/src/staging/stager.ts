import { merged } from '../base/merged.ts';
import {
  LEAVING,
  type Note,
  noteData,
  noteOf,
  noteTerms,
  type Owner,
  ownerOf,
  type Problem,
} from '../dataset/bookkeeping.ts';
import { beats } from '../idempotency/collision.ts';
import { idIn } from '../idempotency/origin.ts';
import type { Batch, Draft } from './draft.ts';
import type { Outcome } from './outcome.ts';

type Mapped = Extract<Outcome, { kind: 'mapped' }>;

/** Loads every slot that staging these outcomes can touch. */
export async function prepare(draft: Draft, batch: Batch, outcomes: readonly Outcome[]): Promise<void> {
  // In a first load nothing can be stored under an id that has not been met, so most batches read nothing.
  const blank = draft.base.records === 0 && draft.base.origins === 0;
  const known = outcomes.filter(({ first }) => !(blank && first));
  await draft.load(
    batch,
    'origins',
    known.map(({ origin }) => origin),
  );

  const keys = known.map(({ origin }) => noteOf(batch.origins.get(origin)?.data).key ?? origin);
  const wanted = outcomes.filter((outcome): outcome is Mapped => outcome.kind === 'mapped');
  const borrowed = draft.state.sizes.owners > 0;
  for (const { key, origin } of wanted) if (!blank || borrowed || key !== origin) keys.push(key);
  for (const outcome of outcomes) if (outcome.kind === 'released') keys.push(outcome.key);
  await draft.load(batch, 'records', keys);
  await draft.load(batch, 'owners', keys);

  const rivals: string[] = [];
  for (const { key, origin } of wanted) {
    if (batch.records.get(key)?.data === undefined) continue;
    const holder = ownerOf(key, batch.owners.get(key)?.data).origin;
    if (holder !== origin) rivals.push(holder);
  }
  await draft.load(batch, 'origins', rivals);
}

/**
 * Whether a delete that this outcome causes counts towards a mass delete. It does, even in an incremental read, if the
 * source record has not changed: then new code is the cause.
 */
function isCounted(outcome: Outcome, note: Note): boolean {
  const digest = 'trail' in outcome ? outcome.trail?.digest : undefined;
  return !outcome.exempt || (digest !== undefined && digest === note.digest);
}

/** Decides which source record holds which key. It keeps one record per key, and sets the others aside. */
export class Stager {
  readonly #draft: Draft;
  readonly #batch: Batch;
  readonly #keepMissing: boolean;
  readonly #now: number;

  constructor(draft: Draft, batch: Batch, keepMissing: boolean, now: number) {
    this.#draft = draft;
    this.#batch = batch;
    this.#keepMissing = keepMissing;
    this.#now = now;
  }

  apply(outcome: Outcome): void {
    const { origin } = outcome;
    const { state } = this.#draft;
    const { tally } = state;
    const note = this.#note(origin);
    const held = this.#holder(note.key ?? origin)?.origin === origin ? (note.key ?? origin) : undefined;
    if (outcome.first) {
      tally.fetched++;
      if (held !== undefined && this.#batch.records.at(held).published !== undefined) tally.metRecords++;
      if (this.#batch.origins.get(origin)?.published !== undefined) tally.metOrigins++;
    }

    const counted = isCounted(outcome, note);
    switch (outcome.kind) {
      case 'mapped': {
        if (held !== undefined && held !== outcome.key) this.#leave(held, origin, counted);
        this.#claim(outcome, counted);
        break;
      }
      case 'refused':
        // Its last good version stays, so it goes on holding its key. If it had left the source, it is back.
        if (held !== undefined) this.#setOwner(held, { origin });
        this.#setNote(origin, {
          ...outcome.trail,
          key: held,
          digest: note.digest,
          problem: this.#problem(origin, outcome.problem, note.raw === outcome.trail?.raw),
        });
        break;
      case 'left-out': {
        const key = held === undefined ? undefined : this.#leave(held, origin, counted);
        this.#setNote(origin, merged(outcome.trail, { digest: undefined, key }));
        break;
      }
      case 'same':
        if (held !== undefined) this.#setOwner(held, { origin });
        if (outcome.first && held !== undefined) tally.unchanged++;
        break;
      case 'released':
        this.#vacate(outcome.key);
        this.#unlink(origin, outcome.key);
        break;
      case 'gone': {
        if (held !== undefined && this.#keepMissing) {
          this.#setOwner(held, { origin, gone: true });
          this.#setNote(origin, { key: held });
          break;
        }
        if (held !== undefined && outcome.exempt === 'consented') state.consented = true;
        const key = held === undefined ? undefined : this.#leave(held, origin, counted);
        this.#setNote(origin, key === undefined ? {} : { key, lastRaw: note.raw ?? note.lastRaw });
      }
    }
  }

  #claim(claim: Mapped, counted: boolean): void {
    const { origin, key, data, trail } = claim;
    const slot = this.#batch.records.at(key);
    const holder = this.#holder(key);
    if (holder?.leaving) this.#unlink(holder.origin, key);
    else if (holder && holder.origin !== origin) {
      const rival = { origin: holder.origin, data: slot.data as string };
      if (!holder.gone && !beats(claim, rival)) {
        this.#standBy(origin, { ...trail }, key, data, rival.origin);
        return;
      }
      const note = this.#note(rival.origin);
      if (holder.gone) this.#setNote(rival.origin, {});
      // The loser is already set aside for another reason, so its mapped record is out of date. It is mapped again
      // later, and does not wait for the key.
      else if (note.problem) this.#setNote(rival.origin, { ...note, key: undefined });
      else this.#standBy(rival.origin, note, key, rival.data, origin);
    }
    slot.set(data, claim.terms);
    if (slot.data !== slot.published) this.#draft.state.bulk ||= counted;
    else if (claim.first) this.#draft.state.tally.unchanged++;
    this.#setOwner(key, { origin });
    this.#setNote(origin, trail || key !== origin ? merged(trail, { key }) : undefined);
  }

  #standBy(origin: string, note: Note, key: string, standby: string, winner: string): void {
    const ids = [idIn(origin), idIn(winner)];
    const who = ids[0] === ids[1] ? 'Two source records' : `The source records ${ids.join(' and ')}`;
    const reason = `${who} have the key ${key}, and the other one is kept. Correct one at the source, or key on more fields.`;
    const problem = this.#problem(
      origin,
      { code: 'DUPLICATE_KEY', reason, key },
      this.#note(origin).standby === standby,
    );
    this.#setNote(origin, { ...note, key: undefined, standby, problem });
  }

  #holder(key: string): Owner | undefined {
    if (this.#batch.records.get(key)?.data === undefined) return undefined;
    return ownerOf(key, this.#batch.owners.get(key)?.data);
  }

  /**
   * Deletes the key's record at once, or marks it `leaving` for the guard to decide and returns the key. One that is
   * already marked stays so.
   */
  #leave(key: string, origin: string, counted: boolean): string | undefined {
    const wasPublished = this.#batch.records.at(key).published !== undefined;
    if (wasPublished && (counted || this.#holder(key)?.leaving)) {
      this.#draft.state.bulk ||= counted;
      this.#setOwner(key, { origin, leaving: true });
      return key;
    }
    this.#vacate(key);
    return undefined;
  }

  #unlink(origin: string, key: string): void {
    const note = this.#note(origin);
    if ((note.key ?? origin) === key) this.#setNote(origin, { ...note, key: undefined, lastRaw: undefined });
  }

  #vacate(key: string): void {
    this.#batch.records.at(key).set(undefined);
    this.#batch.owners.get(key)?.set(undefined);
  }

  #setOwner(key: string, owner: Owner): void {
    if (owner.origin === key && !owner.gone && !owner.leaving) this.#batch.owners.get(key)?.set(undefined);
    else this.#batch.owners.at(key).set(JSON.stringify(owner), owner.leaving && [LEAVING]);
  }

  #note(origin: string): Note {
    return noteOf(this.#batch.origins.get(origin)?.data);
  }

  #setNote(origin: string, note: Note | undefined): void {
    const data = note && noteData(note.key === origin ? { ...note, key: undefined } : note);
    if (note && data) this.#batch.origins.at(origin).set(data, noteTerms(origin, note));
    else this.#batch.origins.get(origin)?.set(undefined);
  }

  /**
   * Builds a record's problem. It keeps the `since` of an earlier one, and stays dismissed as long as the record has
   * not changed.
   */
  #problem(origin: string, problem: Omit<Problem, 'since'>, sameRecord: boolean): Problem {
    const slot = this.#batch.origins.get(origin);
    const before = noteOf(slot?.published).problem ?? noteOf(slot?.data).problem;
    return {
      ...problem,
      since: before?.since ?? this.#now,
      dismissed: sameRecord ? before?.dismissed : undefined,
    };
  }
}
