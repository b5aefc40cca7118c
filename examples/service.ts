// A service that embeds the library: it answers look-ups from a dataset, shows the dashboard and stops cleanly.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { createSync, SyncError } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import { Hono } from 'hono';
import { basicAuth } from 'hono/basic-auth';
import { connect } from './erp.ts';
import { itemMasterJob } from './jobs/item-master.ts';

const erp = await connect();
const { items } = itemMasterJob(erp);
const sync = createSync({ store: erp.store, strategies: [items], logger: console });

const password = process.env.SERVICE_PASSWORD || randomUUID();
if (!process.env.SERVICE_PASSWORD) console.log(`Sign in as admin, with the password ${password}`);

const app = new Hono().use(basicAuth({ username: 'admin', password }));

// A look-up reads the store, so it is quick, spends no quota and works while the ERP is down.
app.get('/items/:number', async (c) => {
  const item = await sync.dataset(items).getBy('number', c.req.param('number'));
  return item ? c.json(item) : c.json({ error: 'There is no such item.' }, 404);
});

// Whoever gets this far has signed in above.
app.mount('/sync', createDashboard(sync, { authorize: () => true, actions: true, onError: console.error }));

app.onError((error, c) => {
  if ('getResponse' in error) return error.getResponse();
  if (error instanceof SyncError)
    return c.json({ error: error.message }, error.code === 'AMBIGUOUS_MATCH' ? 409 : 503);
  console.error(error);
  return c.json({ error: 'Something went wrong.' }, 500);
});

const stopping = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
const server = serve(
  { fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) },
  ({ port }) =>
    console.log(`Look up http://127.0.0.1:${port}/items/SP00012 or open http://127.0.0.1:${port}/sync`),
);

sync.start();
// Do not wait for the first tick. A failure is logged, and the schedule tries again.
sync.run(items).catch(() => {});

await stopping;
// Answer the requests in hand, then checkpoint any run. Nothing is left open, so the process ends by itself.
await once(server.close(), 'close');
await sync.close();
await erp.close();
