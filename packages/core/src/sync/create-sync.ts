import { z } from 'zod';
import { fieldsOf } from '../base/declarations.ts';
import { SyncError } from '../base/errors.ts';
import { Notifier } from '../base/notifier.ts';
import { functionOption, nameOption, parseOptions } from '../base/options.ts';
import { openDataset } from '../dataset/dataset.ts';
import { pageOptions } from '../dataset/position.ts';
import { rejectedPage, rejectedPageOptions, rejectedRecords } from '../dataset/set-aside.ts';
import { isDerived } from '../derived/derived-source.ts';
import { Emitter } from '../events/emitter.ts';
import { keyText } from '../idempotency/key.ts';
import { probe } from '../probe/probe.ts';
import { reconcile } from '../reconcile/reconcile.ts';
import type { Ended } from '../run/attempt.ts';
import { RUNS_KEPT, reportOf } from '../run/conclude.ts';
import type { Host, Node } from '../run/host.ts';
import { plan } from '../run/plan.ts';
import type { Request } from '../run/request.ts';
import { inTurn, runInOrder, runNow } from '../run/run-now.ts';
import { underLease, whenFree } from '../run/turn.ts';
import { runSchedules } from '../schedule/scheduler.ts';
import { runDue } from '../schedule/tick.ts';
import { wakerOf } from '../schedule/wake.ts';
import { rangeOf } from '../source/read-all.ts';
import type { Lease } from '../store/store.ts';
import { nameOf, type StrategyRef } from '../strategy/strategy.ts';
import { GRACE_MS, lifetimeOf } from './lifetime.ts';
import { nodesOf } from './nodes.ts';
import { openerOf, readable } from './opener.ts';
import { dismiss, retry, setPaused } from './operate.ts';
import {
  baselineOptions,
  closeOptions,
  dueOptions,
  keyOption,
  keysOption,
  limitOptions,
  runOptions,
  signalOptions,
  syncOptions,
} from './options.ts';
import { statusOf } from './status.ts';
import type { Sync, SyncOptions } from './sync.ts';
import { trace } from './trace.ts';
import { waitingDocuments } from './waiting.ts';

const readsRanges = ({ strategy: { source } }: Node) => !!source.incremental && !isDerived(source);

function requestOf(
  node: Node,
  { mode, since, until, signal: _, ...rest }: z.output<typeof runOptions>,
): Request {
  const range = rangeOf({ ...node.strategy.source, incremental: readsRanges(node) }, { since, until });
  return { full: mode === 'full', range, ...rest };
}

/**
 * Puts strategies and a store together. It checks the graph and the schedules at once, and runs nothing.
 *
 * @example
 * ```ts
 * import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
 *
 * const rows = [{ id: '1', name: 'Bolt', price: '0.50' }];
 * const items = defineStrategy({ name: 'items', source: fromRecords(() => rows, { key: (row) => row.id }) });
 *
 * const sync = createSync({ store: memoryStore(), strategies: [items] });
 * await sync.runAll();
 * console.log(await sync.dataset(items).get('1'));
 * await sync.close();
 * ```
 */
export function createSync(options: SyncOptions): Sync {
  const { strategies, timeZone, logger, ...settings } = parseOptions('createSync', syncOptions, options);
  const { store, namespace, clock } = settings;
  const host: Host = {
    ...settings,
    events: new Emitter(namespace, logger),
    notifier: new Notifier(clock),
    leases: new Set(),
    started: [clock.now(), performance.timeOrigin + performance.now()],
    scheduling: false,
    graceMs: () => GRACE_MS,
  };
  const byName = nodesOf(host, strategies, timeZone);
  const nodes = [...byName.values()];
  const lifetime = lifetimeOf(host, nodes);
  const wake = wakerOf(host, (work) => lifetime.during(undefined, work));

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
      await whenFree(host, signal, () =>
        underLease(host, stored, signal, ({ lease }) => change(lease).then(() => true)),
      );
    });
  }

  async function reportOfRun(signal: AbortSignal | undefined, run: (signal: AbortSignal) => Promise<Ended>) {
    const { report, error } = await lifetime.during(signal, run);
    if (error) throw error;
    return report;
  }

  return {
    namespace,
    async run(strategy, given = {}) {
      const node = nodeOf(strategy);
      const request = requestOf(node, parseOptions('run', runOptions, given));
      return reportOfRun(given.signal, (signal) => runNow(host, node, request, signal));
    },
    async runAll(given = {}) {
      const options = parseOptions('runAll', runOptions, given);
      const { since, until, ...rest } = options;
      // A range applies to the sources that can read one; the others have an ordinary run.
      const requests = new Map(
        nodes.map((node) => [node, requestOf(node, readsRanges(node) ? options : rest)]),
      );
      return lifetime.during(given.signal, (signal) =>
        runInOrder(host, nodes, (node) => requests.get(node) ?? {}, signal),
      );
    },
    async runDue(strategy, given = {}) {
      const node = nodeOf(strategy);
      const { signal, startedAt } = parseOptions('runDue', dueOptions, given);
      if (startedAt) host.started = [startedAt.getTime(), 0];
      return lifetime.during(signal, (signal) => runDue(host, node, signal));
    },
    async plan(strategy, given = {}) {
      const node = nodeOf(strategy);
      return lifetime.during(parseOptions('plan', signalOptions, given).signal, (signal) =>
        inTurn(host, node, signal, () =>
          underLease(host, node.stored, signal, (leased) => plan(host, node, leased)),
        ),
      );
    },
    async baseline(strategy, given = {}) {
      const node = nodeOf(strategy);
      const { signal, allowMassDelete } = parseOptions('baseline', baselineOptions, given);
      return reportOfRun(signal, (signal) =>
        runNow(host, node, { full: true, baseline: true, allowMassDelete }, signal),
      );
    },
    trace: async (strategy, key) => trace(nodeOf(strategy), keyText(parseOptions('trace', keyOption, key))),
    async retry(strategy, keys, given = {}) {
      const node = nodeOf(strategy);
      const listed = parseOptions('retry', keysOption.optional(), keys);
      const named = listed && [...new Set(listed.map(keyText))];
      return reportOfRun(parseOptions('retry', signalOptions, given).signal, (signal) =>
        retry(host, node, named, signal),
      );
    },
    async dismiss(strategy, keys) {
      const node = nodeOf(strategy);
      const named = parseOptions('dismiss', keysOption, keys).map(keyText);
      return lifetime.during(undefined, (signal) => dismiss(host, node, named, true, signal));
    },
    pause: async (strategy) => setPaused(host, nodeOf(strategy), true),
    resume: async (strategy) => setPaused(host, nodeOf(strategy), false),
    async wake(strategy) {
      const node = nodeOf(strategy);
      lifetime.check();
      await wake(node);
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
    rejectedPage: async (strategy, given = {}) =>
      rejectedPage(nodeOf(strategy), parseOptions('rejectedPage', rejectedPageOptions, given)),
    waitingDocuments: async (strategy, given = {}) =>
      waitingDocuments(nodeOf(strategy), parseOptions('waitingDocuments', pageOptions, given)),
    sourceFields: (strategy) => fieldsOf(nodeOf(strategy).strategy.source.fields),
    status: () => statusOf(host, nodes),
    probe: async (strategy, given) =>
      probe(await readable(nodeOf(strategy).strategy.source, nodeOf), { clock, ...given }),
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
      if (host.scheduling) return;
      host.scheduling = true;
      void lifetime.during(undefined, (signal) => runSchedules(host, nodes, signal));
    },
    close: async (given = {}) => lifetime.close(parseOptions('close', closeOptions, given).timeoutMs),
  };
}
