export type { YxcTableName } from './book.ts';
export { type FakeYxc, type FakeYxcOptions, fakeYxc } from './fake-yxc.ts';
export { type YxcQuirks, yxcQuirkCases } from './quirks.ts';
export type { YxcCommit, YxcTable, YxcTruth } from './table.ts';
