import type { DestinationDrift } from '../base/alert-data.ts';
import { messageOf, SyncError } from '../base/errors.ts';
import type { Ledger } from '../dataset/ledger.ts';
import type { Writer } from '../dataset/writer.ts';
import type { ChangeSink, Sink, SinkContext, WriteResult } from '../sink/sink.ts';
import type { Entry, Store } from '../store/store.ts';

/** A change as it is stored. */
export type Sent = Omit<Entry, 'writtenAt'>;

/** Whether this many deletes, `of` so many rows, need a consent that the run does not have. */
export type IsTooMany = (count: number, of: number) => boolean;

/** What a run asks of its delivery. */
export interface Orders {
  /** Compare the destination with the dataset, and mend it. */
  full: boolean;
  resend?: boolean;
  retry?: { keys?: readonly string[] };
  allowMassWrite?: number;
  isTooMany: IsTooMany;
}

/** What a delivery has done so far. */
export interface DeliveryTally {
  delivered: number;
  newRefusals: number;
  /** Finished bills that only new code would change. */
  leftAlone?: number;
  /** One of the sink's reasons. */
  reason?: string;
  /** The oldest version in a write that the store has not recorded yet. */
  unrecorded?: number;
  /** What the comparison of a full run found wrong with the destination; `false` if nothing. */
  drift?: DestinationDrift | false;
  /** How many writes wait for consent. */
  heldWrites?: number;
}

/** What the steps of one delivery share. */
export interface DeliveryContext<S extends Sink<unknown> = Sink<unknown>> {
  sink: S;
  store: Store;
  writer: Writer;
  ledger: Ledger;
  /** The version of the records that is being delivered. */
  version: number;
  /** What the sink is told. */
  context: SinkContext;
  tally: DeliveryTally;
  onProgress(): void;
}

/** The part of a delivery that only reads, which is all that `plan` has. */
export interface Survey
  extends Pick<DeliveryContext<ChangeSink<unknown>>, 'sink' | 'store' | 'writer' | 'version' | 'context'> {
  ledger: Pick<Ledger, 'get' | 'delivery'>;
}

/** Calls the sink, and gives its failures a code. */
export async function ask<Answer>(
  { sink, context: { signal } }: { sink: Sink<unknown>; context: { signal: AbortSignal } },
  call: () => Answer,
): Promise<Awaited<Answer>> {
  signal.throwIfAborted();
  try {
    return await call();
  } catch (cause) {
    signal.throwIfAborted();
    if (cause instanceof SyncError) throw cause;
    const message = `The sink "${sink.id}" failed: ${messageOf(cause)}. The next run sends these changes again.`;
    throw new SyncError('SINK_FAILED', message, { cause });
  }
}

/** A sink's answer, by key. */
export interface Answers {
  reasons: Map<string, string>;
  remoteIds: Map<string, string>;
}

/** Makes a write that holds no change older than `oldest`. It stays `unrecorded` until the caller says otherwise. */
export function askToWrite(
  delivery: DeliveryContext,
  oldest: number,
  write: () => unknown,
): Promise<Answers> {
  return ask(delivery, async () => {
    delivery.tally.unrecorded = oldest;
    const { rejected = [], accepted = [] }: WriteResult = Object(await write());
    return {
      reasons: new Map(rejected.map(({ key, reason }) => [key, String(reason).slice(0, 2000)])),
      remoteIds: new Map(accepted.map(({ key, remoteId }) => [key, String(remoteId)])),
    };
  });
}
