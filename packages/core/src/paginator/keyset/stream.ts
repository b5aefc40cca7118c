import { SyncError } from '../../base/errors.ts';
import { fingerprint } from '../../idempotency/fingerprint.ts';
import { type Position, samePosition, savePosition } from './position.ts';

/** One page as the API gave it. */
export interface Rows<Row> {
  rows: readonly Row[];
  /** Nothing follows this page. */
  done: boolean;
}

/** A list that is read by last position. */
export interface KeysetList<Row> {
  id: string;
  pageSize: number;
  position(row: Row): Position;
  fetch(after: Position | undefined, lastRow?: Row): Promise<Rows<Row>>;
}

// How often a record that fills a page is read, in search of two readings that agree.
const MAX_READINGS = 10;

/** Throws when a read comes back to a place that it has been to. */
function progressGuard(id: string) {
  const visited = new Set<string>();
  return (place: Position | undefined) => {
    const text = JSON.stringify(savePosition(place));
    if (visited.has(text)) throw stuck(id);
    visited.add(text);
  };
}

const stuck = (id: string) =>
  new SyncError(
    'PAGING_STUCK',
    `"${id}" gave rows that it had already given. Check that the request passes on "after", and that rows come in the order of their position.`,
  );

/** How many rows at the start of a page are at `position`. */
function countAt<Row>(list: KeysetList<Row>, rows: readonly Row[], position: Position | undefined): number {
  const index = rows.findIndex((row) => !samePosition(list.position(row), position));
  return index < 0 ? rows.length : index;
}

/** The pages after `start`, where each row is a record. */
export async function* rowStream<Row>(list: KeysetList<Row>, start: Position | undefined) {
  const reach = progressGuard(list.id);
  let after = start;
  reach(after);
  for (;;) {
    const page = await list.fetch(after);
    // Some APIs send the row at `after` again. If that fills the page, the rows behind it cannot be reached.
    const rows = page.rows.slice(countAt(list, page.rows, after));
    const last = rows.at(-1);
    if (last === undefined && !page.done && page.rows.length >= list.pageSize) throw stuck(list.id);
    if (last === undefined) return;
    after = list.position(last);
    reach(after);
    yield { rows, done: page.done };
    if (page.done) return;
  }
}

/** Reads on to the end of the record at `position`. Gives its rows, and the rest of the page on which it ended. */
async function readRecord<Row>(list: KeysetList<Row>, position: Position | undefined, first: Rows<Row>) {
  const reach = progressGuard(list.id);
  let own: readonly Row[] = [];
  for (let page = first; ; page = await list.fetch(position, own.at(-1))) {
    const count = countAt(list, page.rows, position);
    own = own.concat(page.rows.slice(0, count));
    if (page.done || count < page.rows.length) {
      return { own, rest: { rows: page.rows.slice(count), done: page.done } };
    }
    reach(fingerprint(own.at(-1)));
  }
}

/**
 * The pages after `start`, cut so that each holds whole records, where neighbouring rows share a position.
 * A page may stop inside its last record, so the next request reads that record again from its first row: each
 * record then comes from one reply, and no edit can tear it. A record that has a page to itself is read to its end,
 * again and again, until two readings agree.
 */
export async function* groupStream<Row>(list: KeysetList<Row>, start: Position | undefined) {
  const reach = progressGuard(list.id);
  let after = start;
  let lastReading: readonly Row[] = [];
  let readings = 0;
  reach(after);
  for (;;) {
    const { rest: page } = await readRecord(list, after, await list.fetch(after));
    const last = page.rows.at(-1);
    if (last === undefined) return;
    const end = list.position(last);
    const cut = page.rows.findLastIndex((row) => !samePosition(list.position(row), end)) + 1;
    let whole: Rows<Row> = page;
    if (!page.done && cut > 0) {
      whole = { rows: page.rows.slice(0, cut), done: false };
      lastReading = page.rows.slice(cut);
    } else if (!page.done) {
      const { own, rest } = await readRecord(list, end, page);
      const steady = fingerprint(own) === fingerprint(lastReading);
      lastReading = own;
      if (!steady && ++readings < MAX_READINGS) continue;
      if (!steady) {
        throw new SyncError(
          'INCOMPLETE_READ',
          `The record at ${end} of "${list.id}" changed each of the ${MAX_READINGS} times it was read. Run again, or raise "pageSize" so that it fits in one page.`,
        );
      }
      whole = { rows: own, done: rest.done && rest.rows.length === 0 };
    }
    readings = 0;
    after = list.position(whole.rows.at(-1) ?? last);
    reach(after);
    yield whole;
    if (whole.done) return;
  }
}
