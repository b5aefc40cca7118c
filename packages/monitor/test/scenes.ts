import { createSync, defineSink, defineStrategy, memoryStore, recordsOf, SyncError } from '@sync/core';
import { seededRandom, virtualClock } from '@sync/testing';
import { books } from '../../core/test/documents/books.ts';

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

const LABELS = { id: '内码', number: '商品编码', name: '商品名称', unit: '计量单位' };

export const material = (i, unit = '个') => ({
  id: String(1234567890123456000n + BigInt(i)),
  number: `SP${String(i).padStart(5, '0')}`,
  name: `六角螺栓 ${i} 号`,
  unit,
});

/**
 * A firm whose own words are all Chinese. Its materials look up their units, and go on to a shop, which refuses a
 * discontinued one. Its orders become bills. Only a full run sees an edit to a material.
 */
export function firm(records = rows(500, (i) => material(i)), options = {}) {
  const erp = { units: table([{ id: '个' }]), materials: table(records), orders: table([]), books: books() };
  const units = defineStrategy({
    name: 'units',
    label: '计量单位',
    source: erp.units.source,
    schedule: '0 7 * * *',
  });
  const materials = defineStrategy({
    name: 'materials',
    label: '商品',
    source: {
      ...erp.materials.source,
      incremental: true,
      fields: Object.fromEntries(
        Object.entries(LABELS).map(([name, label]) => [name, { type: 'string', label }]),
      ),
      async *read(context) {
        if (context.cursor === undefined) yield* erp.materials.source.read(context);
        yield { records: [], cursor: 1 };
      },
    },
    indexes: ['number'],
    dependsOn: [units],
    schedule: { incremental: '*/5 7-22 * * 1-5', full: '30 2 * * *' },
    map: async (record, { lookup }) => ({ ...record, unit: (await lookup(units, record.unit)).id }),
  });
  const write = async (changes) => ({
    rejected: changes.flatMap(({ key, record }) =>
      record.name === '停产' ? { key, reason: '商品已停产' } : [],
    ),
  });
  const strategies = [
    units,
    materials,
    defineStrategy({
      name: 'skus',
      label: '聚水潭商品',
      source: recordsOf(materials),
      sink: defineSink({ id: 'shop', write }),
    }),
    defineStrategy({
      name: 'bills',
      label: '销售出库单',
      source: erp.orders.source,
      map: ({ id }) => ({ no: `CK${id}`, lines: [{ qty: 1, price: '2.50' }] }),
      key: (bill) => bill.no,
      sink: erp.books.sink({ until: 'audited' }),
    }),
  ];
  const clock = virtualClock('2026-03-02T09:30:00+08:00');
  const sync = createSync({ store: memoryStore(), strategies, clock, ...options });
  return { erp, clock, sync, runAll: () => sync.runAll({ mode: 'full' }).catch(() => {}) };
}

/** The firm on a bad day: records are set aside for three reasons, documents wait, and deletes are held. */
export async function badDay() {
  const it = firm();
  const { erp, clock, runAll } = it;
  erp.orders.records = rows(4, (i) => ({ id: `100${i}` }));
  erp.books.refuse = (call, key) => call === 'audit' && key === 'CK1001' && '库存不足，不能审核';
  erp.books.enter('CK1002', { lines: [{ qty: 9 }] });
  for (let run = 0; run < 12; run++) {
    erp.materials.records[7].name = `六角螺栓 7 号（第 ${run} 版）`;
    await runAll();
    await clock.advance(5 * MINUTE);
  }
  erp.materials.records = rows(380, (i) =>
    i < 300 && i > 0 ? material(i, i % 3 ? '箱' : '包') : material(i),
  );
  erp.materials.records.push(material(900, '箱'));
  erp.materials.records[310].name = '停产';
  await runAll();
  return it;
}
