import {
  defineStrategy,
  fromRecords,
  linesOf,
  recordsOf,
  type Sink,
  type Source,
  type Strategy,
} from '@sync/core';
import type { Erp, Row } from './erps/erp.ts';
import { BAD, HIDDEN, type Item, type Ledger } from './world/ledger.ts';

/**
 * The graphs of strategies that histories run. `items` copies the ERP as it is. `skus` maps, keys and looks up
 * `units`, from `items` if there is one and else straight from the ERP. The last strategy has the sink.
 */
export const graphs = [['items'], ['units', 'skus'], ['items', 'units', 'skus'], ['items', 'lines']] as const;

export type Name = (typeof graphs)[number][number];

/** The strategies of one history. */
export interface Pipeline {
  graph: readonly Name[];
  /** The one that has `onMissing: 'keep'`, if any. */
  keeper: Name | undefined;
}

/** The record that `skus` makes of an item. */
export const skuOf = ({ id, code, name, revision }: Item, label: unknown) => ({
  sku_id: code,
  i_id: id,
  name: `${name}, ${label}, revision ${revision}`,
  unit: '个',
  remark: String(revision),
});

interface Parts {
  erp: Erp;
  ledger: Ledger;
  source: Source<Row>;
  sink: Sink<Row>;
  version: string;
  schedule: string | undefined;
}

export function strategiesOf(
  { graph, keeper }: Pipeline,
  { erp, ledger, source, sink, version, schedule }: Parts,
): Strategy[] {
  const shared = (name: Name) => ({
    name,
    version,
    sink: name === graph.at(-1) ? sink : undefined,
    onMissing: name === keeper ? ('keep' as const) : undefined,
  });
  const staged = graph.includes('items');
  const labels = () => Array.from(ledger.labels, ([unit, label]) => ({ unit, label }));

  const define = {
    items: () => defineStrategy({ ...shared('items'), source, schedule }),
    units: () =>
      defineStrategy({
        ...shared('units'),
        source: fromRecords(labels, { key: ({ unit }) => unit }),
        indexes: ['unit'],
      }),
    lines: () => defineStrategy({ ...shared('lines'), source: linesOf('items', erp.linesField) }),
    skus: () =>
      defineStrategy({
        ...shared('skus'),
        source: staged ? recordsOf('items') : source,
        schedule: staged ? undefined : schedule,
        dependsOn: ['units'],
        async map(record, { lookup }) {
          const item = erp.itemOf(record);
          if (item.name === HIDDEN) return null;
          if (item.name === BAD) throw new Error('It is a bad record.');
          const { label } = await (item.revision % 2
            ? lookup('units', item.unit)
            : lookup.by('units', 'unit', item.unit));
          return skuOf(item, label);
        },
        key: (sku) => sku.sku_id,
      }),
  };
  return graph.map((name) => define[name]());
}
