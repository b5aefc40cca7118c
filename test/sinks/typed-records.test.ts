import { isDeepStrictEqual } from 'node:util';
import { createSync, defineStrategy, fromRecords, plainNumber, sum } from '@sync/core';
import { seededRandom } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { databaseKinds, useDatabases, useStore } from '../servers/index.ts';
import { all } from '../support.ts';
import { tablesIn } from './tables.ts';

// For a longer search: SYNC_TEST_SEEDS=50.
const SEEDS = Array.from({ length: Number(process.env.SYNC_TEST_SEEDS ?? 2) }, (_, index) => index + 1);

const VALUES = {
  string: ['螺栓', 'O\'Neil \\ "x"', '😀', ' ', 'null', 'true', '12', 'a\nb'],
  id: ['1900000000000000001', '007', 42, 'A-1'],
  integer: [0, -7, 92, 499, '30', 2 ** 53 - 1],
  decimal: [
    0.1,
    -9999.5,
    1e-7,
    1e21,
    '12.50',
    '1234567890.1234567891',
    '12345678901234567890',
    1234567890.123456,
  ],
  boolean: [true, false],
  date: [
    '2026-01-31',
    '2026-01-31T20:00:00',
    '2026-03-08 02:30',
    '2026-01-31T23:59:59.997',
    '0001-01-01T00:00:00',
    '9999-12-31 23:59:59.999999',
    '2026-01-31T20:00:00+08:00',
  ],
  json: [[], { b: 1.5, a: ['螺', null] }, [1, [true]]],
};
const TYPES = Object.keys(VALUES);
const BLANKS = [null, '', undefined];
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)(:\d\d)?(\.\d+)?)?/;

const wallTime = (text) => {
  const [, day, time = '00:00', seconds = ':00', fraction = ''] = DATE.exec(text) ?? [];
  return `${day} ${time}${seconds}${fraction.replace(/\.?0*$/, '')}`;
};

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Whether SQL shows a record's value. The field's type decides only what a blank must be. */
function shows(shown, value, type) {
  if (value == null) return shown === null;
  if (value === '') return shown === null || (shown === '' && ['string', 'unknown'].includes(type));
  if (shown === null) return false;
  const text = typeof shown === 'number' ? plainNumber(shown) : shown;
  const written = typeof value === 'number' ? plainNumber(value) : value;
  if (typeof value === 'object') return isDeepStrictEqual(parsed(text), value);
  // A column stays JSON after its field no longer is.
  if (text.startsWith('"') && shows(parsed(text), value, 'string')) return true;
  if (typeof value === 'boolean') return text === String(value) || text === String(Number(value));
  if (NUMBER.test(written)) return NUMBER.test(plainNumber(text)) && sum([text]) === sum([written]);
  return DATE.test(written) ? wallTime(text) === wallTime(written) : text === written;
}

/** A source's records, which are edited, and a program, which is deployed again with another `map`. */
function world(seed) {
  const random = seededRandom(seed);
  let oddType: string | undefined;
  const valueFor = (type) => {
    if (random.next() < 0.2) return random.pick(BLANKS);
    return random.pick(VALUES[type === oddType && random.next() < 0.3 ? random.pick(TYPES) : type]);
  };
  const item = () => Object.fromEntries(TYPES.map((type) => [type, valueFor(type)]));
  const record = (code) => ({ code, ...item(), lines: Array.from({ length: random.int(0, 3) }, item) });
  const records = new Map(Array.from({ length: 12 }, (_, n) => [`K${n}`, record(`K${n}`)]));
  const declared = Object.fromEntries(TYPES.map((type) => [type, type]));
  const deploys = [
    () => undefined,
    (type) =>
      ({ [type]: moved, ...rest }) => ({ ...rest, [`new_${type}`]: moved }),
    (type) =>
      ({ [type]: _dropped, ...rest }) =>
        rest,
    (type) => (row) => ({ ...row, copy: row[type] }),
    () => (row) => (row.code.endsWith('1') ? row.mistyped.field : row),
  ];
  return {
    source: fromRecords(() => [...records.values()], {
      key: ({ code }) => code,
      fields: { ...declared, lines: { type: 'json', fields: declared } },
    }),
    deploy: (step) => ({ map: random.pick(deploys)(random.pick(TYPES)), version: String(step) }),
    edit() {
      oddType = random.pick([...TYPES, undefined]);
      for (let edit = 0; edit < 6; edit++) {
        const code = `K${random.int(0, 15)}`;
        if (random.next() < 0.2) records.delete(code);
        else records.set(code, record(code));
      }
    },
  };
}

describe.each(databaseKinds)('random typed records in %s', (kind) => {
  const databases = useDatabases(kind);

  test.runIf(databases.available).each(SEEDS)(
    'read the same in the view and the tables, seed %i',
    async (seed) => {
      const url = await databases.create();
      const [db, store, { source, deploy, edit }] = [tablesIn(kind, url), useStore(url), world(seed)];
      const wrong = [];

      /** Compares a relation with the items that its rows should hold, by the text of `key`. */
      async function check(step, relation, key, fields, items) {
        // SQLite's cast would keep 15 digits.
        const text = (sql) =>
          kind === 'sqlite' ? sql : `cast(${sql} as ${kind === 'mysql' ? 'char' : 'text'})`;
        const columns = fields.map(({ name }, index) => `${text(db.quote(name))} as v${index}`);
        const rows = await db.run(`select ${[`${text(key)} as k`, ...columns]} from ${relation}`);
        expect(rows.map(({ k }) => k).sort()).toEqual([...items.keys()].sort());
        for (const row of rows) {
          for (const [index, { name, type }] of fields.entries()) {
            const [shown, value] = [row[`v${index}`], items.get(row.k)[name]];
            // A table's empty text from before a change of type waits for the next compare.
            const mayBeText = step % 2 && relation !== 'sync__items';
            if (!shows(shown, value, mayBeText ? 'string' : type))
              wrong.push(JSON.stringify({ step, relation, name, type, value, shown }));
          }
        }
      }

      let program = {};
      for (let step = 0; step < 8; step++) {
        const table = db.sink({
          create: true,
          lines: { field: 'lines', table: 'item_lines', parentKey: 'bill' },
        });
        // Between deploys there is no compare, as in an incremental run, so nothing mends what a write got wrong.
        const isDeploy = step % 2 === 0;
        if (isDeploy) program = deploy(step);
        const sink = isDeploy ? table : { ...table, compare: undefined };
        const items = defineStrategy({ name: 'items', source, sink, maxDeletes: 100, ...program });
        const sync = createSync({ store, strategies: [items] });
        await sync.run(items);
        const records = new Map(
          (await all(sync.dataset(items).scan())).map((record) => [record.code, record]),
        );
        const fields = await sync.dataset(items).fields();
        expect((await sync.rejectedRecords(items)).filter(({ reason }) => !reason.includes('field'))).toEqual(
          [],
        );

        const lines = [...records.values()].flatMap(({ code, lines }) =>
          lines.map((line, n) => [`${code}.${n + 1}`, line]),
        );
        const lineKey = kind === 'mysql' ? "concat(bill, '.', _line)" : "bill || '.' || _line";
        const list = fields.find(({ name }) => name === 'lines');
        await check(step, 'sync__items', '_key', fields, records);
        await check(
          step,
          'items',
          '_key',
          fields.filter((field) => field !== list),
          records,
        );
        await check(step, 'item_lines', lineKey, list.fields, new Map(lines));
        await table.close();
        edit();
      }
      expect(wrong).toEqual([]);
    },
  );
});
