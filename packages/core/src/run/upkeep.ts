import { DAY_MS } from '../base/clock.ts';
import type { Field } from '../base/field.ts';
import type { Writer } from '../dataset/writer.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';

/** Has the store show the published fields as a view, if it does not yet. */
export async function expose(writer: Writer): Promise<void> {
  const fields = writer.state.published?.fields ?? [];
  const exposed = fingerprint(fields);
  if (writer.state.exposed === exposed) return;
  await writer.lease.expose(fields);
  await writer.save({ exposed });
}

/**
 * Makes the view ahead of the first publish, so that no crash leaves published records without one. Gives the
 * state's `exposed`. A failure is left to {@link expose}, which tries again and is heard.
 */
export async function exposeAhead(writer: Writer, fields: readonly Field[]): Promise<string | undefined> {
  await writer.settled();
  return writer.lease.expose(fields).then(
    () => fingerprint(fields),
    () => undefined,
  );
}

/** Once a day: removes the history that is older than `historyMs`, short of the versions that are still `needed`. */
export async function prune(writer: Writer, historyMs: number, needed: readonly number[]): Promise<void> {
  const { marks, published, horizon } = writer.state;
  const now = writer.clock.now();
  const last = marks.at(-1);
  if (!published || (last && now - last.at < DAY_MS)) return;

  const oldestNeeded = Math.min(...needed);
  const floor = marks.findLast(({ at, changedIn }) => at <= now - historyMs && changedIn <= oldestNeeded);
  const kept = marks.filter(({ at }) => at > now - historyMs);
  // The horizon moves first, so that a reader is told of a gap before there is one.
  await writer.save({
    horizon: floor?.changedIn ?? horizon,
    marks: [...kept, { at: now, version: writer.version, changedIn: published.changedIn }],
  });
  if (floor) await writer.lease.prune(floor.version);
}
