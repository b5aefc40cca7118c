import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { connect, to } from './support.ts';

const CURRENCY = { path: '/jdy/v2/bd/currency' };

test.each([
  [519, 4003, 'AUTH_FAILED', 1, /clientId/],
  [519, 4006, 'CLOCK_SKEW', 1, /clock/],
  [519, 4008, 'AUTH_FAILED', 1, /clientSecret/],
  [519, 4011, 'AUTH_FAILED', 2, /authorises/],
  [519, 4012, 'PERMISSION_DENIED', 1, /Grant/],
  [519, 5001, 'REQUEST_REFUSED', 1, /path/],
  [519, 5002, 'REQUEST_REFUSED', 1, /method/],
  [519, 5004, 'UNAVAILABLE', 5, /later/],
  [519, 5007, 'RATE_LIMITED', 5, /rateLimit/],
  [500, 1000202001, 'AUTH_FAILED', 2, /token/],
  [200, 2000002000, 'UNAVAILABLE', 5, /later/],
  [429, 12345, 'RATE_LIMITED', 5, /rateLimit/],
  [503, 12345, 'UNAVAILABLE', 5, /later/],
  [200, 12345, 'REQUEST_REFUSED', 1, /说明/],
])('HTTP %i with code %i is %s after %i attempts', async (status, errcode, code, attempts, cure) => {
  const { yxc, fake, failure, calls } = connect();
  const body = { errcode, description: '说明', data: { rows: [], count: '0' } };
  fake.failNext({ status, body }, { times: Infinity, when: to('currency') });
  const error = await failure(yxc.request(CURRENCY));
  expect(error).toMatchObject({ code, vendorCode: String(errcode), message: expect.stringMatching(cure) });
  expect(calls('currency')).toHaveLength(attempts);
});

test.each([
  [{ hello: 1 }],
  [[]],
  [{ errcode: 0, data: { rows: 'many' } }],
  [{ errcode: 0, data: [{ id: '1' }] }],
])('the reply %j is an error, and not an empty list', async (body) => {
  const { yxc, fake, read } = connect();
  fake.failNext({ status: 200, body }, { times: Infinity, when: to('currency') });
  await expect(read(yxc.currencies())).rejects.toMatchObject({ code: 'BAD_RESPONSE' });
});

test('a retry has a new nonce', async () => {
  const { yxc, fake, clock, calls } = connect({ quirks: { refusesUsedNonce: true } });
  fake.failNext('lose-reply', { when: to('currency') });
  expect(await clock.run(yxc.request({ ...CURRENCY, schema: z.object({ count: z.string() }) }))).toEqual({
    count: '6',
  });
  expect(calls('currency')).toHaveLength(2);
});

test('a write whose reply is lost is not sent again', async () => {
  const { yxc, fake, failure, calls } = connect();
  fake.failNext('lose-reply', { when: to('currency') });
  expect(await failure(yxc.request({ ...CURRENCY, json: { name: '瑞郎' } }))).toMatchObject({
    code: 'UNAVAILABLE',
  });
  expect(calls('currency')).toMatchObject([{ method: 'POST', body: '{"name":"瑞郎"}' }]);
});

test.each([
  [
    'a missing secret',
    ({ fake }) => createKingdeeYxc({ ...fake.options, clientSecret: undefined }),
    /clientSecret/,
  ],
  [
    'an id as a number',
    ({ fake }) => createKingdeeYxc({ ...fake.options, outerInstanceId: 1e17 }),
    /outerInstanceId/,
  ],
  ['a misspelt option', ({ fake }) => createKingdeeYxc({ ...fake.options, timeout: 5 }), /timeoutMs/],
  ['a fixed page', ({ yxc }) => yxc.list({ ...CURRENCY, params: { page: 1 } }), /sets page/],
  ['pagesize', ({ yxc }) => yxc.materials({ params: { pagesize: 50 } }), /pageSize/],
  ['pages of 1000', ({ yxc }) => yxc.materials({ pageSize: 1000 }), /at most 100/],
  ['a time in seconds', ({ yxc }) => yxc.materials({ params: { modify_start_time: 1767139200 } }), /since/],
  ['a filter on status', ({ yxc }) => yxc.materials({ params: { enable: 1 } }), /is_active/],
  ['an array parameter', ({ yxc }) => yxc.materials({ params: { ids: ['1'] } }), /params.ids/],
  ['a detail that does not exist', ({ yxc }) => yxc.inventory({ detail: true }), /detail/],
  ['an unknown type', ({ yxc }) => yxc.materials({ fields: { weight: 'float' } }), /decimal/],
  ['a query in a path', ({ yxc }) => yxc.list({ path: '/jdy/v2/bd/currency?page=1' }), /no host or query/],
  ['a list with no path', ({ yxc }) => yxc.list({}), /path/],
  [
    'a secret that cannot be a key',
    ({ fake }) => createKingdeeYxc({ ...fake.options, clientSecret: 'CANARY' }).customers({ decrypt: true }),
    /32/,
  ],
])('%s is refused before any request', (_name, mistake, cure) => {
  const connection = connect();
  expect(() => mistake(connection)).toThrow(
    expect.objectContaining({ code: 'INVALID_OPTION', message: expect.stringMatching(cure) }),
  );
  expect(connection.fake.stats.requests).toBe(0);
});
