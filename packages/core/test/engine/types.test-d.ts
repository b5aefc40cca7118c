import {
  createSync,
  defineSink,
  defineStrategy,
  fromRecords,
  linesOf,
  memoryStore,
  recordsOf,
} from '@sync/core';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

const source = fromRecords(() => [{ id: 'a', at: new Date(), lines: [{ qty: 1 }] }], {
  key: (bill) => bill.id,
});
const bills = defineStrategy({ name: 'bills', source, indexes: ['id'] });
const lines = defineStrategy({
  name: 'lines',
  source: linesOf(bills, 'lines'),
  dependsOn: [bills],
  map: async (line, { lookup }) =>
    line.qty ? { qty: line.qty, at: (await lookup(bills, line.header.id)).at } : null,
  key: (line) => line.at,
  sink: defineSink({ id: 'any', write() {} }),
});
const checked = defineStrategy({
  name: 'checked',
  source: recordsOf(lines),
  schema: z.object({ qty: z.number().transform(String) }),
  key: (line) => line.qty.trim(),
  sink: {
    id: 'typed',
    write: (changes) => void changes.map(({ record }) => expectTypeOf(record.qty).toBeString()),
  },
});
const sync = createSync({ store: memoryStore(), strategies: [bills, lines, checked] });

expectTypeOf(await sync.dataset(lines).get('k')).toEqualTypeOf<{ qty: number; at: string } | undefined>();
expectTypeOf(await sync.dataset(checked).findBy('qty', 1)).toEqualTypeOf<{ qty: string }[]>();

// @ts-expect-error: bills have no field "nubmer"
await sync.dataset(bills).getBy('nubmer', 1);
// @ts-expect-error: nor can one be indexed
defineStrategy({ name: 'typo', source, indexes: ['nubmer'] });
// @ts-expect-error: the sink needs a field that the records lack
defineStrategy({ name: 'misfit', source, sink: defineSink<{ unit: string }>({ id: 'units', write() {} }) });
