import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fieldTerm } from '../../packages/core/src/dataset/terms.ts';
import { databaseKinds, query, useDatabases, useStore } from '../servers/index.ts';
import { leaseOn } from '../stores/support.ts';
import { all } from '../support.ts';
import { bills, hostAt, hour, material } from './scenario.ts';

const formats = readdirSync(import.meta.dirname).filter((name) => name.startsWith('format-'));
const renamed = material(1, { name: '内六角螺栓 😀' });
const published = [renamed, material(2), material(9, { name: 'unwanted' })];

describe.each(databaseKinds)('%s', (kind) => {
  const databases = useDatabases(kind);

  describe.runIf(databases.available).each(formats)('a kept store of %s', (format) => {
    async function restore() {
      const url = await databases.create();
      const kept = join(import.meta.dirname, format, kind);
      if (kind === 'sqlite') copyFileSync(`${kept}.db`, url);
      else
        await query(
          kind === 'mysql' ? `${url}?multipleStatements=true` : url,
          readFileSync(`${kept}.sql`, 'utf8'),
        );
      return url;
    }

    async function open(listed: object[] = []) {
      const url = await restore();
      const host = hostAt(useStore(url), 2, listed);
      onTestFinished(() => host.sync.close());
      return { ...host, url, materials: host.sync.dataset('materials') };
    }

    test('has every record, by key, by index and in its view', async () => {
      const { materials, url } = await open();

      expect(await all(materials.scan())).toEqual(published);
      expect(await materials.get('SP2')).toEqual(material(2));
      expect(await materials.getBy('name', renamed.name)).toEqual(renamed);
      expect(await query(url, 'select id, name from sync__materials order by id')).toEqual(
        published.map(({ id, name }) => ({ id, name })),
      );
    });

    test('finds a replaced record by its index at its own version only', async () => {
      const stored = useStore(await restore()).dataset('default', 'materials');
      const { version } = await stored.head();
      const keysAt = async (at) =>
        (await stored.find('records', at, [fieldTerm('name', material(1).name)], { limit: 9 })).entries.map(
          ({ key }) => key,
        );

      expect(await keysAt(1)).toEqual(['SP1']);
      expect(await keysAt(version)).toEqual([]);
    });

    test('is brought up to date once, by whichever of several processes comes first', async () => {
      const url = await restore();

      await Promise.all([1, 2, 3].map(() => useStore(url).migrate()));

      expect(await query(url, 'select version from sync_format order by version')).toEqual([
        { version: 1 },
        { version: 2 },
      ]);
    });

    test("keeps a user's view on ours, which follows the runs after the upgrade", async () => {
      const { sync, url } = await open([material(2), material(10)]);
      await query(url, 'create view theirs as select _key, name, price from sync__materials');

      await sync.run('units');
      expect((await sync.run('materials')).warnings.join()).not.toContain('view');

      expect(await query(url, "select _key from theirs where name = '六角螺栓 10'")).toEqual([
        { _key: 'SP10' },
      ]);
      expect(await query(url, 'select _key from theirs')).toHaveLength(
        await sync.dataset('materials').count(),
      );
    });

    test('can rename and drop a dataset that has not run since', async () => {
      const url = await restore();
      const store = useStore(url);
      const lease = (name) => leaseOn(store, name, { now: hour(2).getTime() });

      await (await lease('materials')).rename('goods');
      expect(await query(url, 'select id from sync__goods')).toHaveLength(published.length);
      await (await lease('goods')).drop();
      await expect(query(url, 'select id from sync__goods')).rejects.toThrow('sync__goods');
    });

    test('has the history, the changes and the past runs', async () => {
      const { sync, materials } = await open();

      expect(await materials.history('SP1')).toMatchObject([
        { record: material(1), stagedAt: hour(0) },
        { record: renamed, stagedAt: hour(1) },
      ]);
      const changes = await all(materials.changes({ since: 1 }));
      expect(changes.map(({ op, key }) => `${op} ${key}`).sort()).toEqual([
        'delete SP3',
        'upsert SP1',
        'upsert SP9',
      ]);
      expect(await sync.runs('materials')).toMatchObject([
        { startedAt: hour(1), created: 1, updated: 1, deleted: 1 },
        { startedAt: hour(0), created: 3 },
      ]);
    });

    test('has a set-aside record of each kind, and their open alert', async () => {
      const { sync } = await open();

      const rejected = await sync.rejectedRecords('materials');
      expect(Object.fromEntries(rejected.map(({ code, record }) => [code, record]))).toEqual({
        MAP_FAILED: material(4, { name: 'unmappable' }),
        INVALID_RECORD: material(5, { price: null }),
        LOOKUP_MISSED: material(6, { unit: 'box' }),
        DUPLICATE_KEY: material(0, { number: 'SP2' }),
        INVALID_KEY: material(8, { number: '' }),
        SINK_REJECTED: material(9, { name: 'unwanted' }),
      });
      const { strategies } = await sync.status();
      expect(strategies.find(({ name }) => name === 'materials')).toMatchObject({
        rejected: 6,
        alerts: [{ kind: 'set-aside', since: hour(1) }],
      });
    });

    test('goes on from its cursor and its sink position, and tries the set-aside records again', async () => {
      const { sync, asked, delivered } = await open([material(2), material(10)]);

      await sync.run('units');
      await sync.run('materials');

      expect(new Set(asked.windows)).toEqual(new Set([hour(0.5)]));
      expect(delivered.map(({ key }) => key).sort()).toEqual(['SP10', 'SP4', 'SP6', 'SP9']);
      const rejected = await sync.rejectedRecords('materials');
      expect(rejected.map(({ code }) => code).sort()).toEqual([
        'DUPLICATE_KEY',
        'INVALID_KEY',
        'INVALID_RECORD',
      ]);
    });

    test.each(['numbered', 'keyed'])(
      'finishes the unfinished run over %s pages from its checkpoint',
      async (name) => {
        const { sync, asked } = await open();

        await sync.run(name);

        expect(await all(sync.dataset(name).scan())).toEqual(bills);
        expect(asked[name]).not.toContain(bills[0].id);
      },
    );
  });
});
