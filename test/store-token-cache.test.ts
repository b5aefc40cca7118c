import { memoryStore, readAll, storeTokenCache } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';

test('clients that start together share one sign-in, and the store holds no token in the clear', async () => {
  const yxc = fakeYxc();
  const store = memoryStore();
  const tokens = new Set();
  const fetch = (request) => {
    tokens.add(request.headers.get('app-token') ?? 'none yet');
    return yxc.options.fetch(request);
  };
  const read = () =>
    readAll(createKingdeeYxc({ ...yxc.options, fetch, tokenCache: storeTokenCache(store) }).currencies());
  await Promise.all([read(), read(), read()]);
  await read();

  expect(yxc.requests.filter(({ url }) => url.pathname.endsWith('kingdee_auth_token'))).toHaveLength(1);
  const stored = JSON.stringify([...(await store.heads('\u0001tokens'))]);
  expect([
    stored.includes('memo'),
    tokens.size,
    [...tokens].filter((token) => stored.includes(token)),
  ]).toEqual([true, 2, []]);
});
