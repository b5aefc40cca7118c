import type { Sample } from '../base/alert-data.ts';
import { chunks } from '../base/chunks.ts';
import type { Held, Published } from '../dataset/state.ts';
import { ask, type Sent } from './context.ts';
import type { Courier } from './courier.ts';
import { everyRecord } from './every-record.ts';
import { isBaselined } from './position.ts';

/** Whether this many deletes, `of` so many rows, need a consent that the run does not have. */
export type IsTooMany = (count: number, of: number) => boolean;

/** Keys that are counted, a few of which are kept to be shown. */
class Found {
  count = 0;
  readonly #keys: string[] = [];

  add(key: string): void {
    if (this.count++ < 3) this.#keys.push(key);
  }

  get sample(): Sample | undefined {
    return this.count ? { count: this.count, keys: this.#keys } : undefined;
  }
}

/** Asks the sink how its destination differs, leaving out what the ledger or another strategy accounts for. */
async function differences(courier: Courier) {
  const { delivery } = courier;
  const { sink, writer, ledger, version, context } = delivery;
  const found = { stale: [] as string[], leftOver: [] as Sent[], foreign: new Found() };
  const answers = sink.compare?.(everyRecord(delivery), context)[Symbol.asyncIterator]();
  const unexplained = async (keys: readonly string[]) => {
    const entries = await ledger.get(keys);
    return new Set(keys.filter((key) => !entries.get(key)?.change));
  };
  try {
    for (
      let step = await ask(delivery, () => answers?.next());
      step && !step.done;
      step = await ask(delivery, () => answers?.next())
    ) {
      writer.activity++;
      const { stale = [], extra = [], exclusive } = step.value;
      for (const keys of chunks(stale, 1000)) found.stale.push(...(await unexplained(keys)));
      for (const some of chunks(extra, 1000)) {
        const keys = await unexplained(some.map(({ key }) => key));
        const rows = some.flatMap(({ key, record }): Sent[] =>
          keys.has(key) ? [{ key, data: JSON.stringify(record), deleted: true, version }] : [],
        );
        const others = await courier.ownedByOthers(rows);
        const ours = new Map(
          (await writer.stored.get('records', version, [...keys])).map((entry) => [entry.key, entry]),
        );
        for (const row of rows.filter(({ key }) => !others.has(key) && ours.get(key)?.deleted !== false)) {
          // A key that this dataset has deleted from the destination before is known to be its own.
          const deletedIn = ours.get(row.key)?.version ?? 0;
          if (
            exclusive ||
            (deletedIn > ledger.delivery.attachedAt && !isBaselined(ledger.delivery, deletedIn))
          )
            found.leftOver.push(row);
          else found.foreign.add(row.key);
        }
      }
    }
  } finally {
    await answers?.return?.();
  }
  return found;
}

/** Makes the destination agree with the dataset as far as that is safe, and says in the tally what was wrong. */
export async function mendDrift(courier: Courier, isTooMany: IsTooMany): Promise<void> {
  const { writer, ledger, version, tally } = courier.delivery;
  const { stale, leftOver, foreign } = await differences(courier);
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
