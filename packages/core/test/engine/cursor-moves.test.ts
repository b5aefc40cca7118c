import { defineStrategy, recordsOf, SyncError } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { DAY, failsWith, HOUR, rows, table, world } from './helpers.ts';

const since = new Date('2026-01-01');

function setUp(count, options = {}) {
  const erp = table(rows(count), { pageSize: 2 });
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world();
  const sync = place.boot([items]);
  const stopOnPage = async (page, runOptions, error) => {
    erp.failOnPage(page, error);
    await expect(sync.run(items, runOptions)).rejects.toMatchObject(failsWith(error?.code ?? 'UNAVAILABLE'));
    erp.reads.length = 0;
  };
  return { erp, items, sync, stopOnPage, ...place };
}

/** A source that gives `script.pages` as they are, and notes what it was asked for. */
function scripted() {
  const script = { pages: [], asked: [] };
  const source = {
    id: 'script',
    incremental: true,
    key: (record) => record.id,
    async *read({ cursor, checkpoint }) {
      script.asked.push({ cursor, checkpoint });
      for (const page of script.pages) {
        if (page instanceof Error) throw page;
        yield { records: [], ...page };
      }
    },
  };
  const sync = world().boot([defineStrategy({ name: 'items', source })]);
  const give = (...pages) => {
    script.pages = pages;
    return sync.run('items');
  };
  return { sync, give, asked: script.asked };
}

describe('the cursor', () => {
  test('moves with each run that gives one, and stays when a run gives none', async () => {
    const { give, asked } = scripted();
    await give({ records: rows(1), cursor: 1 });
    await give({ cursor: 2 }, {});
    await give({ records: rows(2) });
    await give();
    expect(asked.map(({ cursor }) => cursor)).toEqual([undefined, 1, 2, 2]);
  });

  test('is not set by a backfill, so the first run after it reads everything', async () => {
    const { erp, items, sync } = setUp(1);
    await sync.run(items, { since });
    erp.slip({ id: 'unstamped' });
    expect(await sync.run(items)).toMatchObject({ mode: 'full', created: 1 });
  });

  test('of a resumed run is that of its first attempt', async () => {
    const { erp, items, sync, stopOnPage } = setUp(4);
    await stopOnPage(2);
    erp.put({ id: 'z' });
    await sync.run(items);
    await sync.run(items);
    expect(erp.reads.map(({ cursor }) => cursor)).toEqual([undefined, 4, 4]);
  });

  test('of one source is never shown to another, even while its mass delete waits for consent', async () => {
    const { items, sync, boot } = setUp(2);
    await sync.run(items);
    const other = table([], { scope: 'another tenant', complete: async (records) => records });
    const next = boot([defineStrategy({ name: 'items', source: other.source })]);
    await expect(next.run('items')).rejects.toMatchObject(failsWith('MASS_DELETE'));
    await expect(next.run('items')).rejects.toMatchObject(failsWith('MASS_DELETE'));
    expect(other.reads.map(({ cursor }) => cursor)).toEqual([undefined, undefined]);
  });

  test('of one upstream is never used on another of the same name', async () => {
    const { erp, items, boot } = setUp(2);
    const copy = defineStrategy({ name: 'copy', source: recordsOf(items) });
    const sync = boot([items, copy]);
    await sync.runAll();
    await sync.drop(items);
    erp.remove('r0000');
    await sync.run(items);
    await sync.run(copy);
    expect(await sync.records(copy)).toEqual(rows(2).slice(1));
  });
});

test('new code publishes nothing while its mass delete waits for consent', async () => {
  const { erp, items, sync, boot } = setUp(2);
  await sync.run(items);
  erp.remove('r0000', 'r0001');
  const next = boot([defineStrategy({ name: 'items', source: erp.source, version: '2' })]);
  await expect(next.run('items')).rejects.toMatchObject(failsWith('MASS_DELETE'));
  erp.put({ id: 'z' });
  await expect(next.run('items')).rejects.toMatchObject(failsWith('MASS_DELETE'));
  expect(await next.records('items')).toEqual(rows(2));
});

describe('a checkpoint', () => {
  test('is given up if the read that goes on from it falls short of the total', async () => {
    const [a, b, c] = rows(3);
    let attempts = 0;
    async function* read({ checkpoint }) {
      if (!checkpoint) yield { records: [a], checkpoint: 'after a', total: 3 };
      if (++attempts === 1) throw new Error('down');
      // Rows that tie have traded places since.
      yield { records: checkpoint ? [a, c] : [b, c], checkpoint: 'at the end', total: 3 };
    }
    const source = { id: 'ties', uniqueIds: true, key: ({ id }) => id, read };
    const sync = world().boot([defineStrategy({ name: 'items', source })]);
    await expect(sync.run('items')).rejects.toMatchObject(failsWith('SOURCE_FAILED'));
    await sync.run('items');
    expect(await sync.records('items')).toEqual([a, b, c]);
  });

  test('is the last that a page gave', async () => {
    const { give, asked } = scripted();
    await give({ records: rows(1), checkpoint: 'a' }, {}, new Error('down')).catch(() => {});
    await give();
    expect(asked[1].checkpoint).toBe('a');
  });

  test('of an incremental run is resumed a day and an hour later', async () => {
    const schedule = { incremental: '*/5 * * * *', full: false };
    const { erp, items, sync, clock, stopOnPage } = setUp(1, { schedule });
    await sync.run(items);
    erp.put(...rows(4));
    await stopOnPage(2);
    await clock.advance(DAY + HOUR);
    await sync.run(items);
    expect(erp.reads[0]).toMatchObject({ cursor: 1, checkpoint: { after: 'r0001' } });
    expect(sync.heard.started.map(({ resumed }) => resumed)).toEqual([false, false, true]);
  });

  test.each([
    ['an incremental run', 'a full one', {}, { mode: 'full' }],
    ['a backfill', 'an incremental run', { since }, {}],
    ['a backfill', 'one of another range', { since }, { since: new Date('2025-01-01') }],
    ['a full run', 'a backfill', { mode: 'full' }, { since }],
  ])('of %s is not taken up by %s', async (_, __, stopped, next) => {
    const { erp, items, sync, stopOnPage } = setUp(4);
    await sync.run(items);
    erp.put(...rows(4, { n: 'edited' }));
    await stopOnPage(2, stopped);
    await sync.run(items, next);
    expect(erp.reads.map(({ checkpoint }) => checkpoint)).toEqual([undefined]);
  });

  test('of a backfill is resumed with no read outside its range', async () => {
    const { erp, items, sync, stopOnPage } = setUp(4);
    await stopOnPage(2, { since });
    await sync.run(items, { since });
    expect(erp.reads).toMatchObject([{ range: { since }, checkpoint: { after: 'r0001' } }]);
  });

  test.each(['PAGING_STUCK', 'HISTORY_PRUNED'])('is given up after %s', async (code) => {
    const { erp, items, sync, stopOnPage } = setUp(4);
    await stopOnPage(2, {}, new SyncError(code, 'What was read cannot be trusted.'));
    erp.remove('r0000');
    await sync.run(items);
    expect(await sync.records(items)).toEqual(rows(4).slice(1));
  });

  test('is given up when every record was refused, so that they are read again', async () => {
    const { erp, items, sync } = setUp(2, { map: (item) => ({ code: item.code.trim() }) });
    await expect(sync.run(items)).rejects.toMatchObject(failsWith('ALL_REJECTED'));
    for (const item of rows(2, { code: 'A' })) erp.slip(item);
    expect(await sync.run(items)).toMatchObject({ created: 2, rejected: 0 });
  });
});

describe('within one read', () => {
  const [a, b] = rows(2);

  test.each([
    ['removed and then given', [{ removed: [a.id] }, { records: [a] }], [a, b]],
    ['given and then removed', [{ records: [a] }, { removed: [a.id] }, {}], [b]],
  ])('a record that is %s ends as it was last', async (_, pages, expected) => {
    const { sync, give } = scripted();
    await give({ records: [a, b], cursor: 1 });
    await give(...pages);
    expect(await sync.records('items')).toEqual(expected);
  });

  test('an id on two pages is two records, unless rows moved in between', async () => {
    const edited = { ...a, n: 'edited' };
    expect(await scripted().give({ records: [a] }, { records: [edited] })).toMatchObject({ rejected: 1 });
    const { sync, give } = scripted();
    expect(await give({ records: [a] }, { records: [edited], moved: true })).toMatchObject({ rejected: 0 });
    expect(await sync.records('items')).toEqual([edited]);
  });

  test('an id that used to come twice and now comes once is one record, and no other id is touched', async () => {
    const { sync, give } = scripted();
    const twice = [a, b].flatMap((item) => [item, { ...item, n: 'twin' }]);
    await give({ records: twice, cursor: 1 });
    expect(await give({ records: twice })).toMatchObject({ rejected: 2, updated: 0 });
    expect(await give({ records: [{ ...a, n: 'merged' }] })).toMatchObject({ rejected: 1, deleted: 0 });
    expect(await sync.dataset('items').get(a.id)).toEqual({ ...a, n: 'merged' });
  });
});

test('a backfill does not stand in for a scheduled run', async () => {
  const { items, sync, clock } = setUp(1, { schedule: '0 * * * *' });
  await sync.run(items);
  await clock.advance(HOUR);
  await sync.run(items, { since });
  expect((await sync.runDue(items)).report).toMatchObject({ mode: 'incremental' });
});

test('a run by hand that meets a blackout goes on from its checkpoint afterwards', async () => {
  const { erp, items, sync, clock } = setUp(6, { blackout: { from: '0:09', to: '1:00' } });
  erp.beforePage = ({ signal }) => clock.sleep(HOUR / 10, signal);
  expect(await clock.run(sync.run(items))).toMatchObject({ created: 6 });
  expect(erp.reads[1].checkpoint.after).toBe('r0001');
});
