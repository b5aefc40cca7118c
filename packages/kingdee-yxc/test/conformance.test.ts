import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc, sourceConformance, yxcQuirkCases } from '@sync/testing';
import { describe, test } from 'vitest';

const STOCK_KEY = ['material_id', 'stock_id', 'sp_id', 'aux_prop_id', 'batch_no'];

function subject(name, quirks, open = (yxc) => yxc[name]({ pageSize: 20 }), count = 50) {
  return ({ clock }) => {
    const fake = fakeYxc({
      clock,
      quirks,
      rateLimit: false,
      disabledShare: 0.2,
      materials: 10,
      [name]: count,
    });
    const table = fake[name];
    // The suite stamps its changes itself, and expects them to be committed at once.
    const commit = (stamp) => ({ stamp, lateByMs: 0 });
    const keyOf = (id) => (name === 'inventory' ? STOCK_KEY.map((field) => table.get(id)[field]) : id);
    const idOf = (key) => (name === 'inventory' ? String(Number(key.at(-1).slice(2))) : key);
    let edits = 0;
    return {
      source: open(createKingdeeYxc(fake.options)),
      ids: () => table.ids().map(keyOf),
      add: (at) => keyOf(table.add({}, commit(at))),
      edit: (key, at) => table.edit(idOf(key), { name: `${'一龙'[++edits % 2]}${edits}` }, commit(at)),
      remove: (key) => table.remove(idOf(key), commit()),
      beforeRequest: fake.beforeRequest,
    };
  };
}

const { list, request, decrypt, ...catalogue } = createKingdeeYxc(fakeYxc().options);

// The first mixture throws every switch at once; the others take the further positions of those that have several.
const mixtures = [{}, {}, {}];
for (const quirks of yxcQuirkCases) {
  Object.assign(
    mixtures.find((mixture) => !(Object.keys(quirks)[0] in mixture)),
    quirks,
  );
}

describe.each(mixtures.map((quirks, index) => ({ quirks, index })))('mixture $index', ({ quirks }) => {
  describe.each(Object.keys(catalogue))('%s', (name) => {
    // Bills read their details in the suite below: a request for each record would make this one slow.
    const options = /^(sales|purchase|other|stock)/.test(name) ? { detail: false } : {};
    sourceConformance(
      test,
      subject(name, quirks, (yxc) => yxc[name]({ ...options, pageSize: 20 })),
    );
  });

  describe.each([
    ['materials', (yxc) => yxc.materials({ detail: true, pageSize: 10 })],
    ['salesOrders', (yxc) => yxc.salesOrders({ decrypt: true, pageSize: 10 })],
    ['customers', (yxc) => yxc.list({ path: 'bd/customer', detailPath: 'bd/customer_detail', pageSize: 10 })],
  ])('%s with details', (name, open) => sourceConformance(test, subject(name, quirks, open, 20)));
});

describe.each([{}, ...yxcQuirkCases])('materials under %j', (quirks) => {
  sourceConformance(test, subject('materials', quirks));
});
