import {
  type Call,
  type ChangeSink,
  type DocumentSink,
  parseOptions,
  requestParser,
  type Source,
} from '@sync/core';
import { z } from 'zod';
import { createGateway, type JushuitanRequest } from './gateway/gateway.ts';
import type { JushuitanMovement } from './movements/movement.ts';
import { type JushuitanMovementsOptions, movementsSink } from './movements/sink.ts';
import { type JushuitanOptions, optionsSchema } from './options.ts';
import { type JushuitanSkusOptions, skusSink } from './skus/sink.ts';
import type { JushuitanSku } from './skus/sku.ts';
import {
  directorySource,
  type JushuitanShop,
  type JushuitanWarehouse,
  SHOPS,
  WAREHOUSES,
} from './sources/directory.ts';
import {
  inventorySource,
  type JushuitanInventory,
  type JushuitanInventoryOptions,
} from './sources/inventory.ts';
import { itemsSource, type JushuitanItem } from './sources/items.ts';
import { type JushuitanReceipt, purchaseReceiptsSource } from './sources/purchase-receipts.ts';
import { type JushuitanSourceOptions, sourceOptionsSchema } from './sources/windows.ts';
import type { JushuitanStockLevel } from './stock/level.ts';
import { type JushuitanStockOptions, stockSink } from './stock/sink.ts';
import type { JushuitanDocumentsOptions } from './trade/documents.ts';
import { type JushuitanOtherMovement, otherMovementsSource } from './trade/other-movements.ts';
import {
  type JushuitanOutbound,
  type JushuitanReturn,
  salesOutboundSource,
  salesReturnsSource,
} from './trade/sales.ts';

/** One merchant's Jushuitan. Its sinks and sources share one quota and one token. */
export interface Jushuitan {
  /** A sink that creates and updates items. A delete disables the item. */
  skus(options?: JushuitanSkusOptions): ChangeSink<JushuitanSku>;
  /** A sink that sets stock levels by counts. A delete sets 0. Its first delivery needs `allowMassWrite`. */
  stock(options: JushuitanStockOptions): ChangeSink<JushuitanStockLevel>;
  /** A document sink of other in and out documents. Key the strategy by `external_id`. */
  movements(options?: JushuitanMovementsOptions): DocumentSink<JushuitanMovement>;
  /** Items, keyed by `sku_id`. */
  items(options?: JushuitanSourceOptions): Source<JushuitanItem>;
  /** Purchase receipts in every status, with their lines, keyed by `io_id`. */
  purchaseReceipts(options?: JushuitanSourceOptions): Source<JushuitanReceipt>;
  /** Sales outbound documents in every status, keyed by `io_id`. Taobao's and Pinduoduo's come without prices. */
  salesOutbound(options: JushuitanDocumentsOptions): Source<JushuitanOutbound>;
  /** Returns that were received into stock, keyed by `io_id`. */
  salesReturns(options: JushuitanDocumentsOptions): Source<JushuitanReturn>;
  /** Other in and out documents, keyed by `io_id`, but for those that `movements()` uploaded. */
  otherMovements(options: JushuitanDocumentsOptions): Source<JushuitanOtherMovement>;
  /** Stock, keyed by `sku_id`. */
  inventory(options?: JushuitanInventoryOptions): Source<JushuitanInventory>;
  /** Enabled shops, keyed by `shop_id`. */
  shops(): Source<JushuitanShop>;
  /** Enabled sites, keyed by `wms_co_id`. */
  warehouses(): Source<JushuitanWarehouse>;
  /** Makes any other call, and gives the reply's `data`. */
  request<Data = unknown>(request: JushuitanRequest<Data>, call?: Partial<Call>): Promise<Data>;
}

const parseRequest = requestParser(
  {
    path: z
      .string()
      .regex(/^\/[^?#]+$/, 'expected a path such as /open/shops/query, with its arguments in "biz"'),
    biz: z.looseObject({}).optional(),
  },
  'schema',
  'idempotent',
);

/**
 * A client of the Jushuitan open platform. It makes no call until it is used.
 *
 * @example
 * ```ts
 * import { readAll } from '@sync/core';
 * import { createJushuitan } from '@sync/sink-jushuitan';
 *
 * declare const appKey: string, appSecret: string;
 *
 * const jushuitan = createJushuitan({ appKey, appSecret });
 * console.log(await readAll(jushuitan.shops()));
 * ```
 */
export function createJushuitan(options: JushuitanOptions): Jushuitan {
  const gateway = createGateway(parseOptions('createJushuitan', optionsSchema, options));
  return {
    skus: (given = {}) => skusSink(gateway, given),
    stock: (given) => stockSink(gateway, given ?? {}),
    movements: (given = {}) => movementsSink(gateway, given),
    items: (given = {}) => itemsSource(gateway, parseOptions('items', sourceOptionsSchema, given)),
    purchaseReceipts: (given = {}) =>
      purchaseReceiptsSource(gateway, parseOptions('purchaseReceipts', sourceOptionsSchema, given)),
    salesOutbound: (given) => salesOutboundSource(gateway, given ?? {}),
    salesReturns: (given) => salesReturnsSource(gateway, given ?? {}),
    otherMovements: (given) => otherMovementsSource(gateway, given ?? {}),
    inventory: (given = {}) => inventorySource(gateway, given),
    shops: () => directorySource(gateway, SHOPS),
    warehouses: () => directorySource(gateway, WAREHOUSES),
    async request(request, call) {
      parseRequest(request);
      return gateway.request(request, call);
    },
  };
}
