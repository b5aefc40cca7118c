import assert from 'node:assert/strict';
import { assertPosts, checks, type Trial } from './checks.ts';
import { hostOf, type Mishap } from './host.ts';
import type { DocumentSubject } from './subject.ts';

const DOCUMENTS = { 'DOC-1': 1, 'DOC-2': 2 };
const MISHAPS = ['lost request', 'lost reply', 'late landing', 'crash'] as const;

/** Posts with a mishap at one write, and expects one document each in the end. Says whether there was such a write. */
async function survive(
  { host, target }: Trial,
  kind: (typeof MISHAPS)[number],
  write: number,
): Promise<boolean> {
  let met = 0;
  let late: (() => Promise<unknown>) | undefined;
  const mishap: Mishap = async (call, crash) => {
    if (++met !== write) return call();
    if (kind === 'lost reply' || kind === 'crash') await call();
    if (kind === 'crash') crash();
    if (kind === 'late landing') late = call;
    throw new Error(`An injected ${kind}.`);
  };
  await host.post(DOCUMENTS, mishap).catch((error) => assert.ok(met >= write, error));
  if (met < write) return false;
  await host.post(DOCUMENTS);
  await late?.().catch(() => {});
  host.wait(target.settleMs || 0);
  if (target.settleMs !== false || kind !== 'lost request') await assertPosts(host, DOCUMENTS);
  return true;
}

/**
 * Registers the tests that every document sink must pass. They run the real engine, with a lost request, a lost reply,
 * a late landing and a crash at each write, and count the documents that the system ends up holding.
 *
 * @param test The `test` of Vitest, Jest or `node:test`.
 * @param factory Makes an empty system.
 */
export function documentSinkConformance<T extends object>(
  test: (name: string, body: () => Promise<void>) => unknown,
  factory: () => DocumentSubject<T> | Promise<DocumentSubject<T>>,
): void {
  async function using<Result>(work: (trial: Trial) => Promise<Result>): Promise<Result> {
    const subject = (await factory()) as unknown as DocumentSubject<object>;
    const sink = await subject.sink();
    try {
      return await work({ subject, host: hostOf(subject), target: sink.documents });
    } finally {
      await sink.close?.();
      await subject.close?.();
    }
  }
  for (const [name, check] of Object.entries(checks)) test(name, () => using(check));
  for (const kind of MISHAPS) {
    test(`makes one document each with a ${kind} at any write`, async () => {
      let write = 1;
      while (await using((trial) => survive(trial, kind, write))) write++;
      assert.ok(write > 1, 'The sink was never written to.');
    });
  }
}
