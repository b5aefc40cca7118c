import type { ListPage } from '../list/list-page.ts';
import type { ListedRow } from '../list/row.ts';
import { type Run, runsAround, runsShared } from '../list/runs.ts';
import { type Frontier, linesUp, matches, repeats } from './frontier.ts';

/** How a page meets the frontier. */
export interface Seam<Row> {
  page: ListPage<Row>;
  /** Whether it is shown that no row lies between the two. */
  joined: boolean;
  /** The overlap is just what was expected. */
  exact: boolean;
  /** The page's rows that the frontier does not hold. */
  fresh: ListedRow<Row>[];
  /** How many of the frontier's rows come before the page. */
  kept: number;
  /** How many places later the shared rows now are. */
  shift: number;
  /** If enough rows are shared, in order: how far the frontier's last tie can have turned without showing more. */
  play?: number;
  /** Shared rows changed places. */
  reordered: boolean;
  /** For each pair that did, the runs that hold both. */
  swaps: Run[][];
  /** Shared rows changed places, and no tie that the rows show explains it. */
  disordered: boolean;
  /** Shared rows changed places, or gave way to others, though the list has not shifted. */
  stirred: boolean;
  /** The page starts within the frontier's last tie, whose order may vary, so rows of it may lie before the page. */
  tied: boolean;
}

/** What makes a seam. The numbers count shared rows. */
export interface Proof {
  /** When they are exactly the rows expected. */
  exact: number;
  /** The same, when a row also comes twice: this many in order show that it is a true duplicate. */
  exactWithRepeat: number;
  /** When they have shifted, with up to `scatter` strangers or gaps between two of them. */
  shifted(scatter: number): number;
  mayVary(field: string): boolean;
  /** A row that comes twice is never taken for a true duplicate. */
  noDuplicates: boolean;
}

/** A seam at which the page's first `overlap` rows are the frontier's last. */
export const exactSeam = <Row>(frontier: Frontier, page: ListPage<Row>, overlap: number): Seam<Row> => ({
  page,
  joined: true,
  exact: true,
  fresh: page.rows.slice(overlap),
  kept: frontier.rows.length - overlap,
  shift: 0,
  reordered: false,
  swaps: [],
  disordered: false,
  stirred: false,
  tied: false,
});

/** Judges whether `page` goes on from the frontier with nothing between. The first page always does. */
export function seamOf<Row>(frontier: Frontier, page: ListPage<Row>, proof: Proof): Seam<Row> {
  const overlap = frontier.end - page.offset;
  if (frontier.end === 0) return exactSeam(frontier, page, 0);
  if (overlap <= 0 || !linesUp(frontier, page)) return shiftedSeam(frontier, page, proof);

  const seam = exactSeam(frontier, page, overlap);
  if (page.offset === 0) return seam;
  // In a list that stands still, each row that a shuffled tie hides is paid for with one that comes twice.
  const repeated = repeats(frontier, seam.fresh);
  const reordered = repeated && proof.noDuplicates;
  const steady = !reordered && overlap >= (repeated ? proof.exactWithRepeat : proof.exact);
  const { tied } = tiesOver(overlap - 1, frontier, page, proof);
  return {
    ...seam,
    joined: steady && !tied,
    play: steady ? 0 : undefined,
    reordered,
    disordered: reordered && !tied,
    tied,
  };
}

function shiftedSeam<Row>(frontier: Frontier, page: ListPage<Row>, proof: Proof): Seam<Row> {
  const shared = matches(frontier, page);
  const swaps: Run[][] = [];
  let scatter = 0;
  shared.forEach(({ at, known }, index) => {
    const before = shared[index - 1];
    if (!before) return;
    scatter = Math.max(scatter, Math.abs(known - before.known - 1), at - before.at - 1);
    if (known >= before.known) return;
    const runs = [...runsAround(page.rows, before.at), ...frontier.ties];
    swaps.push(runsShared(runs, page.rows[before.at], page.rows[at]));
  });
  const disordered = swaps.some((runs) => !runs.some(({ field }) => proof.mayVary(field)));
  const orderly = shared.length >= proof.shifted(scatter);
  const { ties, tied } = tiesOver(shared.at(-1)?.at ?? -1, frontier, page, proof);

  const origin = frontier.end - frontier.rows.length;
  const shifts = shared.map(({ at, known }) => page.offset + at - (origin + known));
  const shift = commonShift(shifts);
  // A server that mistakes the page number looks like rows that moved by whole pages, with no more rows in all.
  const repeated = shift - Math.max(0, (page.total ?? 0) - (frontier.total ?? 0)) >= page.size;

  // With no row before the tie to go by, a shift may be a turn.
  const base = ties.length > 0 ? 0 : shift;
  const unseen = frontier.rows.length - 1 - (shared.at(-1)?.known ?? 0);

  const known = new Set(shared.map(({ at }) => at));
  return {
    page,
    joined: page.offset === 0 || (orderly && !tied && !repeated),
    exact: false,
    fresh: page.rows.filter((_, at) => !known.has(at)),
    kept: page.offset > 0 && shared.length > 0 ? Math.min(...shared.map((match) => match.known)) : 0,
    shift: repeated || disordered ? 0 : shift,
    play: orderly && !repeated ? Math.max(unseen, ...shifts.map((each) => Math.abs(each - base))) : undefined,
    reordered: swaps.length > 0,
    swaps,
    disordered,
    stirred: shared.length > 0 && shift === 0,
    tied,
  };
}

/** The frontier's ties that reach from the page's first row to row `last`. */
function tiesOver<Row>(last: number, frontier: Frontier, page: ListPage<Row>, proof: Proof) {
  const ties = page.offset > 0 ? runsShared(frontier.ties, page.rows[0], page.rows[last]) : [];
  return { ties, tied: ties.some(({ field }) => proof.mayVary(field)) };
}

/** The least that all the shared rows have moved one way. Rows that only trade places within a tie give 0. */
const commonShift = (shifts: number[]): number =>
  shifts.length ? Math.max(0, Math.min(...shifts)) + Math.min(0, Math.max(...shifts)) : 0;
