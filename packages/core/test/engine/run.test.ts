import { createSync, defineStrategy, fromRecords, memoryStore, SyncError } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { all, DAY, failsWith, gate, HOUR, rows, table, world } from './helpers.ts';

function setUp(initial, options = {}, sourceOptions = {}) {
  const erp = table(initial, sourceOptions);
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world();
  return { erp, items, sync: place.boot([items]), ...place };
}

describe('a run', () => {
  test('reads everything first, and then only what has changed', async () => {
    const { erp, items, sync } = setUp(rows(250));
    expect(await sync.run(items)).toMatchObject({
      mode: 'full',
      fetched: 250,
      created: 250,
      requests: 3,
      sourceTotal: 250,
    });
    erp.put({ id: 'r0001', n: -1 }, { id: 'r0002', n: 2 }, { id: 'z', n: 0 });
    expect(await sync.run('items')).toMatchObject({
      mode: 'incremental',
      fetched: 3,
      created: 1,
      updated: 1,
      unchanged: 1,
    });
    expect(await sync.dataset(items).get('r0001')).toEqual({ id: 'r0001', n: -1 });
    expect(await sync.dataset(items).count()).toBe(251);
    expect((await sync.runs(items)).map(({ mode }) => mode)).toEqual(['incremental', 'full']);
    expect(sync.heard.progress.at(0)).toMatchObject({ strategy: 'items', fetched: 100, total: 250 });
  });

  test('that finds the same content in another field order changes nothing and wakes nobody', async () => {
    const { erp, items, sync } = setUp([{ id: 'a', x: 1, y: { p: 1, q: 2 } }]);
    await sync.run(items);
    erp.put({ y: { q: 2, p: 1 }, x: 1, id: 'a' });
    expect(await sync.run(items)).toMatchObject({ unchanged: 1, updated: 0, version: 1 });
    expect(sync.heard.published).toHaveLength(1);
    expect(await sync.dataset(items).history('a')).toHaveLength(1);
  });

  test('goes on from its cursor in a new process', async () => {
    const { erp, items, sync, boot } = setUp(rows(5));
    await sync.run(items);
    await sync.close();
    erp.put({ id: 'new' });
    expect(await boot([items]).run(items)).toMatchObject({ mode: 'incremental', fetched: 1 });
  });

  test('is not seen until it publishes', async () => {
    const { erp, items, sync } = setUp(rows(2000));
    await expect(sync.dataset(items).count()).rejects.toMatchObject(failsWith('NOT_PUBLISHED'));
    await sync.run(items);
    erp.put(...rows(2000, { n: 'new' }));
    const seen = new Set();
    erp.beforePage = async () => void seen.add((await sync.dataset(items).get('r0000')).n);
    await sync.run(items);
    expect([...seen]).toEqual([0]);
  });

  test('does not show in a scan that began before it', async () => {
    const { erp, items, sync } = setUp(rows(1500, { n: 'old' }));
    await sync.run(items);
    const scanned = [];
    for await (const record of sync.dataset(items).scan()) {
      if (scanned.push(record) > 1) continue;
      erp.put(...rows(1600, { n: 'new' }));
      await sync.run(items);
    }
    expect(scanned).toEqual(rows(1500, { n: 'old' }));
  });

  test('of a range leaves the cursor alone', async () => {
    const { erp, items, sync } = setUp(rows(3));
    await sync.run(items);
    erp.put({ id: 'z' });
    const since = new Date('2026-01-01');
    expect(await sync.run(items, { since })).toMatchObject({ mode: 'backfill', created: 1 });
    await sync.run(items);
    expect(erp.reads.slice(1)).toMatchObject([{ range: { since }, cursor: undefined }, { cursor: 3 }]);
  });

  test('that finds nothing the first time sets no cursor', async () => {
    const { erp, items, sync } = setUp([]);
    await sync.run(items);
    erp.slip({ id: 'unstamped' });
    await sync.run(items);
    expect(await sync.records(items)).toEqual([{ id: 'unstamped' }]);
  });

  test('keeps tenants apart', async () => {
    const { items, boot } = setUp(rows(2));
    await boot([items], { namespace: 'a' }).run(items);
    await expect(boot([items], { namespace: 'A' }).dataset(items).count()).rejects.toMatchObject(
      failsWith('NOT_PUBLISHED'),
    );
  });
});

describe('a run that stopped', () => {
  test('goes on from its checkpoint, and catches up on the pages it had read', async () => {
    const { erp, items, sync } = setUp(rows(1000));
    erp.failOnPage(8);
    await expect(sync.run(items)).rejects.toMatchObject(
      failsWith('UNAVAILABLE', { report: { fetched: 700, created: 0 } }),
    );
    erp.put({ id: 'r0000', n: 'edited meanwhile' });
    expect(await sync.run(items)).toMatchObject({ fetched: 1000, created: 1000, updated: 0, requests: 4 });
    expect(await sync.records(items)).toEqual([
      { id: 'r0000', n: 'edited meanwhile' },
      ...rows(1000).slice(1),
    ]);
    expect(await sync.dataset(items).history('r0000')).toHaveLength(1);
  });

  test('catches up even if its pages gave no cursor', async () => {
    const records = [];
    async function* read({ checkpoint }) {
      if (checkpoint) return;
      yield { records: [...records], checkpoint: 'done' };
      if (!records.length) throw new Error('down');
    }
    const { items, sync } = setUp([], {}, { read });
    await sync.run(items).catch(() => {});
    records.push({ id: 'a' });
    await sync.run(items);
    expect(await sync.records(items)).toEqual(records);
  });

  test('remembers what it had met, so that it deletes only what is gone', async () => {
    const { erp, items, sync } = setUp(rows(1000));
    await sync.run(items);
    erp.remove('r0005');
    erp.failOnPage(8);
    await sync.run(items, { mode: 'full' }).catch(() => {});
    expect(await sync.run(items)).toMatchObject({ mode: 'full', deleted: 1, unchanged: 999 });
    expect(await sync.dataset(items).count()).toBe(999);
  });

  test('saves pages while the source keeps it waiting', async () => {
    const { erp, items, sync, clock, boot } = setUp(rows(300));
    erp.beforePage = () => (erp.pages === 3 ? new Promise(() => {}) : undefined);
    void sync.run(items).catch(() => {});
    await clock.advance(1000);
    expect((await boot([items]).status()).strategies[0].running).toEqual({
      mode: 'full',
      fetched: 200,
      total: 300,
    });
    await sync.close();
    expect(await boot([items]).run(items)).toMatchObject({ created: 300 });
    expect(erp.reads[1].checkpoint.after).toBe('r0199');
  });

  test.each([
    ['it is too old', ({ clock }) => clock.advance(27 * HOUR), undefined],
    ['it was known to be incomplete', () => {}, new SyncError('INCOMPLETE_READ', 'short')],
  ])('starts over if %s, and leaks nothing', async (_, pass, error) => {
    const place = setUp(rows(1000));
    const { erp, items, sync } = place;
    erp.failOnPage(8, error);
    await sync.run(items).catch(() => {});
    erp.remove('r0000');
    await pass(place);
    await sync.run(items);
    expect(await sync.records(items)).toEqual(rows(1000).slice(1));
  });

  test('is not resumed by other code', async () => {
    const { erp, items, sync, boot } = setUp(rows(1000));
    erp.failOnPage(8);
    await sync.run(items).catch(() => {});
    const next = boot([defineStrategy({ name: 'items', source: erp.source, map: ({ id }) => ({ id }) })]);
    await next.run('items');
    expect(await next.dataset('items').get('r0000')).toEqual({ id: 'r0000' });
  });

  test.each(
    [1, 2, 3, 4].flatMap((nth) => [
      [nth, 'before'],
      [nth, 'after'],
    ]),
  )('because commit %i failed %s it applied stores every record once', async (nth, when) => {
    const erp = table(rows(1500));
    const items = defineStrategy({ name: 'items', source: erp.source });
    const store = memoryStore();
    let commits = 0;
    const failing = (lease) => async (commit) => {
      const fails = ++commits === nth;
      if (!fails || when === 'after') await lease.commit(commit);
      if (fails) throw new SyncError('STORE_FAILED', 'disk full');
    };
    const wrap = (target, overrides) =>
      new Proxy(target, { get: (_, name) => overrides[name] ?? target[name]?.bind?.(target) });
    const dataset = (...names) => {
      const stored = store.dataset(...names);
      const acquire = (...times) =>
        stored.acquire(...times).then((lease) => wrap(lease, { commit: failing(lease) }));
      return wrap(stored, { acquire });
    };
    const sync = createSync({ store: wrap(store, { dataset }), strategies: [items] });
    await expect(sync.run(items)).rejects.toMatchObject(failsWith('STORE_FAILED'));
    await sync.run(items);
    expect(await all(sync.dataset(items).scan())).toEqual(rows(1500));
    expect(await sync.dataset(items).count()).toBe(1500);
  });

  test('by its signal says so, and is not counted as a failure', async () => {
    const { erp, items, sync } = setUp(rows(300));
    const stop = new AbortController();
    erp.beforePage = async () => erp.pages === 3 && stop.abort();
    await expect(sync.run(items, { signal: stop.signal })).rejects.toMatchObject(
      failsWith('ABORTED', { report: { status: 'paused' } }),
    );
    expect((await sync.status()).strategies[0].failures).toBe(0);
    await sync.run(items);
    expect(erp.reads[1].checkpoint.after).toBe('r0199');
  });
});

describe('one writer', () => {
  test('a second run waits its turn, however long the first takes', async () => {
    const { erp, items, sync, boot, clock } = setUp(rows(5));
    const slow = gate();
    erp.beforePage = () => slow.opened;
    const runs = Promise.all([sync.run(items), boot([items]).run(items)]);
    await clock.advance(5 * 60_000);
    expect(erp.reads).toHaveLength(1);
    slow.open();
    expect((await clock.run(runs)).map(({ mode }) => mode)).toEqual(['full', 'incremental']);
  });

  test('a process that was frozen past its lease cannot commit', async () => {
    const { erp, items, boot, clock } = setUp([{ id: 'a', n: 'old' }]);
    const thawed = gate();
    const stale = fromRecords(() => thawed.opened.then(() => [{ id: 'a', n: 'old' }]), {
      key: (record) => record.id,
    });
    const frozenClock = {
      now: clock.now,
      sleep: (ms) => (ms > 0 ? new Promise(() => {}) : Promise.resolve()),
    };
    const frozen = boot([defineStrategy({ name: 'items', source: stale })], { clock: frozenClock }).run(
      'items',
    );
    await clock.advance(1);
    erp.put({ id: 'a', n: 'new' });
    const sync = boot([items]);
    await clock.run(sync.run(items));
    thawed.open();
    await expect(frozen).rejects.toMatchObject(failsWith('LEASE_LOST'));
    expect(await sync.records(items)).toEqual([{ id: 'a', n: 'new' }]);
  });

  test('close() frees the lease of a run that will not stop', async () => {
    const { items, erp, boot, clock } = setUp(rows(1));
    const stuck = boot([
      defineStrategy({ name: 'items', source: erp.source, map: () => new Promise(() => {}) }),
    ]);
    stuck.run('items').catch(() => {});
    await clock.advance(1);
    await clock.run(stuck.close({ timeoutMs: 500 }));
    expect(await boot([items]).run(items)).toMatchObject({ created: 1 });
    await expect(stuck.run('items')).rejects.toMatchObject(failsWith('CLOSED'));
  });
});

describe('a full run happens by itself', () => {
  test.each([
    ['the source', (erp) => ({ source: { ...erp.source, scope: 'another tenant' } })],
    ['map', () => ({ map: (record) => ({ ...record }) })],
    ['key', () => ({ key: (record) => `k${record.id}` })],
    ['version', () => ({ version: '2' })],
  ])('when %s changes', async (_, change) => {
    const { erp, items, sync, boot } = setUp(rows(20));
    await sync.run(items);
    erp.slip({ id: 'r0000', n: 'unstamped' });
    const next = boot([defineStrategy({ name: 'items', source: erp.source, ...change(erp) })]);
    await next.run('items', { allowMassDelete: 20 });
    expect(await next.records('items')).toEqual([{ id: 'r0000', n: 'unstamped' }, ...rows(20).slice(1)]);
    expect(await next.run('items')).toMatchObject({ mode: 'incremental' });
  });

  test.each([
    [undefined, 'unstamped'],
    [{ incremental: '*/5 * * * *', full: false }, 0],
  ])('once a day, unless the schedule is %j', async (schedule, expected) => {
    const { erp, items, sync, clock } = setUp(rows(1), { schedule });
    await sync.run(items);
    erp.slip({ id: 'r0000', n: 'unstamped' });
    await clock.advance(DAY - HOUR);
    expect(await sync.run(items)).toMatchObject({ fetched: 0 });
    await clock.advance(HOUR);
    await sync.run(items);
    expect((await sync.dataset(items).get('r0000')).n).toBe(expected);
  });
});

describe('a source with a call for each record', () => {
  function withDetails() {
    const details = { r0000: 'a', r0001: 'b', r0002: 'c' };
    const asked = [];
    const complete = async (records) =>
      records.map(
        (record) => asked.push(record.id) && details[record.id] && { ...record, detail: details[record.id] },
      );
    return { details, asked, ...setUp(rows(3), {}, { complete }) };
  }

  test('is asked in a full run only about rows that changed, or whose detail may have', async () => {
    const { erp, items, sync, details, asked } = withDetails();
    await sync.run(items);
    asked.length = 0;
    details.r0001 = 'changed under the same list row';
    erp.put({ id: 'r0001', n: 1 });
    erp.slip({ id: 'r0002', n: 'unstamped' });
    expect(await sync.run(items, { mode: 'full' })).toMatchObject({ fetched: 3, updated: 2, unchanged: 1 });
    expect(asked).toEqual(['r0001', 'r0002']);
    expect((await sync.dataset(items).get('r0001')).detail).toBe(details.r0001);
  });

  test('never overwrites a record with a detail that is missing', async () => {
    const { erp, items, sync, details } = withDetails();
    await sync.run(items);
    details.r0001 = undefined;
    erp.put({ id: 'r0001', n: 'edited' });
    await sync.run(items);
    await sync.run(items);
    expect(await sync.dataset(items).get('r0001')).toEqual({ id: 'r0001', n: 1, detail: 'b' });
    expect(await sync.rejectedRecords(items)).toMatchObject([{ key: 'r0001', code: 'BAD_RESPONSE' }]);
  });
});
