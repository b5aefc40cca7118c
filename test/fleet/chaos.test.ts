import { createSync, defineStrategy, fromRecords, type Store } from '@sync/core';
import { type FakeServer, fakeKingdeeCloud, fakeYxc } from '@sync/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isInstalled, useDatabases, useStore } from '../servers/index.ts';
import { type Plan, startWorker } from './processes.ts';
import { scaledClock } from './scaled.ts';
import { contentsOf, eventually, useRedis } from './support.ts';

// A minute lasts 20 s, for crons and for quotas.
const SCALE = 3;
const LEASE_MS = 5000;
const PATIENCE_MS = 200_000;

const postgres = useDatabases('postgres');

async function urlOf(fake: FakeServer): Promise<string> {
  const { url, close } = await fake.listen();
  onTestFinished(close);
  return url;
}

/** A dataset as sorted `id name` lines. */
async function linesIn(store: Store, namespace: string, name: string): Promise<string[]> {
  const strategy = defineStrategy({
    name,
    source: fromRecords<Record<string, string>>(() => [], { key: () => '' }),
  });
  const lines = [];
  for await (const row of createSync({ store, namespace, strategies: [strategy] })
    .dataset(strategy)
    .scan()) {
    lines.push(`${row.id ?? row.FMATERIALID} ${row.name ?? row.FName}`);
  }
  return lines.sort();
}

describe.runIf(isInstalled('redis') && postgres.available)('three worker processes', () => {
  const redis = useRedis();

  test('keep 50 tenants exact and within quota through a kill, a freeze and a Redis restart', {
    timeout: 3 * PATIENCE_MS,
  }, async () => {
    const origin = Date.now();
    const clock = scaledClock(SCALE, origin);
    const plan: Plan = {
      redis: redis.url,
      postgres: await postgres.create(),
      scale: SCALE,
      origin,
      leaseMs: LEASE_MS,
      tenants: {},
    };
    // The first two need more calls for one load than a minute allows.
    const books = Array.from({ length: 40 }, (_, i) =>
      fakeYxc({ clock, seed: i + 1, materials: i < 2 ? 620 : 30 }),
    );
    const sites = Array.from({ length: 10 }, () => fakeKingdeeCloud({ clock }));
    const truths = new Map<string, () => string[]>();
    for (const [i, book] of books.entries()) {
      plan.tenants[`book${i}`] = { yxc: { ...book.credentials, baseUrl: await urlOf(book) }, detail: i < 2 };
      truths.set(`book${i}`, () => book.materials.all().map(({ id, name }) => `${id} ${name}`));
    }
    for (const [i, site] of sites.entries()) {
      const { accountId, username, appId, appSecret } = site.credentials;
      plan.tenants[`site${i}`] = {
        cloud: { accountId, username, appId, appSecret, baseUrl: `${await urlOf(site)}/K3Cloud` },
      };
      truths.set(`site${i}`, () =>
        site
          .form('BD_MATERIAL')
          .ids()
          .map((id) => `${id} ${site.form('BD_MATERIAL').get(id).FName}`),
      );
    }
    const editAll = (name: string) => {
      for (const { materials } of books) materials.edit(materials.add(), { name });
      for (const { materials } of books) materials.edit(materials.ids()[0] ?? '', { name });
      for (const site of sites) site.form('BD_MATERIAL').add({ FName: name });
    };

    const workers = [1, 2, 3].map(() => startWorker(plan));
    /** The workers, of those never signalled, that are running a tenant's load. */
    const runners = (tenant: string) =>
      workers.filter(
        ({ heard, child }) =>
          !child.killed && heard.findLast((line) => line.startsWith(`${tenant} items`))?.endsWith('started'),
      );
    /** Signals whichever worker makes the 300th call of a big tenant's first load. */
    const strike = (i: number, signal: NodeJS.Signals) =>
      new Promise<(typeof workers)[number]>((struck) => {
        const stop = books[i]?.beforeRequest(() => {
          const [loader] = runners(`book${i}`);
          if (!loader || (books[i]?.stats.requests ?? 0) < 300) return;
          loader.child.kill(signal);
          stop?.();
          struck(loader);
        });
      });

    const [killed, frozen] = await Promise.all([strike(0, 'SIGKILL'), strike(1, 'SIGSTOP')]);
    editAll('during the freeze');
    await eventually(() => expect(runners('book1')).toHaveLength(1), PATIENCE_MS);
    frozen.child.kill('SIGCONT');
    await eventually(() => expect(frozen.heard).toContain('book1 items LEASE_LOST'), PATIENCE_MS);

    await redis.server.restart();
    editAll('after the restart');

    const store = useStore(plan.postgres);
    for (const [tenant, truth] of truths) {
      for (const name of ['items', 'copies']) {
        await eventually(
          async () => expect(await linesIn(store, tenant, name), tenant).toEqual(truth().sort()),
          PATIENCE_MS,
          500,
        );
      }
    }
    expect(books.map(({ stats }) => stats.throttled)).toEqual(books.map(() => 0));
    const contents = await contentsOf(redis.client);
    for (const secret of [...books.flatMap((book) => book.secrets()), 'after the restart'])
      expect(contents).not.toContain(secret);
    for (const worker of workers.filter((each) => each !== killed)) {
      expect(await worker.close()).toEqual({ exitCode: 0, output: '' });
    }
  });

  test.each(['before it starts', 'while it runs'])('can exit if Redis went down %s', async (when) => {
    const plan = {
      redis: redis.url,
      postgres: await postgres.create(),
      scale: 1,
      origin: 0,
      leaseMs: 30_000,
      tenants: {},
    };
    onTestFinished(() => redis.server.restart());
    if (when === 'before it starts') await redis.server.kill();
    const worker = startWorker(plan);
    await eventually(() => expect(worker.heard).toEqual(['up']));
    if (when === 'while it runs') {
      await eventually(async () => expect(await redis.client.exists('sync:roster')).toBe(1));
      await redis.server.kill();
    }
    expect(await worker.close()).toEqual({ exitCode: 0, output: '' });
  });
});
