import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { SyncError } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../../test/servers/index.ts';
import { WORDS } from '../src/words/index.ts';
import { anyone, holdMidway, listen, nodeHandler } from './requests.ts';
import { badDay, firm, MINUTE, material, rows, scene, shop } from './scenes.ts';

const HOSTILE = `"'></title></pre></svg><img src=x onerror=alert(1)><script>alert(2)</script>&amp;#?%\u202e`;
const PATIENT = { timeout: 30_000, interval: 20 };

describe.runIf(chromiumPath())('in Chromium', () => {
  let browser;
  beforeAll(async () => {
    // Under a name of its own, loopback is no secure origin, like a server on a firm's network.
    const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP *.test 127.0.0.1'];
    browser = await chromium.launch({ executablePath: chromiumPath(), args });
  });
  afterAll(() => browser.close());

  /** A tab that notes every dialog, script error and blocked resource, and every origin that it calls. */
  async function open(url, options = {}) {
    const page = await browser.newPage({ locale: 'en', ...options });
    onTestFinished(() => page.close());
    const [faults, origins] = [[], new Set()];
    page.on('dialog', (dialog) => faults.push('dialog') && dialog.dismiss());
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (sent) => origins.add(new URL(sent.url()).origin));
    await page.goto(url);
    const click = (name) => page.locator('a, button').filter({ hasText: name }).first().click();
    const shows = (text) =>
      expect.poll(() => page.textContent('main').catch(() => ''), PATIENT).toContain(text);
    return { page, faults, origins, click, shows };
  }

  const dashboardOf = (subject) => createDashboard(subject, { ...anyone, actions: true });
  const serve = (subject) => listen(nodeHandler(dashboardOf(subject)));

  const hosts = {
    Express: (dashboard) =>
      listen(express().use(express.json(), express.urlencoded()).use('/admin/sync', nodeHandler(dashboard))),
    async Fastify(dashboard) {
      const handle = nodeHandler(dashboard);
      const app = Fastify().all('/admin/sync', (asked, reply) => handle(asked.raw, reply.hijack().raw));
      return listen((await app.ready()).routing);
    },
    Hono: (dashboard) => listen(nodeHandler(new Hono().mount('/admin/sync', dashboard).fetch)),
    async 'a proxy that rewrites the host and the path, on plain HTTP'(dashboard) {
      const inner = new URL(await listen(nodeHandler(dashboard)));
      const outer = await listen((asked, reply) => {
        const options = { method: asked.method, headers: { ...asked.headers, host: inner.host } };
        const onward = request(new URL(asked.url.replace('/admin/sync', '/'), inner), options, (answer) =>
          answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
        );
        asked.pipe(onward.on('error', () => reply.destroy()));
      });
      return outer.replace('127.0.0.1', 'intranet.test');
    },
  };

  test.each(Object.keys(hosts))('links, actions and searches work under a path in %s', async (host) => {
    const origin = await hosts[host](dashboardOf(shop().sync));
    const { page, click, shows, faults, origins } = await open(`${origin}/admin/sync`);
    await click('materials');
    await click('Run now');
    await shows('30 / 30');
    await click('中文');
    await click('查找记录');
    await page.getByRole('searchbox').fill('SP7');
    await page.keyboard.press('Enter');
    await shows('SP7 Bolt 7');
    await shows('变更历史');
    expect(new URL(page.url()).pathname).toBe('/admin/sync');
    expect([faults, [...origins]]).toEqual([[], [origin]]);
  });

  test('hostile text in names, keys, records and errors stays text', async () => {
    const good = { id: HOSTILE, number: HOSTILE, [HOSTILE]: { isEscaped: true, HOSTILE } };
    const map = (record) => {
      if (record.bad) throw new Error(HOSTILE);
      return record;
    };
    const namespace = `tenant ${HOSTILE}`;
    const { sync, erp } = shop(
      [good, { id: `bad ${HOSTILE}`, bad: HOSTILE }],
      { name: HOSTILE, map },
      { namespace },
    );
    await sync.runAll();
    good.name = HOSTILE;
    await sync.runAll();
    erp.error = new SyncError('REQUEST_REFUSED', `Refused: ${HOSTILE}`);
    await sync.runAll().catch(() => {});

    const fleet = { namespaces: () => [namespace], createSync: () => ({ ...sync, close: async () => {} }) };
    const { page, click, shows, faults } = await open(await serve(fleet));
    async function showsAsText(text) {
      await shows(text);
      expect(await page.locator('img, script').count()).toBe(1);
    }
    await showsAsText(namespace);
    await click(namespace);
    await showsAsText(`Refused: ${HOSTILE}`);
    await page.locator('.node').click();
    await showsAsText('Mean response time');
    expect(await page.title()).toContain(HOSTILE);
    await click('Set aside');
    await showsAsText(`bad ${HOSTILE}`);
    await click('Find a record');
    await page.getByRole('searchbox').fill(HOSTILE);
    await page.keyboard.press('Enter');
    await showsAsText(`– → ${HOSTILE}`);
    expect(await page.getByRole('searchbox').inputValue()).toBe(HOSTILE);
    expect(faults).toEqual([]);
  });

  test('another site cannot start a run, even where the host allows any origin', async () => {
    const { sync, erp } = shop();
    const handle = nodeHandler(dashboardOf(sync));
    const statuses = [];
    const origin = await listen((asked, reply) => {
      reply.setHeader('access-control-allow-origin', asked.headers.origin ?? '*');
      reply.setHeader('access-control-allow-credentials', 'true');
      reply.setHeader('access-control-allow-headers', 'sync-dashboard-action');
      if (asked.method === 'POST') reply.on('finish', () => statuses.push(reply.statusCode));
      return asked.method === 'OPTIONS' ? reply.end() : handle(asked, reply);
    });
    const action = `${origin.replace('127.0.0.1', 'intranet.test')}/?strategy=materials&action=run`;
    const other = await listen((_, reply) =>
      reply
        .setHeader('content-type', 'text/html')
        .end(`<form method="post" action="${action}"></form><script type="module">
        document.cookie = 'sync-dashboard-action=t';
        await fetch('${action}', { method: 'POST', credentials: 'include', headers: { 'sync-dashboard-action': 't' } });
        document.forms[0].submit();</script>`),
    );
    await open(other.replace('127.0.0.1', 'other.test'));
    await expect.poll(() => statuses, PATIENT).toEqual([403, 403]);
    expect(erp.reads).toBe(0);
  });

  test('follows a dark mode', async () => {
    const { page } = await open(await serve(await scene('empty')), { colorScheme: 'dark' });
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      'rgb(17, 20, 23)',
    );
  });

  describe.each(['en', 'zh'])('on a phone, in %s', (lang) => {
    const words = WORDS[lang];
    const say = (en, zh) => (lang === 'en' ? en : zh);
    let page;
    beforeAll(async () => {
      page = await browser.newPage({ locale: lang, viewport: { width: 390, height: 800 }, hasTouch: true });
      page.on('dialog', (dialog) => dialog.accept());
      await page.clock.install();
    });
    afterAll(() => page.close());

    const visit = async (subject, query = '') => page.goto(`${await serve(subject)}?${query}`);
    const click = (text, within = page) =>
      within.locator('a, button').filter({ hasText: text }).first().click();
    const text = (selector = 'main') => page.innerText(selector, { timeout: 1000 }).catch(() => '');

    /** Waits for a text, letting the page's own timers run fast. The page must then fit, and need no other language. */
    async function shows(wanted, selector = 'main') {
      const look = async () => {
        const seen = await text(selector);
        if (!seen.match(wanted instanceof RegExp ? wanted : wanted.replace(/[()]/g, '\\$&')))
          await page.clock.runFor(1000).catch(() => {});
        return seen;
      };
      await expect.poll(look, PATIENT).toMatch(wanted);
      const cutOff = await page.evaluate(() =>
        [...document.querySelectorAll('main *')]
          .filter((element) => element.checkVisibility() && element.getBoundingClientRect().right > 390)
          .map((element) => element.outerHTML.slice(0, 80)),
      );
      expect(cutOff).toEqual([]);
      if (lang === 'zh') expect(await text()).not.toMatch(/[a-z]{3}|\*/);
    }

    async function find(q) {
      await page.getByRole('searchbox').fill(q);
      await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
    }

    test('300 set-aside records can be reached, searched, exported, followed and dismissed', async () => {
      const { sync } = await badDay();
      await visit(sync, 'strategy=materials&view=set-aside');
      await shows(/箱.*\s201\s.*包.*\s99/s, '.reasons');
      const titles = [];
      for (const next = page.getByRole('link', { name: words.frame.next }); ; ) {
        titles.push(...(await page.locator('.group h3 a').allTextContents()));
        if (!(await next.count())) break;
        await page.goto(await next.evaluate(({ href }) => href));
      }
      expect([titles.length, new Set(titles).size, titles[0]]).toEqual([300, 300, 'SP00001 六角螺栓 1 号']);

      await click('包', page.locator('.reasons'));
      const [download] = await Promise.all([page.waitForEvent('download'), click(words.setAside.export)]);
      expect(readFileSync(await download.path(), 'utf8').match(/^"SP\d+","六角螺栓/gm)).toHaveLength(99);

      await find('ｓｐ00007');
      await click('SP00007');
      await shows(
        new RegExp(
          `箱.*${words.record.refused}.*${say('unit', '计量单位')}\\s箱.*${words.record.lastGood}`,
          's',
        ),
      );
      expect(await text()).not.toContain(words.record.current);
      await click(words.actions.dismiss);
      await shows(words.delivery.dismissed, '.standing');
      expect(await sync.rejectedRecords('materials')).toHaveLength(299);
    });

    test('a record is found from the first page, however it is typed, and says whether it was delivered', async () => {
      const { sync, erp, runAll } = firm(rows(30, (i) => material(i)));
      await runAll();
      erp.materials.records.pop();
      erp.materials.records[2].name = '停产';
      await runAll();
      await visit(sync);
      for (const [q, found] of [
        ['sp00001', /商品\s+SP00001 .*聚水潭商品\s+SP00001 /s],
        ['ＳＰ００００１', /商品\s+SP00001 .*聚水潭商品\s+SP00001 /s],
        ['螺栓 17', /SP00017/],
        ['SP00029', new RegExp(`SP00029.*\\s*${words.record.deleted}`)],
        ['停产', /50,000/],
      ]) {
        await find(q);
        await shows(found);
      }
      await click('SP00002', page.locator('section').last());
      await shows(new RegExp(`商品已停产.*${words.delivery.refused}`, 's'), '.standing');
    });

    test('a delete is reviewed by its figures, planned, and happens only once agreed to', async () => {
      const { sync, erp, runAll } = firm();
      await runAll();
      erp.materials.records = rows(500, (i) => material(i + 400));
      await runAll();
      await visit(sync);
      await click(words.consent.delete.review);
      await shows(say('400 of 500 will be deleted', '将删除 500 条中的 400 条'));
      await shows('SP00003 六角螺栓 3 号');
      await click(words.plan.title);
      await click(words.actions.plan);
      await shows(new RegExp(`${words.runs.deleted}\\s400`), '.plan');
      expect(await sync.dataset('materials').count()).toBe(900);
      await click(words.consent.delete.review);
      await page.locator('.danger').click();
      await shows(new RegExp(`${words.strategy.records}\\s500`), '.facts');
    });

    test('runs are paged through once each while new ones finish, and their charts answer a tap', async () => {
      const { sync, clock } = firm([material(0), material(1, '箱')]);
      await sync.run('units');
      const run = () => clock.advance(MINUTE).then(() => sync.run('materials'));
      for (let count = 0; count < 45; count++) await run();
      await visit(sync, 'strategy=materials');
      await shows(say('Every 5 minutes', '每隔 5 分钟'));
      await shows(words.runs.partly, 'tbody >> nth=0');
      expect(await text(`[data-label="${words.runs.rejected}"]`)).toBe('1');
      const times = await page.locator('.list time').allTextContents();
      await run();
      await Promise.all([page.waitForEvent('load'), click(words.frame.next)]);
      times.push(...(await page.locator('.list time').allTextContents()));
      expect([times.length, new Set(times).size]).toEqual([45, 45]);
      await page.locator('.chart').nth(1).locator('g').last().tap();
      expect(await page.locator('.reading:visible').textContent()).toBe(
        `03-02 09:31 · ${words.modes.full} · ${words.outcomes.succeeded} · 2`,
      );
    });

    test('what is cured clears, or the page says that a full run is needed', async () => {
      const { sync, erp, runAll } = firm([...rows(30, (i) => material(i)), material(30, '箱')]);
      await runAll();
      erp.materials.records[30].unit = '个';
      await visit(sync, 'strategy=materials&view=set-aside');
      await click(words.actions.run);
      await shows(words.modes.incremental, '.facts > :nth-child(3)');
      await shows(say('a full run is needed', '需要全量同步'), '.trouble');
      await click(words.setAside.retryAll);
      await shows(words.setAside.none);

      const vanished = erp.materials.records.splice(5);
      await runAll();
      await shows(words.strategy.ifReturned);
      erp.materials.records.push(...vanished);
      await click(words.actions.run);
      await shows(words.health.healthy, '.heading');
    });

    test('a run is watched from a search, with text selected, and a page that cannot be updated says so', async () => {
      const { sync, erp, runAll } = firm();
      await runAll();
      await visit(sync, 'strategy=materials&view=record&q=SP00499');
      await page.getByRole('searchbox').fill('未');
      await page.locator('.standing code').selectText();
      erp.materials.records = rows(5000, (i) => ({ ...material(i), name: '螺母' }));
      const release = holdMidway(erp.materials);
      const running = sync.run('materials', { mode: 'full' });
      await shows(`${words.strategy.running} · 2,500 / 5,000`);
      release();
      await running;
      await shows('SP00499 螺母');
      expect(await page.evaluate(() => String(getSelection()))).toBe(material(499).id);
      expect(await page.getByRole('searchbox').inputValue()).toBe('未');

      await page.route('**/*', (route) => route.abort());
      onTestFinished(() => page.unrouteAll());
      await page.clock.runFor(5000);
      await expect.poll(() => page.getByRole('alert').isVisible(), PATIENT).toBe(true);
    });

    test('a failure or a pause holds up dependents, and a cured tenant is well in the list at once', async () => {
      const { sync, erp, runAll } = firm([material(0)], { namespace: '甲公司' });
      erp.orders.records = [{ id: '1' }];
      await runAll();
      erp.materials.error = new SyncError('TIMEOUT', 'No answer.');
      await runAll();
      await visit({ namespaces: () => ['甲公司'], createSync: () => ({ ...sync, close: async () => {} }) });
      await shows(words.fleet.unwell(1, 1));
      await click('甲公司');
      await shows(new RegExp(`聚水潭商品\\s+${words.strategy.heldUp}`), '.list');
      await shows('聚水潭商品 ← 商品', '.graph-lines');
      await click('商品');
      await click(words.actions.pause);
      await shows(words.outcomes.paused, '.heading');
      await click(words.actions.resume);
      erp.materials.error = undefined;
      await shows(words.actions.run, '.heading');
      await click(words.actions.run);
      await shows(words.health.healthy, '.heading');
      await Promise.all([page.waitForEvent('load'), click(words.fleet.tenants)]);
      expect(await text('h1')).toBe(words.fleet.allWell(1));
    });

    test('many documents wait for consent, and those that need a person are listed with what the ERP said', async () => {
      const { sync, erp, runAll } = firm([material(0)]);
      erp.orders.records = rows(13, (i) => ({ id: `${i}` }));
      erp.books.refuse = (call, key) => call === 'audit' && key === 'CK1' && '库存不足';
      erp.books.enter('CK2', { lines: [{ qty: 9 }] });
      await runAll();
      await visit(sync);
      await click(words.consent.write.review);
      await shows(/1[23]/, 'h1');
      expect(erp.books.bills).toHaveLength(1);
      await page.locator('.danger').click();
      await shows(`${words.documents.title} (2)`, '.tabs');
      await click(words.documents.title);
      const bill = erp.books.bills.find(({ number }) => number === 'CK1');
      await shows(
        new RegExp(`CK2.*${say('has this number', '编号已被')}.*CK1.*${bill.id}.*库存不足`, 's'),
        '.items',
      );
      erp.books.refuse = () => undefined;
      await click(words.actions.retry, page.locator('[data-id=CK1]'));
      await shows(`${words.documents.title} (1)`, '.tabs');
      expect(bill.status).toBe('audited');
    });
  });
});
