import type { RunOptions, RunReport, StrategyStatus, Sync, SyncStatus } from '@sync/core';
import type { Address } from './address.ts';
import { Refusal } from './refusal.ts';
import type { Tenants } from './tenants.ts';
import { awaitsConsent } from './verdict.ts';

const RUNS: Record<NonNullable<Address['action']>, RunOptions> = {
  run: {},
  full: { mode: 'full' },
  'accept-delete': { mode: 'full', allowMassDelete: true },
};

export function strategyIn({ strategies }: SyncStatus, name: string | undefined): StrategyStatus {
  const strategy = strategies.find((one) => one.name === name);
  if (!strategy) throw new Refusal('notFound');
  return strategy;
}

/** The latest run that refused a mass delete which still awaits consent, and the text that confirms it. */
export async function refusedDelete(
  sync: Sync,
  strategy: StrategyStatus,
): Promise<{ run: RunReport; confirm: string } | undefined> {
  if (!awaitsConsent(strategy)) return undefined;
  const run = (await sync.runs(strategy.name)).find(({ error }) => error?.code === 'MASS_DELETE');
  return run && { run, confirm: `${run.startedAt.getTime()}-${run.fetched}` };
}

/** Gives a function that starts the run an address asks for, and does not wait for it. */
export function createActions(tenants: Tenants, report: (error: unknown) => void) {
  const underWay = new Set<string>();

  return async (namespace: string, { strategy: name, action, confirm }: Address): Promise<void> => {
    if (!action) throw new Refusal('malformed');
    const strategy = await tenants.use(namespace, async (sync) => {
      const found = strategyIn(await sync.status(), name);
      const consented = async () => confirm && confirm === (await refusedDelete(sync, found))?.confirm;
      if (action === 'accept-delete' && !(await consented())) throw new Refusal('unconfirmed');
      return found;
    });
    // Impatient clicks must not queue up runs.
    const id = JSON.stringify([namespace, name, action]);
    if (underWay.has(id)) return;
    underWay.add(id);
    tenants
      .use(namespace, (sync) => sync.run(strategy.name, RUNS[action]))
      .catch(report)
      .finally(() => underWay.delete(id));
  };
}
