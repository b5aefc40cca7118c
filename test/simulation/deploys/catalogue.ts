import type { Source } from '@sync/core';
import type { Process } from '../world/process.ts';
import type { World } from '../world/world.ts';

export interface Item {
  id: string;
  /** Unique at any one time. */
  code: string;
  name: string;
  active: boolean;
  revision: number;
}

/** An ERP's items, which people edit, renumber and delete. Its reads are flawless: other histories test those. */
export class Catalogue {
  readonly items = new Map<string, Item>();
  revision = 0;
  readonly #world: World;
  /** Whether codes may change, and pass from one item to another. */
  readonly #renumbers: boolean;
  readonly #freed: string[] = [];

  constructor(world: World, renumbers: boolean) {
    this.#world = world;
    this.#renumbers = renumbers;
    for (let left = world.random.pick([3, 30, 30, 60]); left > 0; left--) this.#insert();
  }

  change(): void {
    const { random } = this.#world;
    const all = random.shuffle([...this.items.values()]);
    const [item, other] = all;
    const kinds = ['edit', 'edit', 'insert', 'delete', 'toggle', 'renumber', 'swap', 'many'] as const;
    const kind = item && other ? random.pick(kinds) : 'insert';
    this.#world.note(`source: ${kind}`, item?.id);
    if (kind === 'insert' || !item || !other) this.#insert();
    else if (kind === 'delete') this.#remove(item);
    else if (kind === 'toggle') this.#put({ ...item, active: !item.active });
    else if (kind === 'many') this.#changeMany(all.slice(0, random.int(1, all.length)));
    else if (kind === 'edit' || !this.#renumbers) this.#put({ ...item, name: `n${random.int(10, 99)}` });
    else if (kind === 'renumber') this.#renumber(item);
    else
      for (const [one, { code }] of [
        [item, other],
        [other, item],
      ])
        this.#put({ ...one, code });
  }

  sourceFor(process: Process): Source<Item> {
    const { items } = this;
    const latest = () => this.revision;
    return {
      id: 'catalogue',
      incremental: true,
      uniqueIds: true,
      key: ({ id }) => id,
      async *read({ cursor, checkpoint }) {
        const { after = '', start = latest() } = (checkpoint ?? {}) as { after?: string; start?: number };
        // Like a look-back, this gives the last changes again.
        const since = cursor === undefined ? 0 : Number(cursor) - 40;
        const wanted = [...items.values()].filter(({ id, revision }) => id > after && revision > since);
        do {
          await process.clock.sleep(20);
          const records = wanted.splice(0, 25).map((item) => ({ ...item }));
          yield { records, cursor: start, checkpoint: { after: records.at(-1)?.id ?? after, start } };
        } while (wanted.length);
      },
    };
  }

  #changeMany(items: Item[]): void {
    const kind = this.#world.random.pick(['vanish', 'are disabled', 'are renumbered'] as const);
    this.#world.note(`source: many ${kind}`, String(items.length));
    for (const item of items) {
      if (kind === 'vanish') this.#remove(item);
      else if (kind === 'are renumbered' && this.#renumbers) this.#renumber(item);
      else this.#put({ ...item, active: false });
    }
  }

  #renumber(item: Item): void {
    this.#put({ ...item, code: this.#code() });
    this.#freed.push(item.code);
  }

  #code(): string {
    const reused = this.#renumbers && this.#world.chance(0.5) ? this.#freed.pop() : undefined;
    return reused ?? `01.${1000 + this.revision}`;
  }

  #insert(): void {
    this.#put({
      id: String(5000 + this.revision),
      code: this.#code(),
      name: 'new',
      active: true,
      revision: 0,
    });
  }

  #put(item: Item): void {
    this.items.set(item.id, { ...item, revision: ++this.revision });
  }

  #remove({ id, code }: Item): void {
    this.items.delete(id);
    this.#freed.push(code);
  }
}
