import { storeConformance } from '@sync/testing';
import { beforeAll, describe, test } from 'vitest';
import { databaseKinds, useDatabases, useStore } from '../servers/index.ts';

for (const kind of databaseKinds) {
  const databases = useDatabases(kind);

  describe.runIf(databases.available)(kind, () => {
    let url = '';
    beforeAll(async () => {
      url = await databases.create();
    });

    storeConformance(test, () => useStore(url));
  });
}
