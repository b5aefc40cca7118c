import type { ListPage } from '../list/list-page.ts';
import type { ListedRow } from '../list/row.ts';
import { type Frontier, linesUp, type Match, matches, repeats } from './frontier.ts';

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
  /** Shared rows changed places, and no known tie explains it. */
  disordered: boolean;
  /** Shared rows changed places, or gave way to others, though the list has not shifted. */
  stirred: boolean;
  /** Every shared row ties with the frontier's last, so others of that tie may lie anywhere. */
  tied: boolean;
}

/** How many shared rows make a seam. */
export interface Proof {
  /** When they are exactly the rows expected. */
  exact: number;
  /** The same, when they all tie with the frontier's last row. */
  exactInTie: number;
  /** The same, when a row also comes twice: this many in order show that it is a true duplicate. */
  exactWithRepeat: number;
  /** When they have shifted, in order. */
  shifted: number;
  uniqueIds?: boolean;
}

/** A seam at which the page's first `overlap` rows are the frontier's last. */
export const exactSeam = <Row>(frontier: Frontier, page: ListPage<Row>, overlap: number): Seam<Row> => ({
  page,
  joined: true,
  exact: true,
  fresh: page.rows.slice(overlap),
  kept: frontier.rows.length - overlap,
  shift: 0,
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
  const tied = frontier.tie !== undefined && page.rows[0]?.tie === frontier.tie;
  const disordered = repeated && (tied || proof.uniqueIds === true);
  const joined =
    !disordered && overlap >= (repeated ? proof.exactWithRepeat : tied ? proof.exactInTie : proof.exact);
  return { ...seam, joined, tied, disordered };
}

function shiftedSeam<Row>(frontier: Frontier, page: ListPage<Row>, proof: Proof): Seam<Row> {
  const shared = matches(frontier, page);
  const tieOf = ({ at }: Match) => page.rows[at]?.tie;
  let scatter = 0;
  let disordered = false;
  shared.forEach((match, index) => {
    const before = shared[index - 1];
    if (!before) return;
    scatter = Math.max(scatter, Math.abs(match.known - before.known - 1), match.at - before.at - 1);
    disordered ||=
      match.known < before.known && (tieOf(match) === undefined || tieOf(match) !== tieOf(before));
  });

  const sorted = frontier.tie !== undefined;
  const anchors = sorted ? shared.filter((match) => tieOf(match) !== frontier.tie).length : 0;
  const anchored = !disordered && anchors >= Math.min(2, proof.shifted) && shared.length >= proof.shifted;
  // An unknown tie shows as scatter. An overlap several times as long starts before that tie does.
  const orderly = !sorted && shared.length >= proof.shifted + 3 * scatter;

  const shift = commonShift(frontier, page, shared);
  // A server that mistakes the page number looks like rows that moved by whole pages, with no more rows in all.
  const repeated = shift - Math.max(0, (page.total ?? 0) - (frontier.total ?? 0)) >= page.size;

  const known = new Set(shared.map(({ at }) => at));
  return {
    page,
    joined: page.offset === 0 || ((anchored || orderly) && !repeated),
    exact: false,
    fresh: page.rows.filter((_, at) => !known.has(at)),
    kept: page.offset > 0 && shared.length > 0 ? Math.min(...shared.map((match) => match.known)) : 0,
    shift: repeated || disordered ? 0 : shift,
    disordered,
    stirred: shared.length > 0 && shift === 0,
    tied: sorted && shared.length > 0 && anchors === 0,
  };
}

/** The least that all the shared rows have moved one way. Rows that only trade places within a tie give 0. */
function commonShift<Row>(frontier: Frontier, page: ListPage<Row>, shared: Match[]): number {
  const origin = frontier.end - frontier.rows.length;
  const shifts = shared.map(({ at, known }) => page.offset + at - (origin + known));
  return shifts.length ? Math.max(0, Math.min(...shifts)) + Math.min(0, Math.max(...shifts)) : 0;
}
