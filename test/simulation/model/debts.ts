import type { RunMode } from '@sync/core';
import type { Item, Ledger } from '../world/ledger.ts';
import type { Breach, Publication, Shape } from './records.ts';

/** A run, placed among the ledger's changes. */
export interface Span {
  mode: RunMode;
  /** The ledger's revision when its first attempt began, and when this one did. */
  first: number;
  latest: number;
}

type States = Map<string, (Item | undefined)[]>;

/** What the runs of a strategy that reads the ERP owe: the first promise, and the sixth. */
export class Debts {
  readonly #ledger: Ledger;
  readonly #toleratedMs: number;
  /** For each record, the oldest revision that the dataset may still show. */
  readonly #floors = new Map<string, number>();
  /** The revisions that were made while a full run read, and so may have moved behind it. */
  readonly #moved = new Set<number>();

  constructor(ledger: Ledger, toleratedMs: number) {
    this.#ledger = ledger;
    this.#toleratedMs = toleratedMs;
  }

  /**
   * A held delete has had no second look, so its record may only have moved behind a full read. And it is still
   * shown, so it may stay as it is if the source turns out to have it.
   */
  allowForHeld({ mode, first }: Span, { records, held }: Publication, shape: Shape, states: States): void {
    for (const [key, record] of records) {
      if (!held?.has(key)) continue;
      const { id, revision } = shape.trace(record);
      const changed = this.#ledger.versions.get(id)?.at(-1)?.revision ?? 0;
      if (mode !== 'full' || changed > first) states.get(id)?.push(undefined);
      if (!this.#ledger.live.has(id)) this.#floors.set(id, revision);
    }
  }

  /** The states that a run which publishes now may show each record in. */
  states({ mode, first, latest }: Span, shape: Shape, before: Publication, keeps: boolean): States {
    const shown = new Map(
      [...before.records.values()].map(shape.trace).map(({ id, revision }) => [id, revision]),
    );
    const states = new Map<string, (Item | undefined)[]>();
    for (const [id, versions] of this.#ledger.versions) {
      const twin = this.#ledger.twins.get(id);
      if (twin) {
        // Only a run that meets both in a still list owes more than that the id stays.
        states.set(id, [
          ...versions.slice(shown.has(id) ? 1 : 0).map(({ item }) => item),
          ...twin.filter(Boolean),
        ]);
        continue;
      }
      const { revision = 0, lateMs = 0 } = versions.at(-1) ?? {};
      const satThroughFullRun = mode === 'full' && revision <= first;
      const stampedBeforeRun =
        mode !== 'backfill' && mode !== 'retry' && lateMs <= this.#toleratedMs && revision <= latest;
      const owed = satThroughFullRun || stampedBeforeRun ? revision : 0;
      const floor = Math.max(owed, this.#floors.get(id) ?? 0, shown.get(id) ?? 0);
      this.#floors.set(id, floor);

      // A record may be deleted only by a full run, during some of which the source lacked it.
      const lackedDuringRun = (at: number) =>
        mode === 'full' && (versions[at + 1]?.revision ?? Infinity) > first;
      const possible = versions.filter(
        ({ revision, item }, at) =>
          revision >= floor && (item || keeps || !shown.has(id) || lackedDuringRun(at)),
      );
      // A strategy that deletes nothing takes no second look, so such a record is missing until it is read again.
      if (keeps && mode === 'full' && revision > first) this.#moved.add(revision);
      const overlooked = possible.some(({ revision }) => revision > floor && this.#moved.has(revision));
      states.set(id, [...possible.map(({ item }) => item), ...(overlooked ? [undefined] : [])]);
    }
    return states;
  }
}

const isMass = (gone: number, before: Publication, left: number) =>
  (gone > 10 && gone > before.records.size / 5) || (gone > 0 && left === 0);

/** Whether a full run that had no consent deleted too much, for any cause. */
export function massDeleteIn({ mode }: Span, before: Publication, after: Publication): Breach | undefined {
  const gone = [...before.records.keys()].filter((key) => !after.records.has(key)).length;
  return mode === 'full' && isMass(gone, before, after.records.size)
    ? ['Deletes are earned', `${gone} of ${before.records.size} went without consent.`]
    : undefined;
}

/** Whether a run began to hold deletes that were few enough to go ahead. */
export function needlessHoldIn(before: Publication, after: Publication): Breach | undefined {
  const held = after.held?.size ?? 0;
  return held && !before.held?.size && !isMass(held, before, after.records.size - held)
    ? ['Nothing is missed', `${held} of ${before.records.size} deletes are held.`]
    : undefined;
}
