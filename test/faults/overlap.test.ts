import { fromRecords } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { copying, gate, MINUTE, world } from './support.ts';

test('of two hosts on a 5-minute schedule, one makes each 12-minute run, and takes over when the other dies', async () => {
  const place = world();
  const { clock } = place;
  const minutes = (time = clock.now()) => (time - Date.parse('2026-03-02T00:00:00+08:00')) / MINUTE;
  const reads = [];
  const source = fromRecords(
    async () => {
      const read = reads.push(minutes());
      await clock.sleep(12 * MINUTE);
      return [{ id: 'A', read }];
    },
    { key: ({ id }) => id },
  );
  const { boot, sent } = copying({ source: { ...source, timeZone: 'UTC' }, schedule: '*/5 * * * *' }, place);
  const skipped = [];
  const hosts = [0, 1].map(() => {
    // A host whose timers stand still renews nothing, as a dead one does not. Unlike a dead one, it can come back.
    const host = { stopped: undefined, runs: 0, errors: [] };
    const sleep = (...args) => clock.sleep(...args).then(() => host.stopped?.opened);
    const sync = boot({ clock: { now: clock.now, sleep }, stuckMs: 15 * MINUTE });
    sync.on('started', () => host.runs++);
    sync.on('skipped', ({ at }) => skipped.push(minutes(at.getTime())));
    sync.on('finished', ({ report }) => host.errors.push(report.error?.code));
    sync.start();
    return host;
  });

  await clock.advance(17.5 * MINUTE);
  const first = reads[0];
  expect(reads.filter((at) => at < first + 12)).toEqual([first]);
  expect(skipped).toEqual([first + 5, first + 10]);
  expect(sent.map(({ record }) => record.read)).toEqual([1]);

  await clock.advance(3 * MINUTE);
  const running = hosts.find(({ runs, errors }) => runs > errors.length);
  running.stopped = gate();
  await clock.advance(14 * MINUTE);
  running.stopped.open();
  await clock.advance(1);
  expect(sent.map(({ record }) => record.read)).toEqual([1, 3]);
  expect(running.errors.at(-1)).toBe('LEASE_LOST');
});

test('one new token serves 20 calls in flight, though each cancels the last, and a failed one is forgotten', async () => {
  const clock = virtualClock();
  const fake = fakeYxc({ clock, latencyMs: 100, rateLimit: false, quirks: { tokenEndedBy: 'new-token' } });
  const yxc = createKingdeeYxc({ ...fake.options, concurrency: 20 });
  const isTokenCall = ({ url }) => url.pathname.endsWith('auth_token');
  const call = () => yxc.request({ path: 'bd/currency' });
  const twenty = () => clock.run(Promise.allSettled(Array.from({ length: 20 }, call)));
  await twenty();

  fake.expireTokens();
  expect(await twenty()).toMatchObject(Array(20).fill({ value: { rows: expect.any(Array) } }));
  expect(fake.requests.filter(isTokenCall)).toHaveLength(2);

  fake.expireTokens();
  fake.failNext({ status: 200, body: { errcode: 1, description: 'refused' } }, { when: isTokenCall });
  expect(await twenty()).toMatchObject(Array(20).fill({ reason: { code: 'AUTH_FAILED' } }));
  expect(await clock.run(call())).toHaveProperty('rows');
  expect(fake.requests.filter(isTokenCall)).toHaveLength(4);
});
