import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { failureOf, ok, onLoopback, onVirtualClock } from './api.ts';

const write = { path: '/a', json: {}, idempotent: false };

test('an error carries the status and the parsed reply', async () => {
  const { get } = onVirtualClock({ handle: () => Response.json({ missing: [7] }, { status: 404 }) });
  expect(await failureOf(get())).toMatchObject({ status: 404, reply: { missing: [7] } });
});

test("the vendor's refusal inside HTTP 200 keeps its reply, without secrets", async () => {
  const body = { saved: [{ id: 100001 }], errors: [{ 'CANARY-1': 'bad CANARY-1', pin: 888888 }] };
  const { get } = onVirtualClock({
    secrets: ['CANARY-1', '888888'],
    handle: () => Response.json(body),
    read: () => ({ message: 'Refused.' }),
  });
  const error = await failureOf(get(write));
  expect(error).toMatchObject({ status: 200, notCarriedOut: false });
  expect(error.reply).toEqual({ saved: [{ id: 100001 }], errors: [{ '***': 'bad ***', pin: '***' }] });
});

test("a sign-in's status and reply are not mistaken for the call's", async () => {
  const { get } = onVirtualClock({
    handle: () => Response.json({ token: 'CANARY' }, { status: 404 }),
    read: () => ({ message: 'Refused.' }),
    signIn: async ({ request }) => ({ token: await request({ path: '/token' }) }),
  });
  const error = await failureOf(get(write));
  expect([error.status, error.reply, error.notCarriedOut]).toEqual([undefined, undefined, true]);
  expect(inspect(error)).not.toContain('CANARY');
});

test.each([
  ['lose-reply', false],
  ['cut', false],
  ['hang', false],
  ['drop', false],
  [{ status: 500 }, false],
  [{ status: 200, body: '{"ok":' }, false],
  [{ status: 429 }, true],
  [{ status: 401 }, true],
])('after %j, notCarriedOut is %s, and only then is a write sent again', async (fault, notCarriedOut) => {
  const { get, server } = onVirtualClock({ signIn: async () => ({ token: 'token-1' }) });
  server.failNext(fault, { times: 99 });
  expect(await failureOf(get(write))).toMatchObject({ notCarriedOut });
  expect(server.stats.requests > 1).toBe(notCarriedOut);
});

test('one attempt that may have been carried out outweighs later ones that were not', async () => {
  const { get, server } = onVirtualClock();
  server.failNext('lose-reply');
  server.failNext({ status: 429 }, { times: 99 });
  expect(await failureOf(get())).toMatchObject({ code: 'RATE_LIMITED', notCarriedOut: false });
});

test('a write whose reply does not fit its schema was carried out', async () => {
  const error = await failureOf(onVirtualClock().get({ ...write, schema: z.string() }));
  expect(error).toMatchObject({ code: 'BAD_RESPONSE', status: 200, notCarriedOut: false });
});

test('a refused connection carried nothing out, and the error mentions proxies', async () => {
  const { http, close } = await onLoopback();
  await close();
  const error = await failureOf(http.request(write));
  expect(error).toMatchObject({ notCarriedOut: true, message: expect.stringContaining('HTTPS_PROXY') });
  expect(error.status).toBeUndefined();
});

const reply = (hex, type, status = 200) =>
  new Response(Buffer.from(hex, 'hex'), { status, headers: { 'content-type': type } });

test.each([
  ['application/json;charset=GBK', '22d6bdcfe422', '纸箱'],
  ['text/plain; Charset="gb2312"', '22d6bd9534b23522', '纸𠮷'],
  ['application/json; charset=big5', '22afc8bd6322', '紙箱'],
  ['application/json; charset=utf-16le', 'fffe2200b87e2200', '纸'],
  ['application/json; charset=ISO-8859-1', '22e98022', 'é€'],
  ['application/json', 'efbbbf22e7bab822', '纸'],
])('reads a reply in %s', async (type, hex, text) => {
  expect(await onVirtualClock({ handle: () => reply(hex, type) }).get()).toBe(text);
});

test.each([
  ['application/json', '22d6bdcfe422', 'utf-8'],
  ['application/json; charset=GBK', '22d6bdff22', 'GBK'],
  ['application/json; charset=klingon', '22d6bd22', 'klingon'],
])('bytes that are not valid in %s fail the reply', async (type, hex, charset) => {
  const readText = ({ text }) => ({ data: text });
  const error = await failureOf(onVirtualClock({ handle: () => reply(hex, type), readText }).get());
  expect(error).toMatchObject({ code: 'BAD_RESPONSE', message: expect.stringContaining(`"${charset}"`) });
});

test('the status of a garbled reply still counts', async () => {
  const replies = [reply('3cd6bdcfe4', 'text/html', 502), ok(), reply('d6bdcfe4', 'text/plain')];
  const { get } = onVirtualClock({ handle: () => replies.shift() });
  expect(await get()).toEqual({ ok: true });
  expect(await get({ readText: ({ status }) => ({ data: status }) })).toBe(200);
});
