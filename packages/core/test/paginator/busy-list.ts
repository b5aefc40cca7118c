import type { PageReply, PageRequest } from '@sync/core';
import { seededRandom } from '@sync/testing';

export interface Item {
  id: string;
  name: string;
  edits: number;
}

export interface BusyListOptions {
  rows: number;
  seed?: number;
  /** How many rows share a name, on average. */
  tie?: number;
  /** Rows that share a name come in a new order each time. */
  shuffleTies?: boolean;
  /** Or they keep their order, but start from another row each time. */
  rotateTies?: boolean;
  /** What may happen to the list before each answer. */
  changes?: readonly Change[];
  total?: boolean;
}

export const EVERY_CHANGE = ['edit', 'rename', 'insert', 'delete'] as const;
export type Change = (typeof EVERY_CHANGE)[number];

/** A list sorted by name that changes once a request, and answers requests out of order. */
export function busyList({
  rows: count,
  seed = 0,
  tie = 1,
  shuffleTies,
  rotateTies,
  changes = [],
  total = true,
}: BusyListOptions) {
  const dice = seededRandom(seed);
  const random = (below: number) => dice.int(0, below - 1);
  const names = tie === 1 ? 2 ** 30 : Math.ceil(count / tie);
  const newName = () => String(random(names)).padStart(10, '0');
  let made = 0;
  const make = (): Item => ({ id: `r${made++}`, name: newName(), edits: 0 });
  const rows = Array.from({ length: count }, make).sort((a, b) => Number(a.name) - Number(b.name));
  const untouched = new Set(rows.map((row) => row.id));

  function insert(row: Item) {
    const at = rows.findIndex(({ name }) => name > row.name);
    rows.splice(at < 0 ? rows.length : at, 0, row);
  }

  function change(kind: Change) {
    const at = random(rows.length || 1);
    const row = rows[at];
    if (kind === 'insert' || !row) return insert(make());
    untouched.delete(row.id);
    if (kind === 'edit') rows[at] = { ...row, edits: row.edits + 1 };
    else rows.splice(at, 1);
    if (kind === 'rename') insert({ ...row, name: newName(), edits: row.edits + 1 });
  }

  function slice(from: number, to: number) {
    if (!(shuffleTies || rotateTies) || from >= rows.length) return rows.slice(from, to);
    const start = rows.findIndex(({ name }) => name === rows[from]?.name);
    const end = rows.findLastIndex(({ name }) => name === rows[Math.min(to, rows.length) - 1]?.name) + 1;
    const cut = start + random(end - start);
    const within = (at: number) => (rotateTies ? Number(at < cut) / 2 : dice.next());
    return rows
      .slice(start, end)
      .map((row, index) => ({ row, place: Number(row.name) + within(start + index) }))
      .sort((a, b) => a.place - b.place)
      .slice(from - start, to - start)
      .map(({ row }) => row);
  }

  const list = {
    rows,
    requests: 0,
    /** The rows that stood still and are not among `read`. */
    lost(read: readonly Item[]) {
      const got = new Set(read.map((row) => row.id));
      return [...untouched].filter((id) => !got.has(id));
    },
    async fetchPage({ page, pageSize }: Pick<PageRequest, 'page' | 'pageSize'>): Promise<PageReply<Item>> {
      list.requests++;
      for (let turns = random(40); turns > 0; turns--) await null;
      const kind = changes[random(changes.length || 1)];
      if (kind) change(kind);
      return {
        records: slice((page - 1) * pageSize, page * pageSize),
        total: total ? rows.length : undefined,
      };
    },
  };
  return list;
}
