import { type Json, type Page, parseOptions, parseWallTime, type ReadContext, type Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import {
  FIRST_VERSION,
  type List,
  listSource,
  settledBy,
  settledVersion,
  type Versioned,
} from '../sources/list.ts';
import { sourceOptionsSchema } from '../sources/windows.ts';
import { type Cursor, firstPasses, followingPasses, type Kind, type Pass, rangePasses } from './passes.ts';

/** Options of the sources of trade documents. */
export interface JushuitanDocumentsOptions {
  /** Documents whose own date, `io_date`, is earlier are left out. A `Date`, or wall time such as `2027-01-01`. */
  since: Date | string;
  /** How far back an incremental run reads again, for rows that commit late. Default: ten minutes. */
  lookbackMs?: number;
}

interface Dated extends Versioned {
  io_id: string;
  io_date: string;
  status: string;
}

/** One kind of trade document. */
export interface DocumentList<Row, T> extends Kind, Pick<List<Row>, 'path' | 'row'> {
  /** The client's method. */
  name: string;
  described: Pick<Source<T>, 'id' | 'indexes' | 'fields'>;
  /** Called once a read. Gives the function that makes records of rows. */
  transform(context: ReadContext): (rows: Row[]) => T[] | Promise<T[]>;
}

/** The passes that are left, where the first one stands, and what the read has learnt. */
type Progress = Omit<Cursor, 'at'> & { passes: Pass[]; within?: Json };

const PAGE_SIZE = 50;
const SINCE =
  'expected the date of the first document to read: a Date, or wall time such as "2027-01-01 00:00:00"';

const optionsSchema = (timeZone: string) =>
  sourceOptionsSchema.omit({ earliest: true }).extend({
    since: z.preprocess(
      (since) => (typeof since === 'string' ? parseWallTime(since, timeZone) : since),
      z.date(SINCE),
    ),
  });

/** The documents of one kind from a date on. `passes.ts` says which lists each read goes through. */
export function documentsSource<Row extends Dated, T extends Dated>(
  gateway: Gateway,
  kind: DocumentList<Row, T>,
  options: JushuitanDocumentsOptions,
): Source<T> {
  const { timeZone } = gateway;
  const { since, lookbackMs } = parseOptions(kind.name, optionsSchema(timeZone), options);
  const settings = { lookbackMs, earliest: since };
  const key = ({ io_id }: Dated) => io_id;
  const described = { ...kind.described, scope: { ...gateway.scope, since: since.getTime() }, key };
  const dateOf = ({ io_date }: Dated) => parseWallTime(io_date, timeZone);
  const isWanted = (row: Dated) => Number(dateOf(row)) >= Number(since);

  function passesOf({ cursor, range, lookAgain, startedAt }: ReadContext): Pass[] {
    if (range) return rangePasses(kind, Number(range.since ?? since));
    if (!cursor) return firstPasses(kind, Number(since), startedAt);
    const last = cursor as Cursor;
    return followingPasses(kind, Math.min(last.at, startedAt) - lookbackMs, lookAgain);
  }

  function open(pass: Pass, { ts, within }: Progress, context: ReadContext) {
    const { filter, by, from } = pass;
    const list = { described, path: kind.path, row: kind.row, pageSize: PAGE_SIZE, filter };
    return listSource<Row>(gateway, list, settings).read({
      ...context,
      checkpoint: within,
      cursor: by === 'cursor' ? (ts ?? undefined) : undefined,
      range: by === 'time' ? { since: new Date(from), until: context.range?.until } : undefined,
    });
  }

  /** Whether the first page by version shows that this pass is better made by time. */
  const isFruitless = ({ by }: Pass, rows: readonly Row[]) =>
    by === 'cursor'
      ? rows.length === 0
      : by === 'version' && rows.length === PAGE_SIZE && !rows.some(isWanted);

  /** Reads the first of the passes, and takes it off the list. */
  async function* readPass(progress: Progress, context: ReadContext): AsyncGenerator<readonly Row[]> {
    const [pass, ...rest] = progress.passes as [Pass, ...Pass[]];
    const { status, archive } = pass.filter;
    const time = settledBy(gateway, settings, context);
    const needless = status ? progress.shown.includes(status) : false;
    const blind = pass.by === 'cursor' && progress.ts === null;
    let instead = blind;
    for await (const { records, checkpoint } of needless || blind ? [] : open(pass, progress, context)) {
      instead = progress.within === undefined && isFruitless(pass, records);
      if (instead) break;
      progress.within = checkpoint;
      if (!status && !archive) {
        const settled = settledVersion(records, time);
        const floor = progress.ts ?? (pass.by === 'version' ? FIRST_VERSION : null);
        progress.ts = settled && BigInt(settled) > BigInt(floor ?? 0) ? settled : floor;
        const statuses = kind.statuses.filter((each) => records.some((row) => row.status === each));
        progress.shown = [...new Set([...progress.shown, ...statuses])];
      }
      yield records;
    }
    if (instead && pass.by === 'cursor') progress.ts = null;
    progress.passes = instead ? [{ ...pass, by: 'time' }, ...rest] : rest;
    progress.within = undefined;
  }

  async function* read(context: ReadContext): AsyncGenerator<Page<T>> {
    const transform = kind.transform(context);
    const { ts = null, shown = [] } = (context.cursor ?? {}) as Partial<Cursor>;
    const progress = { ...((context.checkpoint as Progress) ?? { ts, shown, passes: passesOf(context) }) };
    while (progress.passes.length) {
      for await (const rows of readPass(progress, context)) {
        const undated = rows.find((row) => !dateOf(row));
        if (undated)
          context.warn(`Document ${undated.io_id} has no "io_date", so it is left out until it gets one.`);
        const checkpoint = { ...progress } as Json;
        yield { records: await transform(rows.filter(isWanted)), checkpoint };
      }
    }
    yield { records: [], cursor: { ts: progress.ts, shown: progress.shown, at: context.startedAt } };
  }

  return { ...described, timeZone, incremental: true, uniqueIds: true, archives: true, read };
}
