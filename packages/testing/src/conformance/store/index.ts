import { randomUUID } from 'node:crypto';
import type { Store } from '@sync/core';
import { contentChecks } from './contents.ts';
import { datasetChecks } from './datasets.ts';
import { leaseChecks } from './leases.ts';
import { modelChecks } from './model.ts';
import { versionChecks } from './versions.ts';

/**
 * Registers a test for each promise of the `Store` contract. Each test asks for a store, works in namespaces of
 * its own and closes the store, so all of them may share one database.
 *
 * @param test The `test` function of any framework.
 *
 * @example
 * ```ts
 * import { test } from 'node:test';
 * import { memoryStore } from '@sync/core';
 * import { storeConformance } from '@sync/testing';
 *
 * storeConformance(test, () => memoryStore());
 * ```
 */
export function storeConformance(
  test: (name: string, run: () => Promise<void>) => unknown,
  createStore: () => Store | Promise<Store>,
): void {
  const checks = { ...versionChecks, ...contentChecks, ...leaseChecks, ...datasetChecks, ...modelChecks };
  for (const [behaviour, check] of Object.entries(checks)) {
    test(behaviour, async () => {
      const store = await createStore();
      const namespace = randomUUID();
      try {
        await check({ store, namespace, dataset: store.dataset(namespace, 'items') });
      } finally {
        await store.close();
      }
    });
  }
}
