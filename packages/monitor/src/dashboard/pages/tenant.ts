import type { Sync } from '@sync/core';
import { strategyIn } from '../actions.ts';
import { type Page, type Reader, viewOf } from '../view.ts';
import { massDeletePage } from './mass-delete.ts';
import { overviewPage } from './overview.ts';
import { recordTab } from './record.ts';
import { runsTab } from './runs.ts';
import { setAsideTab } from './set-aside.ts';
import { strategyPage } from './strategy.ts';

const TABS = { runs: runsTab, 'set-aside': setAsideTab, record: recordTab };

/** The page of one tenant that the reader's address asks for. */
export async function tenantPage(sync: Sync, reader: Reader): Promise<Page> {
  const { strategy: name, view: tab = 'runs' } = reader.address;
  const status = await sync.status();
  const strategy = name === undefined ? undefined : strategyIn(status, name);
  const zone = [strategy, ...status.strategies].map((one) => one?.timeZone).find(Boolean);
  const view = viewOf(reader, status.at, zone);
  const refreshMs = status.strategies.some(({ running }) => running) ? 1000 : 5000;

  if (!strategy) return { ...(await overviewPage(view, sync, status)), refreshMs };
  if (tab === 'mass-delete') return massDeletePage(view, sync, strategy);
  const page = strategyPage(view, strategy, await TABS[tab](view, sync, strategy));
  return tab === 'record' ? page : { ...page, refreshMs };
}
