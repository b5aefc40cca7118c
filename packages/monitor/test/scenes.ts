import { createSync, defineSink, defineStrategy, memoryStore, recordsOf, SyncError } from '@sync/core';
import { seededRandom, virtualClock } from '@sync/testing';

export const MINUTE = 60_000;

export const rows = (count, make = (i) => ({ id: `m${i}`, number: `SP${i}`, name: `Bolt ${i}` })) =>
  Array.from({ length: count }, (_, i) => make(i));

/** A source whose records, faults and pauses a test sets. It gives the first half, waits for `midway`, then the rest. */
export function table(records, { id = 'erp/table', clock = undefined } = {}) {
  const random = seededRandom(records.length);
  const erp = {
    records,
    reads: 0,
    error: undefined,
    midway: undefined,
    source: {
      id,
      timeZone: 'Asia/Shanghai',
      key: (record) => record.id,
      async *read({ onRequest }) {
        erp.reads++;
        const durationMs = clock ? random.int(180, 460) : 250;
        await clock?.sleep(durationMs * random.int(3, 6));
        onRequest({ durationMs });
        if (erp.error) throw erp.error;
        const total = erp.records.length;
        yield { records: structuredClone(erp.records.slice(0, total / 2)), total, checkpoint: 1 };
        await erp.midway;
        yield { records: structuredClone(erp.records.slice(total / 2)), total };
      },
    },
  };
  return erp;
}

/** One manual strategy, `materials`, over a table. */
export function shop(records = rows(30), strategy = {}, options = {}) {
  const erp = table(records);
  const materials = defineStrategy({
    name: 'materials',
    source: erp.source,
    indexes: ['number'],
    ...strategy,
  });
  const clock = virtualClock('2026-03-02T09:30:00+08:00');
  return {
    erp,
    clock,
    sync: createSync({ store: memoryStore(), strategies: [materials], clock, ...options }),
  };
}

/** A firm's six strategies, with no run yet (`empty`), after a good morning (`healthy`) or a bad one (`failing`). */
export async function scene(state) {
  const clock = virtualClock('2026-03-02T06:58:00+08:00');
  const item = (i) => ({
    id: `${9000 + i}`,
    number: `SP${i}`,
    name: `六角螺栓 M${i % 20}`,
    unit_name: '个',
    price: '0.35',
  });
  const erp = {
    currencies: table(rows(12), { id: 'yxc/currency', clock }),
    materials: table(rows(1284, item), { id: 'yxc/material', clock }),
    auxiliary: table(rows(356), { id: 'k3/auxiliary-data', clock }),
    receipts: table(rows(742), { id: 'kapi/receipt-notices', clock }),
  };
  const schedule = '*/5 7-22 * * *';
  const materials = defineStrategy({
    name: 'materials',
    source: erp.materials.source,
    indexes: ['number'],
    schedule,
  });
  const currencies = defineStrategy({
    name: 'currencies',
    source: erp.currencies.source,
    schedule: '0 7 * * *',
  });
  const receipts = defineStrategy({
    name: 'receipts',
    source: erp.receipts.source,
    dependsOn: [currencies, materials],
    schedule,
  });
  const refuse = ({ record }) => !record.unit_name;
  const write = async (changes) => ({
    rejected: changes.filter(refuse).map(({ key }) => ({ key, reason: 'The unit is missing.' })),
  });
  const strategies = [
    currencies,
    materials,
    receipts,
    defineStrategy({
      name: 'skus',
      source: recordsOf(materials),
      sink: defineSink({ id: 'jushuitan/skus', write }),
    }),
    defineStrategy({ name: 'receipt-lines', source: recordsOf(receipts), dependsOn: [materials] }),
    defineStrategy({ name: 'auxiliary', source: erp.auxiliary.source, schedule: '0 * * * *' }),
  ];
  const sync = createSync({ store: memoryStore(), strategies, clock, pollMs: MINUTE, leaseMs: 10 * MINUTE });
  if (state === 'empty') return sync;

  sync.start();
  for (let step = 0; step < 20; step++) {
    await clock.advance(5 * MINUTE);
    erp.materials.records[7].price = `0.${40 + step}`;
    if (state !== 'failing' || step !== 16) continue;
    erp.receipts.error = new SyncError('TIMEOUT', 'POST /kapi/v2/im/receipts got no answer in 30 s.');
    erp.materials.records[3].unit_name = '';
  }
  return sync;
}
