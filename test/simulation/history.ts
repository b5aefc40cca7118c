import { SyncError } from '@sync/core';
import { Cluster, type ErpName, type Host } from './cluster.ts';
import type { Counts } from './world/faults.ts';
import { UNITS } from './world/ledger.ts';
import { DAY, HOUR, MINUTE, SECOND, World } from './world/world.ts';

/** Which ERP each seed in nine reads. A vendor's history costs several times as much as a list's. */
const ROTA: ErpName[] = ['yxc', 'k3', 'kapi', 'keysetList', ...Array(5).fill('numberedList')];

export const erpOf = (seed: number) => ROTA[seed % ROTA.length] as ErpName;

const PAUSES = [SECOND, SECOND, 2 * MINUTE, 20 * MINUTE, 20 * MINUTE, DAY + HOUR, 2 * DAY];

/** One seed's story: a few rounds of changes and runs among faults, and then quiet. */
class History {
  readonly #world: World;
  readonly #cluster: Cluster;
  readonly #hosts: (Host | undefined)[] = [];
  /** All that processes were asked to do. A round does not wait for one that is suspended. */
  readonly #tasks: Promise<unknown>[] = [];

  constructor(world: World, cluster: Cluster) {
    this.#world = world;
    this.#cluster = cluster;
  }

  async play(): Promise<void> {
    for (let rounds = this.#world.random.int(2, 5); rounds > 0; rounds--) await this.#inTime(this.#round());
    await this.#inTime(this.#settle());
  }

  async #round(): Promise<void> {
    const world = this.#world;
    const { ledger } = this.#cluster;
    if (world.strikes('process: new version deployed')) {
      this.#cluster.version++;
      this.#hosts[0]?.process.close();
    }
    const actors = [this.#act(0, (host) => this.#run(host))];
    if (world.strikes('process: a second one competes')) actors.push(this.#act(1, (host) => this.#run(host)));
    if (world.chance(0.3)) actors.push(this.#act(0, (host) => this.#scan(host)));
    for (const { wake } of this.#cluster.processes) {
      if (wake) actors.push(world.clock.sleep(world.random.int(0, 8 * SECOND)).then(wake));
    }
    await Promise.all(actors);

    for (let changes = world.random.int(0, 6); changes > 0; changes--) ledger.change();
    if (world.strikes('source: look-up table changes')) ledger.relabel();
  }

  /** Once faults have stopped, one run finishes what was left, and one full run must leave nothing to be desired. */
  async #settle(): Promise<void> {
    const { ledger, model, deliveries } = this.#cluster;
    this.#world.calm();
    for (const { wake } of this.#cluster.processes) wake?.();
    // A process that was closed in haste may still be finishing a run that nobody waits for.
    await Promise.all([...this.#tasks, this.#world.clock.sleep(MINUTE)]);
    // A first run that refuses every record fails, and rightly so.
    ledger.insert(0, { unit: UNITS.find((unit) => ledger.labels.has(unit)) });
    // The process that was started last is the one that runs.
    const { process, sync } = this.#cluster.boot();
    process.allowMassDelete = true;
    for (const mode of [undefined, 'full'] as const) {
      await sync.runAll({ mode, allowMassDelete: true }).catch((error) => {
        // The first may only finish an old run, which has not read the good record.
        if (!mode && error.code === 'ALL_REJECTED') return;
        this.#world.violate('A run succeeds once faults have stopped', `${error.code}: ${error.message}`);
      });
      deliveries.compare(true);
    }
    await model.compare(sync);
  }

  async #run({ process, sync }: Host): Promise<unknown> {
    const { random, clock } = this.#world;
    const strategy = random.pick(this.#cluster.graph);
    const scheduled = this.#cluster.scheduled && this.#world.chance(0.6);
    const kind = scheduled
      ? 'schedule'
      : random.pick(['all', 'all', 'all', 'all', 'full', 'full', 'one', 'backfill']);
    process.allowMassDelete = kind !== 'schedule' && this.#world.chance(0.15);
    const options = { signal: process.signal(), allowMassDelete: process.allowMassDelete };
    this.#world.log(() => `${process.name} runs: ${kind}`);

    if (kind === 'one') return sync.run(strategy, options);
    if (kind === 'full') return sync.runAll({ ...options, mode: 'full' });
    if (kind === 'backfill') return sync.runAll({ ...options, since: new Date(clock.now() - 20 * HOUR) });
    if (kind === 'all') return sync.runAll(options);
    sync.start();
    await process.clock.sleep(random.int(SECOND, 12 * SECOND));
    process.close();
    return sync.close();
  }

  /** A slow reader must see one publication, whole. */
  async #scan({ process, sync }: Host): Promise<void> {
    const name = this.#world.random.pick(this.#cluster.graph);
    const { publications } = this.#cluster.model.story(name);
    const from = Math.max(0, publications.length - 1);
    const records = [];
    for await (const record of sync.dataset(name).scan()) {
      if (records.push(record) % 4 === 1) await process.clock.sleep(200);
    }
    const seen = JSON.stringify(records);
    this.#world.note('checked: scans');
    if (publications.slice(from).some((each) => JSON.stringify([...each.records.values()]) === seen)) return;
    this.#world.violate('All or nothing', `a scan of ${name} gave ${seen}, which was never published.`);
  }

  /** Has a process do something, and waits until it has done so, failed, died or been suspended. */
  async #act(slot: number, work: (host: Host) => Promise<unknown>): Promise<void> {
    const host = this.#host(slot);
    await this.#world.clock.sleep(this.#world.random.int(0, 600));
    if (host.process.state !== 'running') return;
    const task = Promise.race([work(host), host.process.died]).catch((error) => {
      if (!(error instanceof SyncError)) throw error;
    });
    this.#tasks.push(task);
    await Promise.race([task, host.process.suspended]);
  }

  #host(slot: number): Host {
    const host = this.#hosts[slot];
    this.#hosts[slot] = host?.process.state === 'running' && !host.process.wake ? host : this.#cluster.boot();
    return this.#hosts[slot];
  }

  /** Runs a step on the clock, and then lets some time pass. */
  async #inTime(step: Promise<void>): Promise<void> {
    const world = this.#world;
    const { clock } = world;
    const watchdog = new AbortController();
    clock.sleep(HOUR, watchdog.signal).then(
      () => world.violate('Every run ends', 'one is still going after an hour.'),
      () => {},
    );
    await clock.run(Promise.race([world.broken, step]));
    watchdog.abort(null);
    await Promise.race([world.broken, clock.advance(world.random.pick(PAUSES))]);
  }
}

/** Plays the history of one seed. Gives what happened in it, or rejects with the promise that was broken. */
export async function simulate(seed: number, trace?: (line: string) => void): Promise<Counts> {
  const world = new World(seed, trace);
  const cluster = new Cluster(world, erpOf(seed));
  // The HTTP client jitters its retries.
  const { random } = Math;
  Math.random = world.random.next;
  try {
    await new History(world, cluster).play();
    return world.counts;
  } finally {
    Math.random = random;
    cluster.shutDown();
  }
}
