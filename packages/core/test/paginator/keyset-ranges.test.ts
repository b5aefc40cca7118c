import { virtualClock } from '@sync/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keysetSource, readAll, systemClock } from '../../src/index.ts';
import { ascending, numbers, upTo } from './keyset-lists.ts';
import { contextOf, pagesOf } from './paging.ts';

describe('several ranges', () => {
  const layouts = {
    dense: upTo(5000),
    sparse: upTo(5000, 7, 1_000_003),
    clustered: [...upTo(2000), ...upTo(2000, 1e9), ...upTo(1000, 1e15)],
    'sparse, then dense': [...upTo(100, 1, 1e9), ...upTo(4900, 1e12)],
  };

  test.each(Object.entries(layouts))(
    '%s ids are read in under a third of the round trips',
    async (_, ids) => {
      const clock = virtualClock();
      const started = clock.now();
      const { read, asked } = numbers(ids, { pageSize: 20, concurrency: 6, wait: () => clock.sleep(1) });
      expect(ascending(await clock.run(read()))).toEqual(ids);
      expect(clock.now() - started).toBeLessThan(250 / 3);
      expect(asked.length).toBeLessThan(250 * 1.25);
    },
  );

  test('a short list pays nothing for them', async () => {
    const { read, asked } = numbers(upTo(25), { concurrency: 6 });
    await read();
    expect(asked).toHaveLength(4);
  });

  test('digits in a text key are never split as numbers', async () => {
    const ids = upTo(300).map(String).sort();
    const source = keysetSource({
      id: 'text',
      fetchPage: ({ after = '' }) => ({ records: ids.filter((id) => id > String(after)).slice(0, 10) }),
      key: (id) => id,
      concurrency: 6,
    });
    expect(await readAll(source)).toEqual(ids);
  });

  test('reading waits for a slow consumer', async () => {
    const { source, asked } = numbers(upTo(5000), { concurrency: 4 });
    let taken = 0;
    for await (const _ of source.read(contextOf())) {
      await systemClock.sleep(0);
      expect(asked.length).toBeLessThanOrEqual(++taken + 4);
    }
  });

  test('a range that fails fails the read, and the others are called off', async () => {
    const signals: AbortSignal[] = [];
    const source = keysetSource({
      id: 'failing',
      async fetchPage({ after = 0, signal }) {
        if (signals.push(signal) === 9) throw new Error('broken');
        return { records: upTo(10, Number(after) + 1) };
      },
      key: (id) => id,
      concurrency: 4,
    });
    await expect(pagesOf(source)).rejects.toThrow('broken');
    expect(signals.every(({ aborted }) => aborted)).toBe(true);
  });

  test('any ids are read exactly once, from any checkpoint', async () => {
    const gaps = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constant(1) }, fc.integer({ min: 1, max: 1e9 })),
      {
        maxLength: 200,
        size: 'max',
      },
    );
    const property = fc.asyncProperty(
      gaps,
      fc.integer({ min: 2, max: 6 }),
      fc.boolean(),
      fc.nat(),
      async (steps, cap, inclusive, stop) => {
        let id = -50;
        const ids = steps.map((step) => (id += step));
        const { source } = numbers(ids, { cap, inclusive, concurrency: 5 });
        const pages = (await pagesOf(source)).filter((page) => page.checkpoint !== undefined);
        const before = pages.slice(0, (stop % pages.length) + 1);
        const checkpoint = before.at(-1)?.checkpoint;
        const all = [...before, ...(await pagesOf(source, { checkpoint }))];
        expect(ascending(all.flatMap((page) => page.records.map((row) => row.id)))).toEqual(ids);
        expect(JSON.stringify(checkpoint ?? null).length).toBeLessThan(400);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
