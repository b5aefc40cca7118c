import type { Slot } from './slot.ts';

/** Fetches a slot, unless `wanted` says no by the time that its turn comes. */
export type FetchSlot<Reply> = (slot: Slot, wanted?: () => boolean) => Promise<Reply>;

/** A page that has been asked for. */
export interface Asked<Reply> {
  slot: Slot;
  reply: Promise<Reply>;
}

/** Pages asked for before they are needed. A failure among them counts only if its page is taken. */
export class ReadAhead<Reply> {
  #queue: (Asked<Reply> & { dropped: boolean })[] = [];
  readonly #fetch: FetchSlot<Reply>;

  constructor(fetch: FetchSlot<Reply>) {
    this.#fetch = fetch;
  }

  /** Queues what `plan` gives after `end`, or after the last queued page, until `depth` pages wait. */
  fill(end: number, depth: number, plan: (end: number) => Slot | undefined): void {
    while (this.#queue.length < depth) {
      const slot = plan(this.#queue.at(-1)?.slot.end ?? end);
      if (!slot) return;
      const entry = { slot, dropped: false };
      const reply = this.#fetch(slot, () => !entry.dropped);
      reply.catch(() => {});
      this.#queue.push(Object.assign(entry, { reply }));
    }
  }

  /** Drops the pages that `end` has passed, and all of them if it has fallen well behind. */
  moveTo(end: number): void {
    const first = this.#queue[0]?.slot;
    if (first && first.offset > end + first.size) this.drop();
    else this.drop((slot) => slot.end <= end);
  }

  /** The first queued page, if it starts at `row` or before. */
  take(row: number): Asked<Reply> | undefined {
    const first = this.#queue[0];
    return first && first.slot.offset <= row ? this.#queue.shift() : undefined;
  }

  drop(which: (slot: Slot) => boolean = () => true): void {
    for (const entry of this.#queue) entry.dropped = which(entry.slot);
    this.#queue = this.#queue.filter((entry) => !entry.dropped);
  }
}
