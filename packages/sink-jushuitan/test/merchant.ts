import { createSync, memoryStore } from '@sync/core';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, virtualClock } from '@sync/testing';
import { onTestFinished } from 'vitest';

export const DAY_MS = 86_400_000;

export const sku = (number, fields = {}) => ({
  sku_id: `A${number}`,
  i_id: 'A',
  name: `螺栓 ${number}`,
  unit: '个',
  ...fields,
});
export const skus = (count) => Array.from({ length: count }, (_, number) => sku(number));
export const change = (op, record, key = record.sku_id) => ({
  op,
  key,
  record,
  version: 1,
  idempotencyKey: key,
});

/** A fake merchant under the real quota, and a client of it, on the virtual clock. */
export function merchant(fakeOptions = {}, clientOptions = {}) {
  const clock = virtualClock();
  const fake = fakeJushuitan({ clock, latencyMs: 100, ...fakeOptions });
  const client = createJushuitan({ ...fake.options, ...clientOptions });
  const call = { signal: new AbortController().signal, onRequest() {} };
  const write = async (changes, options = {}) =>
    (await clock.run(client.skus(options).write(changes, call))).rejected;
  const callsTo = (end) => fake.requests.filter(({ url }) => url.pathname.endsWith(end));
  return {
    clock,
    fake,
    client,
    write,
    callsTo,
    upsert: (records, options = {}) =>
      write(
        records.map((record) => change('upsert', record)),
        options,
      ),
    /** The `biz` text of each upload. */
    uploads: () => callsTo('upload').map(({ body }) => new URLSearchParams(body).get('biz')),
    ping: () => clock.run(client.request({ path: '/open/sku/query', biz: { sku_ids: 'A1' } })),
  };
}

/** A sync on the virtual clock, whose runs each start a minute after the last. */
export function syncOf(clock, strategies, store = memoryStore()) {
  const sync = createSync({ store, strategies, clock });
  onTestFinished(() => clock.run(sync.close()));
  const later = (start) => clock.advance(60_000).then(() => clock.run(start()));
  return {
    sync,
    store,
    run: (name, options = {}) => later(() => sync.run(name, options)),
    runAll: () => later(() => sync.runAll()),
  };
}
