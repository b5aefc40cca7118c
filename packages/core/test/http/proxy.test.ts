import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { EnvHttpProxyAgent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onLoopback } from './api.ts';

test("the manual's line sends requests through the proxy that the environment names", async () => {
  const { http, url } = await onLoopback();
  const { host, port } = new URL(url);
  const tunnels = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(port), '127.0.0.1'), socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  for (const name of ['http_proxy', 'https_proxy'])
    vi.stubEnv(name, `http://127.0.0.1:${proxy.address().port}`);
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  const before = getGlobalDispatcher();

  setGlobalDispatcher(new EnvHttpProxyAgent());

  onTestFinished(async () => {
    await getGlobalDispatcher().destroy();
    setGlobalDispatcher(before);
    vi.unstubAllEnvs();
    proxy.close();
  });
  expect(await http.request({ path: '/a' })).toEqual({ ok: true });
  expect(tunnels).toEqual([host]);
});
