import type { Bell } from '../base/bell.ts';
import type { Clock } from '../base/clock.ts';
import type { Place } from '../dataset/snapshot.ts';
import type { Published } from '../dataset/state.ts';
import type { Emitter } from '../events/emitter.ts';
import type { Vertex } from '../graph/order.ts';
import type { Store, StoredDataset } from '../store/store.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import type { Timetable } from '../timetable/timetable.ts';
import type { Hold } from './lease.ts';

/** What the runs of one `Sync` share. */
export interface Host {
  store: Store;
  namespace: string;
  clock: Clock;
  leaseMs: number;
  pollMs: number;
  historyMs: number;
  events: Emitter;
  /** Rings whenever a run in this process ends. */
  bell: Bell;
  /** The leases that this process has. */
  holds: Set<Hold>;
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
