import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSync, memoryStore, type Store, type Sync, SyncError } from '@sync/core';
import { sqliteStore } from '@sync/sink-sqlite';
import { difference } from '../model/shapes.ts';
import type { Counts } from '../world/faults.ts';
import { Process } from '../world/process.ts';
import { faultyStore, STORE_FAULT } from '../world/store.ts';
import { DAY, MINUTE, SECOND, World } from '../world/world.ts';
import { Auditor, mostUnasked, type Program } from './auditor.ts';
import { RestorableStore } from './backups.ts';
import { type Build, FIRST_BUILD, keyOf, nextBuild, skuOf, strategiesOf } from './build.ts';
import { Catalogue } from './catalogue.ts';
import { Destination, kinds } from './destination.ts';
import { RealTime } from './real-store.ts';

type Host = Program & { sync: Sync };

/** The other histories have processes that stall, whose late writes are excused. Here nothing is. */
const FAULTS = /^(store|sink): |^process: (killed|run aborted)/;

/** One seed's story: deploys, roll-backs and restored backups among faults, and then quiet. */
class History {
  readonly #world: World;
  readonly #time: RealTime;
  readonly #backups: RestorableStore;
  readonly #kind: (typeof kinds)[number];
  readonly #follows: boolean;
  readonly #catalogue: Catalogue;
  readonly #auditor: Auditor;
  readonly #builds = [FIRST_BUILD];
  readonly #destinations = new Map<number, Destination>();
  #hosts: Host[] = [];
  #restore: (() => Promise<void>) | undefined;

  constructor(world: World, time: RealTime, backups: RestorableStore) {
    this.#world = world;
    this.#time = time;
    this.#backups = backups;
    this.#kind = world.random.pick(kinds);
    this.#follows = world.chance(0.5);
    this.#catalogue = new Catalogue(world, this.#kind !== 'quiet shop');
    this.#auditor = new Auditor(world, this.#catalogue, backups.store);
    world.note(`histories: into a ${this.#kind}`, this.#follows ? 'through a follower' : '');
  }

  async play(): Promise<void> {
    const { random, clock, broken } = this.#world;
    try {
      for (let rounds = random.int(3, 8); rounds > 0; rounds--) {
        await this.#time.run(clock, Promise.race([broken, this.#round()]));
        await Promise.race([broken, clock.advance(random.pick([SECOND, SECOND, 20 * MINUTE, DAY]))]);
      }
      await this.#time.run(clock, Promise.race([broken, this.#settle()]));
    } finally {
      for (const { process } of this.#auditor.programs) process.kill();
    }
  }

  async #round(): Promise<void> {
    const world = this.#world;
    this.#hosts = this.#hosts.filter(({ process }) => process.state === 'running');
    if (this.#auditor.programs.length && world.chance(0.5)) {
      this.#builds.push(nextBuild(world, this.#builds));
      // In a rolling deploy, the old build goes on for a while.
      this.#stop(world.chance(0.5) ? this.#hosts.slice(0, -1) : this.#hosts);
      this.#boot();
    }
    if (this.#hosts.at(-1)?.build !== this.#builds.at(-1)) this.#boot();
    if (this.#hosts.length > 1) world.note('deploy: two builds at once');
    await Promise.all(this.#hosts.map((host) => this.#run(host)));

    for (let changes = world.random.int(0, 5); changes > 0; changes--) this.#catalogue.change();
    // Only a destination that can be compared can be mended.
    if (this.#kind !== 'table') return;
    if (world.chance(0.15)) this.#destination(this.#builds.at(-1) as Build).tamper();
    if (this.#restore && world.chance(0.3)) {
      world.note('store: restored from a backup');
      this.#stop(this.#hosts);
      await world.clock.sleep(MINUTE);
      await this.#restore();
      await this.#auditor.startOver();
    }
    if (world.chance(0.4)) this.#restore = this.#backups.backUp();
  }

  async #run(host: Host): Promise<void> {
    const { random, clock } = this.#world;
    const { process, sync } = host;
    await clock.sleep(random.int(0, 400));
    const kind = random.pick(['run', 'run', 'run', 'full', 'full', 'plan', 'retry']);
    host.consent = kind === 'run' || kind === 'full' ? random.pick([0, 0, 0, 15, 1000]) : 0;
    this.#world.log(() => `${process.name}: ${kind}, with consent to ${host.consent}`);
    const signal = process.signal();
    const options = {
      signal,
      allowMassDelete: host.consent,
      mode: kind === 'full' ? ('full' as const) : undefined,
    };
    const work =
      kind === 'plan'
        ? sync.plan('skus', { signal })
        : kind === 'retry'
          ? sync.retry('skus', undefined, { signal })
          : sync.runAll(options);
    await Promise.race([work, process.died]).catch((error) => {
      if (!(error instanceof SyncError)) throw error;
    });
  }

  /** With a sound build and consent, a full run must leave source, dataset and destination equal, with no resend. */
  async #settle(): Promise<void> {
    const world = this.#world;
    world.calm();
    this.#stop(this.#hosts);
    await world.clock.sleep(MINUTE);
    this.#builds.push({ ...(this.#builds.at(-1) as Build), typo: 'none' });
    const host = this.#boot();
    host.consent = Number.POSITIVE_INFINITY;
    // The first may only finish what an earlier process began.
    for (const _ of [1, 2]) {
      await host.sync.runAll({ mode: 'full', allowMassDelete: true }).catch((error) => {
        world.violate('A run succeeds once faults have stopped', `${error.code}: ${error.message}`);
      });
    }

    const skus = [...this.#catalogue.items.values()].flatMap((item) => skuOf(host.build, item) ?? []);
    const wanted = new Map(skus.map((sku) => [keyOf(host.build, sku), sku]));
    const unmapped = difference(this.#auditor.records('skus'), wanted);
    if (unmapped) world.violate("A full run applies today's code", unmapped);
    const destination = this.#destination(host.build);
    const rows = [...wanted].map(
      ([key, sku]) => [destination.nameOf(key, sku), JSON.stringify(sku)] as const,
    );
    const undelivered = difference(destination.rows, new Map(rows));
    if (undelivered) world.violate('The destination equals the dataset', undelivered);
  }

  #boot(): Host {
    const world = this.#world;
    const build = this.#builds.at(-1) as Build;
    const process = new Process(world, `process ${this.#auditor.programs.length + 1}`, String(build.version));
    const destination = this.#destination(build);
    const sync = createSync({
      store: faultyStore(world, process, this.#backups.store, this.#auditor),
      strategies: strategiesOf(
        build,
        this.#follows,
        this.#catalogue.sourceFor(process),
        destination.sinkFor(process, build),
      ),
      clock: process.clock,
      leaseMs: 6 * SECOND,
    });
    const host: Host = { process, build, sync, consent: 0 };
    sync.on('started', ({ strategy, mode }) => {
      world.log(() => `${process.name} starts a ${mode} run of ${strategy}`);
      this.#auditor.started(host, strategy, mode);
      destination.deleted.length = 0;
    });
    sync.on('finished', ({ report: { strategy, status, error } }) => {
      world.note(
        `runs: ended ${error?.code ?? status}`,
        `${strategy} by ${process.name} ${error?.message ?? ''}`,
      );
      if (error?.code === 'STORE_FAILED' && !error.message.includes(STORE_FAULT))
        world.violate('No run fails without a cause', error.message);
      if (strategy === 'skus' && status !== 'skipped') this.#checkLeftOvers(host, destination);
    });
    this.#auditor.programs.push(host);
    this.#hosts.push(host);
    return host;
  }

  /** Rows that no publish has deleted are left-overs, and their deletes are guarded too. */
  #checkLeftOvers({ consent }: Host, { deleted, rows }: Destination): void {
    const count =
      this.#kind === 'table' ? deleted.filter((key) => !this.#auditor.deleted.has(key)).length : 0;
    const of = count + Math.max(rows.size, this.#auditor.records('skus').size);
    if (count > consent && count > mostUnasked(of))
      this.#world.violate(
        'The guard counts what leaves',
        `${count} of ${of} rows were deleted as left over.`,
      );
  }

  #stop(hosts: Host[]): void {
    for (const { process } of hosts) process.kill();
    this.#hosts = this.#hosts.filter((host) => !hosts.includes(host));
  }

  #destination({ destination }: Build): Destination {
    const found = this.#destinations.get(destination) ?? new Destination(this.#world, this.#kind);
    this.#destinations.set(destination, found);
    return found;
  }
}

/** Plays one seed's history of deploys. Every twentieth keeps its data in SQLite. */
export async function simulate(seed: number, trace?: (line: string) => void): Promise<Counts> {
  const world = new World(seed, trace, FAULTS);
  const time = new RealTime();
  const folder = seed % 20 === 0 ? mkdtempSync(join(tmpdir(), 'sync-simulation-')) : undefined;
  let files = 0;
  const create = (): Store =>
    folder ? time.wrap(sqliteStore(join(folder, `${files++}.db`))) : memoryStore();
  const backups = new RestorableStore(create);
  world.note(`histories: in ${folder ? 'SQLite' : 'memory'}`);
  try {
    await new History(world, time, backups).play();
    return world.counts;
  } finally {
    await backups.close();
    if (folder) rmSync(folder, { recursive: true });
  }
}
