import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';

// Each switch is shown to bite, since a client that passes under an idle switch has proved nothing.

function connect(options = {}) {
  const clock = virtualClock();
  const fake = fakeYxc({ clock, ...options });
  const yxc = createKingdeeYxc({ ...fake.options, rateLimit: false, retry: { attempts: 1 } });
  const get = (params = {}, path = 'bd/material') => yxc.request({ path, params });
  return { clock, fake, get };
}

const idsOf = ({ rows }) => rows.map(({ id }) => id);

test('the same seed gives the same data', () => {
  const [first, same, other] = [1, 1, 2].map((seed) => connect({ seed }).fake.materials.all());
  expect(same).toEqual(first);
  expect(other).not.toEqual(first);
});

test('serves 10 rows by default and 100 at most, and hides disabled ones', async () => {
  const { get } = connect();
  expect(await get({ pagesize: 50 })).toMatchObject({ current_page_size: 10, count: '190' });
  expect(await get({ page_size: 1000, enable: -1 })).toMatchObject({
    current_page_size: 100,
    total_page: 1,
    count: '200',
  });
  expect(await get({}, 'scm/sal_order')).toMatchObject({ count: 15 });
});

test('a list stays in order of name, and whole, as records change', async () => {
  const { fake, get } = connect({ materials: 30 });
  for (let change = 0; change < 100; change++) {
    fake.materials.churn(['rename', 'add', 'remove', 'flip']);
    const enabled = fake.materials.all().filter(({ is_active }) => is_active);
    expect((await get({ page_size: 100 })).rows.map(({ name }) => name)).toEqual(
      enabled.map(({ name }) => name).sort(),
    );
  }
});

test.each([
  [{}, 0, '1'],
  [{}, 1, '0'],
  [{ bounds: 'exclusive' }, 0, '0'],
  [{ timePrecision: 'seconds' }, 1, '1'],
  [{ visibilityLagMs: 1000 }, 0, '0'],
  [{ masterTimeFilter: 'ignored' }, 1, '191'],
])('under %j, a window from %i ms after a change holds %s', async (quirks, afterMs, count) => {
  const { fake, clock, get } = connect({ quirks });
  fake.materials.add();
  expect(await get({ modify_start_time: clock.now() + afterMs })).toMatchObject({ count });
});

test('a late commit appears later, under its early stamp', async () => {
  const { fake, clock, get } = connect();
  const window = { modify_start_time: clock.now(), modify_end_time: clock.now() };
  const id = fake.materials.add({}, { lateByMs: 1000 });
  expect(idsOf(await get(window))).toEqual([]);
  await clock.advance(1000);
  expect(idsOf(await get(window))).toEqual([id]);
});

test.each(['unstable', 'rotating'])('%s ties change places, and nothing else does', async (ties) => {
  const { fake, get } = connect({ materials: 0, quirks: { ties } });
  const [first, last] = ['a', 'c'].map((name) => fake.materials.add({ name }));
  fake.materials.addMany(50, { name: 'b' });
  const [one, two] = [idsOf(await get({ page_size: 100 })), idsOf(await get({ page_size: 100 }))];
  expect(one).not.toEqual(two);
  expect([one[0], one.at(-1), one.toSorted()]).toEqual([first, last, fake.materials.ids()]);
});

test('a page past the end is empty, a repeat or an error', async () => {
  const { fake, get } = connect({ materials: 3 });
  expect(idsOf(await get({ page: 2 }))).toEqual([]);
  fake.quirks.pastLastPage = 'repeat';
  expect(idsOf(await get({ page: 2 }))).toEqual(idsOf(await get()));
  fake.quirks.pastLastPage = 'error';
  await expect(get({ page: 2 })).rejects.toMatchObject({ code: 'REQUEST_REFUSED' });
});

test('admits 500 calls and 2 tokens a minute', async () => {
  const { fake, clock, get } = connect();
  while (fake.stats.requests < 500) await get();
  await expect(get()).rejects.toMatchObject({ code: 'RATE_LIMITED' });
  await clock.advance(60_000);
  const withNewToken = () => [fake.expireTokens(), get()][1];
  await withNewToken();
  await withNewToken();
  await expect(withNewToken()).rejects.toThrow(/kingdee_auth_token: Too many/);
});

test('a misspelt table is refused', () => {
  expect(() => fakeYxc({ material: 5 })).toThrow('"material"');
});
