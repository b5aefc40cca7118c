import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, databaseKinds, query, useDatabases, useStore } from '../servers/index.ts';
import { useProxy } from './proxy.ts';
import { fieldsOf, leaseOn, publishing, puts, withoutKeyBytes } from './support.ts';

/** Runs the strategy `items` over these records, as a new process would. */
async function deploy(url, records, options = {}) {
  const source = fromRecords(() => records, { key: ({ id }) => id });
  const sync = createSync({
    store: useStore(url),
    strategies: [defineStrategy({ name: 'items', source, ...options })],
  });
  return sync.run('items').finally(() => sync.close());
}

const numbers = async (url, sql) => (await query(url, sql)).flatMap(Object.values).map(Number);

for (const kind of databaseKinds) {
  const databases = useDatabases(kind);

  /** A database, with the address of a role that may read only what it is granted. */
  async function withAnalyst() {
    const url = await databases.create();
    const role = `${new URL(url).pathname.slice(1)}_bi`;
    await query(url, `create user ${role}`);
    onTestFinished(async () => {
      await query(
        url,
        kind === 'mysql' ? `drop user ${role}` : `drop owned by ${role} cascade; drop role ${role}`,
      );
    });
    return { url, role, asAnalyst: Object.assign(new URL(url), { username: role, password: '' }).href };
  }

  describe.runIf(databases.available)(kind, () => {
    test.for([[[]], [['qty']]])(
      "a fraction in a field of whole numbers reaches a user's view (indexes: %j)",
      async ([indexes]) => {
        const url = await databases.create();
        const whole = [
          { id: 'a', qty: 10 },
          { id: 'b', qty: 20 },
        ];
        await deploy(url, whole, { indexes });
        await query(url, 'create view theirs as select id, qty from sync__items');
        await deploy(url, [...whole, { id: 'c', qty: 9999.5 }], { indexes });
        expect(await numbers(url, 'select sum(qty) from theirs')).toEqual([10029.5]);
      },
    );

    test("users' views follow fields that are added, moved, retyped, indexed and removed", async () => {
      const url = await databases.create();
      const lease = await leaseOn(useStore(url), 'items');
      await lease.commit(publishing(puts({ k: { code: 7, qty: '1.5', spare: 1 } })));
      await lease.expose(fieldsOf({ code: 'integer', qty: 'string', spare: 'integer' }));
      await query(url, 'create view theirs as select _key, code, qty from sync__items');
      await query(
        url,
        'create view on_theirs as select t.code, s.qty from theirs t join sync__items s using (_key)',
      );

      await lease.commit(publishing(puts({ k: { code: 'A7', qty: '92' }, l: { qty: '499', added: true } })));
      await lease.expose(fieldsOf({ added: 'boolean', qty: 'decimal', code: 'string' }), ['code']);

      expect(await query(url, 'select code from on_theirs where qty < 100')).toEqual([{ code: 'A7' }]);
      expect(await numbers(url, 'select max(qty) from on_theirs')).toEqual([499]);
      const [row] = withoutKeyBytes(await query(url, 'select * from sync__items'));
      expect(Object.keys(row)).toEqual(['_key', 'added', 'qty', 'code']);
    });

    if (kind === 'sqlite') return;

    test('wherever a change of indexes is cut short, the view stays right and the next one tidies up', async () => {
      const url = await databases.create();
      const proxy = await useProxy(url);
      const lease = await leaseOn(useStore(proxy.url, { connections: 1 }), 'items');
      const fields = fieldsOf({ a: 'integer', b: 'integer' });
      await lease.expose(fields, ['a']);
      let cuts = 0;
      for (let done = false; !done; cuts++) {
        done = true;
        proxy.afterBytes((kind === 'mysql' ? 1500 : 1000) * (cuts + 1), 'cut', () => {
          done = false;
        });
        await lease.expose(fields, ['b']).catch((error) => expect(error.code).toBe('STORE_FAILED'));
        proxy.afterBytes(2 ** 30, 'cut');
        await lease.commit(publishing(puts({ k: { a: cuts, b: cuts } })));
        expect(await numbers(url, 'select a, b from sync__items')).toEqual([cuts, cuts]);
        await lease.expose(fields, ['a']);
      }
      expect(cuts).toBeGreaterThan(5);
      const schema = kind === 'mysql' ? 'database()' : 'current_schema()';
      const tables = `select count(*) from information_schema.tables where table_schema = ${schema} and table_name like 'sync_index%'`;
      expect((await numbers(url, tables))[0]).toBe(1);
    });

    test('grants on our view and on theirs outlast a change of type, and give no more than they did', async () => {
      const { url, role, asAnalyst } = await withAnalyst();
      await deploy(url, [{ id: 'a', code: 7, cost: 1 }]);
      await query(url, 'create view theirs as select code from sync__items');
      await query(url, `grant select on theirs to ${role}`);
      await query(url, `grant select (id, code) on sync__items to ${role}`);

      await deploy(url, [{ id: 'a', code: 'A7', cost: 1 }], { indexes: ['code'] });

      for (const view of ['theirs', 'sync__items']) {
        expect(await query(asAnalyst, `select code from ${view}`)).toEqual([{ code: 'A7' }]);
      }
      await expect(query(asAnalyst, 'select cost from sync__items')).rejects.toThrow('denied');
    });

    test('a new field keeps no reader waiting behind a long transaction, and comes with the run after it', async () => {
      const url = await databases.create();
      await deploy(url, [{ id: 'a' }]);
      const long = await connect(url);
      onTestFinished(() => long.end());
      await long.query('begin');
      await long.query('select * from sync__items');

      // A reader that met a queue would fail, since it waits for no lock for longer than a second.
      const reader = await connect(url);
      onTestFinished(() => reader.end());
      await reader.query(kind === 'mysql' ? 'set lock_wait_timeout = 2' : 'set lock_timeout = 1000');
      let report;
      const running = deploy(url, [{ id: 'a', colour: '红' }], { indexes: ['colour'] }).then((done) => {
        report = done;
      });
      while (!report) await Promise.race([running, reader.query('select id from sync__items')]);
      expect(report.warnings.join()).toContain('A long transaction is reading sync__items');

      await long.query('commit');
      await deploy(
        url,
        [
          { id: 'a', colour: '红' },
          { id: 'b', colour: '蓝' },
        ],
        { indexes: ['colour'] },
      );
      expect(await query(url, "select id from sync__items where colour = '蓝'")).toEqual([{ id: 'b' }]);
    });

    test.for([
      ['the source', undefined, undefined],
      ['a new map', ({ id }) => ({ id, qty: 10 }), ({ id, qty }) => ({ id, qty })],
    ])(
      'text from %s in a column of numbers waits for a long transaction, and never shows as null',
      async ([, oldMap, newMap]) => {
        const url = await databases.create();
        await deploy(url, [{ id: 'a', qty: 10 }], { map: oldMap });
        const long = await connect(url);
        onTestFinished(() => long.end());
        await long.query('begin');
        await long.query('select * from sync__items');
        const mixed = [
          { id: 'a', qty: 10 },
          { id: 'b', qty: 'N/A' },
        ];

        await expect(deploy(url, mixed, { map: newMap })).rejects.toMatchObject({
          code: 'VIEW_BLOCKED',
          message: expect.stringMatching(/new values of qty.*A long transaction is reading sync__items/),
        });
        expect(await numbers(url, 'select qty from sync__items')).toEqual([10]);

        await long.query('commit');
        await deploy(url, mixed, { map: newMap });
        expect(await query(url, 'select qty from sync__items order by id')).toEqual([
          { qty: '10' },
          { qty: 'N/A' },
        ]);
      },
    );

    if (kind === 'mysql') return;

    test('a fraction in a field of whole numbers does not wait for a long transaction', async () => {
      const url = await databases.create();
      await deploy(url, [{ id: 'a', qty: 10 }], { indexes: ['qty'] });
      const long = await connect(url);
      onTestFinished(() => long.end());
      await long.query('begin');
      await long.query('select * from sync__items');
      await deploy(url, [{ id: 'a', qty: 9999.5 }], { indexes: ['qty'] });
      expect(await numbers(url, 'select qty from sync__items')).toEqual([9999.5]);
    });

    test('a view that cannot take the new type keeps working and is named, while ours shows every value', async () => {
      const url = await databases.create();
      await deploy(url, [{ id: 'a', qty: 10 }], { indexes: ['qty'] });
      await query(url, 'create view total as select sum(qty) from sync__items');
      const mixed = [
        { id: 'a', qty: 10 },
        { id: 'b', qty: 'N/A' },
      ];

      const { warnings } = await deploy(url, mixed, { indexes: ['qty'] });
      expect(warnings.join()).toContain('total could not be moved');
      expect(await query(url, 'select qty from sync__items order by id')).toEqual([
        { qty: '10' },
        { qty: 'N/A' },
      ]);
      await deploy(url, [...mixed, { id: 'c', qty: 5 }], { indexes: ['qty'] });
      expect(await numbers(url, 'select * from total')).toEqual([15]);

      await query(url, 'drop view total');
      expect((await deploy(url, mixed, { indexes: ['qty'] })).warnings).toEqual([]);
      const left =
        "select count(*) from pg_class where relkind in ('r', 'v') and relname ~ '^sync_(kept|index)_'";
      expect(await numbers(url, left)).toEqual([1]);
    });

    test('after a deploy that loses a field is rolled back, the views on it are as they were', async () => {
      const url = await databases.create();
      const records = [{ id: 'a', qty: 10 }];
      await deploy(url, records, { map: ({ id, qty }) => ({ id, qty }) });
      await query(url, 'create view theirs as select id, qty from sync__items');

      const { warnings } = await deploy(url, records, { map: ({ id, qty }) => ({ id, qyt: qty }) });
      expect(warnings.join()).toContain('theirs could not be moved');

      expect((await deploy(url, records, { map: ({ id, qty }) => ({ id, qty }) })).warnings).toEqual([]);
      expect(await numbers(url, 'select qty from theirs union all select qty from sync__items')).toEqual([
        10, 10,
      ]);
      expect(await query(url, "select from pg_class where relname ~ '^sync_kept'")).toEqual([]);
    });

    test('a view that is moved keeps its owner, options and comments', async () => {
      const { url, role } = await withAnalyst();
      await deploy(url, [{ id: 'a', code: 7 }]);
      await query(
        url,
        `create schema "B I"; create view "B I"."their view" with (security_barrier) as select code from sync__items;
        comment on view "B I"."their view" is 'it''s ours'; comment on column "B I"."their view".code is '编码';
        alter view "B I"."their view" owner to ${role}; grant select on sync__items to ${role}`,
      );
      await deploy(url, [{ id: 'a', code: 'A7' }]);
      expect(
        await query(
          url,
          `select code, relowner::regrole as owner, reloptions, obj_description(oid) as comment, col_description(oid, 1) as label
          from "B I"."their view", pg_class where relname = 'their view'`,
        ),
      ).toEqual([
        {
          code: 'A7',
          owner: role,
          reloptions: ['security_barrier=true'],
          comment: "it's ours",
          label: '编码',
        },
      ]);
    });
  });
}
