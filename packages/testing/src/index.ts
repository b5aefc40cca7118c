export { documentSinkConformance } from './conformance/documents/index.ts';
export type { DocumentSubject } from './conformance/documents/subject.ts';
export type { SinkDestination, SinkItem } from './conformance/sink/destination.ts';
export { sinkConformance } from './conformance/sink/index.ts';
export { sourceConformance } from './conformance/source/index.ts';
export type { SourceFactory, SourceSubject } from './conformance/source/subject.ts';
export { storeConformance } from './conformance/store/index.ts';
export type { Fault } from './fake/fault.ts';
export type { Listening } from './fake/listen.ts';
export { type Random, seededRandom } from './fake/random.ts';
export { type FakeOptions, type FakeRequest, type FakeServer, fakeServer } from './fake/server.ts';
export type { FakeWrites, WriteQuirks } from './fake/writes.ts';
export { type FakeJushuitan, type FakeJushuitanOptions, fakeJushuitan } from './jushuitan/fake-jushuitan.ts';
export { type JushuitanQuirks, jushuitanQuirkCases } from './jushuitan/quirks.ts';
export {
  type CloudQuirks,
  type FakeKingdeeCloud,
  type FakeKingdeeCloudOptions,
  fakeKingdeeCloud,
} from './k3/fake-kingdee-cloud.ts';
export type { FakeCloudForm } from './k3/forms.ts';
export {
  type FakeKingdeeKapi,
  type FakeKingdeeKapiOptions,
  fakeKingdeeKapi,
} from './kapi/fake-kingdee-kapi.ts';
export { type KapiQuirks, kapiQuirkCases } from './kapi/quirks.ts';
export { type VirtualClock, virtualClock } from './virtual-clock.ts';
export { type FakeYxc, type FakeYxcOptions, fakeYxc } from './yxc/fake-yxc.ts';
export { type YxcQuirks, yxcQuirkCases } from './yxc/quirks.ts';
