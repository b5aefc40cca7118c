import { fakeJushuitan, fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';
import { onTestFinished } from 'vitest';

/** The four fakes on loopback until the test ends, with the variables by which the programs reach them. */
export async function startVendors({ items = 0 } = {}) {
  const fakes = {
    yxc: fakeYxc({ materials: 30, rateLimit: false }),
    cloud: fakeKingdeeCloud(),
    kapi: fakeKingdeeKapi({ receiptNotices: 20, rateLimit: false }),
    jushuitan: fakeJushuitan({ items, receipts: items, rateLimit: false }),
  };
  const clients = { earliest: Date.now() - 40 * 86_400_000 };
  for (const [name, fake] of Object.entries(fakes)) {
    const { url, close } = await fake.listen();
    onTestFinished(close);
    const { fetch: _fetch, clock: _clock, baseUrl, ...options } = fake.options;
    clients[name] = { ...options, baseUrl: url + new URL(baseUrl).pathname.replace(/\/$/, '') };
  }
  const { yxc, jushuitan } = clients;
  const variables = {
    CLIENTS: JSON.stringify(clients),
    YXC_BASE_URL: yxc.baseUrl,
    YXC_CLIENT_ID: yxc.clientId,
    YXC_CLIENT_SECRET: yxc.clientSecret,
    YXC_OUTER_INSTANCE_ID: yxc.outerInstanceId,
    JUSHUITAN_BASE_URL: jushuitan.baseUrl,
    JUSHUITAN_APP_KEY: jushuitan.appKey,
    JUSHUITAN_APP_SECRET: jushuitan.appSecret,
  };
  return { ...fakes, variables };
}
