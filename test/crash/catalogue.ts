import type { Random } from '@sync/testing';

export interface Item {
  id: string;
  name: string;
  qty: number;
}

export interface PageAsked {
  page: number;
  pageSize: number;
  since?: number;
}

/** The source: a list of items, paged by number, that changes between runs. Every change alters the sum of `qty`. */
export class Catalogue {
  readonly #items = new Map<string, Item & { changedAt: number }>();
  readonly #random: Random;
  readonly #lists = new Map<number | undefined, Item[]>();
  #made = 0;

  constructor(random: Random) {
    this.#random = random;
  }

  /** Adds `added` items, and edits and deletes these shares of the others. */
  change(at: number, { added = 0, edited = 0, deleted = 0 }): void {
    for (const item of this.#items.values()) {
      const lot = this.#random.next();
      if (lot < deleted) this.#items.delete(item.id);
      else if (lot < deleted + edited) Object.assign(item, { qty: item.qty + 1000, changedAt: at });
    }
    for (const end = this.#made + added; this.#made < end; this.#made++) {
      const id = `19${String(this.#made).padStart(17, '0')}`;
      this.#items.set(id, { id, name: `螺栓 M${this.#made}`, qty: this.#random.int(1, 9), changedAt: at });
    }
    this.#lists.clear();
  }

  /** The items changed since a time, or all, in the order of their ids. */
  list(since?: number): Item[] {
    const list =
      this.#lists.get(since) ??
      [...this.#items.values()]
        .filter(({ changedAt }) => changedAt >= (since ?? 0))
        .map(({ id, name, qty }) => ({ id, name, qty }));
    this.#lists.set(since, list);
    return list;
  }

  page({ page, pageSize, since }: PageAsked): { records: Item[]; total: number } {
    const list = this.list(since);
    return { records: list.slice((page - 1) * pageSize, page * pageSize), total: list.length };
  }

  has(id: string): boolean {
    return this.#items.has(id);
  }
}
