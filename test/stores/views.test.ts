import type { Field } from '@sync/core';
import { beforeAll, describe, expect, test } from 'vitest';
import { databaseKinds, query, useDatabases, useStore } from '../servers/index.ts';
import { fieldsOf, leaseOn, publishing, puts, staging, withoutKeyBytes } from './support.ts';

const parsed = (value) => (typeof value === 'string' ? JSON.parse(value) : value);
const digits = (value) =>
  value === null
    ? null
    : String(value)
        .replace(/(\.\d*?)0+$/, '$1')
        .replace(/\.$/, '');

for (const kind of databaseKinds) {
  const databases = useDatabases(kind);

  describe.runIf(databases.available)(kind, () => {
    const textType = kind === 'mysql' ? 'char' : 'text';
    const quoted = (name) => (kind === 'mysql' ? `\`${name}\`` : `"${name}"`);
    let url = '';
    beforeAll(async () => {
      url = await databases.create();
    });

    const select = async (view: string, columns = '*') =>
      withoutKeyBytes(await query(url, `select ${columns} from ${view} order by _key`));

    async function expose(name: string, fields: Field[], records: Record<string, unknown>, indexes = []) {
      const lease = await leaseOn(useStore(url), name);
      await lease.commit(publishing(puts(records)));
      await lease.expose(fields, indexes);
      return lease;
    }

    test('a view shows the published, live records and follows each publish', async () => {
      const lease = await expose('live', fieldsOf({ name: 'string' }), {
        a: { name: '螺栓' },
        b: { name: 'b' },
      });
      await lease.commit(
        staging([
          ...puts({ a: { name: '😀𠮷' }, c: {} }),
          { op: 'put', shelf: 'records', key: 'b', data: '{}', deleted: true },
          { op: 'put', shelf: 'origins', key: 'd', data: '{}' },
        ]),
      );
      expect(await select('sync__live')).toEqual([
        { _key: 'a', name: '螺栓' },
        { _key: 'b', name: 'b' },
      ]);
      await lease.commit(publishing([]));
      expect(await select('sync__live')).toEqual([
        { _key: 'a', name: '😀𠮷' },
        { _key: 'c', name: null },
      ]);
    });

    test('columns have real types, and long ids and decimals keep every digit', async () => {
      await expose(
        'typed',
        fieldsOf({ id: 'string', n: 'integer', qty: 'decimal', ok: 'boolean', lines: 'json' }),
        {
          a: {
            id: '1900000000000000001',
            n: 9007199254740991,
            qty: '1234567890.1234567891',
            ok: true,
            lines: [{ n: 1 }],
          },
          b: { id: '007', n: -2, qty: 0.1, ok: false, lines: { text: '物' } },
          c: { id: 'null', n: 10, qty: '9.50', ok: null, lines: null },
        },
      );
      const rows = await select('sync__typed');
      expect(rows.map(({ id }) => id)).toEqual(['1900000000000000001', '007', 'null']);
      expect(rows.map(({ n }) => Number(n))).toEqual([9007199254740991, -2, 10]);
      expect(rows.map(({ qty }) => digits(qty))).toEqual(['1234567890.1234567891', '0.1', '9.5']);
      expect(rows.map(({ ok }) => (ok === null ? null : Number(ok)))).toEqual([1, 0, null]);
      expect(rows.map(({ lines }) => parsed(lines))).toEqual([[{ n: 1 }], { text: '物' }, null]);
      expect(await query(url, 'select _key from sync__typed where qty < 10 and n > 9')).toEqual([
        { _key: 'c' },
      ]);
      expect(await query(url, 'select _key from sync__typed where ok')).toEqual([{ _key: 'a' }]);
    });

    test.for([
      ['plain', []],
      ['indexed', ['id', 'n', 'qty', 'ok', 'at']],
    ])(
      '%s: a blank is null, and a value that is ahead of its type fails no commit or query',
      async ([name, indexes]) => {
        const all = (value) => ({ id: value, n: value, qty: value, ok: value, at: value, lines: value });
        const types = { id: 'id', n: 'integer', qty: 'decimal', ok: 'boolean', at: 'date', lines: 'json' };
        const lease = await expose(
          `blank_${name}`,
          fieldsOf(types),
          { a: all(''), b: all(null), c: {} },
          indexes,
        );
        expect(await select(`sync__blank_${name}`, Object.keys(types).map(quoted).join())).toEqual(
          Array(3).fill(all(null)),
        );

        const odd = [
          '12 boxes',
          { n: 1 },
          '2026-02-30',
          '0000-00-00 00:00:00',
          '2026-01-31 25:00',
          1e300,
          '9'.repeat(70),
        ];
        await lease.commit(
          publishing(puts(Object.fromEntries(odd.map((value, n) => [`odd${n}`, all(value)])))),
        );
        expect(await select(`sync__blank_${name}`)).toHaveLength(3 + odd.length);
      },
    );

    test.for([
      ['plain', []],
      ['indexed', ['at']],
    ])('%s: a date is its wall time, in any zone, and works with date functions', async ([name, indexes]) => {
      const shown = {
        '0001-01-01': '0001-01-01 00:00:00',
        '2024-02-29': '2024-02-29 00:00:00',
        '2026-01-31T20:00:00': '2026-01-31 20:00:00',
        '2026-01-31 20:01': '2026-01-31 20:01:00',
        '2026-01-31T20:02:00.217': '2026-01-31 20:02:00',
        '2026-01-31T20:03:00.000Z': '2026-01-31 20:03:00',
        '2026-01-31T20:04:00-05:00': '2026-01-31 20:04:00',
        '2026-03-08 02:30:00': '2026-03-08 02:30:00',
        '9999-12-31 23:59:59': '9999-12-31 23:59:59',
      };
      const records = Object.fromEntries(Object.keys(shown).map((at) => [at, { at }]));
      await expose(
        `dates_${name}`,
        [{ name: 'at', type: 'date', timeZone: 'Asia/Shanghai' }],
        records,
        indexes,
      );
      const written = {
        sqlite: 'datetime(at)',
        postgres: "to_char(date_trunc('second', at), 'YYYY-MM-DD HH24:MI:SS')",
        mysql: "date_format(at, '%Y-%m-%d %T')",
      }[kind];
      const inNewYork = kind === 'postgres' ? `${url}?options=-c%20timezone%3DAmerica/New_York` : url;
      const rows = await query(
        inNewYork,
        `select _key, ${written} as wall from sync__dates_${name} order by at`,
      );
      expect(rows.map(({ _key, wall }) => [_key, wall])).toEqual(Object.entries(shown));
      expect(
        await query(
          url,
          `select _key from sync__dates_${name} where at > '2026-01-31 20:02:00' and at < '2026-01-31 20:03:00'`,
        ),
      ).toEqual([{ _key: '2026-01-31T20:02:00.217' }]);
    });

    test('decimals that a vendor pads with zeros are compared and added as numbers', async () => {
      const quantities = ['499.0000000000', '92', '-123456.5000000000', 1e-7];
      await expose('padded', fieldsOf({ qty: 'decimal' }), { ...quantities.map((qty) => ({ qty })) });
      const [row] = await query(
        url,
        'select min(qty) as least, max(qty) as most, min(abs(qty)) as tiny from sync__padded',
      );
      expect(Object.values(row).map(Number)).toEqual([-123456.5, 499, 1e-7]);
    });

    test('a field of mixed types shows each value as it was written', async () => {
      const values = [true, false, 1, 0.1 + 0.2, 0.1234567890123456, 'true', '[1]'];
      await expose(
        'mixed',
        fieldsOf({ note: 'string', anything: 'json', 'a"b': 'json' }),
        Object.fromEntries(
          values.map((value, n) => [`k${n}`, { note: value, anything: value, 'a"b': value }]),
        ),
      );
      const escaped = kind === 'mysql' ? '`a"b`' : '"a""b"';
      const rows = await select(
        'sync__mixed',
        `note, cast(anything as ${textType}) as anything, cast(${escaped} as ${textType}) as odd`,
      );
      expect(rows.map(({ note }) => note)).toEqual(values.map(String));
      expect(rows.map(({ anything }) => anything)).toEqual(values.map((value) => JSON.stringify(value)));
      expect(rows.map(({ odd }) => parsed(odd))).toEqual(values);
    });

    test('a key matches only itself', async () => {
      await expose('keys', [], { a: {}, A: {}, 'a ': {}, á: {}, '😀': {}, '😁': {} });
      for (const _key of ['a', '😀']) {
        expect(await query(url, `select _key from sync__keys where _key = '${_key}'`)).toEqual([{ _key }]);
      }
      await query(url, 'create table wanted (code text)');
      await query(url, "insert into wanted values ('A')");
      expect(await query(url, 'select _key from wanted join sync__keys on _key = code')).toEqual([
        { _key: 'A' },
      ]);
    });

    test('a record nested as deep as it may be does not keep the others from being read', async () => {
      const tree = JSON.parse(`${'['.repeat(63)}${']'.repeat(63)}`);
      await expose('deep', fieldsOf({ name: 'string', tree: 'json' }), { a: { tree }, b: { name: 'b' } });
      expect(await select('sync__deep', '_key, name')).toEqual([
        { _key: 'a', name: null },
        { _key: 'b', name: 'b' },
      ]);
    });

    test('a NUL or half a surrogate pair shows as U+FFFD, and the stored record keeps it', async () => {
      const records = {
        a: { name: 'x\0y' },
        b: { name: '\ud83d!' },
        c: { name: '\\u0000 😀' },
        d: { name: 'd', 'o\0': '\0' },
      };
      await expose('nul', fieldsOf({ name: 'string' }), records);
      expect((await select('sync__nul')).map(({ name }) => name)).toEqual([
        'x\ufffdy',
        '\ufffd!',
        '\\u0000 😀',
        'd',
      ]);
      const [stored] = await useStore(url).dataset('default', 'nul').get('records', 1, ['a']);
      expect(JSON.parse(String(stored?.data))).toEqual(records.a);
    });

    test('every field gets a column of its own, whatever its name', async () => {
      const plain = [
        'name',
        '名称',
        'FSupplierId.FNumber',
        'select',
        'a b',
        'a"b',
        "a'b",
        'a`b',
        'a\\b',
        '?',
        '$1',
        '*',
        'a[0]',
      ];
      const long = '物'.repeat(21);
      const awkward = [
        'Name',
        'NAME',
        '_key',
        '',
        'end ',
        'a\0',
        'a\nb',
        '😀',
        `${long}甲`,
        `${long}乙`,
        "'); drop table sync_runs; --",
      ];
      const names = [...plain, ...awkward];
      const fields = names.map((name): Field => ({ name, type: 'string' }));
      const lease = await expose('names', fields, {
        k: Object.fromEntries(names.map((name, i) => [name, `v${i}`])),
      });
      const [row = {}] = await select('sync__names');
      expect(Object.values(row)).toEqual(['k', ...names.map((_, i) => `v${i}`)]);
      expect(Object.keys(row).slice(1, plain.length + 1)).toEqual(plain);
      await lease.expose(fields);
      expect(await select('sync__names')).toEqual([row]);
    });

    test('a record with more fields than a view can hold shows its first thousand', async () => {
      const record = Object.fromEntries(Array.from({ length: 2100 }, (_, i) => [`f${i}`, `${i}`]));
      await expose(
        'wide',
        Object.keys(record).map((name) => ({ name, type: 'string' })),
        { k: record },
      );
      expect(Object.values((await select('sync__wide'))[0] ?? {})).toEqual([
        'k',
        ...Object.values(record).slice(0, 1000),
      ]);
    });

    test('a view follows a rename and goes with a drop', async () => {
      await (await expose('before', fieldsOf({ a: 'string' }), { k: { a: 'x' } })).rename('after');
      await expect(select('sync__before')).rejects.toThrow('sync__before');
      expect(await select('sync__after')).toEqual([{ _key: 'k', a: 'x' }]);
      await (await leaseOn(useStore(url), 'after')).drop();
      await expect(select('sync__after')).rejects.toThrow('sync__after');
    });

    test('datasets with similar names never share a view', async () => {
      const store = useStore(url);
      const long = 'x'.repeat(100);
      const datasets = [
        ['a', 'b'],
        ['default', 'a__b'],
        ['a_', 'b'],
        ['a', '_b'],
        ['A', 'b'],
        ['a', 'b;'],
        ['客户', '物料'],
        [long, 'a'],
        [long, 'b'],
      ] as const;
      for (const [namespace, name] of datasets) {
        const lease = await leaseOn(store, name, { namespace });
        await lease.commit(publishing(puts({ [`${namespace}/${name}`]: {} })));
        await lease.expose([]);
      }
      expect(store.viewName('b', 'a')).toBe('sync__a__b');
      expect(store.viewName('物料', '客户')).toBe('sync__客户__物料');
      for (const [namespace, name] of datasets) {
        expect(await select(store.viewName(name, namespace))).toEqual([{ _key: `${namespace}/${name}` }]);
      }
    });
  });
}
