import { z } from 'zod';
import type { Call } from '../base/call.ts';
import type { Field } from '../base/field.ts';
import { functionOption, parseOptions } from '../base/options.ts';

/** One published change to a dataset. */
export interface Change<T> {
  op: 'upsert' | 'delete';
  /** The record's key; a composite one as a JSON array. */
  key: string;
  /** For a delete, the record as it last was. */
  record: T;
  /** The dataset version that made the change. */
  version: number;
  /** The same each time this change is sent, and different for every other change. */
  idempotencyKey: string;
}

/** What a sink is told about the dataset that it receives. */
export interface SinkContext extends Call {
  namespace: string;
  strategy: string;
  /** Every top-level field that the dataset's records have had, in order of first sight. */
  fields: readonly Field[];
  /** The run was asked to resend, so a change that has landed before is to be applied again. */
  resend?: boolean;
}

/** A sink's answer. Changes that it does not list count as delivered. */
export interface WriteResult {
  /** Changes that the destination refuses. They are set aside, and sent again by later runs. */
  rejected?: readonly { key: string; reason: string }[];
  /** The destination's own ids for changes that it took. `sync.trace` shows them. */
  accepted?: readonly { key: string; remoteId: string }[];
}

/** Ways in which a destination differs from the dataset. */
export interface Differences {
  /** The keys of records that it lacks, or holds with other values. They are sent again. */
  stale?: readonly string[];
  /** What it holds that no record accounts for. `write` must be able to delete each by this key and record. */
  extra?: readonly { key: string; record: object }[];
  /** Only this strategy has ever written there, so `extra` is deleted. Otherwise it is reported. */
  exclusive?: boolean;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a sink that refuses nothing returns nothing
type Answer = WriteResult | void;

interface SinkBase {
  /** Names the destination. A sink with a new id is sent the whole dataset. No secrets. */
  readonly id: string;
  /** Asks the destination for a name that is the same however `id` spells its address. No secrets. */
  locate?(): string | Promise<string>;
  /** Whether the destination is still there. Each run asks, and sends the whole dataset again if it is not. */
  exists?(): boolean | Promise<boolean>;
  /** Releases what the sink opened. `sync.close()` calls it; a later write may open it again. */
  close?(): void | Promise<void>;
}

/** A destination that takes changes. */
export interface ChangeSink<T> extends SinkBase {
  /** The most changes in one `write`, which has fewer if their records pass about 2 MB. Default 500. */
  readonly batchSize?: number;
  /** The same when refused changes are tried again together, since some may be valid only so. Default: `batchSize`. */
  readonly retryBatchSize?: number;
  /**
   * The field by which the destination knows a record, if not by its key, such as a SKU code. A value is then
   * deleted once no record has it, and never while one does.
   */
  readonly knownBy?: string;
  /** A first delivery of more than ten changes is held, with `MASS_WRITE`, until a run has `allowMassWrite`. */
  readonly holdsFirstDelivery?: boolean;
  /** Old data would do harm there, so the schedule waits while any strategy above this one is failing or paused. */
  readonly needsCurrentData?: boolean;
  /** Applies changes in order, each to a different key. If it throws, the run fails and they are sent again. */
  readonly write: (changes: Change<T>[], context: SinkContext) => Answer | Promise<Answer>;
  /** Lets the destination follow the fields' types, which can change with no record. It comes before each `compare` of a run. */
  readonly refit?: (context: SinkContext) => void | Promise<void>;
  /** Compares the destination with every record, given as upserts in key order. Each full run asks. It only reads. */
  readonly compare?: (
    records: AsyncIterable<Change<T>[]>,
    context: SinkContext,
  ) => AsyncIterable<Differences>;
}

/** A destination that is written whole, such as a file. */
export interface SnapshotSink<T> extends SinkBase {
  /** What it writes over, if its `id` says more than that. No two strategies may share it. Default: the `id`. */
  readonly overwrites?: string;
  /** A digest of what the destination holds. A full run writes it again if that has changed since it was written. */
  checksum?(): string | Promise<string>;
  /** Replaces the destination with every record, as upserts in key order. Called only when something changed. */
  readonly replace: (records: AsyncIterable<Change<T>[]>, context: SinkContext) => Promise<Answer>;
}

/** Where a dataset's published changes go. */
export type Sink<T> = ChangeSink<T> | SnapshotSink<T>;

export const knownByOf = (sink: Sink<unknown> | undefined): string | undefined =>
  sink && 'knownBy' in sink ? sink.knownBy : undefined;

const sinkShape = z
  .strictObject({
    id: z.string().min(1),
    batchSize: z.int().positive().optional(),
    retryBatchSize: z.int().positive().optional(),
    write: functionOption().optional(),
    replace: functionOption().optional(),
    overwrites: z.string().min(1).optional(),
    knownBy: z.string().min(1).optional(),
    holdsFirstDelivery: z.boolean().optional(),
    needsCurrentData: z.boolean().optional(),
    refit: functionOption().optional(),
    compare: functionOption().optional(),
    checksum: functionOption().optional(),
    locate: functionOption().optional(),
    exists: functionOption().optional(),
    close: functionOption().optional(),
  })
  .refine(({ write, replace }) => !write !== !replace, 'expected either "write" or "replace"');

/**
 * Checks a sink and gives it back, typed.
 *
 * @example
 * ```ts
 * import { defineSink } from '@sync/core';
 *
 * const names = new Map<string, string>();
 * export const sink = defineSink<{ name: string }>({
 *   id: 'shop/names',
 *   async write(changes) {
 *     for (const { op, key, record } of changes) {
 *       if (op === 'delete') names.delete(key);
 *       else names.set(key, record.name);
 *     }
 *   },
 * });
 * ```
 */
export function defineSink<T = Record<string, unknown>>(sink: ChangeSink<T>): ChangeSink<T>;
export function defineSink<T = Record<string, unknown>>(sink: SnapshotSink<T>): SnapshotSink<T>;
export function defineSink<T>(sink: Sink<T>): Sink<T> {
  parseOptions('defineSink', sinkShape, sink);
  return sink;
}
