import { createKingdeeCloud } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, fakeKingdeeCloud, fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';
import { copying, world } from './support.ts';

test('K3 tries again after a passing fault of its gateway', async () => {
  const place = world();
  const fake = fakeKingdeeCloud({ clock: place.clock });
  fake.failNext({ status: 519, body: { errcode: 5004, description: 'Timeout[GW]' } });
  const { run, held } = copying({ source: createKingdeeCloud(fake.options).auxiliaryData() }, place);
  await run();
  expect(held.size).toBe(30);
});

test.each([
  { status: 519, body: { errcode: 5001, description: 'API not found[GW]' } },
  { status: 404, body: 'Not Found' },
])('YXC takes its second look by scanning where the detail API answers $status', async (reply) => {
  const place = world();
  const fake = fakeYxc({ clock: place.clock, currencies: 10 });
  const { run, held } = copying({ source: createKingdeeYxc(fake.options).currencies() }, place);
  await run();
  fake.currencies.remove(fake.currencies.ids()[3]);
  fake.failNext(reply, { times: 99, when: ({ url }) => url.pathname.endsWith('_detail') });
  const before = fake.requests.length;
  await run({ mode: 'full' });
  expect([...held.keys()].sort()).toEqual(fake.currencies.ids().sort());
  expect(
    fake.requests
      .slice(before)
      .map(({ url }) => url.pathname.split('/').at(-1))
      .join(),
  ).toMatch(/currency_detail,currency$/);
});

test('a tiny Jushuitan price is stored in plain digits', async () => {
  const place = world();
  const fake = fakeJushuitan({ clock: place.clock });
  fake.failNext({
    status: 200,
    body: '{"code":0,"data":{"datas":[{"sku_id":"A","cost_price":0.0000001}],"data_count":1,"has_next":false}}',
  });
  const source = createJushuitan(fake.options).items({ earliest: new Date(place.clock.now()) });
  const { run, held } = copying({ source }, place);
  await run();
  expect(held.get('A').cost_price).toBe('0.0000001');
});
