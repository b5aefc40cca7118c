import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { connect, databaseKinds, query, useDatabases, useStore } from '../servers/index.ts';
import { fieldsOf, leaseOn, publishing, puts, staging } from './support.ts';

const FIELDS = fieldsOf({
  number: 'string',
  ref: 'id',
  n: 'integer',
  qty: 'decimal',
  at: 'date',
  name: 'string',
});
const INDEXES = ['number', 'ref', 'n', 'qty', 'at'];
const item = (n, name = '螺栓') => ({
  number: `SP${n}`,
  ref: `k${n}`,
  n,
  qty: `${n}.5`,
  at: new Date(n * 1000).toISOString().slice(0, 19),
  name,
});
const items = (count, name) =>
  puts(Object.fromEntries(Array.from({ length: count }, (_, n) => [`k${n}`, item(n, name)])));

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const rowsIn = (node) =>
  (node['Relation Name']
    ? node['Actual Loops'] * (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0))
    : 0) +
  (node['Rows Removed by Join Filter'] ?? 0) * node['Actual Loops'] +
  sum((node.Plans ?? []).map(rowsIn));

/** How many rows a query reads, by the database's own account. */
const rowsRead = {
  async postgres(url, sql) {
    const [explained] = await query(url, `explain (analyze, format json) ${sql}`);
    return rowsIn(explained['QUERY PLAN'][0].Plan);
  },
  async mysql(url, sql) {
    const connection = await connect(url);
    await connection.query(sql);
    const rows = await connection.query(
      "show session status where variable_name regexp '^Handler_(read|icp_att)'",
    );
    await connection.end();
    return sum(rows.map(({ Value }) => Number(Value)));
  },
  // SQLite tells only its plan. A scan inside a scan multiplies, and an index made on the spot is a scan.
  async sqlite(url, sql, size) {
    const plan = (await query(url, `explain query plan ${sql}`)).map(({ detail }) => detail);
    return size ** plan.filter((step) => /^SCAN [ie]\b|AUTOMATIC|\((shelf|dataset)=\?\)/.test(step)).length;
  },
};

for (const kind of databaseKinds) {
  const databases = useDatabases(kind);

  describe.runIf(databases.available)(kind, () => {
    test('a filter on the key or an indexed field reads a few rows, and a join each row once', async () => {
      const url = await databases.create();
      const size = 4000;
      for (const name of ['a', 'b']) {
        const lease = await leaseOn(useStore(url), name);
        await lease.commit(publishing(items(size)));
        await lease.expose(FIELDS, INDEXES);
      }
      for (const filter of [
        "_key = 'k7'",
        "number = 'SP7'",
        "ref in ('k7', 'x')",
        'n = 7',
        'qty > 7 and qty < 8',
        "at = '1970-01-01 00:00:07'",
      ]) {
        const sql = `select number, name from sync__a where ${filter}`;
        expect(await query(url, sql), filter).toEqual([{ number: 'SP7', name: '螺栓' }]);
        expect(await rowsRead[kind](url, sql, size), filter).toBeLessThan(100);
      }
      for (const join of ['join sync__b b on a.number = b.number', 'left join sync__b b on b._key = a.ref']) {
        const sql = `select a.n, b.name from sync__a a ${join}`;
        expect(await query(url, sql)).toHaveLength(size);
        expect(await rowsRead[kind](url, sql, size), join).toBeLessThan(12 * size);
        expect(await rowsRead[kind](url, `${sql} where a.n = 7`, size), join).toBeLessThan(100);
      }
    });

    test('a view reads no more for the history that is kept, and a drop takes its table along', async () => {
      const url = await databases.create();
      const lease = await leaseOn(useStore(url), 'items');
      await lease.expose(FIELDS, ['number']);
      const size = 2500;
      await lease.commit(publishing(items(size)));
      const fresh = await rowsRead[kind](url, 'select name from sync__items', size);
      for (const name of ['b', 'c']) await lease.commit(publishing(items(size, name)));
      const [{ name: table }] = JSON.parse(
        String((await query(url, 'select fields from sync_datasets'))[0].fields),
      ).tables;
      expect(await query(url, `select version from ${table}`)).toEqual(Array(size).fill({ version: 3 }));
      expect(await rowsRead[kind](url, 'select name from sync__items', size)).toBeLessThan(1.1 * fresh);
      await lease.drop();
      await expect(query(url, `select * from ${table}`)).rejects.toThrow(table);
    });

    test('an indexed value of any length is stored and found whole', async () => {
      const url = await databases.create();
      const lease = await leaseOn(useStore(url), 'items');
      const long = randomBytes(20_000).toString('hex');
      await lease.commit(publishing(puts({ a: { number: `${long}a` } })));
      await lease.expose(FIELDS, INDEXES);
      await lease.commit(publishing(puts({ b: { number: `${long}b` } })));
      expect(await query(url, `select _key, number from sync__items where number = '${long}b'`)).toEqual([
        { _key: 'b', number: `${long}b` },
      ]);
    });

    test('an indexed field is read from the top level of its record, however that is written', async () => {
      const url = await databases.create();
      const lease = await leaseOn(useStore(url), 'items');
      await lease.expose(FIELDS, ['number', 'name']);
      const records = [
        { number: 'first', name: '' },
        { unit: { number: 'nested' }, number: 'after', name: '{' },
        { lines: [{ number: 'nested' }], name: 'none' },
        { 'a"number': 'other', number: 'mine', name: 'a' },
        { note: '"number":"quoted"', name: 'a' },
        { name: 'a', number: 'a"b\\c\n' },
        { name: 'a', number: 7, unit: { number: 'nested' } },
        { name: 'a', number: null, renumber: 'other' },
      ];
      await lease.commit(publishing(puts({ ...records })));
      expect(await query(url, 'select number, name from sync__items order by _key')).toEqual(
        records.map(({ number, name }) => ({ number: number?.toString() ?? null, name })),
      );
    });

    test('through random drafts, rollbacks, prunes and changes of index, a view equals the published records', async () => {
      const url = await databases.create();
      const store = useStore(url);
      const dataset = store.dataset('default', 'items');
      const lease = await leaseOn(store, 'items');
      await lease.expose(FIELDS);
      const write = fc
        .tuple(fc.constantFrom('a', 'A', 'a ', '物', '😀'), fc.nat(99), fc.nat(5))
        .map(([key, n, roll]) => ({
          op: roll === 0 ? 'revert' : 'put',
          shelf: roll === 1 ? 'origins' : 'records',
          key,
          data: JSON.stringify(item(n, `名${n}`)),
          deleted: roll === 2,
        }));
      const step = fc.record({
        roll: fc.nat(11),
        writes: fc.uniqueArray(write, { selector: ({ key }) => key }),
        indexes: fc.subarray(['number', 'n']),
      });
      for (const { roll, writes, indexes } of fc.sample(step, { seed: 16, numRuns: 70, unbiased: true })) {
        if (roll === 0) await lease.expose(FIELDS, indexes);
        else if (roll === 1) await lease.rollback();
        else if (roll === 2) await lease.prune((await dataset.head()).version);
        else await lease.commit(roll < 8 ? staging(writes) : publishing(writes));

        const { entries } = await dataset.scan('records', (await dataset.head()).version, { limit: 10 });
        const line = (key, { number, n, name }) => `${key}|${number}|${Number(n)}|${name}`;
        const shown = await query(url, 'select _key, number, n, name from sync__items');
        expect(shown.map((row) => line(row._key, row)).sort()).toEqual(
          entries.map(({ key, data }) => line(key, JSON.parse(data))).sort(),
        );
      }
    });
  });
}
