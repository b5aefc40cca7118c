export type { Fault } from './fault.ts';
export { jsonResponse, jsonText, type RawNumber, rawNumber } from './json.ts';
export type { Listening } from './listen.ts';
export { type Random, seededRandom } from './random.ts';
export { type FakeOptions, type FakeRequest, type FakeServer, fakeServer, type Latency } from './server.ts';
