// What the baselines share: YXC's sign-in and paging, as one would write them without this library.
import { createHmac, randomInt } from 'node:crypto';
import pLimit from 'p-limit';
import type { YxcSite } from '../servers/yxc.ts';

export type Material = { id: string; number: string };
type Params = Record<string, string | number>;
type Send = (url: string, init: { method: string; headers: Record<string, string> }) => Promise<unknown>;

const mac = (key: string, text: string) => btoa(createHmac('sha256', key).update(text).digest('hex'));

export const plainFetch: Send = async (url, init) => JSON.parse(await (await fetch(url, init)).text());

/** Signs in, and gives the function that asks for one page of enabled (1) or disabled (0) materials. */
export async function signIn({ baseUrl, clientId, clientSecret, outerInstanceId }: YxcSite, send: Send) {
  const session: Record<string, string> = {};

  async function call<Data>(method: string, path: string, params: Params): Promise<Data> {
    const [nonce, timestamp] = [String(randomInt(2 ** 31)), String(Date.now())];
    const names = Object.keys(params).sort();
    const query = names.map((name) => `${name}=${encodeURIComponent(params[name] ?? '')}`).join('&');
    const signed = `${method}\n${encodeURIComponent(path)}\n${query.replaceAll('%', '%25')}\nx-api-nonce:${nonce}\nx-api-timestamp:${timestamp}\n`;
    const headers = {
      ...session,
      'Content-Type': 'application/json',
      'X-Api-ClientID': clientId,
      'X-Api-Auth-Version': '2.0',
      'X-Api-TimeStamp': timestamp,
      'X-Api-Nonce': nonce,
      'X-Api-SignHeaders': 'X-Api-TimeStamp,X-Api-Nonce',
      'X-Api-Signature': mac(clientSecret, signed),
    };
    return ((await send(`${baseUrl}${path}?${query}`, { method, headers })) as { data: Data }).data;
  }

  type Book = { status: number; appKey: string; appSecret: string; domain: string };
  const auth = '/jdyconnector/app_management';
  const books = await call<Book[]>('POST', `${auth}/push_app_authorize`, { outerInstanceId });
  const { appKey, appSecret, domain } = books.find(({ status }) => status === 1) as Book;
  const proof = { app_key: appKey, app_signature: mac(appSecret, appKey) };
  const grant = await call<{ 'app-token': string }>('GET', `${auth}/kingdee_auth_token`, proof);
  Object.assign(session, { 'app-token': grant['app-token'], 'X-GW-Router-Addr': domain });
  return (enable: number, page: number, page_size: number) =>
    call<{ rows: Material[]; count: string }>('GET', '/jdy/v2/bd/material', { enable, page, page_size });
}

/** Hands every page of 100 materials to `take`, 8 at once, and gives the number of rows. */
export async function eachPage(
  site: YxcSite,
  send: Send,
  take: (rows: Material[]) => unknown,
): Promise<number> {
  const list = await signIn(site, send);
  const limit = pLimit(8);
  let taken = 0;

  const read = (enable: number, page: number) =>
    limit(async () => {
      const { rows, count } = await list(enable, page, 100);
      await take(rows);
      taken += rows.length;
      return Math.ceil(Number(count) / 100);
    });

  await Promise.all(
    [1, 0].map(async (enable) => {
      const pages = await read(enable, 1);
      await Promise.all(Array.from({ length: pages - 1 }, (_, index) => read(enable, index + 2)));
    }),
  );
  return taken;
}
