import { type Clock, parseExactJson, systemClock } from '@sync/core';
import { added } from '../fake/collections.ts';
import { jsonResponse } from '../fake/json.ts';
import { seededRandom } from '../fake/random.ts';
import { Refusal } from '../fake/refusal.ts';
import { type FakeOptions, type FakeRequest, type FakeServer, fakeServer } from '../fake/server.ts';
import { DAY_MS, wallTime } from '../fake/time.ts';
import { createAuth, type JushuitanApp } from './auth.ts';
import { createDirectory, type FakeJushuitanShop, type FakeJushuitanWarehouse } from './directory.ts';
import type { FakeJushuitanDocuments } from './documents.ts';
import { createItems, type FakeJushuitanItems } from './items.ts';
import { createMovements, type FakeJushuitanMovement } from './movements.ts';
import { type Biz, createPlatform, ItemsRefusal, numeric } from './platform.ts';
import { type JushuitanQuirks, usualQuirks } from './quirks.ts';
import { createReceipts, type FakeJushuitanReceipt } from './receipts.ts';
import { createSales, type FakeJushuitanSale } from './sales.ts';
import { type Catalogue, createStock, type FakeJushuitanStock } from './stock.ts';
import { createThrottle } from './throttle.ts';
import { createUploads, type ItemRule } from './uploads.ts';

/** Options of {@link fakeJushuitan}. */
export interface FakeJushuitanOptions extends FakeOptions, Partial<JushuitanApp> {
  /** How many items it begins with, modified over the last 30 days. Default 0. */
  items?: number;
  /** The same, for purchase receipts. */
  receipts?: number;
  /** The same seed gives the same data. Default 1. */
  seed?: number;
  /** `false` lifts the limits of 5 calls a second and 100 a minute. */
  rateLimit?: false;
  /** How far the server's clock is ahead of `clock`. */
  clockOffsetMs?: number;
  quirks?: Partial<JushuitanQuirks>;
}

type Credentials = { appKey: string; appSecret: string; accessToken: string };

/** A fake Jushuitan merchant. */
export interface FakeJushuitan extends FakeServer {
  /** With the token that the fake begins with, which lasts 30 days. */
  credentials: Credentials;
  /** Spread into `createJushuitan` to reach the fake in this process. */
  options: Credentials & { baseUrl: string; fetch: typeof fetch; clock: Clock; rateLimit?: false };
  /** They may be changed at any time. */
  quirks: JushuitanQuirks;
  items: FakeJushuitanItems;
  receipts: FakeJushuitanDocuments<FakeJushuitanReceipt>;
  outbound: FakeJushuitanDocuments<FakeJushuitanSale>;
  returns: FakeJushuitanDocuments<FakeJushuitanSale>;
  movements: FakeJushuitanDocuments<FakeJushuitanMovement>;
  stock: FakeJushuitanStock;
  /** Change these two lists in place. */
  shops: FakeJushuitanShop[];
  warehouses: FakeJushuitanWarehouse[];
  /** Refuses each uploaded item or line for which `rule` gives a reason. Gives a function that lifts the rule. */
  refuse(rule: ItemRule): () => void;
  /** Takes away the permission for a path. Gives a function that returns it. */
  deny(path: string): () => void;
  latestTokens(): { accessToken: string; refreshToken: string };
  expireTokens(): void;
}

const MOVEMENTS_QUERY = '/open/other/inout/query';
const TOKEN_CALL = /^\/openWeb(?:Isv)?\/auth\/(getInitToken|refreshToken)$/;

/**
 * A fake of the Jushuitan open platform that checks signatures, tokens, quotas and field types.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { createJushuitan } from '@sync/sink-jushuitan';
 * import { fakeJushuitan } from '@sync/testing';
 *
 * const fake = fakeJushuitan();
 * fake.outbound.add({ items: [{ sku_id: 'SP00001', qty: 2, sale_price: '9.90' }] });
 * console.log(await readAll(createJushuitan(fake.options).salesOutbound({ since: '2027-01-01' })));
 * ```
 */
export function fakeJushuitan(options: FakeJushuitanOptions = {}): FakeJushuitan {
  const {
    appKey = 'fake-app-key',
    appSecret = 'fake-app-secret-0123456789',
    serviceProvider = false,
  } = options;
  const { clock = systemClock, latencyMs, rateLimit, clockOffsetMs = 0 } = options;
  const platform = createPlatform(() => clock.now() + clockOffsetMs, { ...usualQuirks, ...options.quirks });
  const random = seededRandom(options.seed);
  const rules = new Set<ItemRule>();
  const denied = new Set<string>();

  const server = fakeServer((_request, received) => jsonResponse(envelopeFor(received)), {
    clock,
    latencyMs,
  });
  const auth = createAuth(platform, { appKey, appSecret, serviceProvider });
  const throttle = createThrottle(platform, server);
  const { items, query: queryItems } = createItems(platform);
  const { receipts, query: queryReceipts } = createReceipts(platform, random);
  const uploads = createUploads(platform, items, rules);
  const catalogue: Catalogue = {
    codeOf: (skuId) => items.get(skuId)?.sku_id ?? skuId,
    faultIn: (line) =>
      items.get(String(line.sku_id))
        ? [...rules].map((rule) => rule(line)).find(Boolean) || undefined
        : `商品编码[${line.sku_id}]在商品资料库中不存在`,
  };
  const { shops, warehouses, queryShops, queryWarehouses } = createDirectory(platform);
  const { outbound, returns, queryOutbound, queryReturns } = createSales(platform, shops);
  const { stock, ...counting } = createStock(platform, catalogue);
  const { movements, ...moving } = createMovements(platform, catalogue, stock);
  const routes = new Map<string, (biz: Biz) => unknown>([
    ['/open/jushuitan/itemsku/upload', uploads.upload],
    ['/open/webapi/itemapi/itemsku/itemskubatchupload', uploads.batchUpload],
    ['/open/sku/query', queryItems],
    ['/open/webapi/wmsapi/purchasein/purchaseinquery', queryReceipts],
    ['/open/purchasein/query', queryReceipts],
    ['/open/shops/query', queryShops],
    ['/open/wms/partner/query', queryWarehouses],
    ['/open/orders/out/simple/query', queryOutbound],
    ['/open/aftersale/received/query', queryReturns],
    ['/open/inventory/query', counting.query],
    ['/open/inventory/count/query', counting.queryCounts],
    ['/open/jushuitan/inventoryv2/upload', counting.upload],
    [MOVEMENTS_QUERY, moving.query],
    ['/open/jushuitan/otherinout/upload', moving.upload],
    ['/open/jushuitan/otherinout/cancel', moving.changeStatus],
  ]);

  function dataFor({ method, url, headers, body, inFlight }: FakeRequest): unknown {
    const isForm = headers.get('content-type')?.startsWith('application/x-www-form-urlencoded');
    if (method !== 'POST' || url.search || !isForm) throw new Refusal(130, '只接受 POST 表单');
    const form = new URLSearchParams(body);
    auth.checkSignature(form);
    const tokenCall = TOKEN_CALL.exec(url.pathname)?.[1];
    if (tokenCall) return tokenCall === 'getInitToken' ? auth.getInitToken(form) : auth.refreshToken(form);
    auth.checkToken(form);
    const route = routes.get(url.pathname);
    if (!route || denied.has(url.pathname)) throw new Refusal(190, '无 API 权限');
    if (rateLimit !== false) throttle(url.pathname, inFlight);
    return route(parseExactJson(form.get('biz') ?? '') as Biz);
  }

  function envelopeFor(request: FakeRequest): object {
    try {
      const data = dataFor(request);
      const unwrapped = platform.quirks.unwrappedPages && request.url.pathname === MOVEMENTS_QUERY;
      return {
        code: numeric(platform, 0),
        msg: platform.quirks.looseTypes ? null : '执行成功',
        ...(unwrapped ? Object(data) : { data }),
      };
    } catch (error) {
      return {
        code: numeric(platform, error instanceof Refusal ? error.code : 150),
        msg: (error as Error).message,
        data: error instanceof ItemsRefusal ? { datas: error.datas } : undefined,
      };
    }
  }

  /** Stamps that rise over the last 30 days, and end a day ago. */
  const stamps = (count = 0) =>
    Array.from({ length: count }, (_, at) =>
      wallTime(platform.now() - DAY_MS * (30 - (29 * (at + 1)) / count)),
    );
  for (const [at, modified] of stamps(options.items).entries()) {
    const name = `${random.pick(['六角螺栓', '平垫圈', '深沟球轴承'])} ${at + 1}`;
    items.save(`SP${String(at + 1).padStart(5, '0')}`, {
      name,
      unit: random.pick(['个', '箱', '千克']),
      modified,
    });
  }
  for (const modified of stamps(options.receipts)) receipts.add({ modified });

  const credentials = { appKey, appSecret, accessToken: auth.latest().accessToken };
  return {
    ...server,
    credentials,
    options: { ...credentials, baseUrl: 'http://127.0.0.1', fetch: server.fetch, clock, rateLimit },
    quirks: platform.quirks,
    items,
    receipts,
    outbound,
    returns,
    movements,
    stock,
    shops,
    warehouses,
    refuse: (rule) => added(rules, rule),
    deny: (path) => added(denied, path),
    latestTokens: auth.latest,
    expireTokens: auth.expireTokens,
  };
}
