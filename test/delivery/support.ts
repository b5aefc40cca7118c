import { createSync, defineSink, memoryStore } from '@sync/core';
import { virtualClock } from '@sync/testing';
import { describe, onTestFinished } from 'vitest';
import { MINUTE } from '../../packages/core/test/engine/helpers.ts';
import { databaseKinds, useDatabases, useStore } from '../servers/index.ts';

export {
  DAY,
  failsWith,
  HOUR,
  MINUTE,
  recorder,
  rows,
  table,
} from '../../packages/core/test/engine/helpers.ts';

/** A clock, and `boot` for any number of processes on one store. */
export function place(store = memoryStore(), namespace = 'tenant') {
  const [clock, alerts] = [virtualClock(), []];
  const boot = (strategies, options = {}) => {
    const sync = createSync({ store, clock, namespace, strategies, pollMs: MINUTE, ...options });
    sync.on('alert', ({ kind, status }) => void alerts.push(`${kind} ${status}`));
    onTestFinished(() => sync.close());
    return sync;
  };
  return { clock, boot, alerts };
}

/** Declares tests once for each store, giving them a {@link place} in it. */
export function onEveryStore(declare) {
  describe.each(['memory', ...databaseKinds])('in %s', (kind) => {
    const databases = kind === 'memory' ? undefined : useDatabases(kind);
    let url;
    let tenants = 0;
    async function placeInStore() {
      url ??= await databases?.create();
      return place(url ? useStore(url) : memoryStore(), `tenant ${++tenants}`);
    }
    describe.runIf(databases?.available ?? true)('store', () => declare(placeInStore));
  });
}

/** A destination that knows a record by its `code`, and disables what is deleted. */
export function shop(options = {}) {
  const destination = {
    items: new Map(),
    sent: [],
    refuse: () => undefined,
    enabled: () => [...destination.items].flatMap(([code, { enabled }]) => (enabled ? [code] : [])).sort(),
    sink: defineSink({
      id: 'shop',
      batchSize: 20,
      ...options,
      write(changes) {
        const rejected = [];
        for (const change of changes) {
          const reason = destination.refuse(change);
          destination.sent.push(change);
          if (reason) rejected.push({ key: change.key, reason });
          else
            destination.items.set(change.record.code, { ...change.record, enabled: change.op === 'upsert' });
        }
        return { rejected };
      },
    }),
  };
  return destination;
}

export const materials = (count) =>
  Array.from({ length: count }, (_, i) => ({
    id: `m${1000 + i}`,
    code: `01.${1000 + i}`,
    is_active: true,
    qty: 1,
  }));

export const statusOf = async (sync, name) =>
  (await sync.status()).strategies.find((each) => each.name === name);
