import { documentSinkConformance } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { books } from './books.ts';

const subject = (options) => () => {
  const erp = books();
  return {
    sink: () => erp.sink(options(erp)),
    record: (no, qty) => ({ no, stock: 'W1', qty }),
    numbers: () => erp.bills.filter(({ disabled }) => !disabled).map(({ number }) => number),
  };
};

describe.for([
  { batchSize: 5 },
  { until: 'audited', onDelete: 'remove' },
  { kind: 'master', onDelete: 'remove', settleMs: false },
])('a sink with %j', (options) =>
  documentSinkConformance(
    test,
    subject(() => options),
  ),
);

const finding = (change) => (erp) => ({ find: (wanted) => erp.sink().documents.find(wanted).then(change) });

test.for([
  ['shows no quantity', finding((found) => found.map((each) => ({ ...each, content: { stock: 'W1' } })))],
  ['hides twins', finding((found) => found.slice(0, 1))],
  [
    'finds by id alone',
    (erp) => ({ find: (wanted) => erp.sink().documents.find(wanted.filter(({ id }) => id)) }),
  ],
  [
    'only says that it audits',
    () => ({ until: 'audited', advance: async (all) => all.map(({ key }) => ({ key, status: 'audited' })) }),
  ],
])('the suite fails a sink that %s', async ([, options]) => {
  const bodies = [];
  documentSinkConformance((_name, body) => bodies.push(body), subject(options));
  await expect(bodies.reduce((before, body) => before.then(body), Promise.resolve())).rejects.toMatchObject({
    name: expect.stringMatching(/AssertionError|SyncError/),
  });
});
