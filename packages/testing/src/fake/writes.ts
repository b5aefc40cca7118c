import type { Clock } from '@sync/core';
import { added } from './collections.ts';

/** A switch for each thing about writing that differs between Kingdee's tenants, or that nobody has published. */
export interface WriteQuirks {
  /** Whether a save is refused if its number is taken. Default `true`. */
  duplicateCheck: boolean;
  /** Whether a coding rule puts a number of its own in place of the one that was sent. */
  replacesNumbers: boolean;
  /** Whether audits are refused, so that a bill waits for a person to approve it. */
  approvalFlow: boolean;
  /** The last day of the closed period, as `2026-02-28`. Bills dated in it cannot be saved, audited or un-audited. */
  closedUntil: string | undefined;
  /** The number of a material, warehouse or the like that is saved blank, without a word. */
  blankedReference: string | undefined;
  /** Whether an audit stops at a prompt about negative stock, unless the call answers it. */
  negativeStock: boolean;
  /** K3: whether a material, unit or quantity that follows a price fetches the list price again. Default `true`. */
  keyOrderMatters: boolean;
}

/** The ways in which a test can make a fake's writes go wrong. */
export interface FakeWrites {
  /** They may be changed at any time. */
  quirks: WriteQuirks;
  /** The next save is answered with a proxy's time-out, and lands this much later. */
  landLate(ms: number): void;
  /** The next save lands, and the connection breaks before its reply. */
  loseReply(): void;
  /** Someone opens this document, so no call can change it. Gives a function that closes it. */
  lock(number: string): () => void;
  /** Refuses to save this document, while the rest of its batch lands. Gives a function that ends that. */
  refuse(number: string, ...messages: string[]): () => void;
}

/** What every line costs on the price list, which the ERP uses when it is given no price. */
export const LIST_PRICE = 99;

/** The state that the writing sides of the Kingdee fakes have in common. */
export function createWrites(clock: Clock, chosen: Partial<WriteQuirks> = {}) {
  const quirks: WriteQuirks = {
    duplicateCheck: true,
    replacesNumbers: false,
    approvalFlow: false,
    closedUntil: undefined,
    blankedReference: undefined,
    negativeStock: false,
    keyOrderMatters: true,
    ...chosen,
  };
  const locked = new Set<string>();
  const refusals = new Set<{ number: string; messages: string[] }>();
  const mishaps: (number | 'lose-reply')[] = [];
  let generated = 0;

  const controls: FakeWrites = {
    quirks,
    landLate: (ms) => void mishaps.push(ms),
    loseReply: () => void mishaps.push('lose-reply'),
    lock: (number) => added(locked, number),
    refuse: (number, ...messages) => added(refusals, { number, messages }),
  };

  return {
    controls,
    quirks,
    isLocked: (number: unknown) => locked.has(String(number)),
    isClosed: (date: unknown) => Boolean(date) && String(date).slice(0, 10) <= (quirks.closedUntil ?? ''),
    refusalsOf: (number: unknown) => [...refusals].flatMap((it) => (it.number === number ? it.messages : [])),
    /** The number that a new document gets. */
    numberFor: (sent: unknown) =>
      sent && !quirks.replacesNumbers ? String(sent) : `AUTO${String(++generated).padStart(6, '0')}`,
    /** Answers a save with `work`, unless a mishap is planned. */
    save(work: () => Response): Response {
      const mishap = mishaps.shift();
      if (mishap === undefined) return work();
      if (mishap === 'lose-reply') {
        work();
        throw new TypeError('fetch failed', { cause: new Error('other side closed') });
      }
      // The caller already got its time-out, so a late refusal is dropped.
      clock
        .sleep(mishap)
        .then(work)
        .catch(() => {});
      return new Response('<html><title>504 Gateway Time-out</title></html>', { status: 504 });
    },
  };
}

export type Writes = ReturnType<typeof createWrites>;
