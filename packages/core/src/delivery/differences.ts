import type { Sample } from '../base/alert-data.ts';
import { chunks } from '../base/chunks.ts';
import { otherOwners } from './co-writers.ts';
import { ask, type Sent, type Survey } from './context.ts';
import { everyRecord } from './every-record.ts';
import { isBaselined } from './position.ts';

/** Keys that are counted, a few of which are kept to be shown. */
export class KeyCount {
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
export async function differences(delivery: Survey) {
  const ownedByOthers = otherOwners(delivery);
  const { sink, writer, ledger, version, context } = delivery;
  const found = { stale: [] as string[], leftOver: [] as Sent[], foreign: new KeyCount() };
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
        const others = await ownedByOthers(rows);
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
