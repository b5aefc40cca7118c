import { createSync, defineSink, memoryStore, SyncError } from '@sync/core';
import { virtualClock } from '@sync/testing';

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

export const failsWith = (code, more = {}) => ({ name: 'SyncError', code, ...more });

export async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

export const rows = (count, fields = {}) =>
  Array.from({ length: count }, (_, i) => ({ id: `r${String(i).padStart(4, '0')}`, n: i, ...fields }));

/** A table with a change counter for a cursor, read by key in pages. It owes nothing to the paginators. */
export function table(initial = [], { pageSize = 100, ...overrides } = {}) {
  const held = new Map();
  let counter = 0;
  const erp = {
    reads: [],
    pages: 0,
    beforePage: async () => {},
    put(...records) {
      for (const record of records) held.set(record.id, { record, changed: ++counter });
    },
    /** Changes a record without stamping it. */
    slip: (record) => held.set(record.id, { changed: 0, record }),
    remove: (...ids) => ids.map((id) => held.delete(id)),
    failOnPage(page, error = new SyncError('UNAVAILABLE', 'The ERP is down.')) {
      const at = erp.pages + page;
      erp.beforePage = async () => {
        if (erp.pages === at) throw error;
      };
    },
    source: {
      id: 'erp/table',
      incremental: true,
      timeZone: 'Asia/Shanghai',
      key: (record) => record.id,
      async *read(context) {
        const { cursor, checkpoint, range, onRequest } = context;
        erp.reads.push({ cursor, checkpoint, range });
        let { after = '', start = counter } = checkpoint ?? {};
        for (let last = false; !last; ) {
          erp.pages++;
          await erp.beforePage(context);
          onRequest({ durationMs: erp.latencyMs ?? 5 });
          const matching = [...held.values()].filter(
            ({ changed }) => cursor === undefined || changed > cursor,
          );
          const rest = matching.map(({ record }) => record).filter(({ id }) => id > after);
          const records = structuredClone(rest.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, pageSize));
          after = records.at(-1)?.id ?? after;
          last = rest.length <= pageSize;
          yield { records, checkpoint: { after, start }, cursor: start, total: erp.total ?? matching.length };
        }
      },
      ...overrides,
    },
  };
  erp.put(...initial);
  return erp;
}

/** A sink that keeps what it is sent. `refuse` gives a reason for a record that it will not take. */
export function recorder(options = {}) {
  const destination = {
    sent: [],
    held: new Map(),
    refuse: () => undefined,
    beforeWrite: async () => {},
    sink: defineSink({
      id: 'recorder',
      ...options,
      async write(changes) {
        await destination.beforeWrite(changes);
        const rejected = [];
        for (const change of changes) {
          const { op, key, record } = change;
          const reason = destination.refuse(record);
          destination.sent.push(change);
          if (reason) rejected.push({ key, reason });
          else if (op === 'upsert') destination.held.set(key, record);
          else destination.held.delete(key);
        }
        return { rejected };
      },
    }),
  };
  return destination;
}

/** One store and one clock, from which a test starts as many processes as it likes. */
export function world(start) {
  const store = memoryStore();
  const clock = virtualClock(start);
  return {
    store,
    clock,
    boot(strategies, options = {}) {
      const sync = createSync({ store, clock, strategies, pollMs: MINUTE, ...options });
      const heard = {};
      for (const name of ['published', 'alert', 'finished', 'skipped', 'drift', 'progress', 'started']) {
        heard[name] = [];
        sync.on(name, (event) => void heard[name].push(event));
      }
      return Object.assign(sync, { heard, records: (strategy) => all(sync.dataset(strategy).scan()) });
    },
  };
}

/** A promise that the test settles. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** The store, with a hook that is awaited before each call of that name on a dataset or a lease. */
export function hooked(store, hooks) {
  const wrap = (target) =>
    new Proxy(target, {
      get: (_, method) =>
        target[method] &&
        (async (...args) => {
          await hooks[method]?.(...args);
          const result = await target[method](...args);
          return method === 'acquire' && result ? wrap(result) : result;
        }),
    });
  return {
    dataset: (namespace, name) => wrap(store.dataset(namespace, name)),
    heads: (namespace) => store.heads(namespace),
    close: () => store.close(),
  };
}
