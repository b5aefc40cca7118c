import { z } from 'zod';
import { Bell } from '../base/bell.ts';
import { SyncError } from '../base/errors.ts';
import { functionOption, nameOption, parseOptions } from '../base/options.ts';
import { openDataset } from '../dataset/dataset.ts';
import { rejectedRecords } from '../dataset/set-aside.ts';
import { isDerived } from '../derived/derived-source.ts';
import { Emitter } from '../events/emitter.ts';
import { reconcile } from '../reconcile/reconcile.ts';
import { RUNS_KEPT, reportOf } from '../run/conclude.ts';
import type { Host, Node } from '../run/host.ts';
import { tryHold } from '../run/lease.ts';
import type { Request } from '../run/plan.ts';
import { runInOrder, runNow, whenFree } from '../run/run-now.ts';
import { runSchedules } from '../schedule/scheduler.ts';
import { runDue } from '../schedule/tick.ts';
import { rangeOf } from '../source/read-all.ts';
import type { Lease } from '../store/store.ts';
import { nameOf, type StrategyRef } from '../strategy/strategy.ts';
import { lifetimeOf } from './lifetime.ts';
import { nodesOf } from './nodes.ts';
import { openerOf } from './opener.ts';
import { closeOptions, limitOptions, runOptions, signalOptions, syncOptions } from './options.ts';
import { statusOf } from './status.ts';
import type { RunOptions, Sync, SyncOptions } from './sync.ts';

const readsRanges = ({ strategy: { source } }: Node) => !!source.incremental && !isDerived(source);

function requestOf(node: Node, { mode, allowMassDelete, resend, since, until }: RunOptions): Request {
  const range = rangeOf({ ...node.strategy.source, incremental: readsRanges(node) }, { since, until });
  return { full: mode === 'full', allowMassDelete, resend, range };
}

/** Puts strategies and a store together. It checks the graph and the schedules at once, and runs nothing. */
export function createSync(options: SyncOptions): Sync {
  const { strategies, timeZone, logger, ...settings } = parseOptions('createSync', syncOptions, options);
  const { store, namespace, clock } = settings;
  const host: Host = {
    ...settings,
    events: new Emitter(namespace, logger),
    bell: new Bell(clock),
    holds: new Set(),
  };
  const byName = nodesOf(host, strategies, timeZone);
  const nodes = [...byName.values()];
  const lifetime = lifetimeOf(
    host,
    strategies.flatMap(({ sink }) => sink ?? []),
  );
  let started = false;

  function nodeOf(strategy: StrategyRef): Node {
    const node = byName.get(nameOf(strategy));
    if (node) return node;
    const known = [...byName.keys()].join(', ') || 'none';
    throw new SyncError(
      'UNKNOWN_STRATEGY',
      `"${nameOf(strategy)}" is not among the strategies given to createSync. Known: ${known}.`,
    );
  }

  /** Changes stored data, which no strategy need own, under its lease. */
  async function alter(
    method: string,
    strategy: StrategyRef,
    change: (lease: Lease) => Promise<void>,
  ): Promise<void> {
    const name = parseOptions(method, nameOption, nameOf(strategy));
    const stored = store.dataset(namespace, name);
    await lifetime.during(undefined, async (signal) => {
      if (!byName.has(name) && !(await stored.head()).state) {
        throw new SyncError(
          'UNKNOWN_STRATEGY',
          `Nothing is stored under "${name}". sync.status() lists what is.`,
        );
      }
      const hold = await whenFree(host, signal, () => tryHold(stored, host, signal));
      await change(hold.lease).finally(hold.release);
    });
  }

  return {
    namespace,
    async run(strategy, given = {}) {
      const node = nodeOf(strategy);
      const request = requestOf(node, parseOptions('run', runOptions, given));
      const { report, error } = await lifetime.during(given.signal, (signal) =>
        runNow(host, node, request, signal),
      );
      if (error) throw error;
      return report;
    },
    async runAll(given = {}) {
      const { since, until, ...rest } = parseOptions('runAll', runOptions, given);
      // A range applies to the sources that can read one; the others have an ordinary run.
      const requests = new Map(
        nodes.map((node) => [node, requestOf(node, readsRanges(node) ? given : rest)]),
      );
      return lifetime.during(given.signal, (signal) =>
        runInOrder(host, nodes, (node) => requests.get(node) ?? {}, signal),
      );
    },
    async runDue(strategy, given = {}) {
      const node = nodeOf(strategy);
      return lifetime.during(parseOptions('runDue', signalOptions, given).signal, (signal) =>
        runDue(host, node, signal),
      );
    },
    dataset: (strategy) => openDataset(nodeOf(strategy)),
    async runs(strategy, given = {}) {
      const { limit = RUNS_KEPT } = parseOptions('runs', limitOptions, given);
      return (await nodeOf(strategy).stored.runs(limit)).map(reportOf);
    },
    async rejectedRecords(strategy, given = {}) {
      const { limit = Number.POSITIVE_INFINITY } = parseOptions('rejectedRecords', limitOptions, given);
      return rejectedRecords(nodeOf(strategy), limit);
    },
    status: () => statusOf(host, nodes),
    reconcile: (given) =>
      lifetime.during(given?.signal instanceof AbortSignal ? given.signal : undefined, (signal) =>
        reconcile({ ...given, signal }, openerOf(host, nodeOf)),
      ),
    async rename(from, to) {
      const name = parseOptions('rename', nameOption, nameOf(to));
      await alter('rename', from, (lease) => lease.rename(name));
    },
    drop: (strategy) => alter('drop', strategy, (lease) => lease.drop()),
    on(event, listener) {
      parseOptions('on', z.object({ event: z.enum(host.events.names), listener: functionOption() }), {
        event,
        listener,
      });
      return host.events.on(event, listener);
    },
    start() {
      lifetime.check();
      if (!started) void lifetime.during(undefined, (signal) => runSchedules(host, nodes, signal));
      started = true;
    },
    close: async (given = {}) => lifetime.close(parseOptions('close', closeOptions, given).timeoutMs),
  };
}
