import type { Clock } from '../base/clock.ts';
import type { Field } from '../base/field.ts';
import type { RunReport } from '../base/report.ts';
import type { Dataset } from '../dataset/dataset.ts';
import type { PageOptions } from '../dataset/position.ts';
import type { RejectedRecord } from '../dataset/set-aside.ts';
import type { Logger, SyncEvents } from '../events/events.ts';
import type { Key } from '../idempotency/key.ts';
import type { ProbeOptions } from '../probe/probe.ts';
import type { ProbeResult } from '../probe/result.ts';
import type { ReconcileOptions, Reconciliation } from '../reconcile/reconcile.ts';
import type { Plan } from '../run/plan.ts';
import type { Tick } from '../schedule/tick.ts';
import type { Store } from '../store/store.ts';
import type { Strategy, StrategyRef } from '../strategy/strategy.ts';
import type { SyncStatus } from './status.ts';
import type { Trace } from './trace.ts';
import type { WaitingDocument } from './waiting.ts';

type Fields = Record<string, unknown>;

/** Options of `createSync`. */
export interface SyncOptions {
  store: Store;
  strategies: readonly Strategy[];
  /** Separates tenants in one store. Default `default`. */
  namespace?: string;
  /** The zone of schedules and blackouts. Default: each source's own. */
  timeZone?: string;
  /** How long a dead process keeps others from running its strategy. Default 30,000. */
  leaseMs?: number;
  /** How often `start()` looks for what other processes have done. Default 2,000. */
  pollMs?: number;
  /** How long a run may wait for one answer from its source, `map`, store or sink. Default 10 minutes. */
  stuckMs?: number;
  /** How long replaced versions are kept, for `history` and `changes`. Default 30 days. */
  historyMs?: number;
  logger?: Logger;
  clock?: Clock;
}

/** Options of `sync.run` and `sync.runAll`. */
export interface RunOptions {
  /** Read everything, even if an incremental run would do. */
  mode?: 'full';
  /** Backfill what changed from this time on, and leave the cursor alone. */
  since?: Date;
  /** Backfill what changed up to this time, and leave the cursor alone. */
  until?: Date;
  /** Consent to this many deletes, or with `true` to any number. A run that would delete more is held again. */
  allowMassDelete?: number | boolean;
  /** Consent to a first delivery, a resend or a re-mapping that creates this many documents, or with `true` any number. */
  allowMassWrite?: number | boolean;
  /** Send the sink the whole dataset again. */
  resend?: boolean;
  /** Stops the run at its last checkpoint, with `ABORTED`. */
  signal?: AbortSignal;
}

/** Runs strategies against one store, and reads what they have published. */
export interface Sync {
  readonly namespace: string;
  /**
   * Runs one strategy, once it is its turn. The report says `skipped` if a dependency has never published, if the
   * strategy is paused, or if a newer process runs another version of it. A failure rejects with a `SyncError` that carries the report.
   */
  run(strategy: StrategyRef, options?: RunOptions): Promise<RunReport>;
  /** Runs every strategy once, in dependency order. If one fails, skips its dependents, finishes the rest, then rejects. */
  runAll(options?: RunOptions): Promise<RunReport[]>;
  /** Runs a strategy if its schedule owes a run: one step of `start()`, for a job queue. Rejects only if the store fails. */
  runDue(
    strategy: StrategyRef,
    options?: {
      signal?: AbortSignal;
      /** When this process started, if it creates its syncs long after that. Of two versions, the later start wins. */
      startedAt?: Date;
    },
  ): Promise<Tick>;
  /** Says what a full run would do. It reads and maps as one would, and publishes and sends nothing. */
  plan<T = Fields>(strategy: StrategyRef<T>, options?: Pick<RunOptions, 'signal'>): Promise<Plan<T>>;
  /** A full run that sends nothing, and counts what it published as delivered: for going live beside an older system. */
  baseline(
    strategy: StrategyRef,
    options?: Pick<RunOptions, 'signal' | 'allowMassDelete'>,
  ): Promise<RunReport>;
  /** What has happened to one record. Like `retry` and `dismiss`, it takes a key itself, or its text from a report. */
  trace<T = Fields>(strategy: StrategyRef<T>, key: Key): Promise<Trace<T>>;
  /** Tries set-aside records now: all, or these, even if dismissed or baselined. It reads the source if they need that. */
  retry(
    strategy: StrategyRef,
    keys?: readonly Key[],
    options?: Pick<RunOptions, 'signal'>,
  ): Promise<RunReport>;
  /** Stops trying and counting these set-aside records, until they change. Gives how many it dismissed. */
  dismiss(strategy: StrategyRef, keys: readonly Key[]): Promise<number>;
  /** Stops a strategy from running, in every process, until `resume`. A run under way stops at its checkpoint. */
  pause(strategy: StrategyRef): Promise<void>;
  resume(strategy: StrategyRef): Promise<void>;
  /** Has a strategy run soon, as after a webhook, and does not wait for that. Many calls make one run. */
  wake(strategy: StrategyRef): Promise<void>;
  dataset<T = Fields>(strategy: StrategyRef<T>): Dataset<T>;
  /** Past runs, newest first. The last 1,000 are kept. */
  runs(strategy: StrategyRef, options?: { limit?: number }): Promise<RunReport[]>;
  /** The records that are set aside, with their reasons. */
  rejectedRecords(strategy: StrategyRef, options?: { limit?: number }): Promise<RejectedRecord[]>;
  /**
   * One page of the records that are set aside. `search` keeps those of the page that hold its text, as
   * `dataset.search` matches. A page may be short, or empty, before the last, which has no `next`.
   */
  rejectedPage(
    strategy: StrategyRef,
    options?: PageOptions & { search?: string },
  ): Promise<{ records: RejectedRecord[]; next: string | undefined }>;
  /** One page of the documents that need a person, were refused, await approval or have had no clear answer. */
  waitingDocuments<T = Fields>(
    strategy: StrategyRef<T>,
    options?: PageOptions,
  ): Promise<{ documents: WaitingDocument<T>[]; next: string | undefined }>;
  /** The fields that a strategy's source declares, with their labels. */
  sourceFields(strategy: StrategyRef): Field[];
  status(): Promise<SyncStatus>;
  /** Samples a strategy's source and describes it, like `probe`. It stores nothing. */
  probe(strategy: StrategyRef, options?: ProbeOptions): Promise<ProbeResult<unknown>>;
  /** Compares two datasets or sources by key. It stores nothing. */
  reconcile<L = Fields, R = Fields>(options: ReconcileOptions<L, R>): Promise<Reconciliation>;
  /** Moves stored data to a name that has none, so that a renamed strategy need not start again. */
  rename(from: StrategyRef, to: StrategyRef): Promise<void>;
  /** Removes a strategy's stored data. Its sink is not told. */
  drop(strategy: StrategyRef): Promise<void>;
  /** Listens to an event, and gives the function that stops listening. A listener that throws harms nothing. */
  on<Name extends keyof SyncEvents>(event: Name, listener: (event: SyncEvents[Name]) => unknown): () => void;
  /** Begins the schedules. Any number of processes may do so on one store. */
  start(): void;
  /**
   * Stops runs at their checkpoints, frees their leases, and releases what the store and the sinks opened. After
   * `timeoutMs` (default 10,000) it stops waiting for a run, and a second or two later for the store and the sinks.
   */
  close(options?: { timeoutMs?: number }): Promise<void>;
}
