import type { Store } from '@sync/core';
import type { VirtualClock } from '@sync/testing';

/** Lets a store that does real I/O into a history: its calls go one at a time, and the clock stands still for them. */
export class RealTime {
  #queue: Promise<unknown> = Promise.resolve();
  #pending = 0;
  #interrupt = () => {};

  /** The store, or a dataset or lease of it, with every call taken out of the history's time. */
  wrap<T extends object>(target: T): T {
    const wrapped = Object.entries(target).map(([name, member]) => {
      if (typeof member !== 'function') return [name, member];
      if (name === 'dataset')
        return [name, (...names: Parameters<Store['dataset']>) => this.wrap(member(...names))];
      const call = (...args: unknown[]) => this.#inTurn(() => member.apply(target, args));
      if (name !== 'acquire') return [name, call];
      return [
        name,
        (...args: unknown[]) => call(...args).then((lease) => lease && this.wrap(lease as object)),
      ];
    });
    return Object.fromEntries(wrapped);
  }

  /** Like `clock.run`. */
  async run(clock: VirtualClock, work: Promise<unknown>): Promise<void> {
    let done = false;
    const ended = work.finally(() => {
      done = true;
      this.#interrupt();
    });
    ended.catch(() => {});
    while (!done) {
      if (this.#pending) await this.#queue;
      else await clock.run(new Promise<void>((resolve) => (this.#interrupt = resolve)));
    }
    await ended;
  }

  #inTurn(call: () => unknown): Promise<unknown> {
    this.#pending++;
    this.#interrupt();
    const answer = this.#queue.then(call).finally(() => this.#pending--);
    this.#queue = answer.catch(() => {});
    return answer;
  }
}
