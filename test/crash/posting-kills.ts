import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { seededRandom } from '@sync/testing';
import { books } from '../../packages/core/test/documents/books.ts';

const MINUTE_MS = 60_000;
const ORDERS_EACH_START = 6;
const TARGETS = ['create', 'find', 'create', 'submit', 'create', 'audit'];

/** Kills a `poster.ts` process again and again while it posts to an ERP that checks nothing for duplicates. */
export async function killWhilePosting({
  program,
  url,
  seed,
  kills,
}: {
  program: string;
  url: string;
  seed: number;
  kills: number;
}) {
  const random = seededRandom(seed);
  const erp = books();
  const { documents: system } = erp.sink();
  const orders: { id: string }[] = [];
  const moments: string[] = [];
  /** Requests that a killed process had sent, and that land after the next one has run. */
  let late: (() => unknown)[] = [];
  let aheadMs = 0;

  /** Starts a process and runs it, until it ends or is killed at a call of this name. Gives its report, if any. */
  function start(target?: string) {
    const nth = random.int(1, 2);
    const child = fork(program, [url], { execArgv: [] }).on('error', () => {});
    const fate = random.pick(['lost', 'landed', 'landing late', 'answered']);
    let [calls, report] = [0, undefined];
    child.on('message', async ({ type, ticket, name, documents, step, ...told }) => {
      if (type === 'ready') child.send({ aheadMs });
      if (type === 'orders') child.send({ ticket, answer: orders });
      if (type === 'ended') {
        report = told.report;
        child.disconnect();
      }
      if (type !== 'call') return;
      const land = () => system[name](documents, step);
      if ((step ?? name) !== target || ++calls !== nth)
        return void child.send({ ticket, answer: await land() });
      moments.push(`${step ?? name} ${fate}`);
      if (fate === 'landing late') late.push(land);
      if (fate === 'landed') await land();
      if (fate === 'answered') child.send({ ticket, answer: await land() });
      // The delay takes the kill into whatever comes next, such as a commit.
      setTimeout(() => child.kill('SIGKILL'), random.int(0, 8));
    });
    return new Promise((resolve, reject) => {
      child.on('exit', (code, signal) =>
        report || signal === 'SIGKILL'
          ? resolve(report)
          : reject(new Error(`The poster ended by itself, with ${signal ?? code}.`)),
      );
    });
  }

  async function restart(target?: string) {
    const due = late;
    late = [];
    const report = await start(target);
    for (const land of due) await land();
    assert.equal(report?.error, undefined);
    // Two starts come to less than settleMs, so what lands late lands within it.
    aheadMs += 11 * MINUTE_MS;
  }

  while (moments.length < kills) {
    for (let i = 0; i < ORDERS_EACH_START; i++) orders.push({ id: String(orders.length + 1) });
    await restart(TARGETS[moments.length % TARGETS.length]);
  }
  for (let runs = 0; runs < 4; runs++) await restart();
  assert.deepEqual(erp.list(), orders.map(({ id }) => `B${id} audited`).sort());
  return { moments, bills: orders.length };
}
