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

const { list, request, decrypt, documentSink, ...catalogue } = createKingdeeYxc(fakeYxc().options);

// The first mixture throws every switch at once; the others take the further positions of those that have several.
const mixtures = [{}, {}, {}];
for (const quirks of yxcQuirkCases) {
  Object.assign(
    mixtures.find((mixture) => !(Object.keys(quirks)[0] in mixture)),
    quirks,
  );
}

// Each source meets one mixture; materials, with their two lists and their units, meet all.
const cases = Object.keys(catalogue).flatMap((name, index) =>
  (name === 'materials' ? [0, 1, 2] : [index % mixtures.length]).map((mixture) => ({ name, mixture })),
);

describe.each(cases)('$name under mixture $mixture', ({ name, mixture }) => {
  // Details are read in the suites below: a request for each record would make this one slow.
  const options = /^(sales|purchase|other|stock|materialGroups)/.test(name) ? { detail: false } : {};
  sourceConformance(
    test,
    subject(name, mixtures[mixture], (yxc) => yxc[name]({ ...options, pageSize: 20 })),
  );
});

describe.each([
  ['materials', 0, (yxc) => yxc.materials({ detail: true, pageSize: 10 })],
  ['salesOrders', 1, (yxc) => yxc.salesOrders({ decrypt: true, pageSize: 10 })],
  [
    'customers',
    2,
    (yxc) => yxc.list({ path: 'bd/customer', detailPath: 'bd/customer_detail', pageSize: 10 }),
  ],
])('%s with details, under mixture %i', (name, mixture, open) =>
  sourceConformance(test, subject(name, mixtures[mixture], open, 20)),
);

describe('materials with no switch thrown', () => sourceConformance(test, subject('materials', {})));
