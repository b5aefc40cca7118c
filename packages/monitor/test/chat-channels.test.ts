import { inspect } from 'node:util';
import { systemClock } from '@sync/core';
import { dingTalkChannel, feishuChannel, webhookChannel, weComChannel } from '@sync/monitor';
import { virtualClock } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { fakeRobots, TOKEN } from './fake-robots.ts';

const channels = {
  dingTalk: dingTalkChannel,
  weCom: weComChannel,
  feishu: feishuChannel,
  webhook: webhookChannel,
};
const at = (ms) => ({ ...systemClock, now: () => ms });
/** Skips the pause before a retry, and keeps the deadline. */
const clock = { ...systemClock, sleep: (ms, signal) => systemClock.sleep(ms < 5000 ? 0 : ms, signal) };

describe('signing', () => {
  test('DingTalk signs in the query', async () => {
    const clock = at(1767225602000);
    const { urls, requests, delivered } = await fakeRobots({ secret: 'SECexample', now: clock.now });
    await dingTalkChannel({ url: urls.dingTalk, secret: 'SECexample', clock }).send('你好');
    expect(requests[0].url).toContain(
      '&timestamp=1767225602000&sign=o7dGmEbdXDtlw5pNZbB%2F2a6Petqzazr%2BM%2FdNfT328LE%3D',
    );
    expect(requests[0].body).toEqual({ msgtype: 'text', text: { content: '你好' } });
    expect(delivered).toEqual(['你好']);
  });

  test('Feishu signs in the body', async () => {
    const clock = at(1661860880999);
    const { urls, requests } = await fakeRobots({ secret: 'xxx', now: clock.now });
    await feishuChannel({ url: urls.feishu, secret: 'xxx', clock }).send('你好');
    expect(requests[0].body).toEqual({
      msg_type: 'text',
      content: { text: '你好' },
      timestamp: '1661860880',
      sign: 'QnWVTSBe6FmQDE0bG6X0mURbI+DnvVyu1h+j5dHOjrU=',
    });
  });

  test.each(['dingTalk', 'feishu'])('%s fails on a wrong secret, though the status is 200', async (kind) => {
    const { urls, requests } = await fakeRobots({ secret: 'SECright' });
    const sending = channels[kind]({ url: urls[kind], secret: 'SECwrong' }).send('hello');
    await expect(sending).rejects.toMatchObject({
      code: 'AUTH_FAILED',
      message: expect.stringContaining('"secret"'),
    });
    expect(requests).toHaveLength(1);
  });
});

describe.each(['dingTalk', 'weCom', 'feishu'])('%s', (kind) => {
  test('keeps the keyword, and cuts long text between characters', async () => {
    const { urls, delivered } = await fakeRobots({ keyword: '同步' });
    await channels[kind]({ url: urls[kind], keyword: '同步' }).send('😀'.repeat(1000));
    expect(delivered).toEqual([`同步 ${'😀'.repeat(497)}…`]);
  });

  test('pings nobody', async () => {
    const { urls, delivered } = await fakeRobots();
    await channels[kind]({ url: urls[kind] }).send('<at user_id="all"></at> <@boss> @all a@b.example');
    expect(delivered).toEqual(['＜at user_id="all">＜/at> ＜@boss> ＠all a@b.example']);
  });

  test.each([
    [200, {}],
    [200, 'ok'],
    [204, ''],
    [400, { errcode: 0, code: 0 }],
    [200, { errcode: 7, code: 7 }],
  ])('does not take %i %o for a delivery', async (status, body) => {
    const { urls, faults } = await fakeRobots();
    faults.push([status, body], [status, body]);
    await expect(channels[kind]({ url: urls[kind], clock }).send('hello')).rejects.toMatchObject({
      name: 'SyncError',
    });
  });
});

describe.each(Object.keys(channels))('%s', (kind) => {
  test('tries again once, and no more', async () => {
    const { urls, faults, requests } = await fakeRobots();
    const channel = channels[kind]({ url: urls[kind], clock });
    faults.push([503, '']);
    await channel.send('first');
    faults.push([503, ''], [503, '']);
    await expect(channel.send('second')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    expect(requests).toHaveLength(4);
  });

  test('shows its address nowhere, even when the server quotes it', async () => {
    const { urls, faults } = await fakeRobots();
    const channel = channels[kind]({ url: urls[kind] });
    faults.push([404, `No ${urls[kind]}, token ${TOKEN}`]);
    const error = await channel.send('hello').catch((error) => error);
    expect(error.message).toContain('404');
    expect(inspect([error, channel], { depth: null, showHidden: true })).not.toContain('CANARY');
    expect(() => channels[kind]({ url: TOKEN })).toThrow(/^(?!.*CANARY).*url/);
  });
});

test.each([
  ['dingTalk', '660026'],
  ['weCom', '45009'],
  ['feishu', '9499'],
])('%s past its rate is RATE_LIMITED', async (kind, vendorCode) => {
  const { urls, delivered } = await fakeRobots({ perMinute: 1 });
  const channel = channels[kind]({ url: urls[kind] });
  await channel.send('one');
  await expect(channel.send('two')).rejects.toMatchObject({ code: 'RATE_LIMITED', vendorCode });
  expect(delivered).toEqual(['one']);
});

test.each([410100, 90030])('a robot that says "too fast" with %i is not asked again', async (errcode) => {
  const { urls, faults, requests } = await fakeRobots();
  faults.push([200, { errcode, errmsg: 'send too fast' }]);
  const sending = dingTalkChannel({ url: urls.dingTalk }).send('hello');
  await expect(sending).rejects.toMatchObject({ code: 'RATE_LIMITED', vendorCode: String(errcode) });
  expect(requests).toHaveLength(1);
});

test('a channel sends 15 messages a minute at most, in order', async () => {
  const clock = virtualClock(0);
  const sent = [];
  const fetch = async (request) => {
    sent.push([(await request.json()).text.content, Math.floor(clock.now() / 60_000)]);
    return Response.json({ errcode: 0 });
  };
  const channel = weComChannel({ url: 'http://127.0.0.1/send?key=k', fetch, clock });
  const texts = Array.from({ length: 40 }, (_, index) => String(index));
  await clock.run(Promise.all(texts.map((text) => channel.send(text))));
  expect(sent).toEqual(texts.map((text, index) => [text, Math.floor(index / 15)]));
});

test('a webhook posts { text }, or the body and headers that it is given', async () => {
  const { urls, requests, faults } = await fakeRobots();
  await webhookChannel({ url: urls.webhook }).send('plain');
  const headers = { authorization: 'Bearer CANARY-key' };
  const custom = webhookChannel({ url: urls.webhook, headers, body: (content) => ({ content }) });
  await custom.send('custom');
  expect(requests).toMatchObject([{ body: { text: 'plain' } }, { body: { content: 'custom' }, headers }]);
  faults.push([403, 'CANARY-key is revoked']);
  await expect(custom.send('again')).rejects.toThrow('*** is revoked');
});
