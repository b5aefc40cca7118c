import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { type FakeYxc, fakeYxc } from '@sync/testing';

/** What a client needs to reach the server. */
export type YxcSite = FakeYxc['credentials'] & { baseUrl: string };

const LIST = '/jdy/v2/bd/material';
const MOST_ROW_BYTES = 1000;

/** Reads one of the fake's lists into a buffer, so that any page of any size is a slice of it. */
async function serialise(fake: FakeYxc, enable: number, mostRows: number) {
  const yxc = createKingdeeYxc(fake.options);
  const bytes = Buffer.allocUnsafe(mostRows * MOST_ROW_BYTES);
  const starts = [0];
  for (let page = 1, end = 0; starts.length === (page - 1) * 100 + 1; page++) {
    const params = { enable, page, page_size: 100 };
    const { rows } = await yxc.request<{ rows: unknown[] }>({ path: LIST, params });
    for (const row of rows) {
      end += bytes.write(`,${JSON.stringify(row)}`, end);
      starts.push(end);
    }
  }
  const count = starts.length - 1;
  return (page: number, size: number) => [
    Buffer.from(`{"errcode":0,"description":"success","data":{"count":"${count}","page":${page},"rows":[`),
    bytes.subarray((starts[(page - 1) * size] ?? bytes.length) + 1, starts[Math.min(page * size, count)]),
    Buffer.from(']}}'),
  ];
}

/**
 * The fake's materials, served too cheaply to be the limit: a page is neither built nor checked for its signature.
 * Signing in goes to the fake itself.
 */
export async function yxcServer({ materials, latencyMs = 0 }: { materials: number; latencyMs?: number }) {
  const fake = fakeYxc({ materials, rateLimit: false });
  const pagesOf = { 1: await serialise(fake, 1, materials), 0: await serialise(fake, 0, materials) };

  async function answer({ url = '', method, headers }: IncomingMessage): Promise<Uint8Array[]> {
    const address = new URL(url, fake.options.baseUrl);
    const param = (name: string) => Number(address.searchParams.get(name));
    if (address.pathname === '/usage') {
      const { user, system } = process.cpuUsage();
      return [Buffer.from(JSON.stringify({ cpuMs: (user + system) / 1000 }))];
    }
    if (latencyMs) await sleep(latencyMs);
    if (address.pathname === LIST) return pagesOf[param('enable') ? 1 : 0](param('page'), param('page_size'));
    const reply = await fake.fetch(address, { method, headers: headers as Record<string, string> });
    return [new Uint8Array(await reply.arrayBuffer())];
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
    const parts = await answer(request);
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    response.writeHead(200, { 'content-type': 'application/json;charset=utf-8', 'content-length': length });
    response.cork();
    for (const part of parts) response.write(part);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { site: { ...fake.credentials, baseUrl } };
}

/** Adds to the result of `work` the CPU time that the server spent meanwhile. */
export async function withServerUsage<T>({ baseUrl }: YxcSite, work: () => Promise<T>) {
  const usage = async () => (await fetch(`${baseUrl}/usage`)).json() as Promise<{ cpuMs: number }>;
  const before = await usage();
  const result = await work();
  return { ...result, serverCpuMs: (await usage()).cpuMs - before.cpuMs };
}
