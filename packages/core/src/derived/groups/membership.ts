import { chunks } from '../../base/chunks.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { sameJson } from '../../idempotency/fingerprint.ts';
import type { Write } from '../../store/store.ts';
import type { Notebook, UpstreamChanges } from '../derived-source.ts';
import type { Grouping } from './grouping.ts';

/** On the `derived` shelf, by a group's id. This shape is part of the store format. */
export interface GroupNote {
  /** The keys of its records, sorted. */
  members: string[];
  /** It has not appeared yet, and closes at this time. */
  openUntil?: number;
}

const OPEN = 'open';

/** A group that is to be read again. */
export interface Touched {
  members: Set<string>;
  /** Its note as it is stored. */
  noted?: GroupNote;
  cause?: UpstreamChanges['cause'];
}

export type Touches = Map<string, Touched>;

/** The edit that brings a group's note up to date, if it needs one. */
export function noteWrite(id: string, note: GroupNote, noted: GroupNote | undefined): Write[] {
  const data = JSON.stringify(note);
  if (!note.members.length)
    return noted ? [{ op: 'put', shelf: 'derived', key: id, data, deleted: true }] : [];
  const terms = note.openUntil === undefined ? [] : [OPEN];
  return sameJson(note, noted) ? [] : [{ op: 'put', shelf: 'derived', key: id, data, terms }];
}

/** Keeps track of which records each group has, so that a change costs the reading of one group. */
export class Membership<T> {
  readonly #snapshot: Snapshot;
  readonly #notebook: Notebook;
  readonly #grouping: Grouping<T>;

  constructor(snapshot: Snapshot, notebook: Notebook, grouping: Grouping<T>) {
    this.#snapshot = snapshot;
    this.#notebook = notebook;
    this.#grouping = grouping;
  }

  /** Every group that there is, or was. */
  async all(): Promise<Touches> {
    const touches: Touches = new Map();
    const touch = (id: string) =>
      touches.get(id) ?? touches.set(id, { members: new Set(), cause: 'bulk' }).get(id);
    for await (const entries of this.#snapshot.scan()) {
      for (const { key, data } of entries) {
        const id = this.#grouping.idOf(key, JSON.parse(data));
        if (id !== undefined) touch(id)?.members.add(key);
      }
    }
    for await (const entries of this.#notebook.entries()) {
      for (const { key, data } of entries) (touch(key) as Touched).noted = JSON.parse(data);
    }
    return touches;
  }

  /** The groups whose members have changed after `since`. */
  async changed(parts: AsyncIterable<UpstreamChanges>, since: number): Promise<Touches> {
    const touches: Touches = new Map();
    for await (const { entries, cause } of parts) {
      const earlier = await this.#snapshot.get(
        entries.map(({ key }) => key),
        since,
      );
      const groupOf = (key: string, data?: string) => data && this.#grouping.idOf(key, JSON.parse(data));
      const moves = entries.map(({ key, data, deleted }) => ({
        key,
        from: groupOf(key, earlier.get(key)),
        to: deleted ? undefined : groupOf(key, data),
      }));
      await this.#touch(
        touches,
        moves.flatMap(({ from, to }) => [from, to]),
        cause,
      );
      for (const { key, from, to } of moves) {
        // The record is not in the group that `by` now gives for it. So `by` depends on something that has changed, and
        // all groups are built again.
        if (from && !touches.get(from)?.members.delete(key)) return this.all();
        if (to) touches.get(to)?.members.add(key);
      }
    }
    return touches;
  }

  /** Adds the groups that have not appeared, and may now. */
  async addClosing(touches: Touches, mayClose: (id: string, closesAt: number) => boolean): Promise<void> {
    for await (const entries of this.#notebook.entries([OPEN])) {
      for (const { key, data } of entries) {
        const noted: GroupNote = JSON.parse(data);
        if (!touches.has(key) && mayClose(key, noted.openUntil as number))
          touches.set(key, { members: new Set(noted.members), noted });
      }
    }
  }

  async notesOf(ids: readonly string[]): Promise<Map<string, GroupNote>> {
    const entries = await this.#notebook.get(ids);
    return new Map(entries.filter(({ deleted }) => !deleted).map(({ key, data }) => [key, JSON.parse(data)]));
  }

  /** The records with these keys. */
  async records(keys: readonly string[]): Promise<Map<string, T>> {
    const records = new Map<string, T>();
    for (const some of chunks(keys, 1000)) {
      for (const [key, data] of await this.#snapshot.get(some)) records.set(key, JSON.parse(data));
    }
    return records;
  }

  async #touch(
    touches: Touches,
    ids: readonly (string | undefined)[],
    cause: UpstreamChanges['cause'],
  ): Promise<void> {
    const distinct = [...new Set(ids)].filter((id) => id !== undefined);
    const notes = await this.notesOf(distinct.filter((id) => !touches.has(id)));
    for (const id of distinct) {
      const noted = notes.get(id);
      const touched = touches.get(id) ?? { members: new Set(noted?.members), noted, cause };
      // For the delete guard, a group is `bulk` if any of its changes is, and `consented` only if all are.
      if (touched.cause !== cause)
        touched.cause = [touched.cause, cause].includes('bulk') ? 'bulk' : undefined;
      touches.set(id, touched);
    }
  }
}
