import { createDashboard } from '@sync/monitor';
import { describe, expect, test, vi } from 'vitest';
import { anyone, ask, fromOurPage, holdMidway, post } from './requests.ts';
import { badDay, shop } from './scenes.ts';

const run = { strategy: 'materials', action: 'run' };

describe('authorize', () => {
  test.each([
    [undefined, 'authorize: expected a function'],
    [{ authorize: true }, 'authorize: expected a function'],
    [{ ...anyone, action: true }, 'Its options are authorize, actions'],
    [{ ...anyone, timeZone: 'China' }, 'IANA time zone'],
  ])('the options %j are refused', (options, message) => {
    expect(() => createDashboard(shop().sync, options)).toThrow(message);
  });

  test('what is neither a sync nor a fleet is refused', () => {
    expect(() => createDashboard(undefined, anyone)).toThrow('expected the result of createSync()');
    expect(() => createDashboard({ namespaces: ['a'] }, anyone)).toThrow('{ namespaces, createSync }');
  });

  test.each([
    ['false', () => false],
    ['nothing', () => {}],
    ['a user', async () => ({ name: 'guest' })],
    ['the text "true"', () => 'true'],
    ['a rejection', () => Promise.reject(new Error('CANARY'))],
    ['a throw', () => JSON.parse('CANARY')],
  ])('%s refuses before the store is read', async (_, authorize) => {
    const { sync, erp } = shop();
    const status = vi.spyOn(sync, 'status');
    const dashboard = createDashboard(sync, { authorize, actions: true });
    for (const answer of [
      await ask(dashboard),
      await ask(dashboard, { page: 'x' }),
      await post(dashboard, run),
    ]) {
      expect(answer.status).toBe(403);
      expect(answer.html).not.toContain('CANARY');
    }
    expect(status).not.toHaveBeenCalled();
    expect(erp.reads).toBe(0);
  });

  test('it can refuse with a response of its own', async () => {
    const authorize = () => Response.redirect('http://127.0.0.1/login');
    const { status, headers } = await ask(createDashboard(shop().sync, { authorize }));
    expect([status, headers.get('location')]).toEqual([302, 'http://127.0.0.1/login']);
  });

  test('pages and refusals alike may not be cached, framed or given other scripts', async () => {
    const dashboard = createDashboard(shop().sync, anyone);
    for (const { headers } of [await ask(dashboard), await ask(dashboard, { strategy: 'none' })]) {
      expect(headers.get('cache-control')).toBe('no-store');
      expect(headers.get('content-security-policy')).toMatch(
        /^default-src 'none'; script-src 'sha256-[^' ]+'; style-src 'sha256-[^' ]+';.*frame-ancestors 'none'/,
      );
    }
  });

  test.each([
    [{ strategy: 'none' }, 'GET', 404],
    [{ page: '-1' }, 'GET', 400],
    [{ view: 'constructor' }, 'GET', 400],
    [{ strategy: 'materials', view: 'set-aside', after: 'mistyped' }, 'GET', 400],
    [{ strategy: 'materials' }, 'POST', 400],
    [{ ...run, action: 'dismiss' }, 'POST', 400],
    [{ ...run, action: 'accept-write' }, 'POST', 409],
    [run, 'PUT', 405],
  ])('%j by %s gets %i', async (query, method, status) => {
    const dashboard = createDashboard(shop().sync, { ...anyone, actions: true });
    expect((await ask(dashboard, query, { method, headers: fromOurPage })).status).toBe(status);
  });
});

describe('actions', () => {
  test.each([[undefined], [() => 'yes'], [() => JSON.parse('')]])(
    'are off with actions: %s',
    async (actions) => {
      const { sync, erp } = shop();
      const dashboard = createDashboard(sync, { ...anyone, actions });
      expect((await ask(dashboard, { strategy: 'materials' })).text).not.toContain('Run now');
      expect(await post(dashboard, run)).toMatchObject({
        status: 403,
        text: expect.stringContaining('read-only'),
      });
      expect(erp.reads).toBe(0);
    },
  );

  test('no page offers one to a reader who may not act, and none is carried out', async () => {
    const { sync } = await badDay();
    const dashboard = createDashboard(sync, anyone);
    const before = await sync.status();
    for (const query of [
      { strategy: 'materials', view: 'set-aside' },
      { strategy: 'materials', view: 'mass-delete' },
      { strategy: 'materials', view: 'plan' },
      { strategy: 'bills', view: 'documents' },
      { strategy: 'bills', view: 'record', key: 'CK1001' },
    ])
      expect((await ask(dashboard, query)).html).not.toContain('data-action=');
    for (const action of [
      'full',
      'retry',
      'dismiss',
      'pause',
      'resume',
      'plan',
      'accept-delete',
      'accept-write',
    ])
      expect((await post(dashboard, { strategy: 'bills', key: 'CK1001', action })).status).toBe(403);
    expect(await sync.status()).toEqual(before);
  });

  test.each([
    ['a form', { cookie: fromOurPage.cookie }],
    ['a script that cannot set our cookie', { 'sync-dashboard-action': 't0ken' }],
    ['a script that guesses', { ...fromOurPage, 'sync-dashboard-action': 'guess' }],
    ['an empty token', { 'sync-dashboard-action': '', cookie: 'sync-dashboard-action=' }],
    ['a sibling site', { ...fromOurPage, 'sec-fetch-site': 'same-site' }],
  ])('are refused from %s', async (_, headers) => {
    const { sync, erp } = shop();
    const dashboard = createDashboard(sync, { ...anyone, actions: true });
    expect((await post(dashboard, run, headers)).status).toBe(403);
    await ask(dashboard, run, { headers: fromOurPage });
    expect(erp.reads).toBe(0);
  });

  test('are answered at once, and repeated clicks make one run', async () => {
    const { sync, erp } = shop();
    const release = holdMidway(erp);
    const started = vi.spyOn(sync, 'run');
    const dashboard = createDashboard(sync, {
      ...anyone,
      actions: (request) => request.headers.has('cookie'),
    });
    for (let click = 0; click < 3; click++)
      expect((await post(dashboard, { ...run, action: 'full' })).status).toBe(202);
    release();
    await vi.waitFor(async () => expect(await sync.dataset('materials').count()).toBe(30));
    expect(started.mock.calls).toEqual([['materials', { mode: 'full' }]]);
  });

  test('a mass delete is accepted only as it was last shown', async () => {
    const { sync, erp, clock } = shop();
    const dashboard = createDashboard(sync, { ...anyone, actions: true });
    const accept = (confirm) => post(dashboard, { strategy: 'materials', action: 'accept-delete', confirm });
    async function refuseAndReview(left) {
      erp.records = erp.records.slice(0, left);
      await clock.advance(1000);
      await expect(sync.run('materials')).rejects.toMatchObject({ code: 'MASS_DELETE' });
      const { html, text } = await ask(dashboard, { strategy: 'materials', view: 'mass-delete' });
      expect(text).toContain(`${30 - left} of 30 will be deleted`);
      return html.match(/confirm=([\d-]+)/)[1];
    }
    await sync.runAll();
    expect((await accept('')).status).toBe(409);
    const [earlier, latest] = [await refuseAndReview(10), await refuseAndReview(2)];
    expect((await accept(earlier)).status).toBe(409);
    expect(await sync.dataset('materials').count()).toBe(30);

    // More have vanished than were agreed to.
    const two = erp.records;
    erp.records = two.slice(1);
    expect((await accept(latest)).status).toBe(202);
    await vi.waitFor(async () => expect((await ask(dashboard)).text).toContain('29 of 30 will be deleted'));
    expect(await sync.dataset('materials').count()).toBe(30);

    erp.records = two;
    await refuseAndReview(2);
    expect((await accept(latest)).status).toBe(202);
    await vi.waitFor(async () => expect((await ask(dashboard)).text).toContain('fresh and whole'));
    expect(await sync.dataset('materials').count()).toBe(2);
    expect((await accept(latest)).status).toBe(409);
  });
});
