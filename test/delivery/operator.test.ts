import { defineSink, defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, HOUR, materials, onEveryStore, recorder, statusOf, table } from './support.ts';

onEveryStore((place) => {
  async function setUp(count = 3) {
    const erp = table(materials(count));
    const destination = recorder();
    const { boot, ...rest } = await place();
    const map = (m) => (m.bad ? m.no.such : m);
    const deploy = (options) =>
      boot([defineStrategy({ name: 'items', source: erp.source, sink: destination.sink, map, ...options })]);
    const sync = deploy({});
    const stateOf = async (key) => (await sync.trace('items', key)).delivery?.state;
    return { erp, destination, deploy, sync, stateOf, boot, ...rest };
  }

  test('plan says what the first run would do, and leaves no trace', async () => {
    const { destination, sync, boot } = await setUp();
    expect(await sync.plan('items')).toMatchObject({ created: 3, updated: 0, deleted: 0, toSend: 3 });
    expect([destination.sent, await sync.runs('items'), (await boot([]).status()).orphans]).toEqual([
      [],
      [],
      [],
    ]);
    await expect(sync.dataset('items').count()).rejects.toMatchObject(failsWith('NOT_PUBLISHED'));
  });

  test('plan shows each kind of change and the consent that it would need, and changes nothing', async () => {
    const { erp, destination, sync, deploy, alerts } = await setUp(40);
    await sync.run('items');
    const before = await sync.status();
    erp.put({ id: 'new' }, { id: 'm1039', qty: 2 }, { id: 'm1038', bad: true });
    erp.remove(...materials(25).map(({ id }) => id));

    const { changes, ...counts } = await sync.plan('items');
    expect(counts).toEqual({ created: 1, updated: 1, deleted: 25, rejected: 1, toSend: 27, massDelete: 25 });
    expect(changes).toHaveLength(22);
    expect(changes).toContainEqual({
      op: 'upsert',
      key: 'm1039',
      before: materials(40)[39],
      after: { id: 'm1039', qty: 2 },
    });
    expect(changes).toContainEqual({ op: 'upsert', key: 'new', before: undefined, after: { id: 'new' } });
    expect(await deploy({ sink: recorder({ id: 'another' }).sink }).plan('items')).toMatchObject({
      toSend: 16,
    });
    expect([await sync.status(), destination.sent.length, alerts]).toEqual([before, 40, []]);
    expect(await sync.run('items')).toMatchObject({ mode: 'incremental', created: 1, deleted: 0 });
  });

  test('a baseline sends nothing; later changes are sent, and so is what a retry names', async () => {
    const { erp, destination, sync, stateOf } = await setUp();
    expect(await sync.baseline('items')).toMatchObject({ created: 3, delivered: 0 });
    await sync.run('items', { mode: 'full' });
    await sync.retry('items');
    expect(destination.sent).toEqual([]);
    erp.put({ id: 'm1000', qty: 2 });
    await sync.run('items');
    await sync.retry('items', ['m1001']);
    expect([...destination.held.keys()]).toEqual(['m1000', 'm1001']);
    expect(await Promise.all(['m1000', 'm1001', 'm1002'].map(stateOf))).toEqual([
      'delivered',
      'delivered',
      'baselined',
    ]);
  });

  test('trace follows a record from pending through refused to delivered', async () => {
    const { erp, destination, sync, clock, stateOf } = await setUp();
    destination.beforeWrite = () => Promise.reject(new Error('down'));
    await expect(sync.run('items')).rejects.toMatchObject(failsWith('SINK_FAILED'));
    expect([await stateOf('m1000'), await stateOf('unheard of')]).toEqual(['pending', undefined]);

    await clock.advance(HOUR);
    Object.assign(destination, { beforeWrite() {}, refuse: ({ id }) => id === 'm1000' && 'No such unit.' });
    erp.put({ id: 'm1002', bad: true });
    await sync.run('items');
    const at = new Date(clock.now());
    expect(await sync.trace('items', 'm1000')).toMatchObject({
      history: [{ op: 'upsert', record: materials(1)[0] }],
      setAside: { code: 'SINK_REJECTED', reason: 'No such unit.' },
      delivery: { state: 'refused', reason: 'No such unit.', at },
    });
    expect(await sync.trace('items', 'm1001')).toMatchObject({
      setAside: undefined,
      delivery: { state: 'delivered', at },
    });
    expect((await sync.trace('items', 'm1002')).setAside).toMatchObject({ code: 'MAP_FAILED' });
  });

  test("trace takes a composite key either way, and shows the destination's id and a rival for the key", async () => {
    const { erp, deploy } = await setUp(1);
    const write = (changes) => ({
      accepted: changes.map(({ key, record }) => ({ key, remoteId: `R-${record.id}` })),
    });
    erp.put({ ...materials(1)[0], id: 'm0999' });
    const sync = deploy({ key: ({ code, qty }) => [code, qty], sink: defineSink({ id: 'remote', write }) });
    await sync.run('items');
    for (const key of [['01.1000', 1], '["01.1000","1"]']) {
      expect(await sync.trace('items', key)).toMatchObject({
        setAside: { code: 'DUPLICATE_KEY', sourceId: 'm0999' },
        delivery: { state: 'delivered', remoteId: 'R-m1000' },
      });
    }
  });

  test('a dismissed record is neither tried nor counted, until it changes or a retry names it', async () => {
    const { erp, destination, sync, stateOf, alerts } = await setUp(4);
    destination.refuse = ({ id }) => ['m1000', 'm1001'].includes(id) && 'No such unit.';
    erp.put({ id: 'm1002', bad: true });
    await sync.run('items');
    expect(await sync.dismiss('items', ['m1000', 'm1001', 'm1002', 'm1003'])).toBe(3);
    destination.sent.length = 0;
    await sync.retry('items');
    expect(await sync.run('items', { mode: 'full' })).toMatchObject({ rejected: 0 });
    expect([destination.sent, await sync.rejectedRecords('items')]).toEqual([[], []]);
    expect([await stateOf('m1000'), await stateOf('m1002')]).toEqual(['dismissed', 'dismissed']);
    expect(alerts).toEqual(['set-aside firing', 'set-aside resolved']);

    erp.put({ id: 'm1000', qty: 2 }, { id: 'm1002', bad: 'in another way' });
    expect(await sync.run('items')).toMatchObject({ rejected: 2 });
    destination.refuse = () => undefined;
    await sync.retry('items', ['m1001']);
    expect([await stateOf('m1000'), await stateOf('m1001')]).toEqual(['refused', 'delivered']);
  });

  test('retry asks the source again for a record whose cure was not stamped', async () => {
    const { erp, destination, sync } = await setUp();
    erp.put({ id: 'm1002', bad: true });
    await sync.run('items');
    erp.slip({ id: 'm1002', qty: 5 });
    expect(await sync.run('items')).toMatchObject({ rejected: 1 });
    expect(await sync.retry('items', ['m1002'])).toMatchObject({ rejected: 0, delivered: 1 });
    expect(destination.held.get('m1002').qty).toBe(5);
  });

  test('a pause holds for every process, and the tick that it missed is served afterwards', async () => {
    const { destination, deploy, clock } = await setUp();
    const [one, other] = [1, 2].map(() => deploy({ schedule: '0 * * * *' }));
    await other.runDue('items');
    await one.pause('items');
    await clock.advance(HOUR);
    expect(await other.runDue('items')).toMatchObject({ report: undefined });
    expect(await other.run('items')).toMatchObject({ status: 'skipped', error: { code: 'PAUSED' } });
    expect(await statusOf(other, 'items')).toMatchObject({
      pausedAt: new Date(clock.now() - HOUR),
      nextRun: undefined,
    });
    expect(destination.sent).toEqual([]);
    await one.resume('items');
    expect((await other.runDue('items')).report).toMatchObject({ delivered: 3 });
  });
});
