import { createSync, memoryStore, type RunReport, type Sync } from '@sync/core';
import type { Erp, Site } from './erps/erp.ts';
import { keysetList, numberedList } from './erps/lists.ts';
import { k3, kapi, yxc } from './erps/vendors.ts';
import { Deliveries } from './model/deliveries.ts';
import { Model } from './model/model.ts';
import { graphs, type Name, type Pipeline, strategiesOf } from './pipeline.ts';
import { jushuitan, table } from './world/destinations.ts';
import { Ledger } from './world/ledger.ts';
import { Network } from './world/network.ts';
import { LEASE_MS, Process } from './world/process.ts';
import { faultyStore, STORE_FAULT } from './world/store.ts';
import { DAY, HOUR, MINUTE, type World } from './world/world.ts';

const ERPS = { yxc, k3, kapi, numberedList, keysetList };
export type ErpName = keyof typeof ERPS;
export const erpNames = Object.keys(ERPS) as ErpName[];

// A list of shuffled ties is read twenty times over. One that grew with every request would outrun its reader.
const MOST_CHANGES = 400;

/** A process with the library running in it. */
export interface Host {
  process: Process;
  sync: Sync;
}

/** One ERP, one store and one destination, with the model that watches them and the processes that join them. */
export class Cluster {
  readonly processes: Process[] = [];
  readonly graph: readonly Name[];
  readonly ledger: Ledger;
  readonly model: Model;
  readonly deliveries: Deliveries;
  /** Whether the strategy that reads the ERP has a schedule. */
  readonly scheduled: boolean;
  /** What the next process to start gives as each strategy's `version`. */
  version = 1;
  readonly #world: World;
  readonly #erp: Erp;
  readonly #pipeline: Pipeline;
  readonly #store = memoryStore();
  readonly #historyMs: number;

  constructor(world: World, erpName: ErpName) {
    const { random } = world;
    this.graph = random.pick(graphs);
    const keeper = world.chance(0.2)
      ? random.pick(this.graph.filter((name) => name === 'items' || name === 'skus'))
      : undefined;
    if (keeper) world.note('histories: keeping what is missing', keeper);
    this.#pipeline = { graph: this.graph, keeper };
    const site: Site = {
      world,
      network: new Network(world),
      pageSize: random.int(6, 12),
      clockOffsetMs: world.strikes('source: clock minutes off') ? random.int(-4 * MINUTE, 4 * MINUTE) : 0,
      ties: /k3|keyset/.test(erpName) || !world.strikes('source: unstable ties') ? 'stable' : 'unstable',
      // A kept twin cannot be told from an old reading of the other record.
      twins: !keeper,
    };
    this.#world = world;
    this.#erp = ERPS[erpName](site);
    this.#historyMs = random.pick([0, 30 * DAY]);
    this.scheduled = world.chance(0.15);
    this.ledger = new Ledger(world, this.#erp, site.clockOffsetMs);
    world.note(`histories: ${erpName}`, `${this.graph.join(', ')}; pages of ${site.pageSize}`);
    for (let left = world.chance(0.1) ? 0 : random.int(1, 24); left > 0; left--)
      this.ledger.insert(random.int(1, 40) * HOUR);
    const restless = world.strikes('source: edits in place throughout');
    site.network.onRequest = () => {
      if (this.ledger.revision >= MOST_CHANGES || world.isCalm) return;
      if (restless && world.chance(0.6)) this.ledger.touch();
      else if (world.strikes('source: changes during a read')) this.ledger.change();
    };

    const last = this.graph.at(-1) as Name;
    const toJushuitan = last === 'skus' && !erpName.endsWith('List');
    if (toJushuitan) world.note('histories: of those, into Jushuitan');
    this.model = new Model(world, this.#erp, this.ledger, this.#store, this.#pipeline);
    this.deliveries = new Deliveries(
      world,
      last,
      (toJushuitan ? jushuitan : table)(world),
      this.model.story(last),
      this.#historyMs,
    );
  }

  boot(): Host {
    const world = this.#world;
    const process = new Process(world, `process ${this.processes.length + 1}`, String(this.version));
    const strategies = strategiesOf(this.#pipeline, {
      erp: this.#erp,
      ledger: this.ledger,
      source: this.#erp.sourceFor(process),
      sink: this.deliveries.sinkFor(process),
      version: process.version,
      schedule: this.scheduled ? '* * * * *' : undefined,
    });
    const store = faultyStore(world, process, this.#store, this.model);
    const sync = createSync({
      store,
      strategies,
      clock: process.clock,
      leaseMs: LEASE_MS,
      historyMs: this.#historyMs,
      timeZone: this.scheduled ? 'UTC' : undefined,
    });
    sync.on('started', ({ strategy, mode, resumed }) => {
      world.note(
        resumed ? 'runs: resumed' : 'runs: started afresh',
        `${mode} ${strategy} by ${process.name}`,
      );
      this.model.started(strategy, process, mode, resumed);
    });
    sync.on('finished', ({ report }) => this.#finished(process, report));
    process.onClose = () => void sync.close({ timeoutMs: world.random.pick([0, 10_000]) });
    this.processes.push(process);
    return { process, sync };
  }

  shutDown(): void {
    for (const process of this.processes) process.kill();
  }

  #finished(process: Process, report: RunReport): void {
    const { strategy, status, error } = report;
    this.#world.note(
      `runs: ended ${error?.code ?? status}`,
      `${strategy} by ${process.name} ${error?.message ?? ''}`,
    );
    // The engine reports whatever it does not know, its own exceptions too, under this code.
    if (error?.code === 'STORE_FAILED' && !error.message.includes(STORE_FAULT)) {
      this.#world.violate('No run fails without a cause', error.message);
    }
    const attempt = process.attempts.get(strategy);
    if (status !== 'succeeded' || !attempt || attempt.superseded) return;
    this.model.succeeded(attempt, report);
    if (strategy === this.graph.at(-1)) this.deliveries.compare(false);
  }
}
