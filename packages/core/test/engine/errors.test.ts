import { readFileSync } from 'node:fs';
import { createSync, defineSink, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { expect, test } from 'vitest';
import { table, world } from './helpers.ts';

const { source } = table();
const items = defineStrategy({ name: 'items', source });
const sync = () => world().boot([items]);

test.each([
  [
    /"shedule".*Its options are name, label, source/,
    () => defineStrategy({ name: 'a', source, shedule: '* * * * *' }),
  ],
  [
    /strategy "a": source: expected a source.*Call it/,
    () => defineStrategy({ name: 'a', source: () => source }),
  ],
  [/sink: expected a sink.*Call it/, () => defineStrategy({ name: 'a', source, sink: defineSink })],
  [/name: it is missing.*environment/, () => defineStrategy({ name: undefined, source })],
  [/name: it is empty/, () => defineStrategy({ name: '', source })],
  [/"a", "b", "c" and more/, () => defineStrategy({ name: 'a', source, a: 1, b: 1, c: 1, d: 1 })],
  [/as in \(\) => records/, () => fromRecords([], { key: String })],
  [/fromRecords: key: expected/, () => fromRecords(() => [])],
  [/key: expected a function/, () => defineStrategy({ name: 'a', source, key: 'id' })],
  [/blackout/, () => defineStrategy({ name: 'a', source, blackout: '01:00-02:00' })],
  [/either "write" or "replace"/, () => defineSink({ id: 'a' })],
  [/store: expected a store/, () => createSync({ store: memoryStore, strategies: [] })],
  [/calling defineStrategy/, () => createSync({ store: memoryStore(), strategies: [{ name: 'a', source }] })],
  [/IANA time zone/, () => createSync({ store: memoryStore(), strategies: [], timeZone: 'Beijing' })],
  [/since: .*expected date/, () => sync().run(items, { since: 1767225600 })],
  [/later than "until"/, () => sync().run(items, { since: new Date(2), until: new Date(1) })],
  [/"itmes" is not among.*Known: items/, () => sync().run('itmes')],
  [/event: .*"published"/, () => sync().on('publish', () => {})],
])('a mistake is named: %s', async (message, mistake) => {
  await expect(async () => mistake()).rejects.toMatchObject({
    name: 'SyncError',
    message: expect.stringMatching(message),
  });
});

test.each([
  ['a promise', Promise.resolve(1)],
  ['a function', Math.random],
])('%s in a mapped record is refused, and not lost', async (what, price) => {
  const map = ({ id }) => ({ id, price });
  const prices = defineStrategy({ name: 'prices', source: table([{ id: '1' }]).source, map });
  await expect(world().boot([prices]).runAll()).rejects.toThrow(`"price" is ${what}`);
});

test('two strategies may share a sink that takes changes, but not one that is written whole', () => {
  const both = (method) => {
    const sink = defineSink({ id: 'out', [method]() {} });
    return () => world().boot(['a', 'b'].map((name) => defineStrategy({ name, source, sink })));
  };
  expect(both('write')).not.toThrow();
  expect(both('replace')).toThrow('"a" and "b" would overwrite each other in "out"');
});

test('runAll states a cause once, however many strategies it stopped', async () => {
  const strategies = ['a', 'b'].map((name) => {
    const erp = table();
    erp.failOnPage(1);
    return defineStrategy({ name, source: erp.source });
  });
  await expect(world().boot(strategies).runAll()).rejects.toThrow(/^"a", "b": The ERP is down.$/);
});

test('the manual gives a cure for every error code, and for no other', () => {
  const codesIn = (path, pattern) =>
    [...readFileSync(new URL(path, import.meta.url), 'utf8').matchAll(pattern)]
      .map(([, code]) => code)
      .sort();
  expect(codesIn('../../../../docs/errors.md', /^\| `([A-Z_]+)`/gm)).toEqual(
    codesIn('../../src/base/error-code.ts', /'([A-Z_]+)'/g),
  );
});
