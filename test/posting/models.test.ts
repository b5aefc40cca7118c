import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { createKingdeeCloud } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeKingdeeCloud, fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';
import { k3, yxc } from './models.test-d.ts';

async function post(record, sink) {
  const strategy = defineStrategy({
    name: 'one',
    source: fromRecords(() => [record], { key: () => 'NEW' }),
    sink,
  });
  const sync = createSync({ store: memoryStore(), strategies: [strategy] });
  await sync.run(strategy);
  const { delivery } = await sync.trace(strategy, 'NEW');
  await sync.close();
  expect(delivery.state, delivery.reason).toBe('delivered');
  return delivery.remoteId;
}

test.each(Object.entries(k3))('K3 takes and audits a %s', async (form, record) => {
  const fake = fakeKingdeeCloud();
  const id = await post(record, createKingdeeCloud(fake.options).documentSink({ form, until: 'audited' }));
  expect(fake.form(form).get(id).FDocumentStatus).toBe('C');
});

test.each(Object.entries(yxc))('YXC takes a %s, and audits it if it is a bill', async (path, record) => {
  const fake = fakeYxc({ materials: 1 });
  const until = path.startsWith('scm/') ? 'audited' : 'saved';
  const id = await post(record, createKingdeeYxc(fake.options).documentSink({ path, until }));
  const table = Object.values(fake).find((it) => it?.entity?.path === path);
  expect(table.get(id).is_active).toBe(true);
});
