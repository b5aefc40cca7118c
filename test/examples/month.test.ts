import { createSync, defineStrategy, memoryStore } from '@sync/core';
import { expect, test } from 'vitest';
import { auxiliaryJob } from '../../examples/jobs/auxiliary-data.ts';
import { currencyJob } from '../../examples/jobs/currencies.ts';
import { itemMasterJob } from '../../examples/jobs/item-master.ts';
import { materialJob } from '../../examples/jobs/materials.ts';
import { receiptJob } from '../../examples/jobs/receipt-notices.ts';
import { virtualErp } from './support.ts';

const HOUR = 3_600_000;
const two = (number) => String(number).padStart(2, '0');
const DAYS = Array.from({ length: 30 }, (_, i) => two(i + 2));

/** Times are days of March 2026 and wall time in the ERP's zone, as in `05 10:02:00`. */
const wall = (date) => new Date(Number(date) + 8 * HOUR).toISOString().slice(8, 19).replace('T', ' ');
const epoch = (time) => Date.parse(`2026-03-${time.replace(' ', 'T')}+08:00`);
const daily = (time) => DAYS.map((day) => `${day} ${time}:00`);
const everyFiveMinutes = (from, to) =>
  Array.from({ length: (to - from + 1) * 12 }, (_, i) =>
    daily(`${two(from + Math.floor(i / 12))}:${two((i % 12) * 5)}`),
  ).flat();
const outside = (from, to) => (time) => time < from || time >= to;
const on = (day, ...times) => times.map((time) => `${day} ${time}`);

test('a month of all five jobs, with outages, restarts and a nightly blackout', async () => {
  const { clock, fakes, connect } = virtualErp({ materials: 5 });
  const store = memoryStore();
  const runs = [];
  const alerts = [];
  function boot() {
    const erp = connect({ retry: { attempts: 1 } });
    const items = defineStrategy({
      name: 'items',
      source: itemMasterJob(erp).items.source,
      schedule: { incremental: '*/5 * * * *', full: false },
      blackout: { from: '01:00', to: '01:33' },
    });
    const jobs = {
      ...currencyJob(erp),
      ...materialJob(erp),
      ...auxiliaryJob(erp),
      ...receiptJob(erp),
      items,
    };
    const sync = createSync({ store, clock, strategies: Object.values(jobs), pollMs: HOUR });
    sync.on('finished', ({ report }) => void runs.push(report));
    sync.on(
      'alert',
      ({ at, strategy, kind, status }) => void alerts.push(`${wall(at)} ${strategy} ${kind} ${status}`),
    );
    return sync;
  }
  const until = (time) => clock.advance(epoch(time) - clock.now());
  async function outage(fake, from, to) {
    await until(from);
    const end = fake.failNext({ status: 503 }, { times: Number.POSITIVE_INFINITY });
    await until(to);
    end();
  }
  async function restart(from, to) {
    await until(from);
    await sync.close();
    await until(to);
    sync = boot();
    sync.start();
  }

  let sync = boot();
  await clock.run(sync.runAll());
  runs.length = 0;
  sync.start();
  const [{ id, number }] = fakes.yxc.materials.all();
  await outage(fakes.yxc, '05 10:02:00', '05 10:17:00');
  await restart('09 02:02:00', '09 04:32:00');
  await outage(fakes.kapi, '12 14:02:00', '12 15:12:00');
  await outage(fakes.cloud, '20 03:00:00', '20 03:36:00');
  await restart('25 12:01:00', '25 12:02:00');
  await until('28 22:00:30');
  fakes.yxc.materials.rename(id, '夜里改名');
  await until('31 23:59:00');
  await sync.close();

  const times = (name, which) =>
    runs.filter((run) => run.strategy === name && which(run)).map(({ startedAt }) => wall(startedAt));
  const succeeded = (name) => times(name, ({ status }) => status === 'succeeded');
  const failed = (name) => times(name, ({ status }) => status !== 'succeeded');
  const full = (name) => times(name, ({ mode, status }) => mode === 'full' && status === 'succeeded');
  const whileUp = outside('09 02:02:00', '09 04:32:00');
  const yxcUp = outside('05 10:02:00', '05 10:17:00');
  const caughtUp = (ticks) => [...ticks.filter(whileUp), '09 04:32:00'].sort();
  const backoff = (hour) =>
    ['05:00', '05:10', '05:30', '06:10', '07:30', '10:00', '15:00'].map((time) => `${hour}:${time}`);

  expect(succeeded('currencies')).toEqual(caughtUp(daily('02:59')));
  expect(succeeded('materials')).toEqual(everyFiveMinutes(8, 20).filter(yxcUp).sort());
  expect(full('materials')).toEqual(daily('08:00').slice(1));
  expect(failed('materials')).toEqual(on('05', ...backoff(10)));

  const awake = (time) => outside('01:00', '01:33')(time.slice(3)) && time !== '02 00:00:00';
  expect(succeeded('items')).toEqual(
    caughtUp([...everyFiveMinutes(0, 23).filter(awake).filter(yxcUp), ...daily('01:33')]),
  );
  expect(full('items')).toEqual([]);
  expect(failed('items')).toEqual(on('05', ...backoff(10)));

  expect(failed('auxiliary')).toEqual(on('20', '03:34:00', '03:34:10', '03:34:30', '03:35:10'));
  expect(succeeded('auxiliary')).toEqual(
    caughtUp(daily('03:34').map((time) => time.replace('20 03:34:00', '20 03:36:30'))),
  );
  expect(succeeded('shops')).toEqual(daily('12:00'));

  const kapiUp = outside('12 14:02:00', '12 15:12:00');
  expect(succeeded('receipts')).toEqual(
    caughtUp([...everyFiveMinutes(7, 22).filter(kapiUp), ...daily('04:15')]),
  );
  expect(full('receipts')).toEqual(caughtUp(daily('04:15')));
  expect(times('skus', ({ delivered }) => delivered > 0)).toEqual(['29 08:00:00']);
  expect(fakes.jushuitan.items.get(number).name).toBe('夜里改名');

  expect(alerts.sort()).toEqual([
    ...on('05', '10:05:30 items failures firing', '10:05:30 materials failures firing'),
    ...on('05', '10:20:00 items failures resolved', '10:20:00 materials failures resolved'),
    ...on('09', '04:32:00 currencies stale firing', '04:32:00 currencies stale resolved'),
    ...on('09', '04:32:00 items stale firing', '04:32:00 items stale resolved'),
    ...on('12', '14:05:30 receipts failures firing', '15:05:00 receipts stale firing'),
    ...on('12', '15:15:00 receipts failures resolved', '15:15:00 receipts stale resolved'),
    ...on('20', '03:34:30 auxiliary failures firing', '03:36:30 auxiliary failures resolved'),
  ]);
}, 600_000);
