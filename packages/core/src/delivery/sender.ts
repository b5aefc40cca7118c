import { changeOf } from '../dataset/change.ts';
import type { Delivery } from '../dataset/state.ts';
import type { ChangeSink } from '../sink/sink.ts';
import { otherOwners } from './co-writers.ts';
import { askToWrite, type DeliveryContext, type Sent } from './context.ts';
import { hitBy } from './live-records.ts';
import { settle } from './settle.ts';

/** Sends batches to a sink that takes changes, and records each answer. No delete that it sends hits a live record. */
export class Sender {
  readonly delivery: DeliveryContext<ChangeSink<unknown>>;
  readonly batchSize: number;
  /** The keys whose last change in this delivery was refused. */
  readonly refused = new Set<string>();
  writes = 0;
  readonly #ownedByOthers: ReturnType<typeof otherOwners>;

  constructor(delivery: DeliveryContext<ChangeSink<unknown>>) {
    this.delivery = delivery;
    this.batchSize = delivery.sink.batchSize ?? 500;
    this.#ownedByOthers = otherOwners(delivery);
  }

  /** Gives how many changes the sink took. `progress` is saved with its answer, and may depend on which those were. */
  async send(batch: readonly Sent[], progress?: (landed: Sent[]) => Partial<Delivery>): Promise<number> {
    const { sink, writer, context, tally, version, onProgress } = this.delivery;
    const { settled, changes, fields } = await this.#spareLiveRecords(batch);
    const oldest = settled.reduce((least, sent) => Math.min(least, sent.version), version);
    const answers = changes.length
      ? await askToWrite(this.delivery, oldest, () =>
          sink.write(
            changes.map((sent) => changeOf(writer.state.uid, sent)),
            { ...context, fields },
          ),
        )
      : { reasons: new Map(), remoteIds: new Map() };
    await settle(
      this.delivery,
      settled,
      answers,
      progress?.(changes.filter(({ key }) => !answers.reasons.has(key))),
    );

    if (this.refused.size) for (const { key } of settled) this.refused.delete(key);
    for (const key of answers.reasons.keys()) this.refused.add(key);
    if (changes.length) this.writes++;
    const landed = changes.length - answers.reasons.size;
    tally.delivered += landed;
    onProgress();
    await writer.clock.sleep(0);
    return landed;
  }

  /** In place of a delete that would hit a live record, sends that record, whose values may have been written over. */
  async #spareLiveRecords(batch: readonly Sent[]) {
    const { sink, writer, ledger, context } = this.delivery;
    const deletes = batch.filter(({ deleted }) => deleted);
    if (!deletes.length) return { settled: batch, changes: batch, fields: context.fields };

    const ours = await hitBy(writer, sink.knownBy ? deletes : [], sink.knownBy);
    const theirs = await this.#ownedByOthers(deletes.filter(({ key }) => !ours.has(key)));
    const { since, after } = ledger.delivery.upserts;
    const stillToBeSent = (live: Sent) => after === undefined && live.version > since;
    const settled = new Map(batch.map((sent) => [sent.key, sent]));
    for (const live of ours.values()) if (!stillToBeSent(live)) settled.set(live.key, live);

    const fields = new Map(context.fields.map((field) => [field.name, field]));
    for (const other of theirs.values())
      for (const field of other.fields) if (!fields.has(field.name)) fields.set(field.name, field);
    const changes = [...settled.values()]
      .filter(({ key }) => !ours.has(key))
      .map((sent) =>
        theirs.has(sent.key)
          ? { ...sent, data: theirs.get(sent.key)?.data ?? sent.data, deleted: false }
          : sent,
      );
    return { settled: [...settled.values()], changes, fields: [...fields.values()] };
  }
}
