import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, databaseKinds, query, useDatabases, useStore } from '../servers/index.ts';
import { useProxy } from './proxy.ts';
import { fieldsOf, leaseOn, publishing, puts, withoutKeyBytes } from './support.ts';

/** Runs the strategy `items` over these records, as a new process would. */
async function deploy(url, records, options = {}, store = useStore(url)) {
  const source = fromRecords(() => records, { key: ({ id }) => id });
  const sync = createSync({
    store,
    strategies: [defineStrategy({ name: 'items', source, ...options })],
  });
  return sync.run('items').finally(() => sync.close());
}

/** A store whose leases have some of their methods replaced. */
function withLeases(store, replace) {
  const dataset = (...names) => {
    const stored = store.dataset(...names);
    async function acquire(...times) {
      const lease = await stored.acquire(...times);
      return { ...lease, ...replace(lease) };
    }
    return { ...stored, acquire };
  };
  return { ...store, dataset };
}

/** A store whose commits all fail once it has changed the view this many times, as if its process had died. */
const dyingAfter = (changes, store) =>
  withLeases(store, (lease) => ({
    expose: (...shape) => lease.expose(...shape).then(() => void changes--),
    commit: (batch) => (changes > 0 ? lease.commit(batch) : Promise.reject(new Error('died'))),
  }));

/** Holds the view open until the function that it gives is called. */
async function readingLong(url) {
  const long = await connect(url);
  onTestFinished(() => long.end());
  await long.query('begin');
  await long.query('select * from sync__items');
  return () => long.query('commit');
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

    test('a column that was widened for a publish that never came is a number again', async () => {
      const url = await databases.create();
      const records = [92, 499].map((qty) => ({ id: `k${qty}`, qty }));
      await deploy(url, records);
      const typo = { map: ({ id, qty }) => ({ id, qty: `${qty} kg` }) };
      await expect(deploy(url, records, typo, dyingAfter(1, useStore(url)))).rejects.toThrow('died');

      await deploy(url, records);
      expect(await numbers(url, 'select max(qty) from sync__items')).toEqual([499]);
    });

    test('a column that was narrowed just before a crash takes text again after a roll-back', async () => {
      const url = await databases.create();
      const records = [{ id: 'a', qty: 'N/A' }];
      await deploy(url, records);
      const numeric = { map: ({ id }) => ({ id, qty: 0 }) };
      await deploy(url, records, numeric, dyingAfter(1, useStore(url))).catch(() => {});
      expect(await query(url, 'select id from sync__items where qty = 0')).toEqual([{ id: 'a' }]);

      await deploy(url, records);
      expect(await query(url, 'select qty from sync__items')).toEqual([{ qty: 'N/A' }]);
    });

    test('nothing is published if the database fails just as the view is to be checked', async () => {
      const url = await databases.create();
      await deploy(url, [{ id: 'a', qty: 10 }]);
      const rename = (from, to) => query(url, `alter table ${from} rename to ${to}`);
      const failing = withLeases(useStore(url), (lease) => ({
        async expose(...shape) {
          await rename('sync_datasets', 'away');
          await lease.expose(...shape).finally(() => rename('away', 'sync_datasets'));
        },
      }));

      const records = [{ id: 'a', qty: 'N/A' }];
      await expect(deploy(url, records, {}, failing)).rejects.toMatchObject({ code: 'VIEW_BLOCKED' });
      expect(await numbers(url, 'select qty from sync__items')).toEqual([10]);
      await deploy(url, records);
      expect(await query(url, 'select qty from sync__items')).toEqual([{ qty: 'N/A' }]);
    });

    if (kind === 'sqlite') return;

    test('a field that comes back as text waits for a long transaction that kept its old column', async () => {
      const url = await databases.create();
      const records = [{ id: 'a', qty: 10 }];
      await deploy(url, records);
      const end = await readingLong(url);
      await deploy(url, records, { map: ({ id }) => ({ id }) });

      const text = { map: ({ id, qty }) => ({ id, qty: `${qty} kg` }) };
      await expect(deploy(url, records, text)).rejects.toMatchObject({ code: 'VIEW_BLOCKED' });
      await end();
      await deploy(url, records, text);
      expect(await query(url, 'select qty from sync__items')).toEqual([{ qty: '10 kg' }]);
    });

    test('a list in a field that was blank is never null behind a long transaction', async () => {
      const url = await databases.create();
      await deploy(url, [{ id: 'a', tags: null }]);
      const end = await readingLong(url);
      const records = [{ id: 'a', tags: ['x'] }];
      // PostgreSQL's text columns show a list as JSON, so there is no need to wait.
      if (kind === 'mysql') {
        await expect(deploy(url, records)).rejects.toMatchObject({ code: 'VIEW_BLOCKED' });
        await end();
      }
      await deploy(url, records);
      expect(await query(url, "select id from sync__items where tags like '%x%'")).toEqual([{ id: 'a' }]);
    });

    test('a fraction waits while the view still has the column of whole numbers that 0.1.0 made', async () => {
      const url = await databases.create();
      const lease = await leaseOn(useStore(url), 'items');
      await query(url, 'create view sync__items as select 10 as qty');
      await query(url, `update sync_datasets set fields = '[{"name":"qty","type":"integer"}]'`);
      await readingLong(url);

      await expect(lease.expose(fieldsOf({ qty: 'integer' }))).rejects.toMatchObject({
        code: 'STORE_FAILED',
      });
      await expect(lease.expose(fieldsOf({ qty: 'decimal' }))).rejects.toMatchObject({
        code: 'VIEW_BLOCKED',
      });
    });

    test('a role that may not change the view publishes a new field, but no value that it would hide', async () => {
      const { url, role, asAnalyst } = await withAnalyst();
      await deploy(url, [{ id: 'a', qty: 10 }]);
      const all = kind === 'mysql' ? '*' : 'all tables in schema public';
      await query(url, `grant select, insert, update, delete on ${all} to ${role}`);

      const { warnings } = await deploy(asAnalyst, [{ id: 'a', qty: 11, colour: '红' }]);
      expect(warnings.join()).toContain('view could not be updated');
      await expect(deploy(asAnalyst, [{ id: 'a', qty: 'N/A' }])).rejects.toMatchObject({
        code: 'VIEW_BLOCKED',
        message: expect.stringContaining('a role that may'),
      });
      expect(await numbers(url, 'select qty from sync__items')).toEqual([11]);
    });

    test.for([
      ['some', ({ id, qty }) => (id === 'a' ? { id } : { id, qty: qty.mistyped.field })],
      ['all', ({ id, qty }) => ({ id, qty: qty.mistyped.field })],
    ])('columns and grants stay when a new map throws for %s of the records', async ([, map]) => {
      const { url, role, asAnalyst } = await withAnalyst();
      const records = ['a', 'b'].map((id) => ({ id, qty: 10 }));
      await deploy(url, records);
      await query(url, `grant select on sync__items to ${role}`);
      await deploy(url, records, { map }).catch((error) => expect(error.code).toBe('ALL_REJECTED'));
      expect(await numbers(asAnalyst, "select qty from sync__items where id = 'b'")).toEqual([10]);
    });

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
      const end = await readingLong(url);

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

      await end();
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
        const end = await readingLong(url);
        const mixed = [
          { id: 'a', qty: 10 },
          { id: 'b', qty: 'N/A' },
        ];

        await expect(deploy(url, mixed, { map: newMap })).rejects.toMatchObject({
          code: 'VIEW_BLOCKED',
          message: expect.stringMatching(/new values of qty.*A long transaction is reading sync__items/),
        });
        expect(await numbers(url, 'select qty from sync__items')).toEqual([10]);

        await end();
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
      await readingLong(url);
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
