import { fakeKingdeeKapi, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { createKingdeeKapi } from '../src/index.ts';

const call = { signal: new AbortController().signal, onRequest() {} };
const api = (name) => `/kapi/v2/im/im_purinbill/${name}`;
const paths = { query: api('query'), save: api('save'), submit: api('submit') };
const bill = (key, more = {}) => ({
  key,
  attempt: '1',
  record: { billno: key, billentry: [{ material_number: 'M', qty: 2 }], ...more },
});
const isSave = ({ url }) => url.pathname.endsWith('save');

function site(quirks = {}) {
  const clock = virtualClock();
  const fake = fakeKingdeeKapi({ clock, quirks });
  const kapi = createKingdeeKapi(fake.options);
  return { clock, fake, kapi, documents: kapi.documentSink({ paths }).documents };
}

const result = [
  { billIndex: 1, billStatus: false, errors: [{ rowMsg: ['x', 'y'] }, 'z'] },
  { billIndex: '0', billStatus: 'true', id: 7, number: 'A' },
];

test.each([
  { data: { result }, errorCode: '0', status: true },
  { data: { result }, errorCode: '999', status: false },
  { result },
])('reads the rows of a batch under any envelope: %#', async (body) => {
  const { clock, fake, documents } = site();
  fake.failNext({ status: 200, body }, { when: isSave });
  expect(
    await clock.run(
      documents.create(
        [...'ABC'].map((key) => bill(key)),
        call,
      ),
    ),
  ).toMatchObject([
    { key: 'B', refused: 'x; y; z' },
    { key: 'A', id: '7' },
  ]);
});

test.each([604, 500])('a save that is answered with %i may have landed, and is sent once', async (code) => {
  const { clock, fake, documents } = site();
  fake.refuseNext(code);
  await expect(clock.run(documents.create([bill('A')], call))).rejects.toMatchObject({
    notCarriedOut: false,
  });
  expect(fake.requests.filter(isSave)).toHaveLength(1);
});

test('a status change names its one bill, and matching none is no success', async () => {
  const { clock, fake, documents } = site();
  await clock.run(documents.create([bill('A'), bill('B')], call));
  const [stored] = await clock.run(documents.find([bill('A')], call));
  fake.purchaseReceipts.remove(stored.id);
  const [answer] = await clock.run(documents.advance([{ ...bill('A'), stored }], 'submit', call));
  expect(answer.refused).toContain('matched no document');
  expect(fake.purchaseReceipts.all().at(-1)).toMatchObject({ billno: 'B', billstatus: 'A' });
});

test('a price that the query does not return counts as blank', async () => {
  const { clock, documents } = site();
  await clock.run(documents.create([bill('A')], call));
  const wanted = bill('A', { memo: 'x', billentry: [{ material_number: 'M', qty: 2, price: 5 }] });
  const [{ content }] = await clock.run(documents.find([wanted], call));
  expect(content.billentry).toMatchObject([{ qty: 2, price: null }]);
  expect(content).not.toHaveProperty('memo');
});

test('an update sends a field that the query does not show only if it has changed', async () => {
  const { clock, fake, documents } = site();
  const first = bill('A', { memo: 'x', note: 'x' });
  await clock.run(documents.create([first], call));
  const [stored] = await clock.run(documents.find([first], call));
  for (const hidden of ['memo', 'note']) delete stored.extra[hidden];
  await clock.run(
    documents.update([{ ...bill('A', { memo: 'x', note: 'y' }), previous: first.record, stored }], call),
  );
  const [sent] = JSON.parse(fake.requests.findLast(isSave).body).data;
  expect(Object.keys(sent)).toEqual(['id', 'billno', 'billentry', 'note']);
});

test.each([
  [{ until: 'audited' }, 'paths.audit: required for until "audited"'],
  [{ onDelete: 'remove' }, 'paths.delete: required for onDelete "remove"'],
])('%j needs its API', (options, message) => {
  expect(() => site().kapi.documentSink({ paths, ...options })).toThrow(message);
});
