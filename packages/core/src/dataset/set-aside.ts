import type { ErrorCode } from '../base/error-code.ts';
import { idIn, isId } from '../idempotency/origin.ts';
import { inTurns, slices } from '../store/slices.ts';
import { NOTED, noteOf, type Refusal } from './bookkeeping.ts';
import { thaw } from './serialize.ts';
import type { Place } from './snapshot.ts';

/** A record that is set aside. Its last good version stays, and each run tries it again. */
export interface RejectedRecord {
  /** Its key in the dataset or, if it did not get that far, in the source. */
  key: string;
  code: ErrorCode;
  reason: string;
  /** When it was first set aside. */
  since: Date;
  /** Its id in the source, where the source's side refused it. */
  sourceId: string | undefined;
  /** The record as it was refused: as the source gave it, or as it was mapped. */
  record: unknown;
}

async function* setAside({ stored, clock }: Place): AsyncGenerator<RejectedRecord> {
  // A first run that refused every record published nothing, but its draft says why.
  const at = (await stored.head()).version || 1;
  const terms = [NOTED.refused, NOTED.standby];
  for await (const entries of slices(inTurns(clock, (slice) => stored.find('origins', at, terms, slice)))) {
    for (const { key: origin, data } of entries) {
      const { problem, standby, raw } = noteOf(data);
      if (!problem) continue;
      const text = standby ?? raw;
      const sourceId = isId(idIn(origin)) ? idIn(origin) : undefined;
      const { key, code, reason, since } = problem;
      yield { key, code, reason, since: new Date(since), sourceId, record: text && thaw(text) };
    }
  }
  for await (const entries of slices(inTurns(clock, (slice) => stored.scan('refusals', at, slice)))) {
    for (const { key, data } of entries) {
      const { reason, since, change }: Refusal = JSON.parse(data);
      const record = JSON.parse(change.data);
      yield { key, code: 'SINK_REJECTED', reason, since: new Date(since), sourceId: undefined, record };
    }
  }
}

export async function rejectedRecords(place: Place, limit: number): Promise<RejectedRecord[]> {
  const found: RejectedRecord[] = [];
  for await (const record of setAside(place)) if (found.push(record) >= limit) break;
  return found.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
}
