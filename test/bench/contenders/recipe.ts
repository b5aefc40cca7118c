import type { YxcSite } from '../servers/yxc.ts';
import { plainFetch, signIn } from './by-hand.ts';

/** Pages of 50, one at a time, and a detail call for each row. The detail calls are counted and not sent. */
export async function recipe({ site }: { site: YxcSite }) {
  let requests = 0;
  const list = await signIn(site, (url, init) => {
    requests++;
    return plainFetch(url, init);
  });
  for (const enable of [1, 0]) {
    for (let page = 1, count = 1; (page - 1) * 50 < count; page++) {
      const reply = await list(enable, page, 50);
      count = Number(reply.count);
      requests += reply.rows.length;
    }
  }
  return { requests };
}
