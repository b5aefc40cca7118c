/** Where the next read of trade documents starts. */
export type Cursor = {
  /** The row version to go on from, if one is known. */
  ts: string | null;
  /** When the last read began. */
  at: number;
  /** The statuses that a query with no status filter has returned, which so need no query of their own. */
  shown: string[];
};

/** One reading of a list. */
export type Pass = {
  filter: { status?: string; archive?: true };
  /**
   * - `version`: from the first version. If a whole page is history, the rest of it is skipped by going by time.
   * - `cursor`: from the cursor's version. If not even that row comes, versions may have started over: go by time.
   * - `time`: what was modified since `from`.
   */
  by: 'version' | 'cursor' | 'time';
  from: number;
};

/** What the passes depend on. */
export interface Kind {
  /** Statuses that matter, and that a query may leave out unless it names them. */
  statuses: readonly ('Cancelled' | 'Archive')[];
  /** Whether old documents are given only to a query with `archive: true`. */
  hasArchive?: boolean;
}

const WEEK_MS = 7 * 86_400_000;

const byStatus = ({ statuses }: Kind, from: number) =>
  statuses.map((status): Pass => ({ filter: { status }, by: 'time', from }));

/** Everything since a date. The archive comes last, so that a document on its way there is met. */
export function firstPasses(kind: Kind, since: number, now: number): Pass[] {
  const settled = kind.statuses.includes('Archive') ? [{ status: 'Archive' }] : [];
  const live = [{}, ...settled];
  const archived = kind.hasArchive ? live.map((filter) => ({ ...filter, archive: true as const })) : [];
  return [
    ...[...live, ...archived].map((filter): Pass => ({ filter, by: 'version', from: since })),
    // A document that was cancelled long before it was first read changes nothing.
    ...byStatus(kind, Math.max(since, now - WEEK_MS)).filter(({ filter }) => filter.status === 'Cancelled'),
  ];
}

/** What changed since the last read. To look again is to read the week before it too, in every status. */
export function followingPasses(kind: Kind, from: number, lookAgain = false): Pass[] {
  const changes: Pass = { filter: {}, by: 'cursor', from };
  if (!lookAgain)
    return [changes, ...byStatus(kind, from).filter(({ filter }) => filter.status === 'Cancelled')];
  return [changes, { filter: {}, by: 'time', from: from - WEEK_MS }, ...byStatus(kind, from - WEEK_MS)];
}

/** What was modified in a range of time, wherever it is now. */
export function rangePasses(kind: Kind, from: number): Pass[] {
  const live: Pass[] = [{ filter: {}, by: 'time', from }, ...byStatus(kind, from)];
  const archived = live.map((pass): Pass => ({ ...pass, filter: { ...pass.filter, archive: true } }));
  return kind.hasArchive ? [...live, ...archived] : live;
}
