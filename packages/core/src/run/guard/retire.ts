import { retiredKey, valueIn } from '../../dataset/retired.ts';
import { fieldTerm } from '../../dataset/terms.ts';
import { knownByOf } from '../../sink/sink.ts';
import type { Entry, Write } from '../../store/store.ts';
import type { Job } from '../stage/job.ts';

/** The old values of the field that the sink knows records by. To the destination, each is a delete. */
export interface Retired {
  /** Values that wait for the guard. */
  waiting: string[];
  /** Whether the draft has made any due, so that there is something to deliver. */
  due: boolean;
}

const put = ({ key, data }: Pick<Entry, 'key' | 'data'>, due: boolean): Write => ({
  op: 'put',
  shelf: 'retired',
  key,
  data,
  deleted: due,
});

/** Notes the values that the draft's records have given up, and finds those that no record has any more. */
export async function retire(job: Job): Promise<Retired> {
  const { draft, strategy, writer } = job;
  const { tally, bulk } = draft.state;
  const { delivery, published } = writer.state;
  const field = knownByOf(strategy.sink);
  const retired: Retired = { waiting: [], due: false };
  if (!field || !delivery) return retired;

  let anyWaiting = !!published?.held;
  for await (const changes of tally.created + tally.updated ? draft.changes() : []) {
    const writes = new Map<string, Write>();
    for (const { before, after } of changes) {
      // If a deleted key comes back with another value, its delete may never have reached the sink, and will not now.
      // So the old value is retired too.
      if (!before || (before.deleted && before.version <= delivery.attachedAt)) continue;
      const value = valueIn(before.data, field);
      if (value === undefined || value === valueIn(after.data, field)) continue;
      const due = !bulk || before.deleted;
      writes.set(value, put({ key: retiredKey(value), data: before.data }, due));
      retired.due ||= due;
      anyWaiting ||= !due;
    }
    await draft.write([...writes.values()]);
  }

  for await (const entries of anyWaiting ? draft.entries('retired') : []) {
    const unused = new Map(entries.map((entry) => [valueIn(entry.data, field) ?? '', entry]));
    const inUse: Entry[] = [];
    for await (const records of draft.entries(
      'records',
      [...unused.keys()].map((value) => fieldTerm(field, value)),
    )) {
      for (const value of records.map(({ data }) => valueIn(data, field) ?? '')) {
        const entry = unused.get(value);
        if (entry && unused.delete(value)) inUse.push(entry);
      }
    }
    // Nothing is deleted for these: the record that has the value is sent in place of the delete.
    await draft.write(inUse.map((entry) => put(entry, true)));
    retired.due ||= inUse.length > 0;
    retired.waiting.push(...unused.keys());
  }
  return retired;
}

/** Makes the delete of every waiting value due. */
export async function releaseRetired({ draft }: Job): Promise<void> {
  for await (const entries of draft.entries('retired'))
    await draft.write(entries.map((entry) => put(entry, true)));
}
