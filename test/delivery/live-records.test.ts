import { createSync, defineStrategy, memoryStore } from '@sync/core';
import { expect, onTestFinished, test } from 'vitest';
import { failsWith, materials, onEveryStore, shop, table } from './support.ts';

const codes = (count) => materials(count).map(({ code }) => code);

onEveryStore((place) => {
  async function live(count, sinkOptions = { knownBy: 'code' }) {
    const erp = table(materials(count));
    const destination = shop(sinkOptions);
    const { boot } = await place();
    const deploy = (options) =>
      boot([defineStrategy({ name: 'skus', source: erp.source, sink: destination.sink, ...options })]);
    const sync = deploy({});
    await sync.run('skus');
    destination.sent.length = 0;
    return { erp, destination, deploy, sync, boot };
  }

  test.each([
    ['says', { knownBy: 'code' }, 120],
    ['does not say', {}, 240],
  ])('a new key disables nothing, if the sink %s what it knows records by', async (_, options, sent) => {
    const { destination, deploy } = await live(120, options);
    await deploy({ key: ({ code }) => code }).run('skus', { allowMassDelete: 120 });
    expect([destination.enabled(), destination.sent.length]).toEqual([codes(120), sent]);
  });

  test('a code that is given up is disabled, and one that changes hands is not', async () => {
    const { erp, destination, sync } = await live(4);
    const [a, b, c, d] = materials(4);
    erp.put({ ...a, code: b.code }, { ...b, code: a.code }, { ...c, code: 'renumbered' });
    erp.put({ ...d, id: 'successor' });
    await sync.run('skus');
    erp.put({ ...d, qty: 2 });
    await sync.run('skus');
    erp.remove(d.id);
    await sync.run('skus', { mode: 'full' });
    expect(destination.enabled()).toEqual([a.code, b.code, d.code, 'renumbered']);
    expect([a, b, d].map(({ code }) => destination.items.get(code).id)).toEqual([b.id, a.id, 'successor']);
  });

  test.each([[{ knownBy: 'code' }], [{}]])(
    'a refused delete spares a code that is live again (%j)',
    async (options) => {
      const { erp, destination, sync } = await live(3, options);
      destination.refuse = ({ op }) => op === 'delete' && 'Locked.';
      erp.remove('m1000');
      await sync.run('skus', { mode: 'full' });
      erp.put({ id: 'successor', code: '01.1000' });
      await sync.run('skus');
      destination.refuse = () => undefined;
      expect(await sync.run('skus')).toMatchObject({ rejected: 0 });
      expect(destination.enabled()).toEqual(codes(3));
    },
  );

  test('a code whose delete was refused is disabled even if its record comes back with another', async () => {
    const { erp, destination, sync } = await live(2);
    destination.refuse = ({ op }) => op === 'delete' && 'Locked.';
    erp.remove('m1000');
    await sync.run('skus', { mode: 'full' });
    destination.refuse = () => undefined;
    erp.put({ id: 'm1000', code: 'another' });
    await sync.run('skus');
    expect(destination.enabled()).toEqual(['01.1001', 'another']);
  });

  test('a mistake in the code itself is guarded, though no key leaves', async () => {
    const { destination, deploy } = await live(50);
    const mistaken = deploy({ map: (m) => ({ ...m, code: m.id }) });
    await expect(mistaken.run('skus')).rejects.toMatchObject(failsWith('MASS_DELETE'));
    expect(destination.sent).toEqual([]);
    await mistaken.run('skus', { allowMassDelete: 50 });
    expect(destination.enabled()).toEqual(materials(50).map(({ id }) => id));
  });

  test('old codes wait when a full run finds most of them changed, and go with consent', async () => {
    const { erp, destination, sync } = await live(30);
    for (const m of materials(30)) erp.slip({ ...m, code: `N${m.code}` });
    await expect(sync.run('skus', { mode: 'full' })).rejects.toMatchObject(failsWith('MASS_DELETE'));
    expect(destination.enabled()).toHaveLength(60);
    await sync.run('skus', { allowMassDelete: 30 });
    expect(destination.enabled()).toEqual(codes(30).map((code) => `N${code}`));
  });

  test('a code that another strategy holds there stays, with the values of that one', async () => {
    const { erp, destination, sync, boot } = await live(3);
    const kits = table([{ id: 'k1', code: '01.1000', qty: 7 }]);
    await boot([defineStrategy({ name: 'kits', source: kits.source, sink: destination.sink })]).run('kits');
    erp.put({ ...materials(1)[0], qty: 2 });
    await sync.run('skus');
    erp.remove('m1000', 'm1001');
    await sync.run('skus', { mode: 'full' });
    expect([destination.enabled(), destination.items.get('01.1000').qty]).toEqual([
      ['01.1000', '01.1002'],
      7,
    ]);
  });
});

test("a delete's searches are of the newest version, which a store answers without reading history", async () => {
  const store = memoryStore();
  const { dataset } = store;
  const versionsBehind = [];
  store.dataset = (...name) => {
    const stored = dataset.call(store, ...name);
    const find = stored.find.bind(stored);
    stored.find = async (shelf, at, ...rest) => {
      if (shelf === 'records') versionsBehind.push((await stored.head()).version - at);
      return find(shelf, at, ...rest);
    };
    return stored;
  };
  const erp = table(materials(3));
  const destination = shop({ knownBy: 'code' });
  const strategies = [
    defineStrategy({ name: 'skus', source: erp.source, sink: destination.sink }),
    defineStrategy({ name: 'kits', source: table([{ id: 'k1', code: 'K' }]).source, sink: destination.sink }),
  ];
  const sync = createSync({ store, strategies });
  onTestFinished(() => sync.close());
  await sync.run('skus');
  await sync.run('kits');
  destination.refuse = ({ op }) => op === 'delete' && 'Locked.';
  erp.remove('m1000');

  await sync.run('skus', { mode: 'full' });
  await sync.run('skus');

  expect(new Set(versionsBehind)).toEqual(new Set([0]));
});
