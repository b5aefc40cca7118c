import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ServerKind } from './recipes.ts';
import { type Server, startServer } from './server.ts';

/**
 * Keeps servers for a whole test run, and starts each when it is first asked for. Each worker has its own, so a test
 * that locks a server or changes its settings disturbs no test that runs beside it.
 */
export async function startLender(): Promise<{ url: string; stop(): Promise<void> }> {
  const servers = new Map<string, Promise<Server>>();
  const desk = createServer(({ url: path = '' }, response) => {
    const server = servers.get(path) ?? startServer(path.split('/')[1] as ServerKind);
    servers.set(path, server);
    server.then(
      ({ url }) => response.end(url),
      (error) => response.writeHead(500).end(String(error)),
    );
  }).listen(0, '127.0.0.1');
  await once(desk, 'listening');
  return {
    url: `http://127.0.0.1:${(desk.address() as AddressInfo).port}`,
    async stop() {
      desk.close();
      await Promise.allSettled([...servers.values()].map(async (server) => (await server).stop()));
    },
  };
}

/** The URL of this worker's server of a kind. */
export async function borrowServer(lenderUrl: string, kind: ServerKind): Promise<string> {
  const response = await fetch(`${lenderUrl}/${kind}/${process.env.VITEST_POOL_ID}`);
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}
