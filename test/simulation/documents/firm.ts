import { createSync, defineStrategy, memoryStore, recordsOf, SyncError } from '@sync/core';
import { table } from '../../../packages/core/test/engine/helpers.ts';
import { RestorableStore } from '../deploys/backups.ts';
import { SECOND, type World } from '../world/world.ts';
import { Erp, SETTLE_MS } from './erp.ts';
import { chances, Host, type Strikes } from './host.ts';

export interface Order {
  id: string;
  qty: number;
  shipped: boolean;
  /** Its shop is not in the mapping table, so it is set aside until `knowsShops`. */
  newShop: boolean;
}

const LEASE_MS = 30 * SECOND;
/** What a run may end with in a world like this. */
const EXPECTED =
  /^(TIMEOUT|RATE_LIMITED|STORE_FAILED|LEASE_LOST|MASS_WRITE|MASS_DELETE|ALL_REJECTED|NOT_PUBLISHED|AUTH_FAILED|SINK_FAILED|SUPERSEDED)$/;

/** A firm that posts its orders as bills: its source, its ERP, its store and the program that it has deployed. */
export class Firm {
  readonly world: World;
  readonly erp: Erp;
  readonly orders = new Map<string, Order>();
  readonly options;
  readonly frozen: { host: Host; work: Promise<unknown> }[] = [];
  readonly hasUpstream: boolean;
  /** Every prefix that its numbers have had. */
  readonly prefixes = ['A'];
  code = { prefix: 'A', stock: 'W1', typo: false };
  knowsShops = false;
  backups = new RestorableStore(memoryStore);
  readonly #source = table();
  readonly #faults: Set<string>;
  readonly #strikes: Strikes;
  #process: { host: Host; sync: ReturnType<typeof createSync> } | undefined;

  constructor(world: World) {
    const { random } = world;
    this.world = world;
    this.#faults = new Set(Object.keys(chances).filter(() => world.chance(0.5)));
    this.#strikes = (fault) => {
      const fires = this.#faults.has(fault) && world.chance(chances[fault]);
      if (fires) world.note(fault);
      return fires;
    };
    this.erp = new Erp(world, this.#strikes);
    this.hasUpstream = world.chance(0.15);
    this.options = {
      until: random.pick(['saved', 'audited', 'audited']),
      onDelete: random.pick(['hold', 'remove']),
      settleMs: world.chance(0.1) ? false : SETTLE_MS,
      batchSize: random.pick([1, 2, 20]),
      concurrency: random.pick([1, 3]),
    };
    world.log(() => JSON.stringify(this.options));
  }

  put(order: Order): void {
    this.world.log(() => `order ${JSON.stringify(order)}`);
    this.orders.set(order.id, order);
    this.#source.put(order);
  }

  keyOf = ({ id }: Order, prefix = this.code.prefix) => `${prefix}${id}`;

  deploy(change: Partial<Firm['code']>): void {
    this.code = { ...this.code, ...change };
    if (!this.prefixes.includes(this.code.prefix)) this.prefixes.push(this.code.prefix);
    this.#process = undefined;
  }

  calm(): void {
    this.#faults.clear();
    this.world.calm();
  }

  /** The running process, for reading. */
  get sync() {
    this.#process ??= this.#start();
    return this.#process.sync;
  }

  /** Has the running process do something, and says whether that succeeded. */
  async ask(what: string, act: (sync: Firm['sync']) => Promise<unknown>): Promise<boolean> {
    this.world.log(() => what);
    const work = act(this.sync);
    return this.#follow((this.#process as { host: Host }).host, work);
  }

  run(options = {}): Promise<boolean> {
    return this.ask(`run ${JSON.stringify(options)}`, async (sync) => {
      if (this.hasUpstream) await sync.run('orders');
      return sync.run('bills', options);
    });
  }

  async thaw(): Promise<void> {
    const { host, work } = this.frozen.shift() ?? {};
    if (!host || !work) return;
    this.world.note('process: thaws');
    host.thaw();
    await this.#follow(host, work);
  }

  /** Stops every process, and waits for what they sent, as the manual says to before a store is replaced. */
  async stop(): Promise<void> {
    this.frozen.length = 0;
    this.#process = undefined;
    await this.world.clock.advance(SETTLE_MS);
  }

  async #follow(host: Host, work: Promise<unknown>): Promise<boolean> {
    const result = await host.until(work);
    if (host.state === 'running') {
      const code = result instanceof SyncError ? result.code : undefined;
      if (result instanceof Error && !EXPECTED.test(code ?? '')) throw result;
      if (code === 'STORE_FAILED' && (result as Error).cause) throw result;
      if (code) this.world.note(`runs: ended ${code}`);
      return !code;
    }
    if (host.state === 'frozen') this.frozen.push({ host, work });
    if (this.#process?.host === host) this.#process = undefined;
    await this.world.clock.advance(LEASE_MS + this.world.random.int(1, LEASE_MS * 2));
    return false;
  }

  #start() {
    const host = new Host(this.#strikes);
    const { prefix, stock, typo } = this.code;
    const upstream = this.hasUpstream
      ? [defineStrategy({ name: 'orders', source: this.#source.source })]
      : [];
    const noSuchBook = () => Promise.reject(new SyncError('AUTH_FAILED', 'There is no such account book.'));
    const bills = defineStrategy({
      name: 'bills',
      source: upstream[0] ? recordsOf(upstream[0]) : this.#source.source,
      map: (order: Order) => {
        if (!order.shipped) return null;
        if (order.newShop && !this.knowsShops) throw new Error('Its shop is not known.');
        return { no: this.keyOf(order, prefix), order: order.id, stock, qty: order.qty };
      },
      key: (bill) => bill.no,
      version: `${prefix} ${stock}`,
      sink: this.erp.books.sink({
        ...this.options,
        id: typo ? 'bokos' : 'books',
        through: typo ? noSuchBook : this.erp.through(host),
      }),
    });
    const [store, clock] = [host.store(this.backups.store), host.clock(this.world)];
    return { host, sync: createSync({ store, clock, strategies: [...upstream, bills], leaseMs: LEASE_MS }) };
  }
}
