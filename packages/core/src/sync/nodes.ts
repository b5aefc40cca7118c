import { SyncError } from '../base/errors.ts';
import { isDerived } from '../derived/derived-source.ts';
import { inDependencyOrder } from '../graph/order.ts';
import type { Host, Node } from '../run/host.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import { nameOf } from '../strategy/strategy.ts';
import { timetableOf } from '../timetable/timetable.ts';

/** A sink that is written whole would keep the records of whichever strategy ran last. */
function refuseSharedWholeSinks(strategies: readonly Definition[]): void {
  const writers = new Map<string, string>();
  for (const { name, sink } of strategies) {
    if (!(sink && 'replace' in sink)) continue;
    const place = sink.overwrites ?? sink.id;
    const other = writers.get(place) ?? name;
    if (other !== name) {
      throw new SyncError(
        'INVALID_OPTION',
        `"${other}" and "${name}" would overwrite each other in "${place}". Give each a destination of its own.`,
      );
    }
    writers.set(place, name);
  }
}

/** Checks the graph and the schedules, and gives each strategy its place, by name and in dependency order. */
export function nodesOf(
  host: Host,
  strategies: readonly Definition[],
  timeZone: string | undefined,
): Map<string, Node> {
  refuseSharedWholeSinks(strategies);
  const vertices = strategies.map((strategy) => {
    const upstream = isDerived(strategy.source) ? [strategy.source.upstream] : [];
    return {
      strategy,
      name: strategy.name,
      needs: [...new Set([...upstream, ...strategy.dependsOn.map(nameOf)])],
    };
  });
  const nodes = new Map<string, Node>();
  for (const vertex of inDependencyOrder(vertices)) {
    const { strategy, name, needs } = vertex;
    const dependencies = needs.flatMap((needed) => nodes.get(needed) ?? []);
    const inherited = isDerived(strategy.source) ? dependencies[0]?.timetable.timeZone : undefined;
    nodes.set(name, {
      ...vertex,
      dependencies,
      stored: host.store.dataset(host.namespace, name),
      indexes: strategy.indexes,
      timetable: timetableOf(strategy, timeZone ?? strategy.source.timeZone ?? inherited, host.clock.now()),
      clock: host.clock,
      pins: new Set(),
      active: 0,
    });
  }
  // Dependents first, since the datasets in between must pass each read on.
  for (const {
    strategy: { source },
    timetable,
  } of [...nodes.values()].reverse()) {
    if (!isDerived(source) || !(source.followsReads || timetable.followsReads)) continue;
    timetable.followsReads = true;
    const upstream = nodes.get(source.upstream);
    if (upstream && isDerived(upstream.strategy.source)) upstream.timetable.followsReads = true;
  }
  return nodes;
}
