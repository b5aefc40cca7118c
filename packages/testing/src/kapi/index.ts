export { type FakeKapiOptions, type FakeKingdeeKapi, fakeKingdeeKapi } from './fake-kingdee-kapi.ts';
export type { FakeKapiRecord } from './forms.ts';
export { type KapiQuirks, kapiQuirkCases } from './quirks.ts';
export type { FakeKapiTable } from './table.ts';
