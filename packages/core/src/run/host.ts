import type { Clock } from '../base/clock.ts';
import type { Notifier } from '../base/notifier.ts';
import type { Deployment } from '../dataset/memo.ts';
import type { Place, Snapshot } from '../dataset/snapshot.ts';
import type { Published } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import type { Emitter } from '../events/emitter.ts';
import type { Vertex } from '../graph/order.ts';
import type { Head, Store, StoredDataset } from '../store/store.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import type { Timetable } from '../timetable/timetable.ts';
import type { ActiveLease } from './lease.ts';
import type { Reporter } from './reporter.ts';
import type { Request } from './request.ts';

/** What the runs of one `Sync` share. */
export interface Host {
  store: Store;
  namespace: string;
  clock: Clock;
  leaseMs: number;
  pollMs: number;
  historyMs: number;
  stuckMs: number;
  /** When this program started. Of two that define a strategy differently, the later one runs it. */
  started: Deployment['started'];
  /** Whether `start()` has been called. */
  scheduling: boolean;
  /** How long work that has been told to stop is waited for. */
  graceMs(): number;
  events: Emitter;
  /** Notified whenever a run in this process ends. */
  notifier: Notifier;
  /** The leases that this process has. */
  leases: Set<ActiveLease>;
}

/** A strategy in its place in one `Sync`. */
export interface Node extends Place, Vertex {
  strategy: Definition;
  stored: StoredDataset;
  timetable: Timetable;
  dependencies: Node[];
  /** Runs of it that this process has under way or waiting. */
  active: number;
  /** The last publish that listeners know of. */
  announced?: { uid: string; version: number };
  /** Whether this process has claimed the strategy for its own definition. */
  claimed?: boolean;
}

/** What the steps of one run share. */
export interface Run {
  host: Host;
  node: Node;
  /** The dataset's head when the lease was taken. */
  head: Head;
  request: Request;
  writer: Writer;
  dependencies: readonly Snapshot[];
  reporter: Reporter;
}

/** Tells listeners of a publish, once, whether a run here made it or a poll found it. */
export function announce(
  { events }: Host,
  node: Node,
  uid: string,
  { changedIn: version, sizes }: Published,
): void {
  if (node.announced?.uid === uid && node.announced.version >= version) return;
  node.announced = { uid, version };
  events.emit('published', { strategy: node.name, version, count: sizes.records });
}
