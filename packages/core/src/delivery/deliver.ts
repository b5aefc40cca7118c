import { chunks } from '../base/chunks.ts';
import { messageOf, SyncError } from '../base/errors.ts';
import { changeOf } from '../dataset/change.ts';
import type { Delivery, Published, State } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import type { ChangeSink, Sink, SinkContext, SnapshotSink } from '../sink/sink.ts';
import { oneSlice, slices } from '../store/slices.ts';
import { reasonsIn, refusedChange, type Sent, settle } from './refusals.ts';

/** What a delivery has done so far. */
export interface DeliveryTally {
  delivered: number;
  newRefusals: number;
  /** One of the sink's reasons. */
  reason?: string;
  /** The oldest version in a write that the store has not recorded yet. */
  unrecorded?: number;
}

/** Whether there are published changes that the sink has not been sent. */
export const isUndelivered = (sink: Sink<unknown> | undefined, { published, delivery }: State): boolean =>
  !!sink && !!published && (delivery?.sink !== sink.id || delivery.since < published.changedIn);

/** Sends a sink what it has not had yet, and again what it has refused. Progress is saved after each write. */
export class Courier {
  readonly #writer: Writer;
  readonly #context: SinkContext;
  readonly #tally: DeliveryTally;
  readonly #onProgress: () => void;
  readonly #version: number;

  constructor(writer: Writer, context: SinkContext, tally: DeliveryTally, onProgress: () => void) {
    this.#writer = writer;
    this.#context = context;
    this.#tally = tally;
    this.#onProgress = onProgress;
    this.#version = (writer.state.published as Published).changedIn;
  }

  get #delivery(): Delivery {
    return this.#writer.state.delivery as Delivery;
  }

  /** Goes back, so that every change after `since` is sent again. */
  async rewind(since: number): Promise<void> {
    const { delivery } = this.#writer.state;
    if (delivery)
      await this.#writer.save({
        delivery: { ...delivery, since: Math.min(since, delivery.since), after: undefined },
      });
  }

  async deliver(sink: Sink<unknown>): Promise<void> {
    const { state } = this.#writer;
    if (state.delivery?.sink !== sink.id) {
      const { since: attachedAt = this.#version, refusals = 0 } = state.delivery ?? {};
      await this.#writer.save({ delivery: { sink: sink.id, since: 0, attachedAt, refusals } });
    } else if ((await this.#ask(sink, () => sink.exists?.())) === false) await this.rewind(0);
    if ('replace' in sink) return this.#replace(sink);
    const start = this.#writer.version;
    await this.#sendChanges(sink);
    // A refusal that is newer than the start was made a moment ago.
    for await (const entries of this.#refusals()) {
      const waiting = entries.filter(({ version }) => version <= start).map(refusedChange);
      for (const some of chunks(waiting, sink.batchSize ?? 500)) await this.#write(sink, some, {});
    }
  }

  async #sendChanges(sink: ChangeSink<unknown>): Promise<void> {
    const limit = sink.batchSize ?? 500;
    while (this.#delivery.since < this.#version) {
      const { since, after, attachedAt } = this.#delivery;
      const { entries, next } = await oneSlice(
        (slice) => this.#writer.stored.changes('records', this.#version, since, slice),
        { after, limit },
      );
      const wanted = entries.filter(({ deleted, version }) => !deleted || version > attachedAt);
      await this.#write(sink, wanted, { since: next === undefined ? this.#version : since, after: next });
    }
  }

  async #write(sink: ChangeSink<unknown>, sent: readonly Sent[], progress: Partial<Delivery>): Promise<void> {
    const changes = sent.map((entry) => changeOf(this.#writer.state.uid, entry));
    const oldest = sent.reduce((version, entry) => Math.min(version, entry.version), this.#version);
    const reasons = sent.length
      ? await this.#call(sink, oldest, () => sink.write(changes, this.#context))
      : new Map();
    await this.#record(sent, reasons, progress);
    this.#tally.delivered += sent.length - reasons.size;
    this.#onProgress();
    await this.#writer.clock.sleep(0);
  }

  async #replace(sink: SnapshotSink<unknown>): Promise<void> {
    if (this.#delivery.since >= this.#version && !this.#delivery.refusals) return;
    const { stored, state, clock } = this.#writer;
    const { signal } = this.#context;
    const version = this.#version;
    let count = 0;
    async function* records() {
      for await (const entries of slices((slice) => stored.scan('records', version, slice))) {
        signal.throwIfAborted();
        count += entries.length;
        yield entries.map((entry) => changeOf(state.uid, entry));
        await clock.sleep(0);
      }
    }
    const reasons = await this.#call(sink, version, () => sink.replace(records(), this.#context));
    for await (const entries of this.#refusals()) {
      await this.#record(entries.filter(({ key }) => !reasons.has(key)).map(refusedChange), new Map(), {});
    }
    for (const some of chunks([...reasons], 500)) {
      await this.#record(
        await stored.get(
          'records',
          version,
          some.map(([key]) => key),
        ),
        new Map(some),
        {},
      );
    }
    await this.#record([], new Map(), { since: version });
    this.#tally.delivered += count - reasons.size;
    this.#onProgress();
  }

  async #call(sink: Sink<unknown>, oldest: number, write: () => unknown): Promise<Map<string, string>> {
    this.#context.signal.throwIfAborted();
    this.#tally.unrecorded = oldest;
    return this.#ask(sink, async () => reasonsIn(await write()));
  }

  async #ask<Answer>(sink: Sink<unknown>, ask: () => Answer): Promise<Awaited<Answer>> {
    try {
      return await ask();
    } catch (cause) {
      this.#context.signal.throwIfAborted();
      if (cause instanceof SyncError) throw cause;
      const message = `The sink "${sink.id}" failed: ${messageOf(cause)}. The next run sends these changes again.`;
      throw new SyncError('SINK_FAILED', message, { cause });
    }
  }

  async #record(
    sent: readonly Sent[],
    reasons: Map<string, string>,
    progress: Partial<Delivery>,
  ): Promise<void> {
    const { writes, added, cleared } = await settle(this.#writer, sent, reasons);
    const delivery = { ...this.#delivery, ...progress, refusals: this.#delivery.refusals + added - cleared };
    await this.#writer.save({ delivery }, writes, writes.length > 0);
    this.#tally.unrecorded = undefined;
    this.#tally.newRefusals += added;
    this.#tally.reason ??= reasons.values().next().value;
  }

  async *#refusals() {
    const { stored, version } = this.#writer;
    if (this.#delivery.refusals) yield* slices((slice) => stored.scan('refusals', version, slice));
  }
}
