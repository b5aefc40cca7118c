import { SyncError } from '@sync/core';
import { books, timeout } from '../../../packages/core/test/documents/books.ts';
import { MINUTE, type World } from '../world/world.ts';
import type { Host, Strikes } from './host.ts';

export const SETTLE_MS = 30 * MINUTE;
export const EDITED = 'a person put this';

/** An ERP with no check for duplicates, behind a bad network. It judges each write as it is sent, and as it lands. */
export class Erp {
  readonly books;
  /** Bills that the store may have forgotten, whose orders can get another under another number. */
  readonly forgotten = new Set<string>();
  /** Orders whose bill a person deleted, and bills that one un-audited, after the engine had finished with them. */
  readonly deleted = new Set<string>();
  readonly unaudited = new Set<string>();
  /** Orders that have changed since they shipped. */
  readonly changed = new Set<string>();
  inFlight = 0;
  readonly #world: World;
  readonly #strikes: Strikes;

  constructor(world: World, strikes: Strikes) {
    this.books = books(world.clock);
    this.#world = world;
    this.#strikes = strikes;
    this.books.refuse = () => strikes('erp: refuses a document') && 'It is open elsewhere.';
  }

  standing(order: string) {
    return this.books.bills.filter(({ content, status }) => content.order === order && status !== 'voided');
  }

  /** What a process's calls go through. */
  through(host: Host) {
    return async (call: string, keys: string[], work: () => unknown[], documents) => {
      this.#world.log(() => `${call} ${keys}`);
      if (call !== 'find') this.#judgeSent(call, documents);
      try {
        if (call !== 'find') return this.#write(work);
        if (this.#strikes('erp: look-up fails')) throw timeout();
        return work();
      } finally {
        await host.step();
      }
    };
  }

  #write(work: () => unknown[]): unknown[] {
    const land = () => {
      const answers = work();
      this.#judgeHeld();
      return answers;
    };
    if (this.#strikes('erp: turned away')) throw new SyncError('RATE_LIMITED', 'Too many requests.');
    if (this.#strikes('erp: request lost')) throw timeout();
    if (this.#strikes('erp: lands late')) {
      this.inFlight++;
      // A process may send a write up to a minute after it recorded it.
      void this.#world.clock.sleep(this.#world.random.int(1, SETTLE_MS - MINUTE - 1)).then(() => {
        this.inFlight--;
        this.#world.log(() => 'a write lands');
        land();
      });
      throw timeout();
    }
    const answers = land();
    if (this.#strikes('erp: reply lost')) throw timeout();
    return this.#strikes('erp: reply leaves a document out') ? answers.slice(1) : answers;
  }

  #judgeSent(call: string, documents): void {
    for (const { key, record, stored } of documents) {
      const bill = this.books.bills.find(({ id }) => id === stored?.id);
      const touched =
        bill &&
        (bill.content.stock === EDITED || this.unaudited.has(bill.id) || /reopened|voided/.test(bill.status));
      if (touched || (call === 'create' && this.deleted.has(record.order)))
        this.#world.violate('What a person did stands', `${key} got a call to ${call}.`);
      if (call === 'withdraw' && bill?.status === 'audited' && !this.changed.has(record.order))
        this.#world.violate('Finished bills are left alone', `${key} was withdrawn for new code alone.`);
      if (bill && bill.content.order !== record.order)
        this.#world.violate('One document per key', `${key} got a call to ${call}, and is another order's.`);
    }
  }

  #judgeHeld(): void {
    for (const bill of this.books.bills) {
      const [first, ...others] = this.standing(bill.content.order);
      const numbers = new Set([first, ...others].map((each) => each?.number));
      const known = [first, ...others].filter((each) => each && !this.forgotten.has(each.id));
      if (numbers.size <= others.length || known.length > 1)
        this.#world.violate(
          'One document per key',
          `Order ${bill.content.order} has ${[first, ...others].map(({ number }) => number)}.`,
        );
    }
  }
}
