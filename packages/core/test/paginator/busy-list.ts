import { type PageReply, type PageRequest, pagedSource, readAll, timeWindow } from '@sync/core';
import { seededRandom } from '@sync/testing';

export interface Item {
  id: string;
  name: number;
  edits: number;
}

export interface BusyListOptions {
  rows: number;
  seed?: number;
  /** How many rows share each name at the start. A row that is added or renamed ties with none. */
  tie?: number;
  /** The length of one more tie, somewhere in the list. */
  loneTie?: number;
  /** Rows that tie come in a new order each time, or keep their order but start from another row. */
  order?: 'shuffled' | 'rotated';
  /** What may happen to the list before each answer. */
  changes?: readonly Change[];
  total?: boolean;
  /** The rows do not show the name that they are sorted by. */
  hidden?: boolean;
}

export const EVERY_CHANGE = ['edit', 'rename', 'insert', 'delete'] as const;
export type Change = (typeof EVERY_CHANGE)[number] | 'insert block' | 'delete block';

/** A list sorted by name that changes once a request, and answers requests out of order. */
export function busyList(options: BusyListOptions) {
  const { rows: count, seed = 0, tie = 1, loneTie = 0, order, changes = [], total = true, hidden } = options;
  const dice = seededRandom(seed);
  const random = (below: number) => dice.int(0, below - 1);
  const [phase, lone] = [random(tie), random(count - loneTie + 1)];
  const nameAt = (at: number) => Math.floor(((at >= lone && at < lone + loneTie ? lone : at) + phase) / tie);
  const newName = () => (dice.next() * count) / tie;
  let made = 0;
  const make = (name: number): Item => ({ id: `r${made++}`, name, edits: 0 });
  const rows = Array.from({ length: count }, (_, at) => make(nameAt(at)));
  const untouched = new Set(rows.map((row) => row.id));

  function insert(row: Item) {
    const at = rows.findIndex(({ name }) => name > row.name);
    rows.splice(at < 0 ? rows.length : at, 0, row);
  }

  function change(kind: Change) {
    const at = random(rows.length || 1);
    const row = rows[at];
    const length = kind.endsWith('block') ? 1 + random(Math.min(320, rows.length >> 1)) : 1;
    if (kind.startsWith('insert') || !row) {
      for (let name = newName(), left = length; left > 0; left--) insert(make(name + left * 1e-9));
    } else if (kind === 'edit') {
      untouched.delete(row.id);
      rows[at] = { ...row, edits: row.edits + 1 };
    } else {
      for (const { id } of rows.splice(at, length)) untouched.delete(id);
      if (kind === 'rename') insert({ ...row, name: newName(), edits: row.edits + 1 });
    }
  }

  function slice(from: number, to: number) {
    if (!order || from >= rows.length) return rows.slice(from, to);
    const listed: Item[] = [];
    const first = rows.findIndex(({ name }) => name === rows[from]?.name);
    for (let start = first, end = first; start < Math.min(to, rows.length); start = end) {
      while (rows[end]?.name === rows[start]?.name) end++;
      const tied = rows.slice(start, end);
      listed.push(
        ...(order === 'shuffled' ? dice.shuffle(tied) : [...tied.splice(random(tied.length)), ...tied]),
      );
    }
    return listed.slice(from - first, to - first);
  }

  const list = {
    rows,
    requests: 0,
    /** The rows that stood still and are not among `read`. */
    lost(read: readonly Item[]) {
      const got = new Set(read.map((row) => row.id));
      return [...untouched].filter((id) => !got.has(id));
    },
    /** Any window holds the rows that have changed since the list was made. */
    async fetchPage(
      ask: Pick<PageRequest, 'page' | 'pageSize'> & { window?: unknown },
    ): Promise<PageReply<Item>> {
      list.requests++;
      for (let turns = random(40); turns > 0; turns--) await null;
      const kind = changes[random(changes.length || 1)];
      if (kind) change(kind);
      const [from, to] = [(ask.page - 1) * ask.pageSize, ask.page * ask.pageSize];
      const within = ask.window ? rows.filter(({ id }) => !untouched.has(id)) : rows;
      const records = ask.window ? within.slice(from, to) : slice(from, to);
      return {
        records: hidden ? records.map((row) => ({ ...row, name: 0 })) : records,
        total: total ? within.length : undefined,
      };
    },
  };
  return list;
}

export const busy = { changes: EVERY_CHANGE };
export const noDeletes = { changes: ['edit', 'rename', 'insert'] } as const;
/** One change in ten adds or removes up to 320 rows. */
export const blocks = {
  changes: [...Array(4).fill(EVERY_CHANGE).flat(), 'edit', 'edit', 'insert block', 'delete block'],
};
export const byName = { sortKey: (row: Item) => row.name };
export const withWindow = { cursor: timeWindow() };

/** Reads one list for each seed. */
export async function scans(seeds: number, options: BusyListOptions, paging = {}) {
  const sum = { scansWithLoss: 0, failed: 0, doubled: 0, requests: 0, mostRequests: 0 };
  for (let seed = 0; seed < seeds; seed++) {
    const list = busyList({ ...options, seed });
    const source = pagedSource({ id: 'items', fetchPage: list.fetchPage, key: (row) => row.id, ...paging });
    const read = await readAll(source).catch(() => void sum.failed++);
    sum.scansWithLoss += read ? Math.sign(list.lost(read).length) : 0;
    sum.doubled += read ? read.length - new Set(read.map((row) => row.id)).size : 0;
    sum.requests += list.requests;
    sum.mostRequests = Math.max(sum.mostRequests, list.requests);
  }
  return { ...sum, requests: Math.round(sum.requests / seeds) };
}
