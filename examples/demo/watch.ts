import { once } from 'node:events';
import { serve } from '@hono/node-server';
import type { Sync } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import { seededRandom } from '@sync/testing';
import type { Fakes } from '../fakes/servers.ts';
import { heading, say } from './terminal.ts';

const CHANGE_MS = 5000;

/** Keeps the fake ERP changing and the dashboard up, until the process is told to stop. */
export async function watch(sync: Sync, { yxc, kapi }: Fakes, port: number): Promise<void> {
  const dashboard = createDashboard(sync, {
    // It listens on loopback and shows made-up records. A real host checks who is asking.
    authorize: (request) => ['127.0.0.1', 'localhost'].includes(new URL(request.url).hostname),
    actions: true,
  });
  const server = serve({
    fetch: (request) => dashboard(request),
    hostname: '127.0.0.1',
    port,
    overrideGlobalObjects: false,
  });
  await once(server, 'listening');
  heading(`Dashboard: http://127.0.0.1:${(server.address() as { port: number }).port}/`);
  say('The fake ERP changes every few seconds. Ctrl-C stops.');

  const random = seededRandom(1);
  const changing = setInterval(() => {
    yxc.materials.edit(random.pick(yxc.materials.ids()), {
      model: `M${random.int(4, 20)}*${random.int(10, 90)}`,
    });
    if (random.int(1, 3) === 1) yxc.materials.add();
    kapi.receiptNotices.add();
    // The schedules tick every five minutes, which is too long to sit and watch.
    for (const name of ['materials', 'items', 'receipts']) sync.run(name).catch(() => {});
  }, CHANGE_MS);
  sync.start();

  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  clearInterval(changing);
  server.close();
}
