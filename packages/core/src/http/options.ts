import { z } from 'zod';
import type { Call } from '../base/call.ts';
import { type Clock, systemClock } from '../base/clock.ts';
import type { Json } from '../base/json.ts';
import { clockOption, functionOption, objectOption, timeZoneOption } from '../base/options.ts';
import type { QuotaWindow, RateLimiter } from './limiter.ts';
import type { Lockout } from './lockout.ts';
import type { HttpRequest } from './request.ts';
import type { SignedIn } from './session.ts';
import type { TokenCache } from './token-cache.ts';
import type { Readers } from './verdict.ts';

/** The options that every vendor client takes. */
export interface ClientOptions {
  /** The API's address, with any path prefix. */
  baseUrl?: string;
  /** Replaces the global `fetch`, as for a test. */
  fetch?: typeof fetch;
  /** The most requests in flight. Up to this, the client widens and narrows with the server's latency. */
  concurrency?: number;
  /** The deadline of one attempt, body included. */
  timeoutMs?: number;
  /** The zone of the vendor's wall clock. Default `Asia/Shanghai`. */
  timeZone?: string;
  tokenCache?: TokenCache;
  /** By default 5 attempts in all, with waits that grow from 250 ms to at most 60 s. */
  retry?: { attempts?: number; minDelayMs?: number; maxDelayMs?: number };
  /** The vendor's published limits by default. Give other limits, a shared limiter, or `false` for none. */
  rateLimit?: false | QuotaWindow | readonly QuotaWindow[] | RateLimiter;
  clock?: Clock;
}

/** What a sign-in works with. */
export interface SignInContext<Token> extends Pick<Call, 'signal'> {
  /** Sends a request that needs no token, under the client's quotas and retries. */
  request<Data = unknown>(request: HttpRequest<Data>): Promise<Data>;
  /** The token that is being replaced, if any. */
  previous: Token | undefined;
  /** Keeps a secret that was fetched on the way, and is not part of the token, out of errors. */
  hide(secret: string): void;
}

/** Options of {@link createHttpClient}: the user's, and what the adapter knows of its API. */
export interface HttpClientOptions<Token = undefined> extends ClientOptions, Readers {
  /** Names the API in errors. */
  name: string;
  baseUrl: string;
  /** What tells this account from others at `baseUrl`. Its hash keys the shared quota and the cached token. */
  account?: Json;
  /** The configured secrets. No error shows them, and they seal the cached token. */
  secrets?: readonly (string | undefined)[];
  /** The published limits, which every request counts against. */
  quota?: readonly QuotaWindow[];
  /** Further limits, for the requests that name them. */
  namedQuotas?: Readonly<Record<string, readonly QuotaWindow[]>>;
  /** Gets a token. One run of it serves all waiting calls. */
  signIn?(context: SignInContext<Token>): Promise<SignedIn<Token>>;
  /** Holds back a secret that was refused. */
  lockout?: Lockout;
}

const quotaWindow = z.strictObject({ limit: z.int().positive(), perMs: z.number().positive() });

function isAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return /^https?:$/.test(protocol) && !username && !password;
}

/** The zod shape of {@link ClientOptions}. Spread it into an adapter's own, and override defaults with `.default()`. */
export const clientOptionsShape = {
  baseUrl: z.string().refine(isAddress, 'expected an http or https address with no user or password in it'),
  fetch: functionOption<NonNullable<ClientOptions['fetch']>>().optional(),
  concurrency: z.int().positive().default(32),
  timeoutMs: z.number().positive().default(60_000),
  timeZone: timeZoneOption.default('Asia/Shanghai'),
  tokenCache: objectOption<TokenCache>(['get', 'set'], 'a cache with get() and set()').optional(),
  retry: z
    .strictObject({
      attempts: z.int().positive().default(5),
      minDelayMs: z.number().nonnegative().default(250),
      maxDelayMs: z.number().nonnegative().default(60_000),
    })
    .prefault({}),
  rateLimit: z
    .union(
      [
        z.literal(false),
        objectOption<RateLimiter>(['reserve'], 'a limiter'),
        quotaWindow,
        z.array(quotaWindow),
      ],
      'expected false, { limit, perMs }, a list of those, or a limiter with reserve()',
    )
    .optional(),
  clock: clockOption.default(() => systemClock),
};

export const httpClientSchema = z
  .strictObject({
    ...clientOptionsShape,
    name: z.string().min(1),
    account: z.unknown().optional(),
    secrets: z
      .array(z.string().optional())
      .default([])
      .transform((secrets) => secrets.filter((secret): secret is string => Boolean(secret))),
    quota: z.array(quotaWindow).default([]),
    namedQuotas: z.record(z.string(), z.array(quotaWindow)).default({}),
    signIn: functionOption().optional(),
    lockout: z
      .strictObject({
        counts: functionOption<Lockout['counts']>(),
        pausesMs: z.array(z.number().positive().or(z.literal(Number.POSITIVE_INFINITY))).min(1),
      })
      .optional(),
    read: functionOption<NonNullable<Readers['read']>>().optional(),
    readText: functionOption<NonNullable<Readers['readText']>>().optional(),
  })
  .refine(({ signIn, tokenCache, secrets }) => !(signIn && tokenCache) || secrets.length > 0, {
    path: ['secrets'],
    error: 'expected at least one, to seal the cached token with',
  });

export type HttpSettings = z.output<typeof httpClientSchema>;
