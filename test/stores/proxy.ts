import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A loopback proxy to a database, which can break one connection in the middle of what its client sends. */
export async function useProxy(url: string) {
  const { hostname, port, protocol } = new URL(url);
  let fault: { bytes: number; kind: 'cut' | 'silence'; struck?: () => void } | undefined;
  let frozen = false;
  const open = new Map<Socket, () => void>();
  const proxy = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    const server = connect({
      host: hostname,
      port: Number(port) || (protocol === 'mysql:' ? 3306 : 5432),
      noDelay: true,
    });
    let silent = false;
    let deaf = false;
    server.on('error', () => client.destroy()).pipe(client);
    client
      .on('error', () => {})
      .on('close', () => {
        open.delete(client);
        server.destroy();
      });
    client.on('end', () => deaf || client.end());
    open.set(client, () => {
      silent = true;
      deaf = true;
      server.unpipe(client);
    });
    if (frozen) open.get(client)?.();
    client.on('data', (chunk) => {
      if (silent) return;
      server.write(chunk.subarray(0, fault?.bytes));
      if (!fault) return;
      fault.bytes -= chunk.length;
      if (fault.bytes > 0) return;
      silent = true;
      if (fault.kind === 'cut') client.destroy();
      fault.struck?.();
      fault = undefined;
    });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => {
    proxy.close();
    for (const client of open.keys()) client.destroy();
  });
  await once(proxy, 'listening');
  return {
    url: Object.assign(new URL(url), { hostname: '127.0.0.1', port: (proxy.address() as AddressInfo).port })
      .href,
    /** Stops forwarding on the open sockets for good, and on new ones until `thaw`. No socket is closed. */
    freeze() {
      frozen = true;
      for (const silence of open.values()) silence();
    },
    thaw() {
      frozen = false;
    },
    afterBytes(bytes: number, kind: 'cut' | 'silence', struck?: () => void) {
      fault = { bytes, kind, struck };
    },
  };
}
