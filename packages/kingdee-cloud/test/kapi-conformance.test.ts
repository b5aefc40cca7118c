import { formatWallTime, watermark } from '@sync/core';
import { fakeKingdeeKapi, kapiQuirkCases, sourceConformance } from '@sync/testing';
import { describe, test } from 'vitest';
import { createKingdeeKapi } from '../src/index.ts';
import { path } from './kapi-site.ts';

function conforms(form, open, { quirks = {}, follows = 'changes', records = 45 } = {}) {
  sourceConformance(test, ({ clock }) => {
    const fake = fakeKingdeeKapi({ clock, quirks, [form]: records });
    const table = fake[form];
    const stamp = (at) => formatWallTime(at.getTime() + (quirks.clockOffsetMs ?? 0), fake.options.timeZone);
    let edits = 0;
    return {
      source: open(createKingdeeKapi(fake.options)),
      follows,
      ids: table.ids,
      add: (at) => table.add({}, stamp(at)),
      edit: (id) => table.edit(id, { comment: `edit ${++edits}` }),
      remove: (id) => table.remove(id),
      beforeRequest: fake.beforeRequest,
    };
  });
}

const pageSize = 20;

const catalogue = {
  receiptNotices: { path },
  purchaseOrders: {},
  purchaseReceipts: {},
  salesOrders: {},
  materials: {},
  customers: {},
  suppliers: {},
  inventory: { org: '100', key: 'id' },
};

const forms = Object.keys(catalogue);
const bills = forms.slice(0, 4);

// Every form meets the usual site. Each switch meets one of the bills, which alone have times and entries.
describe.each([
  ...forms.map((form) => [form, {}]),
  ...kapiQuirkCases.map((quirks, index) => [bills[index % bills.length], quirks]),
])('%s under %j', (form, quirks) => {
  const sizes = quirks.maxPageSize === 40 ? { pageSize: 100, records: 90 } : { pageSize, records: 45 };
  conforms(form, (kapi) => kapi[form]({ ...catalogue[form], pageSize: sizes.pageSize }), {
    quirks,
    records: sizes.records,
  });
});

describe('a GET query', () =>
  conforms('receiptNotices', (kapi) => kapi.query({ path, method: 'GET', pageSize })));

describe('a watermark on billno', () =>
  conforms('receiptNotices', (kapi) => kapi.receiptNotices({ path, pageSize, cursor: watermark('billno') }), {
    follows: 'additions',
  }));
