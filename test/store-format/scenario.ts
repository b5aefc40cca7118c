import {
  type Change,
  createSync,
  defineSink,
  defineStrategy,
  fromRecords,
  keysetSource,
  pagedSource,
  type Store,
  systemClock,
  timeWindow,
} from '@sync/core';
import { z } from 'zod';

// The kept stores were made by these strategies. A change to them needs new stores beside the old ones.

const HOUR_MS = 3_600_000;

/** The time some hours into the scenario. */
export const hour = (hours: number) => new Date(Date.parse('2026-03-02T00:00:00Z') + hours * HOUR_MS);

/** A function's text is part of its strategy's digest, and compilers reprint it. A bound function has no text. */
const textless = (fn) => fn.bind(undefined);

export const material = (id: number, fields = {}) => ({
  id: `${2190457730118456320n + BigInt(id)}`,
  number: `SP${id}`,
  name: `六角螺栓 ${id}`,
  unit: 'pcs',
  price: '12345678901234567.8901',
  ...fields,
});

export const bills = Array.from({ length: 60 }, (_, at) => ({ id: 1001 + at }));

/** What is wrong with the world. */
export interface Faults {
  /** A map that throws, a unit that is missing, a sink that refuses. */
  records?: boolean;
  /** Lists of bills that fail half way. */
  outage?: boolean;
}

/** A host at some hour, whose ERP lists these materials, with all that its sources and its sink were asked. */
export function hostAt(store: Store, hours: number, listed: object[], faults: Faults = {}) {
  const asked = { windows: [], numbered: [], keyed: [] };
  const delivered: Change<unknown>[] = [];
  const key = textless(({ id }) => id);

  function serveBills(start: number, count: number, log: number[]) {
    if (faults.outage && start >= 30) throw new Error('The ERP is down.');
    const records = bills.slice(start, start + count);
    log.push(...records.map(({ id }) => id));
    return { records };
  }

  const units = defineStrategy({
    name: 'units',
    source: fromRecords(() => (faults.records ? [{ id: 'pcs' }] : [{ id: 'pcs' }, { id: 'box' }]), { key }),
  });
  const materials = defineStrategy({
    name: 'materials',
    source: pagedSource({
      id: 'erp/materials',
      key,
      cursor: timeWindow({ lookbackMs: HOUR_MS / 2 }),
      fetchPage({ page, pageSize, window }) {
        asked.windows.push(window?.since);
        return { records: listed.slice((page - 1) * pageSize, page * pageSize), total: listed.length };
      },
    }),
    dependsOn: [units],
    map: textless(async (record, { lookup }) => {
      if (faults.records && record.name === 'unmappable') throw new Error('No such name.');
      await lookup(units, record.unit);
      return record;
    }),
    schema: z.object({
      id: z.string(),
      number: z.string(),
      name: z.string(),
      unit: z.string(),
      price: z.string(),
    }),
    key: textless(({ number }) => number),
    indexes: ['name'],
    sink: defineSink({
      id: 'shop',
      write(changes) {
        delivered.push(...changes);
        const refused = changes.filter(({ record }) => faults.records && record.name === 'unwanted');
        return { rejected: refused.map(({ key }) => ({ key, reason: 'Not sold here.' })) };
      },
    }),
  });
  const paging = { key, pageSize: 10, concurrency: 1 };
  const numbered = defineStrategy({
    name: 'numbered',
    source: pagedSource({
      ...paging,
      id: 'erp/numbered',
      fetchPage: ({ page, pageSize }) => serveBills((page - 1) * pageSize, pageSize, asked.numbered),
    }),
  });
  const keyed = defineStrategy({
    name: 'keyed',
    source: keysetSource({
      ...paging,
      id: 'erp/keyed',
      fetchPage: ({ after = 1000, pageSize }) => serveBills(Number(after) - 1000, pageSize, asked.keyed),
    }),
  });

  const clock = { ...systemClock, now: () => hour(hours).getTime() };
  const sync = createSync({ store, clock, strategies: [units, materials, numbered, keyed] });
  return { sync, asked, delivered };
}
