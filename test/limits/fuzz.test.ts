import {
  formatWallTime,
  pagedSource,
  parseExactJson,
  parseWallTime,
  plainNumber,
  timeWindow,
  watermark,
} from '@sync/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contextOf, pagesOf, recordsIn } from '../../packages/core/test/paginator/paging.ts';
import { columnNames, viewName } from '../../packages/sql/src/database/names.ts';

const holds = (property, numRuns = 500) => fc.assert(property, { seed: 1, numRuns });
const textOf = (pieces, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((picked) => picked.join(''));

/** A number's exact value, as digits and a power of ten. */
function exactly(text) {
  const [, whole, fraction = '', exponent = 0] = /^(-?\d+)(?:\.(\d+))?(?:e([-+]?\d+))?$/i.exec(text);
  const digits = String(BigInt(whole + fraction));
  const kept = digits.replace(/0+$/, '');
  return kept ? `${kept}e${Number(exponent) - fraction.length + digits.length - kept.length}` : '0';
}

test('any JSON number keeps its exact value, also when it is written out in plain digits', () => {
  const literal = fc.stringMatching(/^-?(0|[1-9][0-9]{0,24})(\.[0-9]{1,24})?([eE][-+]?[0-3]?[0-9]{1,2})?$/, {
    size: 'max',
  });
  holds(
    fc.property(literal, (text) => {
      const [value] = parseExactJson(`[${text}]`);
      expect([exactly(String(value)), exactly(plainNumber(value))]).toEqual([exactly(text), exactly(text)]);
      expect(plainNumber(value)).not.toMatch(/e/i);
    }),
    5000,
  );
});

test('exact JSON takes and refuses the same texts as JSON.parse', () => {
  const LONG = '1900000000000000001';
  const pieces = [...'[]{}",:\\ -.e0', LONG, `"${LONG}"`, '"a":', 'null'];
  const outcome = (parse, text) => {
    try {
      return JSON.stringify(parse(text), (_, value) =>
        typeof value !== 'object' && value !== '' && !Number.isNaN(Number(value)) ? Number(value) : value,
      );
    } catch (error) {
      return error.name;
    }
  };
  const text = fc.tuple(fc.constantFrom('[#]', '{#}', '{"a":#}', '{#:1}', '["#"]'), textOf(pieces, 5));
  holds(
    fc.property(text, ([frame, inside]) => {
      const json = frame.replace('#', inside);
      expect(outcome(parseExactJson, json)).toBe(outcome(JSON.parse, json));
    }),
    10_000,
  );
});

test('a wall time reads back as its moment, or as the first that shows the same', () => {
  const zone = fc.constantFrom(
    'Asia/Shanghai',
    'America/New_York',
    'Australia/Lord_Howe',
    'Asia/Kathmandu',
    'UTC',
  );
  const changes = ['1988-04-16T18:00Z', '2026-03-08T07:00Z', '2026-11-01T06:00Z', '2026-04-04T15:00Z'];
  const nearAChange = fc
    .tuple(fc.constantFrom(...changes), fc.integer({ min: -100_000, max: 100_000 }))
    .map(([change, seconds]) => Date.parse(change) / 1000 + seconds);
  holds(
    fc.property(
      zone,
      fc.oneof(nearAChange, fc.integer({ min: 0, max: 2 ** 31 - 1 })),
      (timeZone, seconds) => {
        const text = formatWallTime(seconds * 1000, timeZone);
        expect(text).toBe(new Date(seconds * 1000).toLocaleString('sv', { timeZone }));
        const read = parseWallTime(text, timeZone);
        expect(formatWallTime(read, timeZone)).toBe(text);
        expect([0, 1800, 3600]).toContain(seconds - read.getTime() / 1000);
      },
    ),
    2000,
  );
});

test('text that is no wall time gives nothing, and never another day', () => {
  holds(
    fc.property(
      fc.stringMatching(/^20[0-9]{2}-[01][0-9]-[0-3][0-9]( [0-3][0-35-9]:[0-6][0-9](:[0-6][0-9])?Z?)?$/),
      (text) => {
        const read = parseWallTime(text, 'Asia/Shanghai');
        if (read) expect(formatWallTime(read, 'Asia/Shanghai').slice(0, text.length)).toBe(text);
      },
    ),
    2000,
  );
});

test('time windows leave no gap from the look-back to the future, however they are cut and split', () => {
  const ms = (max, min = 0) => fc.integer({ min, max });
  holds(
    fc.property(ms(1e9, -1e8), ms(1e7), ms(1e9, 4e6), (agoMs, lookbackMs, maxSpanMs) => {
      const { startedAt } = contextOf();
      const cursor = timeWindow({ lookbackMs, maxSpanMs });
      const windows = cursor.windows(contextOf({ cursor: startedAt - agoMs }), startedAt);
      for (const parts of [windows, windows.flatMap(cursor.split)]) {
        let covered = startedAt - Math.max(agoMs, 0) - lookbackMs;
        for (const { since, until } of parts) {
          expect(since <= covered && until - since <= maxSpanMs).toBe(true);
          covered = Math.max(covered, until.getTime());
        }
        expect(covered).toBeGreaterThan(startedAt);
      }
    }),
  );
});

test('a watermark is the largest number that it has met, exactly, whatever else it meets', () => {
  const blank = fc.constantFrom(null, undefined, '', ' ', Number.NaN, {}, new Date(Number.NaN));
  const numbers = fc.array(
    fc.bigInt({ min: -5n, max: 5n }).map((n) => n + 1900000000000000000n),
    { minLength: 1 },
  );
  holds(
    fc.property(
      fc.oneof(numbers, fc.array(fc.bigInt(), { minLength: 1 })),
      fc.array(blank),
      (marks, blanks) => {
        const rows = [...blanks, ...marks.map(String), ...blanks].map((ts) => ({ ts }));
        expect(watermark('ts').advance(null, rows)).toBe(String(marks.toSorted((a, b) => Number(b - a))[0]));
      },
    ),
  );
});

test('a read of any lists goes on from any of its checkpoints, as JSON, with each row once', () => {
  const lengths = fc.array(fc.nat(120), { minLength: 1, maxLength: 3 });
  return holds(
    fc.asyncProperty(
      lengths,
      fc.integer({ min: 1, max: 40 }),
      fc.boolean(),
      fc.nat(),
      async (counts, pageSize, stated, pick) => {
        const lists = counts.map((length, list) =>
          Array.from({ length }, (_, row) => ({ id: `${list}.${row}` })),
        );
        const source = pagedSource({
          id: 'lists',
          key: ({ id }) => id,
          lists,
          pageSize,
          fetchPage: ({ list, page, pageSize }) => ({
            records: list.slice((page - 1) * pageSize, page * pageSize),
            total: stated ? list.length : undefined,
          }),
        });
        const pages = await pagesOf(source);
        const before = pages.slice(0, 1 + (pick % pages.length));
        const after = await pagesOf(source, { checkpoint: before.at(-1).checkpoint });
        expect(recordsIn([...before, ...after])).toEqual(lists.flat());
      },
    ),
    100,
  );
});

const name = fc
  .tuple(
    fc.constantFrom('', '长'.repeat(19), 'a'.repeat(55)),
    textOf([...'aAé_-. 长"`\0😀', 'e\u0301', '\ud800', '__', '_key', 'default'], 4),
  )
  .map((parts) => parts.join(''));
const isFit = (text) =>
  Buffer.byteLength(text) <= 63 && /^\S(.*\S)?$/u.test(text) && !/[\0\ud800-\udfff]/.test(text);

test('any fields get distinct, fit column names, which a later field does not change', () => {
  const { compare } = new Intl.Collator('en', { sensitivity: 'base' });
  holds(
    fc.property(fc.uniqueArray(name, { maxLength: 30, size: 'max' }), (fields) => {
      const columns = columnNames(fields);
      const sorted = ['_key', ...columns].sort(compare);
      expect(columns.filter((column) => !isFit(column))).toEqual([]);
      expect(sorted.filter((column, i) => i > 0 && compare(column, sorted[i - 1]) === 0)).toEqual([]);
      expect(columnNames(fields.slice(0, -1))).toEqual(columns.slice(0, -1));
    }),
  );
});

test('any datasets get distinct, fit view names', () => {
  const datasets = fc.uniqueArray(fc.tuple(name, name), {
    selector: JSON.stringify,
    maxLength: 200,
    size: 'max',
  });
  holds(
    fc.property(datasets, (pairs) => {
      const views = pairs.map(([dataset, namespace]) => viewName(dataset, namespace));
      expect(views.filter((view) => !isFit(view) || /[A-Z"`.]/.test(view))).toEqual([]);
      expect(new Set(views).size).toBe(pairs.length);
    }),
    50,
  );
});
