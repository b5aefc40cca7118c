import { request } from 'node:http';
import { SyncError } from '@sync/core';
import { createDashboard } from '@sync/monitor';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath } from '../../../test/servers/index.ts';
import { anyone, holdMidway, listen, nodeHandler } from './requests.ts';
import { rows, scene, shop } from './scenes.ts';

const HOSTILE = `"'></title></pre></svg><img src=x onerror=alert(1)><script>alert(2)</script>&amp;#?%\u202e`;
const PATIENT = { timeout: 30_000 };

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
    await shows('"Bolt 7"');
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
    await showsAsText(`– → ${JSON.stringify(HOSTILE)}`);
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

  test('progress is live, what was opened stays open, and a page that cannot be updated says so', async () => {
    const { sync, erp } = shop(rows(10_000));
    erp.error = new SyncError('TIMEOUT', 'No answer.');
    await sync.runAll().catch(() => {});
    erp.error = undefined;
    const release = holdMidway(erp);
    const running = sync.runAll();
    const { page, shows } = await open(`${await serve(sync)}?strategy=materials`);
    await shows('Running · 5,000 / 10,000');
    await page.locator('.note summary').click();
    release();
    await running;
    await shows('10,000 / 10,000');
    expect(await page.locator('.note pre').isVisible()).toBe(true);
    await page.route('**/*', (route) => route.abort());
    await expect.poll(() => page.getByRole('alert').isVisible(), PATIENT).toBe(true);
  });

  test('a mass delete happens only after it is confirmed', async () => {
    const { sync, erp } = shop();
    await sync.runAll();
    erp.records = rows(2);
    await sync.runAll().catch(() => {});
    const { click, shows } = await open(await serve(sync));
    await click('Review the delete');
    await click('Keep them');
    await click('Review the delete');
    expect(await sync.dataset('materials').count()).toBe(30);
    await click('Yes, delete them');
    await shows('2 / 2');
    expect(await sync.dataset('materials').count()).toBe(2);
  });

  test('every page fits a phone, and follows its dark mode', async () => {
    const origin = await serve(await scene('failing'));
    const { page } = await open(origin, { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
    for (const query of [
      '',
      'strategy=receipts',
      'strategy=skus&view=set-aside',
      'strategy=skus&view=record&q=9007',
    ]) {
      await page.goto(`${origin}?${query}`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      'rgb(17, 20, 23)',
    );
  });
});
