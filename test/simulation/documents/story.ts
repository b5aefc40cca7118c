import { memoryStore } from '@sync/core';
import { RestorableStore } from '../deploys/backups.ts';
import { HOUR, MINUTE, SECOND } from '../world/world.ts';
import { EDITED } from './erp.ts';
import type { Firm } from './firm.ts';

const consent = { allowMassWrite: true, allowMassDelete: true };

/** What happens to a firm, event by event. It notes the orders for which an event may call for a person. */
export class Story {
  /** Orders that have done more than ship once, or whose bill or number something else has touched. */
  readonly troubled = new Set<string>();
  /** Orders whose bill a person has touched or answered for, which the engine need not have noticed. */
  readonly inPersonsHands = new Set<string>();
  /** Orders that an older system has posted. */
  readonly old = new Set<string>();
  readonly #firm: Firm;
  #backup: { restore(): Promise<void>; bills: Set<string> } | undefined;

  constructor(firm: Firm) {
    this.#firm = firm;
  }

  async begin(): Promise<void> {
    const { world, orders, erp } = this.#firm;
    for (let count = world.chance(0.05) ? 20 : world.random.int(1, 4); count > 0; count--) this.#newOrder();
    if (!world.chance(0.3)) return;
    world.note('histories: with a baseline');
    for (const { id, shipped } of orders.values()) {
      if (shipped) erp.books.enter(`OLD${id}`, { order: id }, 'audited');
      if (shipped) this.old.add(id);
    }
    // A first run that refuses every record publishes nothing.
    const postable = [...orders.values()].some(({ shipped, newShop }) => shipped && !newShop);
    this.#firm.knowsShops = !postable;
    while (!(await this.#baseline()));
    // One that froze in its upstream's run would go on to take a second baseline.
    if (this.#firm.hasUpstream) this.#firm.frozen.length = 0;
  }

  /** One that is killed once it has published need not be taken again. */
  async #baseline(): Promise<boolean> {
    const firm = this.#firm;
    await firm.ask('baseline', async (sync) => {
      if (firm.hasUpstream) await sync.run('orders');
      await sync.baseline('bills');
    });
    return firm.sync
      .dataset('bills')
      .count()
      .then(
        () => true,
        () => false,
      );
  }

  async next(): Promise<void> {
    const firm = this.#firm;
    const { world } = firm;
    const { random, clock } = world;
    const events: [number, () => unknown][] = [
      [10, () => firm.run(world.chance(0.7) ? consent : {})],
      [1, () => firm.run({ ...consent, ...random.pick([{ mode: 'full' }, { resend: true }]) })],
      [4, () => clock.advance(random.pick([10 * SECOND, 5 * MINUTE, 20 * MINUTE, 31 * MINUTE, 25 * HOUR]))],
      [2, () => firm.thaw()],
      [3, () => this.#newOrder()],
      [4, () => this.#changeOrder()],
      [0.5, () => Object.assign(firm, { knowsShops: true })],
      [2, () => this.#meddle()],
      [1.5, () => this.#redeploy()],
      [1.5, () => this.#operate()],
      [1, () => this.#backUpOrRestore()],
      [0.3, () => this.#loseStore()],
    ];
    let lot = random.next() * events.reduce((sum, [weight]) => sum + weight, 0);
    for (const [weight, happen] of events) {
      lot -= weight;
      if (lot < 0) return void (await happen());
    }
  }

  #newOrder(): void {
    const { world, orders } = this.#firm;
    this.#firm.put({
      id: String(orders.size + 1),
      qty: 1,
      shipped: world.chance(0.75),
      newShop: world.chance(0.15),
    });
  }

  #changeOrder(): void {
    const { world, orders } = this.#firm;
    const order = world.random.pick([...orders.values()]);
    if (order.shipped) this.troubled.add(order.id);
    if (order.shipped) this.#firm.erp.changed.add(order.id);
    const cancels = order.shipped && world.chance(0.5);
    world.note(`orders: ${cancels ? 'cancelled' : order.shipped ? 'changed' : 'shipped later'}`);
    this.#firm.put({ ...order, shipped: !cancels, qty: order.qty + Number(order.shipped && !cancels) });
  }

  async #meddle(): Promise<void> {
    const { world, erp, sync, code } = this.#firm;
    // A process may send a write up to a minute after it showed its lease.
    await world.clock.advance(MINUTE);
    const bills = erp.books.bills.filter(
      ({ number, status }) => !number.startsWith('OLD') && status !== 'voided',
    );
    if (!bills.length) return;
    const bill = world.random.pick(bills);
    const { state, remoteId } = (!code.typo && (await sync.trace('bills', bill.number)).delivery) || {};
    const finished = state === 'delivered' && remoteId === bill.id;
    const act = world.random.pick(['edits', 'deletes', 'voids', 'un-audits']);
    if (act === 'un-audits' && bill.status !== 'audited') return;
    world.note(`a person: ${act} a bill`, bill.number);
    this.troubled.add(bill.content.order);
    this.inPersonsHands.add(bill.content.order);
    if (act === 'edits') bill.content.stock = EDITED;
    if (act === 'voids') bill.status = 'voided';
    if (act === 'deletes') erp.books.remove(bill.id);
    if ((act === 'deletes' || act === 'voids') && finished) erp.deleted.add(bill.content.order);
    // Some systems show no trace of an audit that was undone.
    if (act === 'un-audits') bill.status = world.random.pick(['reopened', 'saved']);
    if (act === 'un-audits' && finished) erp.unaudited.add(bill.id);
  }

  #redeploy(): void {
    const { world, code, orders } = this.#firm;
    const { pick } = world.random;
    const change = code.typo
      ? { typo: false }
      : pick([{ prefix: pick(['A', 'B', 'C']) }, { stock: pick(['W1', 'W2']) }, { typo: true }]);
    world.note(`deploys: ${Object.keys(change)}`, JSON.stringify(change));
    if (!('typo' in change)) for (const id of orders.keys()) this.troubled.add(id);
    this.#firm.deploy(change);
  }

  async #operate(): Promise<void> {
    const firm = this.#firm;
    const { world, orders, erp } = firm;
    const order = world.random.pick([...orders.values()]);
    const act = world.random.pick(['retries all', 'names one in a retry', 'dismisses one']);
    const keys = [firm.keyOf(order)];
    // Naming a record is a person's word that it has no document.
    const mayName =
      !this.old.has(order.id) && (firm.options.settleMs || (!erp.inFlight && !firm.frozen.length));
    if (act === 'names one in a retry' && !mayName) return;
    world.note(`a person: ${act}`, String(keys));
    if (act === 'retries all') return void (await firm.ask(act, (sync) => sync.retry('bills')));
    if (act === 'names one in a retry') {
      erp.deleted.delete(order.id);
      return void (await firm.ask(act, (sync) => sync.retry('bills', keys)));
    }
    this.troubled.add(order.id);
    this.inPersonsHands.add(order.id);
    await firm.ask(act, (sync) => sync.dismiss('bills', [...keys, order.id]));
  }

  async #backUpOrRestore(): Promise<void> {
    const firm = this.#firm;
    const backup = this.#backup;
    if (backup) {
      firm.world.note('store: restored from a backup');
      await firm.stop();
      await backup.restore();
      return this.#forget(backup.bills);
    }
    firm.world.note('store: backed up');
    const bills = firm.erp.books.bills.filter(({ id }) => !firm.erp.forgotten.has(id));
    this.#backup = { restore: firm.backups.backUp(), bills: new Set(bills.map(({ id }) => id)) };
  }

  async #loseStore(): Promise<void> {
    const firm = this.#firm;
    firm.world.note('store: lost');
    await firm.stop();
    firm.backups = new RestorableStore(memoryStore);
    this.#backup = undefined;
    this.#forget(new Set());
  }

  #forget(remembered: ReadonlySet<string>): void {
    const { erp } = this.#firm;
    for (const { id } of erp.books.bills) if (!remembered.has(id)) erp.forgotten.add(id);
    erp.deleted.clear();
    erp.unaudited.clear();
  }
}
