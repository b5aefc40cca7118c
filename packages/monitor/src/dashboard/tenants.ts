import { type Sync, SyncError } from '@sync/core';
import { type Fleet, isFleet } from './options.ts';
import { Refusal } from './refusal.ts';

/** Lends out the syncs that a dashboard shows. */
export interface Tenants {
  namespaces(): Promise<string[]>;
  /** Does work with a tenant's sync. The caller has checked that the tenant is listed. */
  use<T>(namespace: string, work: (sync: Sync) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export function tenantsOf(subject: Sync | Fleet, report: (error: unknown) => void): Tenants {
  if (!isFleet(subject)) {
    return {
      namespaces: async () => [subject.namespace],
      use: (_, work) => work(subject),
      close: async () => {},
    };
  }
  const open = new Set<Sync>();
  let closed = false;
  const refuseIfClosed = () => {
    if (closed) throw new Refusal('closed');
  };
  return {
    namespaces: async () => [...new Set(await subject.namespaces())],
    async use(namespace, work) {
      refuseIfClosed();
      const sync = await subject.createSync(namespace);
      open.add(sync);
      try {
        refuseIfClosed();
        if (sync.namespace !== namespace) {
          throw new SyncError(
            'INVALID_OPTION',
            `createSync("${namespace}") gave a sync of another namespace. Pass it on, as createSync({ namespace }).`,
          );
        }
        return await work(sync);
      } finally {
        await sync.close().catch(report);
        open.delete(sync);
      }
    },
    async close() {
      closed = true;
      await Promise.all([...open].map((sync) => sync.close().catch(report)));
    },
  };
}
