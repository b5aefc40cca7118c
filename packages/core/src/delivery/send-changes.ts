import type { Delivery, Published } from '../dataset/state.ts';
import { oneSlice } from '../store/slices.ts';
import type { Sent } from './context.ts';
import { FEEDS, type Feed } from './position.ts';
import type { Sender } from './sender.ts';

const ENOUGH_CHARACTERS = 1_000_000;

/** Whether an entry that was read for a feed belongs to it. */
export const belongs = (feed: Feed, { attachedAt }: Delivery, { deleted, version }: Sent): boolean =>
  feed === 'upserts' ? !deleted : deleted && version > attachedAt;

/** Sends what the sink has not had yet, feed by feed. Progress is saved after each write. */
export async function sendChanges(sender: Sender): Promise<void> {
  const { sink, writer, ledger, version } = sender.delivery;
  const { deletedIn = 0 } = writer.state.published as Published;
  let batch: Sent[] = [];
  let characters = 0;
  let progress: Partial<Delivery> = {};
  const flush = async () => {
    await sender.send(batch, () => progress);
    [batch, characters, progress] = [[], 0, {}];
  };

  for (const feed of FEEDS) {
    let { since, after } = ledger.delivery[feed];
    const isEmpty =
      feed !== 'upserts' &&
      (deletedIn <= Math.max(since, ledger.delivery.attachedAt) || (feed === 'retired' && !sink.knownBy));
    while (since < version) {
      const from = since;
      const { entries, next } = isEmpty
        ? { entries: [], next: undefined }
        : await oneSlice(
            (slice) => writer.stored.changes(feed === 'retired' ? feed : 'records', version, from, slice),
            {
              after,
              limit: sender.batchSize - batch.length,
            },
          );
      for (const entry of entries) {
        if (!belongs(feed, ledger.delivery, entry)) continue;
        batch.push(entry);
        characters += entry.data.length;
      }
      [since, after] = [next === undefined ? version : since, next];
      progress[feed] = { since, after };
      // The end of one feed shares a write with the start of the next, so that a small delivery is one write.
      const enough = next === undefined ? sender.batchSize : sender.batchSize / 2;
      if (batch.length >= enough || characters >= ENOUGH_CHARACTERS) await flush();
      else await writer.settled();
    }
  }
  if (Object.keys(progress).length) await flush();
}
