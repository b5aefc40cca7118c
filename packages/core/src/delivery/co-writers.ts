import type { Field } from '../base/field.ts';
import { stateOf } from '../dataset/state-of.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { ChangeSink } from '../sink/sink.ts';
import type { DatasetReader } from '../store/store.ts';
import type { DeliveryContext, Sent, Survey } from './context.ts';
import { hitBy } from './live-records.ts';

// The register of who writes where is part of the store format: for each destination, the memo of a dataset in a
// namespace that no user can name.
const REGISTER = '\u0001destinations';

type Name = [namespace: string, strategy: string];

/** Another dataset whose records stand in the destination. */
interface CoWriter {
  stored: DatasetReader;
  version: number;
  fields: readonly Field[];
}

/**
 * The register's entry for the sink's destination. A sink with neither `locate` nor `knownBy` has none, since it may
 * keep each strategy's records apart. Without `locate`, two namespaces are taken to write to different places.
 */
function pageOf({ sink, store, ledger, context }: Survey) {
  const { place } = ledger.delivery;
  if (place === undefined && !sink.knownBy) return undefined;
  return store.dataset(REGISTER, fingerprint(place ?? [context.namespace, sink.id]));
}

/** Enters the strategy among those that write to its destination. */
export async function register(delivery: DeliveryContext<ChangeSink<unknown>>): Promise<void> {
  const { ledger, context } = delivery;
  const page = pageOf(delivery);
  if (!page || ledger.delivery.registered === context.strategy) return;
  for (let entered = false; !entered; ) {
    const { memo } = await page.head();
    const others = (JSON.parse(memo ?? '[]') as Name[]).filter((name) => !isOwn(delivery, name));
    entered = await page.swapMemo(memo, JSON.stringify([...others, [context.namespace, context.strategy]]));
  }
  await ledger.save({ registered: context.strategy });
}

const isOwn = ({ context }: Survey, [namespace, strategy]: Name) =>
  namespace === context.namespace && strategy === context.strategy;

/** The other datasets in the store that are delivered to the same destination. */
async function coWriters(delivery: Survey): Promise<CoWriter[]> {
  const { store, sink, ledger } = delivery;
  const { place } = ledger.delivery;
  const names: Name[] = JSON.parse((await pageOf(delivery)?.head())?.memo ?? '[]');
  const found: CoWriter[] = [];
  for (const name of names.filter((name) => !isOwn(delivery, name))) {
    const stored = store.dataset(...name);
    const head = await stored.head();
    const { published, delivery: theirs } = stateOf(head) ?? {};
    const stillWrites = place === undefined ? theirs?.ids.includes(sink.id) : theirs?.place === place;
    if (head && published && stillWrites)
      found.push({ stored, version: head.version, fields: published.fields });
  }
  return found;
}

/** Gives a function that finds, by each delete's key, the records of other strategies that deletes would hit. */
export function otherOwners(delivery: Survey) {
  let others: Promise<CoWriter[]> | undefined;
  return async (deletes: readonly Sent[]) => {
    const found = new Map<string, Sent & Pick<CoWriter, 'fields'>>();
    if (!deletes.length) return found;
    others ??= coWriters(delivery);
    for (const other of await others) {
      for (const [key, entry] of await hitBy(other, deletes, delivery.sink.knownBy))
        found.set(key, { ...entry, fields: other.fields });
    }
    return found;
  };
}
