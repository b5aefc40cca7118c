import { timed } from '../harness/timed.ts';
import type { YxcSite } from '../servers/yxc.ts';
import { eachPage, plainFetch } from './by-hand.ts';

/** The loop's requests, with `fetch` and `JSON.parse`. Nothing is stored. */
export const floor = ({ site }: { site: YxcSite }) => timed(() => eachPage(site, plainFetch, () => {}));
