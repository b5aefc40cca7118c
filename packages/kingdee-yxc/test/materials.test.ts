import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, syncing, to } from './support.ts';

const plain = (yxc) => yxc.materials();
const detailed = (yxc) => yxc.materials({ detail: true });
const FULL = { mode: 'full' };

const summary = (records, unit) =>
  [...records].map((record) => `${record.id} ${record.name} ${record.is_active} ${record[unit]}`).sort();

async function expectExactCopy({ fake, staged }) {
  expect(summary((await staged()).values(), 'unit_name')).toEqual(
    summary(fake.materials.all(), 'base_unit_name'),
  );
}

test.each([
  [0, true],
  [0.05, true],
  [0.5, false],
  [1, true],
])(
  '10,000 materials, %d disabled, names listed: %s, take at most 140 requests, then 2',
  async (share, listsUnitNames) => {
    const copy = syncing(plain, {
      materials: 10_000,
      units: 150,
      disabledShare: share,
      quirks: { listsUnitNames },
    });
    const report = await copy.run();
    await expectExactCopy(copy);
    expect(copy.fake.stats.requests).toBeLessThanOrEqual(140);
    expect(report).toMatchObject({
      requests: copy.fake.stats.requests,
      sourceTotal: 10_000,
      fetched: 10_000,
    });

    await copy.clock.advance(5 * MINUTE);
    copy.fake.stats.requests = 0;
    await copy.run();
    expect(copy.fake.stats.requests).toBeLessThanOrEqual(2);
  },
);

test('10,000 materials take seven round trips, two of them to sign in', async () => {
  const copy = syncing(plain, { materials: 10_000, latencyMs: 400 });
  const { durationMs } = await copy.run();
  await expectExactCopy(copy);
  expect(Math.round(durationMs / 400)).toBe(7);
});

test.each([1, 2, 3, 4, 5, 6])(
  'with a change before every request, no record is lost and no live one deleted (seed %i)',
  async (seed) => {
    const quirks = {
      ties: seed % 2 ? 'stable' : 'unstable',
      missingDetail: ['error', 'empty', 'vague-error'][seed % 3],
    };
    const latencyMs = ({ url }) => 20 + ((Number(url.searchParams.get('page')) * 37 * seed) % 200);
    const copy = syncing(plain, { materials: 1000, seed, disabledShare: 0.3, latencyMs, quirks });
    const { fake, run, staged } = copy;
    const touched = new Set();
    const stop = fake.beforeRequest(() =>
      touched.add(fake.materials.churn(['edit', 'rename', 'add', 'remove', 'flip']).id),
    );
    await run();
    const first = await staged();
    expect(fake.materials.ids().filter((id) => !touched.has(id) && !first.has(id))).toEqual([]);
    await run(FULL);
    const second = await staged();
    expect(fake.materials.ids().filter((id) => first.has(id) && !second.has(id))).toEqual([]);
    stop();
    await run();
    const caughtUp = await staged();
    for (const { id, name, is_active } of fake.materials.all()) {
      expect([caughtUp.get(id)?.name, caughtUp.get(id)?.is_active]).toEqual([name, is_active]);
    }
    await run(FULL);
    await expectExactCopy(copy);
  },
);

test('a material that moves to the list already read is kept, and the next run marks it', async () => {
  const copy = syncing(plain, { materials: 1000 });
  const { fake, run, staged } = copy;
  await run();
  const { id } = fake.materials.all().find(({ is_active }) => !is_active);
  fake.materials.rename(id, '一');
  const stop = fake.beforeRequest(
    ({ url }) => url.search.includes('enable=0') && [fake.materials.enable(id), stop()],
  );
  await run(FULL);
  expect((await staged()).has(id)).toBe(true);
  await run();
  await expectExactCopy(copy);
});

test.each(['unstable', 'rotating'])('late commits and a bulk import in %s order all land', async (ties) => {
  const copy = syncing(plain, { clockOffsetMs: -4 * MINUTE, quirks: { ties } });
  const { fake, run, clock } = copy;
  await run();
  fake.materials.add({}, { lateByMs: 4 * MINUTE });
  await clock.advance(3 * MINUTE);
  await run();
  fake.materials.addMany(250, { name: '导入商品' });
  await clock.advance(HOUR);
  await run();
  await expectExactCopy(copy);
});

test('a disabling that is not stamped is found by the daily full run', async () => {
  const copy = syncing(plain, { quirks: { statusChangeStamps: false } });
  await copy.run();
  copy.fake.materials.disable(copy.fake.materials.ids()[0]);
  await copy.clock.advance(DAY + HOUR);
  await copy.run();
  await expectExactCopy(copy);
});

test('a renamed unit shows in the next read', async () => {
  const copy = syncing(plain, { quirks: { listsUnitNames: false } });
  await copy.run();
  copy.fake.units.rename('1', '颗');
  expect((await copy.run(FULL)).updated).toBeGreaterThan(0);
  await expectExactCopy(copy);
  expect(copy.calls('measure_unit')).toHaveLength(2);
  expect(copy.calls('_detail')).toHaveLength(0);
});

test('a row with neither the name nor the id of its unit gets them from its detail', async () => {
  const { fake, run, staged, calls } = syncing(plain, { materials: 0 });
  const id = fake.materials.add({ base_unit_id: '', base_unit_name: '' });
  fake.beforeRequest((request) => {
    if (to('_detail')(request)) fake.materials.edit(id, { base_unit_id: '4' }, { stamp: false });
  });
  await run();
  expect((await staged()).get(id).unit_name).toBe('箱');
  expect(calls('_detail')).toHaveLength(1);
});

test.each([
  [plain, {}],
  [detailed, {}],
  [plain, { map: ({ id, unit_name }) => ({ id, unit_name }), key: ({ id }) => id }],
])(
  'materials whose unit is lost are set aside, and keep their last good version (%#)',
  async (open, strategy) => {
    const { fake, sync, run, staged, calls } = syncing(open, { materials: 40 }, strategy);
    await run();
    const [old] = fake.materials.ids();
    const before = (await staged()).get(old);
    fake.materials.edit(old, { base_unit_id: '999' });
    const orphans = fake.materials.addMany(5, { base_unit_id: '999' });
    const sound = fake.materials.add();
    await run();
    const records = await staged();
    expect([records.get(old), records.has(sound), records.size]).toEqual([before, true, 41]);
    const reason = expect.stringContaining('unit 999');
    expect(await sync.rejectedRecords('copy')).toMatchObject(
      [old, ...orphans].map((key) => ({ key, reason })),
    );
    expect(calls('measure_unit_detail').length).toBeLessThanOrEqual(2);

    fake.units.add({ id: '999', name: '桶' });
    await run(FULL);
    expect((await staged()).get(orphans[0]).unit_name).toBe('桶');
    expect(await sync.rejectedRecords('copy')).toEqual([]);
  },
);

test('one odd row is set aside, and the rest land', async () => {
  const { fake, sync, run, staged } = syncing(plain);
  const key = fake.materials.add({ model: { width: 1 } });
  await run();
  expect((await staged()).size).toBe(200);
  expect(await sync.rejectedRecords('copy')).toMatchObject([
    { key, reason: expect.stringContaining('model') },
  ]);
});

test('details are read for every row of a window, and in later full runs for new and changed rows only', async () => {
  const { fake, clock, run, staged } = syncing(detailed, { materials: 50 });
  let asked = [];
  fake.beforeRequest((request) => to('_detail')(request) && asked.push(request.url.searchParams.get('id')));
  async function askedIn(options) {
    asked = [];
    await clock.advance(HOUR);
    await run(options);
    return asked.sort();
  }
  const [repriced, renamed] = fake.materials.ids();
  expect(await askedIn()).toEqual(fake.materials.ids());
  fake.materials.edit(repriced, { tax_rate: '9' });
  expect(await askedIn()).toEqual([repriced]);
  expect(await askedIn(FULL)).toEqual([]);
  fake.materials.rename(renamed, '新名', { stamp: false });
  const added = fake.materials.add({}, { stamp: new Date(clock.now() - DAY) });
  expect(await askedIn(FULL)).toEqual([renamed, added]);
  const { parent_name } = fake.materials.get(repriced);
  expect((await staged()).get(repriced)).toMatchObject({ tax_rate: '9', parent_name, is_active: true });
});

test.each(['error', 'vague-error', 'empty'])(
  'a missing detail (%s) overwrites nothing',
  async (missingDetail) => {
    const { fake, run, staged } = syncing(detailed, { materials: 20, quirks: { missingDetail } });
    await run();
    const before = await staged();
    const [id] = fake.materials.ids();
    fake.materials.rename(id, '新名');
    const stop = fake.beforeRequest(
      (request) => to('_detail')(request) && [fake.materials.remove(id), stop()],
    );
    await run();
    expect(await staged()).toEqual(before);
    await run(FULL);
    expect([...(await staged()).keys()].sort()).toEqual(fake.materials.ids());
  },
);

test('a failing detail fails the run, and the next one has the change', async () => {
  const copy = syncing(detailed, { materials: 20 });
  const { fake, run, clock } = copy;
  await run();
  fake.materials.rename(fake.materials.ids()[0], '新名');
  await clock.advance(HOUR);
  fake.failNext({ status: 200, body: { errcode: 2000002000 } }, { times: 5, when: to('_detail') });
  await expect(run()).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await run();
  await expectExactCopy(copy);
});
