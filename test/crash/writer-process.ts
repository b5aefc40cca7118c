import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { RunReport } from '@sync/core';
import type { Catalogue } from './catalogue.ts';

/** What one attempt at a run was seen to do. */
export interface Attempt {
  /** The rows that it was sent by the source. */
  served: number;
  /** The `fetched` of each of its progress events. */
  fetched: number[];
  delivered: number;
  published: boolean;
  /** Absent if the process died. */
  report?: RunReport;
}

/** A `writer.ts` process, whose source this process plays. A run starts it again if it has died. */
export class WriterProcess {
  readonly #start: () => ChildProcess;
  readonly #catalogue: Catalogue;
  #child: ChildProcess | undefined;

  constructor(program: string, url: string, name: string, catalogue: Catalogue) {
    this.#start = () => fork(program, [url, name], { execArgv: [] });
    this.#catalogue = catalogue;
  }

  async pid(): Promise<number> {
    if (!this.#child) {
      // An answer may be on its way when the process is killed.
      this.#child = this.#start().on('error', () => {});
      await once(this.#child, 'message');
    }
    return this.#child.pid as number;
  }

  /** Runs once, with the clock put forward, and tells `watch` of each step. */
  async run(aheadMs: number, watch?: (attempt: Attempt) => void): Promise<Attempt> {
    await this.pid();
    const child = this.#child as ChildProcess;
    const attempt: Attempt = { served: 0, fetched: [], delivered: 0, published: false };
    await new Promise<void>((resolve, reject) => {
      child.on('exit', (code, signal) => {
        if (signal === 'SIGKILL') resolve();
        else reject(new Error(`The writer ended by itself, with ${signal ?? code}.`));
      });
      child.on('message', (message) => {
        this.#hear(child, attempt, message);
        if (attempt.report) resolve();
        else watch?.(attempt);
      });
      child.send({ aheadMs });
    });
    child.removeAllListeners('message').removeAllListeners('exit');
    return attempt;
  }

  kill(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  #hear(child: ChildProcess, attempt: Attempt, { type, ticket, ...details }): void {
    if (type === 'page') {
      const answer = this.#catalogue.page(details);
      attempt.served += answer.records.length;
      child.send({ ticket, answer });
    }
    if (type === 'write') child.send({ ticket });
    if (type === 'exists') child.send({ ticket, answer: this.#catalogue.has(details.id) });
    if (type === 'progress' && details.phase === 'reading') attempt.fetched.push(details.fetched);
    if (type === 'progress') attempt.delivered = details.delivered;
    if (type === 'published') attempt.published = true;
    if (type === 'ended') attempt.report = details.report;
  }
}
