import { defineStrategy } from '@sync/core';
import { table, world } from '../engine/helpers.ts';
import { books } from './books.ts';

export const orders = (count, from = 1, fields = {}) =>
  Array.from({ length: count }, (_, i) => ({ id: String(from + i), qty: from + i, ...fields }));

export const billOf = ({ id, qty }) => ({ no: `B${id}`, stock: 'W1', lines: [{ qty, price: '2.50' }] });

/** Orders that become bills. `deploy` starts a process with other options, on the same store. */
export function shop(initial = orders(1), sinkOptions = {}, strategyOptions = {}) {
  const [source, erp] = [table(initial), books()];
  let place = world();
  const it = {
    source,
    erp,
    clock: place.clock,
    sync: undefined,
    deploy(sink = {}, options = {}, others = []) {
      it.strategy = defineStrategy({
        name: 'bills',
        source: source.source,
        map: billOf,
        key: (bill) => bill.no,
        sink: erp.sink({ until: 'audited', ...sinkOptions, ...sink }),
        ...strategyOptions,
        ...options,
      });
      it.sync = place.boot([it.strategy, ...others], { clock: it.clock, store: it.store ?? place.store });
    },
    loseStore() {
      place = world();
      it.deploy();
    },
    run: (options) => it.sync.run('bills', options),
    retry: (keys) => it.sync.retry('bills', keys),
    delivery: async (key = 'B1') => (await it.sync.trace('bills', key)).delivery,
    state: async (key) => (await it.delivery(key))?.state,
    alerts: (kind) => it.sync.heard.alert.filter((alert) => alert.kind === kind && alert.status === 'firing'),
  };
  it.deploy();
  return it;
}
