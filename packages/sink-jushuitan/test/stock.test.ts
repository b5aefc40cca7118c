import { createJushuitan } from '@sync/sink-jushuitan';
import { describe, expect, test } from 'vitest';
import { merchant } from './merchant.ts';

const isCount = ({ url }) => url.pathname.endsWith('inventoryv2/upload');
const keysOf = (rejected) => rejected.map(({ key }) => key).sort();

/** A merchant with the items A0 to A29, and a way to send it levels as a run would. */
function counting(quirks = {}, place = { warehouse: 1 }) {
  const jst = merchant({ quirks });
  const { fake, clock } = jst;
  for (let at = 0; at < 30; at++) fake.items.save(`A${at}`, { modified: '2026-01-01 00:00:00' });
  const call = { signal: new AbortController().signal, onRequest() {} };
  /** `undefined` is a delete. Each call is by a new process. */
  async function send(levels, version = 1) {
    const changes = Object.entries(levels).map(([key, qty]) => ({
      op: qty === undefined ? 'delete' : 'upsert',
      key,
      record: { sku_id: key, qty: qty === undefined ? 9 : qty },
      version,
      idempotencyKey: `${key}@${version}`,
    }));
    await clock.advance(1000);
    return (await clock.run(createJushuitan(fake.options).stock(place).write(changes, call))).rejected;
  }
  const uploads = () => jst.uploads().map((biz) => JSON.parse(biz));
  return { fake, client: jst.client, send, uploads, level: (code) => fake.stock.get(code, place) };
}

describe.each([
  {},
  { repeatedCount: 'refused', idleCount: 'refused', badCountLine: 'skipped', looseTypes: true },
  { idleCount: 'null', badCountLine: 'skipped', codesIgnoreCase: true },
])('under %j', (quirks) => {
  test('sets levels and not sums, also back to an earlier value, and a delete sets 0', async () => {
    const { fake, send, level, uploads } = counting(quirks);
    fake.stock.set('A2', 8);
    fake.stock.set('A1', 100, { wms_co_id: 10002 });
    for (const [version, qty] of [5, '7.000', 5, 5, undefined].entries()) {
      expect(await send({ A1: qty }, version)).toEqual([]);
      expect(level('A1')).toBe(Number(qty ?? 0));
    }
    expect(level('A2')).toBe(8);
    expect(new Set(uploads().map(({ so_id }) => so_id)).size).toBe(5);
    expect(uploads()).toHaveLength(5);
    for (const count of uploads()) expect(count).not.toHaveProperty('bin');
  });

  test('a retry after lost replies does not restore goods that were sold meanwhile', async () => {
    const { fake, send, level } = counting(quirks);
    const mend = fake.failNext('lose-reply', { times: 99, when: isCount });
    await expect(send({ A1: 10 })).rejects.toMatchObject({ code: expect.any(String) });
    mend();
    fake.stock.set('A1', 7);
    expect(await send({ A1: 10 })).toEqual([]);
    expect(level('A1')).toBe(7);
  });

  test('a store that was restored, and gives a version out again, still sets its level', async () => {
    const { send, level } = counting(quirks);
    await send({ A1: 5 }, 1);
    await send({ A1: 7 }, 2);
    expect(await send({ A1: 5 }, 1)).toEqual([]);
    expect(level('A1')).toBe(5);
  });

  test('refuses the bad lines alone, and sets one once its cause is mended', async () => {
    const { fake, send, level } = counting(quirks);
    const lift = fake.refuse(({ sku_id }) => sku_id === 'A3' && '批次号必填');
    const levels = Object.fromEntries(Array.from({ length: 32 }, (_, at) => [`A${at}`, at + 1]));
    expect(keysOf(await send({ ...levels, GONE: undefined }))).toEqual(['A3', 'A30', 'A31']);
    expect(['A0', 'A3', 'A29'].map(level)).toEqual([1, 0, 30]);

    expect(keysOf(await send({ A3: 4 }))).toEqual(['A3']);
    lift();
    expect(await send({ A3: 4 })).toEqual([]);
    expect(level('A3')).toBe(4);
  });

  test.each(['A', 'X'])('ten refusals of %s… cost at most 20 calls', async (prefix) => {
    const { fake, send } = counting(quirks);
    fake.refuse(() => '批次号必填');
    expect(await send(Object.fromEntries([...'0123456789'].map((at) => [prefix + at, 1])))).toHaveLength(10);
    expect(fake.stats.requests).toBeLessThanOrEqual(20);
  });

  test('a rename that only changes case ends with the new level', async () => {
    const { fake, send, level } = counting(quirks);
    for (const code of ['abc', 'ABC']) fake.items.save(code);
    await send({ abc: 4 });
    expect(await send({ abc: undefined, ABC: 4 }, 2)).toEqual([]);
    expect(['abc', 'ABC'].map(level)).toEqual([quirks.codesIgnoreCase ? 4 : 0, 4]);
  });
});

test.each([
  [null, 'is blank'],
  ['', 'is blank'],
  [-1, 'is negative'],
  ['2.5', 'is 2.5, not a whole number'],
  [true, 'not a whole number'],
])('a quantity of %j is refused without a call', async (qty, reason) => {
  const { fake, send } = counting();
  expect(await send({ A1: qty })).toEqual([{ key: 'A1', reason: expect.stringContaining(reason) }]);
  expect(fake.stats.requests).toBe(0);
});

test.each([2, '4', 7])('sets warehouse %j of another site, and no other', async (warehouse) => {
  const { fake, send, level } = counting({}, { warehouse, wms_co_id: '10002' });
  fake.items.save('A,B');
  expect(await send({ A1: 3, 'A,B': 2 })).toEqual([]);
  expect([level('A1'), level('A,B'), fake.stock.get('A1', { warehouse })]).toEqual([3, 2, 0]);
  expect(fake.stock.counts()).toHaveLength(1);
});

test('a merchant that manages bins gets the reason, and loses no stock', async () => {
  const { fake, send, level } = counting({ managesBins: true });
  fake.stock.set('A1', 5);
  expect(await send({ A1: 3 })).toMatchObject([{ reason: expect.stringContaining('仓位必填') }]);
  expect(level('A1')).toBe(5);
});

test('needs a warehouse that counts can name', () => {
  const { client } = counting();
  for (const options of [undefined, { warehouse: 5 }, { warehouse: '主仓' }])
    expect(() => client.stock(options)).toThrow(/warehouse/);
});
