import type { Counts } from '../world/faults.ts';
import { World } from '../world/world.ts';
import { SETTLE_MS } from './erp.ts';
import { Firm, type Order } from './firm.ts';
import { Story } from './story.ts';

const PROMISE = 'One document or a reason';

/** Plays one history of posting documents. It rejects if promise 13 is broken, and otherwise counts what happened. */
export async function simulate(seed: number, trace?: (line: string) => void): Promise<Counts> {
  const world = new World(seed, trace, /^$/);
  await Promise.race([world.broken, play(new Firm(world))]);
  return world.counts;
}

async function play(firm: Firm): Promise<void> {
  const { world } = firm;
  const story = new Story(firm);
  await story.begin();
  for (let events = world.random.int(6, 24); events > 0; events--) await story.next();

  firm.calm();
  firm.knowsShops = true;
  if (firm.code.typo) firm.deploy({ typo: false });
  while (firm.frozen.length) await firm.thaw();
  await world.clock.advance(SETTLE_MS);
  const consent = { allowMassWrite: true, allowMassDelete: true };
  // A first document that a person deletes before it is read back looks like one that cannot be found.
  const retry = () =>
    world.counts.has('a person: deletes a bill') && firm.ask('retry', (sync) => sync.retry('bills'));
  if (!(await firm.run(consent)) && !(await retry())) world.violate(PROMISE, 'A run failed with no fault.');
  // One that waited for a document under an earlier number follows it by a run. A restored store needs a resend.
  await firm.run({ ...consent, resend: world.counts.has('store: restored from a backup') });
  for (const order of firm.orders.values()) {
    const fault = await faultOf(firm, story, order);
    if (fault) world.violate(PROMISE, `Order ${order.id} ${fault}.`);
  }
  // A violation rejects a turn later.
  await world.clock.advance(0);
}

/** What is wrong with where an order has ended, if anything. */
async function faultOf(
  firm: Firm,
  { troubled, inPersonsHands, old }: Story,
  order: Order,
): Promise<string | undefined> {
  const { erp, sync, options, code, world } = firm;
  const traceOf = async (prefix: string) => (await sync.trace('bills', firm.keyOf(order, prefix))).delivery;
  const standing = erp.standing(order.id);
  if (!order.shipped) {
    const ours = standing.find(({ id, number }) => !erp.forgotten.has(id) && !number.startsWith('OLD'));
    const delivery = ours && (await traceOf(ours.number[0]));
    const told = !ours || inPersonsHands.has(order.id) || delivery?.state === 'needs-person';
    return told ? undefined : `is cancelled, and its bill stands with no reason: ${JSON.stringify(delivery)}`;
  }

  const { state, reason } = (await traceOf(code.prefix)) ?? {};
  world.note(`orders: ended ${state}${state === 'delivered' && reason ? ', left alone' : ''}`);
  if (state === 'baselined')
    return old.has(order.id) ? undefined : 'is baselined, and no older system posted it';
  if (state === 'dismissed' || (!state && inPersonsHands.has(order.id)))
    return inPersonsHands.has(order.id) ? undefined : 'was dismissed by nobody';
  if (state !== 'delivered' && state !== 'needs-person') return `is still ${state}: ${reason}`;
  const recoded = world.counts.has('deploys: prefix') || world.counts.has('deploys: stock');
  if (state === 'delivered' && reason && !recoded) return `is left alone, though no code changed: ${reason}`;
  if (reason) {
    const hasCause = troubled.has(order.id) || options.settleMs === false;
    return hasCause ? undefined : `troubles a person for nothing: ${reason}`;
  }
  if (state !== 'delivered') return 'needs a person, and gives no reason';
  if (inPersonsHands.has(order.id)) return undefined;
  const bill = standing.find(({ number }) => number === firm.keyOf(order));
  const right =
    bill?.status === options.until && bill.content.qty === order.qty && bill.content.stock === code.stock;
  return right ? undefined : `counts as delivered, and its bill is ${JSON.stringify(bill)}`;
}
