import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isInstalled, startServer } from '../servers/index.ts';
import { eventually, everyMinute, fleetOf, useRedis } from './support.ts';

const MINUTE = [{ limit: 100, perMs: 60_000 }];

/** One address for whichever Redis is the `target`, as a cloud's endpoint is. */
async function frontOf(target: string) {
  const sockets: Socket[] = [];
  const server = createServer((near) => {
    const far = connect(Number(new URL(front.target).port), '127.0.0.1');
    sockets.push(near, far);
    near.on('error', () => {}).pipe(far);
    far.on('error', () => {}).pipe(near);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const front = {
    target,
    url: `redis://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Leaves the open connections open, and carries nothing more on them. */
    silence: () => sockets.map((socket) => socket.unpipe()),
  };
  return front;
}

/** A worker with one tenant, and a wait for its next run. */
function serve(connection: Parameters<typeof fleetOf>[0]) {
  let reads = 0;
  const fleet = fleetOf(connection, () => [everyMinute('items', () => [{ id: `${++reads}` }])]);
  const worker = fleet.start({ namespaces: () => ['a'] });
  const runsAgain = (before = reads) => eventually(() => expect(reads).toBeGreaterThan(before + 1));
  return { worker, runsAgain, logged: fleet.logged };
}

/** Timers that run as usual, and can also be made to jump ahead. */
function useSkippableTimers(): void {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

describe.runIf(isInstalled('redis'))('a worker', () => {
  const redis = useRedis();
  const as = (user: string) => redis.url.replace('//', `//${user}:CANARY@`);

  test('fails a wake while Redis refuses its password, and serves once it is accepted', async () => {
    const { worker, runsAgain } = serve(as('late'));
    const error = await worker.wake('a').catch((error) => error);
    expect(error).toMatchObject({ code: 'AUTH_FAILED', message: expect.stringContaining('WRONGPASS') });
    expect(error.cause).toBeUndefined();

    await redis.client.acl('SETUSER', 'late', 'on', '>CANARY', '~*', '+@all');
    await runsAgain();
    await worker.wake('a');
  });

  test('fails a wake that is still waiting when it closes', async () => {
    const { worker } = serve(redis.url);
    const waking = expect(worker.wake('a')).rejects.toMatchObject({ code: 'CLOSED' });
    await Promise.all([waking, worker.close()]);
  });

  test('fails its callers when its connections fall silent, and goes on over new ones', async () => {
    useSkippableTimers();
    const front = await frontOf(redis.url);
    const { worker, runsAgain } = serve(front.url);
    await runsAgain();

    front.silence();
    const calls = Promise.allSettled([worker.wake('a'), worker.shared.rateLimit.reserve('key', MINUTE)]);
    await vi.advanceTimersByTimeAsync(11_000);
    expect(await calls).toMatchObject([{ reason: { code: 'UNAVAILABLE' } }, { status: 'rejected' }]);
    await vi.advanceTimersByTimeAsync(5000);
    await runsAgain();
  });

  test('follows its address to the new primary when the old one has become a replica', async () => {
    const primary = await startServer('redis');
    onTestFinished(() => primary.stop());
    const front = await frontOf(redis.url);
    const { runsAgain } = serve(front.url);
    await runsAgain();

    front.target = primary.url;
    await redis.client.replicaof('127.0.0.1', new URL(primary.url).port);
    onTestFinished(async () => void (await redis.client.replicaof('NO', 'ONE')));
    await runsAgain();
  });

  test('does not hammer a Redis that is out of memory, and serves once it has room', async () => {
    await redis.client.config('SET', 'maxmemory', 1);
    await redis.client.config('RESETSTAT');
    const { runsAgain, logged } = serve(redis.url);
    await eventually(() => expect(logged[0]).toContain('OOM'));
    await sleep(1000);
    const errors = await redis.client.info('errorstats');
    await redis.client.config('SET', 'maxmemory', 0);
    expect(Number(/errorstat_OOM:count=(\d+)/.exec(errors)?.[1])).toBeLessThan(100);
    await runsAgain();
  });

  test('leaves the event loop free when its user may not call INFO', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    await redis.client.acl('SETUSER', 'limited', 'on', '>CANARY', '~*', '+@all', '-@dangerous');
    const { worker, logged } = serve(as('limited'));
    await eventually(() => expect(logged[0]).toContain("'info' command"));
    await expect(worker.wake('a')).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
  });

  test.each([{ commandTimeout: 1 }, { stringNumbers: true }])(
    'is not upset by the host’s own setting %j',
    async (setting) => {
      const { runsAgain, logged } = serve({ url: redis.url, ...setting });
      await runsAgain();
      expect(logged).toEqual([]);
    },
  );
});
