import type { Change, ChangeSink } from '@sync/core';
import { faultyWrite } from '../world/destinations.ts';
import type { Process } from '../world/process.ts';
import type { World } from '../world/world.ts';
import type { Build, Sku } from './build.ts';

/**
 * A `table` knows a record by our key, and can be compared. A `shop` knows it by its code, and says so. A
 * `quiet shop` does not say so, and is safe only while no code passes from one item to another.
 */
export const kinds = ['table', 'table', 'shop', 'shop', 'quiet shop'] as const;

export class Destination {
  readonly rows = new Map<string, string>();
  /** The keys of the rows that were deleted since this was last emptied. */
  readonly deleted: string[] = [];
  readonly #world: World;
  readonly #kind: (typeof kinds)[number];
  readonly #batchSize: number;

  constructor(world: World, kind: (typeof kinds)[number]) {
    this.#world = world;
    this.#kind = kind;
    this.#batchSize = world.random.int(4, 40);
  }

  nameOf(key: string, sku: Sku): string {
    return this.#kind === 'table' ? key : sku.code;
  }

  /** What a table's owner may do to it. */
  tamper(): void {
    const { random } = this.#world;
    const kind = random.pick(['emptied', 'edited', 'added to']);
    this.#world.note(`destination: ${kind}`);
    if (kind === 'emptied') this.rows.clear();
    else if (kind === 'edited') for (const key of [...this.rows.keys()].slice(0, 3)) this.rows.set(key, '{}');
    else for (let left = random.pick([2, 30]); left > 0; left--) this.rows.set(`extra ${left}`, '{}');
  }

  sinkFor(process: Process, { destination, spelling }: Build): ChangeSink<Sku> {
    const { rows } = this;
    const apply = ({ op, key, record }: Change<Sku>) => {
      if (op === 'upsert') rows.set(this.nameOf(key, record), JSON.stringify(record));
      else if (rows.delete(this.nameOf(key, record))) this.deleted.push(key);
    };
    async function* compare(records: AsyncIterable<Change<Sku>[]>) {
      const unmet = new Set(rows.keys());
      for await (const changes of records) {
        for (const { key } of changes) unmet.delete(key);
        yield {
          stale: changes
            .filter(({ key, record }) => rows.get(key) !== JSON.stringify(record))
            .map(({ key }) => key),
        };
      }
      yield { extra: [...unmet].map((key) => ({ key, record: {} })), exclusive: true };
    }
    return {
      id: `destination ${destination}, spelling ${spelling}`,
      batchSize: this.#batchSize,
      locate: () => `destination ${destination}`,
      knownBy: this.#kind === 'shop' ? 'code' : undefined,
      compare: this.#kind === 'table' ? compare : undefined,
      write: (changes) => faultyWrite(this.#world, process, changes, apply),
    };
  }
}
