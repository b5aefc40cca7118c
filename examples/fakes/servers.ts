import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createJushuitan } from '@sync/sink-jushuitan';
import {
  type FakeOptions,
  type FakeServer,
  fakeJushuitan,
  fakeKingdeeCloud,
  fakeKingdeeKapi,
  fakeYxc,
} from '@sync/testing';

/** Starts all four fake vendors on loopback ports, and gives a client for each that reaches it over HTTP. */
export async function startFakes({ materials = 300, ...options }: FakeOptions & { materials?: number } = {}) {
  const fakes = {
    yxc: fakeYxc({ ...options, materials }),
    cloud: fakeKingdeeCloud(options),
    kapi: fakeKingdeeKapi({ ...options, receiptNotices: 120 }),
    jushuitan: fakeJushuitan(options),
  };
  const listening: { close(): Promise<void> }[] = [];
  async function overHttp<Options>(fake: FakeServer & { options: Options }, path = '') {
    const server = await fake.listen();
    listening.push(server);
    return { ...fake.options, fetch: undefined, baseUrl: server.url + path };
  }
  return {
    fakes,
    yxc: createKingdeeYxc(await overHttp(fakes.yxc)),
    cloud: createKingdeeCloud(await overHttp(fakes.cloud, '/K3Cloud')),
    kapi: createKingdeeKapi(await overHttp(fakes.kapi, new URL(fakes.kapi.options.baseUrl).pathname)),
    jushuitan: createJushuitan(await overHttp(fakes.jushuitan)),
    close: async () => void (await Promise.all(listening.map((server) => server.close()))),
  };
}

export type Fakes = Awaited<ReturnType<typeof startFakes>>['fakes'];
