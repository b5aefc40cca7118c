import type { Clock } from '../base/clock.ts';
import type { Entries, Entry, Slice } from './store.ts';

type Read = (slice: Slice) => Promise<Entries>;

// Few, because nothing is known of their size yet.
const FIRST_ENTRIES = 20;
const MOST_ENTRIES = 1000;
const MOST_CHARACTERS = 2_000_000;

/** How many entries like these can be held and parsed in one go. */
function fitting(entries: readonly Entry[]): number {
  const characters = entries.reduce((sum, { data }) => sum + data.length, 1);
  return Math.ceil((MOST_CHARACTERS * entries.length) / characters) || FIRST_ENTRIES;
}

/** Reads a long result slice by slice, asking for fewer entries when they are large. */
export async function* slices(read: Read, expected = 0): AsyncGenerator<Entry[]> {
  let slice: Slice = { limit: Math.max(expected, FIRST_ENTRIES) };
  for (;;) {
    const { entries, next } = await read(slice);
    if (entries.length) yield entries;
    if (next === undefined) return;
    slice = { after: next, limit: Math.min(fitting(entries), MOST_ENTRIES) };
  }
}

/** Lets the event loop turn between slices, which a store in memory would not. */
export const inTurns =
  (clock: Clock, read: Read): Read =>
  async (slice) => {
    if (slice.after !== undefined) await clock.sleep(0);
    return read(slice);
  };

/** Reads one slice, with fewer entries than its limit when they are large. */
export async function oneSlice(read: Read, { after, limit }: Slice): Promise<Entries> {
  const first = await read({ after, limit: Math.min(limit, FIRST_ENTRIES) });
  const more = Math.min(limit, fitting(first.entries)) - first.entries.length;
  if (first.next === undefined || more <= 0) return first;
  const rest = await read({ after: first.next, limit: more });
  return { ...rest, entries: first.entries.concat(rest.entries) };
}
