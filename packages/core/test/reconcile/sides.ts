import { fromRecords } from '@sync/core';

/** Each record is its own origin, unless it names one. */
export const opener = (lookup?) => ({
  lookup: async () => lookup,
  async *pages(from, signal) {
    let count = 0;
    for await (const { records } of from.read({ signal })) {
      yield records.map((record) => ({ key: record.id, origin: record.origin ?? `#${count++}`, record }));
    }
  },
});

export const side = (records, more = {}) => ({
  from: fromRecords(() => records, { key: (r) => r.id }),
  ...more,
});
