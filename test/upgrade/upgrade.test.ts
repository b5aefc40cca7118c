import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readAll } from '@sync/core';
import { fileSource } from '@sync/sink-file';
import { describe, expect, test } from 'vitest';
import { codeBlocks, root } from '../docs/markdown.ts';
import { tsc } from '../packaging/projects.ts';
import { databaseKinds, query, useDatabases } from '../servers/index.ts';
import { scratchFolder } from '../support.ts';
import { hasHistory, RELEASED, runProgram } from './released.ts';
import { useReleases } from './releases.ts';
import { startVendors } from './vendors.ts';

if (!hasHistory)
  console.warn(`Left out the upgrade test: this clone lacks ${RELEASED}. Run "git fetch --unshallow".`);

/** One value for each strategy of a program's outcome. */
const each = (outcome, pick) =>
  Object.fromEntries(Object.entries(outcome).map(([name, result]) => [name, pick(result, name)]));
const notEmpty = (lists) => Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));

/** The paths at which two values differ, without the positions in lists. */
function differences(a, b, path = '') {
  if (isDeepStrictEqual(a, b)) return [];
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return [path];
  const paths = Object.keys({ ...a, ...b }).flatMap((name) =>
    differences(a[name], b[name], Array.isArray(a) ? path : `${path}.${name}`),
  );
  return [...new Set(paths)].sort();
}
const changedFields = (before, after) =>
  notEmpty(each(before, ({ records }, name) => differences(records, after[name].records)));

describe.runIf(hasHistory)('after an upgrade from 0.1.0', { timeout: 300_000 }, () => {
  const { released, today } = useReleases();

  async function setUp({ items, database = 'sync.db' } = {}) {
    const vendors = await startVendors({ items });
    const folder = scratchFolder();
    const variables = { ...vendors.variables, DATABASE: database };
    const start = (release, file, ...args) => runProgram(join(release, file), folder, variables, ...args);
    const host = async (release, ...args) => JSON.parse(await start(release, 'host.ts', ...args));
    const uploaded = () =>
      vendors.jushuitan.requests
        .filter(({ url }) => url.pathname.endsWith('upload'))
        .flatMap(({ body }) => JSON.parse(new URLSearchParams(body).get('biz')).items);
    return { ...vendors, folder, start, host, uploaded };
  }

  test('the programs of its manual and its examples compile', async () => {
    const pages = readdirSync(join(released, 'docs'))
      .filter((page) => page.endsWith('.md'))
      .map((page) => join(released, 'docs', page));
    mkdirSync(join(today, 'docs'));
    for (const page of pages)
      for (const { line, code } of codeBlocks(relative(root, page)))
        writeFileSync(join(today, `${relative(released, page)}-${line}.ts`), '\n'.repeat(line) + code);
    const config = { extends: join(root, 'tsconfig.base.json'), exclude: ['host.ts'] };
    writeFileSync(join(today, 'tsconfig.json'), JSON.stringify(config));

    expect(readdirSync(join(today, 'docs')).length).toBeGreaterThan(30);
    expect(await tsc(today)).toBe('');
  });

  test("its README's program sends Jushuitan only what was edited or deleted meanwhile", async () => {
    const { yxc, jushuitan, start, uploaded } = await setUp();
    await start(released, 'readme.ts');
    expect(uploaded()).toHaveLength(30);
    const [edited, deleted] = yxc.materials.all().filter(({ is_active }) => is_active);
    yxc.materials.edit(edited.id, { name: '改名' });
    yxc.materials.remove(deleted.id);

    expect(await start(today, 'readme.ts')).toContain('SP00012');

    expect(
      uploaded()
        .slice(30)
        .map(({ sku_id }) => sku_id)
        .sort(),
    ).toEqual([edited.number, deleted.number].sort());
    const items = new Map(jushuitan.items.all().map((item) => [item.sku_id, item]));
    expect([items.size, items.get(edited.number).name, items.get(deleted.number).enabled]).toEqual([
      30,
      '改名',
      -1,
    ]);
  });

  test('its jobs 1 to 5 keep every record, and send nothing again', async () => {
    const { host, uploaded } = await setUp();
    const before = await host(released, 'examples');
    const after = await host(today, 'examples');

    expect(changedFields(before, after)).toEqual({ materials: ['.short_name'], items: ['.short_name'] });
    expect(uploaded()).toHaveLength(30);
  });

  test("each vendor's source changes only the fields that the changelog names, and resends only those records", async () => {
    const { host } = await setUp({ items: 10 });
    const before = await host(released, 'sources');
    const after = await host(today, 'sources');

    const amounts = ['.material_entity.all_amount', '.material_entity.amount'];
    expect(changedFields(before, after)).toEqual({
      yxc_materials: ['.short_name'],
      yxc_detailed: ['.short_name'],
      yxc_materialgroups: ['.parent_id'],
      yxc_purchasereceipts: amounts,
      yxc_purchasereturns: amounts,
      kapi_salesorders: ['.billentry.material_number'],
      kapi_purchaseorders: ['.billentry.material_number'],
    });
    const changed = ({ records }, name) =>
      records.filter((record, at) => !isDeepStrictEqual(record, before[name].records[at]));
    expect(each(after, ({ sent }) => sent.sort())).toEqual(
      each(after, (result, name) =>
        changed(result, name)
          .map(({ id }) => `upsert ${id}`)
          .sort(),
      ),
    );
    expect(notEmpty(each(await host(today, 'sources', 'full'), ({ sent }) => sent))).toEqual({});
  });

  test('its files are the same, and a record that it set aside goes through once the sheet is mended', async () => {
    const { yxc, folder, host } = await setUp();
    const [first, ...codes] = yxc.materials.all().map(({ number }, at) => `${number},W${at}`);
    const writeSheet = (rows) =>
      writeFileSync(join(folder, 'codes.csv'), ['ERP code,Warehouse code', ...rows].join('\n'));
    const files = async () => ({
      labels: readFileSync(join(folder, 'labels.csv'), 'utf8'),
      items: await readAll(fileSource(join(folder, 'warehouse-items.xlsx'), { key: 'sku' })),
    });
    writeSheet(codes);
    await host(released, 'files');
    const before = await files();
    expect(before.items).toHaveLength(29);

    await host(today, 'files');
    expect(await files()).toEqual(before);

    writeSheet([first, ...codes]);
    await host(today, 'files');
    expect((await files()).items).toEqual([expect.objectContaining({ sku: 'W0' }), ...before.items]);
  });

  describe.for(databaseKinds)('in %s', (kind) => {
    const databases = useDatabases(kind);

    test.runIf(databases.available)(
      'its tables and views keep their rows, and go on being updated',
      async () => {
        const database = await databases.create({ with: kind === 'mysql' ? 'character set utf8mb4' : '' });
        const { yxc, host } = await setUp({ database });
        await query(database, 'create table names (number varchar(50) primary key, name text)');
        const rows = async () => ({
          materials: await query(
            database,
            'select id, number, name, unit_name, is_active from materials order by id',
          ),
          names: await query(database, 'select * from names order by number'),
          orders: await query(database, 'select * from orders order by _key'),
          notices: await query(database, 'select * from notices order by _key'),
          view: await query(database, 'select number, name from sync__names order by number'),
        });
        await host(released, 'tables');
        const before = await rows();
        expect(each(before, ({ length }) => length)).toEqual({
          materials: 30,
          names: 30,
          orders: 30,
          notices: 20,
          view: 30,
        });

        const { materials: _changed, ...unchanged } = await host(today, 'tables');
        expect(notEmpty(each(unchanged, ({ sent }) => sent))).toEqual({});
        expect(await rows()).toEqual(before);

        const [{ id, number }] = yxc.materials.all();
        yxc.materials.edit(id, { name: '改名' });
        const later = await host(today, 'tables', 'full');
        expect(notEmpty(each(later, ({ sent }) => sent))).toEqual({
          materials: [`upsert ${id}`],
          names: [`upsert ${number}`],
        });
        expect((await rows()).names).toContainEqual({ number, name: '改名' });
      },
    );
  });
});
