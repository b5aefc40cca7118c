import { SyncError } from '../base/errors.ts';
import type { Refusal } from '../dataset/bookkeeping.ts';
import type { Writer } from '../dataset/writer.ts';
import type { WriteResult } from '../sink/sink.ts';
import type { Entry, Write } from '../store/store.ts';

/** A change as it is stored. */
export type Sent = Omit<Entry, 'writtenAt'>;

/** The sink's reason for each key that it refused. */
export function reasonsIn(answer: unknown): Map<string, string> {
  const { rejected = [] }: WriteResult = Object(answer);
  return new Map(rejected.map(({ key, reason }) => [key, String(reason).slice(0, 2000)]));
}

/** The edits that set the refused changes aside, and that clear earlier refusals of the others. */
export async function settle(writer: Writer, sent: readonly Sent[], reasons: ReadonlyMap<string, string>) {
  const keys = sent.map(({ key }) => key);
  const known = new Set(keys);
  const strays = [...reasons.keys()].filter((key) => !known.has(key));
  if (strays.length) {
    throw new SyncError(
      'SINK_FAILED',
      `The sink rejected "${strays[0]}", which it was not sent. Make it answer with each change's "key".`,
    );
  }

  const standing = writer.state.delivery?.refusals
    ? await writer.stored.get('refusals', writer.version, keys)
    : [];
  const earlier = new Map(standing.filter(({ deleted }) => !deleted).map(({ key, data }) => [key, data]));
  const writes: Write[] = [];
  let [added, cleared] = [0, 0];
  for (const { key, data, deleted, version } of sent) {
    const [reason, before] = [reasons.get(key), earlier.get(key)];
    if (reason !== undefined) {
      const since = before === undefined ? writer.clock.now() : (JSON.parse(before) as Refusal).since;
      const refusal = JSON.stringify({ reason, since, change: { data, deleted, version } } satisfies Refusal);
      if (refusal !== before) writes.push({ op: 'put', shelf: 'refusals', key, data: refusal });
      if (before === undefined) added++;
    } else if (before !== undefined) {
      writes.push({ op: 'put', shelf: 'refusals', key, data: '{}', deleted: true });
      cleared++;
    }
  }
  return { writes, added, cleared };
}

/** The change that a refusal holds. */
export const refusedChange = ({ key, data }: Entry): Sent => ({
  key,
  ...(JSON.parse(data) as Refusal).change,
});
