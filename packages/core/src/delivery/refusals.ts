import { chunks } from '../base/chunks.ts';
import { MINUTE_MS } from '../base/clock.ts';
import type { Delivery } from '../dataset/state.ts';
import type { Sent } from './context.ts';
import { afterLateDeletes, isBaselined } from './position.ts';
import type { Sender } from './sender.ts';
import { refusedIn } from './settle.ts';

/**
 * How many refused changes a run tries again. A sink may need two calls for each to find out which it still refuses.
 */
const TRIED_EACH_RUN = 10;
const RETRY_MS = 5 * MINUTE_MS;

/** When refusals are tried again if no other run comes first. */
export const refusalsDueAt = (delivery: Delivery | undefined): number =>
  delivery?.counts.refused ? (delivery.retry?.at ?? 0) + RETRY_MS : Number.POSITIVE_INFINITY;

const retrySize = ({ delivery, batchSize }: Sender) => delivery.sink.retryBatchSize ?? batchSize;

/** Sends changes again after newer ones have gone, deletes first, and gives how many the sink accepted. */
async function sendLate(sender: Sender, changes: readonly Sent[]): Promise<number> {
  const { sink, ledger } = sender.delivery;
  const makeGood = (landed: Sent[]) => {
    const versions = landed.filter(({ deleted }) => deleted).map(({ version }) => version);
    return versions.length ? afterLateDeletes(sink, ledger.delivery, Math.min(...versions)) : {};
  };
  let landed = 0;
  const deletesFirst = changes.toSorted((a, b) => Number(b.deleted) - Number(a.deleted));
  for (const batch of chunks(deletesFirst, retrySize(sender))) landed += await sender.send(batch, makeGood);
  return landed;
}

/**
 * A change may have been refused because it needs one from a later write, such as its parent row.
 * So those that this delivery had refused are sent again.
 */
export async function sendRefusedTogether(sender: Sender): Promise<void> {
  const { ledger, tally } = sender.delivery;
  let mayLand = sender.writes > 1 && (tally.delivered > 0 || retrySize(sender) > sender.batchSize);
  while (mayLand && sender.refused.size) {
    let landed = 0;
    for (const keys of chunks([...sender.refused], retrySize(sender)))
      landed += await sendLate(sender, refusedIn(await ledger.get(keys)));
    mayLand = landed > 0;
  }
}

/** Retries a few refused changes from where the last run stopped, and two more for each that the sink accepts. */
export async function sendRefusedInTurn(sender: Sender): Promise<void> {
  const { ledger, writer } = sender.delivery;
  let after = ledger.delivery.retry?.after;
  // Starting in the middle of the list, it takes two visits to the end to have seen every refusal.
  let ends = after === undefined ? 1 : 2;
  let wanted = TRIED_EACH_RUN;
  while (wanted > 0 && ends > 0 && (ledger.delivery.counts.refused ?? 0) > sender.refused.size) {
    const turn = new Map<string, Sent>();
    while (turn.size < wanted && ends > 0) {
      const { entries, next } = await ledger.slice(['refused'], { after, limit: wanted - turn.size });
      for (const sent of refusedIn(entries)) if (!sender.refused.has(sent.key)) turn.set(sent.key, sent);
      after = next;
      if (next === undefined) ends--;
    }
    wanted = Math.min(2 * (await sendLate(sender, [...turn.values()])), sender.batchSize);
  }
  const retry = ledger.delivery.counts.refused ? { at: writer.clock.now(), after } : undefined;
  if (retry || ledger.delivery.retry) await ledger.save({ retry });
}

/** Tries every refusal, or these keys. A key that is named is sent even if a baseline covers it. */
export async function sendRefused(sender: Sender, named: readonly string[] | undefined): Promise<void> {
  const { ledger, writer, version } = sender.delivery;
  const keys = [...(named ?? [])];
  if (!named) for await (const entries of ledger.entries(['refused'])) keys.push(...entries.keys());
  for (const some of chunks(
    keys.filter((key) => !sender.refused.has(key)),
    retrySize(sender),
  )) {
    const entries = await ledger.get(some);
    const unlisted = named && ledger.delivery.baseline ? some.filter((key) => !entries.has(key)) : [];
    const records = unlisted.length ? await writer.stored.get('records', version, unlisted) : [];
    const baselined = records.filter(
      (record) => !record.deleted && isBaselined(ledger.delivery, record.version),
    );
    await sendLate(sender, [...refusedIn(entries), ...baselined]);
  }
  if (ledger.delivery.counts.refused)
    await ledger.save({ retry: { ...ledger.delivery.retry, at: writer.clock.now() } });
}
