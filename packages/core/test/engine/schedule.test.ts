import { defineStrategy, recordsOf, SyncError } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { all, DAY, failsWith, HOUR, MINUTE, recorder, rows, table, world } from './helpers.ts';

const wall = (date, timeZone = 'Asia/Shanghai') => date.toLocaleString('sv', { timeZone }).slice(8);

function setUp(options, { start, count = 1 } = {}) {
  const erp = table(rows(count));
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world(start);
  const started = (more, strategies = [items]) => {
    const sync = place.boot(strategies, more);
    sync.start();
    return sync;
  };
  const log = async (name = 'items') =>
    (await place.store.dataset('default', name).runs(1000))
      .reverse()
      .map(JSON.parse)
      .map(
        ({ startedAt, mode, status }) =>
          `${wall(new Date(startedAt))} ${mode}${status === 'succeeded' ? '' : ` ${status}`}`,
      );
  return { erp, items, started, log, ...place };
}

describe('a schedule', () => {
  test.each([
    [{ schedule: '0 0 31 2 *' }, /never comes/],
    [{ schedule: '61 * * * *' }, /not valid/],
    [{ schedule: '0 0 3 * * *' }, /five fields/],
    [{ schedule: { full: '1 1 1 1 1' } }, /leave the schedule out/],
    [{ blackout: { cron: '0 * * * *', durationMs: HOUR } }, /never end/],
    [{ schedule: '* * * * *', source: { ...table().source, timeZone: undefined } }, /no time zone/],
  ])('%j is refused at createSync', (options, message) => {
    const { items, boot } = setUp(options);
    expect(() => boot([items])).toThrow(
      expect.objectContaining({ code: 'INVALID_OPTION', message: expect.stringMatching(message) }),
    );
  });

  test("runs in the source's zone, each tick once among three replicas, with a full run a day", async () => {
    const { started, clock, log } = setUp({ schedule: ['0 8 * * *', '30 20 * * *'] });
    for (let replica = 0; replica < 3; replica++) started();
    await clock.advance(2 * DAY);
    expect(await log()).toEqual([
      '02 08:00:00 full',
      '02 20:30:00 incremental',
      '03 08:00:00 full',
      '03 20:30:00 incremental',
    ]);
  });

  test('makes one catch-up run of the ticks it missed, a full one if one of them was', async () => {
    const { started, clock, log } = setUp({ schedule: { incremental: '0 * * * *', full: '30 3 * * *' } });
    const first = started();
    await clock.advance(2 * HOUR + MINUTE);
    await first.close();
    await clock.advance(3 * HOUR);
    started();
    await clock.advance(HOUR);
    expect(await log()).toEqual([
      '02 01:00:00 full',
      '02 02:00:00 incremental',
      '02 05:01:00 full',
      '02 06:00:00 incremental',
    ]);
  });

  test('skips and reports the ticks that fall during a run', async () => {
    const { erp, started, clock, log } = setUp({ schedule: '*/5 * * * *' });
    erp.beforePage = () => clock.sleep(12 * MINUTE);
    const replicas = [started({ stuckMs: HOUR }), started({ stuckMs: HOUR })];
    await clock.advance(33 * MINUTE);
    expect(await log()).toEqual(['02 00:05:00 full', '02 00:20:00 incremental']);
    expect(
      replicas.flatMap(({ heard }) => heard.skipped.map(({ at }) => wall(at).slice(3, 8))).sort(),
    ).toEqual(['00:10', '00:15', '00:25', '00:30']);
  });

  test.each([
    ['UNAVAILABLE', ['03:00:00', '03:00:10', '03:00:30', '03:01:10']],
    ['AUTH_FAILED', ['03:00:00', '04:00:00', '05:00:00', '06:00:00']],
  ])('tries again after %s with backoff', async (code, times) => {
    const { erp, started, clock, log } = setUp({ schedule: { full: '0 3 * * *' } });
    erp.beforePage = () => (erp.pages <= 3 ? Promise.reject(new SyncError(code, 'no')) : undefined);
    started();
    await clock.advance(12 * HOUR);
    expect(await log()).toEqual(times.map((time, i) => `02 ${time} full${i < 3 ? ' failed' : ''}`));
  });

  test('does not try a refused mass delete again before its next full tick', async () => {
    const { erp, started, clock, log } = setUp({
      schedule: { incremental: '0 */12 * * *', full: '0 3 * * *' },
    });
    erp.put(...rows(20));
    started();
    await clock.advance(13 * HOUR);
    erp.remove(...rows(15).map(({ id }) => id));
    await clock.advance(DAY + 15 * HOUR);
    expect((await log()).slice(3)).toEqual([
      '03 03:00:00 full failed',
      '03 12:00:00 incremental',
      '04 00:00:00 incremental',
      '04 03:00:00 full failed',
    ]);
  });

  test.each([
    ['forward', '2026-03-28T12:00:00Z', '30 2 * * *', ['2026-03-29T01:30', '2026-03-30T00:30']],
    ['back', '2026-10-24T12:00:00Z', '30 2 * * *', ['2026-10-25T00:30', '2026-10-26T01:30']],
  ])('runs once on the day that clocks go %s', async (_, start, schedule, times) => {
    const { started, clock } = setUp({ schedule }, { start });
    const sync = started({ timeZone: 'Europe/Berlin' });
    await clock.advance(2 * DAY);
    const ran = sync.heard.finished.map(({ report }) => report.startedAt.toISOString().slice(0, 16));
    expect(ran.map((time) => time.slice(0, 10))).toEqual(times.map((time) => time.slice(0, 10)));
    expect(ran[1]).toBe(times[1]);
  });

  test('never fires twice at once, or stalls, in the hour that repeats', async () => {
    const { started, clock } = setUp({ schedule: '*/20 * * * *' }, { start: '2026-10-24T23:01:00Z' });
    const sync = started({ timeZone: 'Europe/Berlin' });
    await clock.advance(4 * HOUR);
    const times = sync.heard.finished.map(({ report }) => report.startedAt.getTime());
    const gaps = times.slice(1).map((time, i) => (time - times[i]) / MINUTE);
    expect(Math.min(...gaps)).toBe(20);
    expect(Math.max(...gaps)).toBe(20);
    expect(times.at(-1)).toBe(Date.parse('2026-10-25T03:00:00Z'));
  });

  test('is absent by default, so nothing runs', async () => {
    const { erp, started, clock } = setUp({});
    started();
    await clock.advance(2 * DAY);
    expect(erp.reads).toEqual([]);
  });

  test('can be driven from outside, one step at a time', async () => {
    const { items, boot, clock } = setUp({ schedule: '0 * * * *' });
    const sync = boot([items]);
    expect(await sync.runDue(items)).toEqual({ report: undefined, nextAt: new Date(clock.now() + HOUR) });
    await clock.advance(HOUR);
    expect(await sync.runDue(items)).toMatchObject({
      report: { created: 1 },
      nextAt: new Date(clock.now() + HOUR),
    });
    expect((await sync.runDue(items)).report).toBeUndefined();
  });
});

describe('a blackout', () => {
  test('pauses a run, which resumes from its checkpoint', async () => {
    const { erp, items, started, clock, log } = setUp(
      { schedule: '50 23 * * *', blackout: { from: '23:55', to: '1:00' } },
      { count: 1000 },
    );
    const times = [];
    erp.beforePage = ({ signal }) => times.push(clock.now()) && clock.sleep(MINUTE - 1, signal);
    const sync = started();
    await clock.advance(DAY + 2 * HOUR);
    expect(await log()).toEqual(['02 23:50:00 full paused', '03 01:00:00 full']);
    expect(erp.reads[1].checkpoint.after).toBe('r0499');
    expect(
      times.map((time) => wall(new Date(time))).filter((time) => time > '02 23:55' && time < '03 01'),
    ).toEqual([]);
    expect(await sync.dataset(items).count()).toBe(1000);
  });

  test('at the end of the month holds back a run by hand too', async () => {
    const { items, boot, clock } = setUp(
      { blackout: [{ cron: '0 20 L * *', durationMs: 12 * HOUR }] },
      { start: '2026-03-31T21:00:00+08:00' },
    );
    expect(wall((await clock.run(boot([items]).run(items))).startedAt)).toBe('01 08:00:00');
  });
});

describe('a publish', () => {
  test('wakes followers and listeners in another process, and only when something changed', async () => {
    const { erp, items, started, boot, clock, log } = setUp({});
    const destination = recorder();
    const follower = defineStrategy({ name: 'follower', source: recordsOf(items), sink: destination.sink });
    const manual = defineStrategy({ name: 'manual', source: table().source, dependsOn: [items] });
    const elsewhere = started({}, [items, follower, manual]);
    const here = boot([items]);
    for (const n of [0, 0, 1]) {
      await clock.advance(HOUR - 30_000);
      erp.put({ id: 'r0000', n });
      await here.run(items);
      await clock.advance(30_000);
    }
    expect(await log('follower')).toEqual(['02 01:00:00 full', '02 03:00:00 incremental']);
    expect(await log('manual')).toEqual([]);
    expect(destination.held.get('r0000').n).toBe(1);
    expect(elsewhere.heard.published.map(({ strategy, version }) => strategy + version)).toEqual([
      'items1',
      'follower1',
      'items2',
      'follower2',
    ]);
  });

  test('wakes a scheduled dependent whose tick was skipped for want of it', async () => {
    const { items, started, clock, log } = setUp({ schedule: '0 5 * * *' });
    started({}, [
      items,
      defineStrategy({
        name: 'later',
        source: table(rows(1)).source,
        dependsOn: [items],
        schedule: { full: '0 3 * * *' },
      }),
    ]);
    await clock.advance(12 * HOUR);
    expect(await log('later')).toEqual(['02 03:00:00 full skipped', '02 05:00:00 full']);
  });
});

describe('history', () => {
  test('stays bounded over a year, and a reader that fell behind it is told', async () => {
    const { erp, items, started, clock, store } = setUp({ schedule: '0 */6 * * *' });
    erp.beforePage = async () => erp.put({ id: 'r0000', n: clock.now() });
    const sync = started({ pollMs: DAY });
    await clock.advance(365 * DAY);
    const { length } = await sync.dataset(items).history('r0000');
    expect(length).toBeGreaterThanOrEqual(30 * 4);
    expect(length).toBeLessThanOrEqual(32 * 4);
    expect(await store.dataset('default', 'items').runs(5000)).toHaveLength(1000);
    await expect(all(sync.dataset(items).changes({ since: 1 }))).rejects.toMatchObject(
      failsWith('HISTORY_PRUNED'),
    );
  });

  test('is not pruned under an open scan', async () => {
    const { erp, items, boot, clock } = setUp({}, { count: 300 });
    const sync = boot([items], { historyMs: DAY });
    await sync.run(items);
    const scan = sync.dataset(items).scan();
    await scan.next();
    for (let day = 0; day < 5; day++) {
      erp.put(...rows(300, { n: `day ${day}` }));
      await clock.advance(DAY).then(() => sync.run(items));
    }
    expect(await all(scan)).toEqual(rows(300).slice(1));
  });
});
