import { z } from 'zod';
import type { ErrorCode } from '../base/error-code.ts';
import type { Need } from '../base/need.ts';
import { idIn, isId } from '../idempotency/origin.ts';
import { oneSlice, slices } from '../store/slices.ts';
import type { DatasetReader, Head, Slice } from '../store/store.ts';
import { NOTED, type Note, noteOf, ownerOf, type Problem, wantsKey } from './bookkeeping.ts';
import { type LedgerEntry, LedgerReader, SET_ASIDE, setAsideAtSink } from './ledger.ts';
import { pageOptions, sealed, unsealed } from './position.ts';
import { matcherOf } from './search.ts';
import { thaw } from './serialize.ts';
import type { Place } from './snapshot.ts';
import { stateOf } from './state-of.ts';

/** A record that is set aside. Its last good version stays, and it is tried again. */
export interface RejectedRecord extends Pick<Problem, 'missing' | 'fields'> {
  /** Its key in the dataset or, if it did not get that far, in the source. */
  key: string;
  code: ErrorCode;
  reason: string;
  /** When it was first set aside. */
  since: Date;
  /** Its id in the source, where the source's side refused it. */
  sourceId: string | undefined;
  /** For a document, its id in the destination, if it has one. */
  remoteId?: string;
  /** For `NEEDS_PERSON`: why. */
  need?: Need;
  /** The record as it was refused: as the source gave it, or as it was mapped. */
  record: unknown;
}

/** The note of a source record that has a problem. */
export type Troubled = Note & { problem: Problem };

export function fromNote(origin: string, { problem, standby, raw }: Troubled): RejectedRecord {
  const text = standby ?? raw;
  const sourceId = isId(idIn(origin)) ? idIn(origin) : undefined;
  const { key, code, reason, since, missing, fields } = problem;
  return { key, code, reason, missing, fields, since: new Date(since), sourceId, record: text && thaw(text) };
}

export function fromLedger(
  key: string,
  { state, reason = '', at, change, remoteId, origin, need }: LedgerEntry,
): RejectedRecord {
  const record = change && JSON.parse(change.data);
  const code = state === 'needs-person' ? 'NEEDS_PERSON' : 'SINK_REJECTED';
  const made = origin !== undefined && remoteId !== undefined ? { remoteId } : {};
  return {
    key,
    code,
    reason,
    since: new Date(at),
    sourceId: undefined,
    ...made,
    ...(state === 'needs-person' && { need }),
    record,
  };
}

/** The source records with a problem that have, hold or want these keys, by origin. Dismissed ones are among them. */
export async function troubledAt(stored: DatasetReader, at: number, keys: readonly string[]) {
  const owners = (await stored.get('owners', at, keys)).filter(({ deleted }) => !deleted);
  const origins = new Set([...keys, ...owners.map(({ key, data }) => ownerOf(key, data).origin)]);
  const notes = await stored.get('origins', at, [...origins]);
  for await (const entries of slices((slice) => stored.find('origins', at, keys.map(wantsKey), slice))) {
    notes.push(...entries);
  }
  const live = notes.filter(({ deleted }) => !deleted).map(({ key, data }) => [key, noteOf(data)] as const);
  return new Map(live.filter((pair): pair is [string, Troubled] => !!pair[1].problem));
}

/** The version that holds the notes. A first run that refused every record published nothing, but its draft says why. */
export const notedIn = (head: Head): number =>
  !head.version || stateOf(head)?.allRefused ? head.version + 1 : head.version;

export const rejectedPageOptions = pageOptions.extend({ search: z.string().optional() });

/** One page of what is set aside: first on the source's side, then on the sink's. */
export async function rejectedPage(
  { stored }: Place,
  { limit, search, ...options }: z.output<typeof rejectedPageOptions>,
): Promise<{ records: RejectedRecord[]; next: string | undefined }> {
  const head = await stored.head();
  const records: RejectedRecord[] = [];
  const holds = search === undefined ? () => true : matcherOf(search);
  const pageTo = (list: string, position: string | undefined) => ({
    records: records.filter(({ key, reason, remoteId, record }) => holds([key, reason, remoteId, record])),
    next: position === undefined ? undefined : sealed(list, position),
  });

  let { list, after } = unsealed(options.after, ['notes', 'ledger']);
  if (list === 'notes') {
    const find = (slice: Slice) =>
      stored.find('origins', notedIn(head), [NOTED.refused, NOTED.standby], slice);
    const { entries, next } = await oneSlice(find, { after, limit });
    for (const { key: origin, data } of entries) records.push(fromNote(origin, noteOf(data) as Troubled));
    if (next !== undefined) return pageTo('notes', next);
    after = undefined;
  }
  const state = stateOf(head) ?? {};
  if (records.length === limit)
    return pageTo('ledger', setAsideAtSink(stateOf(head)?.delivery) ? '' : undefined);
  const ledger = new LedgerReader({ stored, version: head.version, state });
  const { entries, next } = await ledger.slice(SET_ASIDE, { after, limit: limit - records.length });
  // A document's entry need not hold its record.
  const bare = [...entries].flatMap(([key, { change }]) => (change ? [] : key));
  const held = new Map(
    (bare.length ? await stored.get('records', head.version, bare) : []).map((each) => [each.key, each]),
  );
  for (const [key, entry] of entries)
    records.push(fromLedger(key, { ...entry, change: entry.change ?? held.get(key) }));
  return pageTo('ledger', next);
}

export async function rejectedRecords(place: Place, limit: number): Promise<RejectedRecord[]> {
  const found: RejectedRecord[] = [];
  for (let after: string | undefined; found.length < limit; await place.clock.sleep(0)) {
    const { records, next } = await rejectedPage(place, {
      after,
      limit: Math.min(1000, limit - found.length),
    });
    found.push(...records);
    if (next === undefined) break;
    after = next;
  }
  return found.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
}
