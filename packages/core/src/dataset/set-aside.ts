import type { ErrorCode } from '../base/error-code.ts';
import { idIn, isId } from '../idempotency/origin.ts';
import { inTurns, slices } from '../store/slices.ts';
import type { DatasetReader } from '../store/store.ts';
import { NOTED, type Note, noteOf, ownerOf, type Problem, wantsKey } from './bookkeeping.ts';
import { type LedgerEntry, LedgerReader, SET_ASIDE } from './ledger.ts';
import { thaw } from './serialize.ts';
import type { Place } from './snapshot.ts';
import { stateOf } from './state.ts';

/** A record that is set aside. Its last good version stays, and it is tried again. */
export interface RejectedRecord {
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
  /** The record as it was refused: as the source gave it, or as it was mapped. */
  record: unknown;
}

/** The note of a source record that has a problem. */
export type Troubled = Note & { problem: Problem };

export function fromNote(origin: string, { problem, standby, raw }: Troubled): RejectedRecord {
  const text = standby ?? raw;
  const sourceId = isId(idIn(origin)) ? idIn(origin) : undefined;
  const { key, code, reason, since } = problem;
  return { key, code, reason, since: new Date(since), sourceId, record: text && thaw(text) };
}

export function fromLedger(
  key: string,
  { state, reason = '', at, change, remoteId, origin }: LedgerEntry,
): RejectedRecord {
  const record = change && JSON.parse(change.data);
  const code = state === 'needs-person' ? 'NEEDS_PERSON' : 'SINK_REJECTED';
  const made = origin !== undefined && remoteId !== undefined ? { remoteId } : {};
  return { key, code, reason, since: new Date(at), sourceId: undefined, ...made, record };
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
export const notedIn = ({ version }: { version: number }): number => version || 1;

async function* setAside({ stored, clock }: Place): AsyncGenerator<RejectedRecord> {
  const head = await stored.head();
  const terms = [NOTED.refused, NOTED.standby];
  for await (const entries of slices(
    inTurns(clock, (slice) => stored.find('origins', notedIn(head), terms, slice)),
  )) {
    for (const { key: origin, data } of entries) yield fromNote(origin, noteOf(data) as Troubled);
  }
  const ledger = new LedgerReader({ stored, version: head.version, state: stateOf(head) ?? {} });
  for await (const entries of ledger.entries(SET_ASIDE)) {
    for (const [key, entry] of entries) yield fromLedger(key, entry);
    await clock.sleep(0);
  }
}

export async function rejectedRecords(place: Place, limit: number): Promise<RejectedRecord[]> {
  const found: RejectedRecord[] = [];
  for await (const record of setAside(place)) if (found.push(record) >= limit) break;
  return found.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
}
