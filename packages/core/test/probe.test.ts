import { inspect } from 'node:util';
import { fromRecords, pagedSource, probe } from '@sync/core';
import { virtualClock } from '@sync/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';

const over = (records) => fromRecords(() => records, { key: (record) => record.id });
const evaluate = (schema) => new Function('z', `return ${schema}`)(z);

/** A list of 100 a page that signs in first, and takes 200 ms a request and 2 ms a record. */
function erp({ total = 1000, saysTotal = true, details = false } = {}) {
  const asked = { pages: [], details: [], ranges: [] };
  const source = {
    id: 'erp/items',
    incremental: true,
    timeZone: 'Asia/Shanghai',
    key: (item) => item.id,
    async *read({ pageSize = 100, range, onRequest }) {
      if (pageSize > 500) throw new Error('page too large');
      asked.ranges.push(range);
      onRequest({ durationMs: 1000 });
      for (let from = 0; from < total; from += pageSize) {
        const length = Math.min(pageSize, total - from);
        asked.pages.push(pageSize);
        onRequest({ durationMs: 200 + 2 * length });
        const records = Array.from({ length }, (_, i) => ({ id: from + i }));
        yield { records, total: saysTotal ? total : undefined };
      }
    },
  };
  const complete = async (items, call) =>
    items.map((item) => {
      asked.details.push(item.id);
      call.onRequest({ durationMs: 50 });
      return { ...item, unit: '个' };
    });
  return { source: details ? { ...source, complete } : source, asked };
}

describe('sampling', () => {
  test('stops at the page that fills the sample, and completes sampled records only', async () => {
    const { source, asked } = erp({ details: true });
    const { records, total, latency } = await probe(source, { limit: 3 });
    expect(records).toEqual([0, 1, 2].map((id) => ({ id, unit: '个' })));
    expect(asked).toMatchObject({ pages: [100], details: [0, 1, 2] });
    expect(total).toBe(1000);
    expect(latency).toEqual({ requests: 5, meanMs: 310, slowestMs: 1000 });
  });

  test('asks a paged API for one page, and one more for each size to compare', async () => {
    const asked = [];
    const rows = Array.from({ length: 5000 }, (_, id) => ({ id }));
    const fetchPage = async ({ page, pageSize }) => {
      asked.push([page, pageSize]);
      return { records: rows.slice((page - 1) * pageSize, page * pageSize), total: rows.length };
    };
    const source = pagedSource({ id: 'wms/orders', fetchPage, key: (row) => row.id });
    const result = await probe(source, { pageSizes: [10, 50] });
    expect(asked).toEqual([
      [1, 100],
      [1, 10],
      [1, 50],
    ]);
    expect(result).toMatchObject({ total: 5000, estimate: { requests: 50 } });
  });

  test('reads on until the sample is full', async () => {
    const { source, asked } = erp();
    expect((await probe(source, { limit: 200 })).records).toHaveLength(200);
    expect(asked.pages).toEqual([100, 100]);
  });

  test('does not take a record that is read again for a duplicate', async () => {
    const read = async function* () {
      yield { records: [{ id: 1, v: 'old' }] };
      yield { records: [{ id: 1, v: 'new' }], moved: true };
    };
    const result = await probe({ id: 'moving', key: (record) => record.id, read });
    expect(result).toMatchObject({ records: [{ v: 'new' }], total: 1, key: { unique: true } });
  });

  test('stops on its signal, even if the source does not', async () => {
    const stop = new AbortController();
    const probing = probe(over(new Promise(() => {})), { signal: stop.signal });
    stop.abort();
    await expect(probing).rejects.toMatchObject({ code: 'ABORTED' });
  });

  test.each([{ limit: 0 }, { limit: 1e6 }, { limt: 5 }, { pageSizes: [0] }, { since: new Date() }])(
    'refuses %o',
    (options) => expect(probe(over([]), options)).rejects.toMatchObject({ code: 'INVALID_OPTION' }),
  );
});

describe('findings', () => {
  test('gives each field its type and how often it is empty', async () => {
    const records = [
      { id: 1, qty: 1, price: '1.50', note: ' ', lines: [], ok: false, none: null },
      { id: 2, qty: 0.5, price: '2.00', lines: [{}], ok: true },
    ];
    const { fields } = await probe({ ...over(records), fields: { price: 'decimal' } });
    expect(fields.map(Object.values)).toEqual([
      ['id', 'integer', 0],
      ['qty', 'decimal', 0],
      ['price', 'decimal', 0],
      ['note', 'string', 1],
      ['lines', 'json', 0.5],
      ['ok', 'boolean', 0],
      ['none', 'unknown', 1],
    ]);
  });

  test('names repeated keys and counts missing ones', async () => {
    const result = await probe(over([{ id: 'a' }, { id: 'a' }, { id: 'b' }, { id: '' }]));
    expect(result.key).toEqual({ unique: false, duplicates: ['a'], missing: 1 });
    expect(String(result)).toContain('NOT unique; repeated: ["a"]; missing in 1');
  });

  test('estimates from a full-sized page and the detail calls, not from the sign-in', async () => {
    const { estimate } = await probe(erp({ details: true }).source, { limit: 5 });
    expect(estimate).toMatchObject({ requests: 10 + 1000, durationMs: 10 * 400 + 1000 * 50 });
  });

  test('gives no estimate without a total', async () => {
    const result = await probe(erp({ saysTotal: false }).source);
    expect(result).toMatchObject({ total: undefined, estimate: undefined });
    expect(String(result)).toContain('no estimate');
  });

  test('does not pass off a range as the first load', async () => {
    const { source, asked } = erp();
    const since = new Date('2026-03-01');
    const printed = String(await probe(source, { since }));
    expect(asked.ranges).toEqual([{ since }]);
    expect(printed).toContain('This range');
    expect(printed).not.toContain('First load');
  });

  test('times one page of each size, and reports a size that fails', async () => {
    const { pageSizes } = await probe(erp().source, { pageSizes: [10, 1000, 50], clock: virtualClock() });
    expect(pageSizes).toEqual([
      { pageSize: 10, records: 10, durationMs: 220 },
      { pageSize: 1000, records: 0, durationMs: 0, error: 'page too large' },
      { pageSize: 50, records: 50, durationMs: 300 },
    ]);
  });

  test('lists the likely causes of an empty source', async () => {
    const printed = String(await probe(erp({ total: 0 }).source));
    expect(printed).toMatch(/tenant.*permission.*filter.*time zone.*Asia\/Shanghai/s);
  });
});

describe('the zod text', () => {
  test('describes nested lines, and refuses what the sample never showed', async () => {
    const records = [
      { id: 'a', 'FId.FNumber': null, 数量: 1, lines: [{ qty: 1 }, { qty: '2' }] },
      { id: 'b', 'FId.FNumber': 'x', lines: [] },
    ];
    const { schema } = await probe(over(records));
    expect(schema).toBe(`z.looseObject({
  id: z.string(),
  "FId.FNumber": z.string().nullable(),
  数量: z.number().optional(),
  lines: z.array(z.looseObject({
    qty: z.union([z.number(), z.string()]),
  })),
})`);
    expect(evaluate(schema).safeParse({ ...records[0], id: 1 }).success).toBe(false);
    expect(evaluate(schema).parse({ ...records[0], added: 1 }).added).toBe(1);
  });

  test('accepts the sample, whatever its field names and values', async () => {
    const awkward = fc.constantFrom(
      '__proto__',
      'constructor',
      'toString',
      '',
      '1a',
      'a"\\\n',
      '\u2028',
      'class',
    );
    const name = fc.oneof(awkward, fc.string({ unit: 'binary', maxLength: 3 }));
    const value = fc.anything({ key: name, withDate: true, withBigInt: true, maxDepth: 3, maxKeys: 3 });
    const record = fc.array(fc.tuple(name, value), { maxLength: 5 }).map(Object.fromEntries);
    const accepts = fc.asyncProperty(fc.array(record, { minLength: 1, maxLength: 5 }), async (records) => {
      const schema = evaluate((await probe(over(records))).schema);
      for (const sampled of records) schema.parse(sampled);
    });
    await fc.assert(accepts, { seed: 6, numRuns: 300 });
  });
});

describe('printing', () => {
  test('aligns Chinese text, and prints the same through console.log', async () => {
    const result = await probe(over([{ id: 1, 物料名称: '螺栓' }]));
    expect(String(result)).toContain(
      [
        'Field     Type     Empty  Example',
        'id        integer  0%     1',
        "物料名称  string   0%     '螺栓'",
      ].join('\n'),
    );
    expect(inspect(result)).toBe(String(result));
  });

  test('keeps terminal escapes and very long values out', async () => {
    const printed = String(await probe(over([{ id: 1, '\u001b[2J': '\u009b1m', long: 'x'.repeat(5000) }])));
    expect(printed.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
    expect(printed).not.toContain('x'.repeat(50));
  });
});
