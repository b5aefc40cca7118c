import { jushuitanQuirkCases, sinkConformance } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { change, merchant, sku, skus } from './merchant.ts';

const keysOf = (rejected) => rejected.map(({ key }) => key);
const ABOUT_ITEMS = /Unit|Item|Verdicts|blanks|Code"|Case|Text|Flight|bounds|Lag|Disabled|Types/;
const ITEM_QUIRKS = jushuitanQuirkCases.filter((quirks) => ABOUT_ITEMS.test(JSON.stringify(quirks)));

describe.each(['upload', 'batchUpload'])('through %s', (api) => {
  sinkConformance(test, () => {
    const { fake, client } = merchant({ clock: undefined, latencyMs: 0, rateLimit: false });
    return {
      sink: () => client.skus({ api }),
      read: () => fake.items.all().filter(({ enabled }) => enabled === 1),
    };
  });

  test.each([{}, ...ITEM_QUIRKS])('sets the bad items aside and saves the rest, under %j', async (quirks) => {
    const { fake, upsert, write } = merchant({ quirks });
    fake.refuse(({ sku_id }) => ['A7', 'A210'].includes(sku_id) && '分类不存在');
    const rejected = await upsert(skus(230), { api });
    expect(keysOf(rejected)).toEqual(['A7', 'A210']);
    if (fake.quirks.givesVerdicts) expect(rejected[0].reason).toContain('分类不存在');
    expect(fake.items.all()).toHaveLength(228);

    expect(await write([change('delete', sku(1))], { api })).toEqual([]);
    expect(fake.items.get('A1')).toMatchObject({ ...sku(1), enabled: -1 });
  });

  test('leaves blanks out, so that they erase nothing', async () => {
    const { fake, upsert } = merchant();
    const kept = { sku_code: '690', brand: '永固', remark: '备注', cost_price: '2' };
    fake.items.save('A1', { ...kept, unit: '个' });
    await upsert([sku(1, { sku_code: '', brand: ' ', remark: null, cost_price: undefined })], { api });
    expect(fake.items.get('A1')).toMatchObject({ ...kept, name: '螺栓 1' });
  });

  test('sends decimals digit for digit, and keeps 0 and false', async () => {
    const { fake, upsert } = merchant();
    const fields = { sale_price: '1234567890.1234567891', cost_price: 0, weight: 1.5, batch_enabled: false };
    expect(await upsert([sku(1, fields)], { api })).toEqual([]);
    expect(fake.items.get('A1')).toMatchObject({ ...fields, cost_price: '0', weight: '1.5' });
  });

  test('sends a batch again after a lost reply', async () => {
    const { fake, upsert } = merchant();
    fake.failNext('lose-reply');
    expect(await upsert(skus(3), { api })).toEqual([]);
    expect(fake.items.all()).toHaveLength(3);
  });
});

test('false disables an item, rather than putting it on standby', async () => {
  const { fake, upsert } = merchant();
  await upsert([sku(1, { enabled: true }), sku(2, { enabled: false }), sku(3)]);
  expect(fake.items.all().map(({ enabled }) => enabled)).toEqual([1, -1, 1]);
});

test('gives the older upload the leaf of a category, and its successor the path', async () => {
  const { upsert, uploads } = merchant();
  for (const api of ['upload', 'batchUpload']) await upsert([sku(1, { category: '五金 - 螺栓' })], { api });
  expect(uploads()).toEqual([
    expect.stringContaining('"c_name":"螺栓"'),
    expect.stringContaining('"category":"五金 - 螺栓"'),
  ]);
});

test.each([
  [{ unit: '' }, '"unit" is blank'],
  [{ unit: undefined }, '"unit" is blank'],
  [{ name: 12 }, '"name" must be text'],
  [{ enabled: 0 }, '"enabled" must be true or false'],
  [{ sale_price: '1,5' }, '"sale_price" must be a number'],
  [{ properties_value: '长'.repeat(101) }, 'over 100 characters'],
])('does not send an item with %j', async (fields, reason) => {
  const { fake, upsert } = merchant();
  expect(await upsert([sku(1, fields)])).toEqual([{ key: 'A1', reason: expect.stringContaining(reason) }]);
  expect(fake.stats.requests).toBe(0);
});

test('finds one bad item among 200 in at most 17 uploads', async () => {
  const { fake, upsert, uploads } = merchant({ quirks: { badItemFails: 'call' } });
  fake.refuse(({ sku_id }) => sku_id === 'A77' && '数值溢出');
  expect(keysOf(await upsert(skus(200)))).toEqual(['A77']);
  expect(uploads().length).toBeLessThanOrEqual(17);
});

test("a fault that is not the items' fails the write, and sets nothing aside", async () => {
  const { fake, upsert } = merchant({ clockOffsetMs: 700_000, quirks: { staleTimestampCode: 140 } });
  await expect(upsert(skus(50))).rejects.toMatchObject({ code: 'CLOCK_SKEW' });
  expect(fake.stats.requests).toBe(1);
});

test.each([1, 300])('catches a unit that did not take, among %i items', async (count) => {
  const { fake, upsert } = merchant();
  fake.items.save('A0', { unit: '箱' });
  expect(await upsert(skus(count))).toEqual([
    { key: 'A0', reason: expect.stringMatching(/"箱", not "个".*batchUpload/) },
  ]);
  expect(await upsert(skus(1), { api: 'batchUpload' })).toEqual([]);
  expect(fake.items.get('A0').unit).toBe('个');
});

test('uploads and reads back each 1,000 items in at most 17 requests, none throttled', async () => {
  const { fake, upsert } = merchant();
  const items = skus(5000);
  while (items.length) expect(await upsert(items.splice(0, 1000))).toEqual([]);
  expect(fake.stats.requests).toBeLessThanOrEqual(5 * 17);
  expect(fake.stats.throttled).toBe(0);
});

test('reads back a code with a comma in it', async () => {
  const { fake, upsert } = merchant();
  fake.items.save('A1,2', { unit: '箱' });
  expect(keysOf(await upsert([sku('1,2'), sku('3,4')]))).toEqual(['A1,2']);
});

test('without read-back, only an item with no verdict is looked up', async () => {
  const { fake, upsert, callsTo } = merchant();
  await upsert(skus(3), { readBack: false });
  expect(callsTo('query')).toHaveLength(0);
  fake.failNext({ status: 200, body: { code: 0, data: null } });
  expect(keysOf(await upsert([sku(0), sku(1, { name: '改名' })], { readBack: false }))).toEqual(['A1']);
});

test('reports both of two codes that Jushuitan takes for one', async () => {
  const { upsert } = merchant({ quirks: { codesIgnoreCase: true } });
  expect(keysOf(await upsert([sku('b'), sku('B'), sku('c')]))).toEqual(['Ab', 'AB']);
});

test('reports a code that Jushuitan cut short', async () => {
  const { upsert } = merchant({ quirks: { longText: 'cut' } });
  expect(await upsert([sku('9'.repeat(70))])).toMatchObject([
    { reason: expect.stringContaining('too long') },
  ]);
});

test('sends a code once a call, and keeps it enabled when another record takes it over', async () => {
  const { fake, write } = merchant({ quirks: { repeatedCode: 'refuse' } });
  const rejected = await write([
    change('delete', sku(1), 'old'),
    change('upsert', sku(1), 'new'),
    change('upsert', sku(1), 'same'),
    change('upsert', sku(1, { name: '另一个' }), 'rival'),
  ]);
  expect(keysOf(rejected)).toEqual(['rival']);
  expect(fake.items.all()).toMatchObject([{ ...sku(1), enabled: 1 }]);
});

test('a deleted record with no unit disables its item if there is one, and creates none', async () => {
  const { fake, upsert, write } = merchant();
  await upsert([sku(1)]);
  expect(await write([1, 2].map((number) => change('delete', sku(number, { unit: '' }))))).toEqual([]);
  expect(fake.items.all()).toMatchObject([{ ...sku(1), enabled: -1 }]);
});

test.each([false, true])(
  'a rename that only changes case ends enabled (case ignored: %s)',
  async (codesIgnoreCase) => {
    const { fake, upsert, write } = merchant({ quirks: { codesIgnoreCase } });
    await upsert([sku('bc')]);
    expect(await write([change('delete', sku('bc')), change('upsert', sku('BC'))])).toEqual([]);
    expect(fake.items.all().filter(({ enabled }) => enabled === 1)).toMatchObject([{ name: '螺栓 BC' }]);

    expect(await write([change('delete', sku('BC'))])).toEqual([]);
    expect(fake.items.all().map(({ enabled }) => enabled)).toEqual(codesIgnoreCase ? [-1] : [-1, -1]);
  },
);

test('a delete creates nothing, keeps the name that Jushuitan has, and waits for an item to show', async () => {
  const { fake, upsert, write } = merchant({ quirks: { readLagMs: 2000 } });
  await upsert([sku(1)], { readBack: false });
  expect(await write([1, 2].map((number) => change('delete', sku(number, { name: '从未上传' }))))).toEqual(
    [],
  );
  expect(fake.items.all()).toMatchObject([{ ...sku(1), enabled: -1 }]);
});

test.each(['row', 'call', 'rest-of-call', 'call-with-reasons'])(
  'ten refusals of any kind cost at most 20 calls, where a bad item fails its %s',
  async (badItemFails) => {
    // Each letter is an item: refused by the upload, refused by the read-back, or a refused delete.
    for (const kinds of [
      'uuuuuuuuuu',
      'rrrrrrrrrr',
      'dddddddddd',
      'urururuuru',
      'dddururuur',
      'dddddddrur',
    ]) {
      const { fake, write } = merchant({ quirks: { badItemFails } });
      const changes = [...kinds].map((kind, at) =>
        change(kind === 'd' ? 'delete' : 'upsert', sku(kind + at)),
      );
      for (const { key } of changes) fake.items.save(key, { name: '旧', unit: '箱' });
      fake.refuse(({ sku_id }) => !sku_id.startsWith('Ar') && '已锁定');
      expect(await write(changes)).toHaveLength(10);
      expect(fake.stats.requests, kinds).toBeLessThanOrEqual(20);
    }
  },
);

test('code 160 gives each item its own reason, with no halving', async () => {
  const { fake, upsert, uploads } = merchant({ quirks: { badItemFails: 'call-with-reasons' } });
  fake.refuse(({ sku_id }) => ({ A7: '分类不存在', A99: '数值溢出' })[sku_id]);
  expect(await upsert(skus(200))).toEqual([
    { key: 'A7', reason: 'Jushuitan refused the item: 分类不存在' },
    { key: 'A99', reason: 'Jushuitan refused the item: 数值溢出' },
  ]);
  expect(uploads()).toHaveLength(2);
  expect(fake.items.all()).toHaveLength(198);
});

test.each([{ datas: [{ sku_id: 'A1', msg: '分类不存在' }] }, { data: { datas: ['分类不存在'] } }])(
  'the error of any call with code 160 holds the reasons in %j',
  async (reasons) => {
    const { fake, ping } = merchant();
    fake.failNext({ status: 200, body: { code: 160, msg: '保存失败', ...reasons } });
    await expect(ping()).rejects.toThrow(/保存失败; (A1 )?分类不存在/);
  },
);
