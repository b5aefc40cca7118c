import { chunks } from '../base/chunks.ts';
import type { Held, Published } from '../dataset/state.ts';
import { ask, type IsTooMany, type Sent } from './context.ts';
import type { Courier } from './courier.ts';
import { differences, Found } from './differences.ts';
import { isBaselined } from './position.ts';

/** Makes the destination agree with the dataset as far as that is safe, and says in the tally what was wrong. */
export async function mendDrift(courier: Courier, isTooMany: IsTooMany): Promise<void> {
  const { sink, context, writer, ledger, version, tally } = courier.delivery;
  await ask(courier.delivery, () => sink.refit?.(context));
  const { stale, leftOver, foreign } = await differences(courier.delivery);
  const [resent, removed, baselined] = [new Found(), new Found(), new Found()];

  const count = leftOver.length;
  const of = (writer.state.published as Published).sizes.records + count;
  let held: Held | undefined;
  if (count && isTooMany(count, of)) {
    const since = ledger.delivery.held?.since ?? writer.clock.now();
    held = { count, of, keys: leftOver.slice(0, 10).map(({ key }) => key), since };
  }
  if (held || ledger.delivery.held) await ledger.save({ held });
  for (const rows of chunks(held ? [] : leftOver, courier.batchSize)) {
    await courier.send(rows);
    for (const { key } of rows) removed.add(key);
  }

  for (const keys of chunks(stale, courier.batchSize)) {
    const records = (await writer.stored.get('records', version, keys)).filter(({ deleted }) => !deleted);
    const covered = (record: Sent) => isBaselined(ledger.delivery, record.version);
    for (const record of records) (covered(record) ? baselined : resent).add(record.key);
    await courier.send(records.filter((record) => !covered(record)));
  }

  const drift = {
    resent: resent.sample,
    removed: removed.sample,
    foreign: foreign.sample,
    baselined: baselined.sample,
  };
  tally.drift = Object.values(drift).some(Boolean) && drift;
}
