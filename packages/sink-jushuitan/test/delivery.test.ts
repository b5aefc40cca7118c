import { defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { expect, test } from 'vitest';
import { merchant, syncOf } from './merchant.ts';

const MINUTE_MS = 60_000;
const toSku = (m) => ({ sku_id: m.number, i_id: m.number, name: m.name, unit: '个' });
const bySku = (sku) => sku.sku_id;

/** Materials with codes such as `01.1000`, and a way to deploy a strategy that sends them to Jushuitan. */
function catalogue(count, quirks = {}) {
  const jst = merchant({ quirks });
  const materials = Array.from({ length: count }, (_, at) => ({
    id: String(at + 1),
    number: `01.${1000 + at}`,
    name: `物料 ${at + 1}`,
    is_active: true,
  }));
  const store = memoryStore();
  function deploy(options = {}) {
    const source = fromRecords(() => materials, { key: ({ id }) => id, timeZone: 'Asia/Shanghai' });
    const skus = defineStrategy({ name: 'skus', source, map: toSku, sink: jst.client.skus(), ...options });
    const { sync, run } = syncOf(jst.clock, [skus], store);
    return { sync, run: (given = {}) => run('skus', given) };
  }
  const enabled = () =>
    Object.fromEntries(
      jst.fake.items.all().flatMap((item) => (item.enabled === 1 ? [[item.sku_id, item.name]] : [])),
    );
  const expected = () => Object.fromEntries(materials.map(({ number, name }) => [number, name]));
  return { ...jst, materials, deploy, enabled, expected };
}

test('a typo in the filter of map is held, and nothing is sent', async () => {
  const { fake, deploy, enabled, expected } = catalogue(1000);
  await deploy({ map: (m) => (m.is_active ? toSku(m) : null) }).run();
  fake.stats.requests = 0;
  const { run } = deploy({ map: (m) => (m.isActive ? toSku(m) : null) });
  for (const _ of [1, 2]) await expect(run()).rejects.toMatchObject({ code: 'MASS_DELETE' });
  expect(fake.stats.requests).toBe(0);
  expect(enabled()).toEqual(expected());
});

test('adding "key" to 1,200 items disables none of them, not even for a moment', async () => {
  const { deploy, enabled, expected, uploads } = catalogue(1200);
  await deploy().run();
  const { run } = deploy({ key: bySku });
  await expect(run()).rejects.toMatchObject({ code: 'MASS_DELETE' });
  expect(await run({ allowMassDelete: 1200 })).toMatchObject({ status: 'succeeded', rejected: 0 });
  expect(enabled()).toEqual(expected());
  expect(uploads().filter((biz) => biz.includes('"enabled":-1'))).toEqual([]);
});

test.each([
  ['its id', {}],
  ['its code', { key: bySku }],
])('renumbered, swapped and handed-on codes end as in the ERP, keyed by %s', async (_, options) => {
  const { fake, materials, deploy, enabled, expected } = catalogue(30);
  const { run } = deploy(options);
  await run();
  const [renumbered, a, b, heir, deleted] = materials;
  renumbered.number = '02.1000';
  [a.number, b.number] = [b.number, a.number];
  heir.number = deleted.number;
  materials.splice(4, 1);
  expect(await run()).toMatchObject({ rejected: 0 });
  expect(enabled()).toEqual(expected());
  expect(fake.items.all()).toHaveLength(31);
});

test.each([
  [false, {}],
  [true, {}],
  [true, { key: bySku }],
])(
  'a code that only changes case leaves one item enabled (case ignored: %s)',
  async (codesIgnoreCase, options) => {
    const { materials, deploy, enabled } = catalogue(2, { codesIgnoreCase });
    const { run } = deploy(options);
    for (const number of ['abc', 'ABC']) {
      Object.assign(materials[0], { number, name: number });
      expect(await run()).toMatchObject({ rejected: 0 });
    }
    expect(Object.values(enabled()).sort()).toEqual(['ABC', '物料 2']);
  },
);

test('1,000 standing refusals cost an idle run at most 25 calls, and each gets its turn', async () => {
  const { fake, deploy, enabled, expected, uploads } = catalogue(1001, { badItemFails: 'call-with-reasons' });
  const lift = fake.refuse(({ sku_id }) => sku_id !== '01.1000' && '分类不存在');
  const { sync, run } = deploy();
  expect(await run()).toMatchObject({ rejected: 1000 });

  fake.quirks.badItemFails = 'call';
  const before = uploads().length;
  for (const _ of [1, 2, 3]) expect((await run()).requests).toBeLessThanOrEqual(25);
  const tried = uploads()
    .slice(before)
    .flatMap((biz) => JSON.parse(biz).items.map(bySku));
  expect(new Set(tried).size).toBe(30);

  lift();
  await run();
  expect(await sync.rejectedRecords('skus')).toEqual([]);
  expect(enabled()).toEqual(expected());
});

test('a refusal that is mended in Jushuitan is sent within minutes, while the ERP is quiet', async () => {
  const { fake, clock, deploy, enabled, expected } = catalogue(5);
  const lift = fake.refuse(({ sku_id }) => sku_id === '01.1002' && '分类不存在');
  const { sync, run } = deploy({ schedule: '0 23 * * *' });
  await run();
  sync.start();
  await clock.advance(12 * MINUTE_MS);
  expect(fake.items.get('01.1002')).toBeUndefined();
  lift();
  await clock.advance(6 * MINUTE_MS);
  expect(enabled()).toEqual(expected());
});
