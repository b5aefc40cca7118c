import { DAY_MS } from '../base/clock.ts';
import { messageOf } from '../base/errors.ts';
import type { Field } from '../base/field.ts';
import { memoOf } from '../dataset/memo.ts';
import type { Published } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import { sentUpTo } from '../delivery/position.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { Run } from './host.ts';

/** Updates the view and prunes history. The records are safe without these, so a failure is only a warning. */
export async function upkeep({ host, node, head, writer, reporter }: Run): Promise<void> {
  const needed = [...node.pins].map(({ version }) => version);
  // A resend that is due must still find the deletes that it is to send again.
  if (node.strategy.sink && writer.state.delivery)
    needed.push(sentUpTo(writer.state.delivery), memoOf(head).resend?.since ?? writer.version);
  await updateView(writer).catch((error) =>
    reporter.warn(`The SQL view could not be updated: ${messageOf(error)}`),
  );
  await prune(writer, host.historyMs, needed).catch((error) =>
    reporter.warn(`Old versions could not be pruned: ${messageOf(error)}`),
  );
}

/** Has the store's view show these fields, if it does not yet. Gives the state's `exposed`. */
export async function expose(
  writer: Writer,
  fields: readonly Field[],
  indexes: readonly string[],
): Promise<string> {
  const exposed = fingerprint([fields, indexes]);
  if (writer.state.exposed === exposed) return exposed;
  await writer.settled();
  await writer.lease.expose(fields, indexes);
  return exposed;
}

async function updateView(writer: Writer): Promise<void> {
  const { fields, indexes } = writer.state.published as Published;
  const exposed = await expose(writer, fields, indexes).catch(async (error) => {
    // It may have changed the view before it failed, so a return to the old fields must make it again too.
    if (writer.state.exposed) await writer.save({ exposed: undefined });
    throw error;
  });
  if (exposed !== writer.state.exposed) await writer.save({ exposed });
}

/** Once a day: removes the history that is older than `historyMs`, short of the versions that are still `needed`. */
async function prune(writer: Writer, historyMs: number, needed: readonly number[]): Promise<void> {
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
