import { createSync, defineStrategy, memoryStore, readAll } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc, virtualClock } from '@sync/testing';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A fake account book and a client for it, on a virtual clock. */
export function connect(fakeOptions = {}, clientOptions = {}) {
  const clock = virtualClock();
  const fake = fakeYxc({ clock, ...fakeOptions });
  const yxc = createKingdeeYxc({ ...fake.options, ...clientOptions });
  return {
    clock,
    fake,
    yxc,
    read: (source, options = {}) => clock.run(readAll(source, { clock, ...options })),
    failure: (work) => clock.run(work).then(unexpected, (error) => error),
    /** The logged requests whose path ends in `ending`. */
    calls: (ending) => fake.requests.filter(to(ending)),
  };
}

export const to = (ending) => (request) => request.url.pathname.endsWith(ending);

export const byId = (records) => new Map(records.map((record) => [record.id, record]));

function unexpected() {
  throw new Error('It did not fail.');
}

/** The same, with one strategy over the source that `open` gives, staged in memory. */
export function syncing(open, fakeOptions = {}, strategyOptions = {}) {
  const connection = connect(fakeOptions);
  const { clock, yxc } = connection;
  const store = memoryStore();
  const syncOf = (client) =>
    createSync({
      store,
      clock,
      strategies: [defineStrategy({ name: 'copy', source: open(client), ...strategyOptions })],
    });
  const sync = syncOf(yxc);
  async function scan() {
    const records = [];
    for await (const record of sync.dataset('copy').scan()) records.push(record);
    return byId(records);
  }
  return {
    ...connection,
    sync,
    syncOf,
    run: (options = {}) => clock.run(sync.run('copy', options)),
    staged: () => clock.run(scan()),
  };
}
