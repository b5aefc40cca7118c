import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** A fake on a loopback port. */
export interface Listening {
  /** As in `http://127.0.0.1:49152`. */
  url: string;
  /** Stops listening and breaks the open connections. */
  close(): Promise<void>;
}

/** A request whose body has been read. */
export interface Received {
  method: string;
  url: URL;
  headers: Headers;
  body: string;
}

type Answer = (request: Received, signal: AbortSignal) => Promise<Response>;

async function relay(answer: Answer, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  const gone = new AbortController();
  outgoing.once('close', () => outgoing.writableEnded || gone.abort());
  const response = await answer(
    {
      method: incoming.method ?? 'GET',
      url: new URL(`http://${incoming.headers.host}${incoming.url}`),
      headers: new Headers(incoming.headers as Record<string, string>),
      body: Buffer.concat(await incoming.toArray()).toString(),
    },
    gone.signal,
  );
  outgoing.writeHead(response.status, [...response.headers].flat());
  // Each chunk is flushed before the next is asked for, so that a body that breaks is seen in part.
  for await (const chunk of response.body ?? []) await new Promise((sent) => outgoing.write(chunk, sent));
  outgoing.end();
}

/** Serves `answer` on a loopback port. If it rejects, the connection is broken. */
export async function listen(answer: Answer, port: number): Promise<Listening> {
  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, outgoing) => {
    relay(answer, incoming, outgoing).catch(() => outgoing.destroy());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((closed) => {
        server.close(() => closed());
        server.closeAllConnections();
      }),
  };
}
