import { join } from 'node:path';
import { createSync, defineStrategy, fromRecords, memoryStore, readAll } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';
import { sinkConformance } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support.ts';

describe.each(['csv', 'xlsx', 'ndjson'])('a %s file', (extension) => {
  sinkConformance(test, () => {
    const path = join(scratchFolder(), `items.${extension}`);
    return { sink: () => fileSink(path), read: () => readAll(fileSource(path)) };
  });
});

test.each([
  ['some', ['b']],
  ['all', ['a', 'b']],
])(
  'a CSV keeps its columns through a map that throws for %s records, and its roll-back',
  async (_, failing) => {
    const [store, path] = [memoryStore(), join(scratchFolder(), 'items.csv')];
    const records = [{ id: 'a' }, { id: 'b', colour: '红' }];
    async function deploy(map) {
      const source = fromRecords(() => records, { key: ({ id }) => id });
      const items = defineStrategy({ name: 'items', source, map, sink: fileSink(path) });
      const sync = createSync({ store, strategies: [items] });
      await sync.runAll().finally(() => sync.close());
      return (await readAll(fileSource(path))).map(({ colour }) => colour);
    }
    const sound = (record) => record;
    const broken = (record) => (failing.includes(record.id) ? record.no.such.field : record);

    for (const map of [sound, broken, sound]) expect((await deploy(map))[1]).toBe('红');
  },
);
