import type { Clock } from '../base/clock.ts';
import type { RunReport } from '../base/report.ts';
import type { Dataset } from '../dataset/dataset.ts';
import type { RejectedRecord } from '../dataset/set-aside.ts';
import type { Logger, SyncEvents } from '../events/events.ts';
import type { ReconcileOptions, Reconciliation } from '../reconcile/reconcile.ts';
import type { Tick } from '../schedule/tick.ts';
import type { Store } from '../store/store.ts';
import type { Strategy, StrategyRef } from '../strategy/strategy.ts';
import type { SyncStatus } from './status.ts';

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
  /** Let this run delete most, or all, of the dataset. */
  allowMassDelete?: boolean;
  /** Send the sink the whole dataset again, as after someone has emptied the destination. */
  resend?: boolean;
  /** Stops the run at its last checkpoint, with `ABORTED`. */
  signal?: AbortSignal;
}

/** Runs strategies against one store, and reads what they have published. */
export interface Sync {
  readonly namespace: string;
  /**
   * Runs one strategy, once it is its turn. If a dependency has never published, the report says `skipped`.
   * A failure rejects with a `SyncError` that carries the report.
   */
  run(strategy: StrategyRef, options?: RunOptions): Promise<RunReport>;
  /** Runs every strategy once, in dependency order. If one fails, skips its dependents, finishes the rest, then rejects. */
  runAll(options?: RunOptions): Promise<RunReport[]>;
  /** Runs a strategy if its schedule owes a run: one step of `start()`, for a job queue. Rejects only if the store fails. */
  runDue(strategy: StrategyRef, options?: { signal?: AbortSignal }): Promise<Tick>;
  dataset<T = Fields>(strategy: StrategyRef<T>): Dataset<T>;
  /** Past runs, newest first. The last 1,000 are kept. */
  runs(strategy: StrategyRef, options?: { limit?: number }): Promise<RunReport[]>;
  /** The records that are set aside, with their reasons. */
  rejectedRecords(strategy: StrategyRef, options?: { limit?: number }): Promise<RejectedRecord[]>;
  status(): Promise<SyncStatus>;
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
   * `timeoutMs` (default 10,000) it stops waiting for a run.
   */
  close(options?: { timeoutMs?: number }): Promise<void>;
}
