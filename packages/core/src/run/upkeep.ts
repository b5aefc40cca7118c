import { DAY_MS } from '../base/clock.ts';
import { messageOf } from '../base/errors.ts';
import { memoOf } from '../dataset/memo.ts';
import type { Writer } from '../dataset/writer.ts';
import { sentUpTo } from '../delivery/position.ts';
import type { Run } from './host.ts';
import { updateView } from './view.ts';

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
