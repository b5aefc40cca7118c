import { ok } from 'node:assert/strict';
import type { Sync } from '@sync/core';
import { createDashboard } from '@sync/monitor';

/** Gives a function that loads a page of the sync's dashboard, and checks that it shows some text. */
export function pagesOf(sync: Sync) {
  const dashboard = createDashboard(sync, { authorize: () => true });
  return async (query: Record<string, string>, text: string) => {
    const page = await dashboard(new Request(`http://localhost/?${new URLSearchParams(query)}`));
    ok(page.ok && (await page.text()).includes(text), `The page ${JSON.stringify(query)} lacks "${text}".`);
  };
}
