import { chunks } from '../base/chunks.ts';
import type { Held, Published } from '../dataset/state.ts';
import { ask, type IsTooMany, type Sent } from './context.ts';
import { differences, KeyCount } from './differences.ts';
import { isBaselined } from './position.ts';
import type { Sender } from './sender.ts';

/** Makes the destination agree with the dataset as far as that is safe, and says in the tally what was wrong. */
export async function mendDrift(sender: Sender, isTooMany: IsTooMany): Promise<void> {
  const { sink, context, writer, ledger, version, tally } = sender.delivery;
  await ask(sender.delivery, () => sink.refit?.(context));
  const { stale, leftOver, foreign } = await differences(sender.delivery);
  const [resent, removed, baselined] = [new KeyCount(), new KeyCount(), new KeyCount()];

  const count = leftOver.length;
  const of = (writer.state.published as Published).sizes.records + count;
  let held: Held | undefined;
  if (count && isTooMany(count, of)) {
    const since = ledger.delivery.held?.since ?? writer.clock.now();
    held = { count, of, keys: leftOver.slice(0, 10).map(({ key }) => key), since };
  }
  if (held || ledger.delivery.held) await ledger.save({ held });
  for (const rows of chunks(held ? [] : leftOver, sender.batchSize)) {
    await sender.send(rows);
    for (const { key } of rows) removed.add(key);
  }

  for (const keys of chunks(stale, sender.batchSize)) {
    const records = (await writer.stored.get('records', version, keys)).filter(({ deleted }) => !deleted);
    const covered = (record: Sent) => isBaselined(ledger.delivery, record.version);
    for (const record of records) (covered(record) ? baselined : resent).add(record.key);
    await sender.send(records.filter((record) => !covered(record)));
  }

  const drift = {
    resent: resent.sample,
    removed: removed.sample,
    foreign: foreign.sample,
    baselined: baselined.sample,
  };
  tally.drift = Object.values(drift).some(Boolean) && drift;
}
