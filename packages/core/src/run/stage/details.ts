import { DAY_MS } from '../../base/clock.ts';
import { SyncError, toSyncError } from '../../base/errors.ts';
import { merged } from '../../base/merged.ts';
import { type Note, noteOf } from '../../dataset/bookkeeping.ts';
import { thaw } from '../../dataset/serialize.ts';
import { fingerprint } from '../../idempotency/fingerprint.ts';
import type { Batch } from '../../staging/draft.ts';
import { type Reading, reshapes } from '../../staging/mapper.ts';
import type { Outcome } from '../../staging/outcome.ts';
import { isRedefined } from '../mode.ts';
import type { Job } from './job.ts';

/** A detail is asked for again after one to two times this many days, so that they do not all fall due together. */
const KEPT_DAYS = 7;

/** Whether the detail that was read earlier can stand for a record that is listed like this. */
function isCurrent(
  { source }: Job,
  { record, first }: Reading,
  listed: string,
  note: Note,
  today: number,
): boolean {
  if (note.listed !== listed) return false;
  const dueOn = (note.completedOn ?? 0) + KEPT_DAYS + (listed.charCodeAt(0) % KEPT_DAYS);
  return today < dueOn && !(first && source.isOpen?.(record));
}

/**
 * Makes the source's further call for each record. With `trustList`, a record that is listed as it was last time
 * needs none: it is mapped from the copy that was kept, or if nothing reshapes it, stays the `same`.
 */
export async function complete(job: Job, readings: Reading[], batch: Batch, trustList: boolean) {
  const { strategy, source, context, draft, writer } = job;
  const same: Outcome[] = [];
  if (!source.complete) return { completed: readings, same };

  if (trustList)
    await draft.load(
      batch,
      'origins',
      readings.map(({ origin }) => origin),
    );
  const today = Math.floor(context.clock.now() / DAY_MS);
  const storedAsGiven = !reshapes(strategy) && !isRedefined(strategy, writer.state.published);
  const completed = readings.filter(({ problem }) => problem);
  const wanted: Reading[] = [];
  for (const reading of readings.filter(({ problem }) => !problem)) {
    const { origin, first } = reading;
    const listed = fingerprint(reading.record);
    const note = noteOf(batch.origins.get(origin)?.data);
    const current = trustList && isCurrent(job, reading, listed, note, today);
    if (current && note.raw !== undefined)
      completed.push({
        ...reading,
        record: thaw(note.raw),
        detail: { listed, completedOn: note.completedOn },
      });
    else if (current && storedAsGiven) same.push({ kind: 'same', origin, first });
    else wanted.push(merged(reading, { detail: { listed, completedOn: today } }));
  }
  if (same.length) draft.state.absent = [];

  const records = await source
    .complete(
      wanted.map(({ record }) => record),
      context,
    )
    .catch((error) => {
      context.signal.throwIfAborted();
      throw toSyncError(error, 'SOURCE_FAILED', `Reading details of "${source.id}" failed`);
    });
  for (const [i, reading] of wanted.entries()) {
    const record = records[i];
    completed.push(record === undefined ? { ...reading, problem: noDetail() } : { ...reading, record });
  }
  return { completed, same };
}

// It has most likely just been deleted, which the next full run will find. Until then it must not pass unnoticed.
const noDetail = () =>
  new SyncError(
    'BAD_RESPONSE',
    'The source lists the record but gives no detail for it. It is asked for again by the next full run.',
  );
