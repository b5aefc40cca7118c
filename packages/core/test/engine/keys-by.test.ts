import { defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { rows, table, world } from './helpers.ts';

test('keysBy gives composite keys whole, and with a limit reads little of a common value', async () => {
  const { store, boot } = world();
  let read = 0;
  const dataset = (...name) => {
    const stored = store.dataset(...name);
    const find = async (...search) => {
      const found = await stored.find(...search);
      read += found.entries.length;
      return found;
    };
    return { ...stored, find };
  };
  const { source } = table(rows(2000, { kind: 'bolt' }));
  const key = ({ kind, id }) => [kind, id];
  const sync = boot([defineStrategy({ name: 'items', source, key, indexes: ['kind', 'n'] })], {
    store: { ...store, dataset },
  });
  await sync.runAll();
  const items = sync.dataset('items');
  expect(await items.keysBy('n', 7)).toEqual([['bolt', 'r0007']]);
  expect(await items.keysBy('kind', 'bolt')).toHaveLength(2000);
  read = 0;
  expect(await items.keysBy('kind', 'bolt', { limit: 5 })).toHaveLength(5);
  expect(read).toBeLessThanOrEqual(100);
});
