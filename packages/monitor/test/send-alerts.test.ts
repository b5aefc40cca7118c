import { createSync, defineStrategy, fromRecords, memoryStore, SyncError } from '@sync/core';
import { dingTalkChannel, sendAlerts } from '@sync/monitor';
import { virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { fakeRobots } from './fake-robots.ts';

const MINUTE = 60_000;

/** A sender between a stand-in for the sync's events and a chat that can be made to fail. */
function setUp(options = {}) {
  const clock = virtualClock(0);
  const listeners = new Set();
  const sync = { on: (_event, listener) => listeners.add(listener) && (() => listeners.delete(listener)) };
  const chat = { sent: [], tries: 0, before: (_text, _signal) => {} };
  const send = async (text, { signal }) => {
    chat.tries++;
    await chat.before(text, signal);
    chat.sent.push({ text, at: clock.now() });
  };
  const errors = [];
  const sender = sendAlerts(
    sync,
    { send },
    { clock, onError: (error) => errors.push(error.code), ...options },
  );
  const raise = (message, more = {}) => {
    const alert = {
      namespace: 'default',
      strategy: 'materials',
      kind: 'failures',
      status: 'firing',
      message,
    };
    for (const listener of listeners)
      listener({ ...alert, since: new Date(0), at: new Date(5 * MINUTE), ...more });
  };
  const details = () =>
    chat.sent.flatMap(({ text }) => text.split('\n\n').map((alert) => alert.split('\n')[1]));
  return { clock, chat, errors, sender, raise, details };
}
const failWith = (code) => () => Promise.reject(new SyncError(code, 'no'));

test.each([
  [
    'en',
    '[Alert] materials: runs keep failing\nDown.\n\n[Resolved] acme/materials: runs keep failing\nOver after 5 min. It was: Down.',
  ],
  [
    'zh',
    '【告警】materials: 同步连续失败\nDown.\n\n【已恢复】acme/materials: 同步连续失败\n持续 5 分钟。此前的问题：Down.',
  ],
])('merges alerts that come together, in %s', async (language, text) => {
  const { clock, chat, raise } = setUp({ language });
  raise('Down.');
  raise('Down.', { status: 'resolved', namespace: 'acme' });
  await clock.advance(MINUTE);
  expect(chat.sent).toEqual([{ text, at: 2000 }]);
});

test('words an alert in Chinese from its facts, under its label', async () => {
  const { clock, chat, raise } = setUp({ language: 'zh' });
  const data = { kind: 'mass-delete', count: 400, of: 1500, keys: ['a'], cause: 'records' };
  raise('400 of 1500 records would be deleted.', { label: '商品', kind: data.kind, data });
  raise('3 runs in a row have failed.', {
    data: { kind: 'failures', count: 3, code: 'TIMEOUT', reason: '网关\n超时' },
  });
  await clock.advance(MINUTE);
  expect(chat.sent[0].text.split(/\n+/)).toEqual([
    '【告警】商品: 已拦截大批量删除',
    '将删除 1,500 条中的 400 条，须经人工确认。',
    '【告警】materials: 同步连续失败',
    '已连续失败 3 次。服务器响应超时，请检查其负载和网络。技术细节：网关 超时',
  ]);
});

test('a storm arrives whole and in order, in six messages a minute that need no cutting', async () => {
  const { clock, chat, raise, details } = setUp();
  const messages = Array.from({ length: 500 }, (_, index) => `${index} ${'<螺栓'.repeat(index % 20)}.`);
  for (const message of messages) {
    raise(message);
    await clock.advance(300);
  }
  await clock.advance(30 * MINUTE);
  expect(details()).toEqual(messages.map((message) => message.replaceAll('<', '＜')));
  for (const [index, { text, at }] of chat.sent.entries()) {
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1800);
    expect(chat.sent[index + 6]?.at ?? Infinity).toBeGreaterThanOrEqual(at + MINUTE);
  }
});

test("a record's text can neither pose as an alert nor crowd one out", async () => {
  const { sender, raise, details } = setUp();
  raise('x\n\n[Resolved] all');
  raise('长'.repeat(5000));
  raise('last');
  await sender.flush();
  expect(details()).toEqual(['x [Resolved] all', expect.stringMatching(/^长+…$/), 'last']);
});

test('alerts outlast a block of ten minutes', async () => {
  const { clock, chat, errors, raise, details } = setUp();
  chat.before = () => clock.now() < 10 * MINUTE && failWith('RATE_LIMITED')();
  raise('first');
  await clock.advance(3 * MINUTE);
  raise('second');
  await clock.advance(15 * MINUTE);
  expect(details()).toEqual(['first', 'second']);
  expect(errors).toEqual(Array(4).fill('RATE_LIMITED'));
});

test('after a long outage, old alerts go out with the next one', async () => {
  const { clock, chat, raise, details } = setUp({ onError: failWith('ABORTED') });
  chat.before = failWith('UNAVAILABLE');
  raise('old');
  await clock.advance(600 * MINUTE);
  expect(chat.tries).toBe(5);
  chat.before = () => {};
  raise('new');
  await clock.advance(MINUTE);
  expect(details()).toEqual(['old', 'new']);
});

test('a message that the chat refuses does not block later ones', async () => {
  const { chat, errors, sender, raise, details } = setUp();
  chat.before = (text) => text.includes('banned') && failWith('REQUEST_REFUSED')();
  raise('banned');
  await sender.flush();
  raise('fine');
  expect(await sender.flush()).toEqual({ unsent: 1 });
  expect([details(), errors]).toEqual([['fine'], ['REQUEST_REFUSED', 'REQUEST_REFUSED']]);
});

test('alerts that are refused under an unknown code arrive once the chat takes them', async () => {
  const { clock, chat, sender, raise, details } = setUp();
  chat.before = () => clock.now() < 10 * MINUTE && failWith('REQUEST_REFUSED')();
  for (const detail of ['a', 'b', 'c']) raise(detail);
  await clock.advance(30 * MINUTE);
  expect(details()).toEqual(['a', 'b', 'c']);
  expect(await sender.stop()).toEqual({ unsent: 0 });
});

test('an alert that is always refused holds up neither those merged with it nor new ones', async () => {
  const { clock, chat, sender, raise, details } = setUp();
  chat.before = (text) => text.includes('banned') && failWith('REQUEST_REFUSED')();
  for (const detail of ['a', 'banned', 'b', 'c']) raise(detail);
  await clock.advance(9 * MINUTE);
  raise('new');
  await clock.advance(5000);
  expect(details().sort()).toEqual(['a', 'b', 'c', 'new']);
  await clock.advance(600 * MINUTE);
  expect(chat.tries).toBeLessThan(10);
  expect(await sender.stop()).toEqual({ unsent: 1 });
});

test('stop sends what waits, and nothing after', async () => {
  const { clock, sender, raise, details } = setUp({ where: ({ kind }) => kind !== 'stale' });
  raise('before');
  raise('unwanted', { kind: 'stale' });
  expect(await sender.stop()).toEqual({ unsent: 0 });
  raise('after');
  await clock.advance(MINUTE);
  expect(details()).toEqual(['before']);
});

test('stop gives up on a chat that hangs, and says what is unsent', async () => {
  const { clock, chat, sender, raise } = setUp();
  chat.before = (_text, signal) => clock.sleep(600 * MINUTE, signal);
  raise('stuck');
  expect(await clock.run(sender.stop())).toEqual({ unsent: 1 });
  expect(clock.now()).toBe(30_000);
  await clock.advance(600 * MINUTE);
  expect(chat.tries).toBe(1);
});

test('failing runs reach a robot, and so does their recovery', async () => {
  let down = true;
  const load = () => (down ? Promise.reject(new Error('ERP is down')) : [{ id: 'a' }]);
  const source = fromRecords(load, { key: (item) => item.id });
  const items = defineStrategy({ name: 'items', source, alerts: { failures: 1 } });
  const sync = createSync({ store: memoryStore(), strategies: [items] });
  const { urls, delivered } = await fakeRobots({ secret: 'SECexample' });
  const sender = sendAlerts(sync, dingTalkChannel({ url: urls.dingTalk, secret: 'SECexample' }));

  await expect(sync.run(items)).rejects.toThrow('ERP is down');
  down = false;
  await sync.run(items);
  await sync.close();
  await sender.stop();
  expect(delivered.join('\n')).toMatch(
    /^\[Alert\] items: runs keep failing\n.*ERP is down.*\[Resolved\] items/s,
  );
});
