import type { Change, ChangeSink } from '@sync/core';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan } from '@sync/testing';
import type { Row } from '../erps/erp.ts';
import { Network } from './network.ts';
import type { Process } from './process.ts';
import type { World } from './world.ts';

/** What a sink writes to. */
export interface Destination {
  sinkFor(process: Process): ChangeSink<Row>;
  /** What it holds under each key. */
  contents(): Map<string, string>;
  /** What it should hold for a record. */
  textOf(record: Row): string;
}

/** A write that fails before, after or half way, and refuses records at whim. */
export async function faultyWrite<T>(
  world: World,
  process: Process,
  changes: Change<T>[],
  apply: (change: Change<T>) => unknown,
) {
  await world.clock.sleep(world.random.int(10, 200));
  await process.step('before a sink write');
  if (world.strikes('sink: fails before a write')) throw new Error('The sink is down.');
  const rejected = [];
  const failsAt = world.strikes('sink: fails half way') ? changes.length >> 1 : -1;
  for (const [at, change] of changes.entries()) {
    if (at === failsAt) throw new Error('The sink went down.');
    if (world.strikes('sink: refuses a record', change.key))
      rejected.push({ key: change.key, reason: 'Not today.' });
    else apply(change);
  }
  await process.step('after a sink write');
  if (world.strikes('sink: fails after a write')) throw new Error('The reply was lost.');
  return { rejected };
}

/** A table in memory. */
export function table(world: World): Destination {
  const held = new Map<string, string>();
  const batchSize = world.random.int(4, 30);
  const apply = ({ op, key, record }: Change<Row>) =>
    op === 'delete' ? held.delete(key) : held.set(key, JSON.stringify(record));

  return {
    sinkFor: (process) => ({
      id: 'table',
      batchSize,
      write: (changes) => faultyWrite(world, process, changes, apply),
    }),
    contents: () => held,
    textOf: (record) => JSON.stringify(record),
  };
}

/** The real Jushuitan sink, against its fake. A deleted item is a disabled one. */
export function jushuitan(world: World): Destination {
  const badItemFails = world.random.pick(['row', 'call', 'rest-of-call'] as const);
  const fake = fakeJushuitan({ clock: world.clock, rateLimit: false, quirks: { badItemFails } });
  const reach = new Network(world).serve(fake, fake.expireTokens);
  fake.refuse(({ sku_id }) => world.strikes('sink: refuses a record', String(sku_id)) && '不能保存');

  return {
    sinkFor: (process) =>
      createJushuitan({
        ...fake.options,
        ...reach(process),
        accessToken: undefined,
      }).skus() as ChangeSink<never> as ChangeSink<Row>,
    contents: () =>
      new Map(
        fake.items
          .all()
          .flatMap(({ sku_id, name, enabled }) => (enabled === 1 ? [[sku_id, String(name)]] : [])),
      ),
    textOf: ({ name }) => String(name),
  };
}
