import assert from 'node:assert/strict';
import { type Random, seededRandom } from '@sync/testing';
import { Catalogue, type Item } from './catalogue.ts';
import { openReader } from './reader.ts';
import { type Attempt, WriterProcess } from './writer-process.ts';

const HOUR_MS = 3_600_000;
/** One commit on its way and one behind it, each full and then a batch over. SQLite's are the largest. */
const mostUncommitted = (url: string) => 2 * ((/^(postgres|mysql):/.test(url) ? 1000 : 3000) + 350);

/** A run to be made: how far ahead the clock is, and what it should read and change. */
export interface Round {
  kind: 'first load' | 'incremental' | 'full with deletes';
  aheadMs: number;
  before: Item[];
  after: Item[];
  toRead: number;
  toDeliver: number;
}

/** One dataset's life: a source, a process that syncs it to a table, and a reader in this process. */
export class Trial {
  readonly random: Random;
  readonly writer: WriterProcess;
  readonly reader: ReturnType<typeof openReader>;
  readonly #catalogue: Catalogue;
  readonly #rows: number;
  readonly #mostLost: number;

  constructor({ program, url, seed, rows }: { program: string; url: string; seed: number; rows: number }) {
    const name = `items_${seed}`;
    this.random = seededRandom(seed);
    this.#catalogue = new Catalogue(this.random);
    this.#rows = rows;
    this.#mostLost = mostUncommitted(url);
    this.writer = new WriterProcess(program, url, name, this.#catalogue);
    this.reader = openReader(url, name);
  }

  /** Changes the source ahead of each round. A day after the first load, a full run falls due by itself. */
  *rounds(): Generator<Round> {
    yield this.#round('first load', 0, { added: this.#rows });
    yield this.#round('incremental', 2, { added: this.#rows / 10, edited: 0.5 });
    yield this.#round('full with deletes', 25, { edited: 0.3, deleted: 0.05 });
  }

  /** Lets the run go on after an attempt that broke off, and checks its requests and its result. Gives the number of reads. */
  async finish(round: Round, broken: Attempt): Promise<number> {
    const checkpointed = await this.reader.checkpointed();
    // A publish may have landed without being announced.
    const published = (await this.reader.findsOneOf([round.before, round.after])) === round.after;
    const kept = published ? round.toRead : checkpointed;
    const running = this.writer.run(round.aheadMs);
    const reads = await this.reader.watch(round.before, round.after, running);
    const { served, report } = await running;
    assert.equal(report?.error, undefined);
    await this.reader.findsEverywhere(round.after);

    const lost = (broken.fetched.at(-1) ?? 0) - kept;
    assert.ok(lost <= this.#mostLost, `${lost} rows had been staged since the checkpoint.`);
    // Pages overlap, and a read that goes on has one more seam to join.
    const allowed = (round.toRead - kept) * 1.25 + (broken.published ? 0 : 400);
    assert.ok(served <= allowed, `With ${kept} of ${round.toRead} rows kept, it asked for ${served} more.`);
    assert.ok(
      report.delivered <= round.toDeliver - broken.delivered,
      `With ${broken.delivered} of ${round.toDeliver} changes delivered, it sent ${report.delivered} more.`,
    );
    return reads;
  }

  async end(): Promise<void> {
    this.writer.kill();
    await this.reader.end();
  }

  #round(kind: Round['kind'], hours: number, changes: Parameters<Catalogue['change']>[1]): Round {
    const before = this.#catalogue.list();
    const changedAt = Date.now() + (hours - 1) * HOUR_MS;
    this.#catalogue.change(changedAt, changes);
    const after = this.#catalogue.list();
    const changed = this.#catalogue.list(changedAt).length;
    return {
      kind,
      aheadMs: hours * HOUR_MS,
      before,
      after,
      toRead: kind === 'incremental' ? changed : after.length,
      toDeliver: changed + before.filter(({ id }) => !this.#catalogue.has(id)).length,
    };
  }
}
