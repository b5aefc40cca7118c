export { type FakeJushuitan, type FakeJushuitanOptions, fakeJushuitan } from './fake-jushuitan.ts';
export type { FakeJushuitanItem, FakeJushuitanItems } from './items.ts';
export { type JushuitanQuirks, jushuitanQuirkCases } from './quirks.ts';
export type { FakeJushuitanReceipt, FakeJushuitanReceipts } from './receipts.ts';
