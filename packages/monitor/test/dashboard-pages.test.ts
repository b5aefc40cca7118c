import { createSync, memoryStore, SyncError } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import { describe, expect, test, vi } from 'vitest';
import { layOut } from '../src/dashboard/parts/graph-layout.ts';
import { anyone, ask } from './requests.ts';
import { MINUTE, rows, scene, shop } from './scenes.ts';

const textOf = async (sync, query = {}, options = {}) =>
  (await ask(createDashboard(sync, { ...anyone, ...options }), query)).text;

describe('the overview', () => {
  test.each([
    ['healthy', 'en', /fresh and whole Fresh Yes .* Whole Yes 4,420 records.* 1,284 \/ 1,284/],
    ['healthy', 'zh', /数据及时、完整.*共 4,420 条记录/],
    [
      'failing',
      'en',
      /1 strategy is failing Fresh No .*: receipts , receipt-lines Whole No .*: skus .*too long to answer/,
    ],
    ['failing', 'zh', /1 个策略同步失败.*服务器响应超时/],
    ['empty', 'en', /6 strategies have no data yet/],
    ['empty', 'zh', /6 个策略暂无数据/],
  ])('tells the %s state in %s', async (state, lang, expected) => {
    expect(await textOf(await scene(state), { lang })).toMatch(expected);
  });

  test('does not call data fresh when nothing is running its schedule', async () => {
    const { sync, clock } = shop(rows(4), { schedule: '*/5 * * * *' });
    await sync.runAll();
    await clock.advance(10 * MINUTE);
    expect(await textOf(sync)).toContain('Fresh Yes');
    await clock.advance(60 * MINUTE);
    expect(await textOf(sync)).toMatch(/Fresh No Behind the source: materials .*A run is overdue/);
  });

  test('does not call an empty first run whole', async () => {
    const { sync } = shop([]);
    await sync.runAll();
    expect(await textOf(sync)).toMatch(/Whole No .*The source has no records/);
  });

  test('names stored data that no strategy owns', async () => {
    const store = memoryStore();
    await shop(rows(4), {}, { store }).sync.runAll();
    expect(await textOf(createSync({ store, strategies: [] }))).toMatch(
      /no strategies yet.*no strategy owns.* materials 4 /,
    );
  });

  test('explains a store that fails, and keeps any other error for the host', async () => {
    const { sync } = shop();
    const onError = vi.fn();
    const thrown = [new SyncError('STORE_FAILED', 'No room.'), new Error('CANARY'), 'CANARY'];
    const texts = [];
    for (const error of thrown) {
      vi.spyOn(sync, 'status').mockRejectedValueOnce(error);
      texts.push(await textOf(sync, { lang: 'zh' }, { onError }));
    }
    expect(texts).toEqual(
      [/数据库出错/, /意外错误/, /意外错误/].map((words) => expect.stringMatching(words)),
    );
    expect(texts.join()).not.toContain('CANARY');
    expect(onError.mock.calls.flat()).toEqual(thrown);
  });

  test('the graph puts each strategy right of what it needs, and no arrow behind another', () => {
    const needs = { a: [], b: ['a'], c: ['b'], d: ['a', 'c'], e: ['a'], alone: [] };
    const islands = layOut(Object.entries(needs).map(([name, dependsOn]) => ({ name, dependsOn })));
    const columns = islands.map(({ vertices }) => vertices.map(({ vertex, column }) => vertex.name + column));
    expect(columns).toEqual([['a0', 'b1', 'c2', 'd3', 'e1'], ['alone0']]);
    const { vertices, edges } = islands[0];
    const cells = [...vertices, ...edges.flatMap(({ cells }) => cells.slice(1, -1))];
    expect(new Set(cells.map(({ column, row }) => `${column}/${row}`)).size).toBe(7);
  });
});

test.each([
  ['zh-CN,zh;q=0.9,en;q=0.8', {}, {}, 'zh-CN'],
  ['fr,zh-TW;q=0.5,en;q=0.8', {}, {}, 'en'],
  ['en', { language: 'zh' }, {}, 'zh-CN'],
  ['zh', { language: 'zh' }, { lang: 'en' }, 'en'],
  ['fr,zh;q=0', {}, {}, 'en'],
  ['ZH-CN', {}, {}, 'zh-CN'],
])('a browser that wants %s, with %j and the query %j, gets %s', async (wanted, options, query, lang) => {
  const dashboard = createDashboard(shop().sync, { ...anyone, ...options });
  const { html } = await ask(dashboard, query, { headers: { 'accept-language': wanted } });
  expect(html).toContain(`<html lang="${lang}">`);
});

describe('a strategy', () => {
  const strategy = 'materials';

  test('shows times in the zone of its sync, unless the host sets one', async () => {
    const { sync } = shop(rows(4), {}, { timeZone: 'Asia/Tokyo' });
    await sync.runAll();
    expect(await textOf(sync, { strategy })).toContain('2026-03-02 10:30:00 Succeeded');
    expect(await textOf(sync, { strategy }, { timeZone: 'UTC' })).toContain('2026-03-02 01:30:00 Succeeded');
  });

  test('pages through its runs, and explains those that failed', async () => {
    const { sync, erp } = shop(rows(4));
    erp.error = new SyncError('AUTH_FAILED', 'Wrong secret.');
    await sync.runAll().catch(() => {});
    erp.error = undefined;
    for (let run = 0; run < 40; run++) await sync.runAll();
    const [first, second] = [await textOf(sync, { strategy }), await textOf(sync, { strategy, page: 2 })];
    expect(first).toMatch(/Mean response time 250 ms.* Next As of/);
    expect(first).not.toContain('Wrong secret.');
    expect(second).toMatch(/Signing in was refused.*AUTH_FAILED Wrong secret. Previous As of/);
  });

  test('lists what is set aside, and says when that is not all', async () => {
    const map = (record) => (record.id === 'm0' ? record : JSON.parse('{'));
    const { sync } = shop(rows(150), { map });
    await sync.runAll();
    const text = await textOf(sync, { strategy, view: 'set-aside' });
    expect(text).toContain('Showing 100 of 149.');
    expect(text).toMatch(/m1 2026-03-02 09:30:00 The strategy’s mapping failed.*"name": "Bolt 1"/);
  });
});

describe('finding a record', () => {
  const find = (sync, q) => textOf(sync, { strategy: 'materials', view: 'record', q });

  test.each([
    ['key', {}, 'm3'],
    ['code', {}, ' SP3 '],
    ['composite key', { key: (r) => [r.id, r.number] }, 'm3, SP3'],
    ['composite key as JSON', { key: (r) => [r.id, r.number] }, '["m3","SP3"]'],
    ['code, where the key is composite', { key: (r) => [r.id, r.number] }, 'SP3'],
  ])('by %s gives its value and what changed', async (_, options, q) => {
    const { sync, erp } = shop(rows(8), options);
    await sync.runAll();
    erp.records[3].name = 'Nut';
    await sync.runAll();
    expect(await find(sync, q)).toMatch(
      /Current value .* name "Nut" History Changed .* name "Bolt 3" → "Nut" Oldest/,
    );
  });

  test('a deleted record is shown as deleted', async () => {
    const { sync, erp } = shop(rows(8));
    await sync.runAll();
    erp.records.pop();
    await sync.runAll();
    expect(await find(sync, 'm7')).toMatch(/Deleted. Its last value m7 .*"Bolt 7"/);
  });

  test('a code that several share gives a bounded choice', async () => {
    const { sync } = shop(rows(50, (i) => ({ id: `m${i}`, number: i < 2 ? 'TWO' : 'MANY' })));
    await sync.runAll();
    expect(await find(sync, 'TWO')).toMatch(/Pick one. m0 .* m1 /);
    const many = await find(sync, 'MANY');
    expect(many).toContain('More than 20 records match');
    expect(many.match(/"MANY"/g)).toHaveLength(20);
  });

  test.each(['nothing', ' ', '["', '[{}]', ',', '\0', 'x'.repeat(5000)])(
    'odd text %# finds nothing',
    async (q) => {
      const { sync } = shop(rows(4));
      expect(await find(sync, q)).toContain('has not had its first successful run');
      await sync.runAll();
      expect(await find(sync, q)).toContain('No record matches.');
    },
  );
});
