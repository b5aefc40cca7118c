import type { Entries, Entry, Slice } from './store.ts';

const MOST_ENTRIES = 1000;
const MOST_CHARACTERS = 2_000_000;

/** Reads a long result slice by slice, asking for fewer entries when they are large. */
export async function* slices(read: (slice: Slice) => Promise<Entries>): AsyncGenerator<Entry[]> {
  let slice: Slice = { limit: 100 };
  for (;;) {
    const { entries, next } = await read(slice);
    if (entries.length) yield entries;
    if (next === undefined) return;
    const characters = entries.reduce((sum, { data }) => sum + data.length, 1);
    const fitting = Math.ceil((MOST_CHARACTERS * entries.length) / characters) || slice.limit;
    slice = { after: next, limit: Math.min(fitting, MOST_ENTRIES) };
  }
}
