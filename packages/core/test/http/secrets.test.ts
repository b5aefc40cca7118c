import { inspect } from 'node:util';
import { createHttpClient } from '@sync/core';
import { expect, test } from 'vitest';
import { failureOf, onLoopback, onVirtualClock } from './api.ts';

const SECRET = 'CANARY+/= "密&CANARY';
const shown = (value) => inspect(value, { depth: null, showHidden: true });

test.each([
  ['as it is', SECRET],
  ['URL-encoded', encodeURIComponent(SECRET)],
  ['URL-encoded twice', encodeURIComponent(encodeURIComponent(SECRET))],
  ['form-encoded', String(new URLSearchParams({ s: SECRET }))],
  ['in lower case', encodeURIComponent(SECRET).toLowerCase()],
  ['JSON-escaped', JSON.stringify({ s: SECRET }).replace('/', '\\/').replace('密', '\\u5bc6')],
  ['in an HTML title', `<title>${SECRET.replace('&', '&amp;').replace('"', '&quot;')}</title>`],
  ['in Base64', Buffer.from(SECRET).toString('base64')],
])('hides a secret that the server echoes %s', async (_, body) => {
  const { http } = await onLoopback({ secrets: [SECRET], handle: () => new Response(body, { status: 400 }) });
  const error = await failureOf(http.request({ path: '/a', query: { app_secret: SECRET } }));
  expect(error.message).toContain('***');
  expect(shown(error)).not.toMatch(/canary|Q0FOQVJZ/i);
});

test.each([0, 1, 2])('hides a secret that lies %i bytes into a longer text in Base64', async (lead) => {
  const body = Buffer.from(`${'?'.repeat(lead)}${SECRET}&page=1`).toString('base64');
  const { get, server } = onVirtualClock({ secrets: [SECRET] });
  server.failNext({ status: 400, body });
  const { message } = await failureOf(get());
  expect(message).toContain('***');
  expect(message).not.toContain(body.slice(4, 12));
});

test('shows no part of a secret where a long message is cut', async () => {
  const { get, server } = onVirtualClock({ secrets: [SECRET] });
  for (let padding = 500; padding < 600; padding++) {
    server.failNext({ status: 400, body: `${'x'.repeat(padding)}${SECRET}${'x'.repeat(999)}` });
    expect((await failureOf(get())).message).toMatch(/^[^C]{601}$/);
  }
});

test('hides tokens, secrets fetched on the way, and signatures', async () => {
  const token = { access: `CANARY.${'a-b_'.repeat(1000)}`, refresh: 'CANARY-refresh' };
  const { get, http } = onVirtualClock({
    async signIn({ hide }) {
      hide('CANARY-rotating');
      return { token };
    },
    read: () => ({ action: 'fail', message: `${token.access} ${token.refresh} CANARY-rotating CANARY-sign` }),
  });
  const error = await failureOf(get({ sign: () => ({ secrets: ['CANARY-sign'] }) }));
  expect(error.message).toBe('API /a: *** *** *** ***');
  expect(shown(http)).not.toContain('CANARY');
});

test.each([
  [
    'a fetch that quotes the URL',
    { fetch: (request) => Promise.reject(new Error(`no route to ${request.url}`)) },
    {},
  ],
  ['a header that cannot be sent', {}, { headers: { token: 'CANARY-1\nx' } }],
  [
    'a sign-in that throws',
    { signIn: () => Promise.reject(new Error('bad CANARY-1', { cause: 'CANARY-1' })) },
    {},
  ],
  ['a sign-in reply that is cut short', { handle: () => new Response('{"token":"CANARY-2",') }, {}],
  [
    'a sign-in reply in another envelope',
    { handle: () => Response.json({ token: 'CANARY-2' }), read() {} },
    {},
  ],
  ['a sign-in reply that is not JSON', { handle: () => new Response('token=CANARY-2') }, {}],
])('shows no secret after %s', async (_, options, request) => {
  const signIn = async (context) => ({ token: await context.request({ path: '/token' }) });
  const { get } = onVirtualClock({ secrets: ['CANARY-1'], signIn, ...options });
  const error = await failureOf(get({ query: { secret: 'CANARY-1' }, ...request }));
  expect(error.name).toBe('SyncError');
  expect(shown(error)).not.toContain('CANARY');
});

test('a short secret does not garble the words around it', async () => {
  const { get } = onVirtualClock({
    secrets: ['s'],
    read: () => ({ action: 'fail', message: 'Bad sign: secret=s' }),
  });
  expect((await failureOf(get())).message).toBe('API /a: Bad sign: secret=***');
});

test('shows no secret when the options are refused', async () => {
  const options = {
    name: 'API',
    baseUrl: 'http://me:CANARY@127.0.0.1:1',
    secrets: 'CANARY',
    timeZone: 'CANARY',
  };
  const error = await failureOf(Promise.resolve(options).then(createHttpClient));
  expect(error.code).toBe('INVALID_OPTION');
  expect(shown(error)).not.toContain('CANARY');
});
