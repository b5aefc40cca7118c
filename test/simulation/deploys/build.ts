import { defineStrategy, recordsOf, type Sink, type Source, type Strategy } from '@sync/core';
import type { World } from '../world/world.ts';
import type { Item } from './catalogue.ts';

/** One version of the user's program. */
export interface Build {
  /** Changes with the text of `map` or `key`. */
  version: number;
  /** A mistake that leaves out all records, or half of them. */
  typo: 'none' | 'all' | 'half';
  /** A constant that `map` closes over. */
  suffix: string;
  key: 'id' | 'code' | 'prefixed';
  /** Which destination its sink writes to, and how it spells the address. */
  destination: number;
  spelling: number;
}

export type Sku = { id: string; code: string; name: string; revision: number };

export const FIRST_BUILD: Build = {
  version: 1,
  typo: 'none',
  suffix: '',
  key: 'id',
  destination: 0,
  spelling: 0,
};

/** The build that a deploy brings. A roll-back is a deploy of an earlier one. */
export function nextBuild(world: World, builds: readonly Build[]): Build {
  const { random } = world;
  const last = builds.at(-1) as Build;
  const version = builds.length + 1;
  const typo = random.pick(['all', 'half'] as const);
  const changes = {
    map: { version, typo: 'none', suffix: `-${version}` },
    typo: { version, typo },
    constant: { suffix: `-${version}` },
    'typo in a helper': { typo },
    key: { version, key: random.pick(['id', 'code', 'prefixed'] as const) },
    sink: { destination: version },
    spelling: { spelling: version },
    'roll-back': random.pick(builds),
  } satisfies Record<string, Partial<Build>>;
  const [kind, change] = random.pick(Object.entries(changes));
  world.note(`deploy: ${kind}`, JSON.stringify(change));
  return { ...last, ...change };
}

export function skuOf({ typo, suffix }: Build, { id, code, name, active, revision }: Item): Sku | null {
  const leftOut = !active || typo === 'all' || (typo === 'half' && revision % 2 === 0);
  return leftOut ? null : { id, code, name: name + suffix, revision };
}

export const keyOf = ({ key }: Build, sku: Sku): string => (key === 'prefixed' ? `k${sku.id}` : sku[key]);

/** `skus`, which has the sink, and if it `follows` another strategy, that one. */
export function strategiesOf(
  build: Build,
  follows: boolean,
  source: Source<Item>,
  sink: Sink<Sku>,
): Strategy[] {
  const items = defineStrategy({ name: 'items', source });
  const skus = defineStrategy({
    name: 'skus',
    source: follows ? recordsOf(items) : source,
    map: (item) => skuOf(build, item),
    key: (sku) => keyOf(build, sku),
    version: String(build.version),
    sink,
  });
  return follows ? [items, skus] : [skus];
}
