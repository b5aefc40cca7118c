import type { Sync } from '@sync/core';
import { type AskedPlan, strategyIn } from '../actions.ts';
import { untilChanged } from '../parts/basics.ts';
import { type Page, type Reader, viewIn } from '../view.ts';
import { consentPage } from './consent.ts';
import { documentsTab } from './documents.ts';
import { overviewPage } from './overview.ts';
import { planTab } from './plan.ts';
import { recordTab } from './record.ts';
import { runsTab } from './runs.ts';
import { searchPage } from './search.ts';
import { setAsideTab } from './set-aside.ts';
import { strategyPage } from './strategy.ts';

const TABS = {
  runs: runsTab,
  'set-aside': setAsideTab,
  documents: documentsTab,
  record: recordTab,
};

/** The page of one tenant that the reader's address asks for. */
export async function tenantPage(
  sync: Sync,
  reader: Reader,
  planOf: (strategy: string) => AskedPlan | undefined,
): Promise<Page> {
  const { strategy: name, view: tab = 'runs', q } = reader.address;
  const status = await sync.status();
  const view = viewIn(status, reader);
  const refreshMs = status.strategies.some(({ running }) => running) ? 1000 : 5000;
  if (name === undefined)
    return { ...(await (q ? searchPage(view, sync) : overviewPage(view, sync, status))), refreshMs };

  const strategy = strategyIn(view.strategies, name);
  if (tab === 'mass-delete' || tab === 'mass-write')
    return consentPage(view, sync, strategy, tab === 'mass-delete' ? 'delete' : 'write');
  if (tab === 'plan') {
    const asked = planOf(name);
    const page = strategyPage(view, strategy, await planTab(view, sync, strategy, asked));
    return { ...page, refreshMs: asked && !asked.plan && !asked.error ? 1000 : refreshMs };
  }
  const content = await untilChanged(view, [strategy], () => TABS[tab](view, sync, strategy));
  return { ...strategyPage(view, strategy, content), refreshMs };
}
