import type { Entries, Entry, Slice, Write } from '../store.ts';
import { SortedList } from './sorted-list.ts';

interface Place {
  key: string;
  version: number;
}

interface Row extends Entry {
  terms: readonly string[];
  /** The key's entry before this one. */
  previous: Row | undefined;
}

interface TermEntry {
  term: string;
  row: Place;
}

// UTF-16 puts surrogates below U+E000, and UTF-8 puts them above.
const rank = (unit: number) => (unit >= 0xd800 && unit < 0xe000 ? unit + 0x2800 : unit);

function byBytes(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return rank(a.charCodeAt(i)) - rank(b.charCodeAt(i));
  }
  return a.length - b.length;
}

const byVersion = (a: Place, b: Place) => a.version - b.version || byBytes(a.key, b.key);
const byTerm = (a: TermEntry, b: TermEntry) => byBytes(a.term, b.term) || byVersion(a.row, b.row);
const START: Place = { key: '', version: 0 };
const NO_TERMS: readonly string[] = [];

const entryOf = ({ key, data, deleted, version, writtenAt }: Row): Entry => ({
  key,
  data,
  deleted,
  version,
  writtenAt,
});

/** Takes up to `limit` rows. The position of the one after them is where the next slice starts. */
function take(rows: Iterable<[Row, position: unknown]>, limit: number): Entries {
  const entries: Entry[] = [];
  for (const [row, position] of rows) {
    if (entries.length >= limit) return { entries, next: JSON.stringify(position) };
    entries.push(entryOf(row));
  }
  return { entries };
}

/** One shelf's entries: each key's newest, chained to its older ones, and an index for each way of reading. */
export class MemoryShelf {
  readonly #newest = new Map<string, Row>();
  readonly #keys = new SortedList<string>(byBytes);
  readonly #log = new SortedList<Row, Place>(byVersion);
  readonly #postings = new SortedList<TermEntry & { row: Row }, TermEntry>(byTerm);

  get(at: number, keys: readonly string[]): Entry[] {
    return [...new Set(keys)].flatMap((key) => this.#current(key, at) ?? []).map(entryOf);
  }

  scan(at: number, { after = '""', limit }: Slice): Entries {
    return take(this.#live(at, JSON.parse(after)), limit);
  }

  find(at: number, terms: readonly string[], { after, limit }: Slice): Entries {
    return take(this.#tagged(at, terms, after ? JSON.parse(after) : { term: '', row: START }), limit);
  }

  changes(at: number, since: number, { after, limit }: Slice): Entries {
    return take(this.#changed(at, after ? JSON.parse(after) : { key: '', version: since + 1 }), limit);
  }

  history(at: number, key: string): Entry[] {
    const entries: Entry[] = [];
    for (let row = this.#current(key, at); row; row = row.previous) entries.push(entryOf(row));
    return entries.reverse();
  }

  write(write: Write, draft: number, now: number): void {
    const { key } = write;
    const newest = this.#newest.get(key);
    if (newest && write.op === 'tag') this.#tag(newest, write.terms);
    else if (newest?.version === draft) this.#pop(newest);
    if (write.op !== 'put') return;
    const { data, deleted = false, terms = NO_TERMS } = write;
    const previous = this.#newest.get(key);
    const row = { key, data, deleted, version: draft, writtenAt: now, terms: NO_TERMS, previous };
    if (!previous) this.#keys.add(key);
    this.#newest.set(key, row);
    this.#log.add(row);
    this.#tag(row, terms);
  }

  rollback(draft: number): void {
    for (const row of [...this.#log.from({ key: '', version: draft })]) this.#pop(row);
  }

  /** Only entries written since the last floor can have made others needless. */
  prune(lastFloor: number, floor: number): void {
    const keys = new Set<string>();
    for (const row of this.#log.from({ key: '', version: lastFloor + 1 })) {
      if (row.version > floor) break;
      if (row.previous || row.deleted) keys.add(row.key);
    }
    for (const key of keys) {
      let oldestKept: Row | undefined;
      let row = this.#newest.get(key);
      for (; row && row.version > floor; row = row.previous) oldestKept = row;
      if (row && !row.deleted) [oldestKept, row] = [row, row.previous];
      for (; row; row = row.previous) this.#unindex(row);
      if (oldestKept) oldestKept.previous = undefined;
      else this.#forget(key);
    }
  }

  *#live(at: number, from: string): Generator<[Row, string]> {
    for (const key of this.#keys.from(from)) {
      const row = this.#current(key, at);
      if (row && !row.deleted) yield [row, key];
    }
  }

  *#tagged(at: number, terms: readonly string[], from: TermEntry): Generator<[Row, TermEntry]> {
    for (const term of [...new Set(terms)].sort(byBytes)) {
      if (byBytes(term, from.term) < 0) continue;
      for (const posting of this.#postings.from(term === from.term ? from : { term, row: START })) {
        if (posting.term !== term) break;
        const { key, version, deleted } = posting.row;
        if (!deleted && this.#current(key, at) === posting.row)
          yield [posting.row, { term, row: { key, version } }];
      }
    }
  }

  *#changed(at: number, from: Place): Generator<[Row, Place]> {
    for (const row of this.#log.from(from)) {
      if (row.version > at) return;
      if (this.#current(row.key, at) === row) yield [row, { key: row.key, version: row.version }];
    }
  }

  #current(key: string, at: number): Row | undefined {
    let row = this.#newest.get(key);
    while (row && row.version > at) row = row.previous;
    return row;
  }

  #tag(row: Row, terms: readonly string[]): void {
    const added = [...new Set(terms)].filter((term) => !row.terms.includes(term));
    if (added.length > 0) row.terms = row.terms.concat(added);
    for (const term of added) this.#postings.add({ term, row });
  }

  /** Removes a key's newest row. */
  #pop(row: Row): void {
    this.#unindex(row);
    if (row.previous) this.#newest.set(row.key, row.previous);
    else this.#forget(row.key);
  }

  #unindex(row: Row): void {
    this.#log.delete(row);
    for (const term of row.terms) this.#postings.delete({ term, row });
  }

  #forget(key: string): void {
    this.#newest.delete(key);
    this.#keys.delete(key);
  }
}
