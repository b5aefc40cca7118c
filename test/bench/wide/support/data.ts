import { defineStrategy, type Source } from '@sync/core';

export const UNITS = 100;

/** A material of 12 fields and about 300 bytes. Its number is not in the order of its id. */
export const material = (n: number, revision = 0) => ({
  id: String(1_000_000 + n),
  number: `SP${(n * 7919) % 10_000_019}`,
  name: `六角螺栓 M${n % 24} × ${n}`,
  model: `GB/T ${5780 + (n % 7)}`,
  unit: `U${n % UNITS}`,
  group: 'fasteners',
  price: (n % 9973) / 4,
  stock: n % 500,
  is_active: n % 10 > 0,
  remark: 'Zinc plated, grade 8.8, in boxes of 200. Keep dry. '.repeat(2),
  created: '2024-03-01 08:30:00',
  revision,
});

export type Material = ReturnType<typeof material>;

/** A bill with this many lines of about 100 bytes. */
export const bill = (n: number, lines: number) => ({
  id: String(n),
  billno: `SL${n}`,
  supplier: `Supplier ${n % 50}`,
  lines: Array.from({ length: lines }, (_, line) => ({
    id: `${n}-${line}`,
    material: material(line).number,
    qty: `${line}.500`,
    warehouse: 'Main warehouse, east hall',
  })),
});

/** Spreads a few indexes over a dataset. */
export const spread = (index: number, size: number) => (index * 7919) % size;

/** A source in this process that costs next to nothing. An incremental read gives what was pushed to `edits`. */
export function feed<T extends { id: string }>(size: number, make: (n: number) => T, pageSize = 100) {
  const state = { size, edits: [] as T[] };
  const source: Source<T> = {
    id: 'feed',
    incremental: true,
    key: ({ id }) => id,
    async *read({ cursor }) {
      for (let from = 0; cursor === undefined && from < state.size; from += pageSize) {
        yield {
          records: Array.from({ length: Math.min(pageSize, state.size - from) }, (_, n) => make(from + n)),
        };
      }
      yield { records: state.edits.splice(0), cursor: 1 };
    },
  };
  return Object.assign(state, { source });
}

export const materialsOf = (source: Source<Material>, name = 'materials') =>
  defineStrategy({ name, source, indexes: ['number', 'group'] });
