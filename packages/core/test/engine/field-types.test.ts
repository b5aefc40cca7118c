import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import {
  createSync,
  defineStrategy,
  fromRecords,
  groupsOf,
  linesOf,
  memoryStore,
  probe,
  recordsOf,
} from '../../src/index.ts';

const ZONE = 'Asia/Shanghai';
const fields = {
  id: 'id',
  qty: { type: 'decimal', label: '数量' },
  locked: 'decimal',
  at: 'date',
  lines: { type: 'json', fields: { price: 'decimal', due: 'date' } },
};
const bill = (n, more) => ({
  id: String(n),
  code: String(n),
  qty: String(n),
  locked: '0',
  at: `2026-01-0${n}T20:00:00`,
  lines: [
    { price: `${n}.5`, due: '2026-02-01', note: '7' },
    { price: '9', due: '', note: '8' },
  ],
  ...more,
});

/** A source whose incremental read gives the rows that were added since the last. */
function erp(rows = [bill(1), bill(2), bill(3)]) {
  const store = memoryStore();
  const alerts = [];
  const source = {
    id: 'bills',
    timeZone: ZONE,
    fields,
    incremental: true,
    key: (row) => row.id,
    async *read({ cursor = 0 }) {
      yield { records: structuredClone(rows.slice(cursor)), cursor: rows.length };
    },
  };
  /** Deploys strategies, runs each, and describes the last. */
  async function deploy(options = {}, derive = () => [], run = {}) {
    const first = defineStrategy({ name: 'bills', source, ...options });
    const strategies = [first, ...derive(first)];
    const sync = createSync({ store, strategies });
    sync.on('alert', (alert) => alerts.push(alert));
    const reports = [];
    for (const strategy of strategies) reports.push(await sync.run(strategy, run));
    const found = await sync.dataset(strategies.at(-1)).fields();
    await sync.close();
    return { report: reports.at(-1), fields: found, types: typesIn(found) };
  }
  return { rows, source, deploy, drift: () => alerts.filter(({ kind }) => kind === 'schema-drift') };
}

const typesIn = (found) =>
  Object.fromEntries(found.map(({ name, type, fields }) => [name, fields ? typesIn(fields) : type]));

const BILL = {
  id: 'id',
  code: 'string',
  qty: 'decimal',
  locked: 'decimal',
  at: 'date',
  lines: { price: 'decimal', due: 'date', note: 'string' },
};

describe('types through map', () => {
  const rename = (row) => ({ when: row.at, worth: row.lines[0].price });
  it.each([
    ['no map', undefined, BILL],
    ['the record itself', (r) => r, BILL],
    ['a deep copy', (r) => structuredClone(r), BILL],
    ['twins with equal values', (r) => ({ total: r.qty }), { total: 'decimal' }],
    ['the twin that is not declared', (r) => ({ sku: r.code }), { sku: 'string' }],
    ['a constant', (r) => ({ ...r, flag: '0' }), { ...BILL, flag: 'string' }],
    ['a field with one value', (r) => ({ held: r.locked }), { held: 'decimal' }],
    ['a helper', (r) => rename(r), { when: 'date', worth: 'decimal' }],
    ['a match in one record only', (r) => ({ qty: r.qty === '1' ? r.qty : '5' }), { qty: 'string' }],
    ['a name that is used again', (r) => ({ qty: r.at }), { qty: 'date' }],
    [
      'a rename in place',
      (r) => {
        r.day = r.at;
        for (const name of Object.keys(r)) if (name !== 'day') delete r[name];
        return r;
      },
      { day: 'date' },
    ],
    [
      'lines in another order',
      (r) => ({ items: r.lines.toReversed().map((l) => ({ p: l.price, n: l.note, day: r.at })) }),
      { items: { p: 'decimal', n: 'string', day: 'date' } },
    ],
  ])('%s', async (_, map, types) => {
    expect((await erp().deploy({ map })).types).toEqual(types);
  });

  it.each([
    ['that names them', (r) => ({ ref: r.id, total: r.qty }), { ref: 'id', total: 'decimal' }],
    ['that unpacks them', ({ id: ref, qty: total }) => ({ ref, total }), { ref: 'id', total: 'decimal' }],
    ['that calls a helper', (r) => rename(r), { when: 'date', worth: 'decimal' }],
    ['with a constant', (r) => ({ total: r.qty, kind: '1' }), { total: 'decimal', kind: 'string' }],
  ])('tells the fields of a single record apart in a map %s', async (_, map, types) => {
    expect((await erp([bill(1)]).deploy({ map })).types).toEqual(types);
  });

  it('does not take a count of 1 for the id 1', async () => {
    const map = (r) => ({ ref: r.id, count: 1 });
    expect((await erp([bill(1, { id: 1 })]).deploy({ map })).types).toEqual({ ref: 'id', count: 'integer' });
  });

  it('goes on through groupsOf, to the key too', async () => {
    const { types } = await erp().deploy({}, (bills) => {
      const map = ({ key, records }) => ({ day: key, most: records[0].qty, bills: records });
      return [defineStrategy({ name: 'days', source: groupsOf(bills, (r) => r.at), map })];
    });
    expect(types).toEqual({ day: 'date', most: 'decimal', bills: BILL });
  });

  it('goes on through a look-up, also one that the first record misses', async () => {
    const { fields } = await erp().deploy({ indexes: ['code'] }, (bills) => [
      defineStrategy({
        name: 'notes',
        source: fromRecords(() => ['9', '1', '2'].map((ref) => ({ ref })), { key: ({ ref }) => ref }),
        dependsOn: [bills],
        async map({ ref }, { lookup }) {
          const byKey = await lookup.optional(bills, ref);
          const byCode = await lookup.optional.by(bills, 'code', ref);
          return { ref, total: byKey?.qty, sold: byCode?.at };
        },
      }),
    ]);
    expect(fields).toEqual([
      { name: 'ref', type: 'string' },
      { name: 'total', type: 'decimal' },
      { name: 'sold', type: 'date', timeZone: ZONE },
    ]);
  });

  it('carries labels and the zone, and calls map once for each record', async () => {
    let calls = 0;
    const map = (r) => ({ total: r.qty, when: r.at, day: r.at.slice(0, 10), n: ++calls });
    expect((await erp().deploy({ map, fields: { day: 'date' } })).fields).toEqual([
      { name: 'total', type: 'decimal', label: '数量' },
      { name: 'when', type: 'date', timeZone: ZONE },
      { name: 'day', type: 'date', timeZone: ZONE },
      { name: 'n', type: 'integer' },
    ]);
    expect(calls).toBe(3);
  });

  it('types a field that was blank when its first value comes, and no blank changes it', async () => {
    const { rows, deploy, drift } = erp([bill(1, { qty: '' })]);
    const map = (r) => ({ total: r.qty, stock: r.qty || '0' });
    await deploy({ map });
    rows.push(bill(2, { qty: '2.5' }), bill(3, { qty: null }), bill(4, { qty: '' }));
    expect(await deploy({ map })).toMatchObject({
      report: { mode: 'incremental' },
      types: { total: 'decimal' },
    });
    expect((await deploy({ map }, undefined, { mode: 'full' })).types).toEqual({
      total: 'decimal',
      stock: 'decimal',
    });
    expect(drift()).toEqual([]);
  });

  it('goes on through recordsOf and linesOf', async () => {
    const { fields } = await erp().deploy({}, (bills) => {
      const copy = defineStrategy({ name: 'copy', source: recordsOf(bills), map: (r) => r });
      const map = (line) => ({ unit: line.price, sold: line.header.at });
      return [copy, defineStrategy({ name: 'lines', source: linesOf(copy, 'lines'), map })];
    });
    expect(fields).toEqual([
      { name: 'unit', type: 'decimal' },
      { name: 'sold', type: 'date', timeZone: ZONE },
    ]);
  });
});

describe('declared types', () => {
  it('takes them from a schema, whose text gives way to the source', async () => {
    const schema = z.object({
      qty: z.string(),
      day: z.iso.date().nullable(),
      time: z.iso.datetime({ local: true }),
      made: z.date(),
      parts: z.array(z.object({ n: z.number() })).optional(),
    });
    const map = (r) => ({ qty: r.qty, day: null, time: '2026-01-01T01:00:00', made: new Date(0) });
    expect((await erp().deploy({ map, schema })).types).toEqual({
      qty: 'decimal',
      day: 'date',
      time: 'date',
      made: 'date',
      parts: { n: 'decimal' },
    });
  });

  it.each([
    ['decimal', '007', 'string'],
    ['decimal', 1e35, 'string'],
    ['decimal', '9'.repeat(36), 'string'],
    ['integer', '9'.repeat(35), 'decimal'],
    ['integer', 9999.5, 'decimal'],
    ['integer', '9007199254740993', 'decimal'],
    ['date', '2026-02-30', 'string'],
    ['date', '2026-01-31 24:00', 'string'],
    ['boolean', 'Y', 'string'],
    ['id', [1], 'json'],
  ])('widens %s for %j, and says so', async (type, value, wider) => {
    const { types, report } = await erp().deploy({ map: () => ({ value }), fields: { value: type } });
    expect(types).toEqual({ value: wider });
    expect(report.warnings).toEqual([expect.stringContaining(`"value" is declared as ${type}`)]);
  });

  it('applies new ones at once, downstream too, with no record changed and no alert', async () => {
    const { source, deploy, drift } = erp();
    const copy = (bills) => [defineStrategy({ name: 'copy', source: recordsOf(bills) })];
    expect((await deploy({ source: { ...source, fields: undefined } }, copy)).types.at).toBe('string');
    expect(await deploy({}, copy)).toMatchObject({ types: BILL, report: { updated: 0, created: 0 } });
    expect((await deploy({}, copy)).report.mode).toBe('incremental');
    expect(drift()).toEqual([]);
  });

  it('refuses a type that does not exist', () => {
    const define = () => defineStrategy({ name: 'a', source: erp().source, fields: { at: 'datetime' } });
    expect(define).toThrow(/fields.at: expected one of string, id/);
  });

  it('names those that no record has, in a run and in a probe', async () => {
    const { source, deploy } = erp([{ id: '1', qty: '', at: null, lines: [{ due: '' }] }]);
    const { report } = await deploy({ map: ({ id }) => ({ id }), fields: { totl: 'decimal' } });
    const unsent = expect.stringContaining('declared fields locked, lines.price.');
    expect(report.warnings).toEqual([unsent, expect.stringContaining('"totl"')]);
    expect((await probe(source)).hints).toEqual([unsent]);
  });
});

describe('a re-map', () => {
  it.each([
    ['some', 2],
    ['all', 0],
  ])('that throws for %s records keeps the fields that they still have', async (_, good) => {
    const { deploy } = erp();
    await deploy();
    const map = (r) => (Number(r.id) <= good ? { id: r.id } : r.missing.field);
    expect((await deploy({ map })).types).toEqual(BILL);
    expect((await deploy({ map: ({ id }) => ({ id }) })).types).toEqual({ id: 'id' });
  });

  it('gives a type that also holds the records that were set aside', async () => {
    const { deploy } = erp();
    await deploy({ map: (r) => ({ value: r.at }) });
    const map = (r) => ({ value: r.id === '1' ? r.missing.field : r.locked });
    expect((await deploy({ map })).types).toEqual({ value: 'string' });
  });
});
