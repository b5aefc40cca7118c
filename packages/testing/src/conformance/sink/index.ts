import assert from 'node:assert/strict';
import type { Sink } from '@sync/core';
import type { SinkDestination, SinkItem } from './destination.ts';
import type { Moment } from './faults.ts';
import { type Host, hostOf, type Ordeal } from './host.ts';

const item = (id: string | number, name = `螺栓 ${id}`): SinkItem => {
  const code = typeof id === 'number' ? `SKU${id}` : id;
  return { sku_id: code, i_id: code, name, unit: '个' };
};
const range = (from: number, to: number, name?: string) =>
  Array.from({ length: to - from }, (_, index) => item(from + index, name));

const TEXTS = [
  '不锈钢螺栓（Ｍ８×２０）',
  '😀𠮷',
  `'); drop table items; --`,
  'a"b`c\\d\\',
  '$1 ? ?? :name %s {0}',
  '=1+1',
  "'-2",
  '@SUM(A1)',
  '<b>&amp;]]>_x0041_',
  'a,b;c|d\te',
  'one\ntwo\r\nthree',
  'null',
  '0012',
  '1.9E+18',
  '1234567890.1234567891',
];

/** The states that a source goes through: a first load, then edits, deletes and inserts together. */
const STAGES = [range(0, 9), [...range(3, 6, '改名'), ...range(6, 12)]] as const;

/** Makes a new sink just for this one call. */
async function inspect<T>(
  destination: SinkDestination,
  ask: (sink: Sink<SinkItem>) => T,
): Promise<Awaited<T>> {
  const sink = await destination.sink();
  try {
    return await ask(sink);
  } finally {
    await sink.close?.();
  }
}

/** Takes a destination through the stages with a fault at one write. Says whether there was such a write. */
async function survive(host: Host, kind: 'failure' | 'crash', moment: Moment, write: number) {
  let struck = false;
  for (const items of STAGES) {
    let met = 0;
    const ordeal: Ordeal = (crash) => (now) => {
      if (now !== moment || ++met !== write) return;
      if (kind === 'crash') crash();
      throw new Error(`An injected ${kind}.`);
    };
    const failure = await host.sync(items, { ordeal }).then(
      () => undefined,
      (error: unknown) => error,
    );
    if (met < write) assert.ifError(failure);
    else {
      assert.ok(failure, 'The run succeeded although its write failed.');
      struck = true;
      await host.sync(items);
    }
    await host.assertHolds(items);
  }
  return struck;
}

/**
 * Registers the tests that every sink must pass. They run the real engine, with failures and crashes round
 * each write, and compare what the destination ends up holding with the dataset.
 *
 * @param test The `test` of Vitest, Jest or `node:test`.
 * @param factory Makes an empty destination.
 */
export function sinkConformance(
  test: (name: string, body: () => Promise<void>) => unknown,
  factory: () => SinkDestination | Promise<SinkDestination>,
): void {
  async function using<T>(work: (host: Host, destination: SinkDestination) => Promise<T>): Promise<T> {
    const destination = await factory();
    try {
      return await work(hostOf(destination), destination);
    } finally {
      await destination.close?.();
    }
  }
  const follows = (name: string, ...stages: (readonly SinkItem[])[]) =>
    test(name, () =>
      using(async (host) => {
        for (const items of stages) {
          await host.sync(items);
          await host.assertHolds(items);
        }
        assert.deepEqual(host.drifts, [], 'The sink found differences where there were none.');
      }),
    );

  follows('applies inserts, edits and deletes', ...STAGES);
  follows('brings a deleted record back', range(0, 3), range(1, 3), range(0, 3));
  follows('empties the destination with the dataset', range(0, 3), []);
  follows('takes more records than fit in one write', range(0, 1100));
  follows(
    'keeps Chinese, four-byte and hostile text intact',
    TEXTS.map((text, index) => item(index, text)),
  );
  const codes = [
    '1900000000000000001',
    '1900000000000000002',
    '012',
    '12',
    '螺栓-1',
    '𠮷',
    '😀',
    "O'Neil",
  ].map((code) => item(code));
  follows(
    'tells long, zero-padded and Chinese keys apart',
    codes,
    codes.filter((_, index) => index % 2),
  );

  test('delivers an awkward record exactly or sets it aside, and the rest land', () =>
    using(async (host) => {
      const awkward = [item('abc'), item('ABC'), item('NUL', 'a\0b'), item('HALF', 'a\ud83d')];
      const refused = await host.sync([...awkward, ...range(0, 5)]);
      await host.assertHolds([...awkward.filter(({ sku_id }) => !refused.includes(sku_id)), ...range(0, 5)]);
    }));

  test('holds each record once when everything is sent again', () =>
    using(async (host) => {
      await host.sync(STAGES[0]);
      host.forget();
      await host.sync(STAGES[0]);
      await host.assertHolds(STAGES[0]);
    }));

  test('keeps its id and its location across restarts', () =>
    using(async (host, destination) => {
      const names = () => inspect(destination, async (sink) => [sink.id, await sink.locate?.()]);
      const before = await names();
      await host.sync(STAGES[0]);
      assert.deepEqual(await names(), before);
    }));

  test("is mended after changes behind the store's back, by a full run if it can compare", () =>
    using(async (host, destination) => {
      const compares = await inspect(destination, (sink) => 'compare' in sink && !!sink.compare);
      await host.sync(STAGES[0]);
      const another = hostOf(destination);
      for (const items of STAGES) await another.sync(items);
      await host.sync(STAGES[0], { resend: !compares });
      const isLive = ({ sku_id }: SinkItem) => STAGES[0].some((item) => item.sku_id === sku_id);
      const leftOvers = (await destination.read()).filter((item) => !isLive(item));
      await host.assertHolds([...STAGES[0], ...leftOvers]);
      for (const { sku_id } of compares ? leftOvers : [])
        assert.ok(host.drifts.join().includes(sku_id), `${sku_id} is left over, and was not reported.`);
    }));

  test('follows items that change or trade their codes, under any key if it says what it knows them by', () =>
    using(async (host, destination) => {
      const knownBy = await inspect(destination, (sink) => 'knownBy' in sink && sink.knownBy);
      const named = (...codes: string[]) => codes.map((code, index) => item(code, `螺栓 ${index}`));
      await host.sync(named('A', 'B', 'C'));
      for (const items of [named('A', 'B', 'C'), named('B', 'A', 'D'), named('D', 'A')]) {
        await host.sync(items, knownBy ? { key: ({ name }) => name } : {});
        await host.assertHolds(items);
      }
    }));

  for (const kind of ['failure', 'crash'] as const) {
    for (const moment of ['before', 'during', 'after'] as const) {
      test(`ends equal to the dataset with a ${kind} ${moment} any write`, async () => {
        let write = 1;
        while (await using((host) => survive(host, kind, moment, write))) write++;
        assert.ok(write > 1, 'The sink was never written to.');
      });
    }
  }
}
