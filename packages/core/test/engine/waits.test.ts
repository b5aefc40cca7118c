import { defineStrategy } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { failsWith, gate, HOUR, hooked, MINUTE, recorder, rows, table, world } from './helpers.ts';

const never = () => new Promise(() => {});

describe.each(['source', 'map', 'sink', 'store'])('a %s that never answers', (silent) => {
  function setUp() {
    const { store, clock, boot } = world();
    const erp = table(rows(3));
    const destination = recorder();
    let mended = false;
    const hang = (part) => () => (part === silent && !mended ? never() : undefined);
    [erp.beforePage, destination.beforeWrite] = [hang('source'), hang('sink')];
    const map = async (record) => (await hang('map')()) ?? record;
    const items = defineStrategy({ name: 'items', source: erp.source, map, sink: destination.sink });
    let leased = false;
    const afterLease = () => (leased ? hang('store')() : undefined);
    const hooks = {
      rollback() {
        leased = true;
      },
      commit: afterLease,
      renew: afterLease,
      release: afterLease,
      head: afterLease,
    };
    const sync = boot([items], { store: hooked(store, hooks) });
    async function takeOver() {
      mended = true;
      const began = clock.now();
      await clock.run(boot([items]).run(items));
      expect([destination.held.size, clock.now() - began <= 30_000]).toEqual([3, true]);
    }
    const timed = async (work) => {
      const began = clock.now();
      const outcome = await clock.run(work).catch((error) => error);
      return { outcome, ms: clock.now() - began };
    };
    return { sync, clock, takeOver, timed };
  }

  test('does not keep a run from stopping at its signal', async () => {
    const { sync, clock, takeOver, timed } = setUp();
    const controller = new AbortController();
    const running = sync.run('items', { signal: controller.signal });
    await clock.advance(5000);
    controller.abort();
    const { outcome, ms } = await timed(running);
    expect(outcome).toMatchObject(failsWith('ABORTED'));
    expect(ms).toBeLessThanOrEqual(3000);
    await takeOver();
  });

  test('does not keep the sync from closing', async () => {
    const { sync, clock, takeOver, timed } = setUp();
    const running = sync.run('items').catch((error) => error);
    await clock.advance(5000);
    expect((await timed(Promise.all([sync.close({ timeoutMs: 4000 }), running]))).ms).toBeLessThanOrEqual(
      6000,
    );
    expect(await running).toMatchObject(failsWith('CLOSED'));
    await takeOver();
  });

  test('fails the run after ten minutes, which gives up its lease', async () => {
    const { sync, takeOver, timed } = setUp();
    const { outcome, ms } = await timed(sync.run('items'));
    expect(outcome).toMatchObject(failsWith('STUCK', { report: { status: 'failed' } }));
    expect(Math.round(ms / MINUTE)).toBe(10);
    await takeOver();
  });
});

test('a run that is slow but gets answers is not taken for stuck', async () => {
  const { clock, boot } = world();
  const erp = table(rows(10), { pageSize: 1 });
  erp.beforePage = () => clock.sleep(9 * MINUTE);
  expect(
    await clock.run(boot([defineStrategy({ name: 'items', source: erp.source })]).run('items')),
  ).toMatchObject({ created: 10 });
});

test('schedules raise the alert about a store that has gone silent', async () => {
  const { store, clock, boot } = world();
  const items = defineStrategy({ name: 'items', source: table().source, schedule: '* * * * *' });
  const sync = boot([items], { store: { ...store, heads: never } });
  sync.start();
  await clock.advance(3 * MINUTE);
  expect(sync.heard.alert).toMatchObject([{ kind: 'store-unreachable', status: 'firing' }]);
});

test.each(['this', 'another'])('a pause in %s process stops a run at its checkpoint', async (where) => {
  const { clock, boot } = world();
  const erp = table(rows(10), { pageSize: 1 });
  erp.beforePage = ({ signal }) => clock.sleep(4000, signal);
  const items = defineStrategy({ name: 'items', source: erp.source });
  const sync = boot([items]);
  const running = sync.run(items).catch((error) => error);
  await clock.advance(5000);
  await (where === 'this' ? sync : boot([items])).pause(items);
  expect(await clock.run(running)).toMatchObject(failsWith('PAUSED', { report: { status: 'paused' } }));
  await sync.resume(items);
  expect(await clock.run(sync.run(items))).toMatchObject({ created: 10 });
  expect(erp.reads[1].checkpoint).toBeDefined();
});

describe.each([true, false])('wake, with schedules going: %s,', (started) => {
  function setUp() {
    const { clock, boot } = world();
    const erp = table(rows(1));
    const sync = boot([defineStrategy({ name: 'items', source: erp.source })]);
    if (started) sync.start();
    return { erp, sync, clock };
  }

  test('makes one run of many calls', async () => {
    const { sync, clock } = setUp();
    await Promise.all(Array.from({ length: 50 }, () => sync.wake('items')));
    await clock.advance(2000);
    expect(await sync.records('items')).toEqual(rows(1));
    await clock.advance(HOUR);
    expect(sync.heard.finished).toHaveLength(1);
  });

  test('makes another run if it comes during one', async () => {
    const { erp, sync, clock } = setUp();
    const { open, opened } = gate();
    erp.beforePage = () => opened;
    await sync.wake('items');
    await clock.advance(2000);
    await sync.wake('items');
    open();
    await clock.advance(HOUR);
    expect(sync.heard.finished).toHaveLength(2);
  });
});

test('in a rolling deploy with schedules going, the new build maps once and the old takes over when it dies', async () => {
  const { store, clock, boot } = world();
  const [erp, destination] = [table(rows(5)), recorder()];
  const build = (version) =>
    defineStrategy({
      name: 'items',
      source: erp.source,
      schedule: '* * * * *',
      sink: destination.sink,
      version,
      map: (row) => ({ ...row, version }),
    });
  boot([build('old')]).start();
  await clock.advance(5 * MINUTE);
  const next = boot([build('new')], { store });
  next.start();
  await clock.advance(3 * HOUR);
  expect(destination.sent.map(({ record }) => record.version).join()).toBe(
    'old,old,old,old,old,new,new,new,new,new',
  );
  await next.close();
  await clock.advance(7 * MINUTE);
  expect(destination.held.get('r0000').version).toBe('old');
});
