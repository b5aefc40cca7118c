import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';

test.each([
  ['YXC', fakeYxc, createKingdeeYxc, { path: 'bd/currency' }],
  ['K3', fakeKingdeeCloud, createKingdeeCloud, { operation: 'View', form: 'BD_MATERIAL', data: {} }],
  ['kapi', fakeKingdeeKapi, createKingdeeKapi, { path: '/kapi/v2/list' }],
  ['Jushuitan', fakeJushuitan, createJushuitan, { path: '/open/sku/query' }],
])('%s takes the signal of a request as its second argument', async (_name, fake, create, request) => {
  const { options, stats } = fake();
  const reason = new Error('Called off.');

  await expect(create(options).request(request, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);

  expect(stats.requests).toBe(0);
});
