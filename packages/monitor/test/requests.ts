import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { onTestFinished } from 'vitest';

export const anyone = { authorize: () => true };

/** What the dashboard's own script sends with an action. */
export const fromOurPage = { 'sync-dashboard-action': 't0ken', cookie: 'sync-dashboard-action=t0ken' };

export async function ask(dashboard, query = {}, init = {}) {
  const response = await dashboard(
    new Request(`http://127.0.0.1/any/path?${new URLSearchParams(query)}`, init),
  );
  const html = await response.text();
  const text = html
    .replace(/<(style|script).*?<\/\1>|<[^>]+>/gs, ' ')
    .replaceAll('&quot;', '"')
    .replace(/\s+/g, ' ');
  return { status: response.status, headers: response.headers, html, text };
}

export const post = (dashboard, query, headers = fromOurPage) =>
  ask(dashboard, query, { method: 'POST', headers });

export const nodeHandler = (fetch) => getRequestListener(fetch, { overrideGlobalObjects: false });

/** Serves a Node handler on loopback until the test ends, and gives its origin. */
export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Holds a table's next run halfway, until the function that this gives is called. */
export function holdMidway(erp) {
  let release;
  erp.midway = new Promise((resolve) => {
    release = resolve;
  });
  return release;
}
