export {
  type FakeCloudOptions,
  type FakeCloudQuirks,
  type FakeKingdeeCloud,
  fakeKingdeeCloud,
} from './fake-kingdee-cloud.ts';
export type { FakeCloudForm, FakeCloudRecord } from './forms.ts';
export type { FakeCloudTable } from './table.ts';
