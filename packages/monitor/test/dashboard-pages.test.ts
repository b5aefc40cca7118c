import { createSync, memoryStore, SyncError } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import { describe, expect, test, vi } from 'vitest';
import { layOut } from '../src/dashboard/parts/graph-layout.ts';
import { anyone, ask } from './requests.ts';
import { MINUTE, material, rows, scene, shop } from './scenes.ts';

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
    const dashboard = createDashboard(sync, anyone);
    const first = await ask(dashboard, { strategy });
    expect(first.text).toMatch(/Mean response time 250 ms.* Next As of/);
    expect(first.text).not.toContain('Wrong secret.');
    // All of these start in one millisecond.
    await sync.runAll();
    const { text } = await ask(dashboard, { strategy, after: first.html.match(/after=([\d-]+)/)[1] });
    expect(text).toMatch(
      /Requests [^S]* Failed .*Signing in was refused.*AUTH_FAILED Wrong secret. First page As of/,
    );
  });

  test('reviews a delete that a new definition would cause, after 1,000 further runs', async () => {
    const store = memoryStore();
    await shop(rows(50), {}, { store }).sync.runAll();
    const { sync } = shop(rows(10), { version: '2' }, { store });
    await sync.runAll().catch(() => {});
    const [last] = await store.dataset('default', strategy).runs(1);
    expect(await textOf(sync)).toContain('10 / 10 in the last full run');
    for (let run = 0; run < 1000; run++)
      await store
        .dataset('default', strategy)
        .addRun(JSON.stringify({ ...JSON.parse(last), error: undefined }), 1000);
    expect(await textOf(sync, { strategy, view: 'mass-delete' })).toMatch(
      /40 of 50 will be deleted A change to the program.* SP10 Bolt 10/,
    );
  });

  test('marks its total as a guess while the source has counted only part', async () => {
    let [read, release] = [0, undefined];
    const source = {
      id: 'erp',
      key: ({ id }) => id,
      async *read() {
        yield { records: rows(1002).slice(0, 950), total: 950, totalIsPartial: true, checkpoint: 1 };
        if (read++) await new Promise((resolve) => (release = resolve));
        yield { records: rows(1002).slice(950), total: 1002 };
      },
    };
    const { sync } = shop([], { source }, { clock: undefined });
    await sync.runAll();
    const running = sync.runAll();
    await expect.poll(() => textOf(sync), { timeout: 10_000 }).toContain('Running · 950 / about 1,002');
    release();
    await running;
  });

  test('shows an incident that release 0.1.0 stored, which has only a message', async () => {
    const store = memoryStore();
    const incidents = { 'count-mismatch': { since: 0, message: 'The source says it has 9 records.' } };
    await store.dataset('default', strategy).swapMemo(undefined, JSON.stringify({ incidents }));
    expect(await textOf(shop([], {}, { store }).sync, { lang: 'zh' })).toMatch(
      /记录数与数据源不一致。.*it has 9 records/,
    );
  });
});

describe('what is set aside', () => {
  const tab = { strategy: 'materials', view: 'set-aside' };
  const map = ({ name }) => {
    throw new Error(name);
  };

  test('after a first run that refused everything, is counted and can be found', async () => {
    const { sync } = shop(rows(3), { map });
    await sync.runAll().catch(() => {});
    expect(await textOf(sync, tab)).toMatch(/Set aside \(3\).* SP2 Bolt 2/);
    expect(await textOf(sync, { q: 'sp2' })).toContain('SP2 Bolt 2 Set aside');
  });

  test('is exported whole, with no formula and no id that a spreadsheet would round', async () => {
    const names = ['=1+1', ' +1', '-1+1', '@SUM(A1)', '＝1', '\t=1', 'a;=1', 'a\n=1', '"=1'];
    const records = rows(1200, (i) => ({ ...material(i), number: names[i % 9], name: names[(i + 1) % 9] }));
    const { sync } = shop(records, { map });
    await sync.runAll().catch(() => {});
    const { html: csv, headers } = await ask(createDashboard(sync, anyone), { ...tab, export: 'csv' });
    expect(headers.get('content-disposition')).toContain('attachment');
    expect(csv.match(/"\d{19}\t"/g)).toHaveLength(1200);
    expect(csv).toContain(`"'=1+1","' +1"`);
    expect(csv).not.toMatch(/(^"|,"|[;\t\n])[ "]*[=+\-@＝](1|SUM)(?![^"]*"",)(?![^"]*""})/m);
  });

  test('for having no key can be followed and dismissed, and a key that none could have finds nothing', async () => {
    const { sync } = shop([...rows(3), { number: 'SP9', name: 'Nut' }]);
    await sync.runAll();
    const [{ key }] = await sync.rejectedRecords('materials');
    const record = (key) => textOf(sync, { ...tab, view: 'record', key });
    expect(await record(key)).toMatch(/SP9 Nut Set aside .*no usable key/);
    expect(await sync.dismiss('materials', [key])).toBe(1);
    for (const odd of [' ', '["', 'x'.repeat(5000)])
      expect(await record(odd)).toContain('No record matches.');
  });

  test('that a person dismissed is not shown as current', async () => {
    const { sync, erp } = shop(rows(3), { map: (record) => (record.name ? record : map(record)) });
    await sync.runAll();
    erp.records[1].name = '';
    await sync.runAll();
    await sync.dismiss('materials', ['m1']);
    expect(await textOf(sync, { ...tab, view: 'record', key: 'm1' })).toMatch(
      /Dismissed .* Last good value .*Bolt 1/,
    );
  });
});

test('no page but a search reads more of a larger dataset, and a search says where it stopped', async () => {
  async function entriesRead(size) {
    const store = memoryStore();
    let read = 0;
    const counting = (stored) =>
      new Proxy(stored, {
        get:
          (_, method) =>
          async (...given) => {
            const result = await stored[method](...given);
            read += (result?.entries?.length ?? 0) + (Array.isArray(result) ? result.length : 0);
            return result;
          },
      });
    const counted = {
      dataset: (...names) => counting(store.dataset(...names)),
      heads: (name) => store.heads(name),
      close() {},
    };
    const map = (record) => (Number(record.id.slice(1)) % 20 ? record : JSON.parse('{'));
    const { sync } = shop(rows(size), { map }, { store: counted });
    await sync.runAll();
    read = 0;
    for (const view of ['set-aside', 'record', 'documents', 'mass-delete'])
      await textOf(sync, { strategy: 'materials', view, ...(view === 'record' && { q: 'sp7' }) });
    await textOf(sync);
    return { read, sync };
  }
  const [small, large] = [await entriesRead(41_000), await entriesRead(54_000)];
  expect(large.read).toBe(small.read);
  const dashboard = createDashboard(large.sync, anyone);
  const { text, html } = await ask(dashboard, { q: 'bolt 9999' });
  expect(text).toMatch(/The search stopped after 50,000 records. Search further/);
  const further = html.match(/href="\?([^"]*after=[^"]*)"/)[1].replaceAll('&amp;', '&');
  expect((await ask(dashboard, further)).text).toContain('SP9999 Bolt 9999');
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
      /Current value .* name Nut History Changed .* name Bolt 3 → Nut Oldest/,
    );
  });

  test('a deleted record is shown as deleted', async () => {
    const { sync, erp } = shop(rows(8));
    await sync.runAll();
    erp.records.pop();
    await sync.runAll();
    expect(await find(sync, 'm7')).toMatch(/Deleted. Its last value id m7 .*Bolt 7/);
  });

  test('a code that several share gives a bounded choice', async () => {
    const { sync } = shop(rows(50, (i) => ({ id: `m${i}`, number: i < 2 ? 'TWO' : 'MANY' })));
    await sync.runAll();
    expect(await find(sync, 'TWO')).toMatch(/TWO Key m0 TWO Key m1 /);
    const many = await find(sync, 'MANY');
    expect(many).toContain('More than 20 records match');
    expect(many.match(/MANY Key/g)).toHaveLength(20);
  });

  test.each(['nothing', '["', '[{}]', ',', '\0', 'x'.repeat(5000)])(
    'odd text %# finds nothing',
    async (q) => {
      const { sync } = shop(rows(4));
      expect(await find(sync, q)).toContain('has not had its first successful run');
      await sync.runAll();
      expect(await find(sync, q)).toContain('No record matches.');
    },
  );
});
