export { createHttpClient, type HttpClient } from './client.ts';
export { parseExactJson } from './exact-json.ts';
export type { Refusal } from './failure.ts';
export type { QuotaWindow, RateLimiter, Reservation } from './limiter.ts';
export {
  type ClientOptions,
  clientOptionsShape,
  type HttpClientOptions,
  type SignInContext,
} from './options.ts';
export { type HttpRequest, percentEncode, type RequestParts } from './request.ts';
export type { SignedIn } from './session.ts';
export type { TokenCache } from './token-cache.ts';
export type { JsonReply, Reply, Verdict } from './verdict.ts';
