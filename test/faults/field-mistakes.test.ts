import { defineStrategy, fromRecords, recordsOf, watermark } from '@sync/core';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';
import { copying, HOUR, MINUTE, recorder, rows, world } from './support.ts';

function onYxc(options) {
  const place = world();
  const fake = fakeYxc({ clock: place.clock, ...options });
  const asked = (path) =>
    fake.requests.filter(({ url }) => url.pathname.endsWith(path)).map(({ url }) => url.searchParams);
  return { place, fake, asked, yxc: createKingdeeYxc(fake.options) };
}

test.each([{ params: { page: 1 } }, { params: { pagesize: 100 } }, { pageSize: 1000 }])(
  'paging cannot be set by hand, as in %j',
  (options) =>
    expect(() => onYxc({}).yxc.currencies(options)).toThrow(/sets page, page_size|at most 100 rows/),
);

test('a first run is full, pages by itself, and records the total beside what it read', async () => {
  const { place, fake, yxc, asked } = onYxc({ currencies: 250 });
  const { run, sync, held } = copying({ source: yxc.currencies() }, place);
  await run();
  expect([...held.keys()].sort()).toEqual(fake.currencies.ids().sort());
  expect(
    asked('currency').every((query) => query.get('page_size') <= 100 && !query.has('modify_start_time')),
  ).toBe(true);
  expect(await sync.runs('copy')).toMatchObject([{ mode: 'full', sourceTotal: 250, fetched: 250 }]);
});

test('a time in seconds is refused, and a Date goes out in milliseconds', async () => {
  const { place, yxc, asked } = onYxc({});
  const { run } = copying({ source: yxc.currencies() }, place);
  await expect(run({ since: 1772380800 })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  await run({ since: new Date(1772380800_000) });
  expect(asked('currency')[0].get('modify_start_time')).toBe('1772380800000');
});

test('a code that two materials share is an error that names both', async () => {
  const { place, fake, yxc } = onYxc({ materials: 5 });
  const ids = fake.materials.addMany(2, { number: 'TWIN' });
  const { run, sync } = copying({ source: yxc.materials() }, place);
  await run();
  const error = await sync
    .dataset('copy')
    .getBy('number', 'TWIN')
    .catch((error) => error);
  expect(error.code).toBe('AMBIGUOUS_MATCH');
  for (const id of ids) expect(error.message).toContain(id);
});

test('no row is skipped while people edit during an incremental run', async () => {
  const { place, fake, yxc } = onYxc({ currencies: 600 });
  const { run, held } = copying({ source: yxc.currencies() }, place);
  await run();
  await place.clock.advance(HOUR);
  const ids = fake.currencies
    .all()
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map(({ id }) => id);
  for (const id of ids) fake.currencies.edit(id, { number: 'EDITED' });
  await place.clock.advance(HOUR);
  const renamed = [];
  // Each rename moves a row from the first page to the last, and with it every row between.
  fake.beforeRequest(() => fake.currencies.rename(ids[renamed.push(1) - 1], '\uffee'));
  expect(await run()).toMatchObject({ mode: 'incremental' });
  expect(ids.slice(renamed.length).filter((id) => held.get(id).number !== 'EDITED')).toEqual([]);
});

test('an edit and a refilled bill number land at once by default, and by the daily full run under a watermark', async () => {
  const place = world();
  const fake = fakeKingdeeKapi({ clock: place.clock });
  const kapi = createKingdeeKapi(fake.options);
  const byTime = copying({ source: kapi.receiptNotices() }, place);
  const byNumber = copying(
    { source: kapi.receiptNotices({ cursor: watermark('billno') }) },
    { ...world(), clock: place.clock },
  );
  for (const { run } of [byTime, byNumber]) await run();
  await place.clock.advance(HOUR);
  const [edited] = fake.receiptNotices.ids();
  fake.receiptNotices.edit(edited, { comment: 'edited' });
  const refilled = fake.receiptNotices.add({ billno: 'A-0001' });
  const landed = ({ held }) => [held.get(edited).comment, held.get(refilled)?.billno];

  await byTime.run();
  expect(landed(byTime)).toEqual(['edited', 'A-0001']);
  await place.clock.advance(23 * HOUR);
  await byNumber.run();
  expect(landed(byNumber)).toEqual(['edited', 'A-0001']);
});

test('a strategy with no sink wakes its dependent, which never sees a material without its unit', async () => {
  const { place, fake, yxc } = onYxc({ materials: 300, latencyMs: 500, quirks: { listsUnitNames: false } });
  const { sink, sent } = recorder();
  const materials = defineStrategy({ name: 'materials', source: yxc.materials(), schedule: '*/5 * * * *' });
  const sync = place.boot([materials, defineStrategy({ name: 'skus', source: recordsOf(materials), sink })]);
  sync.start();
  await place.clock.advance(9 * MINUTE);
  await place.clock.run(sync.close());
  expect(sent.map(({ key, record }) => [key, record.unit_name]).sort()).toEqual(
    fake.materials
      .all()
      .map(({ id, base_unit_name }) => [id, base_unit_name])
      .sort(),
  );
});

test('FId.FNumber is stored as FId_FNumber, and entries are found by it', async () => {
  const place = world();
  const cloud = createKingdeeCloud(fakeKingdeeCloud({ clock: place.clock }).options);
  const { run, sync, stored } = copying({ source: cloud.auxiliaryData() }, place);
  await run();
  const [entry] = await stored();
  expect(entry.FId_FNumber).toMatch(/\w/);
  expect(Object.keys(entry).join()).not.toContain('.');
  expect(await sync.dataset('copy').findBy('FId_FNumber', entry.FId_FNumber)).toContainEqual(entry);
});

test('a code mapping is a dataset, and a change to it reaches the records that used it', async () => {
  const { sink, held } = recorder();
  const codes = [{ id: '个', code: 'EA' }];
  const key = ({ id }) => id;
  const units = defineStrategy({ name: 'units', source: fromRecords(() => codes, { key }) });
  const items = defineStrategy({
    name: 'items',
    source: fromRecords(() => rows(1, { unit: '个' }), { key }),
    dependsOn: [units],
    map: async ({ unit }, { lookup }) => ({ unit: (await lookup(units, unit)).code }),
    sink,
  });
  const sync = world().boot([units, items]);
  await sync.runAll();
  expect([...held.values()]).toEqual([{ unit: 'EA' }]);
  codes[0] = { id: '个', code: 'PCS' };
  await sync.runAll();
  expect([...held.values()]).toEqual([{ unit: 'PCS' }]);
});

test('empty runs in a row raise an alert, and delete nothing', async () => {
  const { place, yxc } = onYxc({ currencies: 3 });
  const { run, sync, held } = copying({ source: yxc.currencies(), alerts: { emptyRuns: 2 } }, place);
  const alerts = [];
  sync.on('alert', ({ kind }) => alerts.push(kind));
  for (let runs = 0; runs < 3; runs++) await run();
  expect(alerts).toEqual(['empty-runs']);
  expect(held.size).toBe(3);
});
