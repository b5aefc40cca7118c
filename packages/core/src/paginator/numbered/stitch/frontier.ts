import type { ListPage } from '../list/list-page.ts';
import { type KnownRow, ListedRow, SORT_KEY } from '../list/row.ts';
import { type Run, runsAround } from '../list/runs.ts';

/** How far a list has been read. Every row that sorts before its last row, and stood still, has been given out. */
export interface Frontier {
  /** The offset after its last row, when that row was read. */
  end: number;
  /** The last few pages' rows, in order. */
  rows: readonly KnownRow[];
  /** The ways in which its last rows may tie. */
  ties: Run[];
  total?: number;
  /** The last page had room for more rows. */
  short?: boolean;
}

/** A frontier as a checkpoint holds it. */
export type Bookmark = Omit<Frontier, 'rows'> & { prints: string[] };

/** A row of a page that the frontier holds too: `at` in the page, `known` in the frontier. */
export interface Match {
  at: number;
  known: number;
}

export const START: Frontier = { end: 0, rows: [], ties: [] };

const LEAST_BOOKMARK_ROWS = 5;
const LEAST_KNOWN_ROWS = 32;
// Ids show that a seam's rows are in their places. This many are compared in full, to show that none was moved.
const COMPARED_ROWS = 3;

/** Keeps enough rows to prove a seam of `overlap` rows, though some of them change meanwhile. */
export const bookmarkOf = ({ rows, ...frontier }: Frontier, overlap: number): Bookmark => ({
  ...frontier,
  prints: rows.slice(-Math.max(LEAST_BOOKMARK_ROWS, 2 * overlap)).map((row) => row.print),
});

export const frontierAt = ({ prints, ...bookmark }: Bookmark): Frontier => ({
  ...bookmark,
  rows: prints.map((print) => ({ print })),
});

/** The frontier at the end of a seam's page, which follows the first `kept` of the rows known so far. */
export function advance<Row>(
  frontier: Frontier,
  { page, kept, fresh }: { page: ListPage<Row>; kept: number; fresh: ListedRow<Row>[] },
): Frontier {
  const before = frontier.rows.slice(0, Math.max(0, kept));
  // New rows before the first shared one may sort before some of the rows that are kept.
  const strays = page.rows.findIndex((row, at) => row !== fresh[at]);
  const sorted =
    strays < 0 || kept <= 0
      ? page.rows
      : [...before.filter((row) => row instanceof ListedRow), ...page.rows.slice(strays)];
  // A tie is seen to begin. A longer run that was not is a common value, whose other rows have just been forgotten.
  const begun = (run: Run) =>
    run.length <= page.rows.length || run.field === SORT_KEY || hasTie(frontier, run);
  return {
    end: page.end,
    rows: [...before, ...page.rows].slice(-Math.max(3 * page.size, LEAST_KNOWN_ROWS)),
    ties: runsAround(sorted, sorted.length - 1).filter(begun),
    total: page.total,
    short: page.rows.length < page.size,
  };
}

/** Adds the ties that the page starts in. One that fills the frontier shows only where it ends. */
export function withTiesOf<Row>(frontier: Frontier, page: ListPage<Row>): Frontier {
  const more = runsAround(page.rows, 0).filter((run) => !hasTie(frontier, run));
  return more.length > 0 ? { ...frontier, ties: [...frontier.ties, ...more] } : frontier;
}

const hasTie = ({ ties }: Frontier, { field }: Run) => ties.some((tie) => tie.field === field);

/** The frontier as it was `count` rows earlier. */
export function retreat({ end, rows, total }: Frontier, count: number): Frontier {
  return end > count ? { end: end - count, rows: rows.slice(0, -count), ties: [], total } : START;
}

/** Whether the page overlaps the frontier row for row, as it does when nothing has moved. */
export function linesUp<Row>({ end, rows }: Frontier, page: ListPage<Row>): boolean {
  const overlap = end - page.offset;
  if (overlap < 0 || overlap > page.rows.length) return false;
  return rows.slice(Math.max(0, rows.length - overlap)).every((known, index, shared) => {
    const fromEnd = shared.length - index;
    const row = page.rows[overlap - fromEnd];
    return fromEnd > COMPARED_ROWS && known.id !== undefined
      ? known.id === row?.id
      : known.print === row?.print;
  });
}

/** Whether the page ends at the frontier with the same rows, though some that tie may have traded places. */
export function endsAlike<Row>(frontier: Frontier, page: ListPage<Row>): boolean {
  if (page.end !== frontier.end) return false;
  const last = { ...frontier, rows: frontier.rows.slice(-page.rows.length) };
  return linesUp(frontier, page) || matches(last, page).length === page.rows.length;
}

export function haveSameIds<Row>(these: ListedRow<Row>[], those: ListedRow<Row>[]): boolean {
  const ids = new Set(these.map((row) => row.id));
  return these.length === those.length && those.every((row) => ids.has(row.id));
}

/** Whether any of `fresh` is among the frontier's last rows: a true duplicate, or a sign of an unstable order. */
export function repeats<Row>(frontier: Frontier, fresh: ListedRow<Row>[]): boolean {
  const byId = new Map<string | undefined, KnownRow>();
  for (const row of fresh) byId.set(row.id, row);
  return frontier.rows
    .slice(-Math.max(fresh.length, LEAST_KNOWN_ROWS))
    .some((known) =>
      known.id === undefined
        ? fresh.some((row) => row.print === known.print)
        : byId.has(known.id) && byId.get(known.id)?.print === known.print,
    );
}

/** The page's rows that are identical to rows of the frontier, in the page's order. */
export function matches<Row>(frontier: Frontier, page: ListPage<Row>): Match[] {
  const ids = new Set(page.rows.map((row) => row.id));
  const places = new Map<string, number[]>();
  frontier.rows.forEach((row, known) => {
    if (row.id === undefined || ids.has(row.id))
      places.set(row.print, [...(places.get(row.print) ?? []), known]);
  });
  const knownIds = new Set(frontier.rows.map((row) => row.id));
  return page.rows.flatMap((row, at) => {
    const known =
      knownIds.has(row.id) || knownIds.has(undefined) ? places.get(row.print)?.shift() : undefined;
    return known === undefined ? [] : [{ at, known }];
  });
}
