import type { Entity, Entry } from './entity.ts';
import { SortedList } from './sorted-list.ts';

/** Which records a list request asks for, and in what order. Bounds are inclusive. */
export interface Selection {
  order: Entity['order'];
  descending: boolean;
  enabled?: boolean;
  search?: string;
  /** Part of a bill's number. */
  billNo?: string;
  modifiedFrom?: number;
  modifiedTo?: number;
  createdFrom?: number;
  createdTo?: number;
}

/** The records of one selection, in order. */
export interface View {
  list: SortedList<Entry>;
  /** The order that the API promises, which leaves ties open. */
  rank(a: Entry, b: Entry): number;
  holds(entry: Entry): boolean;
}

const MAX_VIEWS = 8;

const compareText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);
const within = (at: number, from = at, to = at) => at >= from && at <= to;

const RANKS: Record<Entity['order'], View['rank']> = {
  name: (a, b) => compareText(a.name, b.name),
  number: (a, b) => compareText(a.number, b.number),
  newest: (a, b) => b.createdAt - a.createdAt,
};

/** Keeps the selections in use sorted as records change, so that a page costs its length and not the table's. */
export class Views {
  readonly #byModifyTime: SortedList<Entry>;
  readonly #views = new Map<string, View>();

  constructor(entries: Entry[]) {
    this.#byModifyTime = new SortedList(
      entries,
      (a, b) => a.modifiedAt - b.modifiedAt || a.serial - b.serial,
    );
  }

  get entries(): readonly Entry[] {
    return this.#byModifyTime.items;
  }

  add(entry: Entry): void {
    this.#byModifyTime.add(entry);
    for (const view of this.#views.values()) if (view.holds(entry)) view.list.add(entry);
  }

  delete(entry: Entry): void {
    this.#byModifyTime.delete(entry);
    for (const view of this.#views.values()) view.list.delete(entry);
  }

  select(selection: Selection): View {
    const key = JSON.stringify(selection);
    const view = this.#views.get(key) ?? this.#build(selection);
    this.#views.delete(key);
    this.#views.set(key, view);
    for (const oldest of this.#views.keys()) if (this.#views.size > MAX_VIEWS) this.#views.delete(oldest);
    return view;
  }

  #build(selection: Selection): View {
    const { enabled, search, billNo, modifiedFrom = 0, modifiedTo, createdFrom, createdTo } = selection;
    const holds = (entry: Entry) =>
      (enabled === undefined || entry.enabled === enabled) &&
      (!search || entry.name.includes(search)) &&
      (!billNo || entry.number.includes(billNo)) &&
      within(entry.modifiedAt, modifiedFrom, modifiedTo) &&
      within(entry.createdAt, createdFrom, createdTo);
    const ascending = RANKS[selection.order];
    const rank: View['rank'] = selection.descending ? (a, b) => ascending(b, a) : ascending;
    const first = this.#byModifyTime.firstWhere((entry) => entry.modifiedAt >= modifiedFrom);
    const held = this.entries.slice(first).filter(holds);
    return { list: new SortedList(held, (a, b) => rank(a, b) || a.serial - b.serial), rank, holds };
  }
}

/** A slice of a view, with `reorder` applied to each run of rows that tie in sort order. */
export function sliceWithTiesReordered(
  { list, rank }: View,
  from: number,
  to: number,
  reorder: (tie: Entry[]) => Entry[],
): Entry[] {
  const slice: Entry[] = [];
  for (let at = from; at < Math.min(to, list.items.length); ) {
    const entry = list.items[at] as Entry;
    const start = list.firstWhere((other) => rank(other, entry) >= 0);
    const end = list.firstWhere((other) => rank(other, entry) > 0);
    slice.push(...reorder(list.items.slice(start, end)).slice(at - start, to - start));
    at = end;
  }
  return slice;
}
