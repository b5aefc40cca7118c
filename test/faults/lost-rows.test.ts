import { keysetSource, pagedSource, SyncError, timeWindow } from '@sync/core';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { fakeKingdeeCloud, fakeKingdeeKapi } from '@sync/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { copying, HOUR, MINUTE, rows, serving, world } from './support.ts';

const key = ({ id }) => id;

afterEach(() => vi.unstubAllEnvs());

describe.each(['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati'])('on a host in %s', (zone) => {
  /** Runs at 09:00 in Shanghai, edits at 09:30, and runs again at 09:35. */
  async function editAtHalfPastNine(open) {
    vi.stubEnv('TZ', zone);
    const place = world('2026-03-02T09:00:00+08:00');
    const { source, edit, asked } = open(place.clock);
    const { run, sent } = copying({ source }, place);
    await run();
    await place.clock.advance(30 * MINUTE);
    edit();
    await place.clock.advance(5 * MINUTE);
    sent.length = 0;
    expect(await run()).toMatchObject({ mode: 'incremental' });
    return { records: sent.map(({ record }) => record), asked: JSON.stringify(asked.at(-1)) };
  }

  test('a kapi row that changes at 09:30 source time is in the next run', async () => {
    const { records, asked } = await editAtHalfPastNine((clock) => {
      const { options, queries, receiptNotices: table } = fakeKingdeeKapi({ clock });
      const edit = () => table.edit(table.ids()[0], { comment: 'edited' });
      return { source: createKingdeeKapi(options).receiptNotices(), edit, asked: queries };
    });
    expect(records).toMatchObject([{ comment: 'edited', modifytime: '2026-03-02 09:30:00' }]);
    expect(asked).toContain('2026-03-02 08:49:59');
  });

  test('a K3 row that changes at 09:30 source time is in the next run', async () => {
    const { records, asked } = await editAtHalfPastNine((clock) => {
      const fake = fakeKingdeeCloud({ clock });
      const table = fake.form('BD_MATERIAL');
      const source = createKingdeeCloud(fake.options).billQuery({
        form: 'BD_MATERIAL',
        key: 'FMATERIALID',
        fields: { FName: 'string', FModifyDate: 'date' },
        changedAt: 'FModifyDate',
      });
      return { source, edit: () => table.edit(table.ids()[0], { FName: 'edited' }), asked: fake.queries };
    });
    expect(records).toMatchObject([{ FName: 'edited', FModifyDate: expect.stringMatching(/T09:30:00/) }]);
    expect(asked).toContain("FModifyDate >= '2026-03-02 07:50:00'");
  });
});

test('a row stamped 02:29:59 that shows at 02:30:20 lands, though a run has covered up to 02:30:00', async () => {
  const place = world('2026-03-02T02:30:00Z');
  const list = [{ id: 'early', at: 0 }];
  const fetchPage = serving((window) => list.filter(({ at }) => !window || at >= window.since));
  const { run, held } = copying(
    { source: pagedSource({ id: 'list', key, fetchPage, cursor: timeWindow() }) },
    place,
  );
  await run();
  await place.clock.advance(20_000);
  list.push({ id: 'late', at: Date.parse('2026-03-02T02:29:59Z') });
  expect(await run()).toMatchObject({ mode: 'incremental' });
  expect([...held.keys()]).toEqual(['early', 'late']);
});

test.each(['before', 'after'])(
  'three pages are stored once, whichever write fails %s it lands',
  async (when) => {
    const list = rows(1500, { at: Date.parse('2026-01-01') });
    // A cursor that ran ahead of the rows would ask for a window that has none of them.
    const fetchPage = serving((window) => (window ? [] : list));
    let failing = 0;
    for (let failed = true; failed; failing++) {
      const { store, clock } = world();
      let commits = 0;
      const faulty = (lease) => ({
        ...lease,
        async commit(commit) {
          const fails = commits++ === failing;
          if (!fails || when === 'after') await lease.commit(commit);
          if (fails) throw new SyncError('STORE_FAILED', 'The write failed.');
        },
      });
      function dataset(...name) {
        const stored = store.dataset(...name);
        return { ...stored, acquire: (...span) => stored.acquire(...span).then(faulty) };
      }
      const source = pagedSource({ id: 'list', key, fetchPage, pageSize: 500, cursor: timeWindow() });
      const { run, stored, held, sync } = copying({ source }, { store: { ...store, dataset }, clock });
      await run().catch(() => {});
      failed = commits > failing;
      commits = Number.NaN;
      await run();
      expect(await stored()).toEqual(list);
      expect([...held.values()]).toEqual(list);
      expect(await sync.dataset('copy').history('r0750')).toHaveLength(1);
    }
    expect(failing).toBeGreaterThan(4);
  },
);

describe('a last page that gives back the position it was asked with', () => {
  function repeating(last: boolean) {
    const asked = [];
    const list = rows(4);
    const source = keysetSource({
      id: 'list',
      key,
      pageSize: 2,
      fetchPage({ after }) {
        asked.push(after);
        return { records: after ? list.slice(2) : list.slice(0, 2), last: last && after !== undefined };
      },
    });
    return { ...copying({ source }), asked, list };
  }

  test('ends the read if it says that it is the last', async () => {
    const { run, held, asked, list } = repeating(true);
    await run();
    expect([[...held.values()], asked]).toEqual([list, [undefined, 'r0001']]);
  });

  test('fails the run within a few requests if it does not', async () => {
    const { run, held, asked, stored } = repeating(false);
    await expect(run()).rejects.toMatchObject({ code: 'PAGING_STUCK' });
    expect(asked.length).toBeLessThan(6);
    expect(held.size).toBe(0);
    await expect(stored()).rejects.toMatchObject({ code: 'NOT_PUBLISHED' });
  });
});

test('all 250 rows land when page 1 has 99 of the 100 that were asked for', async () => {
  const list = rows(250);
  function fetchPage(request) {
    const { records, total } = serving(() => list)(request);
    return { records: request.page === 1 ? records.slice(0, 99) : records, total };
  }
  const { run, held } = copying({ source: pagedSource({ id: 'list', key, fetchPage }) });
  await run();
  expect([...held.values()]).toEqual(list);
});

test.each([
  [
    'throws on page 2',
    'SOURCE_FAILED',
    (reply, page) => (page > 1 ? Promise.reject(new Error('down')) : reply),
  ],
  ['succeeds with no rows', 'MASS_DELETE', () => ({ records: [], total: 0 })],
])('none of 500 rows is deleted by a full read that %s', async (_, code, fault) => {
  const place = world();
  const list = rows(500);
  let bend = (reply, _page) => reply;
  const fetchPage = (request) => bend(serving(() => list)(request), request.page);
  const { run, held, stored } = copying({ source: pagedSource({ id: 'list', key, fetchPage }) }, place);
  await run();
  await place.clock.advance(HOUR);
  bend = fault;
  await expect(run({ mode: 'full' })).rejects.toMatchObject({ code });
  expect(await stored()).toEqual(list);
  expect([...held.values()]).toEqual(list);
});
