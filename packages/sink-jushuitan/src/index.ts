export { createJushuitan, type Jushuitan } from './client.ts';
export type { JushuitanRequest } from './gateway/gateway.ts';
export type { JushuitanOptions } from './options.ts';
export type { JushuitanSkusOptions } from './skus/sink.ts';
export type { JushuitanSku } from './skus/sku.ts';
export type { JushuitanItem } from './sources/items.ts';
export type { JushuitanReceipt } from './sources/purchase-receipts.ts';
export type { JushuitanSourceOptions } from './sources/windows.ts';
