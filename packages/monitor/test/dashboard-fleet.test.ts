import { memoryStore, SyncError } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import { expect, onTestFinished, test, vi } from 'vitest';
import { anyone, ask, holdMidway, post } from './requests.ts';
import { rows, shop } from './scenes.ts';

/** Tenants in one store, which counts the syncs that it has built and that are still open. */
function fleetOf(listed, prepare = (_erp, _namespace) => {}) {
  const store = memoryStore();
  const fleet = {
    listed,
    built: [],
    open: 0,
    namespaces: async () => fleet.listed,
    async createSync(namespace) {
      const { sync, erp } = shop(
        rows(4, (i) => ({ id: `${namespace}-${i}` })),
        {},
        { store, namespace },
      );
      await prepare(erp, namespace);
      fleet.built.push(namespace);
      fleet.open++;
      let closed;
      return { ...sync, close: () => (closed ??= sync.close().then(() => fleet.open--)) };
    },
    async run(namespace) {
      const sync = await fleet.createSync(namespace);
      await sync.runAll().catch(() => {});
      await sync.close();
    },
  };
  return fleet;
}

function useFakeTimers() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('lists tenants worst first, whether or not each can be built', async () => {
  useFakeTimers();
  const fleet = fleetOf(['a-well', 'b-new', 'c-down', 'd-broken'], (erp, namespace) => {
    if (namespace === 'c-down') erp.error = new SyncError('UNAVAILABLE', 'Down.');
    if (namespace === 'd-broken') throw new Error('Cannot use the password CANARY.');
  });
  await Promise.all([fleet.run('a-well'), fleet.run('c-down')]);
  const onError = vi.fn();
  const dashboard = createDashboard(fleet, { ...anyone, onError });
  const [list, broken] = [await ask(dashboard), await ask(dashboard, { tenant: 'd-broken' })];
  expect(list.text).toMatch(
    /3 of 4 tenants need a look.*d-broken Cannot be opened.*c-down Failing materials.*b-new No data yet.*a-well Healthy 4 /,
  );
  expect(broken.status).toBe(500);
  expect(list.html + broken.html).not.toContain('CANARY');
  expect(onError).toHaveBeenCalledTimes(2);
  expect(fleet.open).toBe(0);
});

test('a tenant that hangs does not hold up the list, and is closed when it comes', async () => {
  useFakeTimers();
  let arrive;
  const fleet = fleetOf(
    ['quick', 'slow'],
    (_, namespace) => namespace === 'slow' && new Promise((resolve) => (arrive = resolve)),
  );
  const dashboard = createDashboard(fleet, anyone);
  const asked = ask(dashboard);
  await vi.waitFor(() => expect([fleet.built, fleet.open]).toEqual([['quick'], 0]));
  await vi.advanceTimersByTimeAsync(2000);
  expect((await asked).text).toMatch(/Checking tenants: 1 of 2 so far.*quick No data yet/);
  await vi.advanceTimersByTimeAsync(10_000);
  expect((await ask(dashboard)).text).toMatch(/slow Cannot be opened.*quick No data yet/);
  arrive();
  await vi.waitFor(() => expect([fleet.built, fleet.open]).toEqual([['quick', 'slow'], 0]));
});

test('hundreds of tenants are built a few at a time, once for all readers, and again later', async () => {
  useFakeTimers();
  let mostOpen = 0;
  const fleet = fleetOf(
    rows(250, (i) => `t${1000 + i}`),
    () => (mostOpen = Math.max(mostOpen, fleet.open)),
  );
  const dashboard = createDashboard(fleet, anyone);
  const pages = await Promise.all([{}, { page: 3 }, { q: 'T112' }].map((query) => ask(dashboard, query)));
  expect(pages.map(({ text }) => text.match(/\bt\d{4}\b/g).length)).toEqual([100, 50, 10]);
  expect(fleet.built).toHaveLength(250);
  expect(mostOpen).toBeLessThanOrEqual(16);

  fleet.listed = ['t1000'];
  await fleet.run('t1000');
  vi.advanceTimersByTime(31_000);
  expect((await ask(dashboard)).text).toContain('1 tenant is fresh and whole');
});

test('only a listed tenant that authorize admits is built', async () => {
  const fleet = fleetOf(['mine', 'theirs']);
  await fleet.run('mine');
  const dashboard = createDashboard(fleet, {
    authorize: (_, { namespace }) => ['mine', 'gone'].includes(namespace),
  });
  const refused = [{}, { tenant: 'theirs' }, 'tenant=theirs&tenant=mine', { tenant: 'gone' }];
  const answers = await Promise.all(refused.map((query) => ask(dashboard, query)));
  expect(answers.map(({ status }) => status)).toEqual([403, 403, 403, 404]);
  const { text } = await ask(dashboard, {
    tenant: 'mine',
    strategy: 'materials',
    view: 'record',
    q: 'mine-1',
  });
  expect(text).toContain('id mine-1');
  expect(fleet.built).toEqual(['mine', 'mine']);
});

test('a sync of another namespace is not shown under a tenant’s name', async () => {
  const fleet = { namespaces: () => ['a'], createSync: () => shop().sync };
  const { status, text } = await ask(createDashboard(fleet, anyone), { tenant: 'a' });
  expect([status, text]).toEqual([500, expect.stringContaining('another namespace')]);
});

test.each(['it ends', 'the dashboard closes'])('a run keeps its sync open until %s', async (until) => {
  let release;
  const fleet = fleetOf(['a'], (erp) => (release = holdMidway(erp)));
  const dashboard = createDashboard(fleet, { ...anyone, actions: true });
  await post(dashboard, { tenant: 'a', strategy: 'materials', action: 'run' });
  await vi.waitFor(() => expect([fleet.built.length, fleet.open]).toEqual([2, 1]));
  const closing = until === 'it ends' ? undefined : dashboard.close();
  release();
  await vi.waitFor(() => expect(fleet.open).toBe(0));
  expect((await ask(dashboard, { tenant: 'a' })).status).toBe(closing ? 503 : 200);
  const [{ status }] = await (await fleet.createSync('a')).runs('materials');
  expect(status).toBe(closing ? 'paused' : 'succeeded');
});
