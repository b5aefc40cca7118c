import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, syncing, to } from './support.ts';

const materials = (yxc) => yxc.materials();
const FULL = { mode: 'full' };

test.each([
  ['a wrong secret', 'AUTH_FAILED', /clientSecret/, () => ({ clientSecret: 'wrong' })],
  ['a wrong client id', 'AUTH_FAILED', /clientId/, () => ({ clientId: '1' })],
  ['a wrong account book', 'AUTH_FAILED', /outerInstanceId/, () => ({ outerInstanceId: '1' })],
  ['a wrong clock', 'CLOCK_SKEW', /clock/, (fake) => void fake.setClockOffset(HOUR)],
  ['an HTML page', 'UNAVAILABLE', /HTML/, (fake) => void fake.failNext('html', { times: Infinity })],
  ['a missing permission', 'PERMISSION_DENIED', /Grant/, (fake) => void fake.deny('bd/material')],
])('%s is one clear error, at once, and changes nothing', async (_name, code, cure, spoil) => {
  const { fake, clock, run, staged, syncOf, failure } = syncing(materials);
  await run();
  const before = await staged();
  fake.materials.add();
  const broken = syncOf(createKingdeeYxc({ ...fake.options, ...spoil(fake) }));
  // A third try would wait, if the first two had spent the quota of tokens.
  for (let tries = 0; tries < 3; tries++) {
    const start = clock.now();
    expect(await failure(broken.run('copy', FULL))).toMatchObject({
      code,
      message: expect.stringMatching(cure),
    });
    expect(clock.now() - start).toBeLessThan(10_000);
  }
  expect(await staged()).toEqual(before);
});

/** Runs in full while a live material keeps out of the list, and its detail call meets `fault`. */
async function runWithOneUnlisted(fault, scans) {
  const copy = syncing(materials, { materials: 20, disabledShare: 0 });
  const { fake } = copy;
  await copy.run();
  const [hidden, ...rows] = fake.materials.all();
  const body = { errcode: 0, data: { rows, count: '19' } };
  fake.failNext({ status: 200, body }, { times: scans, when: ({ url }) => url.search.includes('enable=1') });
  if (fault) fake.failNext(fault, { times: Infinity, when: to('_detail') });
  const outcome = await copy.run(FULL).catch((error) => error);
  return { outcome, kept: (await copy.staged()).has(hidden.id) };
}

test.each([
  [undefined, undefined],
  ['html', 'UNAVAILABLE'],
  [{ status: 519, body: { errcode: 5004, description: 'timeout' } }, 'UNAVAILABLE'],
  [{ status: 519, body: { errcode: 4012 } }, 'PERMISSION_DENIED'],
  [{ status: 200, body: { errcode: 7, description: '数据不存在或没有权限' } }, 'PERMISSION_DENIED'],
])('an unlisted record is not deleted when its detail call meets %j', async (fault, code) => {
  const { outcome, kept } = await runWithOneUnlisted(fault, Infinity);
  expect([outcome.code, kept]).toEqual([code, true]);
});

test.each([
  { status: 200, body: { errcode: 2000002000, description: '系统错误' } },
  { status: 200, body: { errcode: 7, description: '账套不存在' } },
  { status: 200, body: { errcode: 0, data: { id: '1' } } },
  { status: 404, body: '404 page not found' },
  { status: 519, body: { errcode: 5001, description: 'API not found[GW]' } },
])('the unclear detail %j leaves it to a second read of the list', async (fault) => {
  const { outcome, kept } = await runWithOneUnlisted(fault, 1);
  expect([outcome.status, kept]).toEqual(['succeeded', true]);
});

test('a deleted record costs one request more', async () => {
  const { fake, run, staged } = syncing(materials);
  await run();
  const { requests } = await run(FULL);
  const [id] = fake.materials.ids();
  fake.materials.remove(id);
  expect((await run(FULL)).requests).toBe(requests + 1);
  expect((await staged()).has(id)).toBe(false);
});

test('a record that leaves the filter leaves the dataset, though it still exists', async () => {
  const { fake, run, staged } = syncing((yxc) => yxc.currencies({ search: '元' }));
  await run();
  fake.currencies.rename('2', '美金');
  await run(FULL);
  expect([...(await staged()).values()].map(({ name }) => name).sort()).toEqual(['日元', '欧元']);
});

test('a list that fails on a time filter is read whole, with a warning', async () => {
  const { fake, run, staged } = syncing(materials, { quirks: { masterTimeFilter: 'fails' } });
  await run();
  const id = fake.materials.add();
  expect((await run()).warnings).toEqual([expect.stringContaining('read whole')]);
  expect((await staged()).has(id)).toBe(true);
});

test('"success, no rows" deletes nothing', async () => {
  const { fake, run, staged } = syncing(materials);
  await run();
  fake.failNext({ status: 200, body: { errcode: 0, data: {} } }, { times: Infinity });
  await expect(run(FULL)).rejects.toMatchObject({ code: 'MASS_DELETE' });
  expect((await staged()).size).toBe(200);
});

test('a restart goes on from the stored cursor', async () => {
  const { fake, clock, run, staged, syncOf } = syncing(materials);
  await run();
  const id = fake.materials.add();
  await clock.advance(30 * MINUTE);
  const report = await clock.run(syncOf(createKingdeeYxc(fake.options)).run('copy'));
  expect(report).toMatchObject({ mode: 'incremental', fetched: 1 });
  expect((await staged()).has(id)).toBe(true);
});

test('a material is found by its number, and a number that two share is an error naming both', async () => {
  const { fake, sync, run } = syncing(materials);
  const twins = fake.materials.addMany(2, { number: 'TWIN' });
  await run();
  expect(await sync.dataset('copy').getBy('number', 'SP00012')).toMatchObject({
    id: fake.materials.ids()[11],
  });
  await expect(sync.dataset('copy').getBy('number', 'TWIN')).rejects.toThrow(new RegExp(twins.join('.*')));
});

test('two rows of stock with one key are reported, not merged', async () => {
  const { fake, sync, run } = syncing((yxc) => yxc.inventory(), { materials: 1, warehouses: 1 });
  fake.inventory.add({ batch_no: 'PC00001', qty: '7' });
  expect(await run()).toMatchObject({ created: 40 });
  expect(await sync.rejectedRecords('copy')).toMatchObject([{ code: 'DUPLICATE_KEY' }]);
});

test('the progress of a materials run gives no total but that of enabled and disabled together', async () => {
  const { sync, run } = syncing(materials, { materials: 1002, disabledShare: 0.05 });
  const progress = [];
  sync.on('progress', (event) => progress.push(event));
  await run();
  expect(new Set(progress.flatMap(({ total }) => total ?? []))).toEqual(new Set([1002]));
  expect(progress.find(({ total }) => total).fetched).toBeLessThan(500);
});
