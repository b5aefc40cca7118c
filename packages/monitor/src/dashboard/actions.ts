import type { Plan, StrategyStatus, Sync } from '@sync/core';
import type { Action, Address } from './address.ts';
import type { Fields } from './records/title.ts';
import { Refusal } from './refusal.ts';
import type { Tenants } from './tenants.ts';

/** A plan that someone asked for. With neither a plan nor an error, it is still being made. */
export interface AskedPlan {
  askedAt: Date;
  plan?: Plan<Fields>;
  error?: unknown;
}

const PLANS_KEPT = 50;

export function strategyIn<S extends StrategyStatus>(strategies: S[], name: string | undefined): S {
  const strategy = strategies.find((one) => one.name === name);
  if (!strategy) throw new Refusal('notFound');
  return strategy;
}

/** How many deletes or writes wait for consent, and the text that gives it for just those. */
export function awaitedConsent({ held, alerts }: StrategyStatus, to: 'delete' | 'write') {
  const { data, since } = alerts.find(({ kind }) => kind === 'mass-write') ?? {};
  const hold = to === 'delete' ? held : data?.kind === 'mass-write' && since && { ...data, since };
  return hold ? { count: hold.count, confirm: `${hold.since.getTime()}-${hold.count}` } : undefined;
}

type Work = (sync: Sync) => Promise<unknown>;

/** What an action does, given how the strategy stands. It refuses at once one that cannot be done. */
function workOf(action: Exclude<Action, 'plan'>, strategy: StrategyStatus, { key, confirm }: Address): Work {
  const { name } = strategy;
  function consented(to: 'delete' | 'write'): number {
    const awaited = awaitedConsent(strategy, to);
    if (!awaited || awaited.confirm !== confirm) throw new Refusal('unconfirmed');
    return awaited.count;
  }
  const run =
    (options: Parameters<Sync['run']>[1]): Work =>
    (sync) =>
      sync.run(name, options);

  if (action === 'pause' || action === 'resume') return (sync) => sync[action](name);
  if (action === 'dismiss') {
    if (!key) throw new Refusal('malformed');
    return (sync) => sync.dismiss(name, [key]);
  }
  if (strategy.pausedAt) throw new Refusal('paused');
  switch (action) {
    case 'run':
      // Only a full run can see that vanished records have come back.
      return run(strategy.held ? { mode: 'full' } : {});
    case 'full':
      return run({ mode: 'full' });
    case 'retry':
      return (sync) => sync.retry(name, key === undefined ? undefined : [key]);
    case 'accept-delete':
      return run({ mode: 'full', allowMassDelete: consented('delete') });
    case 'accept-write':
      return run({ allowMassWrite: consented('write') });
  }
}

/** Starts the actions that addresses ask for, and keeps the latest plans. `onEnd` hears that a tenant has changed. */
export function createActions(
  tenants: Tenants,
  report: (error: unknown) => void,
  onEnd: (namespace: string) => void,
) {
  const underWay = new Set<string>();
  const plans = new Map<string, AskedPlan>();
  const idOf = (...parts: unknown[]) => JSON.stringify(parts);

  function planning(namespace: string, name: string, askedAt: Date): Work {
    const asked: AskedPlan = { askedAt };
    plans.delete(idOf(namespace, name));
    plans.set(idOf(namespace, name), asked);
    for (const oldest of [...plans.keys()].slice(0, -PLANS_KEPT)) plans.delete(oldest);
    return async (sync) => {
      asked.plan = await sync.plan(name);
    };
  }

  async function start(namespace: string, address: Address): Promise<void> {
    const { strategy: name, action, key } = address;
    if (!action) throw new Refusal('malformed');
    const { strategies, at } = await tenants.use(namespace, (sync) => sync.status());
    const strategy = strategyIn(strategies, name);
    const id = idOf(namespace, name, action, key, address.confirm);
    // Impatient clicks must not queue up runs.
    if (underWay.has(id)) return;
    const work =
      action === 'plan' ? planning(namespace, strategy.name, at) : workOf(action, strategy, address);
    const asked = action === 'plan' ? plans.get(idOf(namespace, name)) : undefined;
    underWay.add(id);
    const done = tenants.use(namespace, work).finally(() => {
      underWay.delete(id);
      onEnd(namespace);
    });
    // The others wait for the strategy's turn, which may take longer than a browser does.
    if (action === 'pause' || action === 'resume') await done;
    done.catch((error) => {
      if (asked) asked.error = error;
      report(error);
    });
  }

  return { start, planOf: (namespace: string, name: string) => plans.get(idOf(namespace, name)) };
}
